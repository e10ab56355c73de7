"""Following a sorted pool's order from a step's operands to its result."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fairfight.engine.own.traps.watched import TRIALS, Rank, Step, marks_of

OWN_SORT = -1  # in place of a pool: an order that the user asked for
_MOST_POOLS = 4  # for one array, so that a long loop stays quick
_MOVING = ("__getitem__", "take", "transpose", "swapaxes", "moveaxis", "expand_dims", "flip")
_REORDERING = ("argsort", "argpartition", "partition", "roll", "fliplr", "take_along_axis")


def ranks_after(step: Step, shape: tuple[int, ...]) -> Mapping[int, Rank]:
    arrays = step.arrays
    if step.name == "sort":
        axis = step.argument(1, "axis", -1) or 0
        columns = np.arange(shape[axis]).reshape(-1, *[1] * (len(shape) - 1 - axis % len(shape)))
        return {OWN_SORT: Rank(columns, picked=True)}
    if step.name in _REORDERING or step.name.endswith("_like"):
        return {}
    if step.name in _MOVING and step.args and (ranks := marks_of(step.args[0]).ranks):
        return _moved(step, ranks)
    merged: dict[int, Rank] = {}
    mixed = set()
    for array in arrays:
        if _spreads_to(array.shape, shape):
            for pool, rank in marks_of(array).ranks.items():
                first = merged.setdefault(pool, rank)
                if first.axis != rank.axis or not np.array_equal(
                    first.columns.ravel(), rank.columns.ravel()
                ):
                    mixed.add(pool)
    return {pool: merged[pool] for pool in sorted(merged.keys() - mixed)[-_MOST_POOLS:]}


def _spreads_to(shape: tuple[int, ...], result: tuple[int, ...]) -> bool:
    return len(shape) <= len(result) and all(
        mine in (1, theirs) for mine, theirs in zip(shape[::-1], result[::-1], strict=False)
    )


def _moved(step: Step, ranks: Mapping[int, Rank]) -> dict[int, Rank]:
    """The step is taken again, on the numbers of the columns."""
    source, *rest = step.args
    if any(each.size >= TRIALS for each in step.arrays[1:]):
        return {}  # each trial has its own columns
    picks = step.name in ("take", "flip")
    if step.name == "__getitem__":
        picks = not all(
            part is None or part is ... or (isinstance(part, slice) and part == slice(None))
            for part in (rest[0] if isinstance(rest[0], tuple) else rest)
        )
    after = {}
    for pool, rank in ranks.items():
        numbers = np.broadcast_to(rank.columns, source.shape)
        columns = replace(step.aside(), args=(numbers, *rest)).run()
        for axis in range(columns.ndim if columns.size else 0):
            if (columns == (first := columns.take([0], axis))).all():
                columns = first
        if columns.size and columns.size == max(columns.shape, default=0):
            after[pool] = Rank(columns, rank.picked or picks)
    return after
