"""The rules of a duel from one exchange to the next, as tables that are built once.

A *status* is all about the two models but their wounds: each one's states, whether they are apart,
and, between two blows, whether the next is lost. A *cell* is a pair of wounds left.
"""

import copy
import sys
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from fairfight.bushido.rules.bout import Blow, Bout, Fate, Melee, wounds_left
from fairfight.bushido.rules.fighter import Fighter
from fairfight.bushido.rules.melee import Setup
from fairfight.bushido.rules.play import Play
from fairfight.bushido.solver.duel_size import (
    EXCHANGES_A_TURN,
    boost_schedule,
    state_sets,
    success_levels,
)
from fairfight.engine.rows import Array, distinct, filled, stacked, take
from fairfight.engine.tables.stages import steps

_AT_ONCE = 2**20  # entries of the blow matrix that are built together


class Status(NamedTuple):
    a_states: int = 0
    b_states: int = 0
    apart: bool = False
    lost: bool = False


class Round(NamedTuple):
    """One exchange from one status, apart from the wounds."""

    setup: Setup
    plays: list[list[Play]]
    status: int  # once the models have met, and stood up
    first: Array  # the blows that can be first, and second, as places in `Arena.blows`
    second: Array
    openings: csr_array  # a row per pair of plays, a column per first and second blow


class BlowRows(NamedTuple):
    """A row for each status, blow and result of its dice."""

    key: Array  # status * blows + blow
    chance: Array
    status: Array
    damage_a: Array
    damage_b: Array


