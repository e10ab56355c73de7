"""One metric's distribution with its intervals: as bars, or as a line for each variant."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fairfight.charts import style
from fairfight.charts.bars import draw_bars
from fairfight.charts.lines import draw_lines
from fairfight.charts.text import name_ticks

_INVISIBLE = 1e-4
_MOST_BARS = 150


def draw_distributions(
    tables: Mapping[str, pd.DataFrame], kind: str, *, ax: Axes | None, footer: str, yes_or_no: bool
) -> Axes:
    """The tables have one index. A lone one needs no name."""
    ax, first = style.shown_axes(ax), next(iter(tables.values()))
    metric, named = str(first.index.name), yes_or_no or "at_least" not in first
    rows = pd.concat(tables, names=["variant", "value"]).reset_index()
    if not named:
        # An acing die's tail would squeeze the rest into a corner.
        shown = rows.loc[rows[["at_least", "at_most"]].min(axis=1) >= _INVISIBLE, "value"]
        visible = rows[rows["value"].between(shown.min(), shown.max())]
        if footer and len(visible) < len(rows):
            footer += f" Tails rarer than {_INVISIBLE:.2%} are not drawn."
        rows = visible
    rows = rows.rename(columns={kind: "mean", f"{kind}_low": "low", f"{kind}_high": "high"})
    if yes_or_no:
        rows["value"] = rows["value"].map(["no", "yes"].__getitem__)

    labels = metric, f"Chance of {kind.replace('_', ' ')} this"
    if named and (len(tables) > 1 or not yes_or_no):
        draw_bars(ax, rows, "value", "variant" if len(tables) > 1 else None, percent=True)
        labels = labels[1], labels[0]
    elif len(tables) > 1:
        draw_lines(ax, rows, "value", "variant", percent=True).set_ylim(bottom=0)
    else:
        _columns(ax, rows, named)
    return style.finish(ax, f"Distribution of {metric}", *labels, footer)


def _columns(ax: Axes, rows: pd.DataFrame, named: bool) -> None:
    places = np.arange(len(rows)) if named else rows["value"].to_numpy(dtype=float)
    if len(rows) > _MOST_BARS:
        ax.vlines(places, 0, rows["mean"], color=style.COLOURS[0])
    else:
        width = 0.85 * (np.diff(places).min() if len(places) > 1 else 1)
        ax.bar(places, rows["mean"], width, color=style.COLOURS[0])
    ax.vlines(places, rows["low"], rows["high"], color=style.INK, linewidth=1.2)
    if named:
        name_ticks(ax.xaxis, list(rows["value"]), style.make_room(ax)[0])
    elif rows["value"].dtype.kind in "iu":
        ax.xaxis.set_major_locator(MaxNLocator(nbins=16, integer=True, min_n_ticks=1))
    ax.set_ylim(bottom=0)
    style.as_percent(ax.yaxis)
    style.grid(ax, "y")
