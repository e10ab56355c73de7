"""Answering a scenario: by simulation, exactly, or trial by trial."""

from __future__ import annotations

import math
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial, reduce
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING

from fairfight.common.columns import free_name
from fairfight.common.errors import InputError, quoted, whole_number
from fairfight.common.progress import progress_bar, working
from fairfight.common.threads import in_order, settle_workers
from fairfight.engine.dice.streams import Batch, batches, settle_seed
from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.outcomes.tally import Tally, joined
from fairfight.engine.own.traps.wording import announce_traps
from fairfight.engine.running.executors import in_tasks, settle_executor
from fairfight.engine.running.sharing import even_size, in_processes, largest_size, processes_for
from fairfight.engine.scenario import (
    DEFAULT_TRIALS,
    Mechanic,
    Scenario,
    default_trials,
    describe,
    mechanic_of,
    prepared,
)

if TYPE_CHECKING:
    import pandas as pd

_MORE_FOR_PRECISION = 1000
_LEAST_TASKS_A_WORKER, _MOST_A_TASK = 24, 8  # the latter in batches
MOST_TRIALS = 10**12
MOST_SAMPLED_ROWS = 10_000_000


@working("preparing")
def simulate(
    scenario: Scenario,
    trials: int | None = None,
    *,
    seed: int | None = None,
    workers: int | None = None,
    precision: float | None = None,
    metric: str | None = None,
    min_trials: int | None = None,
    executor: Executor | None = None,
) -> Outcomes:
    """Play a scenario many times.

    Parameters
    ----------
    scenario : Scenario
        The question.
    trials : int, optional
        A million by default, and 100,000 for an encounter. With `precision`, the most to play: a
        thousand times as many by default.
    seed : int, optional
        Repeats a result, on any number of workers. One is drawn if it is left out.
    workers : int, optional
        Cores to use; all by default.
    precision : float, optional
        Stop once the interval of `metric`, or of every metric, has this half-width.
    metric : str, optional
        The metric that `precision` watches.
    min_trials : int, optional
        With `precision`, the least to play; a tenth of the usual number by default.
    executor : concurrent.futures.Executor, optional
        Does the work in place of this machine's cores. A Dask client serves too.

    Returns
    -------
    Outcomes
        Every figure has a 95% interval.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import savage
    >>> chance = ff.simulate(savage.TraitRoll("d6"), 100_000, seed=7).chance("success")
    >>> chance.low < 0.75 < chance.high
    True
    """
    scenario, executor = checked(scenario), settle_executor(executor)
    least, most = trial_range(trials, precision, metric, min_trials, default_trials(scenario))
    seed, workers = settle_seed(seed), settle_workers(workers)
    about, mechanic = prepared(scenario)
    announce_traps(about.notes)
    size = largest_size(mechanic, finely=bool(precision or executor))
    work = batches(seed, most, size)
    if executor is None and (count := processes_for([scenario], most, workers)) > 1:
        # A run to a precision keeps its batches, to stop where it would on one worker.
        work = work if precision else batches(seed, most, even_size(most, size, count))
        play = partial(_play_batch, scenario)
        tallies = in_processes(play, work, count, may_stop=bool(precision))
    elif executor is None:
        # Each task wakes this thread, which takes a core and the interpreter's lock from a worker.
        spare = most // (size * workers * _LEAST_TASKS_A_WORKER)
        each = min(max(spare, 1), _MOST_A_TASK) if mechanic.exact_is_quick and not precision else 1
        tasks = iter(lambda: list(islice(work, each)), [])
        tallies = in_order(partial(_merged, mechanic), tasks, workers)
    else:
        # A run to a precision needs each batch's own tally, to stop where it would on one machine.
        merge = precision is None
        tallies = in_tasks(partial(_play_batches, scenario, merge), work, executor, small=not merge)

    total: Tally | None = None
    played, widest = 0, math.inf
    with progress_bar(most, "trials") as bar, closing(tallies):
        for tally in tallies:
            total = tally if total is None else total + tally
            first, size = played == 0, int(tally.weights.sum())
            played += size
            bar.update(size)
            # The first batch is measured too, so that a misspelt metric is refused at once.
            if precision is not None and (first or played >= least):
                widest = _half_width(Outcomes(total, about, played, partial=True), metric)
                if widest <= precision and played >= least:
                    break
                # An interval narrows with the root of the trials.
                bar.total = max(
                    least, played * min(widest / precision, (most / played) ** 0.5) ** 2
                )
    assert total is not None
    if precision is not None and widest > precision:
        about = replace(about, notes=(*about.notes, missed_precision(precision, most, widest)))
    return Outcomes(total, about, played, seed)


