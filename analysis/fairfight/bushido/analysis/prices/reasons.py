"""Why a model has its verdict, in a sentence with the numbers."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from fairfight.bushido.analysis.prices import standings, verdicts
from fairfight.bushido.analysis.prices.display import interval, rice
from fairfight.bushido.cards.profile import Profile, notes_of
from fairfight.bushido.cards.roster import LEFT_UNPRICED

_LIMIT = f"{verdicts.TOLERANCE:.0%}"
_BECAUSE = {
    verdicts.OVER: f"and over {_LIMIT} off, with nothing on its card that plainly explains it",
    verdicts.UNDER: f"and over {_LIMIT} off, so it is cheap for its melee alone",
    verdicts.FAIR: f"and a cost within {_LIMIT} counts as fair",
    verdicts.UNCLEAR: "so the gap may be only the usual scatter of this roster's costs",
    standings.DEAR: "so its other rules must earn the gap; it is never called over-priced",
    standings.PERHAPS_DEAR: "so the gap may be its other rules, or only the usual scatter of costs",
    standings.PERHAPS_CHEAP: "so the gap may be only the usual scatter of this roster's costs",
    standings.IN_LINE: f"and within {_LIMIT}, so it pays little or nothing for its other rules",
}
_ROUNDING = "but by no more than the half point that rounding a cost can explain"

_TOO_WEAK = "but the fit is too weak to call any cost right or wrong"


def reason(row: Mapping[Any, Any], model: Profile, pricing: verdicts.Pricing) -> str:
    """`row` is the model's in a tournament's table, as it is shown."""
    if pricing.line is None:
        return pricing.note
    cost, price = row["cost"], rice(row["fair_price"])
    if row["verdict"] == verdicts.UNPRICED:
        lack = _no_cost(model) if pd.isna(cost) else f"A cost of {cost:g} cannot be judged"
        return f"{lack}. Its melee price is {price}, with a 95% interval of {interval(row)}."
    off = row["cost_to_fair"] - 1
    gap = f"{abs(off):.0%} {'over' if off > 0 else 'under'}" if abs(off) >= 0.005 else "level with"
    place = "below" if cost < row["fair_low"] else "above" if cost > row["fair_high"] else "inside"
    because = _TOO_WEAK if pricing.too_weak else _BECAUSE[row["verdict"]]
    is_unsure = row["verdict"] in (
        verdicts.UNCLEAR,
        standings.PERHAPS_DEAR,
        standings.PERHAPS_CHEAP,
    )
    if is_unsure and place != "inside" and not pricing.too_weak:
        because = _ROUNDING
    return (
        f"It costs {cost:g}, {gap} its melee price of {price}. That is {place} the 95% interval "
        f"of {interval(row)}, {because}."
    )


def _no_cost(model: Profile) -> str:
    for note in notes_of(model):
        if note.startswith(LEFT_UNPRICED):
            why = note.removeprefix(LEFT_UNPRICED).removesuffix(".")
            return f"It has no cost of its own, as {why}"
    return "It has no cost"
