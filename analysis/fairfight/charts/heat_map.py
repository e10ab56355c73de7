"""A heat map, with its figures written in the cells where they fit."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_rgb

from fairfight.charts import style
from fairfight.charts.fonts import find_fonts
from fairfight.charts.text import height_of, width_of, wrapped
from fairfight.charts.ticks import name_ticks, row_names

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
    """The first row is at the bottom. With `limits`, colours run both ways from their middle.

    Without figures they run from dark to light, so that hue is never all there is to go by.
    """
    small = max(matrix.shape) <= _MOST_WRITTEN
    texts = {cell: text_of(*cell) for cell in np.ndindex(matrix.shape)} if small else {}
    page, (down, across) = style.on_page(ax), matrix.shape
    # The inches that a cell needs for each point of its figure's size.
    wide = max((width_of(text, 1) for text in texts.values()), default=0) + 0.6 / 72
    tall = max((height_of(text, 1) for text in texts.values()), default=0) + 0.6 / 72
    beside, pitch = row_names(ax, list(matrix.index))
    cell = (9 * wide, max(9 * tall, pitch)) if small else (0.13, pitch if page else 0.13)
    width, height = style.make_room(
        ax,
        min(cell[0] * across, _MOST_INCHES),
        min(cell[1] * down, _MOST_INCHES),
        beside + (0.5 if small or page else 1.7),
    )
    size = min(9, width / across / wide, height / down / tall)
    figures = small and size >= max(_SMALLEST_TEXT, style.smallest_text(ax))
    low, high = limits or (None, None)
    # As a picture within an SVG, since thousands of cells would make it megabytes long.
    mesh = ax.pcolormesh(
        matrix.to_numpy(),
        cmap="RdBu" if limits and figures else "cividis",
        vmin=low,
        vmax=high,
        rasterized=not small,
    )
    if figures:
        mesh.set_edgecolor("white")
        colours = mesh.to_rgba(matrix.to_numpy())
        for (row, column), text in texts.items():
            is_dark = np.dot(to_rgb(tuple(colours[row, column])), (0.3, 0.59, 0.11)) < 0.5
            ink = "white" if is_dark else "black"
            drawn = ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink)
            drawn.set(size=size, in_layout=False)
    else:
        _colour_bar(ax, mesh, label, percent, width if page else height)
        width -= 1.0 * (small and not page)
    name_ticks(ax.xaxis, list(matrix.columns), width, offset=0.5)
    name_ticks(ax.yaxis, list(matrix.index), height, offset=0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def _colour_bar(ax: Axes, mesh: QuadMesh, label: str, percent: bool, length: float) -> None:
    """Beside the plot or, on a page, below it."""
    label = wrapped(label, length, 10, most_lines=3)
    if style.on_page(ax):
        tall = style.make_room(ax)[1]
        bar = ax.figure.colorbar(mesh, ax=ax, location="bottom", pad=0.08 / tall, aspect=18)
        bar.ax.tick_params(labelsize=9)
        bar.ax.locator_params(nbins=max(2, int(length / 0.6)))
        style.grow(ax, 0.55 + height_of(label, 9))
    else:
        bar = ax.figure.colorbar(mesh, ax=ax, aspect=20 + 2 * length)
    bar.set_label(label, size=9)
    find_fonts(ax, [bar.long_axis.label])
    if percent:
        style.as_percent(bar.long_axis)
