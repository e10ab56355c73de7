"""Finding a sheet's headings, which may be merged or stand in several rows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from fairfight.bushido.cards.spreadsheets.columns import (
    CARD_LISTS,
    LISTS,
    Columns,
    field_of,
    is_header,
    is_understood,
    under,
)
from fairfight.bushido.cards.spreadsheets.neighbours import by_neighbours
from fairfight.bushido.cards.spreadsheets.sheets import Row, Sheet, Unusable

_MOST_ROWS = 3  # from the name's heading down


@dataclass
class Headings:
    row: int  # the one that has the heading for names
    rows: range
    columns: Columns
    guessed: dict[int, str] = field(default_factory=dict)  # a field whose heading is not its own
    unread: list[tuple[int, int]] = field(default_factory=list)  # cells among the headings
    notes: dict[int, str] = field(default_factory=dict)  # on how a column's cells are taken

    def is_profile(self, row: Row) -> bool:
        """At a glance: it may yet have mistakes."""
        return all(has_number(row.get(column)) for column in self.columns.numbers)


class _Label(NamedTuple):
    text: str
    cell: tuple[int, int]
    is_sure: bool  # over its column, and not merely to the left of it


def has_number(value: object) -> bool:
    return isinstance(value, Unusable) or (value is not None and bool(re.search(r"\d", str(value))))


def find_headings(sheet: Sheet) -> list[Headings]:
    """Those of each table that is a roster; or else the first that come near."""
    whole, near, last_taken = list[Headings](), list[Headings](), 0
    for number, row in sheet.rows.items():
        if whole and number in whole[-1].rows:
            continue
        if whole and whole[-1].is_profile(row):
            last_taken = number
        elif "name" in map(field_of, row.values()) or is_header(row.values()):
            found = _headings(sheet, number, may_look_up=number - 1 > last_taken)
            if found.columns.mistakes and found.rows[0] < number:  # the row above may be a title
                alone = _headings(sheet, number, may_look_up=False)
                found = found if alone.columns.mistakes else alone
            if not found.columns.missing:
                whole.append(found)
                last_taken = found.rows[-1]
            elif not near and is_header(found.columns.fields.values()):
                near.append(found)
    return whole or near


def _headings(sheet: Sheet, number: int, may_look_up: bool) -> Headings:
    plain, last = Columns(sheet.rows[number]), number
    name = next((column for column, each in plain.fields.items() if each == "name"), 0)
    while last + 1 < number + _MOST_ROWS and _has_row_beneath(sheet, last, name):
        last += 1
    above = sheet.rows.get(number - 1, {}) if may_look_up else {}
    first = number - bool(above and not any(map(has_number, above.values())))
    rows = range(first, last + 1)
    lines = {row: _labels(sheet, row, range(row + 1, last + 1)) for row in rows}
    if first < number:
        lines[first] = _groups(sheet, lines[first], number, name, plain)
    stacks: dict[int, list[_Label]] = {}
    for line in lines.values():
        for column, label in line.items():
            stacks.setdefault(column, []).append(label)
    return _understood(sheet, number, rows, dict(sorted(stacks.items())))


def _has_row_beneath(sheet: Sheet, number: int, name: int) -> bool:
    row, beneath = sheet.rows[number], sheet.rows.get(number + 1)
    if not beneath or name in beneath:
        return False
    if number + 1 in sheet.merge_at(number, name).rows:
        # Only a list's columns are numbered, as in Traits over 1, 2 and 3.
        numbered = (column for column, each in beneath.items() if has_number(each))
        groups = (row.get(sheet.merge_at(number, column).columns[0]) for column in numbered)
        return all(field_of(group) in LISTS for group in groups)
    # Saved as text, a merged heading leaves an empty cell over all but its first column.
    return (
        any(column not in row for column in beneath)
        and not any(map(has_number, beneath.values()))
        and any(field_of(each) or field_of(f"ki {each}") for each in beneath.values())
    )


def _labels(sheet: Sheet, number: int, lower: range) -> dict[int, _Label]:
    """The label that a row puts over each column."""
    row, labels, reaching = sheet.rows[number], dict[int, _Label](), None
    beneath = {column for each in lower for column in sheet.rows[each]}
    for column in sorted(row.keys() | beneath):
        if column in row:
            label = _Label(str(row[column]).strip(), (number, column), True)
            across = sheet.merge_at(number, column).columns
            labels |= dict.fromkeys(across, label)
            reaching = label if len(across) == 1 and column in beneath else None
        elif reaching and column - 1 in labels:
            labels[column] = reaching._replace(is_sure=False)
    return labels


def _groups(
    sheet: Sheet, labels: dict[int, _Label], number: int, name: int, plain: Columns
) -> dict[int, _Label]:
    """Of the row above the headings, which may as well be a title: the labels that group them."""
    times = Counter(map(field_of, plain.headings.values()))
    title = labels[name].cell if name in labels else None
    groups = {}
    for column, label in labels.items():
        own = field_of(plain.headings.get(column))
        is_over = column in plain.headings or number in sheet.merge_at(*label.cell).rows
        # The only Cost is the model's own, whatever stands over it.
        is_settled = own and times[own] == 1 and (own == "cost" or not label.is_sure)
        if (
            label.cell != title
            and is_over
            and not is_settled
            and (label.is_sure or column - 1 in groups)
        ):
            groups[column] = label
    return groups


def _understood(
    sheet: Sheet, number: int, rows: range, stacks: dict[int, list[_Label]]
) -> Headings:
    shown, meant, guessed, used = dict[int, str](), dict[int, str](), dict[int, str](), set()
    spans = Counter(label.cell for stack in stacks.values() for label in stack)
    for column, stack in stacks.items():
        *groups, own = stack
        heading = reduce(lambda label, group: under(group.text, label), groups[::-1], own.text)
        if groups and not field_of(heading) and spans[groups[-1].cell] == 1:
            # Such as "Wounds" over "(at the start)".
            heading = groups[-1].text if groups[-1].cell[0] >= number else heading
        kind = field_of(heading)
        if own.cell[1] != column and kind:  # a merged heading's later columns
            guessed |= {column: kind} if kind in LISTS else {}
            continue
        is_borrowed = bool(groups) and heading == groups[-1].text and not field_of(own.text)
        is_numbered = kind in LISTS and has_number(heading)
        if (
            kind == "ranged_specials"
            or (kind in CARD_LISTS and is_borrowed)
            or (kind and is_numbered)
        ):
            guessed[column] = kind
        shown[column], meant[column] = " ".join(label.text for label in stack), heading
        used |= {label.cell for label in stack if not kind or is_understood(label.text, heading)}
    notes = {}
    alone = {column for column in meant if len(stacks[column]) == 1}
    for column, (heading, note) in by_neighbours(meant, alone, sheet, rows.stop).items():
        meant[column], notes[column] = heading, note
        if not (kind := field_of(heading)):
            shown[column] += f" ({note})"
            guessed.pop(column, None)
        elif kind == "ranged_specials":
            guessed[column] = kind
    found = Headings(number, rows, Columns(shown, meant), guessed, notes=notes)
    found.unread = [(n, c) for n in rows for c in sheet.rows[n] if (n, c) not in used]
    return found
