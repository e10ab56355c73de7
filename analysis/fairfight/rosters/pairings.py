"""Every pairing's duel, with each side active first in turn."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from fairfight.bushido import traits
from fairfight.bushido.arena import Arena
from fairfight.bushido.duel import Duel
from fairfight.bushido.induction import SolvedDuel
from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import Rules
from fairfight.bushido.shooting import SIZES
from fairfight.engine.errors import within
from fairfight.engine.executors import as_finished, processes
from fairfight.engine.keep import Keep, Piece
from fairfight.engine.progress import progress_bar
from fairfight.engine.rows import Array

_FOR_SHOOTING = (*SIZES, "Lightweight", "Ranged Defence")
_PAIRINGS_A_PROCESS = 12  # fewer would be solved before the process had started
_DECIMALS = 10  # beyond these, machines may differ


class Terms(NamedTuple):
    rules: Rules
    exchanges: int
    ki: bool

    def duel(self, a: Profile, b: Profile) -> Duel:
        ki = self.ki and bool(a.boost or b.boost)
        return Duel(a, b, exchanges=self.exchanges, ki=ki, rules=self.rules)


class Pairings(NamedTuple):
    """Square tables, with a row's model against a column's."""

    scores: Array
    draws: Array
    notes: list[str]
    solved: int


def in_a_duel(model: Profile, terms: Terms) -> Profile:
    """The parts of a card that a duel reads, so that models that fight alike are solved once."""
    boosts = terms.ki and model.boost and model.ki and model.ki_cap
    return Profile(
        melee=model.melee,
        wounds=model.wounds,
        strength=model.strength,
        traits=tuple(
            trait
            for trait in model.traits
            if trait.name in (*traits.MODELLED, "Immune")
            and trait.name not in _FOR_SHOOTING
            and trait.scopes != ("Ranged",)
        ),
        specials=tuple(each for each in model.specials if terms.rules.find_special(each[0])),
        ki=model.ki if boosts else 0,
        ki_cap=model.ki_cap if boosts else 0,
        boost=model.boost if boosts else 0,
    )


def solve_pairings(
    models: Sequence[Profile], terms: Terms, workers: int, executor: Executor | None, keep: Keep
) -> Pairings:
    fighters = [in_a_duel(model, terms) for model in models]
    # In an order of their own, so that a pairing is the same piece in any roster.
    distinct = {each: place for place, each in enumerate(sorted(set(fighters), key=str))}
    listed, (rows, columns) = list(distinct), np.triu_indices(len(distinct))
    pairs = ((listed[row], listed[column]) for row, column in zip(rows, columns, strict=True))
    scores, draws = np.zeros((2, len(distinct), len(distinct)))
    notes = set[str]()

    own = 1 if executor else max(1, min(workers, len(rows) // _PAIRINGS_A_PROCESS))
    with processes(own) as pool, progress_bar(len(rows), "pairings") as bar:
        work = as_finished(partial(_solve, terms), pairs, executor or pool, keep, "pairing", terms)
        with closing(work):
            for place, piece in work:
                a, b = rows[place], columns[place]
                scores[b, a], scores[a, b] = 1 - piece["score"], piece["score"]
                draws[a, b] = draws[b, a] = piece["draw"]
                notes.update(piece["notes"])
                bar.update()
    own_places = np.ix_(*[[distinct[each] for each in fighters]] * 2)
    return Pairings(scores[own_places], draws[own_places], sorted(notes), len(rows))


def _solve(terms: Terms, pair: tuple[Profile, Profile]) -> Piece:
    with within(f"in the duel of {pair[0]._title} and {pair[1]._title}"):
        duel = terms.duel(*pair)
        arena = Arena(duel._bout, duel.exchanges, True, duel.ki)
        score, draw = first = _score_and_draw(arena)
        # Against itself, the other order is this one in a mirror.
        second = (1 - score, draw) if duel.a == duel.b else _score_and_draw(arena.other_first())
    score, draw = np.mean([first, second], axis=0).round(_DECIMALS).tolist()
    return {"score": score, "draw": draw, "notes": list(dict.fromkeys(duel._notes()))}


def _score_and_draw(arena: Arena) -> tuple[float, float]:
    solved = SolvedDuel(arena, (None, None))
    return solved.score, float(solved.course().endings[-1, arena.alive].sum())
