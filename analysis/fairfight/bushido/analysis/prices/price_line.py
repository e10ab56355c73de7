"""The line of log cost against rating, and how well it foretells a cost that it has not seen."""

from typing import NamedTuple, Self

import numpy as np
from scipy import stats

from fairfight.engine.rows import Array

LEVEL = 0.95
_GROSS = 6  # robust standard deviations; chance alone all but never puts a cost this far out
_LEAST_SCREENED = 8  # with fewer, the robust deviation is itself too unsure
_LEAST_SCATTER = 0.01  # no cost is set more finely than this
_ROUNDING = 1e-9


class PriceLine(NamedTuple):
    """A least-squares fit, about the mean rating."""

    mean_rating: float
    mean_log_cost: float
    slope: float
    scatter: float  # the standard deviation of log cost about the line
    models: int
    rating_squares: float

    @classmethod
    def fit(cls, ratings: Array, costs: Array) -> Self:
        """From three models or more. A grossly wrong cost is left out, as it would hide others."""
        usual = _usual(ratings, np.log(costs))
        x, y = ratings[usual], np.log(costs[usual])
        dx, dy = x - x.mean(), y - y.mean()
        squares = max(float(dx @ dx), _ROUNDING)
        slope = float(dx @ dy) / squares
        scatter = np.sqrt(np.square(dy - slope * dx).sum() / (len(x) - 2))
        return cls(x.mean(), y.mean(), slope, max(scatter, _LEAST_SCATTER), len(x), squares)

    def prices(self, ratings: Array) -> Array:
        """A row for each rating: the price, and the ends of Student's prediction interval."""
        lead = ratings - self.mean_rating
        error = self.scatter * np.sqrt(1 + 1 / self.models + lead**2 / self.rating_squares)
        reach = stats.t.ppf((1 + LEVEL) / 2, self.models - 2) * error
        middle = self.mean_log_cost + self.slope * lead
        with np.errstate(over="ignore"):
            return np.exp(np.column_stack([middle, middle - reach, middle + reach]))


def _usual(x: Array, y: Array) -> Array:
    """Which points lie near Theil and Sen's line, which a few wrong ones do not move."""
    if len(x) < _LEAST_SCREENED or np.ptp(x) == 0:
        return np.ones(len(x), bool)
    off = y - stats.theilslopes(y, x).slope * x
    off -= np.median(off)
    # The quartile, not the median, since costs in whole Rice often lie exactly on one line.
    deviation = np.quantile(abs(off), 0.75) / stats.norm.ppf(0.875)
    near: Array = abs(off) <= _GROSS * max(deviation, _LEAST_SCATTER)
    # Where most models share one cost, the few others are the trend, and not slips from it.
    follows_a_line = off[near].var() + _LEAST_SCATTER**2 < y[near].var() / 2
    return near if follows_a_line else np.ones(len(x), bool)


class HeldOut(NamedTuple):
    """Each model as priced by the line through all the others."""

    prices: Array
    r_squared: float  # of log cost
    coverage: float
    gross: int  # how many costs are grossly off the line
    usual_r_squared: float  # without those, so that one typing slip does not condemn the fit
    median_gap: float  # between a cost and its price, as a share of the price

    @classmethod
    def of(cls, ratings: Array, costs: Array) -> Self:
        prices = np.concatenate(
            [
                PriceLine.fit(ratings[others], costs[others]).prices(ratings[~others])
                for others in ~np.eye(len(costs), dtype=bool)
            ]
        )
        inside = (prices[:, 1] <= costs) & (costs <= prices[:, 2])
        known, foretold = np.log(costs), np.log(prices[:, 0].clip(1e-300, 1e300))
        usual = _usual(ratings, known)
        return cls(
            prices,
            _r_squared(known, foretold),
            float(inside.mean()),
            int((~usual).sum()),
            _r_squared(known[usual], foretold[usual]),
            float(np.median(abs(np.expm1(known - foretold)))),
        )


def _r_squared(known: Array, foretold: Array) -> float:
    spread = known.var()
    return float(1 - np.mean(np.square(known - foretold)) / spread) if spread > _ROUNDING else 0.0
