"""The `dice` that a user's scenario rolls, and the two ways of supplying their faces."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import InputError, whole_number, yes_or_no
from fairfight.common.threads import stop_if_abandoned
from fairfight.engine.dice import rolls
from fairfight.engine.dice.streams import Batch
from fairfight.engine.own.per_trial import PerTrial
from fairfight.engine.rows import Array

MOST_SIDES = 10_000
MOST_POOL_DICE = 100
MOST_ROLLS = 10_000
_MOST_CACHED_DICE = 2**18


class Request(NamedTuple):
    sides: int
    ace: bool = False
    pool: int | None = None

    @property
    def dice(self) -> int:
        return 1 if self.pool is None else self.pool

    def ways(self) -> int:
        if self.pool is None:
            return len(self.every_way())
        return math.comb(self.pool + self.sides - 1, self.pool)

    def every_way(self) -> rolls.Roll[Array]:
        if self.pool is not None:
            # The cache would hold on to 64 of them, at up to 140 MB each.
            is_small = self.ways() * self.pool <= _MOST_CACHED_DICE
            return (rolls.pool if is_small else rolls.pool.__wrapped__)(self.pool, self.sides)
        return rolls.acing_die(self.sides) if self.ace else rolls.die(self.sides)

    def draw(self, batch: Batch, place: int) -> Array:
        return self.drawer(batch, place)(slice(0, batch.size))

    def drawer(self, batch: Batch, place: int) -> Callable[[slice], Array]:
        """Draws a batch's faces for one run of trials after another. Any cuts give the same."""
        random = np.random.Generator(batch.stream(f"roll {place}"))
        if self.ace:
            aces = (random.geometric(1 - 1 / self.sides, batch.size) - 1).astype(np.uint8)

        def draw(trials: slice) -> Array:
            size = trials.stop - trials.start
            if self.pool is not None:
                faces = random.integers(1, self.sides + 1, (size, self.pool))
                faces.sort(axis=1)
                return faces[:, ::-1]
            if self.ace:
                last = random.integers(1, self.sides, size)
                return np.asarray(aces[trials].astype(np.int64) * self.sides + last)
            return np.asarray(random.integers(1, self.sides + 1, size))

        return draw


class Dice:
    """What a scenario's function rolls, for all the trials at once. Each call is a new roll.

    Examples
    --------
    >>> import fairfight as ff
    >>> @ff.scenario
    ... def sword(dice, bonus=0):
    ...     return {"best": dice.pool(2, 6)[:, 0] + bonus}
    >>> round(36 * ff.exact(sword()).chance("best == 6"), 6)
    11.0
    """

    def __init__(self, supply: Callable[[Request, int], Array]) -> None:
        self._supply = supply
        self._requests: list[Request] = []

    def roll(self, sides: int, *, ace: bool = False) -> Array:
        """One die.

        Parameters
        ----------
        sides : int
            Up to 10,000.
        ace : bool, default False
            Whether its top face is rolled again and added, without limit.
        """
        request = Request(
            whole_number("a die's sides", sides, 1, MOST_SIDES), yes_or_no("ace", ace)
        )
        if request.ace:
            rolls.check_acing_ends(request.sides)
        return self._next(request)

    def pool(self, count: int, sides: int) -> Array:
        """Several dice: a row per trial, highest first, so `pool[:, 0]` is the best die.

        Parameters
        ----------
        count : int
            Up to 100.
        sides : int
            Of each die.
        """
        count = whole_number("a pool's dice", count, 0, MOST_POOL_DICE)
        return self._next(Request(whole_number("a die's sides", sides, 1, MOST_SIDES), pool=count))

    def _next(self, request: Request) -> Array:
        stop_if_abandoned()
        place = len(self._requests)
        if place == MOST_ROLLS:
            raise InputError(f"a trial asked for over {MOST_ROLLS:,} rolls; does it ever end?")
        self._requests.append(request)
        return self._supply(request, place).view(PerTrial)


def requests_of(dice: Dice) -> list[Request]:
    """What has been asked of them so far."""
    return dice._requests
