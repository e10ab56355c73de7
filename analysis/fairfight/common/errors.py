"""The one error that a user's mistake raises, and the checks that word it."""

import difflib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral


class InputError(ValueError):
    """A mistake in what the user gave. The message names the cause and the place.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> try:
    ...     bushido.Damage(99)
    ... except ff.InputError as error:
    ...     print(error)
    the SL must be from 0 to 50, not 99
    """


class OutOfReach(InputError):
    """The exact method cannot answer this scenario, though sampling can."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before the message of any mistake found inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def report_all(mistakes: Sequence[str]) -> None:
    """Raise all of a file's mistakes as one, if it has any."""
    if len(mistakes) > 1:
        raise InputError("\n  ".join([f"{len(mistakes)} mistakes:", *mistakes]))
    if mistakes:
        raise InputError(mistakes[0])


def quoted(value: object) -> str:
    """The user's text, short and with control characters escaped, fit for a message."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:80], spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def unknown(kind: str, word: object, known: Collection[str]) -> InputError:
    if close := nearest(str(word), known):
        return InputError(f"unknown {kind} {quoted(word)}; did you mean {close!r}?")
    choices = f"; choose from {', '.join(known)}" if 0 < len(known) <= 24 else ""
    return InputError(f"unknown {kind} {quoted(word)}{choices}")


def one_of(kind: str, word: object, known: Collection[str]) -> str:
    """`word` as `known` spells it, whatever its letter case."""
    for name in known:
        if isinstance(word, str) and word.strip().casefold() == name.casefold():
            return name
    raise unknown(kind, word, known)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():  # 1e6 trials
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{name} must be a whole number, not {quoted(value)}")
    if not least <= int(value) <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {quoted(int(value))}")
    return int(value)


def yes_or_no(name: str, value: object) -> bool:
    # Plain truth would read the text "no" as yes.
    if value not in (True, False):
        raise InputError(f"{name} must be True or False, not {quoted(value)}")
    return bool(value)
