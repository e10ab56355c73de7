"""The fast path: playing a batch of trials through lookup tables, one gather a stage.

Each state's rows divide the range of a random integer in proportion to their chances. A guide
holds the answer for each value of that integer's top bits. The few cells that straddle two rows
hold -1, and those trials draw the remaining bits, so that the guide adds no bias.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from types import ModuleType

import numpy as np

from fairfight.common.errors import InputError, one_of
from fairfight.engine.dice.rolls import Roll
from fairfight.engine.dice.streams import Batch
from fairfight.engine.rows import Array, stacked
from fairfight.engine.tables.stages import Table

BATCH_SIZE = 2**19
COMPILED = "FAIRFIGHT_COMPILED"
_RAW_BITS = 16  # of a trial's first draw in a stage
_GUIDE_BITS = 18  # a guide has at most 2**18 cells where it can, to stay near the cache
_SHORT_BITS = 15  # a cell's position then fits 16 bits, which is quicker still
_AMPLE_SHARE_BITS = 7  # with 2**7 cells a row, few trials straddle
_LEAST_CELL_BITS, _KEYED_CELL_BITS = 8, 12
_MOST_GUIDE_BITS = 23
_FEW_RUNS = 12  # which are quicker to count one by one than all the cells are
_FEW_STATES = 6
_SHORT_RUN = 16  # batches, which are over before scipy would have loaded


class _Scratch:
    """Reused buffers: fresh ones would be paged in for every batch, one thread at a time."""

    def __init__(self) -> None:
        self.state = np.empty(BATCH_SIZE, np.int32)
        self.cell = np.empty(BATCH_SIZE, np.intp)
        self.straddles = np.empty(BATCH_SIZE, np.bool_)


_idle: list[_Scratch] = []
_ONES = np.ones(BATCH_SIZE, np.int32)

# Random bits cannot be drawn into a buffer. Once glibc has seen a block this large freed, it keeps
# smaller ones for reuse, in place of handing them back to the system after every batch.
np.empty(2**24, np.uint8)


@contextmanager
def _scratch() -> Iterator[_Scratch]:
    try:
        scratch = _idle.pop()
    except IndexError:
        scratch = _Scratch()
    yield scratch
    _idle.append(scratch)


def _kernel() -> ModuleType | None:
    """Only when asked for, as numba takes longer to load than most runs take."""
    if one_of(COMPILED, os.environ.get(COMPILED) or "off", ("on", "off")) == "off":
        return None
    try:
        from fairfight.engine.tables import compiled
    except ImportError as error:
        raise InputError(f"{COMPILED}=on needs numba, from the extra `fast`: {error}") from None
    return compiled


def _counted(cell: Array, cells: int) -> Array:
    """`np.bincount`, without the scan of every trial in which that holds the interpreter's lock.

    A sparse array adds up the entries that share a place. It checks no index.
    """
    from scipy.sparse import csr_array

    row = _ONES[: len(cell)], cell, np.array([0, len(cell)], np.int32)
    return np.asarray(csr_array(row, shape=(1, cells)).toarray()[0])


def _state_bits(table: Table) -> int:
    return int(table.before[-1]).bit_length()


def _cell_bits(table: Table) -> int:
    is_short = len(table.before) << _AMPLE_SHARE_BITS <= 2**_SHORT_BITS
    wanted = max(_LEAST_CELL_BITS, (_SHORT_BITS if is_short else _GUIDE_BITS) - _state_bits(table))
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
    def __init__(self, table: Table, next_cell_bits: int, most_cell_bits: int = _RAW_BITS) -> None:
        self.name = table.name
        self.cell_bits = min(_cell_bits(table), most_cell_bits)
        chance_bits = 62 - _state_bits(table)
        self.fine_bits = chance_bits - self.cell_bits
        self.ends = (table.before.astype(np.int64) << chance_bits) + _shares(table, chance_bits)
        # A state is held as the position of its first cell in the next guide.
        is_small = (int(table.after.max()) + 1) << next_cell_bits <= 2**_SHORT_BITS
        self.after = (table.after << next_cell_bits).astype(np.int16 if is_small else np.int32)

        last_cell, within = np.divmod(self.ends, 1 << self.fine_bits)
        self.cells = np.repeat(self.after, np.diff(last_cell, prepend=0))
        self.cells[last_cell[within > 0]] = -1

    @cached_property
    def for_the_kernel(self) -> tuple[Array, Array, Array, int, int]:
        """In one type, as numba would compile anew for each."""
        cells, after = (each.astype(np.int32, copy=False) for each in (self.cells, self.after))
        return cells, self.ends, after, self.cell_bits, self.fine_bits

    def draw(self, stream: np.random.SFC64, size: int) -> Array:
        if self.cell_bits == 8:
            return stream.random_raw(-(-size // 8)).view(np.uint8)[:size]
        raw = stream.random_raw(-(-size // 4)).view(np.uint16)[:size]
        if self.cell_bits < _RAW_BITS:
            raw >>= _RAW_BITS - self.cell_bits
        return raw

    def look_up(self, stream: np.random.SFC64, cell: Array, state: Array, straddles: Array) -> None:
        # Every index is in range; "wrap" only spares the copy that "raise" makes of `out`.
        self.cells.take(cell, out=state, mode="wrap")
        unsettled = np.less(state, 0, out=straddles).nonzero()[0]
        state[unsettled] = self.settled_by(stream, cell[unsettled])

    def drawn_by(self, keys: Array, bits: Array) -> Array:
        cell = (bits >> (64 - self.cell_bits)).view(np.int64)
        cell += keys.astype(np.int64, copy=False) << self.cell_bits
        after: Array = self.cells.take(cell)
        if len(unsettled := (after < 0).nonzero()[0]):
            fine = bits[unsettled] << self.cell_bits >> (64 - self.fine_bits)
            after[unsettled] = self.settled(cell[unsettled], fine)
        return after

    def settled_by(self, stream: np.random.SFC64, cell: Array) -> Array:
        return self.settled(cell, stream.random_raw(len(cell)) >> (64 - self.fine_bits))

    def settled(self, cell: Array, fine: Array) -> Array:
        point = (cell.astype(np.int64) << self.fine_bits) + fine.astype(np.int64)
        return np.asarray(self.after[self.ends.searchsorted(point, side="right")])


class Picker:
    """A draw for trials that a mechanic plays itself. Rows are grouped by key, in order."""

    def __init__(self, keys: Array, chances: Array) -> None:
        self._guide = _Guide(Table("", keys, np.arange(len(keys)), chances), 0)
        self.nbytes = self._guide.cells.nbytes + self._guide.ends.nbytes + self._guide.after.nbytes

    def pick(self, keys: Array, batch: Batch, stage: str, trials: Array) -> Array:
        """A row for each of the batch's `trials`, which keep their dice as others drop out."""
        stream, rows = batch.stream(stage), np.empty(len(keys), self._guide.cells.dtype)
        cell = (keys << self._guide.cell_bits) + self._guide.draw(stream, batch.size)[trials]
        self._guide.look_up(stream, cell, rows, np.empty(len(keys), np.bool_))
        return rows.astype(np.intp)

    def pick_by(self, keys: Array, bits: Array) -> Array:
        """A row for each key, from 64 random bits of the caller's own."""
        return self._guide.drawn_by(keys, bits).astype(np.intp)


