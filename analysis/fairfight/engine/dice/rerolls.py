"""Choosing which d6s of a pool to re-roll. A roll is its place in `pool(count, 6)`."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from fairfight.engine.dice.rolls import pool
from fairfight.engine.rows import Array, stacked

_FLOAT_NOISE = 1e-11
_AT_ONCE = 2**20  # choices weighed together
_FACE_CODE = 32 ** np.arange(6)  # a roll's code counts each face in its own base-32 digit


@cache
def _codes(count: int) -> Array:
    """Ascending, as the pool's rolls are."""
    return np.asarray(_FACE_CODE[pool(count, 6).results - 1].sum(axis=1))


@cache
def _with_one_more(count: int) -> Array:
    return _codes(count + 1).searchsorted(_codes(count)[:, None] + _FACE_CODE)


def place_of(faces: list[int]) -> int:
    return int(_codes(len(faces)).searchsorted(sum(_FACE_CODE[face - 1] for face in faces)))


def first_best(choices: Array) -> Array:
    """Along the first axis, the first of the best pairs: by first value, and then by second."""
    first, second = choices[..., 0], choices[..., 1]
    second = np.where(first >= first.max(axis=0) - _FLOAT_NOISE, second, -np.inf)
    return np.asarray((second >= second.max(axis=0) - _FLOAT_NOISE).argmax(axis=0))


def _expected_by_thrown(values: Array, count: int, most: int) -> list[Array]:
    """For each number of dice thrown back, the expected values of each set of kept dice."""
    expected = [values]
    for kept in range(count - 1, count - 1 - most, -1):
        expected.append(expected[-1][_with_one_more(kept)].sum(axis=1) / 6)
    return expected


class Reroll(NamedTuple):
    """For each roll of `count` dice: how many are thrown back, and the roll that is kept."""

    dice: int
    most: int
    thrown: Array
    kept: Array

    def expected(self, values: Array) -> Array:
        """From a value for each roll after the re-roll, its expectation for each roll before."""
        if not self.most:
            return values
        before = values.astype(float)
        by_thrown = _expected_by_thrown(values, self.dice, self.most)
        for thrown, expected in enumerate(by_thrown[1:], start=1):
            before[self.thrown == thrown] = expected[self.kept[self.thrown == thrown]]
        return before

    def chances_after(self, chances: Array) -> Array:
        if not self.most:
            return chances
        after: Array = np.zeros(len(_codes(self.dice - self.most)))
        for thrown in range(self.most, -1, -1):
            np.add.at(after, self.kept[self.thrown == thrown], chances[self.thrown == thrown])
            if thrown:
                after = np.bincount(_with_one_more(self.dice - thrown).ravel(), after.repeat(6) / 6)
        return after

    def keeps(self, faces: list[int]) -> list[int]:
        place = place_of(faces)
        kept: list[int] = pool(self.dice - self.thrown[place], 6).results[self.kept[place]].tolist()
        return kept


@lru_cache(maxsize=16)
def _choices(count: int, most: int) -> list[Array]:
    """For each number of dice and each set of that many faces, from the lowest: the roll that
    each roll keeps by throwing them back, or -1 if it does not show them."""
    codes = _codes(count)
    showing, choices = codes[:, None] // _FACE_CODE % 32, []
    for size in range(1, most + 1):
        thrown = np.eye(6, dtype=int)[list(combinations_with_replacement(range(6), size))].sum(
            axis=1
        )
        kept = _codes(count - size).searchsorted(codes - (thrown @ _FACE_CODE)[:, None])
        kept = kept.astype(np.min_scalar_type(-len(codes)))
        choices.append(np.where((showing >= thrown[:, None]).all(axis=2), kept, -1))
    return choices


def best_reroll(count: int, most: int, worth: Array) -> Reroll:
    """Re-roll up to `most` dice for the best expected pair of `worth`.

    Between equal choices, fewer dice are thrown back, and then lower ones.
    """
    most, rolls = min(most, count), np.arange(len(worth))
    if most == 0:
        return Reroll(count, 0, np.zeros_like(rolls), rolls)
    by_thrown = _expected_by_thrown(worth, count, most)[1:]
    rests = _choices(count, most)
    sizes = np.arange(most + 1).repeat([1, *map(len, rests)])

    def best(part: Array) -> tuple[Array, Array]:
        kept, values = [part[None]], [worth[None, part]]
        for rest, expected in zip(rests, by_thrown, strict=True):
            kept.append(rest[:, part])
            values.append(np.where(kept[-1][..., None] < 0, -np.inf, expected[kept[-1]]))
        choice = first_best(np.concatenate(values))
        return sizes[choice], np.concatenate(kept)[choice, np.arange(len(part))]

    parts = np.array_split(rolls, 1 + len(rolls) * len(sizes) // _AT_ONCE)
    return Reroll(count, most, *stacked(list(map(best, parts))))
