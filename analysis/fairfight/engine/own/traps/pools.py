"""The traps of a sorted pool: pairing it with another, and taking its dice as if in turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import numpy as np

from fairfight.engine.own.traps.arithmetic import Mend
from fairfight.engine.own.traps.ranks import OWN_SORT
from fairfight.engine.own.traps.watched import TRIALS, Step, marks_of, plain
from fairfight.engine.own.traps.wording import Line, Trap, users_line
from fairfight.engine.rows import Array

_COMPARING = {
    *("greater", "greater_equal", "less", "less_equal", "equal", "not_equal"),
    *("subtract", "maximum", "minimum"),
}
# Besides the ufuncs, the calls that set the cells of several arrays side by side.
_CELL_BY_CELL = {
    *("where", "select", "choose", "clip", "isclose", "putmask", "copyto"),
    *("dot", "einsum", "average", "sum", "prod", "mean", "max", "min", "any", "all"),
    *("stack", "dstack", "array"),
}
_IN_TURN = {"cumsum", "cumprod", "cumulative_sum", "cumulative_prod"}
_SURE = 6  # standard errors


class Found(NamedTuple):
    trap: Trap
    pools: frozenset[int]
    mend: Mend


class PoolWatch:
    def __init__(self) -> None:
        self.widths: dict[int, int] = {}
        self._compared: set[int] = set()
        self._by_rank = {OWN_SORT}  # compared by columns that the user named, as in Risk
        # Single columns that met another pool's, and those that met a mask from other rolls.
        self._pairs: dict[tuple[int, int], dict[int, Line]] = defaultdict(dict)
        self._masks: dict[tuple[int, int], dict[int, tuple[Array, Line]]] = defaultdict(dict)

    def is_meant(self, pools: frozenset[int]) -> bool:
        return OWN_SORT in pools or (len(pools) > 1 and pools <= self._by_rank)

    def check(self, step: Step) -> Found | None:
        if not any(marks_of(array).ranks for array in step.arrays):
            return None
        if found := _in_turn(step):
            return found
        self._note_comparison(step)
        step, operands = _side_by_side(step)
        self._note_columns(operands)
        for axis in {rank.axis for each in operands for rank in marks_of(each).ranks.values()}:
            if axis is not None and (found := _meeting(step, operands, axis)):
                return found
        return None

    def by_columns(self) -> Iterator[tuple[Trap, Line, int]]:
        """The same traps, written a column at a time. Each comes with the pool to shuffle."""
        for (pool, other), met in self._pairs.items():
            if len(met) == self.widths[pool] > 1 and not self.is_meant(frozenset({pool, other})):
                yield Trap.PAIRED, met[0], pool
        for (pool, _), masks in self._masks.items():
            if len(masks) >= max(2, self.widths[pool] - 1):
                used, lines = zip(*map(masks.__getitem__, sorted(masks)), strict=True)
                steps = np.array([b.astype(int) - a for a, b in pairwise(used)])
                if (steps > 0).any() != (steps < 0).any():  # as with `column < shots`
                    yield Trap.FIRST_DICE, lines[0], pool

    def _note_comparison(self, step: Step) -> None:
        sides = [marks_of(each).ranks for each in step.arrays if each.dtype != bool]
        if step.name in _COMPARING and len(sides) == 2 and all(sides):
            if len(pools := {*sides[0], *sides[1]}) > 1:
                self._compared |= pools
                if any(rank.picked for side in sides for rank in side.values()):
                    self._by_rank |= pools
        elif step.name == "__getitem__" and not step.arrays[1:]:
            pools = set(marks_of(step.args[0]).ranks)  # as in (attack > defence)[:, 0]
            if len(pools) > 1 and pools <= self._compared:
                self._by_rank |= pools

    def _note_columns(self, operands: list[Array]) -> None:
        for one, other in permutations(operands, 2):
            column, (rolls, ranks) = _only_column(one), marks_of(other)
            if column is None:
                continue
            pool, place = column
            if partner := _only_column(other):
                if partner[0] != pool:
                    self._pairs[pool, partner[0]].setdefault(place, users_line())
            elif other.dtype == bool and rolls and not ranks and not rolls >> pool & 1:
                self._masks[pool, rolls].setdefault(place, (np.array(other).ravel(), users_line()))


def _only_column(array: Array) -> tuple[int, int] | None:
    ranks = marks_of(array).ranks
    if len(ranks) != 1 or OWN_SORT in ranks or array.size != TRIALS:
        return None
    [(pool, rank)] = ranks.items()
    return (pool, rank.columns.item()) if rank.axis is None else None


def _in_turn(step: Step) -> Found | None:
    """A running total, or the place of the first success."""
    source = step.args[0] if step.args else None
    finds_first = step.name in ("argmax", "argmin") and np.asarray(source).dtype == bool
    if source is None or not (finds_first or step.name in _IN_TURN or "accumulate" in step.name):
        return None
    axis = step.argument(1, "axis", 0)
    for pool, rank in marks_of(source).ranks.items():
        if not rank.picked and axis is not None and rank.axis == axis % source.ndim - source.ndim:
            return Found(Trap.FIRST_DICE, frozenset({pool}), _shifted(step, [source], axis))
    return None


def _side_by_side(step: Step) -> tuple[Step, list[Array]]:
    """The operands whose cells meet, and the step with any list of numbers made one of them."""
    if step.name in ("__getitem__", "__setitem__"):
        array, key = step.args[:2]
        is_mask = isinstance(key, np.ndarray) and key.dtype == bool and key.shape == array.shape
        return step, [array, key] if is_mask else []
    is_ufunc = isinstance(getattr(step.call, "__self__", None), np.ufunc)
    if not (is_ufunc or step.name in _CELL_BY_CELL) or step.name.endswith((".outer", ".at")):
        return step, []
    if is_ufunc or step.name in ("where", "dot"):
        args = [np.asarray(a) if isinstance(a, list | tuple | range) else a for a in step.args]
        step = replace(step, args=tuple(args))
    if step.name in ("dot", "matmul") and np.ndim(step.args[1]) > 1:
        return step, []
    return step, step.arrays


def _meeting(step: Step, operands: list[Array], axis: int) -> Found | None:
    def pools_of(array: Array) -> frozenset[int]:
        return frozenset(p for p, rank in marks_of(array).ranks.items() if rank.axis == axis)

    widest = max(operands, key=lambda each: len(pools_of(each)))
    pools = frozenset[int]().union(*map(pools_of, operands))
    if pools != pools_of(widest):
        late = [each for each in operands if not pools_of(each) <= pools_of(widest)]
        if step.name == "__setitem__":
            late = operands[1:]
        return Found(Trap.PAIRED, pools, _shifted(step, late, axis))
    by_place = [
        each
        for each in operands
        if each.ndim >= -axis
        and each.shape[axis] == widest.shape[axis]
        and not pools_of(each)
        and not _knows_the_order(step, each, marks_of(widest).ranks, axis)
        and _favours_some_columns(np.asarray(each), axis)
    ]
    return Found(Trap.FIRST_DICE, pools, _shifted(step, by_place, axis)) if by_place else None


def _knows_the_order(step: Step, other: Array, pools: Mapping[int, Any], axis: int) -> bool:
    """It is worked out from the pool itself, or is a sorted roll to match, such as a straight."""
    if rolls := marks_of(other).rolls:
        return any(pool != OWN_SORT and rolls >> pool & 1 for pool in pools)
    return step.name in ("equal", "not_equal") and bool(
        (np.diff(np.asarray(other), axis=axis) <= 0).all()
    )


def _favours_some_columns(values: Array, axis: int) -> bool:
    """Like dice rolled one by one favour none, so a sorted pool may meet them in any order."""
    if values.dtype.kind not in "biuf":
        return False
    columns = np.moveaxis(values, axis, -1).reshape(-1, values.shape[axis]).astype(float)
    gaps = columns - columns.mean(axis=1, keepdims=True)
    error = gaps.std(axis=0) / len(gaps) ** 0.5
    # An event too rare to be seen in some column would seem to make that column differ surely.
    return bool((abs(gaps.mean(axis=0)) > _SURE * error.max() + 1e-9).any())


def _shifted(step: Step, arrays: list[Array], axis: int) -> Mend:
    """The step with these arrays' dice in another order."""

    def shift(value: Any) -> Any:
        return np.roll(plain(value), 1, axis) if any(value is each for each in arrays) else value

    def mend() -> Any:
        moved = step.having(shift)
        out = {"out": step.kwargs["out"]} if "out" in step.kwargs else {}
        return replace(moved, kwargs=moved.kwargs | out).run()

    return mend
