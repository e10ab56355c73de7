"""Fair prices: the costs that a roster's own trend gives to its ratings."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from fairfight.bushido.abilities import registry
from fairfight.bushido.analysis.prices.price_line import LEVEL, HeldOut, PriceLine
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.engine.rows import Array

LEAST_COSTED = 4
LEAST_PLAIN = 8  # melee-only models, for the line to rest on them alone
TOLERANCE = 0.1
LEAST_R_SQUARED = 0.3  # below it, an interval is almost the whole range of costs
_FAR_BEYOND = 1.5
_WIDE = 2  # an interval whose top is this many times its bottom

OVER, UNDER, FAIR = "over-priced", "under-priced", "fair"
MORE, UNCLEAR, UNPRICED = "pays for more than melee", "too close to call", "not priced"
TOO_WEAK = "The fit is too weak to call any cost right or wrong."
MELEE_ALONE = (
    "A price is for melee alone, one against one: nothing for speed, shooting, feats, scenarios "
    "or numbers. It follows this roster's own costs."
)


def not_modelled(model: Profile, rules: Rules) -> tuple[list[str], bool]:
    """What on its card a duel does not use, and whether any of that plainly matters."""
    records = {trait: registry.record(trait.name) for trait in model.traits}
    named = {trait: each for trait, each in records.items() if not (each.modelled or each.size)}
    chief = [
        *["ranged weapon"] * bool(model.ranged),
        *(str(trait) for trait, each in named.items() if each.pays_beyond_a_duel),
        *(name for name, _ in model.specials if not rules.find_special(name)),
        *model.unmodelled,
    ]
    minor = [str(trait) for trait, each in named.items() if not each.pays_beyond_a_duel]
    return list(dict.fromkeys([*chief, *minor])), bool(chief)


class Pricing(NamedTuple):
    """`table` has each model's price, interval and verdict, and `note` says what they rest on."""

    table: pd.DataFrame
    note: str
    line: PriceLine | None = None
    held_out: HeldOut | None = None
    too_weak: bool = True  # to call any cost right or wrong


def price_models(costs: Array, ratings: Array, beyond: Array) -> Pricing:
    """A missing cost is NaN. `beyond` marks the models that pay for more than melee."""
    # Sixteen copies of one peasant are one opinion of what a peasant costs. The sorting also
    # keeps the roster's order from mattering.
    kinds, kind_of = np.unique(
        np.column_stack([np.nan_to_num(costs), ratings, beyond]), axis=0, return_inverse=True
    )
    used, basis = _basis(kinds[:, 0] > 0, kinds[:, 2] > 0)
    if (costs > 0).sum() > (kinds[:, 0] > 0).sum():
        basis += " Models that fight and cost alike count once."
    known_costs, known_ratings = kinds[used, 0], kinds[used, 1]
    unpriced = _table(costs, np.full((len(costs), 3), np.nan), beyond, too_weak=True)
    if used.sum() < LEAST_COSTED or np.ptp(known_costs) == 0:
        why = f"No prices: they need {LEAST_COSTED} models with a cost, not all the same."
        return Pricing(unpriced, why)

    line, held_out = (
        PriceLine.fit(known_ratings, known_costs),
        HeldOut.of(known_ratings, known_costs),
    )
    if line.slope <= 0:
        why = "No prices: in this roster, a higher cost does not buy a better fighter"
        return Pricing(unpriced, f"{why}, so no cost can be called right or wrong.", None, held_out)
    prices = line.prices(kinds[:, 1])
    prices[used] = held_out.prices
    too_weak = held_out.usual_r_squared < LEAST_R_SQUARED
    table = _table(costs, prices[kind_of.ravel()], beyond, too_weak)
    cautions = [TOO_WEAK] if too_weak else _cautions(table, known_costs.max())
    return Pricing(table, " ".join([basis, *cautions]), line, held_out, too_weak)


def _basis(costed: Array, beyond: Array) -> tuple[Array, str]:
    """The models that the line rests on, and the same in words."""
    plain, more = costed & ~beyond, (costed & beyond).sum()
    if more and plain.sum() >= max(LEAST_PLAIN, more):
        return plain, f"The price line rests on the {plain.sum()} melee-only models."
    note = f"The price line rests on the {costed.sum()} models with a cost."
    if more:
        pay = "pays" if more == 1 else "pay"
        note += f" {more} of them {pay} for more than melee, so a pure fighter looks cheap."
    return costed, note


def _cautions(table: pd.DataFrame, dearest: float) -> Iterator[str]:
    yield f"By chance alone, about one fair cost in {1 / (1 - LEVEL):.0f} is outside its interval."
    if np.mean(table["fair_high"] > _WIDE * table["fair_low"]) > 0.5:
        yield f'Most intervals are wide, so "{FAIR}" means only that a cost is near an unsure line.'
    if table["fair_price"].max() > _FAR_BEYOND * dearest:
        yield f"A price far above {dearest:g} follows the line past all of its costs."


def _table(costs: Array, prices: Array, beyond: Array, too_weak: bool) -> pd.DataFrame:
    """A cost is wrong only if it is both outside the interval and well off the fair price."""
    fair, low, high = prices.T
    near = abs(costs - fair) <= TOLERANCE * fair
    cases = {
        UNPRICED: ~(costs > 0) | np.isnan(fair),
        UNCLEAR: np.full(len(costs), too_weak),
        UNDER: (costs < low) & ~near,
        MORE: beyond,
        FAIR: near,
        OVER: costs > high,
    }
    return pd.DataFrame(
        {
            "fair_price": fair,
            "fair_low": low,
            "fair_high": high,
            "cost_to_fair": np.where(costs > 0, costs / fair, np.nan),
            "verdict": np.select(list(cases.values()), list(cases), UNCLEAR),
        }
    )
