"""Turning figures into the phrases of a finding."""

from collections.abc import Iterable
from itertools import groupby

import pandas as pd

_TIE = 1e-9


def listed(items: Iterable[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def best(figures: pd.Series) -> str:
    """The label of the highest figure, or of all that tie for it."""
    return listed(figures.index[figures >= figures.max() - _TIE])


def leaders(grid: pd.DataFrame, where: str) -> str:
    """Which column is highest over each stretch of rows: "X at SL 0 to 3, then Y at SL 4"."""
    stretches = []
    for leader, run in groupby(grid.iterrows(), key=lambda row: best(row[1])):
        first, *rest = (label for label, _ in run)
        stretches.append(f"{leader} {where.format(f'{first} to {rest[-1]}' if rest else first)}")
    return ", then ".join(stretches)


def overtakes(one: pd.Series, other: pd.Series) -> object | None:
    """The first row from which `one` stays ahead of `other`, if there is one."""
    stays_ahead = (one > other + _TIE).iloc[::-1].cummin().iloc[::-1]
    return stays_ahead.idxmax() if stays_ahead.any() else None
