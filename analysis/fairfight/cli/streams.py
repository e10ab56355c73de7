"""Standard output and error, which may be a full disk or a pipe that its reader has left."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from fairfight.common.display import printable
from fairfight.common.progress import out_of_the_way


class OutputLost(Exception):
    """No OSError, as typer and rich would each take a closed pipe for their own to deal with."""


class _Results:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._cause = stream, ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> Any:
        return self._guarded(self._stream.write, text)

    def flush(self) -> None:
        self._guarded(self._stream.flush)

    def _guarded(self, action: Callable[..., Any], *text: str) -> Any:
        if not self._cause:
            try:
                with out_of_the_way():
                    return action(*text)
            except OSError as error:
                self._cause = error.strerror or repr(error)
                _abandon(self._stream)
        # Raised every time, as typer tries a stream out and ignores what goes wrong.
        raise OutputLost(f"cannot write to standard output: {self._cause}")


@contextmanager
def guarded_output() -> Iterator[None]:
    if sys.stdout is None:
        raise OutputLost("cannot write to standard output: it is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # or a pipe on Windows would refuse some names
    with redirect_stdout(cast(TextIO, _Results(sys.stdout))):
        try:
            yield
        finally:
            sys.stdout.flush()


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """What is meant for the user is said once, after a command that has succeeded."""
    notes: dict[str, None] = {}
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if issubclass(category, UserWarning):
            notes[str(message)] = None
        else:
            usual(message, category, *place)

    with warnings.catch_warnings():
        warnings.showwarning = cast(Any, show)
        try:
            yield
        except SystemExit as stop:  # as every command ends
            for note in () if stop.code else notes:
                say(f"Note: {note}")
            raise


def say(message: str) -> None:
    if sys.stderr is None:  # `print` would then choose standard output
        return
    try:
        with out_of_the_way():
            print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Or Python would try its buffer once more as it ends, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
