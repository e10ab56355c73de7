"""Solving a duel backwards from its last exchange, and following the solution forwards."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fairfight.bushido.solver.habits import habit_mixes
from fairfight.bushido.solver.situation import Habit
from fairfight.bushido.solver.transitions import Round, Transitions
from fairfight.common.progress import progress_bar, working
from fairfight.engine.rows import Array
from fairfight.engine.solve.matrix_games import Mixes, best_replies, solve_games

_Rounds = list[tuple[int, Round]]  # each with the status that it starts in
Solver = Callable[[Array], Mixes]

_AT_ONCE = 2**20  # payoffs that are solved together
_MOST_COPIED = 2**22  # entries of the blow matrix


class Choice(NamedTuple):
    """A round, and for each of its cells both sides' mixes and A's score from there."""

    status: int  # as the exchange begins
    round: Round
    mixes: Mixes
    score: Array


class Course(NamedTuple):
    endings: Array  # the chance that each exchange is the last, with each cell
    uses: dict[str | None, float]  # how many times A makes each special, on average


class SolvedDuel:
    @working("solving")
    def __init__(
        self, tables: Transitions, habits: tuple[Habit | None, ...], solver: Solver = solve_games
    ) -> None:
        self.tables, self._first_blows = tables, dict[int, csr_array]()
        self._habits, self._solver, self._copied = habits, solver, 0
        self.scores = np.where(tables.b_left == 0, 1, np.where(tables.a_left == 0, 0, 0.5))
        self.choices: list[list[Choice]] = []
        values = np.tile(self.scores, (len(tables.statuses), 1))
        rounds = [
            [(status, each) for status, some in by_status.items() for each in some]
            for by_status in tables.rounds()
        ]
        with progress_bar(sum(map(len, rounds)), "positions") as bar:
            for number in reversed(range(tables.exchanges)):
                # The worth of each second blow, from each status and cell.
                second = tables.blow_matrix @ values[tables.after_exchange(number)].ravel()
                second = self._by_blow(second)
                self.choices.insert(0, [])
                for some in _in_stacks(rounds[number], tables.cells):
                    self.choices[0] += self._chosen(number, some, second)
                    bar.update(len(some))
                for status, each, _, score in self.choices[0]:
                    values[status, each.cells] = score
        self.score = float(values[tables.start])

    def _chosen(self, number: int, rounds: _Rounds, second: Array) -> list[Choice]:
        payoffs, chosen = [self._payoffs(each, second) for _, each in rounds], []
        if any(self._habits):
            mixes = [
                self._against_habit(self._habits, number, each, payoff)
                for (_, each), payoff in zip(rounds, payoffs, strict=True)
            ]
        else:
            mixes = list(_solved_together(payoffs, self._solver))
        for (status, each), payoff, mix in zip(rounds, payoffs, mixes, strict=True):
            score = ((payoff @ mix.columns[:, :, None])[:, :, 0] * mix.rows).sum(axis=1)
            chosen.append(Choice(status, each, mix, score))
        return chosen

    @working("following the duel")
    def course(self) -> Course:
        """Push the chances forwards through every exchange."""
        tables, statuses = self.tables, len(self.tables.statuses)
        course = Course(np.zeros((tables.exchanges, tables.cells)), {})
        standing = np.zeros((statuses, tables.cells))
        standing[tables.start] = 1
        for number, choices in enumerate(self.choices):
            between = np.zeros((statuses * tables.cells, tables.blow_count))
            for status, each, mixes, _ in choices:
                a_plays = standing[status, each.cells, None] * mixes.rows
                for play, chance in zip(each.plays[0], a_plays.sum(axis=0).tolist(), strict=True):
                    course.uses[play.special] = course.uses.get(play.special, 0) + chance
                pairs = (a_plays[:, :, None] * mixes.columns[:, None, :]).reshape(len(a_plays), -1)
                blows = (each.openings.T @ pairs.T).reshape(len(each.first), len(each.second), -1)
                blows = blows.swapaxes(1, 2).reshape(-1, len(each.second))
                between[:, each.second] += self._first_blow(each).T @ blows
            by_key = between.reshape(statuses, tables.cells, -1).swapaxes(1, 2).ravel()
            standing = np.zeros_like(standing)
            ended = (tables.blow_matrix.T @ by_key).reshape(statuses, -1)
            np.add.at(standing, tables.after_exchange(number), ended)
            over = ~tables.alive | (number == tables.exchanges - 1)
            course.endings[number] = standing.sum(axis=0) * over
        return course

    def _by_blow(self, values: Array) -> Array:
        """A row per status and cell, and a column per blow."""
        tables = self.tables
        return (
            values.reshape(-1, tables.blow_count, tables.cells)
            .swapaxes(1, 2)
            .reshape(-1, tables.blow_count)
        )

    def _first_blow(self, each: Round) -> csr_array:
        """The blow matrix's rows for the round's first blows and cells."""
        if id(each) in self._first_blows:
            return self._first_blows[id(each)]
        tables = self.tables
        keys = each.status * tables.blow_count + each.first
        rows = keys[:, None] * tables.cells + each.cells
        copy: csr_array = tables.blow_matrix[rows.ravel()]
        self._copied += copy.nnz
        if self._copied <= _MOST_COPIED:
            self._first_blows[id(each)] = copy
        return copy

    def _payoffs(self, each: Round, second: Array) -> Array:
        """A's score in each of the round's cells, for each of its plays against each of B's."""
        both = (self._first_blow(each) @ second[:, each.second]).reshape(
            len(each.first), -1, len(each.second)
        )
        by_pair = each.openings @ both.swapaxes(1, 2).reshape(-1, both.shape[1])
        return np.asarray(by_pair.T.reshape(-1, *map(len, each.plays)))

    def _against_habit(
        self, habits: tuple[Habit | None, ...], number: int, each: Round, payoffs: Array
    ) -> Mixes:
        a, b = (
            habit_mixes(habit, side, number, each, self.tables) if habit else None
            for side, habit in enumerate(habits)
        )
        if a is None:
            a = best_replies(np.einsum("gij,gj->gi", payoffs, np.asarray(b)))
        return Mixes(a, best_replies(-np.einsum("gi,gij->gj", a, payoffs)) if b is None else b)


def _in_stacks(rounds: _Rounds, cells: int) -> Iterator[_Rounds]:
    pairs = max(len(each.plays[0]) * len(each.plays[1]) for _, each in rounds)
    size = max(1, _AT_ONCE // (pairs * cells))
    return (rounds[first : first + size] for first in range(0, len(rounds), size))


def _solved_together(payoffs: list[Array], solver: Solver) -> Iterator[Mixes]:
    """Games of one shape are solved in one stack."""
    solved: dict[int, Mixes] = {}
    for shape in {payoff.shape for payoff in payoffs}:
        places = [place for place, payoff in enumerate(payoffs) if payoff.shape == shape]
        mixes = solver(np.concatenate([payoffs[place] for place in places]))
        cuts = np.cumsum([len(payoffs[place]) for place in places[:-1]], dtype=int)
        parts = map(Mixes, *(np.split(mix, cuts) for mix in mixes))
        solved |= dict(zip(places, parts, strict=True))
    return (solved[place] for place in range(len(payoffs)))
