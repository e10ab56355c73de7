"""How a duel goes from one exchange to the next, as tables that are built once.

`blow_rows.py` says what a status and a cell are.
"""

import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.rules.blows import wounds_left
from fairfight.bushido.rules.duel_turn import DuelRules
from fairfight.bushido.rules.exchange_setup import Setup
from fairfight.bushido.rules.openings import Contest
from fairfight.bushido.rules.play import Play
from fairfight.bushido.solver.blow_rows import (
    Status,
    every_blow,
    grouped,
    strike_all,
    wounds_in_cells,
)
from fairfight.engine.rows import Array, distinct, stacked

_AT_ONCE = 2**20  # entries of the blow matrix that are built together


class Round(NamedTuple):
    """One exchange from one status, for some cells that no ability tells apart before the blows."""

    setup: Setup  # in one of those cells
    plays: tuple[tuple[Play, ...], ...]
    status: int  # once the models have met, and stood up
    cells: Array
    first: Array  # the blows that can be first, and second, as places in `Transitions.blows`
    second: Array
    openings: csr_array  # a row per pair of plays, a column per first and second blow


class Transitions:
    """With no `start`, both models are fresh. They begin apart."""

    def __init__(
        self, duel: DuelRules, a_first: bool, start: tuple[FighterState, FighterState] | None = None
    ) -> None:
        self.duel, self.bout, self.exchanges = duel, duel.bout, duel.exchanges
        self.a_first = a_first
        self.a_left, self.b_left = wounds_in_cells(self.bout)
        self.cells, self.alive = len(self.a_left), (self.a_left > 0) & (self.b_left > 0)
        a, b = start or (FighterState(self.bout.a.wounds), FighterState(self.bout.b.wounds))
        status = _status(a, b, duel.contact_matters)
        self.blows = every_blow(duel)
        self.blow_count = len(self.blows.sl)
        self.statuses, self.group_of, self.blow_rows = strike_all(duel, self.blows, status)
        self._groups = int(self.group_of.max()) + 1
        self._place = {status: place for place, status in enumerate(self.statuses)}
        self.start = self._place[status], int(self.cell(a.wounds, b.wounds))
        self._rounds: dict[Setup, list[Round]] = {}
        self._openings: dict[Contest, tuple[Array, Array, csr_array]] = {}
        self._after: dict[int, Array] = {}

    def other_first(self) -> Self:
        """The same duel with the other model active first. It shares the tables built so far."""
        other = copy.copy(self)
        other.a_first = not self.a_first
        return other

    def cell(self, a_left: Array, b_left: Array) -> Array:
        return np.asarray(a_left * (self.bout.b.wounds + 1) + b_left)

    def place_of(self, a: FighterState, b: FighterState, apart: bool = False) -> int:
        return self._place[_status(a, b, apart)]

    def row_key(self, status_and_blow: Array, cell: Array) -> Array:
        """From status * blows + blow, the key of the rows that serve the cell."""
        if self._groups == 1:
            return status_and_blow
        group = self.group_of[status_and_blow // self.blow_count, cell]
        return np.asarray(status_and_blow * self._groups + group)

    def after_blow(self, cell: Array, row: Array) -> Array:
        """The cell after a row's damage. Nothing follows a kill."""
        a_left = wounds_left(self.a_left[cell], self.blow_rows.damage_a[row])
        b_left = wounds_left(self.b_left[cell], self.blow_rows.damage_b[row])
        return np.where(self.alive[cell], self.cell(a_left, b_left), cell)

    @cached_property
    def blow_matrix(self) -> csr_array:
        """From each status, blow and cell, the chance of each status and cell."""
        keys = np.arange(len(self.statuses) * self.blow_count)
        count = min(len(keys), 1 + len(self.blow_rows.key) * self.cells // _AT_ONCE)
        parts = list(map(self._matrix_rows, np.array_split(keys, count)))
        return parts[0] if count == 1 else vstack(parts, format="csr")

    def _matrix_rows(self, keys: Array) -> csr_array:
        rows, cell = self.blow_rows, np.arange(self.cells)
        limits = np.array([keys[0], keys[-1] + 1]) * self._groups
        own = np.arange(*rows.key.searchsorted(limits))[:, None]
        if self._groups > 1:
            key, group = np.divmod(rows.key[own], self._groups)
            row, cell = np.nonzero(self.group_of[key[:, 0] // self.blow_count] == group)
            own = own[row, 0]
        starts = (rows.key[own] // self._groups - keys[0]) * self.cells + cell
        ends = rows.status[own] * self.cells + self.after_blow(cell, own)
        places = starts.astype(np.int32).ravel(), ends.astype(np.int32).ravel()
        shape = len(keys) * self.cells, len(self.statuses) * self.cells
        return csr_array((np.broadcast_to(rows.chance[own], ends.shape).flatten(), places), shape)

    def after_exchange(self, number: int) -> Array:
        """What each status becomes when this exchange, counted from 0, is over."""
        if number not in self._after:
            one, other = self.duel.models
            ours = {a: one.after(a, number) for a in {status.a for status in self.statuses}}
            theirs = {b: other.after(b, number) for b in {status.b for status in self.statuses}}
            matters = self.duel.contact_matters
            ends = (
                Status(ours[a], theirs[b], apart and matters) for a, b, apart, _ in self.statuses
            )
            self._after[number] = np.array([self._place[status] for status in ends])
        return self._after[number]

    def rounds(self) -> list[dict[int, list[Round]]]:
        """For each exchange, the rounds of each status that it can start in."""
        count, rows = len(self.statuses), self.blow_rows
        leads_to = np.zeros((count, self.blow_count, count), bool)
        leads_to.reshape(-1, count)[rows.key // self._groups, rows.status] = True
        found, statuses = [], [self.start[0]]
        for number in range(self.exchanges):
            found.append({status: self._rounds_of(number, status) for status in statuses})
            reached = np.zeros(count, bool)
            for each in (each for some in found[-1].values() for each in some):
                between = leads_to[each.status, each.first].any(axis=0)
                reached |= leads_to[between][:, each.second].any(axis=(0, 1))
            statuses = np.unique(self.after_exchange(number)[reached]).tolist()
        return found

    def setup(self, number: int, place: int, cell: int) -> Setup:
        status, a_is_active = self.statuses[place], self.a_first == (number % 2 == 0)
        a, b = status.at(int(self.a_left[cell]), int(self.b_left[cell]))
        return self.duel.setup(a, b, status.apart, number, a_is_active)

    def _rounds_of(self, number: int, place: int) -> list[Round]:
        unhurt = self.setup(number, place, self.cells - 1)
        if unhurt not in self._rounds:
            if "wounds" in self.bout.sight.before_dice:
                alike = grouped(
                    self.bout, lambda *at: _contest(self.setup(number, place, int(self.cell(*at))))
                )
            else:
                alike = [np.flatnonzero(self.alive)]
            self._rounds[unhurt] = [
                self._round(self.setup(number, place, cells[-1]), cells) for cells in alike
            ]
        return self._rounds[unhurt]

    def _round(self, setup: Setup, cells: Array) -> Round:
        contest = _contest(setup)
        if contest not in self._openings:
            self._openings[contest] = self._new_openings(contest)
        a, b = self.duel.in_blows(setup)
        return Round(setup, contest.plays, self.place_of(a, b), cells, *self._openings[contest])

    def _new_openings(self, contest: Contest) -> tuple[Array, Array, csr_array]:
        found, pairs = contest.openings(), len(contest.plays[0]) * len(contest.plays[1])
        example, place = distinct(stacked([self.blows, found.blows]))
        if len(example) > self.blow_count:
            raise RuntimeError("a trait gave a wider margin than the duel's size allowed for")
        (first, row), (second, column) = (
            _compacted(place[self.blow_count :][blows]) for blows in (found.first, found.second)
        )
        places = found.pair, (row * len(second) + column).astype(np.int32)
        return first, second, csr_array((found.chance, places), (pairs, len(first) * len(second)))


def _status(a: FighterState, b: FighterState, apart: bool) -> Status:
    return Status(a._replace(wounds=0), b._replace(wounds=0), apart)


def _contest(setup: Setup) -> Contest:
    return setup.contest([setup.legal_plays(side) for side in (0, 1)])


def _compacted(places: Array) -> tuple[Array, Array]:
    example, group = distinct([places])
    return places[example], group
