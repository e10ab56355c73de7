"""The look that all charts share."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

from fairfight.charts.fonts import find_fonts
from fairfight.charts.text import inches, literal, shortened

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
INK = "#333333"
SIZE = (7.5, 4.4)
_DPI = 130
_LONGEST_FOOTER = 3000
_OURS = "fairfight"  # marks a figure that may be resized
_FOOTER: dict[str, Any] = {"size": 7.5, "color": "#555555", "gid": "footer"}


def new_axes() -> Axes:
    """An Axes that pyplot does not know of, for charts that go to files."""
    return Figure(figsize=SIZE, dpi=_DPI, layout="constrained", gid=_OURS).add_subplot()


def page_axes() -> Axes:
    """An Axes for a chart on a page, which must be legible on a phone."""
    return new_axes()


def shown_axes(ax: Axes | None) -> Axes:
    """The caller's Axes, or one that a notebook or `plt.show()` will display."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.figure(figsize=SIZE, layout="constrained", gid=_OURS).add_subplot()


def make_room(
    ax: Axes, width: float = 0, height: float = 0, margins: tuple[float, float] = (2.2, 1.1)
) -> tuple[float, float]:
    """Grow a figure of ours until its plot has these inches. Returns what the plot now has."""
    if not (figure := _ours(ax)):
        return inches(ax)
    across, up = figure.get_size_inches()
    across, up = max(across, width + margins[0]), max(up, height + margins[1])
    figure.set_size_inches(across, up)
    return across - margins[0], up - margins[1]


def _ours(ax: Axes) -> Figure | None:
    return ax.figure if isinstance(ax.figure, Figure) and ax.figure.get_gid() == _OURS else None


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(_percent)


def _percent(chance: float, _: object) -> str:
    return re.sub("^-", "−", f"{round(100 * chance, 10):z.8g}%")


def grid(ax: Axes, axis: Any) -> None:
    ax.grid(axis=axis, color="#E3E3E3", linewidth=0.8)


def legend(ax: Axes, handles: Sequence[Any], labels: Sequence[object], title: str = "") -> None:
    """A legend beside the plot, where it can hide no data."""
    texts = [literal(shortened(label, 66), 24) for label in labels]
    lines = sum(text.count("\n") * 1.15 + 1.5 for text in texts) + 2
    room = make_room(ax, height=lines * 9 / 72)[1]
    box = ax.legend(
        handles,
        ["-"] * len(handles),  # set below, as matplotlib drops a label that starts with _
        title=literal(title, 24),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize=max(5, min(9, room * 72 / lines)),
        title_fontsize=9,
        alignment="left",
        handlelength=3 if len(handles) > len(COLOURS) else 2,
    )
    for text, label in zip(box.get_texts(), texts, strict=True):
        text.set_text(label)


def source(about: Mapping[Any, Any], method: str = "Exact") -> str:
    """A footer from a table's `attrs`: the matchup, the method, the rules and the assumptions."""
    rules = f", {about['rules']} rules" if about.get("rules") else ""
    title = [f"{about['title']}."] if "title" in about else []
    return " ".join([*title, f"{method}{rules}.", *about.get("notes", ())])


def finish(ax: Axes, title: str, x_label: str, y_label: str, footer: str = "") -> Axes:
    # A legend or long tick labels narrow the Axes, so text is wrapped to the room that is left.
    crowded = ax.get_legend() is not None or any(
        len(label.get_text()) > 12 for label in ax.get_yticklabels()
    )
    width = inches(ax)[0] * (0.85 if crowded else 1.1)
    title = literal(shortened(title, 200), max(20, int(width * 10.5)))
    ax.set_title(title, loc="left", size=11, weight="bold")
    ax.set_xlabel(literal(shortened(x_label, 140), 70))
    ax.set_ylabel(literal(shortened(y_label, 80), 40))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    find_fonts(ax, [*ax.findobj(Text), *([_add_footer(ax, footer, width)] if footer else [])])
    return ax


def _add_footer(ax: Axes, footer: str, width: float) -> Text:
    footer = shortened(footer, _LONGEST_FOOTER)
    if figure := _ours(ax):
        footer = literal(footer, int(figure.get_figwidth() * 16.5))
        figure.set_figheight(figure.get_figheight() + 0.125 * (footer.count("\n") + 1))
        return figure.supxlabel(footer, x=0.012, ha="left", **_FOOTER)
    return ax.annotate(
        literal(footer, max(30, int(width * 16))),
        xy=(0, 0),
        xycoords=(ax.transAxes, ax.xaxis.label),
        xytext=(0, -8),
        textcoords="offset points",
        va="top",
        **_FOOTER,
    )


def quick_picture(draw: Callable[[Axes], object], size: tuple[float, float]) -> bytes:
    """A PNG with fixed margins, which draw quickly and hold still from one picture to the next."""
    figure, file = Figure(figsize=size), io.BytesIO()
    ax = figure.add_axes((0.14, 0.16, 0.7, 0.74))
    draw(ax)
    if ax.get_legend() is None:  # its room goes to long names
        ax.set_position((0.3, 0.16, 0.66, 0.74))
    figure.savefig(file, format="png", dpi=_DPI, pil_kwargs={"compress_level": 1})
    return file.getvalue()


def picture(ax: Axes, file_type: str) -> bytes:
    figure, file = ax.get_figure(root=True), io.BytesIO()
    assert figure is not None
    if layout := figure.get_layout_engine():
        # Laid out once, where `savefig` would draw the whole chart twice for each file.
        layout.execute(figure)
        figure.set_layout_engine(None)
    figure.savefig(file, format=file_type, dpi=_DPI, facecolor="white")
    return file.getvalue()
