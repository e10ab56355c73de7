"""Choosing between the exact method and sampling, and saying which was used."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from fairfight.common.errors import InputError, OutOfReach, one_of
from fairfight.common.threads import settle_workers
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.outcomes.intervals import Estimate
from fairfight.engine.outcomes.outcomes import Outcomes
from fairfight.engine.own.traps.wording import announce_traps
from fairfight.engine.running.run import checked, trial_range
from fairfight.engine.scenario import Scenario, describe, labels_in, mechanic_of

if TYPE_CHECKING:
    import pandas as pd

METHODS = ("auto", "exact", "monte-carlo")
Metrics = str | Sequence[str] | None


@dataclass(frozen=True)
class Method:
    name: str
    trials: int | None
    seed: int
    workers: int
    precision: float | None

    @classmethod
    def settle(
        cls,
        name: str | None,
        trials: int | None,
        seed: int | None,
        workers: int | None,
        precision: float | None,
    ) -> Self:
        """Asking for trials or a precision is asking for sampling, unless a method is named."""
        trial_range(trials, precision, None, None)
        if name is None:
            name = "auto" if trials is None and precision is None else "monte-carlo"
        name = one_of("method", name, METHODS)
        trials = None if trials is None else int(trials)
        precision = None if precision is None else float(precision)
        return cls(name, trials, settle_seed(seed), settle_workers(workers), precision)

    @property
    def key(self) -> tuple[object, ...]:
        """All of it that a result rests on."""
        return self.name, self.trials, self.seed, self.precision

    def exact(self, scenario: Scenario) -> Outcomes | None:
        """The exact answer, if that was asked for or is quick."""
        if self.name == "monte-carlo":
            return None
        mechanic = mechanic_of(checked(scenario))
        if self.name == "auto" and not mechanic.exact_is_quick:
            return None
        try:
            return Outcomes(mechanic.exact(), describe(scenario))
        except OutOfReach:
            if self.name == "exact":
                raise
            return None


def metric_list(metrics: Metrics) -> list[str] | None:
    if metrics is None:
        return None
    is_list = isinstance(metrics, Iterable) and not isinstance(metrics, str)
    listed: list[Any] = list(metrics) if is_list else [metrics]
    if not listed or not all(isinstance(metric, str) for metric in listed):
        raise InputError("name at least one metric, or leave the metrics out to get them all")
    return listed


def figure(estimate: Estimate) -> dict[str, float]:
    return {"mean": float(estimate), "low": estimate.low, "high": estimate.high}


def provenance(outcomes: Outcomes) -> dict[str, Any]:
    return {
        "method": outcomes.method,
        "trials": outcomes.trials,
        "seed": outcomes.seed,
        "notes": " ".join(outcomes.notes),
    }


def tidy(
    rows: list[dict[str, Any]],
    lead: str,
    scenario: Scenario,
    notes: Iterable[str],
    chances: Iterable[str],
    others: Iterable[Scenario] = (),
) -> pd.DataFrame:
    """The rows, with what a chart's footer and a file's heading need in `attrs`.

    `others` are the scenarios that the rows are about, whose models may differ from the first's.
    """
    import pandas as pd

    about, table = describe(scenario), pd.DataFrame(rows)
    for column in table.columns.intersection(["trials", "seed"]):
        table[column] = pd.array([row[column] for row in rows], dtype="UInt64")
    table.attrs = {
        "title": f"{lead}: {about.title}",
        "rules": about.rules,
        "inputs": dict(about.inputs),
        "notes": tuple(dict.fromkeys(notes)),
        "key_metrics": about.key_metrics,
        "chances": tuple(dict.fromkeys(chances)),  # the metrics to show as percentages
        "labels": about.labels.shared_with(map(labels_in, others)).packed(),
    }
    announce_traps(table.attrs["notes"])
    return table


def described(table: pd.DataFrame) -> str:
    """Which method a table's rows used, in words."""
    sampled = table[table["method"] != "exact"]
    if sampled.empty:
        return "Exact"
    least, most = sampled["trials"].min(), sampled["trials"].max()
    trials = f"{least:,}" if least == most else f"{least:,} to {most:,}"
    words = f"{trials} trials each, seed {sampled['seed'].iloc[0]}"
    return f"Sampled: {words}" if len(sampled) == len(table) else f"Exact where quick, else {words}"
