"""Horizontal bars with intervals, in groups."""

from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style


def draw_bars(ax: Axes, rows: pd.DataFrame, by: str, series: str | None, *, percent: bool) -> Axes:
    """A bar of `mean` for each value of `by` and of `series`, whiskered from `low` to `high`."""
    place = {name: number for number, name in enumerate(rows[by].unique())}
    groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
    height, handles = 0.8 / len(groups), []
    for number, ((_, bars), colour) in enumerate(zip(groups, cycle(style.COLOURS))):
        y = bars[by].map(place).to_numpy() + (number + 0.5) * height - 0.4
        handles.append(ax.barh(y, bars["mean"], height, color=colour))
        ax.hlines(y, bars["low"], bars["high"], color=style.INK, linewidth=1.2)
    ax.set_yticks(list(place.values()), [style.literal(name, 26) for name in place], size=9)
    ax.set_ylim(len(place) - 0.5, -0.5)
    ax.axvline(0, color=style.INK, linewidth=0.8)
    if percent:
        style.as_percent(ax.xaxis)
    style.grid(ax, "x")
    if series:
        style.legend(ax, handles, [label for label, _ in groups])
    return ax
