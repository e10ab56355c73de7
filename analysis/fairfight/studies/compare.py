"""Variants of a scenario against the first of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from fairfight.common.display import as_card
from fairfight.common.errors import InputError, within
from fairfight.common.progress import progress_bar, working
from fairfight.common.threads import in_order, submitted
from fairfight.engine.dice.streams import Batch, batches
from fairfight.engine.outcomes.intervals import Estimate
from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.outcomes.tally import Tally
from fairfight.engine.running.executors import in_tasks, settle_executor
from fairfight.engine.running.finished_pieces import Folder, Keep, Piece
from fairfight.engine.running.run import checked, missed_precision, trial_range
from fairfight.engine.running.sharing import even_size, in_processes, largest_size, processes_for
from fairfight.engine.scenario import (
    Mechanic,
    Scenario,
    default_trials,
    describe,
    mechanic_of,
    paired_mechanic_of,
)
from fairfight.studies.display import comparison_card
from fairfight.studies.method import Method, Metrics, figure, metric_list, provenance, tidy
from fairfight.studies.paired import LEAST_BATCHES, PairedBatches

if TYPE_CHECKING:
    import pandas as pd

MOST_VARIANTS = 100
TOO_CLOSE = "too close to call"
_FLOAT_NOISE = 1e-12
_NONE = Estimate(0, 0, 0)


class _Figure(NamedTuple):
    label: str
    is_chance: bool
    means: list[Estimate]  # for each variant
    differences: list[Estimate]


@working("comparing")
def compare(
    variants: Mapping[str, Scenario],
    *,
    metrics: Metrics = None,
    method: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    precision: float | None = None,
    keep: Folder = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Set variants of a scenario against the first of them.

    The exact method is used if it is quick for every variant. Otherwise all are sampled, on the
    same dice.

    Parameters
    ----------
    variants : dict of str to Scenario
        From 2 to 100, the baseline first.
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
    keep : str or path, optional
        A folder of finished pieces, so that a later run does only what is new.
    executor : concurrent.futures.Executor, optional
        Does the work in place of this machine's cores. A Dask client serves too.

    Returns
    -------
    pandas.DataFrame
        A row for each variant and metric. `verdict` is `higher`, `lower`, `same` or `too close to
        call`.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> hit = bushido.Damage(3, special="combo")
    >>> variants = {"Combo": hit, "plain": hit.replace(special=None)}
    >>> ff.compare(variants, metrics="wounds")["verdict"].tolist()
    ['baseline', 'lower']
    """
    check_variants(variants)
    executor, kept, asked = settle_executor(executor), Keep(keep), metric_list(metrics)
    how = Method.settle(method, trials, kept.seed(seed), workers, precision)
    names, scenarios = list(map(str, variants)), list(map(checked, variants.values()))
    check_trials(scenarios, how)
    work = partial(_compared, names, scenarios, asked, how, executor)
    found = kept.once(work, "comparison", names, scenarios, asked, how.key)
    table = tidy(
        found["rows"], "Baseline", scenarios[0], found["notes"], found["chances"], scenarios
    )
    return as_card(table, comparison_card)


def _compared(
    names: list[str],
    scenarios: list[Scenario],
    asked: list[str] | None,
    how: Method,
    executor: Executor | None,
) -> Piece:
    answers = _exact_answers(names, scenarios, asked, how, executor)
    if len(answers) == len(scenarios):
        figures = _figures(names, answers, asked, None)
    else:
        answers, figures = _sampled(names, scenarios, asked, how, executor)

    rows = [
        {
            "variant": name,
            "metric": each.label,
            **figure(each.means[place]),
            "difference": float(each.differences[place]),
            "difference_low": each.differences[place].low,
            "difference_high": each.differences[place].high,
            "verdict": _verdict(each.differences[place]) if place else "baseline",
            **provenance(answers[place]),
        }
        for place, name in enumerate(names)
        for each in figures
    ]
    notes = [
        note if all(note in other.notes for other in answers) else f"[{name}] {note}"
        for name, answer in zip(names, answers, strict=True)
        for note in answer.notes
    ]
    return {"rows": rows, "notes": notes, "chances": [f.label for f in figures if f.is_chance]}


