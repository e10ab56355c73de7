"""Choosing which d6s of a pool to re-roll. A roll is its place in `pool(count, 6)`."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from fairfight.engine.rolls import pool
from fairfight.engine.rows import Array

_FLOAT_NOISE = 1e-11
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


def is_better(these: Array, those: Array) -> Array:
    """Compare pairs by their first value, and then by their second."""
    gap = these - those
    first, second = gap[..., 0], gap[..., 1]
    return np.where(abs(first) > _FLOAT_NOISE, first > 0, second > _FLOAT_NOISE)


def _expected_by_thrown(values: Array, count: int, most: int) -> list[Array]:
    """For each number of dice thrown back, the expected values of each set of kept dice."""
    expected = [values]
    for kept in range(count - 1, count - 1 - most, -1):
        expected.append(expected[-1][_with_one_more(kept)].mean(axis=1))
    return expected


class Reroll(NamedTuple):
    """For each roll of `count` dice: how many are thrown back, and the roll that is kept."""

    dice: int
    thrown: Array
    kept: Array

    def expected(self, values: Array) -> Array:
        """From a value for each roll after the re-roll, its expectation for each roll before."""
        before = values.astype(float)
        by_thrown = _expected_by_thrown(values, self.dice, self.thrown.max())
        for thrown, expected in enumerate(by_thrown[1:], start=1):
            before[self.thrown == thrown] = expected[self.kept[self.thrown == thrown]]
        return before

    def chances_after(self, chances: Array) -> Array:
        after: Array = np.zeros(len(_codes(self.dice - self.thrown.max())))
        for thrown in range(self.thrown.max(), -1, -1):
            np.add.at(after, self.kept[self.thrown == thrown], chances[self.thrown == thrown])
            if thrown:
                after = np.bincount(_with_one_more(self.dice - thrown).ravel(), after.repeat(6) / 6)
        return after

    def keeps(self, faces: list[int]) -> list[int]:
        place = place_of(faces)
        kept: list[int] = pool(self.dice - self.thrown[place], 6).results[self.kept[place]].tolist()
        return kept


def best_reroll(count: int, most: int, worth: Array) -> Reroll:
    """Re-roll up to `most` dice for the best expected pair of `worth`.

    Between equal choices, fewer dice are thrown back, and then lower ones.
    """
    codes, most = _codes(count), min(most, count)
    showing = codes[:, None] // _FACE_CODE % 32
    best, thrown, kept = worth.astype(float), np.zeros(len(codes), int), np.arange(len(codes))
    for size, expected in enumerate(_expected_by_thrown(worth, count, most)[1:], start=1):
        for faces in combinations_with_replacement(range(6), size):
            needed = np.bincount(faces, minlength=6)
            rolls = np.flatnonzero((showing >= needed).all(axis=1))
            rest = _codes(count - size).searchsorted(codes[rolls] - needed @ _FACE_CODE)
            better = is_better(expected[rest], best[rolls])
            rolls, rest = rolls[better], rest[better]
            best[rolls], thrown[rolls], kept[rolls] = expected[rest], size, rest
    return Reroll(count, thrown, kept)
