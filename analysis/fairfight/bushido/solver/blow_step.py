"""One blow of an exchange, from each position in which it can be struck, for any of some blows."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from fairfight.bushido.solver.blow_table import BlowTable
from fairfight.engine.rows import Array
from fairfight.engine.solve.steps import Step, distinct_positions, in_turn

_TIE = 1e-12
_FEW_ENTRIES = 200_000
_TO_PICK = 16  # multiplications that take as long as copying one entry of a matrix
_LARGEST_GRID = 2**20


class Kind(NamedTuple):
    """The blows before which the same feats can be declared.

    `ready` has, for each position, each choice of the roller and each reply, the position as the
    blow lands.
    """

    blows: Array  # places among the step's
    roller: int
    steps: list[Step | None]
    ready: Array
    line: Array  # of each ready position's body, in the matrix
    matrix: csr_array  # a row for each body and blow


class BlowStep:
    """Values have a line for each position and a column for each blow that is still to come."""

    def __init__(
        self,
        table: BlowTable,
        positions: Array,
        blows: Array,
        before_roll: Sequence[Sequence[Step | None]],  # for each roller
        is_last: bool,
    ) -> None:
        self.blows, self._table = blows, table
        struck, specials = table.blows(blows), table.bout.table.effects
        rolls = (struck.hits | struck.defended) & specials.rolls_damage[struck.special]
        roller = np.where(struck.a_strikes == struck.hits, 0, 1)
        plain, count = np.ones(len(blows), np.bool_), positions.shape[1]
        parts, kinds = [positions], []
        for side, steps in enumerate(map(list, before_roll)):
            if any(steps) and (own := rolls & (roller == side)).any():
                ready, more = in_turn(steps, positions, repeat=True)
                kinds.append((own, side, steps, ready + sum(each.shape[1] for each in parts)))
                parts.append(more)
                plain &= ~own
        kinds += [(plain, 0, [], np.arange(count).reshape(-1, 1, 1))] * bool(plain.any())
        every = np.hstack(parts)
        self._rest = sorted({*range(len(every))}.difference(table.parts))
        body, rest = table.body_of(every), every[self._rest]
        example, purse = distinct_positions(rest)
        self._purses, self.purse = rest[:, example], purse.astype(np.int32)

        self.kinds, reached = list[Kind](), []
        for own, side, steps, ready in kinds:
            used = np.unique(ready) if steps else ready.ravel()
            if len(example) == 1 and not steps:  # each position is a body of its own
                bodies, line = body[used], np.arange(len(used))
            else:
                bodies, line = np.unique(body[used], return_inverse=True)
            lines = np.zeros(len(body), np.int32)
            lines[used] = line
            matrix = table.matrix(bodies, blows[own], is_last)
            self.kinds.append(Kind(np.flatnonzero(own), side, steps, ready, lines, matrix))
            if len(example) == 1:
                reached.append(np.flatnonzero(np.bincount(matrix.indices)))
                continue
            table.check_room(table.bodies.shape[1] * len(example) // 25)
            present = np.zeros((len(bodies), len(example)), np.float32)
            present[line, purse[used]] = 1
            ones = np.ones(matrix.nnz, np.float32)
            leads = csr_array((ones, matrix.indices.copy(), matrix.indptr[:: own.sum()].copy()))
            leads.sum_duplicates()
            reached.append(np.flatnonzero(np.asarray(leads.T @ present)))
        # Each position after the blow, as its body times the number of purses, plus its purse.
        self._ends = np.unique(np.concatenate(reached)) if len(reached) > 1 else reached[0]
        self.count = len(self._ends)
        table.check_room(self.count)

    @property
    def nbytes(self) -> int:
        own = (each.ready.nbytes + each.line.nbytes + 14 * each.matrix.nnz for each in self.kinds)
        return int(sum(own) + self._ends.nbytes + self.purse.nbytes)

    def after(self) -> Array:
        body, purse = np.divmod(self._ends, self._purses.shape[1])
        parts = self._table.parts
        table = np.empty((len(parts) + len(self._purses), self.count), self._purses.dtype)
        table[parts] = self._table.bodies[:, body]
        table[self._rest] = self._purses[:, purse]
        return table

    def end_of(self, body: Array, ready: Array) -> Array:
        """Among the positions after the blow."""
        if (purses := self._purses.shape[1]) > 1:
            body = body * np.int64(purses) + self.purse[ready]
        return self._ends.searchsorted(body) if self._place is None else self._place.take(body)

    @cached_property
    def _place(self) -> Array | None:
        """Of each of `_ends`, if they are few enough to keep."""
        return self._places() if self._ends[-1] < _FEW_ENTRIES else None

    def _places(self) -> Array:
        place = np.empty(self._ends[-1] + 1, np.int32)
        place[self._ends] = np.arange(self.count)
        return place

    def matrix(self, kind: Kind, ready: Array) -> csr_array:
        """A row for each ready position and blow, with the chance of each position after it."""
        blows, purses = len(kind.blows), self._purses.shape[1]
        rows, lines, place = kind.matrix, kind.line[ready], self._places()
        if not np.array_equal(lines, np.arange(rows.shape[0] // blows)):
            rows = rows[(lines[:, None] * blows + np.arange(blows)).ravel()]
        ends = rows.indices
        if purses > 1:
            ends = ends * np.intp(purses) + self.purse[ready].repeat(np.diff(rows.indptr[::blows]))
        return csr_array((rows.data, place.take(ends), rows.indptr), (rows.shape[0], self.count))

    @property
    def options(self) -> int:
        return int(max(kind.ready[0].size for kind in self.kinds))

    def back(self, values: Array, places: Array) -> Array:
        """The worth of each blow, from each of these positions."""
        if not self.kinds[0].steps:
            return self._by_option(self.kinds[0], values, places)[:, 0, 0]
        worth = np.empty((len(places), len(self.blows), values.shape[1]))
        for kind in self.kinds:
            options = self._by_option(kind, values, places).transpose(1, 2, 0, 3, 4)
            reply, choice = (np.maximum, np.minimum) if kind.roller else (np.minimum, np.maximum)
            # `reduce` makes no pass at all over a side that has one option, as most have.
            worth[:, kind.blows] = reduce(choice, (reduce(reply, own) for own in options))
        return worth

    def chosen(self, values: Array, places: Array) -> Array:
        """As `back`, but which of each position's `ready` ones the best choice and reply give."""
        chosen = np.zeros((len(places), len(self.blows), values.shape[1]), np.uint16)
        for kind in (kind for kind in self.kinds if kind.steps):
            options = self._by_option(kind, values, places) * (1 - 2 * kind.roller)
            least = options.min(axis=2)
            reply = (options <= least[:, :, None] + _TIE).argmax(axis=2)
            choice = (least >= least.max(axis=1, keepdims=True) - _TIE).argmax(axis=1)
            reply = np.take_along_axis(reply, choice[:, None], axis=1)[:, 0]
            chosen[:, kind.blows] = choice * options.shape[2] + reply
        return chosen

    def _by_option(self, kind: Kind, values: Array, places: Array) -> Array:
        ready = kind.ready[places]
        shape = (len(kind.blows), values.shape[1])
        if self._suits_grid(kind, ready.size, shape[1]):
            grid = np.zeros((self._grid_size, shape[1]))
            grid[self._ends] = values
            purses, (lines, bodies) = self._purses.shape[1], kind.matrix.shape
            worth = kind.matrix @ grid[: bodies * purses].reshape(bodies, -1)
            by_line = worth.reshape(lines // shape[0], shape[0], purses, -1)
            return np.asarray(by_line[kind.line[ready], :, self.purse[ready]])
        if not kind.steps:
            return np.reshape(self.matrix(kind, places) @ values, (*ready.shape, *shape))
        used, place = np.unique(ready, return_inverse=True)
        return np.reshape(self.matrix(kind, used) @ values, (-1, *shape))[place]

    def _suits_grid(self, kind: Kind, positions: int, columns: int) -> bool:
        """Whether it is quicker to strike every body with every purse than to pick the rows out."""
        matrix, width = kind.matrix, self._purses.shape[1] * columns
        picked = min(positions, len(kind.line)) * len(kind.blows) * matrix.nnz / matrix.shape[0]
        is_quicker = matrix.nnz * width < picked * (columns + _TO_PICK) + _FEW_ENTRIES
        return bool(is_quicker and max(matrix.shape) * width <= _LARGEST_GRID)

    @cached_property
    def _grid_size(self) -> int:
        return int(max(kind.matrix.shape[1] for kind in self.kinds) * self._purses.shape[1])

    @cached_property
    def _plain_forward(self) -> csc_array:
        return self.kinds[-1].matrix.T

    def forward(self, chances: Array, places: Array, chosen: Array) -> Array:
        """From the chance of each of these positions with each blow, that of each one after it."""
        columns, purses = chances.shape[2], self._purses.shape[1]
        after = np.zeros((self.count, columns))
        for kind in self.kinds:
            own = chances[:, kind.blows] if len(self.kinds) > 1 else chances
            if not kind.steps and self._suits_grid(kind, len(places), columns):
                (lines, bodies), blows = kind.matrix.shape, len(kind.blows)
                every = np.zeros((lines // blows, blows, purses, columns))
                every[kind.line[places], :, self.purse[places]] = own
                grid = (self._plain_forward @ every.reshape(lines, -1)).reshape(-1, columns)
                ends = self._ends[: self._ends.searchsorted(bodies * purses)]
                after[: len(ends)] += grid[ends]
                continue
            for option, each in enumerate(kind.ready[places].reshape(len(places), -1).T):
                share = own * (chosen[:, kind.blows] == option) if kind.steps else own
                if len(some := np.flatnonzero(share.any(axis=(1, 2)))):
                    after += self.matrix(kind, each[some]).T @ share[some].reshape(-1, columns)
        return after
