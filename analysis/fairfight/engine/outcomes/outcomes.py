"""Outcomes are the answer: the joint distribution of a scenario's metrics."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.common.columns import free_name
from fairfight.common.display import Card, Displayed
from fairfight.common.errors import InputError, one_of, quoted
from fairfight.common.exports import heading
from fairfight.common.rounding import Cell, written
from fairfight.engine.outcomes.conditions import evaluate
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.intervals import Estimate, chance_interval, mean_interval
from fairfight.engine.outcomes.tally import Tally, is_names, is_yes_or_no
from fairfight.engine.rows import Array

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

KINDS = ("exactly", "at_least", "at_most")
_QUANTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
_WIDEST_FILLED_RANGE = 1000


def checked_kind(kind: object, distribution: pd.DataFrame) -> str:
    kind = one_of("kind of chart", str(kind).replace(" ", "_"), KINDS)
    if kind not in distribution:
        metric = distribution.index.name
        raise InputError(f"{metric} holds names, so only kind='exactly' can be drawn")
    return kind


class Outcomes(Displayed):
    """What `simulate` and `exact` return. Every figure is worked out from the joint rows."""

    def __init__(
        self,
        tally: Tally,
        about: Description,
        trials: int | None = None,
        seed: int | None = None,
        partial: bool = False,
    ) -> None:
        """A `partial` run may not have met every name yet, so it takes any name as spelt."""
        self._tally, self._trials, self._seed = tally, trials, seed
        seen = {
            metric: tuple(np.unique(column).tolist())
            for metric, column in tally.metrics.items()
            if is_names(column) and metric not in about.names and not partial
        }
        self._about = about
        # With the whole list of names, any other is a mistake; otherwise only a near miss is.
        self._names = {name: (known, 0.0) for name, known in about.names.items()}
        self._names |= {name: (known, 0.8) for name, known in seen.items()}

    @property
    def method(self) -> str:
        """`"monte-carlo"` or `"exact"`."""
        return "exact" if self._trials is None else "monte-carlo"

    @property
    def trials(self) -> int | None:
        """How many trials were played; None for an exact answer."""
        return self._trials

    @property
    def seed(self) -> int | None:
        """The seed that was given or drawn; None for an exact answer."""
        return self._seed

    @property
    def metrics(self) -> tuple[str, ...]:
        return tuple(self._tally.metrics)

    @property
    def notes(self) -> tuple[str, ...]:
        """The rules assumed or left out, and anything else that qualifies this result."""
        return self._about.notes

    def mean(self, metric: str) -> Estimate:
        """The mean of a metric, or of a sum such as `"wounds_to_b - wounds_to_a"`.

        The mean of a yes-or-no metric is its chance.
        """
        values, weights = self._margin(metric)
        if is_names(values):
            example = f"{metric} == {str(values[0])!r}"
            raise InputError(f"{metric} holds names, so it has no mean; try chance({example!r})")
        if is_yes_or_no(values):
            return self._share(values, weights)
        values = values.astype(float)
        mean = float(values @ (weights / weights.sum()))
        if self._trials is None:
            return Estimate(mean, mean, mean)
        return Estimate(mean, *mean_interval(values, weights, self._tally.complete))

    def chance(self, condition: str) -> Estimate:
        """The chance of a condition such as `"b_killed and wounds_to_a == 0"`."""
        return self._share(self._holds(condition), self._tally.weights)

    def given(self, condition: str) -> Outcomes:
        """The outcomes in which the condition holds, with intervals from those trials alone."""
        kept = self._tally.where(self._holds(condition))
        weight = kept.weights.sum()
        if weight == 0:
            reason = "cannot happen" if self._trials is None else "never came up in these trials"
            raise InputError(f"nothing is left: {quoted(condition)} {reason}")
        counted = "" if self._trials is None else f" ({weight:,} of {self._trials:,} trials)"
        about = replace(
            self._about,
            title=f"{self._about.title}, given {condition}",
            notes=(*self.notes, f"Only outcomes with {condition} are counted{counted}."),
        )
        return Outcomes(kept, about, self._trials, self._seed)

    def summary(self) -> pd.DataFrame:
        """A row per metric: mean, interval, standard deviation and quantiles.

        A metric of names has a row per name, such as `result=shaken`, with its chance.
        """
        import pandas as pd

        rows = {
            label: {"mean": float(mean), "low": mean.low, "high": mean.high}
            | (self._spread(metric) if label == metric else {})
            for metric in self.metrics
            for label, mean in self._estimates(metric).items()
        }
        table = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="metric"))
        table.attrs = self._attrs()
        return table.reindex(columns=["mean", "low", "high", "std", *_QUANTILES])

    def distribution(self, metric: str) -> pd.DataFrame:
        """The chance of `exactly`, `at_least` and `at_most` each value, then their intervals.

        Names have no order, so a metric of names has `exactly` alone.
        """
        import pandas as pd

        values, weights = self._listed(metric)
        by_kind = {"exactly": weights}
        if not is_names(values):
            by_kind |= {"at_least": weights[::-1].cumsum()[::-1], "at_most": weights.cumsum()}
        chances, ends = {}, {}
        for kind, part in by_kind.items():
            whole = part.sum() if kind == "exactly" else part.max()
            chances[kind] = part / whole
            ends[f"{kind}_low"], ends[f"{kind}_high"] = self._interval(part, whole)
        name = free_name(chances | ends, metric, f"{metric}_value")
        table = pd.DataFrame(chances | ends, index=pd.Index(values, name=name))
        table.attrs = self._attrs()
        return table

    def plot(
        self,
        metric: str | None = None,
        ax: Axes | None = None,
        *,
        kind: str = "exactly",
        footer: bool = True,
    ) -> Axes:
        """Chart a metric's distribution (`exactly`, `at_least` or `at_most`); return the Axes."""
        from fairfight.charts.distribution import draw_distributions

        metric = self._main_metric if metric is None else metric
        table = self.distribution(metric)
        source = " ".join([f"{self._about.title}.", f"{self._provenance}.", *self.notes])
        return draw_distributions(
            {"": table},
            checked_kind(kind, table),
            ax=ax,
            footer=source if footer else "",
            yes_or_no=self._is_chance(metric),
        )

    def to_dict(self) -> dict[str, Any]:
        """The result as the commands' JSON gives it."""
        metrics: dict[str, dict[str, Any]] = {}
        for metric in self.metrics:
            values, weights = self._listed(metric)
            metrics[metric] = {}
            if not is_names(values):
                mean = self.mean(metric)
                metrics[metric] = {"mean": float(mean), "low": mean.low, "high": mean.high}
            chances = zip(values.tolist(), (weights / weights.sum()).tolist(), strict=True)
            metrics[metric]["distribution"] = {str(value): p for value, p in chances if p > 0}
        return heading(**self._attrs()) | {"metrics": metrics}

    def _card(self) -> Card:
        never = self._always_zero()
        rows = self._figure_rows([name for name in self.metrics if name not in never] or None)
        lines = [self._provenance, *[f"Always 0 here: {', '.join(never)}"] * bool(never)]
        heading = "mean or chance" + " (95% interval)" * (self._trials is not None)
        return Card(self._about.title, lines, (["metric", heading], rows), self.notes)

    def _figure_rows(self, metrics: Sequence[str] | None = None) -> list[list[Cell]]:
        return [
            [(label, ""), written(figure, figure.low, figure.high, percent=is_chance)]
            for label, figure, is_chance in self._figures(metrics)
        ]

    @property
    def _main_metric(self) -> str:
        return (self._about.key_metrics or self.metrics)[0]

    @property
    def _provenance(self) -> str:
        rules = f", {self._about.rules} rules" if self._about.rules else ""
        if self._trials is None:
            return f"Exact{rules}"
        return f"{self._trials:,} trials, seed {self._seed}{rules}"

    def _attrs(self) -> dict[Any, Any]:
        run = {"method": self.method, "trials": self._trials, "seed": self._seed}
        return run | {name: getattr(self._about, name) for name in ("rules", "inputs", "notes")}

    def _totals(self, metrics: Sequence[str] | None) -> dict[str, float]:
        """Each figure of the summary, added up over the trials."""
        totals, weights = dict[str, float](), self._tally.weights
        for metric in metrics or self.metrics:
            column = self._column(metric)
            if is_names(column):
                names, counts = self._tally.margin(column)
                totals |= {f"{metric}={n}": float(c) for n, c in zip(names, counts, strict=True)}
            else:
                totals[metric] = float(column.astype(float) @ weights)
        return totals

    def _figures(self, metrics: Sequence[str] | None = None) -> list[tuple[str, Estimate, bool]]:
        """Each row of the summary: its label, its figure, and whether that is a chance."""
        return [
            (label, estimate, label != metric or self._is_chance(metric))
            for metric in metrics or self.metrics
            for label, estimate in self._estimates(metric).items()
        ]

    def _estimates(self, metric: str) -> dict[str, Estimate]:
        if not is_names(self._column(metric)):
            return {metric: self.mean(metric)}
        names, weights = self._listed(metric)
        return {f"{metric}={name}": self._share(names == name, weights) for name in names}

    def _always_zero(self) -> list[str]:
        """The metrics that no roll of the dice can move from 0."""
        if not self._tally.complete:
            return []
        return [name for name, column in self._tally.metrics.items() if not column.any()]

    def _is_chance(self, metric: str) -> bool:
        return is_yes_or_no(self._column(metric))

    def _column(self, formula: str) -> Array:
        if formula in self._tally.metrics:
            return self._tally.metrics[formula]
        return evaluate(formula, self._tally.metrics, self._names)

    def _holds(self, condition: str) -> Array:
        return evaluate(condition, self._tally.metrics, self._names, yes_or_no=True)

    def _margin(self, metric: str) -> tuple[Array, Array]:
        return self._tally.margin(self._column(metric))

    def _listed(self, metric: str) -> tuple[Array, Array]:
        """The values that a reader expects to see listed, whether or not each came up."""
        values, weights = self._margin(metric)
        listed = values[weights > 0]
        if is_names(values):
            listed = np.array(
                [name for name in self._about.names.get(metric, values) if name in values]
            )
        elif is_yes_or_no(values):
            listed = np.arange(2)
        elif values.dtype.kind in "iu" and int(listed[-1]) - int(listed[0]) < _WIDEST_FILLED_RANGE:
            listed = np.arange(int(listed[0]), int(listed[-1]) + 1)
        weight_of = dict(zip(values.tolist(), weights.tolist(), strict=True))
        return listed, np.array([weight_of.get(value, 0.0) for value in listed.tolist()])

    def _spread(self, metric: str) -> dict[str, float]:
        values, weights = self._margin(metric)
        values, chances = values.astype(float), weights / weights.sum()
        # The allowance keeps float noise from moving a quantile that falls on a step.
        places = chances.cumsum().searchsorted(np.array(list(_QUANTILES.values())) - 1e-12)
        std = float(np.sqrt((values - values @ chances) ** 2 @ chances))
        return {"std": std} | dict(zip(_QUANTILES, values[places].tolist(), strict=True))

    def _share(self, happened: Array, weights: Array) -> Estimate:
        part = weights[happened].sum()
        whole = part + weights[~happened].sum()
        return Estimate(part / whole, *map(float, self._interval(part, whole)))

    def _interval(self, part: Array, whole: float) -> tuple[Array, Array]:
        if self._trials is None:
            return part / whole, part / whole
        return chance_interval(part, whole)
