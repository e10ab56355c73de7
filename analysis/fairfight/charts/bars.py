"""Horizontal bars with intervals, in groups."""

import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style
from fairfight.charts.text import name_ticks

_HATCHES = (None, "////", "....")
_MOST_INCHES = 24


def draw_bars(ax: Axes, rows: pd.DataFrame, by: str, series: str | None, *, percent: bool) -> Axes:
    """A bar of `mean` for each value of `by` and of `series`, whiskered from `low` to `high`."""
    place = {name: number for number, name in enumerate(rows[by].unique())}
    groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
    wraps = len(place) <= 30 and any(len(str(name)) > 28 for name in place)
    pitch = max(0.32 if wraps else 0.16, 0.07 + 0.09 * len(groups))
    length = style.make_room(ax, height=min(pitch * len(place), _MOST_INCHES))[1]
    height, handles = 0.8 / len(groups), []
    for number, (_, bars) in enumerate(groups):
        y = bars[by].map(place).to_numpy() + (number + 0.5) * height - 0.4
        again, colour = divmod(number, len(style.COLOURS))
        fill, hatch = style.COLOURS[colour], _HATCHES[again % len(_HATCHES)]
        handles.append(ax.barh(y, bars["mean"], height, color=fill, hatch=hatch, ec="white", lw=0))
        ax.hlines(y, bars["low"], bars["high"], color=style.INK, linewidth=1.2)
    name_ticks(ax.yaxis, list(place), length)
    ax.set_ylim(len(place) - 0.5, -0.5)
    ax.axvline(0, color=style.INK, linewidth=0.8)
    if percent:
        style.as_percent(ax.xaxis)
    style.grid(ax, "x")
    if series:
        style.legend(ax, handles, [label for label, _ in groups])
    return ax
