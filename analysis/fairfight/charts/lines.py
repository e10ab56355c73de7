"""Lines with interval bands."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style
from fairfight.charts.ticks import name_ticks, number_ticks

_MARKERS = "osD^vPX<>"  # with the dashes, 36 looks that need no colour
_DASHES = ("-", "--", "-.", ":")
_MOST_MARKERS = 25  # on one line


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
    else:
        number_ticks(ax, rows[x])
    groups = list(rows.groupby(series, sort=False)) if series else [("", rows)]
    handles = []
    for (_, unsorted), look in zip(groups, looks or count(), strict=False):
        colour, marker, dash = (of[look % len(of)] for of in (style.COLOURS, _MARKERS, _DASHES))
        line = unsorted.sort_values(x)
        marks: dict[str, Any] = {
            "marker": marker,
            "ms": 4.5,
            "markevery": -(-len(line) // _MOST_MARKERS),
        }
        ax.fill_between(line[x], line["low"], line["high"], color=colour, alpha=0.2, linewidth=0)
        handles += ax.plot(line[x], line["mean"], color=colour, ls=dash, **marks)
    if percent:
        style.as_percent(ax.yaxis)
    style.grid(ax, "y")
    if series:
        style.legend(ax, handles, [label for label, _ in groups], legend_title)
    return ax
