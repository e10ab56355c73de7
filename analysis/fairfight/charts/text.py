"""Users' words on a chart: as typed, and in the room that there is."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis

LETTER = 0.6  # its usual width, as a share of the font's size
_SIZES = (5.0, 9.0)  # of a tick's name, in points
_LONGEST_NAME = 52


def literal(text: object, width: int = 200) -> str:
    """Wrapped text that matplotlib will not read as mathematics."""
    printable = "".join(c if c.isprintable() else " " for c in str(text))
    return textwrap.fill(printable, width).replace("$", r"\$")


def shortened(text: object, most: int) -> str:
    """The end is kept, as that is often all that tells two long names apart."""
    text, end = str(text), min(most // 3, 16)
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"


def inches(ax: Axes) -> tuple[float, float]:
    box = ax.get_window_extent()
    return box.width / ax.figure.dpi, box.height / ax.figure.dpi


def name_ticks(axis: Axis, names: Sequence[object], length: float, offset: float = 0) -> None:
    """Name the places 0, 1, 2... along `length` inches: wrapped, turned, shrunk, then thinned."""
    pitch = 72 * length / len(names)
    step = math.ceil(1.1 * _SIZES[0] / pitch)
    places, pitch = range(0, len(names), step), pitch * step
    texts = [shortened(names[place], _LONGEST_NAME) for place in places]
    size = min(_SIZES[1], pitch / 1.15)
    look: dict[str, Any] = {}
    if axis is axis.axes.yaxis:
        labels = [literal(each, 28) for each in texts]
        if max(label.count("\n") + 1 for label in labels) * size * 1.2 > pitch:
            labels = [literal(shortened(each, 34)) for each in texts]
    else:
        room = max(1, int(pitch / (size * LETTER)) - 1)
        labels = [literal(each, room) for each in texts]
        longest = max(len(word) for each in texts for word in [*each.split(), ""])
        if longest > room or max(label.count("\n") for label in labels) > 2:
            labels = [literal(shortened(each, 34)) for each in texts]
            slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
            look = slant if pitch > 1.7 * size else {"rotation": 90}
    axis.set_ticks([place + offset for place in places], labels, size=size, **look)