def check_variants(variants: object) -> None:
    if not isinstance(variants, Mapping) or not 2 <= len(variants) <= MOST_VARIANTS:
        raise InputError(f"a comparison takes 2 to {MOST_VARIANTS} variants, each with a name")


def check_trials(scenarios: Iterable[Scenario], how: Method) -> None:
    if how.name == "exact" or how.trials is None or how.trials >= LEAST_BATCHES:
        return
    if how.name != "auto" or not all(mechanic_of(each).exact_is_quick for each in scenarios):
        raise InputError(f"a sampled comparison needs at least {LEAST_BATCHES} trials")


def _exact_answers(
    names: list[str],
    scenarios: list[Scenario],
    asked: list[str] | None,
    how: Method,
    executor: Executor | None,
) -> list[Outcomes]:
    """As far as the first variant that has none."""
    answers: list[Outcomes] = []
    if how.name == "monte-carlo":
        return answers
    if executor is None:
        work = in_order(how.exact, scenarios, 1)
    else:
        work = submitted(how.exact, scenarios, executor, MOST_VARIANTS)
    with progress_bar(len(scenarios), "variants") as bar, closing(work):
        for name in names:
            with within(f"in the variant {name}"):
                if (answer := next(work)) is None:
                    break
                if asked:  # a misspelt metric need not wait for the other variants
                    figures_of(answer).labelled(asked)
            answers.append(answer)
            bar.update()
    return answers


