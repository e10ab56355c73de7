"""Running a user's function on sampled dice, or on every way that its dice can fall."""

import math
from collections.abc import Mapping
from functools import partial, reduce
from typing import Any

import numpy as np

from fairfight.engine.dice import Dice, Request
from fairfight.engine.errors import InputError, OutOfReach, quoted
from fairfight.engine.progress import progress_bar
from fairfight.engine.rows import Array, distinct
from fairfight.engine.streams import Batch
from fairfight.engine.tally import DECIMALS, Metrics, Tally

MOST_EXACT_WAYS = 20_000_000
MOST_POOL_WAYS = 200_000
_QUICK_WAYS = 1_000_000
_PROBE = Batch(seed=0, number=0, size=2048)
_REPLAYS = 24


class _OtherDice(Exception):
    """The function asked for dice other than those that were laid out for it."""


class Function:
    """The mechanic of a scenario that is written as one function of `dice`."""

    batch_size = 2**15  # its arrays are int64, and a function holds several at once

    def __init__(self, name: str, play: partial[Any]) -> None:
        self._name, self._play = name, play
        self._requests = self._probe()
        self._sizes = [request.ways() for request in self._requests]
        self.exact_is_quick = math.prod(self._sizes) <= _QUICK_WAYS

    def plays_like(self, other: object) -> bool:
        return (
            isinstance(other, Function)
            and self._play.func is other._play.func
            and self._play.keywords.keys() == other._play.keywords.keys()
            and all(
                np.array_equal(np.array(mine, object), np.array(other._play.keywords[name], object))
                for name, mine in self._play.keywords.items()
            )
        )

    def trials(self, batch: Batch) -> Metrics:
        return self._run(Dice(lambda request, place: request.draw(batch, place)), batch.size)

    def tally(self, batch: Batch) -> Tally:
        return Tally.of(self.trials(batch))

    def exact(self) -> Tally:
        sizes, ways = self._sizes, math.prod(self._sizes)
        if ways > MOST_EXACT_WAYS or max(sizes, default=0) > MOST_POOL_WAYS:
            raise OutOfReach(
                f"the exact method is out of reach for {self._name}: its dice can fall in about "
                f"10^{math.log10(ways):.0f} ways, and the limit is {MOST_EXACT_WAYS:,} "
                f"({MOST_POOL_WAYS:,} for one pool). Use simulate, or dice.pool for like dice"
            )
        rolls = [request.every_way() for request in self._requests]
        strides = [math.prod(sizes[:place]) for place in range(len(sizes))]

        def part(start: int) -> Tally:
            way = np.arange(start, min(start + self.batch_size, ways))
            faces, chances = [], np.ones(len(way))
            for roll, stride in zip(rolls, strides, strict=True):
                pick = way // stride % len(roll)
                faces.append(roll.results[pick])
                chances *= roll.chances[pick]
            tally = Tally.of(self._replay(self._requests, faces, len(way)), chances)
            bar.update(len(way))
            return tally

        try:
            with progress_bar(ways, "rolls") as bar:
                tally = reduce(Tally.__add__, map(part, range(0, ways, self.batch_size)))
        except _OtherDice:
            raise OutOfReach(
                f"the exact method is out of reach for {self._name}: which dice it rolls depends "
                "on how they fall. Use simulate, or roll every die and choose with np.where"
            ) from None
        return Tally(tally.metrics, tally.weights, complete=True)

    def _probe(self) -> list[Request]:
        """Learn the function's dice, and check that a trial's own dice decide its result."""
        faces: list[Array] = []

        def record(request: Request, place: int) -> Array:
            faces.append(request.draw(_PROBE, place))
            return faces[-1].copy()

        dice = Dice(record)
        together = self._run(dice, _PROBE.size)
        # The first trials, and one of each of the rarest outcomes, where a slip can hide.
        example, group = distinct(list(together.values()))
        for trial in [*range(_REPLAYS), *example[np.bincount(group).argsort()[:_REPLAYS]]]:
            try:
                alone = self._replay(dice._requests, [rolled[[trial]] for rolled in faces], 1)
            except _OtherDice:
                continue  # a loop that ends sooner for one trial: nothing to compare
            for name, column in together.items():
                if name not in alone or not _same(alone[name][0], column[trial]):
                    raise InputError(
                        f"{self._name}: the same dice gave two values of {quoted(name)}. Take all "
                        "chance from `dice`, and do not mix trials: np.maximum(a, b), not "
                        "np.max([a, b]); pool.sum(axis=1), not pool.sum()"
                    )
        return dice._requests

    def _replay(self, requests: list[Request], faces: list[Array], size: int) -> Metrics:
        def supply(request: Request, place: int) -> Array:
            if requests[place : place + 1] != [request]:
                raise _OtherDice
            return faces[place]

        dice = Dice(supply)
        metrics = self._run(dice, size)
        if dice._requests != requests:
            raise _OtherDice
        return metrics

    def _run(self, dice: Dice, size: int) -> Metrics:
        returned = self._play(dice)
        if not isinstance(returned, Mapping) or not returned:
            raise InputError(f"{self._name} must return a dict of metrics, such as {{'hit': hit}}")
        return {name: self._metric(name, values, size) for name, values in returned.items()}

    def _metric(self, name: object, values: Any, size: int) -> Array:
        column = np.asarray(values)
        if not isinstance(name, str):
            problem = "must be named with text"
        elif column.shape not in ((), (size,)):
            problem = "must have one value per trial; reduce a pool with axis=1"
        elif column.dtype.kind not in "biufU":
            problem = "must hold numbers, yes-or-no values or names"
        elif column.dtype.kind == "f" and not np.isfinite(column).all():
            problem = "is infinite or not a number in some trials"
        else:
            # Or else 0.1 + 0.6 and 0.3 + 0.4 would be two different outcomes.
            column = (
                column.astype(float).round(DECIMALS) + 0.0 if column.dtype.kind == "f" else column
            )
            return np.broadcast_to(column, size)
        raise InputError(f"{self._name}: the metric {quoted(name)} {problem}")


def _same(one: Any, other: Any) -> bool:
    # numpy's vector and scalar loops may round a float differently.
    if isinstance(one, np.floating) and isinstance(other, np.floating):
        return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
    return bool(one == other)
