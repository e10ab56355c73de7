"""Telling a row that sums up a table from a model with a name such as Max."""

import re
from collections.abc import Callable, Mapping
from itertools import accumulate, islice
from statistics import fmean, median

_TOTAL = "total"
_FIGURES: dict[str, Callable[[list[float]], float]] = {
    **dict.fromkeys(("average", "avg", "mean"), fmean),
    **dict.fromkeys(("max", "maximum", "highest"), max),
    **dict.fromkeys(("min", "minimum", "lowest"), min),
    "median": median,
}
_LABEL = re.compile(
    rf"(?i)(?:.{{0,60}}\W(?!max|min))?(?:sub)?({_TOTAL}|sum|{'|'.join(_FIGURES)})s?"
    r"(?: (?:cost|rice|points|values?|stats|\(.*\)|(?:of|for|per) .*))?\W*"
)

Figures = list[float | None]  # a row's Melee and Wounds


def label_of(name: object) -> str | None:
    found = _LABEL.fullmatch(str(name).strip()[:200])
    return found[1].lower().replace("sum", _TOTAL) if found else None


def figure(value: object) -> float | None:
    found = re.search(r"\d{1,9}(?:[.,]\d{1,9})?", str(value))
    return float(found[0].replace(",", ".")) if found else None


def find_totals(labels: Mapping[int, str | None], figures: Mapping[int, Figures]) -> set[int]:
    """The rows whose label and figures both say that they are no model."""
    totals, above, start = set[int](), list[list[float]](), 0
    for number, label in labels.items():
        row = [each for each in figures[number] if each is not None]
        is_whole = len(row) == len(figures[number])
        if not label:
            start = len(above) if number - 1 in totals else start
            above += [row] * is_whole
            continue
        # A model may well be the best, the worst or the average, and be named for it.
        is_apart = number - 1 not in labels or labels[number - 1] or labels.get(number + 1)
        is_foot = number + 1 not in figures or None in figures[number + 1]
        if not (is_whole and all(each.is_integer() for each in row)) or (
            (is_apart or label == _TOTAL or (is_foot and label not in ("max", "min")))
            and any(_sums_up(label, row, rows) for rows in (above, above[start:]))
        ):
            totals.add(number)
        else:
            above.append(row)
    return totals


def _sums_up(label: str, row: list[float], rows: list[list[float]]) -> bool:
    if len(rows) < 2:
        return False
    columns = zip(row, map(list, zip(*rows, strict=True)), strict=True)
    if label == _TOTAL:
        return all(
            own > max(column) or own in islice(accumulate(reversed(column)), 1, None)
            for own, column in columns
        )
    return all(abs(own - _FIGURES[label](column)) <= 0.5 for own, column in columns)
