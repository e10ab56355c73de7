"""The fast path: playing a batch of trials through lookup tables, one gather a stage.

Each state's rows divide the range of a random integer in proportion to their chances. A guide
holds the answer for each value of that integer's top bits. The few cells that straddle two rows
hold -1, and those trials draw the remaining bits, so that the guide adds no bias.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from fairfight.engine.rows import Array
from fairfight.engine.stages import Table
from fairfight.engine.streams import Batch

BATCH_SIZE = 2**17
_RAW_BITS = 16  # of a trial's first draw in a stage
_GUIDE_BITS = 18  # a guide has at most 2**18 cells where it can, to stay near the cache
_LEAST_CELL_BITS = 8
_MOST_GUIDE_BITS = 23


Result = TypeVar("Result")


class _Scratch:
    """Reused buffers: fresh ones would be paged in for every batch, one thread at a time."""

    def __init__(self) -> None:
        self.state = np.empty(BATCH_SIZE, np.int32)
        self.cell = np.empty(BATCH_SIZE, np.intp)
        self.straddles = np.empty(BATCH_SIZE, np.bool_)


_idle: list[_Scratch] = []


def _state_bits(table: Table) -> int:
    return int(table.before[-1]).bit_length()


def _cell_bits(table: Table) -> int:
    wanted = max(_LEAST_CELL_BITS, _GUIDE_BITS - _state_bits(table))
    return min(_RAW_BITS, wanted, _MOST_GUIDE_BITS - _state_bits(table))


def _shares(table: Table, bits: int) -> Array:
    """The running chance within each state's rows, in whole parts of 2**bits."""
    running = np.cumsum(np.rint(table.chance * 2.0**bits).astype(np.int64))
    sizes = np.bincount(table.before)
    sizes = sizes[sizes > 0]
    ends = running[np.cumsum(sizes) - 1]
    # Rounding leaves each state a few parts over or short, which its last rows take up.
    shares = np.minimum(running - np.repeat(np.append(0, ends[:-1]), sizes), 1 << bits)
    shares[np.cumsum(sizes) - 1] = 1 << bits
    return np.asarray(shares)


class _Guide:
    def __init__(self, table: Table, next_cell_bits: int) -> None:
        self.name = table.name
        self.cell_bits, self.has_one_state = _cell_bits(table), _state_bits(table) == 0
        chance_bits = 62 - _state_bits(table)
        self.fine_bits = chance_bits - self.cell_bits
        self.ends = (table.before.astype(np.int64) << chance_bits) + _shares(table, chance_bits)
        # A state is held as the position of its first cell in the next guide.
        self.after = (table.after << next_cell_bits).astype(np.int32)

        last_cell, within = np.divmod(self.ends, 1 << self.fine_bits)
        self.cells = np.repeat(self.after, np.diff(last_cell, prepend=0))
        self.cells[last_cell[within > 0]] = -1

    def advance(self, batch: Batch, state: Array, cell: Array, straddles: Array) -> None:
        stream = batch.stream(self.name)
        raw = self.draw(stream, batch.size)
        cell[:] = raw if self.has_one_state else np.add(state, raw, out=state)
        self.look_up(stream, cell, state, straddles)

    def draw(self, stream: np.random.SFC64, size: int) -> Array:
        raw = stream.random_raw(-(-size // 4)).view(np.uint16)[:size]
        if self.cell_bits < _RAW_BITS:
            raw >>= _RAW_BITS - self.cell_bits
        return raw

    def look_up(self, stream: np.random.SFC64, cell: Array, state: Array, straddles: Array) -> None:
        # Every index is in range; "wrap" only spares the copy that "raise" makes of `out`.
        self.cells.take(cell, out=state, mode="wrap")
        unsettled = np.less(state, 0, out=straddles).nonzero()[0]
        fine = stream.random_raw(len(unsettled)) >> (64 - self.fine_bits)
        state[unsettled] = self.settled(cell[unsettled], fine)

    def settled(self, cell: Array, fine: Array) -> Array:
        point = (cell.astype(np.int64) << self.fine_bits) + fine.astype(np.int64)
        return np.asarray(self.after[self.ends.searchsorted(point, side="right")])


class Picker:
    """A draw for trials that a mechanic plays itself. Rows are grouped by key, in order."""

    def __init__(self, keys: Array, chances: Array) -> None:
        self._guide = _Guide(Table("", keys, np.arange(len(keys)), chances), 0)

    def pick(self, keys: Array, batch: Batch, stage: str, trials: Array) -> Array:
        """A row for each of the batch's `trials`, which keep their dice as others drop out."""
        stream, rows = batch.stream(stage), np.empty(len(keys), np.int32)
        cell = (keys << self._guide.cell_bits) + self._guide.draw(stream, batch.size)[trials]
        self._guide.look_up(stream, cell, rows, np.empty(len(keys), np.bool_))
        return rows.astype(np.intp)

    def pick_by(self, keys: Array, bits: Array) -> Array:
        """A row for each key, from 64 random bits of the caller's own."""
        guide = self._guide
        cell = (bits >> (64 - guide.cell_bits)).view(np.int64)
        cell += keys.astype(np.int64, copy=False) << guide.cell_bits
        rows: Array = guide.cells.take(cell)
        if len(unsettled := (rows < 0).nonzero()[0]):
            fine = bits[unsettled] << guide.cell_bits >> (64 - guide.fine_bits)
            rows[unsettled] = guide.settled(cell[unsettled], fine)
        return rows


class Sampler:
    def __init__(self, tables: Sequence[Table]) -> None:
        next_bits = [*map(_cell_bits, tables), 0][1:]
        self._guides = list(map(_Guide, tables, next_bits))

    def play(self, batch: Batch, read: Callable[[Array], Result]) -> Result:
        """Hand each trial's final state to `read`, which must not keep the array."""
        try:
            scratch = _idle.pop()
        except IndexError:
            scratch = _Scratch()
        state, cell, straddles = (buffer[: batch.size] for buffer in vars(scratch).values())
        if not self._guides:
            state[:] = 0
        for guide in self._guides:
            guide.advance(batch, state, cell, straddles)
        cell[:] = state
        result = read(cell)
        _idle.append(scratch)
        return result
