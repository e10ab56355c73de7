"""Several expressions side by side, with the chance that each beats each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.common.display import in_words
from fairfight.common.errors import InputError, quoted
from fairfight.common.progress import working
from fairfight.common.rounding import Cell, Shown, written
from fairfight.dice.scenario import roll
from fairfight.engine.outcomes.intervals import Estimate, chance_interval
from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.running.run import simulate
from fairfight.engine.scenario import Scenario, describe
from fairfight.studies.answer import Answer
from fairfight.studies.method import Method, Metrics, figure, metric_list, provenance, tidy
from fairfight.studies.overlay import plot_distributions
from fairfight.studies.plots import MOST_LINES

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_FLOAT_NOISE = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class RollComparison(Answer):
    outcomes: Mapping[str, Outcomes]

    def plot(self, ax: Axes | None = None, *, footer: bool = True, kind: str = "exactly") -> Axes:
        """Overlay the totals. `kind` is `exactly`, `at_least` or `at_most`."""
        return plot_distributions(self.outcomes, "total", ax, kind=kind, footer=footer)


@working("comparing")
def compare_rolls(
    expressions: Iterable[str | Scenario],
    *,
    metrics: Metrics = None,
    method: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    precision: float | None = None,
) -> RollComparison:
    """Set several rolls side by side, each with the chance that it beats each other.

    Parameters
    ----------
    expressions : list of str or Scenario
        From 1 to 20: dice notation, or what `roll` makes of some with named values.
    metrics : str or list of str, optional
        Sums or conditions to give beside the mean, such as `"total >= 10"`.
    method : {'auto', 'exact', 'monte-carlo'}, optional
        By default exact where that is quick, unless `trials` or `precision` is given.
    trials : int, optional
        For each roll that is sampled.
    seed : int, optional
        Repeats a result, on any number of workers. One is drawn if it is left out.
    workers : int, optional
        Cores to use; all by default.
    precision : float, optional
        Sample until the interval of each mean has this half-width.

    Returns
    -------
    Answer
        Its `table` has a row for each `expression` and `metric`: `total`, and then `beats` and
        `ties` for each roll that it is set `against`. It also has the `outcomes` of each
        expression, and its `plot` takes a `kind`, as theirs does.

    Examples
    --------
    >>> import fairfight as ff
    >>> ff.compare_rolls(["2d6", "d12"]).finding
    '2d6 has the highest mean, 7.0000. It beats d12 50.00% of the time, ties 8.33% and loses 41.67%.'
    """  # noqa: E501
    rolls, how = _named(expressions), Method.settle(method, trials, seed, workers, precision)
    asked = list(dict.fromkeys(["total", *(metric_list(metrics) or ())]))
    outcomes = {name: _answer(each, n, how) for n, (name, each) in enumerate(rolls.items())}
    figures = {
        (name, metric, ""): each.mean(metric) for name, each in outcomes.items() for metric in asked
    }
    for one, other in permutations(outcomes, 2):
        beats, ties = _beats_and_ties(outcomes[one], outcomes[other])
        figures |= {(one, "beats", other): beats, (one, "ties", other): ties}
    rows = [
        {"expression": name, "metric": metric, "against": against, **figure(estimate)}
        | _provenance(outcomes[name], outcomes.get(against), how)
        for (name, metric, against), estimate in figures.items()
    ]
    first = figures_of(next(iter(outcomes.values())))
    chances = [*filter(first.is_chance, asked), "beats", "ties"]
    table = _table(rows, rolls, outcomes, chances)

    def cell(name: str, metric: str, against: str = "") -> Cell:
        each = figures[name, metric, against]
        return written(each, each.low, each.high, percent=metric in chances)

    opponents = list(rolls) if len(rolls) > 1 else []
    shown: Shown = (
        ["roll", "mean", "spread", *asked[1:], *(f"beats {name}" for name in opponents)],
        [
            [
                (name, ""),
                cell(name, "total"),
                (f"{figures_of(each).spread('total')['std']:.2f}", ""),
                *(cell(name, metric) for metric in asked[1:]),
                *(("-", "") if name == o else cell(name, "beats", o) for o in opponents),
            ]
            for name, each in outcomes.items()
        ],
    )
    best, *rest = sorted(rolls, key=lambda name: -round(figures[name, "total", ""], 9))
    finding = f"{best} has a mean of {in_words(cell(best, 'total'))}."
    if rest:
        top, second = figures[best, "total", ""], figures[rest[0], "total", ""]
        finding = f"{best} has the highest mean, {in_words(cell(best, 'total'))}."
        if top.low - second.high <= _FLOAT_NOISE * max(1, abs(top)):
            is_exact = top.low == top.high and second.low == second.high
            level = "share the highest mean" if is_exact else "are too close to call on the mean"
            finding = f"{best} and {rest[0]} {level}, {in_words(cell(best, 'total'))}. {best}"
        else:
            finding += " It"
        finding += (
            f" beats {rest[0]} {cell(best, 'beats', rest[0])[0]} of the time, ties "
            f"{cell(best, 'ties', rest[0])[0]} and loses {cell(rest[0], 'beats', best)[0]}."
        )

    def draw(ax: Axes, footer: bool) -> Axes:
        return plot_distributions(outcomes, "total", ax, footer=footer)

    return RollComparison(finding, table, outcomes, _shown=shown, _draw=draw)


def _named(expressions: Iterable[str | Scenario]) -> dict[str, Scenario]:
    is_list = isinstance(expressions, Iterable) and not isinstance(expressions, str)
    given: list[Any] = list(expressions) if is_list else [expressions]
    if not 1 <= len(given) <= MOST_LINES:
        raise InputError(f"give 1 to {MOST_LINES} expressions to compare, not {len(given)}")
    named = {}
    for each in given:
        scenario = each if isinstance(each, Scenario) else roll(each)
        name = describe(scenario).title
        if "expression" not in describe(scenario).inputs:
            raise InputError(f"{quoted(name)} is no dice notation; use ff.compare for it")
        while name in named:
            name += " (again)"
        named[name] = scenario
    return named


def _answer(scenario: Scenario, number: int, how: Method) -> Outcomes:
    """Each has a seed of its own, as one roll is set against another that is independent of it."""
    if outcomes := how.exact(scenario):
        return outcomes
    seed = (how.seed + number) % 2**64
    return simulate(scenario, how.trials, seed=seed, workers=how.workers, precision=how.precision)


def _provenance(one: Outcomes, other: Outcomes | None, how: Method) -> dict[str, Any]:
    """With the seed that repeats the whole comparison."""
    source = other if other and other.trials and not one.trials else one
    return provenance(source) | {"seed": source.trials and how.seed, "notes": " ".join(one.notes)}


def _beats_and_ties(one: Outcomes, other: Outcomes) -> tuple[Estimate, Estimate]:
    (mine, my_weights), (theirs, weights) = (figures_of(o).margin("total") for o in (one, other))
    below = np.append(0, weights.cumsum()) / weights.sum()
    under, up_to = (below[theirs.searchsorted(mine, side)] for side in ("left", "right"))
    # Setting every trial against every other is at least as precise as pairing them off.
    trials = min((each.trials for each in (one, other) if each.trials), default=0)

    def estimate(shares: Any) -> Estimate:
        chance = min(1.0, float(shares @ my_weights / my_weights.sum()))
        if not trials:
            return Estimate(chance, chance, chance)
        return Estimate(chance, *map(float, chance_interval(np.array(chance * trials), trials)))

    return estimate(under), estimate(up_to - under)


def _table(
    rows: list[dict[str, Any]],
    rolls: Mapping[str, Scenario],
    outcomes: Mapping[str, Outcomes],
    chances: Sequence[str],
) -> pd.DataFrame:
    notes = [
        note if all(note in other.notes for other in outcomes.values()) else f"[{name}] {note}"
        for name, each in outcomes.items()
        for note in each.notes
    ]
    table = tidy(rows, "", next(iter(rolls.values())), notes, chances)
    table.attrs |= {"title": " against ".join(rolls), "inputs": {"expressions": list(rolls)}}
    return table
