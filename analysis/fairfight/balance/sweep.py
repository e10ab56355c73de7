"""One scenario over a grid of values."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from fairfight.balance.grid import Grid, place_of, points, settle_grid
from fairfight.balance.method import Method, Metrics, figure, metric_list, provenance, tidy
from fairfight.engine.errors import within
from fairfight.engine.progress import progress_bar
from fairfight.engine.run import checked, one_trial, simulate
from fairfight.engine.scenario import Scenario

if TYPE_CHECKING:
    import pandas as pd


def sweep(
    scenario: Scenario,
    grid: Grid,
    *,
    metrics: Metrics = None,
    method: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    precision: float | None = None,
) -> pd.DataFrame:
    """A row for each point of the grid and each metric, with its interval and its method.

    `grid` maps fields, such as `"b.armour"` or `"rules.charge_bonus"`, to their values. The exact
    method is used where it is quick, unless `method`, `trials` or `precision` says otherwise.
    """
    how, asked = Method.settle(method, trials, seed, workers, precision), metric_list(metrics)
    cases = points(checked(scenario), settle_grid(grid))
    check_metrics(cases, asked or ())
    watched = asked[0] if asked and len(asked) == 1 and precision is not None else None
    found, notes = [], list[str]()
    order: dict[str, bool] = {}  # every figure of any point, and whether it is a chance
    with progress_bar(len(cases), "points") as bar:
        for labels, case in cases:
            with within(place_of(labels)):
                # One seed throughout, so that neighbouring points share their dice.
                outcomes = how.exact(case) or simulate(
                    case,
                    trials,
                    seed=how.seed,
                    workers=workers,
                    precision=precision,
                    metric=watched,
                )
                figures = outcomes._figures(asked)
            order |= {label: is_chance for label, _, is_chance in figures}
            estimates = {label: estimate for label, estimate, _ in figures}
            named = tuple(f"{metric}=" for metric in outcomes._names)
            never = outcomes.chance("False") if named else None
            found.append((labels, estimates, named, never, provenance(outcomes)))
            notes += outcomes.notes
            bar.update()
    # A name that only other points give has a chance here too, of 0.
    rows = [
        {**labels, "metric": label, **figure(estimate), **source}
        for labels, estimates, named, never, source in found
        for label in order
        if (estimate := estimates.get(label, never if label.startswith(named) else None))
        is not None
    ]
    chances = [label for label, is_chance in order.items() if is_chance]
    return tidy(rows, "Varied from", scenario, notes, chances)


def check_metrics(cases: list[tuple[dict[str, Any], Scenario]], metrics: Sequence[str]) -> None:
    """Before a long run, try the metrics under each ruleset or variant, as they may differ."""
    by_rules = {
        labels.get("rules", labels.get("variant")): (labels, case)
        for labels, case in reversed(cases)
    }
    for labels, case in by_rules.values() if metrics else ():
        with within(place_of(labels)) if len(by_rules) > 1 else nullcontext():
            one_trial(case)._figures(metrics)