def _sampled(
    names: list[str],
    scenarios: list[Scenario],
    asked: list[str] | None,
    how: Method,
    executor: Executor | None,
) -> tuple[list[Outcomes], list[_Figure]]:
    default = min(default_trials(scenario) for scenario in scenarios)
    least, most = trial_range(how.trials, how.precision, None, None, default)
    check_trials(scenarios, replace(how, name="monte-carlo"))
    mechanics = [paired_mechanic_of(scenario) for scenario in scenarios]
    abouts = [describe(scenario) for scenario in scenarios]
    # The intervals go by this size, so it is the same with an executor as without.
    largest = min(largest_size(each, finely=True) for each in mechanics)
    size = min(min(most, 10 * least) // LEAST_BATCHES, largest)
    pairs = [PairedBatches() for _ in scenarios]
    twins = [
        scenario is scenarios[0] or mechanic.plays_like(mechanics[0])
        for scenario, mechanic in zip(scenarios, mechanics, strict=True)
    ]

    # A small batch of fights costs nearly as much as a large one, so it is cut up afterwards.
    cut_up = not any(mechanic.exact_is_quick for mechanic in mechanics)
    count = 1 if executor else processes_for(scenarios, most, how.workers)
    per_play = even_size(most, largest, count, size) if cut_up else size

    work, part = batches(how.seed, most, per_play), size if cut_up else None
    if count > 1:
        play = partial(_played_anew, scenarios, part)
        results = in_processes(play, work, count, may_stop=bool(how.precision))
    elif executor is None:
        results = in_order(partial(_played, mechanics, part), work, how.workers)
    else:
        results = in_tasks(partial(_played_elsewhere, scenarios, part), work, executor, small=True)

    def difference(place: int, label: str, step: float) -> Estimate:
        return pairs[place].difference(label, 0 if twins[place] else step)

    def so_far(totals: list[Tally]) -> tuple[list[Outcomes], list[_Figure], float]:
        answers = [
            Outcomes(t, a, pairs[0].trials, how.seed) for t, a in zip(totals, abouts, strict=True)
        ]
        figures = _figures(names, answers, asked, difference)
        return answers, figures, max((d.high - d.low) / 2 for f in figures for d in f.differences)

    totals: list[Tally] = []
    with progress_bar(most, "trials") as bar, closing(results):
        for tallies in chain.from_iterable(results):
            played = int(tallies[0].weights.sum())
            sums = []
            for name, tally, about in zip(names, tallies, abouts, strict=True):
                with within(f"in the variant {name}"):
                    sums.append(
                        figures_of(Outcomes(tally, about, played, partial=True)).totals(asked)
                    )
            for pair, own in zip(pairs, sums, strict=True):
                pair.add(played, sums[0], own)
            totals = list(map(Tally.__add__, totals, tallies) if totals else tallies)
            bar.update(played)
            due = pairs[0].batches % LEAST_BATCHES == 0
            if how.precision is not None and due and so_far(totals)[2] <= how.precision:
                break
    widest = so_far(totals)[2]
    if how.precision is not None and widest > how.precision:
        missed = missed_precision(how.precision, most, widest)
        abouts = [replace(about, notes=(*about.notes, missed)) for about in abouts]
    return so_far(totals)[:2]


def _played(mechanics: list[Mechanic], part: int | None, batch: Batch) -> list[list[Tally]]:
    """Every variant's tally, for the batch or for each `part` of it."""
    if part is None:
        return [[mechanic.tally(batch) for mechanic in mechanics]]
    played = [mechanic.trials(batch) for mechanic in mechanics]
    return [
        [Tally.of({m: rows[start : start + part] for m, rows in each.items()}) for each in played]
        for start in range(0, batch.size, part)
    ]


def _played_elsewhere(
    scenarios: list[Scenario], part: int | None, work: list[Batch]
) -> list[list[list[Tally]]]:
    mechanics = [paired_mechanic_of(scenario) for scenario in scenarios]
    return [_played(mechanics, part, batch) for batch in work]


def _played_anew(scenarios: list[Scenario], part: int | None, batch: Batch) -> list[list[Tally]]:
    return _played_elsewhere(scenarios, part, [batch])[0]


def _figures(
    names: list[str],
    answers: list[Outcomes],
    asked: list[str] | None,
    paired: Callable[[int, str, float], Estimate] | None,
) -> list[_Figure]:
    shared = [m for m in answers[0].metrics if all(m in other.metrics for other in answers)]
    if not (asked or shared):
        raise InputError("the variants have no metric in common")
    figures = []
    for metric in asked or shared:
        by_variant = []
        for name, answer in zip(names, answers, strict=True):
            with within(f"in the variant {name}"):
                by_variant.append(figures_of(answer).estimates(metric))
        for label in dict.fromkeys(label for found in by_variant for label in found):
            means = [
                found.get(label, answer.chance("False"))  # a name that this variant lacks
                for found, answer in zip(by_variant, answers, strict=True)
            ]
            is_chance = label != metric or figures_of(answers[0]).is_chance(metric)
            if paired:
                step = 1.0 if is_chance else _range_of(metric, answers)
                differences = [paired(place, label, step) for place in range(len(answers))]
            else:
                gaps = [mean - means[0] for mean in means]
                differences = [Estimate(g, g, g) if abs(g) > _FLOAT_NOISE else _NONE for g in gaps]
            figures.append(_Figure(label, is_chance, means, differences))
    return figures


def _range_of(metric: str, answers: list[Outcomes]) -> float:
    """How far apart the values that came up lie, or 1 if they were all the same."""
    seen = [
        figures_of(answer).column(metric)[figures_of(answer).tally.weights > 0]
        for answer in answers
    ]
    return float(max(map(max, seen))) - float(min(map(min, seen))) or 1.0


def _verdict(difference: Estimate) -> str:
    if difference.low > 0:
        return "higher"
    if difference.high < 0:
        return "lower"
    return "same" if difference.low == difference.high else TOO_CLOSE