def _play_batch(scenario: Scenario, batch: Batch) -> Tally:
    return mechanic_of(scenario).tally(batch)


def _play_batches(scenario: Scenario, merge: bool, work: list[Batch]) -> list[Tally]:
    mechanic = mechanic_of(scenario)
    return [_merged(mechanic, work)] if merge else list(map(mechanic.tally, work))


def _merged(mechanic: Mechanic, work: list[Batch]) -> Tally:
    return reduce(Tally.__add__, map(mechanic.tally, work))


@working("weighing every roll")
def exact(scenario: Scenario) -> Outcomes:
    """Weigh every way that the dice can fall. Where that is out of reach, say so.

    Parameters
    ----------
    scenario : Scenario
        The question.

    Returns
    -------
    Outcomes
        With no sampling error.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import savage
    >>> round(ff.exact(savage.TraitRoll("d6")).chance("success"), 4)
    0.75
    """
    about, mechanic = prepared(checked(scenario))
    outcomes = Outcomes(mechanic.exact(), about)
    announce_traps(outcomes.notes)
    return outcomes


@working("preparing")
def sample(scenario: Scenario, trials: int, *, seed: int | None = None) -> pd.DataFrame:
    """The trials that `simulate` counts for the same seed and number.

    Parameters
    ----------
    scenario : Scenario
        The question.
    trials : int
        Up to 10 million.
    seed : int, optional
        Repeats a result, on any number of workers. One is drawn if it is left out.

    Returns
    -------
    pandas.DataFrame
        A row per trial. Its `attrs` hold the `seed` and the `notes`.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import savage
    >>> ff.sample(savage.TraitRoll("d6"), 5, seed=7).shape
    (5, 4)
    """
    import pandas as pd

    trials = whole_number("the trials of a sample", trials, 1, MOST_SAMPLED_ROWS)
    seed, mechanic = settle_seed(seed), mechanic_of(checked(scenario))
    with progress_bar(trials, "trials") as bar:
        parts = []
        for batch in batches(seed, trials, mechanic.batch_size):
            parts.append(mechanic.trials(batch))
            bar.update(batch.size)
    frame = pd.DataFrame(joined(parts), copy=False)
    frame.index.name = free_name(frame.columns, "trial", "trial_number")
    frame.attrs = {"seed": seed, "notes": describe(scenario).notes}
    announce_traps(frame.attrs["notes"])
    return frame


@working("preparing")
def one_trial(scenario: Scenario) -> Outcomes:
    """Enough of an answer to check a metric's name against, before a long run."""
    return Outcomes(
        mechanic_of(scenario).tally(Batch(0, 0, 1)), describe(scenario), 1, partial=True
    )


def checked(scenario: object) -> Scenario:
    if isinstance(scenario, Scenario):
        return scenario
    if name := getattr(scenario, "__name__", None):
        raise InputError(f"expected a scenario; call it, as in {name}(), and check for @scenario")
    raise InputError(f"expected a scenario, not {quoted(scenario)}")


def trial_range(
    trials: float | None,
    precision: object,
    metric: str | None,
    min_trials: int | None,
    default: int = DEFAULT_TRIALS,
) -> tuple[int, int]:
    if trials is None:
        trials = default * (1 if precision is None else _MORE_FOR_PRECISION)
    most = whole_number("trials", trials, 1, MOST_TRIALS)
    if precision is None:
        if metric is not None or min_trials is not None:
            raise InputError("a metric to watch and a least number of trials need a precision")
        return most, most
    if not isinstance(precision, Real) or not 0 < float(precision) < math.inf:
        raise InputError(f"precision must be a number above 0, not {quoted(precision)}")
    if min_trials is None:
        return min(default // 10, most), most
    return whole_number("the least number of trials", min_trials, 1, most), most


def missed_precision(precision: float, trials: int, half_width: float) -> str:
    return (
        f"The precision of {precision:g} was not reached in {trials:,} trials: "
        f"the half-width is {half_width:.2g}."
    )


def _half_width(outcomes: Outcomes, metric: str | None) -> float:
    figures = figures_of(outcomes).labelled(None if metric is None else [metric])
    return max((each.high - each.low) / 2 for _, each, _ in figures)
