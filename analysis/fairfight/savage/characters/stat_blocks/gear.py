"""Reading a stat block's gear: weapons, shields, armor and the rest."""

import re
from collections.abc import Iterator

from fairfight.savage.characters.stat_blocks import words
from fairfight.savage.characters.stat_blocks.attacks import (
    DAMAGE,
    PARRY,
    is_attack_name,
    read_attack,
)
from fairfight.savage.characters.stat_blocks.reading import Reading
from fairfight.savage.characters.stat_blocks.text import Passage, flat, is_nothing, outside_brackets

_NUMBERS = (
    r"(?i:(?:range|damage|dmg|AP|ROF|reach|shots|reload|parry)\b:?\s*[-+\d]|damage\b|range:? melee"
    r"|min\.? str|heavy weapon|HW\b|two hands|str(?:ength)?\b(?!\s+\w)|\d+/\d+/|[-+]\d+ parry"
    r"|(?:\d+d\d+|d\d+(?=\s*\+))(?!\w|\s+(?!AP|dam)[a-z]))"
)
_BONUS = re.compile(r"(?i)(?<![\w+])\+ ?(\d{1,2})\b|armou?r:? (\d{1,2})\b")
_LONGEST_NAME = 8  # words; more is a sentence


def read_gear(passage: Passage, reading: Reading) -> None:
    for item in _items(passage):
        name, rule = _named(item)
        is_long = len(name.split()) > _LONGEST_NAME and not DAMAGE.search(rule.text)
        if is_long or (re.search(r"\b(?:for|does|deals)$", name) and not is_attack_name(name)):
            reading.describe(item)
            continue
        is_weapon = read_attack(name or str(rule), rule, reading, carried=True)
        if words.SHIELD.search(name) and not re.search(r"(?i)(scroll|potion|wand)s? of", name):
            _shield(name, item, reading, is_weapon=is_weapon)
        elif is_weapon:
            continue
        elif _is_armor(name, str(item)):
            reading.armor.append(str(item))
            if re.search(r"(?i)\bheavy armou?r\b", str(item)):
                reading.notes.append(
                    f'In "{item}", heavy armor was taken as a weight. For armor that only a '
                    "Heavy Weapon harms, give it an ability such as Armor +4 (Heavy Armor)."
                )
            if not _is_plain(item):
                reading.notes.append(f'"{item}" was read as armor and nothing more.')
        elif re.search(r"\d", rule.text):
            reading.unmodelled.append(name)
            reading.describe(rule)
        else:
            reading.plain_gear.append(str(item))


def _items(passage: Passage) -> Iterator[Passage]:
    """Numbers with no bracket round them, as in `Axe: Str+d8, AP 1`, stay with their item."""
    whole: Passage | None = None
    for item in passage.items():
        for piece in item.split(r"(?<=\d)\.?\s*\n(?=[A-Z][a-z]{2})|\n(?=[\w ]{1,40}:)"):
            if whole and re.match(_NUMBERS, str(piece)):
                whole = whole._replace(text=f"{whole.text}, {piece.text}")
                continue
            if whole:
                yield whole
            whole = piece
    if whole:
        yield whole


def _named(item: Passage) -> tuple[str, Passage]:
    masked = outside_brackets(item.text)
    end = re.search(rf"[(:]|\s(?={_NUMBERS})|\Z", masked)
    start = end.start() if end else 0
    name = re.sub(r"^(?:and|or) | -$", "", flat(item.text[:start]))
    # The brackets only group its numbers.
    text = list(item.text)
    for bracket in re.finditer(r"[():]", masked):
        text[bracket.start()] = " " if bracket[0] == ":" else ","
    return name, item._replace(text="".join(text)).part(start)


def _is_armor(name: str, item: str) -> bool:
    if words.SWUNG.search(name) or words.SHOT.search(name):
        return False
    if words.ARMOR.search(name) or is_nothing(name):
        return bool(_BONUS.search(item)) or "armo" in name.lower()
    return bool(re.search(r"(?i)\(\+ ?\d+\)|armou?r:? \+?\d|\+\d+ armou?r", item))


def _is_plain(item: Passage) -> bool:
    return all(words.stem(w) in words.PLAIN_GEAR for w in re.findall(r"[^\W\d_]+", item.text))


def _shield(name: str, item: Passage, reading: Reading, *, is_weapon: bool) -> None:
    text = str(item)
    printed = PARRY.search(text) or (None if is_weapon else _BONUS.search(text))
    bonus = int((printed[1] or printed[2]).replace(" ", "")) if printed else None
    reading.shields[name] = bonus
    reading.values["shield"] = True
    small = bonus == 1 or re.search(r"(?i)small|light|buckler", name)
    if not small or re.search(r"(?i)cover|ranged", text):
        reading.unmodelled.append(f"{name}'s cover against shots")
    if not (is_weapon or _is_plain(item)):
        reading.notes.append(f'"{item}" was read as a shield and nothing more.')
