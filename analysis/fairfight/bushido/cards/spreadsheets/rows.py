"""Sorting the rows of a sheet into profiles and what lies around them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from fairfight.bushido.cards.spreadsheets.cells import Cell
from fairfight.bushido.cards.spreadsheets.columns import CARD_LISTS, REQUIRED, is_header
from fairfight.bushido.cards.spreadsheets.headings import Headings, has_number
from fairfight.bushido.cards.spreadsheets.remarks import Place, Remark
from fairfight.bushido.cards.spreadsheets.sheets import Sheet, column_letters
from fairfight.bushido.cards.spreadsheets.totals import figure, find_totals, label_of

_NO_PROFILE = "Rows that are not read as profiles"
_NO_HEADING = "Cells under no heading are not read"
_ABOVE = "Above or among the headings, and not read"
_MERGED = "Merged over several columns, and read for the first alone"
_MAYBE_TOTAL = "Read as a model, though its name may be that of a total or the like"
_OTHER_WEAPON = "A model uses its first weapon, so these are left out"
_OWN_TRAITS = "Taken as the model's own, though beside its second weapon"
_WEAPON = re.compile(r"(?i)(melee )?weapons?( name)?")


class Entry(NamedTuple):
    """The cells of one profile."""

    place: Place
    cells: list[Cell]


Part = Headings | Entry | Remark | str  # the last is a mistake


def sheet_parts(sheet: Sheet, headings: list[Headings]) -> Iterator[Part]:
    """Every cell is in a part, or under a heading that is."""
    numbers = list(sheet.rows)
    starts = [numbers.index(each.rows[0]) for each in headings]
    for number in numbers[: starts[0]]:
        yield _whole_row(_ABOVE, sheet, number)
    for each, start, end in zip(headings, starts, [*starts[1:], None], strict=True):
        yield from _Table(sheet, each, numbers[start + len(each.rows) : end], end is None).parts()
    for note, row, column in sheet.asides:
        yield Remark(
            note, Place(sheet.name, row, f"column {column_letters(column)}" if column else "")
        )


def _whole_row(note: str, sheet: Sheet, number: int) -> Remark:
    text = ", ".join(map(str, sheet.rows[number].values()))
    return Remark(note, Place(sheet.name, number), text)


class _Table:
    def __init__(self, sheet: Sheet, headings: Headings, numbers: list[int], is_last: bool) -> None:
        self.sheet, self.headings, self.numbers = sheet, headings, numbers
        self.columns, self.is_last = headings.columns, is_last
        self.fields = dict(sorted((headings.guessed | self.columns.fields).items()))
        self.not_guessed = self.columns.headings.keys() - headings.guessed
        self.name = next((column for column, f in self.fields.items() if f == "name"), 0)
        self.labels = {n: label_of(sheet.rows[n].get(self.name)) for n in numbers}
        figures = {
            n: [figure(self._cell(n, c).value) for c in self.columns.numbers] for n in numbers
        }
        self.totals = find_totals(self.labels, figures)
        self.width = max(sheet.lengths.get(number, 0) for number in headings.rows)
        lengths = Counter(sheet.lengths.get(number, 0) for number in numbers)
        self.usual_length = lengths.most_common(1)[0][0] if lengths else 0

    def parts(self) -> Iterator[Part]:
        yield self.headings
        for row, column in self.headings.unread:
            place = Place(self.sheet.name, row, f"column {column_letters(column)}")
            yield Remark(_ABOVE, place, self.sheet.rows[row][column])
        others = {number for block in self._blocks() for number in self._no_profiles(block)}
        others |= {  # a faction's name, say, over its models
            number
            for number, below in pairwise(self.numbers)
            if self._is_title(number) and self.headings.is_profile(self._read(below))
        }
        # Rows that share one merged name are one model.
        for _, group in groupby(self.numbers, lambda n: self.sheet.merge_at(n, self.name).rows):
            numbers = list(group)
            if others.issuperset(numbers):
                yield from (_whole_row(_NO_PROFILE, self.sheet, number) for number in numbers)
            elif overflow := self._overflow(numbers[0]):
                yield overflow
            else:
                yield from self._profile(numbers)

    def _blocks(self) -> list[list[int]]:
        """The runs of rows between empty ones. Other headings start one too."""
        blocks: list[list[int]] = []
        for number in self.numbers:
            if not blocks or number - 1 != blocks[-1][-1] or self._is_heading(number):
                blocks.append([])
            blocks[-1].append(number)
        return blocks

    def _is_heading(self, number: int) -> bool:
        read = self._read(number)
        return not any(map(has_number, read.values())) and is_header(read.values())

    def _no_profiles(self, block: list[int]) -> list[int]:
        """Titles, totals and other tables. What may be a profile with a mistake is not one."""
        has_profiles = any(self.headings.is_profile(self._read(number)) for number in block)
        if self._is_heading(block[0]) and not has_profiles:
            return block
        stands_apart = block[0] - 1 not in self.sheet.rows and block[0] != self.numbers[0]
        if stands_apart and not has_profiles:
            top = next((n for n in block if not self._is_title(n)), None)
            if top is None or (top != block[-1] and self._is_wordy(top)):
                return [number for number in block if self._read(number)]
        edges = [block[0]] * stands_apart + [self.numbers[-1]] * (not self.is_last)
        return [
            number
            for number in block
            if number in self.totals
            or (
                self._is_title(number)
                and (number in edges or len(self.sheet.merge_at(number, self.name).columns) > 1)
            )
        ]

    def _is_title(self, number: int) -> bool:
        """It has a name alone, and is not a row that was typed with another separator."""
        read = self._read(number)
        return list(read) == [self.name] and not re.search(r"\d[,;|\s]+\d", str(read[self.name]))

    def _is_wordy(self, number: int) -> bool:
        row = self.sheet.rows[number]
        return bool(self.columns.numbers & row.keys()) and not any(map(has_number, row.values()))

    def _read(self, number: int) -> dict[int, object]:
        """A row's values in the columns that are read."""
        values = {column: self._cell(number, column).value for column in self.columns.fields}
        return {column: value for column, value in values.items() if value is not None}

    def _overflow(self, number: int) -> str | None:
        """A separator inside a cell moves every later cell of its row under the wrong heading."""
        length = self.sheet.lengths.get(number, 0)
        if length <= self.width or (
            max(self.sheet.rows[number]) <= self.width and length == self.usual_length
        ):
            return None
        return (
            f"row {number}: it has {length} cells under {self.width} headings; "
            f"put double quotes round a cell that holds {self.sheet.separator!r}"
        )

    def _profile(self, numbers: list[int]) -> Iterator[Entry | Remark]:
        cells = {c.place: c for n in numbers for c in (self._cell(n, col) for col in self.fields)}
        filled = {c.field for c in cells.values() if c.value is not None and not c.is_doubtful}
        kept = [
            cell
            for cell in cells.values()
            if cell.value is not None or not (cell.field in filled and cell.field in REQUIRED)
        ]
        kept, others = self._one_weapon(numbers, kept)
        yield from others
        for number in numbers:
            for column, value in self.sheet.rows[number].items():
                place = self._place(number, column)
                if filled and self._covers_another(number, column):
                    yield Remark(_MERGED, place, value)
                if (column in self.fields and filled) or column in self.not_guessed:
                    continue
                if filled and (kind := self._list_before(column)):
                    kept.append(Cell(kind, value, place, is_doubtful=True))
                else:
                    yield Remark(_NO_HEADING, place, value)
        if filled:
            yield Entry(Place(self.sheet.name, numbers[0]), kept)

    def _one_weapon(self, numbers: list[int], cells: list[Cell]) -> tuple[list[Cell], list[Remark]]:
        """Under a merged name, each row that names a weapon or gives a Strength starts one."""
        if not numbers[1:]:
            return cells, []
        named = [c for c, heading in self.columns.headings.items() if _WEAPON.fullmatch(heading)]
        marks = named or [c for c, field in self.fields.items() if field == "strength"]
        rows = self.sheet.rows
        starts = [n for n in numbers if marks and re.search(r"\w", str(rows[n].get(marks[0], "")))]
        if not starts[1:]:
            return cells, []
        kept, others = [], []
        for cell in cells:
            is_later = cell.value is not None and int(cell.place.row) >= starts[1]
            is_trait = cell.field == "traits"
            if is_later and (
                cell.field in ("strength", "specials")
                or (is_trait and "weapon" in cell.place.part.lower())
            ):
                others.append(Remark(_OTHER_WEAPON, cell.place, cell.value))
            else:
                kept.append(cell._replace(note=_OWN_TRAITS) if is_later and is_trait else cell)
        for number in starts[1:]:
            name = rows[number][marks[0]] if named else f"in row {number}"
            kept.append(Cell("unmodelled", f"other weapon {name}", self._place(number, marks[0])))
        return kept, others

    def _covers_another(self, number: int, column: int) -> bool:
        """Traits and specials may share a cell, but one number cannot serve two statistics."""
        own, *covered = (self.fields.get(c) for c in self.sheet.merge_at(number, column).columns)
        shared = CARD_LISTS if own in CARD_LISTS else (own,)
        return any(field and field not in shared for field in covered)

    def _list_before(self, column: int) -> str | None:
        """Saved as text, a heading that was merged stands over its first column alone."""
        before = max((each for each in self.columns.headings if each < column), default=0)
        kind = self.fields.get(before)
        return (
            kind
            if kind in CARD_LISTS and column <= max(self.width, *self.columns.headings)
            else None
        )

    def _cell(self, number: int, column: int) -> Cell:
        """A cell that is merged downwards serves each of its rows."""
        top = self.sheet.merge_at(number, column).rows[0]
        top = top if top > self.headings.rows[-1] else number
        value = self.sheet.rows.get(top, {}).get(column)
        place = self._place(top, column)
        note = self.headings.notes.get(column, "")
        if column == self.name and self.labels[number]:
            note = _MAYBE_TOTAL
        return Cell(self.fields[column], value, place, column in self.headings.guessed, note)

    def _place(self, number: int, column: int) -> Place:
        heading = self.columns.headings.get(column)
        label = f"column {column_letters(column)}" + f" ({heading})" * bool(heading)
        return Place(self.sheet.name, number, label)
