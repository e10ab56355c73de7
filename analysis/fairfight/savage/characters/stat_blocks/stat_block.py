"""Reading a stat block as it is pasted from a book, and each of its lines on its own.

Every word is used, named in `unmodelled` or `notes`, or refused. The `block_` modules read the
parts, and each hands what it does not understand to the `Reading`.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from fairfight.common.errors import InputError, quoted
from fairfight.savage.characters.stat_blocks.abilities import read_abilities, read_edges, read_line
from fairfight.savage.characters.stat_blocks.defences import (
    add_up_parry,
    read_parry,
    read_toughness_line,
)
from fairfight.savage.characters.stat_blocks.gear import read_gear
from fairfight.savage.characters.stat_blocks.layout import OTHER, Section, lay_out
from fairfight.savage.characters.stat_blocks.reading import Reading
from fairfight.savage.characters.stat_blocks.text import Passage, flat, tidied
from fairfight.savage.characters.stat_blocks.titles import note_rest, read_head
from fairfight.savage.characters.stat_blocks.traits import read_attributes, read_traits

MOST_CHARACTERS = 20_000


def read_block(block: str) -> dict[str, Any]:
    """The name, the Wild Card mark, and what `read_parts` gives."""
    if not isinstance(block, str) or len(block) > MOST_CHARACTERS:
        raise InputError(f"a stat block is text of at most {MOST_CHARACTERS:,} characters")
    whole = Passage(tidied(block), line=1)
    head, sections, rest = lay_out(whole)
    for kind in ("attributes", "skills", "parry", "toughness"):
        if all(section.kind != kind for section in sections):
            near = re.search(rf"(?is)[^\n]{{0,10}}{kind}.{{0,60}}", whole.text)
            raise InputError(
                f"expected '{kind.title()}:' in lines 1 to {whole.lines[-1]} of the stat block"
                + (f", not {quoted(flat(near[0]))}" if near else "")
            )
    reading = _read(sections, Reading())
    read_head(head, reading)
    note_rest(rest, reading)
    return reading.fields()


def read_parts(parts: Mapping[str, str], *, armor_given: bool = False) -> dict[str, Any]:
    """A character's fields, from the lines that an encounter file gives as keys."""
    reading = _read(
        [Section(key, Passage(key), Passage(tidied(text), key=key)) for key, text in parts.items()],
        Reading(armor_given=armor_given),
    )
    missed = reading.in_toughness + reading.armor * (not armor_given)
    if missed and "toughness" not in parts:
        reading.notes.append(
            f"Its Toughness was worked out without {', '.join(missed)}; give its toughness."
        )
    return reading.fields()


def _read(sections: list[Section], reading: Reading) -> Reading:
    # Attacks depend on the skills, and Parry on the gear.
    for kind, label, body in sorted(sections, key=lambda s: _TURNS.get(s.kind, 0)):
        if kind == OTHER:
            read_line(label, body, reading)
            continue
        if "(" in label.text:
            reading.describe(label)
        _READERS[kind](body, reading)
    if "parry" not in reading.values:
        add_up_parry(reading)
    _finish(reading)
    return reading


def _finish(reading: Reading) -> None:
    if reading.gargantuan:
        reading.values["heavy_armor"] = True
        reading.weapons = [weapon._replace(heavy=True) for weapon in reading.weapons]
    # Brawny also eases Minimum Strength, which matters only with a weapon too heavy for it.
    strength = reading.traits["Strength"].sides
    if any(
        each.damage.strength and not each.natural and max(each.damage.dice, default=0) > strength
        for each in reading.weapons
    ):
        reading.unmodelled += [name for name in reading.in_toughness if name.lower() == "brawny"]
    if lines := "; ".join(reading.starts_with):
        reading.notes.append(
            f'"{lines}" was not used. To say what it starts with, set wounds, fatigue or bennies '
            "beside its block."
        )
    if gear := ", ".join(reading.plain_gear):
        if reading.weapons:
            reading.notes.append(f"Gear with no damage given plays no part: {gear}.")
        else:
            reading.unmodelled.append(f"{gear} (no damage is given, as in Str+d8)")


def _pace(passage: Passage, reading: Reading) -> None:
    """There is no map, so no kind of movement has any bearing."""
    moves = r"(?i)\b(?:d?\d+|pace|run(?:ning)?|die|swim(?:ming)?|climb(?:ing)?|burrow(?:ing)?)\b"
    if re.search(r"\w", re.sub(moves, "", passage.text)):
        reading.skip(passage, "as its Pace")


def _gear(passage: Passage, reading: Reading) -> None:
    if passage.text.count("(") != passage.text.count(")"):
        raise InputError(
            f"{passage.place}: expected each bracket in the gear to be closed, "
            f"in {quoted(str(passage))}"
        )
    read_gear(passage, reading)


_READERS: dict[str, Callable[[Passage, Reading], None]] = {
    "attributes": read_attributes,
    "skills": read_traits,
    "pace": _pace,
    "parry": read_parry,
    "toughness": read_toughness_line,
    "edges": read_edges,
    "hindrances": read_edges,
    "gear": _gear,
    "abilities": read_abilities,
}
_TURNS = {"attributes": -2, "skills": -1, "parry": 1, "toughness": 1}
