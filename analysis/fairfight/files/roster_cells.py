"""One row of a roster as a profile."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fairfight.bushido import traits
from fairfight.bushido.card_text import MOST_CHARACTERS, STATISTICS, is_no_cap, read_card
from fairfight.bushido.profile import TRAIT_FIELDS, Profile, checked_cost
from fairfight.bushido.ruleset import Rules
from fairfight.bushido.shooting import SIZES
from fairfight.bushido.traits import Trait
from fairfight.bushido.words import plain
from fairfight.engine.errors import InputError, quoted, whole_number
from fairfight.files.roster_columns import REQUIRED
from fairfight.files.sheets import Unusable

MOST_NAME = 200
_NOTHING = ("", "-", "--", "none", "n/a")
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_LISTED = {"feats": "Ki feat {}", "effects": "a unique effect", "unmodelled": "{}"}
_CARD_PARTS = ("traits", "specials", "ranged_specials")


class Cell(NamedTuple):
    field: str
    value: object
    place: str


def read_row(cells: Iterable[Cell], place: str, rules: Rules) -> tuple[Profile | None, list[str]]:
    """The profile, or else every mistake in its row."""
    fields: dict[str, Any] = dict.fromkeys((*_CARD_PARTS, "unmodelled"), ())
    mistakes, given = [], set()
    for field, value, where in cells:
        given.add(field)
        try:
            for key, read in _read(field, _text(value), rules):
                if isinstance(read, tuple):
                    fields[key] += read
                elif fields.setdefault(key, read) != read:
                    raise InputError(f"{key} is given twice, as {fields[key]} and {read}")
        except InputError as error:
            mistakes.append(f"{where}: {error}")
    if mistakes:
        return None, mistakes
    # Every card has a Ranged Pool, so one counts only if any column for a weapon shows one.
    armed = fields.pop("ranged_weapon", False) or "ranged_strength" in fields
    if "ranged_weapon" in given and not armed:
        fields["ranged"] = 0
    elif armed and not fields.get("ranged"):
        fields["unmodelled"] += ("ranged weapon",)
    fields["traits"] = tuple(dict.fromkeys(fields["traits"]))
    try:
        return Profile(**fields), []
    except InputError as error:
        return None, [f"{place}: {error}"]


def is_blank(value: object) -> bool:
    return value is None or not str(value).strip()


def _text(value: object) -> str:
    if isinstance(value, Unusable):
        raise InputError(value.reason)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise InputError(f"it holds the date {value}; a spreadsheet makes one of 2-3 or 2/6")
    if isinstance(value, list):
        value = "\n".join(map(_text, value))
    text = "" if value is None else re.sub("[\u200b\ufeff]", "", str(value)).strip()
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"it has over {MOST_CHARACTERS:,} characters; is a quote open?")
    return re.sub(r"^'(?=[-=+@])", "", text)  # the mark that keeps +1 from being a formula


def _read(field: str, typed: str, rules: Rules) -> Iterator[tuple[str, Any]]:
    text = plain(typed)
    if re.fullmatch(r"-?[0-9](\.[0-9]+)?[eE][-+][0-9]{2}", text):  # a cell in scientific format
        text = f"{float(text):.10g}"
    if field in REQUIRED and not text:
        raise InputError(f"it is empty, and every profile needs its {field}")
    if field == "name":
        if len(typed) > MOST_NAME:
            raise InputError(f"a name may have {MOST_NAME} characters; is a quote open?")
        yield field, " ".join(typed.split())
    elif text.casefold() in _NOTHING and field not in REQUIRED:
        return
    elif field in ("traits", "specials", "card"):
        yield from read_card(text, rules).items()
    elif field == "feats" or field == "unmodelled":
        parts = re.split("[,;\n]" if field == "feats" else "[;\n]", typed)
        yield "unmodelled", tuple(_LISTED[field].format(p.strip()) for p in parts if p.strip())
    elif field == "effects":
        yield "unmodelled", (_LISTED[field],)
    elif field == "ranged_weapon":
        yield field, text.casefold() not in _NO
    elif field == "size":
        yield "traits", tuple(Trait(size) for size in SIZES if size.lower() in text.lower().split())
    elif field == "cost":
        yield field, _cost(text)
    elif field == "ki" and "/" in text:
        yield from read_card(f"ki {text.replace(' ', '')}", rules).items()
    elif field == "ki_cap" and is_no_cap(text):
        yield from read_card(f"ki cap {text}", rules).items()
    elif field in STATISTICS:
        number = _whole(re.sub(r"(?i)\s+o[o ]*$", "", text) if field == "wounds" else text)
        yield field, whole_number(field, number, *STATISTICS[field])
    else:
        has_value = TRAIT_FIELDS[field][0] in traits.WITH_VALUE
        value = _whole(text) if has_value else _yes_or_no(text)
        yield "traits", Profile().replace(**{field: value}).traits


def _whole(text: str) -> int:
    if not (match := re.fullmatch(r"=?([-+]?) ?([0-9]{1,9})([.,]0{1,2})?", text)):
        raise InputError(f"expected one whole number, not {quoted(text)}")
    return int(match[1] + match[2])


def _cost(text: str) -> float:
    # With three digits after it, a comma or a point could mark either thousands or decimals.
    pattern = r"(?i)\+?([0-9]{1,9}(?:[.,](?:[0-9]{1,2}|[0-9]{4,20}))?) ?(rice|pts?|points?)?"
    if not (match := re.fullmatch(pattern, text)):
        raise InputError(f"expected one number, such as 12 or 7.5, not {quoted(text)}")
    return checked_cost(float(match[1].replace(",", ".")))


def _yes_or_no(text: str) -> bool:
    if text.casefold() not in _YES + _NO:
        raise InputError(f"expected yes or no, not {quoted(text)}")
    return text.casefold() in _YES
