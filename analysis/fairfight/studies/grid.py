"""A grid of values for a scenario's fields."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice, product
from typing import Any

import numpy as np

from fairfight.common.errors import InputError, quoted, within
from fairfight.engine.scenario import Scenario

MOST_POINTS = 10_000
RESERVED = ("metric", "mean", "low", "high", "method", "trials", "seed", "notes")

Grid = Mapping[str, Iterable[Any] | str]


def read_values(text: str) -> Iterable[Any]:
    """`4..14`, `0..20 by 5`, `d4, d6`, `[5, 6]; [6]`, or values that hold commas split by `;`."""
    text = text.strip().replace("−", "-")
    if span := re.fullmatch(r"([-+]?\d{1,15}) *\.\. *([-+]?\d{1,15})(?: +by +(\d{1,15}))?", text):
        first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
        if first > last or step == 0:
            raise InputError(f"the range {quoted(text)} holds no values")
        return range(first, last + 1, step)
    if re.fullmatch(r"[-+.\d ]*\.\.[-+.\d by]*", text):
        raise InputError(f"cannot read the range {quoted(text)}; write 4..14 or 0..20 by 5")
    return [
        _typed(part.strip())
        for part in text.split(";" if ";" in text or "[" in text else ",")
        if part.strip()
    ]


def _typed(word: str) -> Any:
    if word.startswith("[") and word.endswith("]"):
        return [_typed(part.strip()) for part in word[1:-1].split(",") if part.strip()]
    if re.fullmatch(r"[-+]?\d{1,15}", word):
        return int(word)
    if re.fullmatch(r"[-+]?\d*\.\d+", word):
        return float(word)
    return {"true": True, "false": False, "none": None}.get(word.lower(), word)


def settle_grid(grid: Grid) -> dict[str, list[Any]]:
    if not isinstance(grid, Mapping) or not grid:
        raise InputError("give the fields to vary and their values, as in {'b.wounds': [6, 9]}")
    settled = {}
    for field, given in grid.items():
        with within(f"in the values of {quoted(field)}"):
            if field in RESERVED or not isinstance(field, str):
                raise InputError(f"a field is text, and none of {', '.join(RESERVED)}")
            if not isinstance(given, Iterable):
                raise InputError("expected a list, or a range such as 4..14")
            given = read_values(given) if isinstance(given, str) else given
            values = [_plain(value) for value in islice(given, MOST_POINTS + 1)]
            if not values:
                raise InputError("there are none")
            if len({str(label(value)) for value in values}) < len(values):
                raise InputError("one is given twice")
        settled[field] = values
        if math.prod(map(len, settled.values())) > MOST_POINTS:
            raise InputError(f"the grid has over {MOST_POINTS:,} points, which is the limit")
    return settled


def points(scenario: Scenario, grid: dict[str, list[Any]]) -> list[tuple[dict[str, Any], Scenario]]:
    """Each point's labels and scenario. All are checked before any is run."""
    found = []
    for values in product(*grid.values()):
        labels = dict(zip(grid, map(label, values), strict=True))
        with within(place_of(labels)):
            found.append((labels, scenario.replace(**dict(zip(grid, values, strict=True)))))
    return found


def place_of(labels: Mapping[str, Any]) -> str:
    return f"at {', '.join(f'{field} = {value}' for field, value in labels.items())}"


def label(value: Any) -> Any:
    """A value as a table shows it: a number as it is, and anything else by name or as text."""
    if isinstance(value, int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return "none" if value is None else str(getattr(value, "name", "") or value)


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
