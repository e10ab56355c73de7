"""Charts of a sweep and of a comparison."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.common.errors import InputError, one_of, unknown
from fairfight.common.rounding import written
from fairfight.engine.outcomes.labels import labels_of
from fairfight.studies.display import fields_of, key_labels
from fairfight.studies.method import described

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

CHARTS = ("lines", "heat-map")
MOST_LINES = 20


def plot_sweep(
    table: pd.DataFrame,
    metric: str | None = None,
    ax: Axes | None = None,
    *,
    kind: str | None = None,
    footer: bool = True,
) -> Axes:
    """Chart a sweep: lines for one field, and a heat map for two.

    Parameters
    ----------
    table : pandas.DataFrame
        From `sweep`.
    metric : str, optional
        The chief one by default.
    ax : matplotlib.axes.Axes, optional
        Where to draw; a new figure by default.
    kind : {'lines', 'heat-map'}, optional
        With two fields, `"lines"` draws a line for each value of the second.
    footer : bool, default True
        Whether to give the matchup, method and assumptions below the chart.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> table = ff.sweep(bushido.Damage(3), {"sl": range(4)})
    >>> ax = ff.plot_sweep(table, "wounds")
    """
    from fairfight.charts import style
    from fairfight.charts.heat_map import draw_heat_map
    from fairfight.charts.lines import draw_lines

    metric, rows = _rows_of(table, metric)
    # A field that the user has filtered down to one value needs no axis.
    fields = [f for f in fields_of(table) if rows[f].nunique() > 1] or fields_of(table)[:1]
    kind = chart_kind({field: rows[field].nunique() for field in fields}, kind)
    ax, percent = style.shown_axes(ax), metric in table.attrs.get("chances", ())
    labels = labels_of(table)
    y_label, names = labels.figure(metric, percent), [labels.field_name(each) for each in fields]
    title = f"{y_label}, by {' and '.join(labels.field_name(f, start=False) for f in fields)}"
    for field in (field for field in fields if rows[field].dtype.kind not in "iuf"):
        text = rows[field].map(str)
        rows = rows.assign(**{field: text.map(labels.values(text.unique(), field))})
    if kind == "lines":
        series = fields[1] if len(fields) == 2 else None
        draw_lines(ax, rows, fields[0], series, percent=percent, legend_title=names[-1])
    else:
        texts = [
            written(*figure, percent=percent)[0]
            for figure in zip(rows["mean"], rows["low"], rows["high"], strict=True)
        ]
        draw_heat_map(ax, rows, fields[0], fields[1], texts, percent=percent, label=y_label)
        y_label = names[1]
    return style.finish(
        ax, title, names[0], y_label, style.source(rows.attrs, described(rows)) * footer
    )


def plot_comparison(
    table: pd.DataFrame, metric: str | None = None, ax: Axes | None = None, *, footer: bool = True
) -> Axes:
    """Chart each variant's difference from the first, ranked, with its interval.

    Parameters
    ----------
    table : pandas.DataFrame
        From `compare`.
    metric : str, optional
        The chief one by default.
    ax : matplotlib.axes.Axes, optional
        Where to draw; a new figure by default.
    footer : bool, default True
        Whether to give the matchup, method and assumptions below the chart.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> hit = bushido.Damage(3, special="combo")
    >>> variants = {"Combo": hit, "plain": hit.replace(special=None)}
    >>> ax = ff.plot_comparison(ff.compare(variants), "wounds")
    """
    from fairfight.charts import style
    from fairfight.charts.bars import draw_bars

    if "variant" not in table:
        raise InputError("plot_comparison takes a table from compare")
    metric, rows = _rows_of(table, metric)
    baseline, percent = rows["variant"].iloc[0], metric in table.attrs.get("chances", ())
    scale = 100 if percent else 1
    bars = rows.assign(
        mean=scale * rows["difference"],
        low=scale * rows["difference_low"],
        high=scale * rows["difference_high"],
        variant=rows["variant"] + " (" + rows["verdict"] + ")",
    ).sort_values("mean", ascending=False, kind="stable")
    ax = draw_bars(style.shown_axes(ax), bars, "variant", None, percent=False)
    labels = labels_of(table)
    title = f"{labels.figure(metric, percent)}, against {baseline}"
    unit = "percentage points" if percent else labels.figure(metric, percent, start=False)
    x_label = f"Difference in {unit}"
    return style.finish(
        ax, title, x_label, "Variant", style.source(rows.attrs, described(rows)) * footer
    )


def chart_kind(sizes: dict[str, int], kind: str | None) -> str:
    """The chart for fields with this many values each."""
    if len(sizes) > 2:
        raise InputError(f"a chart shows one field or two, not {', '.join(sizes)}")
    kind = CHARTS[len(sizes) - 1] if kind is None else one_of("chart", kind, CHARTS)
    if kind == "heat-map" and len(sizes) == 1:
        raise InputError("a heat map needs two fields")
    if kind == "lines" and len(sizes) == 2 and list(sizes.values())[1] > MOST_LINES:
        raise InputError(f"the second field would give over {MOST_LINES} lines; use a heat map")
    return kind


def _rows_of(table: pd.DataFrame, metric: str | None) -> tuple[str, pd.DataFrame]:
    if "metric" not in table:
        raise InputError("expected a table from sweep or compare")
    metric = key_labels(table)[0] if metric is None else metric
    if metric not in table["metric"].to_numpy():
        raise unknown("metric", metric, list(table["metric"].unique()))
    return metric, table[table["metric"] == metric]
