"""The tables of sweeps and comparisons in the players' words. Their files keep the code names."""

from collections.abc import Sequence

import pandas as pd

from fairfight.common.rounding import Shown
from fairfight.engine.outcomes.labels import labels_of
from fairfight.studies import display


def figure_name(data: pd.DataFrame, metric: str, *, start: bool = True) -> str:
    return labels_of(data).figure(metric, metric in data.attrs["chances"], start=start)


def value_names(data: pd.DataFrame, field: str) -> dict[object, str]:
    """By each value's text."""
    return labels_of(data).values(data[field].map(str).unique(), field)


def sweep_shown(data: pd.DataFrame, metrics: Sequence[str]) -> Shown:
    fields, rows = display.fields_of(data), display.sweep_shown(data, metrics)[1]
    for place, field in enumerate(fields):
        names = value_names(data, field)
        for row in rows:
            row[place] = names.get(row[place][0], row[place][0]), ""
    figures = [figure_name(data, metric) for metric in metrics]
    return [*map(labels_of(data).field_name, fields), *figures], rows


def comparison_shown(data: pd.DataFrame, metrics: Sequence[str]) -> Shown:
    rows = display.comparison_shown(data, metrics)[1]
    names = {metric: figure_name(data, metric) for metric in metrics}
    headings = ["Figure", "Variant", "Value", "Difference", "Verdict"]
    return headings, [[(names[metric], ""), *rest] for (metric, _), *rest in rows]
