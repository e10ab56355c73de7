"""Headings such as Strength and Boost, whose meaning depends on the columns to their left."""

import re
from collections.abc import Mapping
from itertools import pairwise

from fairfight.bushido.cards.spreadsheets.columns import field_of
from fairfight.bushido.cards.spreadsheets.sheets import Sheet
from fairfight.bushido.words import spelling

_EITHER_WEAPON = re.compile(r"(weapon)?(str|strength|traits?|specials?|specialattacks)[0-9]*")
_RANGE = re.compile("ranges?|rangebands?|short|medium|long|ammo|reload")
_MOVE = re.compile("move|movement|mv|speed")
_ROWS_LOOKED_AT = 200


def by_neighbours(
    headings: Mapping[int, str], alone: set[int], sheet: Sheet, first_row: int
) -> dict[int, tuple[str, str]]:
    """What each such heading amounts to, and a note. Those `alone` have no group over them."""
    found, keys = dict[int, tuple[str, str]](), {c: spelling(h) for c, h in headings.items()}
    fields = {column: field_of(heading) or "" for column, heading in headings.items()}
    run: dict[str, int] = {}  # the ranged columns that lead up to this one
    for left, column in pairwise([0, *keys]):
        field, key = fields[column], keys[column]
        is_other = fields.get(left) == "ranged" or _MOVE.fullmatch(keys.get(left, ""))
        if key == "boost" and column in alone and is_other:
            found[column] = "other boost", f"taken as that of {headings[left]}"
        elif field.startswith("ranged"):
            run[field] = column
        elif run and field and column in alone and _EITHER_WEAPON.fullmatch(key):
            earlier = [c for c in keys if c < min(run.values())]
            if field == "strength":
                is_ranged = "ranged_strength" not in fields.values() and (
                    any(fields[c] == field for c in earlier)
                    or _goes_with(run.get("ranged_weapon"), column, sheet, first_row)
                )
            else:
                is_ranged = any(keys[c] == key for c in earlier) or (
                    field == "specials" and "strength" in run
                )
            if is_ranged and field not in run:
                found[column] = f"ranged {field}", "Taken as the ranged weapon's, by its place"
                run[field] = column
                if field == "traits":  # they would count in melee
                    found[column] = "ranged traits", "taken as the ranged weapon's"
            else:
                found[column] = headings[column], "Used in melee, though it follows ranged columns"
        elif not _RANGE.fullmatch(key):
            run = {}
    return found


def _goes_with(weapon: int | None, strength: int, sheet: Sheet, first_row: int) -> bool:
    """A Strength is not the ranged weapon's if a model with no such weapon has one."""
    rows = (sheet.rows.get(first_row + n, {}) for n in range(_ROWS_LOOKED_AT))
    return weapon is not None and not any(
        re.search("[1-9]", str(row.get(strength, "")))
        and spelling(str(row.get(weapon, ""))) in ("", "none", "na", "no", "0", "false")
        for row in rows
    )
