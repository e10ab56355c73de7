"""What a roster's headings mean."""

import re
from collections.abc import Sequence

from fairfight.bushido.profile import TRAIT_FIELDS
from fairfight.bushido.words import spelling
from fairfight.engine.errors import nearest, quoted

REQUIRED = ("name", "melee", "wounds")
LISTS = ("traits", "specials", "feats", "effects", "unmodelled")

# Each field's headings. Those after the semicolon serve only where none before it is there.
_HEADINGS = {
    "name": "Model Name, Character Name, Profile Name; Model, Character, Profile, Unit",
    "melee": "Melee Pool, Melee Dice, Melee Skill, Melee Combat Pool; MS, CP, Combat Pool",
    "wounds": "Wound; HP, Health, W",
    "strength": "Melee Weapon Strength, Weapon Strength, Melee Strength; Str, Strength Modifier",
    "cost": "Rice, Rice Cost, Points Cost; Points, Pts, Price",
    "traits": "Trait, Character Traits, Weapon Traits, Melee Weapon Traits;",
    "specials": "Special, Special Attacks, Special Defences, Special Abilities, Weapon Specials,"
    "Special Attacks and Defences, Special Attacks & Defences, Melee Weapon Specials;",
    "ranged": "Ranged Pool, Ranged Dice, Ranged Skill;",
    "ranged_strength": "Ranged Weapon Strength;",
    "ranged_weapon": ";",
    "ki": ";",
    "ki_cap": "Ki Max, Max Ki;",
    "boost": "Melee Boost;",
    "size": "Size & Base, Size and Base;",
    "feats": "Ki Feats, Ki Feat;",
    "effects": "Unique Effects, Unique Effect;",
    "unmodelled": "Not Modelled;",
} | dict.fromkeys(TRAIT_FIELDS, ";")
_CLOSE = 0.8


def _spellings(field: str, part: int) -> list[str]:
    names = [field] * (part == 0) + _HEADINGS[field].split(";")[part].split(",")
    return [spelling(name) for name in names if name.strip()]


_SURE, _LIKELY = ({s: f for f in _HEADINGS for s in _spellings(f, part)} for part in (0, 1))


def _key(heading: object) -> str:
    """`Cost (Rice)` is a cost, but `Cost (old)` is a column of the user's own."""
    remark = r"(?i)[(\[] *(rice|pts|points|dice|pool|weapon|x) *[)\]]\s*$"
    text = "" if heading is None else str(heading)
    return spelling(re.sub(remark, "", text[:200])) or spelling(text[:200])


def is_header(cells: Sequence[object]) -> bool:
    fields = {(_SURE | _LIKELY).get(_key(cell)) for cell in cells}
    return len(fields.intersection((*REQUIRED, "strength", "cost"))) >= 2


class Columns:
    """The field under each heading that has one, the user's own headings, and any mistakes."""

    def __init__(self, headings: Sequence[object]) -> None:
        keys = list(map(_key, headings))
        self.fields = {place: _SURE[key] for place, key in enumerate(keys) if key in _SURE}
        sure = set(self.fields.values())
        for place, key in enumerate(keys):
            if key in _LIKELY and _LIKELY[key] not in sure:
                self.fields[place] = _LIKELY[key]
        own = [place for place, key in enumerate(keys) if key and place not in self.fields]
        self.own = [str(headings[place]).strip() for place in own]
        self.mistakes: list[str] = []

        found = list(self.fields.values())
        for field in dict.fromkeys(each for each in found if found.count(each) > 1):
            twins = [quoted(headings[p]) for p, each in self.fields.items() if each == field]
            if field not in LISTS:
                self.mistakes.append(f"{' and '.join(twins)} both give {field}; rename one")
        # Ignoring "Strenght" would give every model +0 without a word.
        for field in (*REQUIRED, "strength", "cost", "traits", "specials", "armour"):
            if field in found:
                continue
            slips = [p for p in own if nearest(keys[p], _spellings(field, 0), _CLOSE)]
            if slips:
                slip = quoted(headings[slips[0]])
                self.mistakes.append(f"is {slip} meant for {field}? Rename it either way")
            elif field in REQUIRED:
                self.mistakes.append(f"there is no heading for {field}")
