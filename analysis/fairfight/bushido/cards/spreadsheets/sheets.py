"""A spreadsheet's cells, whichever kind of file they came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

MOST_ROWS = 10_000  # that hold something

Row = dict[int, object]  # the cells that hold something; column A is 1


class Unusable(NamedTuple):
    """A cell that holds no value, and why."""

    reason: str

    def __str__(self) -> str:
        return "a formula"


class Merge(NamedTuple):
    rows: range
    columns: range


class Aside(NamedTuple):
    """Something about a cell, a row or a sheet that a note should say."""

    note: str
    row: int = 0
    column: int = 0


@dataclass
class Sheet:
    name: str = ""  # of a workbook's sheet
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)  # by the number that a spreadsheet shows
    merges: dict[tuple[int, int], Merge] = field(default_factory=dict)  # for each cell in one
    asides: list[Aside] = field(default_factory=list)
    separator: str = ""  # of a text file
    lengths: dict[int, int] = field(default_factory=dict)  # of its rows, with their empty cells

    def merge_at(self, row: int, column: int) -> Merge:
        """A cell that is not merged is a merge of one."""
        alone = Merge(range(row, row + 1), range(column, column + 1))
        return self.merges.get((row, column), alone)


def is_blank(value: object) -> bool:
    return value is None or not str(value).replace("\u200b", "").replace("\ufeff", "").strip()


def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
