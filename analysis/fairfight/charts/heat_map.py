"""A heat map, with its figures written in the cells where they fit."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from fairfight.charts import style
from fairfight.charts.fonts import find_fonts
from fairfight.charts.text import LETTER, literal, name_ticks

_MOST_WRITTEN = 26  # rows or columns
_SMALLEST_TEXT = 5.5
_MOST_INCHES = 11


def draw_heat_map(
    ax: Axes, rows: pd.DataFrame, x: str, y: str, texts: Sequence[str], *, percent: bool, label: str
) -> Axes:
    """A cell of `mean` for each row. `label` names the colour bar of a map too large for text."""
    (across, columns), (up, lines) = pd.factorize(rows[x]), pd.factorize(rows[y])
    values = np.full((len(lines), len(columns)), np.nan)
    values[up, across] = rows["mean"]
    written = dict(zip(zip(up, across, strict=True), texts, strict=True))
    matrix = pd.DataFrame(values, lines, columns)
    return draw_matrix(
        ax, matrix, lambda *cell: written.get(cell, ""), percent=percent, label=label
    )


def draw_matrix(
    ax: Axes,
    matrix: pd.DataFrame,
    text_of: Callable[[int, int], str],
    *,
    percent: bool,
    label: str,
    limits: tuple[float, float] | None = None,
) -> Axes:
    """The first row is at the bottom. With `limits`, colours run both ways from their middle."""
    small = max(matrix.shape) <= _MOST_WRITTEN
    texts = {cell: text_of(*cell) for cell in np.ndindex(matrix.shape)} if small else {}
    lines = [text.split("\n") for text in texts.values()]
    letters = max((len(line) for each in lines for line in each), default=0) + 1.5
    tall = max(map(len, lines), default=0) * 1.2 + 0.8
    cell = (letters * LETTER * 8 / 72, tall * 8 / 72) if small else (0.13, 0.13)
    names = (max(len(str(name)) for name in axis) for axis in (matrix.index, matrix.columns))
    left, below = (min(length, 34) * 0.065 for length in names)
    width, height = style.make_room(
        ax,
        min(cell[0] * matrix.shape[1], _MOST_INCHES),
        min(cell[1] * matrix.shape[0], _MOST_INCHES),
        margins=(left + (0.7 if small else 1.8), below * 0.75 + 0.9),
    )
    low, high = limits or (None, None)
    # As a picture within an SVG, since thousands of cells would make it megabytes long.
    mesh = ax.pcolormesh(
        matrix.to_numpy(),
        cmap="RdBu" if limits else "cividis",
        vmin=low,
        vmax=high,
        rasterized=not small,
    )
    size = min(9, 72 * width / matrix.shape[1] / letters / LETTER, 72 * height / len(matrix) / tall)
    if small and size >= _SMALLEST_TEXT:
        mesh.set_edgecolor("white")
        colours = mesh.to_rgba(matrix.to_numpy())
        for (row, column), text in texts.items():
            is_dark = np.dot(to_rgb(tuple(colours[row, column])), (0.3, 0.59, 0.11)) < 0.5
            ink = "white" if is_dark else "black"
            drawn = ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink)
            drawn.set(size=size, in_layout=False)
    else:
        bar = ax.figure.colorbar(mesh, ax=ax, label=literal(label, 40), aspect=20 + 2 * height)
        find_fonts(ax, [bar.ax.yaxis.label])
        if percent:
            style.as_percent(bar.ax.yaxis)
    name_ticks(ax.xaxis, list(matrix.columns), width, offset=0.5)
    name_ticks(ax.yaxis, list(matrix.index), height, offset=0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
