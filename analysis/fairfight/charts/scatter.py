"""Named points around a fitted line, on a logarithmic scale."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, NullFormatter

from fairfight.charts import style
from fairfight.charts.fonts import find_fonts, fonts
from fairfight.charts.text import literal, shortened

_MARKERS = "osD^vP"
_MOST_NAMES = 100


def draw_scatter(
    ax: Axes, points: pd.DataFrame, line: pd.DataFrame, looks: Mapping[str, int]
) -> Axes:
    """`points` have `x`, `y` and `kind`. `line` has `x`, `y`, and a band from `low` to `high`."""
    crowd = min(len(points), _MOST_NAMES)
    style.make_room(ax, 5.3 + crowd * 0.06, 3.6 + crowd * 0.06)
    handles, labels = list[object](), []
    for kind, look in looks.items():
        if len(own := points[points["kind"] == kind]):
            colour, marker = style.COLOURS[look], _MARKERS[look]
            handles.append(ax.scatter(own["x"], own["y"], 26, colour, marker=marker, zorder=3))
            labels.append(kind)
    ax.set_xscale("log")
    ax.margins(0.12, 0.07)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # the line must not widen them
    if len(line):
        band = ax.fill_betweenx(
            line["y"], line["low"], line["high"], color="#E6E6E6", lw=0, zorder=-2
        )
        handles.append((band, *ax.plot(line["x"], line["y"], color="#AAA", lw=1, zorder=-1)))
        labels.append("fair price, with its 95% interval")
    wide = np.ptp(np.log10(ax.get_xlim())) > 1.7
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if wide else (1, 1.5, 2, 2.5, 3, 4, 6, 8)))
    ax.xaxis.set_major_formatter("{x:g}")
    ax.xaxis.set_minor_formatter(NullFormatter())
    style.legend(ax, handles, labels)
    return ax


def _stacked(names: pd.Series) -> str:
    lines = [literal(shortened(name, 34)) for name in names]
    return "\n".join(lines if len(lines) <= 4 else [*lines[:3], f"and {len(lines) - 3} more"])


def name_points(ax: Axes, points: pd.DataFrame) -> Axes:
    """Give each `name` a free place, earlier ones first. It needs the finished layout."""
    import textalloc

    figure = ax.get_figure(root=True)
    if figure and (layout := figure.get_layout_engine()):
        layout.execute(figure)
    # Points that lie on each other share a label.
    height = (points["y"] / np.ptp(ax.get_ylim())).round(2).rename("height")
    together = points.groupby(["x", height], sort=False)
    points = together.agg(y=("y", "mean"), name=("name", _stacked), size=("y", "size"))
    points = points.reset_index()
    named = points.head(_MOST_NAMES)
    *_, texts, _ = textalloc.allocate(
        ax,
        named["x"].tolist(),
        named["y"].tolist(),
        named["name"].tolist(),
        x_scatter=points["x"].tolist(),
        y_scatter=points["y"].tolist(),
        textsize=8 if len(named) < 30 else 7,
        textcolor=style.INK,
        linecolor="#777",
        linewidth=0.5,
        margin=0.003,
        min_distance=0.012 if len(named) < 30 else 0.02,
        max_distance=0.3,
        nbr_candidates=600,
        draw_all=False,
        avoid_label_lines_overlap=True,
        avoid_crossing_label_lines=True,
        fontfamily=fonts(),
    )
    find_fonts(ax, [text for text in texts if isinstance(text, Text)])
    placed = [text is not None for text in texts]
    if unnamed := points["size"].sum() - named["size"][placed].sum():
        words = f"No room to name {unnamed} more"
        ax.annotate(words, (0.99, 0.01), xycoords="axes fraction", ha="right", size=7, color="#555")
    return ax
