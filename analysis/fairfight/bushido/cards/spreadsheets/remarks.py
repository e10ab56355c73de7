"""Places in a roster's file, and the notes that name them: one for each kind of remark."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from fairfight.common.errors import quoted

_MOST_NAMED = 5  # past this, a note goes by column
_MOST_SPANS = 12
_MOST_EXAMPLES = 3


class Place(NamedTuple):
    sheet: str = ""
    row: int | str = 0  # or a TOML file's entry
    part: str = ""  # a column or a key

    def __str__(self) -> str:
        row = f"row {self.row}" if self.row and isinstance(self.row, int) else self.row
        parts = (self.sheet and f"sheet {quoted(self.sheet)}", row, self.part)
        return ", ".join(str(part) for part in parts if part)


class Remark(NamedTuple):
    note: str
    place: Place
    value: object = None


def grouped(remarks: Iterable[Remark]) -> dict[str, str]:
    """The whole note for each kind."""
    kinds: dict[str, dict[Place, object]] = {}
    for note, place, value in remarks:
        kinds.setdefault(note, {})[place] = value
    return {note: f"{note}: {'; '.join(_places(found))}." for note, found in kinds.items()}


def _places(found: dict[Place, object]) -> list[str]:
    if len(found) <= _MOST_NAMED:
        return [f"{place}{_examples([value])}" for place, value in found.items()]
    columns: dict[Place, list[Place]] = {}
    for place in found:
        columns.setdefault(place._replace(row=0), []).append(place)
    return [
        str(column._replace(row=_rows([place.row for place in places])))
        + _examples([found[place] for place in places])
        for column, places in columns.items()
    ]


def _rows(rows: list[int | str]) -> int | str:
    numbers = sorted(row for row in rows if isinstance(row, int))
    if len(rows) == 1:
        return rows[0]
    if not numbers:
        more = len(rows) - _MOST_SPANS
        return ", ".join(map(str, rows[:_MOST_SPANS])) + f" and {more} more" * (more > 0)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    more = sum(map(len, runs[_MOST_SPANS:]))
    return f"rows {', '.join(spans[:_MOST_SPANS])}" + f" and {more} more" * (more > 0)


def _examples(values: list[object]) -> str:
    texts = list(dict.fromkeys(quoted(str(value)) for value in values if value is not None))
    shown = texts[:_MOST_EXAMPLES] + ["..."] * (len(texts) > _MOST_EXAMPLES)
    return f" ({', '.join(shown)})" if shown else ""
