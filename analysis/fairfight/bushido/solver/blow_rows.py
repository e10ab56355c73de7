"""What every blow does from every status that two models can reach, found by striking it.

A *status* is all about the two models but their wounds: the rest of each one's state, whether they
are apart, and, between two blows, whether the next is lost. A *cell* is a pair of wounds left.
"""

import sys
from collections.abc import Callable, Hashable
from itertools import product
from typing import NamedTuple

import numpy as np

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import special_costs
from fairfight.bushido.rules.blows import Bout, Fate, Melee
from fairfight.bushido.rules.duel_turn import DuelRules
from fairfight.bushido.rules.openings import blows_for
from fairfight.bushido.rules.play import Play
from fairfight.bushido.rules.special_table import Blow
from fairfight.bushido.solver.duel_size import success_levels
from fairfight.bushido.solver.reachable import reachable
from fairfight.engine.rows import Array, columns_of, distinct, filled, stacked, take
from fairfight.engine.tables.stages import Stage, steps


class Status(NamedTuple):
    """Its states' wounds are always 0, as those are the cell's."""

    a: FighterState
    b: FighterState
    apart: bool = False
    lost: bool = False

    def at(self, a_left: int, b_left: int) -> tuple[FighterState, FighterState]:
        return self.a._replace(wounds=a_left), self.b._replace(wounds=b_left)


class BlowRows(NamedTuple):
    """A row for each status, blow, group of cells and result of the blow's dice."""

    key: Array  # (status * blows + blow) * groups + group
    chance: Array
    status: Array
    damage_a: Array
    damage_b: Array


class Struck(NamedTuple):
    statuses: list[Status]  # in order
    groups: Array  # for each status and cell; cells share a group if abilities say the same of them
    rows: BlowRows


def wounds_in_cells(bout: Bout) -> Array:
    """A's and B's."""
    return np.indices((bout.a.wounds + 1, bout.b.wounds + 1)).reshape(2, -1)


def grouped(bout: Bout, answer: Callable[[int, int], Hashable]) -> list[Array]:
    """The living cells, in groups that get the same answer."""
    groups: dict[Hashable, list[int]] = {}
    for cell, (a_left, b_left) in enumerate(wounds_in_cells(bout).T.tolist()):
        if a_left and b_left:
            groups.setdefault(answer(a_left, b_left), []).append(cell)
    return list(map(np.array, groups.values()))


def every_blow(duel: DuelRules) -> Blow:
    """In sorted order, for any plays and margins that these two models can have."""
    bout, levels = duel.bout, success_levels(duel)
    plays = [
        [
            Play(attack, defence, key)
            for key in (None, *special_costs(model, bout.rules))
            for attack, defence in product((0, 1), (0, 1))
        ]
        for model in (bout.a, bout.b)
    ]
    margins = np.arange(-levels, levels)
    both = [blows_for(bout.table, a_strikes, margins, plays) for a_strikes in (True, False)]
    every = stacked([Blow(*map(np.ravel, blow)) for blow in both])
    return take(every, distinct(every)[0])


def strike_all(duel: DuelRules, blows: Blow, start: Status) -> Struck:
    a, b = reachable(duel.models[0], start.a), reachable(duel.models[1], start.b)
    statuses = list(map(Status._make, product(a.every, b.every, *[(False, True)] * 2)))
    groups = np.array([_groups(duel.bout, status) for status in statuses])
    (status, blow, group), ends, rows = _strike(duel.bout, blows, statuses, groups)
    place = {status: number for number, status in enumerate(statuses)}
    if missed := ends - place.keys():
        raise RuntimeError(f"a blow leads to {min(missed)}, which `reachable` did not find")
    key = (status * len(blows.sl) + blow) * (groups.max() + 1) + group
    after = np.array([place[each] for each in ends])
    rows = rows._replace(key=key[rows.key], status=after[rows.status])
    return Struck(statuses, groups, take(rows, rows.key.argsort(kind="stable")))


def _groups(bout: Bout, status: Status) -> Array:
    group = np.zeros((bout.a.wounds + 1) * (bout.b.wounds + 1), np.intp)
    if "wounds" in bout.sight.parts:
        alike = grouped(bout, lambda *lefts: bout.terms(bout.sight.seen(*status.at(*lefts))))
        for number, cells in enumerate(alike):
            group[cells] = number
    return group


def _strike(
    bout: Bout, blows: Blow, statuses: list[Status], groups: Array
) -> tuple[Array, list[Status], BlowRows]:
    """Blows are struck at full wounds, so that the damage read off serves a whole group of cells.

    A row's key is its place among the (status, blow, group)s, and its status among the ends.
    """
    lefts = wounds_in_cells(bout)
    living = np.flatnonzero(lefts.all(axis=0))
    examples = np.array(
        [
            (status, group, living[first])
            for status, own in enumerate(groups)
            for group, first in enumerate(np.unique(own[living], return_index=True)[1])
        ]
    )
    example, blow = np.indices((len(examples), len(blows.sl))).reshape(2, -1)
    status, group, cell = examples[example].T
    a, b = (FighterState(*np.array([each[side] for each in statuses])[status].T) for side in (0, 1))
    apart, lost = np.array([(each.apart, each.lost) for each in statuses])[status].T
    struck, full = take(blows, blow), (bout.a.wounds, bout.b.wounds)

    def with_wounds(melee: Melee, wounds: Array) -> Melee:
        a, b = (
            fate._replace(state=fate.state._replace(wounds=left))
            for fate, left in zip((melee.a, melee.b), wounds, strict=True)
        )
        return melee._replace(a=a, b=b)

    def shown(rows: tuple[Melee, Array]) -> Melee:
        return with_wounds(rows[0], lefts[:, rows[1]]) if "wounds" in bout.sight.parts else rows[0]

    stage: Stage[tuple[Melee, Array]] = Stage(
        "blow",
        bout.roll,
        lambda rows, hit: (bout.strike(rows[0], hit, True, shown(rows)), rows[1]),
        lambda rows: bout.what_is_rolled(shown(rows)),
    )
    fates = Fate(a, lost_blow=lost & struck.a_strikes), Fate(b, lost_blow=lost & ~struck.a_strikes)
    start = with_wounds(Melee(*fates, struck, apart=apart), np.array(full))
    ends: dict[Status, int] = {}
    parts = [
        _read_off(source, chance, end, full, ends)
        for source, chance, (end, _) in steps(filled((start, cell), len(cell)), stage, sys.maxsize)
    ]
    return np.array([status, blow, group]), list(ends), stacked(parts)


def _read_off(
    source: Array, chance: Array, end: Melee, full: tuple[int, int], ends: dict[Status, int]
) -> BlowRows:
    a, b = (fate.state._replace(wounds=np.zeros_like(source)) for fate in (end.a, end.b))
    after = a, b, end.apart, end.a.lost_blow | end.b.lost_blow
    example, kind = distinct(columns_of(after))
    a_parts, b_parts, apart, lost = (np.transpose(each).tolist() for each in take(after, example))
    statuses = map(
        Status, *(map(FighterState._make, own) for own in (a_parts, b_parts)), apart, lost
    )
    places = np.array([ends.setdefault(status, len(ends)) for status in statuses])
    columns = [source, full[0] - end.a.left, full[1] - end.b.left, kind]
    example, same = distinct(columns)
    source, damage_a, damage_b, kind = (column[example] for column in columns)
    return BlowRows(source, np.bincount(same, chance), places[kind], damage_a, damage_b)