class KeyedRolls:
    """Rolls of small whole numbers, none below 0, whose guide leaves the cache to other work."""

    def __init__(self, rolls: Mapping[int, Roll[Array]]) -> None:
        keys = sorted(rolls)
        rows = [(np.full(len(rolls[k]), k), rolls[k].results, rolls[k].chances) for k in keys]
        self.roll = _Guide(Table("", *stacked(rows)), 0, _KEYED_CELL_BITS).drawn_by


def _without_idle_stages(tables: Sequence[Table]) -> list[Table]:
    """A later stage in which no state rolls a die needs no draw."""
    kept = list(tables[:1])
    for table in tables[1:]:
        if len(table.before) > table.before[-1] + 1:
            kept.append(table)
        else:
            kept[-1] = replace(kept[-1], after=table.after[kept[-1].after])
    return kept or [Table("", np.array([0]), np.array([0]), np.ones(1))]


class Sampler:
    def __init__(self, tables: Sequence[Table]) -> None:
        tables = _without_idle_stages(tables)
        *self._guides, self._last = map(_Guide, tables, [*map(_cell_bits, tables[1:]), 0])
        cells = self._last.cells
        # Runs of cells with one ending. Each cell that straddles is a run of its own.
        self._starts = np.flatnonzero(np.append(True, cells[1:] != cells[:-1]) | (cells < 0))
        self._straddles = cells[self._starts] < 0
        self._run_endings = cells[self._starts[~self._straddles]]
        self._endings = int(tables[-1].after.max()) + 1
        self._kernel = _kernel()
        self._has_few_runs = len(self._starts) <= _FEW_RUNS and len(cells) <= 2**_SHORT_BITS

    def endings(self, batch: Batch) -> Array:
        """Each trial's final state."""
        with _scratch() as scratch:
            cell, stream = self._last_cells(batch, np.intp, scratch)
            ending = self._last.cells.take(cell).astype(np.intp)
            unsettled = np.flatnonzero(ending < 0)
            unsettled = unsettled[cell[unsettled].argsort(kind="stable")]  # the order of `counts`
            ending[unsettled] = self._last.settled_by(stream, cell[unsettled])
        return ending

    def counts(self, batch: Batch) -> Array:
        """How many of those same trials end in each state."""
        if batch.size < len(self._last.cells) // 8:
            return np.bincount(self.endings(batch), minlength=self._endings)
        if self._kernel:
            return self._compiled_counts(self._kernel, batch)
        # Counting the cells themselves spares every trial its last look-up.
        is_long = batch.number >= _SHORT_RUN and batch.size >= BATCH_SIZE // 2
        cells = len(self._last.cells)
        kind = np.int16 if self._has_few_runs else np.int32 if is_long else np.intp
        with _scratch() as scratch:
            cell, stream = self._last_cells(batch, kind, scratch)
            if self._has_few_runs:
                later = [np.count_nonzero(cell >= start) for start in self._starts[1:].tolist()]
                by_run = -np.diff([batch.size, *later, 0])
            else:
                by_cell = _counted(cell, cells) if is_long else np.bincount(cell, minlength=cells)
                by_run = np.add.reduceat(by_cell, self._starts, dtype=by_cell.dtype)
        unsettled = self._starts[self._straddles].repeat(by_run[self._straddles])
        counts = np.bincount(self._last.settled_by(stream, unsettled), minlength=self._endings)
        np.add.at(counts, self._run_endings, by_run[~self._straddles].astype(np.intp))
        return counts

    def _compiled_counts(self, kernel: ModuleType, batch: Batch) -> Array:
        *earlier, last = [
            (
                batch.stream(guide.name).state["state"]["state"],
                guide.for_the_kernel,
            )
            for guide in (*self._guides, self._last)
        ]
        with _scratch() as scratch:
            state = scratch.state[: batch.size]
            for place, stage in enumerate(earlier):
                kernel.advance(*stage, state, place == 0, scratch.cell)
            return np.asarray(kernel.count(*last, state, not earlier, self._endings))

    def _last_cells(
        self, batch: Batch, kind: type, scratch: _Scratch
    ) -> tuple[Array, np.random.SFC64]:
        """Where each trial lands in the last guide, and the stream that settles straddles."""
        cell, straddles, state = scratch.cell[: batch.size], scratch.straddles[: batch.size], None
        for guide in (*self._guides, self._last):
            stream = batch.stream(guide.name)
            raw = guide.draw(stream, batch.size)
            if state is not None:
                alike = state.itemsize == raw.itemsize
                raw = np.add(state, raw.view(state.dtype) if alike else raw, out=state)
            if guide is not self._last:
                cell[:] = raw
                state = scratch.state.view(guide.cells.dtype)[: batch.size]
                guide.look_up(stream, cell, state, straddles)
        if raw.itemsize == np.dtype(kind).itemsize:
            cell = raw.view(kind)
        else:
            cell = scratch.cell.view(kind)[: batch.size]
            cell[:] = raw
        return cell, stream


