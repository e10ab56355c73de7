"""The means, chances and intervals that follow from a tally."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fairfight.common.errors import InputError
from fairfight.common.rounding import Cell, written
from fairfight.engine.outcomes.conditions import evaluate
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.intervals import Estimate, chance_interval, mean_interval
from fairfight.engine.outcomes.tally import Tally, is_names, is_yes_or_no
from fairfight.engine.rows import Array

QUANTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
_WIDEST_FILLED_RANGE = 1000


class Figures:
    """The workings behind an `Outcomes`, for the rest of fairfight."""

    def __init__(
        self, tally: Tally, about: Description, trials: int | None, seed: int | None, partial: bool
    ) -> None:
        """A `partial` run may not have met every name yet, so it takes any name as spelt."""
        self.tally, self.trials, self.seed = tally, trials, seed
        seen = {
            metric: tuple(np.unique(column).tolist())
            for metric, column in tally.metrics.items()
            if is_names(column) and metric not in about.names and not partial
        }
        self.about, self.metrics = about, tuple(tally.metrics)
        self.method = "exact" if trials is None else "monte-carlo"
        # With the whole list of names, any other is a mistake; otherwise only a near miss is.
        self.names = {name: (known, 0.0) for name, known in about.names.items()}
        self.names |= {name: (known, 0.8) for name, known in seen.items()}

    def mean(self, metric: str) -> Estimate:
        values, weights = self.margin(metric)
        if is_names(values):
            example = f"{metric} == {str(values[0])!r}"
            raise InputError(f"{metric} holds names, so it has no mean; try chance({example!r})")
        if is_yes_or_no(values):
            return self.share(values, weights)
        values = values.astype(float)
        mean = float(values @ (weights / weights.sum()))
        if self.trials is None:
            return Estimate(mean, mean, mean)
        return Estimate(mean, *mean_interval(values, weights, self.tally.complete))

    def rows(self, metrics: Sequence[str] | None = None) -> list[list[Cell]]:
        return [
            [(label, ""), written(figure, figure.low, figure.high, percent=is_chance)]
            for label, figure, is_chance in self.labelled(metrics)
        ]

    @property
    def main_metric(self) -> str:
        return (self.about.key_metrics or self.metrics)[0]

    @property
    def provenance(self) -> str:
        rules = f", {self.about.rules} rules" if self.about.rules else ""
        if self.trials is None:
            return f"Exact{rules}"
        return f"{self.trials:,} trials, seed {self.seed}{rules}"

    def attrs(self) -> dict[Any, Any]:
        run = {"method": self.method, "trials": self.trials, "seed": self.seed}
        return run | {name: getattr(self.about, name) for name in ("rules", "inputs", "notes")}

    def totals(self, metrics: Sequence[str] | None) -> dict[str, float]:
        """Each figure of the summary, added up over the trials."""
        totals, weights = dict[str, float](), self.tally.weights
        for metric in metrics or self.metrics:
            column = self.column(metric)
            if is_names(column):
                names, counts = self.tally.margin(column)
                totals |= {f"{metric}={n}": float(c) for n, c in zip(names, counts, strict=True)}
            else:
                totals[metric] = float(column.astype(float) @ weights)
        return totals

    def labelled(self, metrics: Sequence[str] | None = None) -> list[tuple[str, Estimate, bool]]:
        """Each row of the summary: its label, its figure, and whether that is a chance."""
        return [
            (label, estimate, label != metric or self.is_chance(metric))
            for metric in metrics or self.metrics
            for label, estimate in self.estimates(metric).items()
        ]

    def estimates(self, metric: str) -> dict[str, Estimate]:
        if not is_names(self.column(metric)):
            return {metric: self.mean(metric)}
        names, weights = self.listed(metric)
        return {f"{metric}={name}": self.share(names == name, weights) for name in names}

    def always_zero(self) -> list[str]:
        """The metrics that no roll of the dice can move from 0."""
        if not self.tally.complete:
            return []
        return [name for name, column in self.tally.metrics.items() if not column.any()]

    def is_chance(self, metric: str) -> bool:
        return is_yes_or_no(self.column(metric))

    def column(self, formula: str) -> Array:
        if formula in self.tally.metrics:
            return self.tally.metrics[formula]
        return evaluate(formula, self.tally.metrics, self.names)

    def holds(self, condition: str) -> Array:
        return evaluate(condition, self.tally.metrics, self.names, yes_or_no=True)

    def margin(self, metric: str) -> tuple[Array, Array]:
        return self.tally.margin(self.column(metric))

    def listed(self, metric: str) -> tuple[Array, Array]:
        """The values that a reader expects to see listed, whether or not each came up."""
        values, weights = self.margin(metric)
        listed = values[weights > 0]
        if is_names(values):
            listed = np.array(
                [name for name in self.about.names.get(metric, values) if name in values]
            )
        elif is_yes_or_no(values):
            listed = np.arange(2)
        elif values.dtype.kind in "iu" and int(listed[-1]) - int(listed[0]) < _WIDEST_FILLED_RANGE:
            listed = np.arange(int(listed[0]), int(listed[-1]) + 1)
        weight_of = dict(zip(values.tolist(), weights.tolist(), strict=True))
        return listed, np.array([weight_of.get(value, 0.0) for value in listed.tolist()])

    def spread(self, metric: str) -> dict[str, float]:
        values, weights = self.margin(metric)
        values, chances = values.astype(float), weights / weights.sum()
        # The allowance keeps float noise from moving a quantile that falls on a step.
        places = chances.cumsum().searchsorted(np.array(list(QUANTILES.values())) - 1e-12)
        std = float(np.sqrt((values - values @ chances) ** 2 @ chances))
        return {"std": std} | dict(zip(QUANTILES, values[places].tolist(), strict=True))

    def share(self, happened: Array, weights: Array) -> Estimate:
        part = weights[happened].sum()
        whole = part + weights[~happened].sum()
        return Estimate(part / whole, *map(float, self.interval(part, whole)))

    def interval(self, part: Array, whole: float) -> tuple[Array, Array]:
        if self.trials is None:
            return part / whole, part / whole
        return chance_interval(part, whole)
