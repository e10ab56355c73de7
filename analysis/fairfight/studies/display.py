"""Sweeps and comparisons as rows of rounded text, for a terminal or a page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fairfight.common.columns import distinct_names
from fairfight.common.display import Card
from fairfight.common.rounding import Cell, Shown, written
from fairfight.studies.method import described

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
    # A field and a metric may share a name, as the limit on `rounds` and the `rounds` fought do.
    headings = [
        f"{'chance of' if metric in table.attrs['chances'] else 'mean'} {metric}"
        if metric in fields
        else metric
        for metric in metrics
    ]
    return distinct_names([*fields, *headings]), [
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


def sweep_card(table: pd.DataFrame) -> Card:
    return _card(table, sweep_shown(table, key_labels(table)))


def comparison_card(table: pd.DataFrame) -> Card:
    return _card(table, comparison_shown(table, key_labels(table)))


def _card(table: pd.DataFrame, shown: Shown) -> Card:
    about, keys = table.attrs, key_labels(table)
    lines = [described(table) + f", {about['rules']} rules" * bool(about["rules"])]
    others = [label for label in table["metric"].unique() if label not in keys]
    notes = [*about["notes"], *[f"It also holds {', '.join(others)}."] * bool(others)]
    return Card(about["title"], lines, shown, notes)


def fields_of(table: pd.DataFrame) -> list[str]:
    """The columns of a sweep that hold its inputs."""
    columns = list(table.columns)
    return columns[: columns.index("metric")]


def key_labels(table: pd.DataFrame) -> list[str]:
    """The metrics of a table that most readers want: the scenario's chief ones, or else all."""
    labels = list(table["metric"].unique())
    key = table.attrs.get("key_metrics", ())
    return [label for name in key for label in labels if label.split("=")[0] == name] or labels
