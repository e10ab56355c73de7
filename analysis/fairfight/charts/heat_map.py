"""A heat map with its figures written in the cells."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts import style


def draw_heat_map(ax: Axes, values: pd.DataFrame, texts: pd.DataFrame) -> Axes:
    mesh = ax.pcolormesh(values.to_numpy(dtype=float), cmap="cividis", edgecolors="white")
    for (row, column), shade in np.ndenumerate(mesh.norm(values.to_numpy(dtype=float))):
        ink = "white" if shade < 0.55 else "black"
        text = str(texts.iat[row, column])
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=9, color=ink)
    ax.set_xticks(np.arange(values.shape[1]) + 0.5, map(style.literal, values.columns))
    ax.set_yticks(np.arange(values.shape[0]) + 0.5, map(style.literal, values.index))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
