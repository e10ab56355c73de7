"""The look that all charts share."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import blended_transform_factory, offset_copy

from fairfight.charts.fonts import find_fonts
from fairfight.charts.footer import Footer, as_clauses, fitted, footer_of
from fairfight.charts.text import height_of, inches, literal, shortened, width_of, wrapped

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
INK = "#333333"
SIZE = (7.5, 4.4)
# Shown 358 pixels wide, as on a phone, 4 inches make 9 points just over 11 pixels.
PAGE_SIZE = (4.0, 3.2)
_PAGE_TEXT, _SMALLEST_TEXT = 9.0, 5.0
_DPI = 130
_EDGE = 0.06  # inches between text and the side of a figure
_OURS, _PAGE = "fairfight", "fairfight-page"  # mark the figures that may be resized


def new_axes() -> Axes:
    """An Axes that pyplot does not know of, for charts that go to files."""
    return Figure(figsize=SIZE, dpi=_DPI, layout="constrained", gid=_OURS).add_subplot()


def page_axes() -> Axes:
    """An Axes for a chart on a page, which must be legible on a phone. It grows only taller."""
    ax = Figure(figsize=PAGE_SIZE, dpi=_DPI, layout="constrained", gid=_PAGE).add_subplot()
    ax.tick_params(which="both", labelsize=_PAGE_TEXT)
    ax.ticklabel_format(axis="y", style="plain", useOffset=False)  # a "1e7" would meet the title
    return ax


def on_page(ax: Axes) -> bool:
    return ax.figure.get_gid() == _PAGE


def smallest_text(ax: Axes) -> float:
    """The size in points below which no text on this chart may go."""
    return _PAGE_TEXT if on_page(ax) else _SMALLEST_TEXT


def shown_axes(ax: Axes | None) -> Axes:
    """The caller's Axes, or one that a notebook or `plt.show()` will display."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.figure(figsize=SIZE, layout="constrained", gid=_OURS).add_subplot()


def make_room(
    ax: Axes, width: float = 0, height: float = 0, beside: float | None = None
) -> tuple[float, float]:
    """Grow a figure of ours until its plot has these inches. Returns what the plot now has.

    `beside` is the width that names, labels and a legend will take. A page's keeps its width.
    """
    if not (figure := _ours(ax)):
        return inches(ax)
    page, (across, up) = on_page(ax), figure.get_size_inches()
    beside = (0.85 if page else 2.2) if beside is None else beside
    around = 0.85 if page else 1.0  # a line each of title, ticks and label
    across, up = across if page else max(across, width + beside), max(up, height + around)
    figure.set_size_inches(across, up)
    return across - beside, up - around


def grow(ax: Axes, height: float) -> None:
    """Make a figure of ours taller, for text above or below its plot."""
    if figure := _ours(ax):
        figure.set_figheight(figure.get_figheight() + max(0, height))


def _ours(ax: Axes) -> Figure | None:
    figure = ax.figure
    return figure if isinstance(figure, Figure) and figure.get_gid() in (_OURS, _PAGE) else None


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(_percent)


def _percent(chance: float, _: object) -> str:
    return re.sub("^-", "−", f"{round(100 * chance, 10):z.8g}%")


def grid(ax: Axes, axis: Any) -> None:
    ax.grid(axis=axis, color="#E3E3E3", linewidth=0.8)


