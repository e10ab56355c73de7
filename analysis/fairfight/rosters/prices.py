"""Fair prices: the costs that a roster's own trend gives to its ratings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from fairfight.bushido import traits
from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import Rules
from fairfight.engine.rows import Array

LEAST_COSTED = 4
LEAST_PLAIN = 8  # melee-only models, for the line to rest on them alone
TOLERANCE = 0.1
_RESAMPLES = 1000
_TAIL = 0.025
_FAR_BEYOND = 1.5
_WIDE = 2  # an interval whose top is this many times its bottom

OVER, UNDER, FAIR = "over-priced", "under-priced", "fair"
MORE, UNCLEAR, UNPRICED = "pays for more than melee", "too close to call", "not priced"
MELEE_ALONE = (
    "A price is for melee alone, one against one: nothing for speed, shooting, feats, scenarios "
    "or numbers. It follows this roster's own costs."
)


def not_modelled(model: Profile, rules: Rules) -> tuple[list[str], bool]:
    """What on its card a duel does not use, and whether any of that plainly matters."""
    named = [t for t in model.traits if t.name in (*traits.NOT_MODELLED, *traits.SILENT)]
    chief = [
        *["ranged weapon"] * bool(model.ranged),
        *(str(trait) for trait in named if trait.name in traits.BEYOND_A_DUEL),
        *(name for name, _ in model.specials if not rules.find_special(name)),
        *model.unmodelled,
    ]
    minor = [str(trait) for trait in named if trait.name not in (*traits.BEYOND_A_DUEL, "Small")]
    return list(dict.fromkeys([*chief, *minor])), bool(chief)


class PriceLine(NamedTuple):
    """Rating against log cost: the fit itself, and then each resample's."""

    intercepts: Array
    slopes: Array

    def prices(self, ratings: Array) -> pd.DataFrame:
        """A resample in which cost buys nothing sets no bound on either side."""
        rising = self.slopes > 0
        with np.errstate(over="ignore"):
            costs = np.exp((ratings[:, None] - self.intercepts) / np.where(rising, self.slopes, 1))
        low, high = (
            np.quantile(np.where(rising, costs, bound)[:, 1:], tail, axis=1, method="nearest")
            for bound, tail in ((0, _TAIL), (np.inf, 1 - _TAIL))
        )
        fair = costs[:, 0]
        ends = {"fair_low": np.minimum(low, fair), "fair_high": np.maximum(high, fair)}
        return pd.DataFrame({"fair_price": fair, **ends})


def theil_sen(x: Array, y: Array) -> tuple[float, float]:
    """The median slope between two points, and the line with it that has half the points above."""
    right, left = np.nonzero(x[:, None] > x)
    slope = np.median((y[right] - y[left]) / (x[right] - x[left])) if len(left) else 0.0
    return float(np.median(y - slope * x)), float(slope)


def fit_line(costs: Array, ratings: Array, beyond: Array) -> tuple[PriceLine | None, str]:
    """The line, if there is one, and a note on what it rests on. A missing cost is NaN."""
    # Sixteen copies of one peasant are one opinion of what a peasant costs.
    copies = pd.DataFrame({"c": costs, "r": ratings, "b": beyond}).duplicated().to_numpy()
    used = (costs > 0) & ~copies
    plain = used & ~beyond
    note = f"The price line rests on the {used.sum()} models with a cost."
    if plain.sum() < used.sum():
        if plain.sum() >= max(LEAST_PLAIN, used.sum() / 2):
            used, note = plain, f"The price line rests on the {plain.sum()} melee-only models."
        else:
            more = (used & beyond).sum()
            pay = "pays" if more == 1 else "pay"
            note += f" {more} of them {pay} for more than melee, so a pure fighter looks cheap."
    if (copies & (costs > 0)).any():
        note += " Models that fight and cost alike count once."
    if used.sum() < LEAST_COSTED or np.ptp(costs[used]) == 0:
        return None, f"No prices: they need {LEAST_COSTED} models with a cost, not all the same."
    order = np.lexsort((ratings[used], costs[used]))  # so that the roster's order cannot matter
    x, y = np.log(costs[used][order]), ratings[used][order]
    if theil_sen(x, y)[1] <= 0:
        return None, "No prices: in this roster, a higher cost does not buy a better fighter."
    picks = np.random.default_rng(0).integers(len(x), size=(_RESAMPLES, len(x)))
    line = PriceLine(*np.array([theil_sen(x, y), *(theil_sen(x[p], y[p]) for p in picks)]).T)
    return line, " ".join([note, *_cautions(line, ratings, costs[used].max())])


def _cautions(line: PriceLine, ratings: Array, dearest: float) -> Iterator[str]:
    if np.mean(line.slopes <= 0) > _TAIL:
        yield "Cost and rating are too loosely tied here to put bounds on any price."
        return
    prices = line.prices(ratings)
    if np.mean(prices["fair_high"] > _WIDE * prices["fair_low"]) > 0.5:
        yield f'Most intervals are wide, so "{FAIR}" means only that a cost is near an unsure line.'
    if prices["fair_price"].max() > _FAR_BEYOND * dearest:
        yield f"A price far above {dearest:g} follows the line past all of its costs."


def verdicts(table: pd.DataFrame, beyond: Sequence[bool]) -> Array:
    """A cost is wrong only if it is both outside the interval and well off the fair price."""
    cost, fair = table["cost"].to_numpy(float, na_value=np.nan), table["fair_price"]
    near = abs(cost - fair) <= TOLERANCE * fair
    cases = {
        UNPRICED: ~(cost > 0) | fair.isna(),
        UNDER: (cost < table["fair_low"]) & ~near,
        MORE: np.array(beyond),
        FAIR: near,
        OVER: cost > table["fair_high"],
    }
    return np.select([np.asarray(case) for case in cases.values()], list(cases), UNCLEAR)
