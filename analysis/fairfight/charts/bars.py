"""Horizontal bars with intervals, in groups."""

import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style
from fairfight.charts.ticks import name_ticks, row_names

# Each series has its own, so that colour is not all that tells them apart.
_PATTERNS = ("//", "..", "xx", "||", "\\\\", "++", "o", "--", "*", "/.")
_HATCHES = (None, *(each * 2 for each in _PATTERNS), *_PATTERNS)
_MOST_INCHES, _MOST_ON_A_PAGE = 24, 60


def draw_bars(ax: Axes, rows: pd.DataFrame, by: str, series: str | None, *, percent: bool) -> Axes:
    """A bar of `mean` for each value of `by` and of `series`, whiskered from `low` to `high`."""
    place = {name: number for number, name in enumerate(rows[by].unique())}
    groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
    beside, pitch = row_names(ax, list(place))
    most = _MOST_ON_A_PAGE if style.on_page(ax) else _MOST_INCHES
    wanted = min(max(pitch, 0.05 + 0.13 * len(groups)) * len(place), most)
    width, length = style.make_room(ax, height=wanted, beside=beside + 0.6)
    height, handles = 0.8 / len(groups), []
    for number, (_, bars) in enumerate(groups):
        y = bars[by].map(place).to_numpy() + (number + 0.5) * height - 0.4
        fill, hatch = (of[number % len(of)] for of in (style.COLOURS, _HATCHES))
        handles.append(ax.barh(y, bars["mean"], height, color=fill, hatch=hatch, ec="white", lw=0))
        ax.hlines(y, bars["low"], bars["high"], color=style.INK, linewidth=1.2)
    name_ticks(ax.yaxis, list(place), length)
    ax.set_ylim(len(place) - 0.5, -0.5)
    ax.axvline(0, color=style.INK, linewidth=0.8)
    if style.on_page(ax):
        ax.locator_params("x", nbins=max(2, int(width / 0.55)), steps=(1, 2, 5, 10))
    if percent:
        style.as_percent(ax.xaxis)
    style.grid(ax, "x")
    if series:
        style.legend(ax, handles, [label for label, _ in groups])
    return ax
