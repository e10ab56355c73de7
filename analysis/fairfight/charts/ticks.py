"""Names and numbers along an axis, none on top of another."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from fairfight.charts import style
from fairfight.charts.text import LINE, height_of, shortened, width_of, wrapped

_SIZE = 9.0  # of a name, in points, where there is room
_LONGEST_NAME = 72
_MANY = 30  # names, of which one long one must not make every row tall


def row_names(ax: Axes, names: Sequence[object]) -> tuple[float, float]:
    """The inches across that these names want beside a plot, and the inches down for each."""
    lines = 4 if len(names) <= _MANY else 2 if style.on_page(ax) else 1
    labels = [_row_name(ax, name, _SIZE, lines) for name in names]
    across = max(width_of(label, _SIZE) for label in labels)
    return across, max(height_of(label, _SIZE) for label in labels) + 0.03


def name_ticks(axis: Axis, names: Sequence[object], length: float, offset: float = 0) -> None:
    """Name the places 0, 1, 2... along `length` inches: wrapped, turned, shrunk, then thinned."""
    ax, pitch = axis.axes, 72 * length / len(names)
    smallest = style.smallest_text(ax)
    step = math.ceil(1.15 * smallest / pitch)
    places, pitch = range(0, len(names), step), pitch * step
    texts = [shortened(names[place], _LONGEST_NAME) for place in places]
    size = max(smallest, min(_SIZE, pitch / 1.15))
    look: dict[str, Any] = {}
    if axis is ax.yaxis:
        labels = [_row_name(ax, each, size, max(1, int(pitch / size / LINE))) for each in texts]
    else:
        room = (pitch - size / 2) / 72
        labels = [wrapped(each, room, size) for each in texts]
        longest = max(width_of(word, size) for each in texts for word in [*each.split(), ""])
        below = max(height_of(label, size) for label in labels)
        if longest > room or max(label.count("\n") for label in labels) > 2:
            slanted = pitch > 1.7 * size and not style.on_page(ax)
            lines = 1 if slanted else max(1, int((pitch - 2) / size / LINE))
            labels = [_row_name(ax, each, size, lines) for each in texts]
            turned = {"rotation": 45, "ha": "right"} if slanted else {"rotation": 90, "ha": "right"}
            look = turned | {"rotation_mode": "anchor", "va": "top" if slanted else "center"}
            below = max(width_of(label, size) for label in labels) * (0.75 if slanted else 1)
        style.grow(ax, below - size * LINE / 72)
    axis.set_ticks([place + offset for place in places], labels, size=size, **look)


def number_ticks(ax: Axes, values: pd.Series) -> None:
    """As many along the bottom as their figures leave room for."""
    whole = values.dtype.kind in "iu"
    figures = len(f"{values.abs().max():.0f}") + (values.min() < 0) + 3 * (not whole)
    bins = int(min(16, max(2, style.make_room(ax)[0] / (0.09 * figures + 0.14))))
    locator = MaxNLocator(bins, steps=(1, 2, 5, 10), integer=whole, min_n_ticks=1)
    ax.xaxis.set_major_locator(locator)


def _row_name(ax: Axes, name: object, size: float, lines: int) -> str:
    room = 1.6 if style.on_page(ax) else 2.3 if lines == 1 else 2.0
    return wrapped(shortened(name, _LONGEST_NAME), room, size, most_lines=lines)
