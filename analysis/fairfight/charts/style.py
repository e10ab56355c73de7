"""The look that all charts share."""

import io
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
INK = "#333333"
SIZE = (7.5, 4.6)
_MOST_TICKS = 24
_LONGEST_FOOTER = 3000
_OURS = "fairfight"  # marks a figure that may be resized


def new_axes(height: float = SIZE[1]) -> Axes:
    """An Axes that pyplot does not know of, for charts that go to files."""
    return Figure(figsize=(SIZE[0], height), layout="constrained", gid=_OURS).add_subplot()


def shown_axes(ax: Axes | None, height: float = SIZE[1]) -> Axes:
    """The caller's Axes, or one that a notebook or `plt.show()` will display."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.figure(figsize=(SIZE[0], height), layout="constrained", gid=_OURS).add_subplot()


def literal(text: object, width: int = 200) -> str:
    """Wrapped text that matplotlib will not read as mathematics."""
    printable = "".join(c if c.isprintable() else " " for c in str(text))
    return textwrap.fill(printable, width).replace("$", r"\$")


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(PercentFormatter(xmax=1))


def name_ticks(axis: Axis, names: Sequence[object], offset: float = 0) -> None:
    """Label the places 0, 1, 2... with names, thinned and turned so that they do not collide."""
    places = range(0, len(names), math.ceil(len(names) / _MOST_TICKS))
    texts = [shortened(names[place], 48) for place in places]
    across, room = axis is axis.axes.xaxis, 66 // len(places)
    turned = across and max(len(word) for text in texts for word in [*text.split(), ""]) > room
    labels = [literal(text, room if across and not turned else 26) for text in texts]
    look: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axis.set_ticks([place + offset for place in places], labels, size=9, **(look if turned else {}))


def shortened(text: object, most: int) -> str:
    text = str(text)
    return text if len(text) <= most else f"{text[: most - 3]}..."


def legend(ax: Axes, handles: Sequence[Any], labels: Sequence[object], title: str = "") -> None:
    """A legend beside the plot, where it can hide no data."""
    box = ax.legend(
        handles,
        ["-"] * len(handles),  # set below, as matplotlib drops a label that starts with _
        title=literal(title, 22),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize=9,
        title_fontsize=9,
        alignment="left",
    )
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set_text(literal(shortened(label, 80), 22))


def finish(ax: Axes, title: str, x_label: str, y_label: str, footer: str = "") -> Axes:
    # A legend or long tick labels narrow the Axes, so text is wrapped to the room that is left.
    figure = ax.get_figure()
    assert figure is not None
    crowded = ax.get_legend() is not None or any(
        len(label.get_text()) > 12 for label in ax.get_yticklabels()
    )
    inches = ax.get_window_extent().width / figure.dpi * (0.85 if crowded else 1.1)
    ax.set_title(literal(title, max(20, int(inches * 10.5))), loc="left", size=11, weight="bold")
    ax.set_xlabel(literal(x_label, 70))
    ax.set_ylabel(literal(y_label, 40))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    if footer:
        footer = literal(shortened(footer, _LONGEST_FOOTER), max(30, int(inches * 17)))
        if isinstance(figure, Figure) and figure.get_gid() == _OURS:
            figure.set_figheight(figure.get_figheight() + 0.125 * max(0, footer.count("\n") - 1))
        ax.annotate(
            footer,
            xy=(0, 0),
            xycoords=(ax.transAxes, ax.xaxis.label),
            xytext=(0, -8),
            textcoords="offset points",
            va="top",
            size=7.5,
            color="#555555",
        )
    return ax


def grid(ax: Axes, axis: Any) -> None:
    ax.grid(axis=axis, color="#E3E3E3", linewidth=0.8)


def picture(ax: Axes, file_type: str) -> bytes:
    figure, file = ax.get_figure(root=True), io.BytesIO()
    assert figure is not None
    if layout := figure.get_layout_engine():
        # Laid out once, where `savefig` would draw the whole chart twice for each file.
        layout.execute(figure)
        figure.set_layout_engine(None)
    figure.savefig(file, format=file_type, dpi=130, facecolor="white")
    return file.getvalue()