class ByState:
    """Two draws with few states between them. Only the trials in a state that rolls draw again.

    No trial is followed from one draw to the next, so variants share little of their luck.
    """

    def __init__(self, first: Table, second: Table) -> None:
        self._first, self._endings = Sampler([first]), int(second.after.max()) + 1
        self._then: list[Sampler | int] = []
        for state in range(int(second.before[-1]) + 1):
            after, chance = (part[second.before == state] for part in (second.after, second.chance))
            own = Table(f"{second.name} from {state}", np.zeros_like(after), after, chance)
            self._then.append(Sampler([own]) if len(after) > 1 else int(after[0]))

    @staticmethod
    def suits(tables: Sequence[Table]) -> bool:
        return len(tables) == 2 and bool(tables[1].before[-1] < _FEW_STATES)

    def endings(self, batch: Batch) -> Array:
        states, ending = self._first.endings(batch), np.empty(batch.size, np.intp)
        for state, then in enumerate(self._then):
            if len(trials := np.flatnonzero(states == state)):
                own = batch._replace(size=len(trials))
                ending[trials] = then if isinstance(then, int) else then.endings(own)
        return ending

    def counts(self, batch: Batch) -> Array:
        counts = np.zeros(self._endings, np.intp)
        for size, then in zip(self._first.counts(batch).tolist(), self._then, strict=True):
            if isinstance(then, int):
                counts[then] += size
            elif size:
                more = then.counts(batch._replace(size=size))
                counts[: len(more)] += more
        return counts
