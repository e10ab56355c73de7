"""Sweeps and comparisons as rows of rounded text, for a terminal or a page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fairfight.balance.sweep import fields_of
from fairfight.engine.rounding import Cell, Shown, written

if TYPE_CHECKING:
    import pandas as pd


def mean_cell(row: Any, table: pd.DataFrame) -> Cell:
    percent = row["metric"] in table.attrs["chances"]
    return written(row["mean"], row["low"], row["high"], percent=percent)


def difference_cell(row: Any, table: pd.DataFrame) -> Cell:
    """A difference of chances is in points, as "+5%" could be read as a twentieth more."""
    percent = row["metric"] in table.attrs["chances"]
    ends = row["difference_low"], row["difference_high"]
    value, interval = written(row["difference"], *ends, percent=percent)
    sign = "+" if row["difference"] > 0 and value[0].isdigit() else ""
    return sign + value.replace("%", " points"), interval.replace("%", "")


def sweep_shown(table: pd.DataFrame, metrics: Sequence[str]) -> Shown:
    """A row per point and a column per metric."""
    fields = fields_of(table)
    by_point: dict[tuple[str, ...], dict[str, Cell]] = {}
    for row in table[table["metric"].isin(metrics)].to_dict("records"):
        point = tuple(str(row[field]) for field in fields)
        by_point.setdefault(point, {})[row["metric"]] = mean_cell(row, table)
    return [*fields, *metrics], [
        [*((value, "") for value in point), *(cells.get(metric, ("-", "")) for metric in metrics)]
        for point, cells in by_point.items()
    ]


def comparison_shown(table: pd.DataFrame, metrics: Sequence[str]) -> Shown:
    return ["metric", "variant", "mean or chance", "difference", "verdict"], [
        [
            (metric, ""),
            (row["variant"], ""),
            mean_cell(row, table),
            ("", "") if row["verdict"] == "baseline" else difference_cell(row, table),
            (row["verdict"], ""),
        ]
        for metric in metrics
        for row in table[table["metric"] == metric].to_dict("records")
    ]


def in_words(cell: Cell) -> str:
    return f"{cell[0]} ({cell[1]})" if cell[1] else cell[0]
