"""One scenario over a grid of values."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fairfight.balance.grid import Grid, points, settle_grid
from fairfight.balance.method import Method, Metrics, figure, metric_list, provenance, tidy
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
    if asked:
        one_trial(cases[0][1])._figures(asked)
    watched = asked[0] if asked and len(asked) == 1 and precision is not None else None
    rows, notes, chances = [], list[str](), list[str]()
    with progress_bar(len(cases), "points") as bar:
        for labels, case in cases:
            # One seed throughout, so that neighbouring points share their dice.
            outcomes = how.exact(case) or simulate(
                case, trials, seed=how.seed, workers=workers, precision=precision, metric=watched
            )
            notes += outcomes.notes
            source = provenance(outcomes)
            for metric, estimate, is_chance in outcomes._figures(asked):
                rows.append({**labels, "metric": metric, **figure(estimate), **source})
                chances += [metric] if is_chance else []
            bar.update()
    return tidy(rows, "Varied from", scenario, notes, chances)


def fields_of(table: pd.DataFrame) -> list[str]:
    """The columns of a sweep that hold its inputs."""
    columns = list(table.columns)
    return columns[: columns.index("metric")]
