"""A heat map, with its figures written in the cells where they fit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style

_MOST_WRITTEN = (18, 10)  # rows and columns


def draw_heat_map(
    ax: Axes, rows: pd.DataFrame, x: str, y: str, texts: Sequence[str], *, percent: bool, label: str
) -> Axes:
    """A cell of `mean` for each row. `label` names the colour bar of a map too large for text."""
    (across, columns), (up, lines) = pd.factorize(rows[x]), pd.factorize(rows[y])
    values = np.full((len(lines), len(columns)), np.nan)
    values[up, across] = rows["mean"]
    mesh = ax.pcolormesh(values, cmap="cividis")
    if np.less_equal(values.shape, _MOST_WRITTEN).all():
        mesh.set_edgecolor("white")
        shades = np.asarray(mesh.norm(values))
        for row, column, text in zip(up, across, texts, strict=True):
            ink = "white" if shades[row, column] < 0.55 else "black"
            size = 9 if len(columns) < 8 else 7.5
            ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=size, color=ink)
    else:
        bar = ax.figure.colorbar(mesh, ax=ax, label=style.literal(label, 40))
        if percent:
            style.as_percent(bar.ax.yaxis)
    style.name_ticks(ax.xaxis, list(columns), offset=0.5)
    style.name_ticks(ax.yaxis, list(lines), offset=0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
