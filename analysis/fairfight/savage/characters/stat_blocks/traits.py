"""Reading a stat block's Attributes and Skills."""

import re
from collections.abc import Iterator

from fairfight.common.errors import InputError, nearest, quoted, within
from fairfight.savage.characters.stat_blocks.reading import Reading
from fairfight.savage.characters.stat_blocks.text import Passage, flat, is_nothing, outside_brackets
from fairfight.savage.characters.stat_blocks.words import SPELLINGS, UNUSED_SKILLS, stem
from fairfight.savage.rules.trait import SIDES, Die
from fairfight.savage.words import ATTRIBUTES, RESISTED_BY, TRAITS, known_as

_DIE = re.compile(r"(?i)(?P<die>(?:\b1?d\s*|d|\b)\d+(?:\s*[-+]\s*\d+)?)(?!\w)\*?(?:\s*\(_*\))*")
_BRACKET = re.compile(r"\((.*)\)", re.DOTALL)
_ROLLED = (*ATTRIBUTES, *RESISTED_BY)
_MOST_FLAT = 3


def read_traits(passage: Passage, reading: Reading) -> None:
    entries = list(_entries(passage))
    printed = {known_as(_plain(name.text), TRAITS) for name, _, _ in entries}
    for number, (name, die, after) in enumerate(entries):
        with within(name.place):
            if _has_lost_a_die(str(name), die):
                found = ", ".join(flat(f"{n} {d}{a}") for n, d, a in entries[number : number + 2])
                raise InputError(
                    f"expected a name and its die, as in Fighting d8, not {quoted(found)}"
                )
            _trait(name, die, after, printed, reading)


def read_attributes(passage: Passage, reading: Reading) -> None:
    read_traits(passage, reading)
    if missing := [name for name in ATTRIBUTES if name not in reading.traits]:
        raise InputError(
            f"{passage.place}: expected a die for {', '.join(missing)} in {quoted(str(passage))}"
        )


def _entries(passage: Passage) -> Iterator[tuple[Passage, str, str]]:
    """Each name, its die if it has one, and the brackets after that."""
    for item in passage.split(r"[,;•](?![\s•]*d\d)"):
        start, dice = 0, list(_DIE.finditer(outside_brackets(item.text)))
        if _has_dice_first(item.text, dice):
            for match, end in zip(dice, [*(each.start() for each in dice[1:]), None], strict=True):
                yield item.part(match.end(), end), *_die_and_brackets(item, match)
            continue
        for match in dice:
            if is_nothing(item.text[start : match.start()]):
                yield item.part(start, match.end()), "", ""  # a page number, say
            else:
                yield item.part(start, match.start()), *_die_and_brackets(item, match)
            start = match.end()
        if not is_nothing(item.text[start:]):
            yield item.part(start), "", ""


def _has_dice_first(text: str, dice: list[re.Match[str]]) -> bool:
    """As in `d6 Athletics, d8 Fighting`."""
    if not dice or "d" not in dice[0]["die"].lower():
        return False
    return is_nothing(text[: dice[0].start()]) and not is_nothing(text[dice[-1].end() :])


def _die_and_brackets(item: Passage, match: re.Match[str]) -> tuple[str, str]:
    return re.sub(r"\s", "", match["die"]).lower(), item.text[match.end("die") : match.end()]


def _plain(label: str) -> str:
    return flat(_BRACKET.sub(" ", label)).removeprefix("and ")


def _has_lost_a_die(label: str, die: str) -> bool:
    """As in `Athletics, Fighting d8` or `Athletics Fighting d8`."""
    name = _plain(label)
    if known_as(name, _ROLLED):
        return not die
    return any(known_as(word, _ROLLED) for word in name.split())


def _trait(
    label: Passage, die: str, after: str, printed: set[str | None], reading: Reading
) -> None:
    name = _plain(label.text)
    whole = flat(f"{label} {die}{after}")
    brackets = [flat(m[1]) for text in (label.text, after) if (m := _BRACKET.search(text))]
    if stem(name) in UNUSED_SKILLS:
        if die in map(str, SIDES):
            reading.notes.append(f'"{name} {die}" was read as {name} d{die}.')
        elif not re.fullmatch(r"(?:1?d(?:4|6|8|10|12)(?:[-+]\d+)?)?", die):
            reading.skip(label._replace(text=whole), "which has no die of the game's")
        if _BRACKET.search(after):
            reading.notes.append(f'The bracket in "{whole}" was not used.')
        if subject := _BRACKET.search(label.text):
            reading.describe(label.part(*subject.span(1)))
        return
    trait = known_as(name, TRAITS) or _misspelt(name, printed | set(reading.traits))
    if not (trait and die):
        reading.skip(label._replace(text=whole), "which is no Trait that a fight uses")
        return
    value = _die(die, trait)
    if reading.traits.setdefault(trait, value) != value:
        if trait in _ROLLED:
            raise InputError(f"{trait} is given twice, the second time as {quoted(whole)}")
        reading.skip(label._replace(text=whole), "which is given twice")
    if not known_as(name, TRAITS) or (value.sides and "d" not in die):
        reading.notes.append(f'"{name} {die}" was read as {trait} {value}.')
    if any(bracket.upper() != "A" for bracket in brackets):  # (A) marks an animal's Smarts
        reading.notes.append(f'The bracket in "{whole}" was not used.')


def _misspelt(name: str, printed: set[str | None]) -> str | None:
    """The Trait that was meant, among those that are not there already."""
    absent = [trait for trait in TRAITS if trait not in printed]
    if other := SPELLINGS.get(stem(name)):
        return other if other in absent else None
    close = nearest(name, absent, likeness=0.8)
    if close in ("Fighting", "Shooting"):  # too much hangs on these for a guess
        raise InputError(f"unknown trait {quoted(name)}; did you mean {close!r}?")
    return close


def _die(text: str, trait: str) -> Die:
    if text in map(str, range(1, _MOST_FLAT + 1)):
        return Die(0, int(text))
    if re.split("[-+]", text)[0] in map(str, SIDES):
        text = f"d{text}"
    return Die.parse(text, f"the die of {trait}")
