"""Verdicts as a person reads them: "pays for more than melee" does not say where a cost stands."""

import numpy as np
import pandas as pd

from fairfight.bushido.analysis.prices import verdicts

OTHER_RULES = "has other rules"
DEAR, PERHAPS_DEAR, PERHAPS_CHEAP, IN_LINE = (
    f"{words}; {OTHER_RULES}"
    for words in ("dear for its melee", "perhaps dear", "perhaps cheap", "in line for melee")
)
# The costs that are clearly outside their intervals.
CLEAR = (verdicts.OVER, verdicts.UNDER, DEAR)

_LIMIT = f"{verdicts.TOLERANCE:.0%}"
# What calls for a decision comes first.
MEANINGS = {
    verdicts.OVER: "clearly above its interval",
    verdicts.UNDER: "clearly below its interval",
    DEAR: "clearly above its interval, but its other rules may earn that",
    verdicts.UNCLEAR: "it cannot be told right or wrong",
    PERHAPS_DEAR: f"over {_LIMIT} above its melee price, which may be chance",
    PERHAPS_CHEAP: f"over {_LIMIT} below its melee price, which may be chance",
    IN_LINE: f"within {_LIMIT} of its melee price",
    verdicts.FAIR: f"within {_LIMIT} of its melee price",
    verdicts.UNPRICED: "no cost to judge, or no price to judge it by",
}


def as_shown(table: pd.DataFrame) -> pd.DataFrame:
    """A tournament's table, with each model's standing in place of its verdict."""
    costs = table["cost"].to_numpy(float, na_value=np.nan)
    prices = table[["fair_price", "fair_low", "fair_high"]].to_numpy()
    near, _, above = verdicts.placed(costs, prices)
    own = np.select(
        [near, above, costs > prices[:, 0]], [IN_LINE, DEAR, PERHAPS_DEAR], PERHAPS_CHEAP
    )
    return table.assign(verdict=table["verdict"].mask(table["verdict"] == verdicts.MORE, own))
