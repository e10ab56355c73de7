"""One scenario over a grid of values."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from fairfight.common.display import as_card
from fairfight.common.errors import InputError, within
from fairfight.common.progress import progress_bar, working
from fairfight.engine.outcomes.conditions import names_in
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.outcomes.tally import Tally
from fairfight.engine.own.traps.wording import unannounced
from fairfight.engine.running.executors import as_finished, settle_executor
from fairfight.engine.running.finished_pieces import Folder, Keep, Piece
from fairfight.engine.running.run import checked, one_trial, simulate
from fairfight.engine.scenario import Scenario, notes_on
from fairfight.engine.tables.together import Group, groups, weighed_together
from fairfight.studies.display import sweep_card
from fairfight.studies.grid import Grid, place_of, points, settle_grid
from fairfight.studies.method import Method, Metrics, figure, metric_list, provenance, tidy

if TYPE_CHECKING:
    import pandas as pd

_TASKS = 64  # at the least, so that an executor has work for all its workers

Case = tuple[dict[str, Any], Scenario]  # a point's labels, and its scenario


@working("preparing")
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
    executor: Executor | None = None,
    keep: Folder = None,
) -> pd.DataFrame:
    """Answer one scenario over a grid of values.

    Parameters
    ----------
    scenario : Scenario
        The question.
    grid : dict
        Fields, such as `"b.armour"` or `"rules.charge_bonus"`, each with its values.
    metrics : str or list of str, optional
        Metrics, sums or conditions; every metric by default.
    method : {'auto', 'exact', 'monte-carlo'}, optional
        By default exact where that is quick, unless `trials` or `precision` is given.
    trials : int, optional
        For each case that is sampled.
    seed : int, optional
        Repeats a result, on any number of workers. One is drawn if it is left out.
    workers : int, optional
        Cores to use; all by default.
    precision : float, optional
        Sample until the intervals have this half-width.
    executor : concurrent.futures.Executor, optional
        Does the work in place of this machine's cores. A Dask client serves too.
    keep : str or path, optional
        A folder of finished pieces, so that a later run does only what is new.

    Returns
    -------
    pandas.DataFrame
        A row for each point and metric, with its interval and its method.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> hit = bushido.Damage(3, special="combo")
    >>> ff.sweep(hit, {"sl": [1, 2, 4]}, metrics="rolls")["mean"].round(6).tolist()
    [1.0, 2.0, 3.0]
    """
    executor, kept, asked = settle_executor(executor), Keep(keep), metric_list(metrics)
    how = Method.settle(method, trials, kept.seed(seed), 1 if executor else workers, precision)
    cases = points(checked(scenario), settle_grid(grid))
    check_metrics(cases, asked or ())
    found = _answers(cases, how, asked, executor, kept)

    is_chance = {label: each[-1] for point in found for label, each in point["figures"].items()}
    rows = [
        {**labels, "metric": label, "mean": each[0], "low": each[1], "high": each[2]}
        | point["provenance"]
        for (labels, _), point in zip(cases, found, strict=True)
        for label in is_chance
        if (each := point["figures"].get(label) or point["never"].get(label.partition("=")[0]))
    ]
    notes = (note for point in found for note in point["notes"])
    chances, each = filter(is_chance.get, is_chance), (case for _, case in cases)
    table = tidy(rows, "Varied from", scenario, notes, chances, each)
    return as_card(table, sweep_card)


def _answers(
    cases: list[Case], how: Method, asked: list[str] | None, executor: Executor | None, kept: Keep
) -> list[Piece]:
    keys = [kept.key(("point", how.key, asked), case) for case in cases]
    found = [kept.get(key) or {} for key in keys]
    # Only the work shows what is out of reach, and the last point is usually the largest.
    order = sorted((n for n, piece in enumerate(found) if not piece), reverse=how.name == "exact")
    if how.name == "monte-carlo":
        alike = [Group([place], None) for place in range(len(order))]
    else:
        alike = list(groups([cases[place][1] for place in order], _TASKS if executor else 1))
    places = [[order[place] for place in group.places] for group in alike]
    tasks = (([cases[n] for n in own], g.variants) for own, g in zip(places, alike, strict=True))
    work = as_finished(partial(_points, how, asked), tasks, executor, Keep(None))
    with progress_bar(len(cases), "points") as bar, closing(work):
        bar.update(len(cases) - len(order))
        for task, done in work:
            for place, point in zip(places[task], done["points"], strict=True):
                found[place] = point
            kept.put_all({keys[place]: found[place] for place in places[task]})
            bar.update(len(places[task]))
    return found


def _points(
    how: Method, asked: list[str] | None, task: tuple[list[Case], list[int] | None]
) -> Piece:
    cases, variants = task
    tallies: list[Tally | None] = [None] * len(cases)
    if variants:
        wanted = None if asked is None else names_in(asked)
        with suppress(InputError):  # which comes again below, with its place
            tallies = weighed_together([case for _, case in cases], variants, wanted)
    return {"points": list(map(partial(_point, how, asked), cases, tallies))}


def _point(how: Method, asked: list[str] | None, case: Case, tally: Tally | None) -> Piece:
    labels, scenario = case
    with within(place_of(labels)), unannounced():
        if tally:
            outcomes = Outcomes(tally, Description("", {}, notes=notes_on(scenario)))
        else:
            # One seed throughout, so that neighbouring points share their dice.
            outcomes = how.exact(scenario) or simulate(
                scenario,
                how.trials,
                seed=how.seed,
                workers=how.workers,
                precision=how.precision,
                metric=asked[0]
                if asked and len(asked) == 1 and how.precision is not None
                else None,
            )
        figures = figures_of(outcomes).labelled(asked)
    # A name that only other points give has a chance here too, of 0.
    never = {metric: outcomes.chance("False") for metric in figures_of(outcomes).names}
    return {
        "figures": {name: [*figure(each).values(), chance] for name, each, chance in figures},
        "never": {metric: list(figure(each).values()) for metric, each in never.items()},
        "provenance": provenance(outcomes),
        "notes": list(outcomes.notes),
    }


def check_metrics(cases: list[Case], metrics: Sequence[str]) -> None:
    """Before a long run, try the metrics under each ruleset or variant, as they may differ."""
    by_rules = {
        labels.get("rules", labels.get("variant")): (labels, case)
        for labels, case in reversed(cases)
    }
    for labels, case in by_rules.values() if metrics else ():
        with within(place_of(labels)) if len(by_rules) > 1 else nullcontext():
            figures_of(one_trial(case)).labelled(metrics)