def legend(ax: Axes, handles: Sequence[Any], labels: Sequence[object], title: str = "") -> None:
    """A legend where it can hide no data: beside the plot or, on a page, above it."""
    place: dict[str, Any]
    if on_page(ax):
        room = PAGE_SIZE[0] - 2 * _EDGE
        texts = [wrapped(label, room - 0.5, _PAGE_TEXT, most_lines=2) for label in labels]
        title = wrapped(title, room, _PAGE_TEXT, most_lines=2)
        column = max(width_of(text, _PAGE_TEXT) for text in texts) + 0.5
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "bbox_transform": _from_edge(ax, 7)}
        place |= {"ncols": max(1, int(room / column)), "fontsize": _PAGE_TEXT, "borderpad": 0}
        place |= {"borderaxespad": 0, "columnspacing": 0.9, "handletextpad": 0.4}
    else:
        texts, title = [literal(shortened(label, 66), 24) for label in labels], literal(title, 24)
        lines = sum(text.count("\n") * 1.2 + 1.6 for text in [*texts, title]) + 1
        size = make_room(ax, height=lines * 9 / 72)[1] * 72 / lines
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        place["fontsize"] = max(_SMALLEST_TEXT, min(9, size))
    box = ax.legend(
        handles,
        ["-"] * len(handles),  # set below, as matplotlib drops a label that starts with _
        title=title,
        frameon=False,
        title_fontsize=9,
        alignment="left",
        handlelength=2.6,
        handleheight=1,
        **place,
    )
    box.set_in_layout(not on_page(ax))  # where the title, set above it, keeps its room
    for text, label in zip(box.get_texts(), texts, strict=True):
        text.set_text(label)


def _from_edge(ax: Axes, points_up: float) -> Any:
    """Across from the figure's left edge, since long names push the plot far to the right."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    blend = blended_transform_factory(figure.transFigure, ax.transAxes)
    return offset_copy(blend, figure, _EDGE * 72, points_up, units="points")


def source(about: Mapping[Any, Any], method: str = "Exact") -> Footer:
    """A footer from a table's `attrs`: the matchup, the method, the rules and the assumptions."""
    rules = f", {about['rules']} rules" if about.get("rules") else ""
    return footer_of(about.get("title", ""), f"{method}{rules}", about.get("notes", ()))


def finish(ax: Axes, title: str, x_label: str, y_label: str, footer: str | Footer = "") -> Axes:
    """Add the words around a plot, each wrapped to the room that it has."""
    page, figure, key = on_page(ax), _ours(ax), ax.get_legend()
    size, title_size = (_PAGE_TEXT, 10) if page else (10, 11)
    y_label = wrapped(y_label, 0.95 * make_room(ax)[1], size, most_lines=3)
    names = max(
        (width_of(t.get_text(), float(t.get_fontsize())) for t in ax.get_yticklabels()), default=0
    )
    if figure:
        across = figure.get_figwidth() - 2 * _EDGE
        plot = across - names - height_of(y_label, size) - 0.25
        title_room = across if page else plot
        plot -= 2.2 * (key is not None and not page)
    else:
        # The caller's own layout may yet narrow the Axes for a legend or long names.
        across = title_room = inches(ax)[0] * (0.85 if key or names > 0.9 else 1.05)
        plot = across
    title = wrapped(title, max(1.5, title_room), title_size, bold=True, most_lines=4)
    x_label = wrapped(x_label, max(1.5, plot), size, most_lines=4)
    heading = ax.set_title(title, loc="left", size=title_size, weight="bold", y=1 if page else None)
    ax.set_xlabel(x_label, size=size)
    ax.set_ylabel(y_label, size=size)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    find_fonts(ax, [*ax.findobj(Text), *([_add_footer(ax, footer, across)] if footer else [])])
    grow(ax, height_of(title, title_size) + height_of(x_label, size) - 2 * height_of("-", size))
    if page:
        above = key.get_window_extent().height / ax.figure.dpi + 0.06 if key else 0
        heading.set_transform(_from_edge(ax, 9 + 72 * above))
        grow(ax, above)
    return ax


def _add_footer(ax: Axes, footer: str | Footer, room: float) -> Text:
    size, room = max(7.5, smallest_text(ax)), max(2.5, room)
    look: dict[str, Any] = {"size": size, "color": "#555555", "gid": "footer"}

    def fits(text: str) -> bool:
        return len(text) < 40 * room + 200 and wrapped(text, room, size).count("\n") < 2

    text = wrapped(fitted(as_clauses(footer), fits), room, size)
    if figure := _ours(ax):
        grow(ax, height_of(text, size) + 0.08)
        return figure.supxlabel(text, x=_EDGE / figure.get_figwidth(), ha="left", **look)
    return ax.annotate(
        text,
        xy=(0, 0),
        xycoords=(ax.transAxes, ax.xaxis.label),
        xytext=(0, -8),
        textcoords="offset points",
        va="top",
        **look,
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
