"""Lines with interval bands."""

from collections.abc import Sequence
from itertools import count

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fairfight.charts import style

_MARKERS = "osD^vP"
_DASHES = ("-", "--", "-.", ":")


def draw_lines(
    ax: Axes,
    rows: pd.DataFrame,
    x: str,
    series: str,
    *,
    percent: bool,
    legend_title: str = "",
    looks: Sequence[int] = (),
) -> Axes:
    """A line of `mean` against `x` for each value of `series`, banded from `low` to `high`.

    `looks` numbers each line's style, so that a series can keep it from chart to chart.
    """
    handles, labels = [], []
    for (label, line), look in zip(
        rows.groupby(series, sort=False), looks or count(), strict=False
    ):
        colour, marker, dash = (of[look % len(of)] for of in (style.COLOURS, _MARKERS, _DASHES))
        ax.fill_between(line[x], line["low"], line["high"], color=colour, alpha=0.2, linewidth=0)
        handles += ax.plot(
            line[x], line["mean"], color=colour, marker=marker, linestyle=dash, markersize=4.5
        )
        labels.append(label)
    ax.xaxis.set_major_locator(MaxNLocator(nbins=16, integer=True))
    if percent:
        style.as_percent(ax.yaxis)
    style.grid(ax, "y")
    style.legend(ax, handles, labels, legend_title)
    return ax
