"""Why a model has its verdict, in a sentence with the numbers."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from fairfight.bushido.analysis.prices import verdicts
from fairfight.bushido.analysis.prices.display import interval, rice

_LIMIT = f"{verdicts.TOLERANCE:.0%}"
_BECAUSE = {
    verdicts.OVER: f"and over {_LIMIT} off, with nothing on its card that plainly explains it",
    verdicts.UNDER: f"and over {_LIMIT} off, so it is cheap for its melee alone",
    verdicts.FAIR: f"and a cost within {_LIMIT} counts as fair",
    verdicts.UNCLEAR: "so the gap may be only the usual scatter of this roster's costs",
    verdicts.MORE: "but its card has more than a duel measures, so it is never called over-priced",
}
_TOO_WEAK = "but the fit is too weak to call any cost right or wrong"


def reason(row: Mapping[Any, Any], pricing: verdicts.Pricing) -> str:
    """`row` is one of a tournament's table."""
    if pricing.line is None:
        return pricing.note
    cost, price = row["cost"], rice(row["fair_price"])
    if row["verdict"] == verdicts.UNPRICED:
        lack = "It has no cost" if pd.isna(cost) else f"A cost of {cost:g} cannot be judged"
        return f"{lack}. Its melee price is {price}, with a 95% interval of {interval(row)}."
    off = row["cost_to_fair"] - 1
    gap = f"{abs(off):.0%} {'over' if off > 0 else 'under'}" if abs(off) >= 0.005 else "level with"
    place = "below" if cost < row["fair_low"] else "above" if cost > row["fair_high"] else "inside"
    because = _TOO_WEAK if pricing.too_weak else _BECAUSE[row["verdict"]]
    return (
        f"It costs {cost:g}, {gap} its melee price of {price}. That is {place} the 95% interval "
        f"of {interval(row)}, {because}."
    )
