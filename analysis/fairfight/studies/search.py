"""The value of one field that brings a metric nearest to a target."""

from __future__ import annotations

import math
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

from fairfight.common.columns import free_name
from fairfight.common.display import Card, Tabled
from fairfight.common.errors import InputError, quoted
from fairfight.common.progress import working
from fairfight.common.rounding import written
from fairfight.engine.outcomes.intervals import Estimate
from fairfight.engine.outcomes.outcomes import figures_of
from fairfight.engine.running.finished_pieces import Folder
from fairfight.engine.running.run import checked, one_trial
from fairfight.engine.scenario import Scenario
from fairfight.studies.display import sweep_card
from fairfight.studies.grid import points, settle_grid
from fairfight.studies.plots import plot_sweep
from fairfight.studies.sweep import sweep

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_FLOAT_NOISE = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Nearest(Tabled):
    """What `search` found.

    Attributes
    ----------
    value : object
        The value that comes nearest.
    mean : Estimate
        The metric there.
    ties : tuple
        The other values that are as near, or too close to call.
    finding : str
        The same in words.
    table : pandas.DataFrame
        The whole sweep.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import savage
    >>> roll = savage.TraitRoll("d4")
    >>> found = ff.search(roll, "die", "d4, d6, d8", metric="success", target="75%")
    >>> found.value, found.ties
    ('d6', ())
    """

    value: Any
    mean: Estimate
    ties: tuple[Any, ...]
    finding: str
    table: pd.DataFrame

    def plot(self, ax: Axes | None = None, *, footer: bool = True) -> Axes:
        """Chart the metric against the values that were tried.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw; a new figure by default.
        footer : bool, default True
            Whether to give the matchup, method and assumptions below the chart.
        """
        return plot_sweep(self.table, ax=ax, footer=footer)

    def _card(self) -> Card:
        card = sweep_card(self.table)
        return card._replace(title=self.finding, lines=[card.title, *card.lines])


@working("preparing")
def search(
    scenario: Scenario,
    field: str,
    values: Iterable[Any] | str,
    *,
    metric: str,
    target: float | str,
    method: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    precision: float | None = None,
    executor: Executor | None = None,
    keep: Folder = None,
) -> Nearest:
    """Find the value of one field that brings a metric nearest to a target.

    Every value is tried, as the metric may rise and fall.

    Parameters
    ----------
    scenario : Scenario
        The question.
    field : str
        Such as `"b.armour"`.
    values : iterable or str
        Such as `range(7)` or `"0..6"`.
    metric : str
        A metric, sum or condition.
    target : float or str
        Such as `2.5` or `"25%"`.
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
    Nearest
        The value, and the sweep that found it.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import savage
    >>> roll = savage.TraitRoll("d4")
    >>> found = ff.search(roll, "die", "d4, d6, d8", metric="success", target="75%")
    >>> found.value
    'd6'
    """
    grid = settle_grid({field: values})
    goal = read_target(target, points(checked(scenario), grid)[0][1], metric)
    table = sweep(
        scenario,
        grid,
        metrics=[metric],
        method=method,
        trials=trials,
        seed=seed,
        workers=workers,
        precision=precision,
        executor=executor,
        keep=keep,
    )
    percent = metric in table.attrs["chances"]

    gap = (table["mean"] - goal).abs()
    place = int((gap <= gap.min() + _FLOAT_NOISE).argmax())
    best, tried = table.iloc[place], table[field].tolist()
    # A value ties if its interval lets it be as near as the best one might be far.
    could_be = (table["low"] - goal).clip(lower=0) + (goal - table["high"]).clip(lower=0)
    might_be = max(abs(best["low"] - goal), abs(best["high"] - goal))
    ties = [v for v, near in zip(tried, could_be <= might_be + _FLOAT_NOISE, strict=True) if near]
    ties.remove(tried[place])

    found = Estimate(best["mean"], best["low"], best["high"])
    text, interval = written(found, found.low, found.high, percent=percent)
    finding = (
        f"{field} = {tried[place]} brings {metric} nearest to "
        f"{f'{goal * 100:g}%' if percent else f'{goal:g}'}, "
        f"at {text}{f' ({interval})' if interval else ''}."
    )
    if ties:
        how = "Too close to call against" if interval else "Just as near:"
        finding += f" {how} {', '.join(map(str, ties[:12]))}{', ...' * (len(ties) > 12)}."
    if not table["low"].min() - _FLOAT_NOISE <= goal <= table["high"].max() + _FLOAT_NOISE:
        finding += (
            f" Every value tried leaves it {'above' if found > goal else 'below'} the target."
        )
    table[free_name(table.columns, "nearest", "is_nearest")] = table.index == place
    return Nearest(tried[place], found, tuple(ties), finding, table)


def read_target(target: object, scenario: Scenario, metric: str) -> float:
    number = math.nan
    if isinstance(target, str):
        text = target.strip()
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            number = math.nan
    elif isinstance(target, Real):
        number = float(target)
    if not math.isfinite(number):
        raise InputError(f"the target must be a number such as 2.5 or 25%, not {quoted(target)}")
    trial = one_trial(scenario)
    trial.mean(metric)
    if figures_of(trial).is_chance(metric) and not 0 <= number <= 1:
        raise InputError(f"{metric} is a chance, so its target is from 0 to 1, or from 0% to 100%")
    return number