class Arena:
    def __init__(self, bout: Bout, exchanges: int, a_first: bool, ki: bool) -> None:
        self.bout, self.exchanges, self.a_first = bout, exchanges, a_first
        self._boosts = [boost_schedule(model, exchanges, ki) for model in (bout.a, bout.b)]
        self._reach = bout.a._has("Reach") or bout.b._has("Reach")
        a_states, b_states = (state_sets(bout.inflictable(on_a)) for on_a in (True, False))
        self.statuses = [
            Status._make(each) for each in product(a_states, b_states, *[(False, True)] * 2)
        ]
        self._place = {status: place for place, status in enumerate(self.statuses)}
        self.a_left, self.b_left = np.indices((bout.a.wounds + 1, bout.b.wounds + 1)).reshape(2, -1)
        self.cells, self.alive = len(self.a_left), (self.a_left > 0) & (self.b_left > 0)
        self.start = self._place[Status(apart=self._reach)], self.cells - 1
        self.blows = self._every_blow()
        self.blow_count = len(self.blows.sl)
        self.blow_rows = self._blow_rows()
        self._rounds: dict[tuple[Setup, int], Round] = {}

    def other_first(self) -> Self:
        """The same duel with the other model active first. It shares the tables built so far."""
        other = copy.copy(self)
        other.a_first = not self.a_first
        return other

    def cell(self, a_left: Array, b_left: Array) -> Array:
        return np.asarray(a_left * (self.bout.b.wounds + 1) + b_left)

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
        own = np.arange(*rows.key.searchsorted([keys[0], keys[-1] + 1]))[:, None]
        places = (
            ((rows.key[own] - keys[0]) * self.cells + cell).astype(np.int32).ravel(),
            (rows.status[own] * self.cells + self.after_blow(cell, own)).astype(np.int32).ravel(),
        )
        shape = len(keys) * self.cells, len(self.statuses) * self.cells
        return csr_array((rows.chance[own].repeat(self.cells), places), shape)

    def after_exchange(self, number: int) -> Array:
        """What each status becomes when this exchange, counted from 0, is over."""
        ended = self.bout.rules.lasting("turn") if (number + 1) % EXCHANGES_A_TURN == 0 else 0
        return np.array(
            [
                # Being apart matters only to Reach.
                self._place[Status(a & ~ended, b & ~ended, apart and self._reach)]
                for a, b, apart, _ in self.statuses
            ]
        )

    def rounds(self) -> list[dict[int, Round]]:
        """For each exchange, the round of each status that it can start in."""
        leads_to = np.zeros((len(self.statuses), self.blow_count, len(self.statuses)), bool)
        leads_to.reshape(-1, len(self.statuses))[self.blow_rows.key, self.blow_rows.status] = True
        found, statuses = [], [self.start[0]]
        for number in range(self.exchanges):
            found.append({status: self._round(number, status) for status in statuses})
            reached = np.zeros(len(self.statuses), bool)
            for each in found[-1].values():
                between = leads_to[each.status, each.first].any(axis=0)
                reached |= leads_to[between][:, each.second].any(axis=(0, 1))
            statuses = np.unique(self.after_exchange(number)[reached]).tolist()
        return found

    def place_of(self, a_states: Array, b_states: Array, apart: Array, lost: Array) -> Array:
        a_sets, b_sets = (sorted({status[side] for status in self.statuses}) for side in (0, 1))
        pair = np.searchsorted(a_sets, a_states) * len(b_sets) + np.searchsorted(b_sets, b_states)
        return np.asarray((pair * 2 + apart) * 2 + lost)

    def _round(self, number: int, place: int) -> Round:
        bout, rules, status = self.bout, self.bout.rules, self.statuses[place]
        a_is_active, fighters = self.a_first == (number % 2 == 0), []
        for side, model in enumerate((bout.a, bout.b)):
            fighter = Fighter(model, status[side])
            fighter = fighter.activated(rules) if a_is_active == (side == 0) else fighter
            boosts = min(self._boosts[side][number], fighter.most_boosts(rules))
            fighters.append(fighter._replace(boosts=boosts))
        setup = Setup(bout, (fighters[0], fighters[1]), a_is_active, engaged=not status.apart)
        kept = ~rules.lasting("exchange") & ~rules.bits(["standing-up"])
        met = self._place[Status(fighters[0].states & kept, fighters[1].states & kept)]
        if (setup, met) not in self._rounds:
            self._rounds[setup, met] = self._new_round(setup, met)
        return self._rounds[setup, met]

    def _new_round(self, setup: Setup, status: int) -> Round:
        plays = [setup.legal_plays(side) for side in (0, 1)]
        pairs = len(plays[0]) * len(plays[1])
        found = setup.openings(plays)
        place = distinct(stacked([self.blows, found.blows]))[1][self.blow_count :]
        (first, row), (second, column) = (
            _compacted(place[blows]) for blows in (found.first, found.second)
        )
        places = found.pair, (row * len(second) + column).astype(np.int32)
        openings = csr_array((found.chance, places), (pairs, len(first) * len(second)))
        return Round(setup, plays, status, first, second, openings)

    def _every_blow(self) -> Blow:
        """In sorted order, for any plays and margins that these two models can have."""
        bout = self.bout
        margins = np.arange(-success_levels(bout), success_levels(bout))
        plays = [
            [
                Play(attack, defence, key)
                for key in (None, *model._costs(bout.rules))
                for attack, defence in product((0, 1), (0, 1))
            ]
            for model in (bout.a, bout.b)
        ]
        setup = Setup(bout, (Fighter(bout.a), Fighter(bout.b)))
        both = [setup.blows(a_strikes, margins, plays) for a_strikes in (True, False)]
        every = stacked([Blow(*map(np.ravel, blow)) for blow in both])
        return take(every, distinct(every)[0])

    def _blow_rows(self) -> BlowRows:
        """Strike every blow from every status at full wounds, and read off the damage."""
        status, blow = np.indices((len(self.statuses), self.blow_count)).reshape(2, -1)
        a_states, b_states, apart, lost = np.array(self.statuses)[status].T
        blows, wounds = take(self.blows, blow), (self.bout.a.wounds, self.bout.b.wounds)
        a = Fate(np.array(wounds[0]), a_states, lost_blow=(lost > 0) & blows.a_strikes)
        b = Fate(np.array(wounds[1]), b_states, lost_blow=(lost > 0) & ~blows.a_strikes)
        stage = self.bout.blow_stage("blow", has_return=True)
        start = filled(Melee(a, b, blows, apart=apart > 0), len(status))
        return stacked([self._read_off(*part) for part in steps(start, stage, sys.maxsize)])

    def _read_off(self, key: Array, chance: Array, end: Melee) -> BlowRows:
        wounds = self.bout.a.wounds, self.bout.b.wounds
        after = self.place_of(
            end.a.states, end.b.states, end.apart, end.a.lost_blow | end.b.lost_blow
        )
        columns = [key, wounds[0] - end.a.left, wounds[1] - end.b.left, after]
        example, group = distinct(columns)
        key, damage_a, damage_b, after = (column[example] for column in columns)
        return BlowRows(key, np.bincount(group, chance), after, damage_a, damage_b)


def _compacted(places: Array) -> tuple[Array, Array]:
    example, group = distinct([places])
    return places[example], group
