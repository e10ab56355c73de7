"""Reading an encounter file."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fairfight.common.errors import InputError, quoted, report_all, unknown, whole_number, within
from fairfight.common.toml_files import FORMAT, check_format, lower_keys, read_toml
from fairfight.savage.characters.character import Character, character_of
from fairfight.savage.characters.stat_blocks.stat_block import read_parts
from fairfight.savage.characters.stat_blocks.text import tidied
from fairfight.savage.characters.stat_blocks.titles import unmarked
from fairfight.savage.rulesets.ruleset import Rules
from fairfight.savage.words import spelling

SIDES = ("heroes", "villains")
_SETTINGS = ("title", "rules", "creative_combat", "rounds", "reach", "range")
_LINES = ("attributes", "skills", "parry", "toughness", "edges", "hindrances", "gear", "abilities")
_FIELDS = ("name", "wild_card", "count", "armor", "size", "wounds", "fatigue", "bennies", "tactic")


def read_encounter(path: Path) -> dict[str, Any]:
    """The arguments of an Encounter. Every character's mistake is reported at once."""
    table = _keys(read_toml(path))
    check_format(table.pop("format", FORMAT))
    mistakes = [
        str(unknown("key", key, (*_SETTINGS, *SIDES)))
        for key in table
        if key not in (*_SETTINGS, *SIDES)
    ]
    for side in SIDES:
        entries = table.get(side)
        if (
            not entries
            or not isinstance(entries, list)
            or not all(isinstance(e, dict) for e in entries)
        ):
            mistakes.append(f"expected one or more [[{side}]]")
            continue
        for number, entry in enumerate(entries):
            try:
                entries[number] = _character(
                    _keys(entry), f"{side[:-1].removesuffix('e').title()} {number + 1}", side
                )
            except InputError as error:
                mistakes.append(f"{side} {number + 1}: {error}")
    report_all(mistakes)
    table |= {side: _find_allies(table[side]) for side in SIDES}
    rules = table.get("rules")
    if isinstance(rules, str) and rules.lower() not in Rules.built_in():
        table["rules"] = path.parent / rules.replace("\\", "/")
    return {"title": path.stem} | table


def _keys(table: Mapping[str, Any]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for spelt, value in lower_keys(table).items():
        key = spelt.replace("-", "_").replace("armour", "armor")
        if keys.setdefault(key, value) is not value and keys[key] != value:
            raise InputError(
                f"{key} is given twice, as {quoted(keys[key])} and as {quoted(value)}; keep one"
            )
    return keys


def _character(entry: dict[str, Any], name: str, side: str) -> Character:
    for key in entry:
        if key not in ("block", *_LINES, *_FIELDS):
            raise unknown("key", key, ["block", *_LINES, *_FIELDS])
    changes = {key: entry[key] for key in _FIELDS if key in entry}
    lines = {key: _line(key, entry[key]) for key in _LINES if key in entry}
    notes = []
    if "block" in entry:
        if lines:
            raise InputError(f"give either a block or {', '.join(lines)}, not both")
        character = Character.parse(entry["block"])
        if character.name != "Unnamed":
            name = character.name
            if spelling(name) not in spelling(str(changes.get("name", name))):
                notes.append(f'Its block is headed "{name}".')
    elif "attributes" not in lines:
        raise InputError("expected a block, or attributes")
    else:
        fields = read_parts(lines, armor_given="armor" in changes) | {"name": name}
        # A Toughness that is written out already holds these.
        for key in changes.keys() & {"size", "armor"}:
            with within(f"in {key}"):
                fields[key] = whole_number(key, changes.pop(key), -4, 100)
        character = character_of(Character, fields)
    if isinstance(changes.get("tactic"), dict):
        changes["tactic"] = _keys(changes["tactic"])
    # The mark is lost in a paste, so a hero who is alone of their kind is taken for a Wild Card.
    is_hero = side == "heroes" and changes.get("count", 1) == 1
    character = character.replace(
        **({"name": name, "wild_card": character.wild_card or is_hero} | changes)
    )
    return dataclasses.replace(character, notes=(*notes, *character.notes))


def _find_allies(side: list[Character]) -> list[Character]:
    """An ally may be named by its whole title, with any markup and Wild Card mark."""
    names = {each.name.casefold() for each in side}

    def found(character: Character) -> Character:
        ally = character.tactic.ally
        if not isinstance(ally, str) or ally.casefold() in names:
            return character
        name = unmarked(tidied(ally))[0]
        return character.replace(**{"tactic.ally": name}) if name.casefold() in names else character

    return list(map(found, side))


def _line(key: str, value: object) -> str:
    """A line of a stat block, which may also be written as a list or as a table."""
    if isinstance(value, dict):
        value = [
            name if part is True else f"{name}{':' * (key == 'abilities')} {part}"
            for name, part in value.items()
            if part is not False
        ]
    if isinstance(value, list):
        value = (" • " if key == "abilities" else ", ").join(map(str, value))
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"in {key}: expected text, not {quoted(value)}")
    return str(value)
