"""Lines with interval bands."""

from collections.abc import Sequence
from itertools import count

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fairfight.charts import style
from fairfight.charts.text import name_ticks

_MARKERS = "osD^vP"
_DASHES = ("-", "--", "-.", ":")
_MOST_MARKED_POINTS = 40


def draw_lines(
    ax: Axes,
    rows: pd.DataFrame,
    x: str,
    series: str | None,
    *,
    percent: bool,
    legend_title: str = "",
    looks: Sequence[int] = (),
) -> Axes:
    """A line of `mean` against `x` for each value of `series`, banded from `low` to `high`.

    `looks` numbers each line's style, so that a series can keep it from chart to chart.
    """
    if rows[x].dtype.kind not in "iuf":
        places, names = pd.factorize(rows[x])
        rows = rows.assign(**{x: places})
        name_ticks(ax.xaxis, list(names), style.make_room(ax)[0])
    elif rows[x].dtype.kind != "f":
        ax.xaxis.set_major_locator(MaxNLocator(nbins=14, integer=True, min_n_ticks=1))
    groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
    handles = []
    for (_, unsorted), look in zip(groups, looks or count(), strict=False):
        colour, marker, dash = (of[look % len(of)] for of in (style.COLOURS, _MARKERS, _DASHES))
        line, size = unsorted.sort_values(x), 4.5 * (len(unsorted) <= _MOST_MARKED_POINTS)
        ax.fill_between(line[x], line["low"], line["high"], color=colour, alpha=0.2, linewidth=0)
        handles += ax.plot(line[x], line["mean"], color=colour, marker=marker, ls=dash, ms=size)
    if percent:
        style.as_percent(ax.yaxis)
    style.grid(ax, "y")
    if series:
        style.legend(ax, handles, [label for label, _ in groups], legend_title)
    return ax
