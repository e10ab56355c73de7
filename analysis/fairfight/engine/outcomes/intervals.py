"""95% intervals for sampled chances and means."""

from typing import Self

import numpy as np

from fairfight.common.rounding import written
from fairfight.engine.rows import Array

_TAIL = 0.025


class Estimate(float):
    """A mean or a chance: a float with a 95% interval.

    Parameters
    ----------
    value : float
        The figure itself.
    low, high : float
        The ends of its interval, which are also attributes.

    Examples
    --------
    >>> import fairfight as ff
    >>> chance = ff.Estimate(0.25, 0.2, 0.3)
    >>> 4 * chance, chance.high
    (1.0, 0.3)
    """

    low: float
    high: float

    def __new__(cls, value: float, low: float, high: float) -> Self:
        estimate = super().__new__(cls, value)
        estimate.low, estimate.high = float(low), float(high)
        return estimate

    def __getnewargs__(self) -> tuple[float, float, float]:  # type: ignore[override]
        return float(self), self.low, self.high

    def __repr__(self) -> str:
        if self.low == self.high:
            return repr(float(self))
        value, interval = written(self, self.low, self.high)
        return f"{value} (95%: {interval})"


def chance_interval(seen: Array, trials: float) -> tuple[Array, Array]:
    """Clopper and Pearson's exact interval, which covers at least 95% however rare the event."""
    from scipy.special import betaincinv

    missed = trials - seen
    low = np.where(seen > 0, betaincinv(seen, missed + 1, _TAIL), 0.0)
    high = np.where(missed > 0, betaincinv(seen + 1, missed, 1 - _TAIL), 1.0)
    return low, high


def mean_interval(values: Array, counts: Array, complete: bool) -> tuple[float, float]:
    """Student's interval, with each end worked out as if one more trial had landed at its extreme.

    The plain interval is too narrow when a few rare trials carry the mean, and has no width when
    none came up. The extra trial mends both, and fades as the trials grow. `values` ascend, and
    are all the possible ones if `complete`.
    """
    seen = values[counts > 0]
    if len(seen) > 1:
        least, most = seen[0], seen[-1]
    elif complete:
        least, most = values[0], values[-1]
    else:
        least, most = seen[0] - (seen[0] != 0), seen[0] + 1
    low, high = _end(values, counts, least, -1), _end(values, counts, most, +1)
    if complete:
        return max(low, values[0]), min(high, values[-1])
    return (max(low, 0) if least >= 0 else low), high


def student(freedom: float) -> float:
    """How many standard errors a 95% interval reaches on each side."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - _TAIL))


def _end(values: Array, counts: Array, extreme: float, side: int) -> float:
    values, counts = np.append(values, extreme), np.append(counts, 1)
    trials = counts.sum()
    mean = np.average(values, weights=counts)
    error = np.sqrt(np.average((values - mean) ** 2, weights=counts) / (trials - 1))
    return float(mean + side * student(trials - 1) * error)
