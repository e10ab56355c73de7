"""One metric's distribution, as bars with their intervals."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fairfight.charts import style

_INVISIBLE = 1e-4
_MOST_BARS = 150


def draw_distribution(
    table: pd.DataFrame, kind: str, *, ax: Axes | None, footer: str, yes_or_no: bool
) -> Axes:
    ax, metric, words = style.shown_axes(ax), str(table.index.name), kind.replace("_", " ")
    named = yes_or_no or "at_least" not in table
    if not named:
        # An acing die's tail would squeeze the rest into a corner.
        visible = table[(table["at_least"] >= _INVISIBLE) & (table["at_most"] >= _INVISIBLE)]
        if len(visible) < len(table):
            footer += f" Tails rarer than {_INVISIBLE:.2%} are not drawn."
        table = visible
    places = np.arange(len(table)) if named else table.index.to_numpy(dtype=float)
    chance, low, high = (table[kind + end].to_numpy() for end in ("", "_low", "_high"))

    if len(table) > _MOST_BARS:
        ax.vlines(places, 0, chance, color=style.COLOURS[0])
    else:
        width = 0.85 * (np.diff(places).min() if len(places) > 1 else 1)
        ax.bar(places, chance, width, color=style.COLOURS[0])
    ax.vlines(places, low, high, color=style.INK, linewidth=1.2)
    if named:
        labels = ["no", "yes"] if yes_or_no else [style.literal(name, 11) for name in table.index]
        ax.set_xticks(places, labels, size=9, rotation=90 if len(labels) > 10 else 0)
    elif table.index.dtype.kind in "iu":
        ax.xaxis.set_major_locator(MaxNLocator(nbins=16, integer=True, min_n_ticks=1))
    ax.set_ylim(bottom=0)
    style.as_percent(ax.yaxis)
    style.grid(ax, "y")
    return style.finish(ax, f"Distribution of {metric}", metric, f"Chance of {words} this", footer)
