"""Many duels and contests, shared among processes and kept as they finish."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from fairfight.bushido.abilities import registry
from fairfight.bushido.analysis.prices.touched import rests_on
from fairfight.bushido.cards.own_feats import notes_on_unused
from fairfight.bushido.cards.profile import Profile, rules_over
from fairfight.bushido.cards.roster import Roster
from fairfight.bushido.rules.kit import BEST
from fairfight.bushido.rulesets.ruleset import Rules, RulesSource
from fairfight.bushido.scenarios.contest import Contest, playout_of
from fairfight.bushido.scenarios.duel import MOST_EXCHANGES, Duel, ki_setting, tables_of
from fairfight.bushido.solver.course import course_of
from fairfight.bushido.solver.induction import SolvedDuel
from fairfight.bushido.solver.transitions import Transitions
from fairfight.common.errors import InputError, whole_number
from fairfight.common.progress import progress_bar
from fairfight.common.threads import settle_workers
from fairfight.engine.running.executors import as_finished, processes, settle_executor
from fairfight.engine.running.finished_pieces import Folder, Keep, Piece
from fairfight.engine.scenario import describe

_FIGHTS_A_PROCESS = 12  # fewer would be solved before the process had started
_DECIMALS = 10  # beyond these, machines may differ
_EXCHANGES_A_SHORT_TURN = 4  # so that a contest is half as long as a duel
Pair = tuple[Profile, Profile]


class Terms(NamedTuple):
    rules: Rules
    exchanges: int
    ki: bool | str
    ki_choices: str | None = None

    def duel(self, a: Profile, b: Profile) -> Duel:
        ki = self.ki if self.ki == BEST or a.boost or b.boost else False
        return Duel(
            a, b, exchanges=self.exchanges, ki=ki, ki_choices=self.ki_choices, rules=self.rules
        )

    def contest(self, a: Profile, b: Profile) -> Contest:
        turns = min(3, -(-self.exchanges // _EXCHANGES_A_SHORT_TURN))
        return Contest(a, b, turns=turns, ki_choices=self.ki_choices, rules=self.rules)


class Fight(NamedTuple):
    is_duel: bool  # or else a contest
    pair: Pair


def terms_for(
    roster: Roster, rules: RulesSource | None, exchanges: int, ki: bool | str, choices: str | None
) -> Terms:
    if choices is not None:  # a slip in it is no one model's fault
        Duel("", "", exchanges=1, ki=ki, ki_choices=choices)
    length = whole_number("the exchanges", exchanges, 1, MOST_EXCHANGES)
    return Terms(rules_over(rules, roster.rules), length, ki_setting(ki), choices)


class Workshop(NamedTuple):
    """Where the work is done, and kept."""

    workers: int
    executor: Executor | None
    keep: Keep

    @classmethod
    def of(cls, workers: int | None, executor: object, keep: Folder) -> Self:
        return cls(settle_workers(workers), settle_executor(executor), Keep(keep))

    def fought(self, terms: Terms, fights: Sequence[Fight], noun: str) -> list[Piece]:
        """A piece for each. One that is past a limit has only why it is `refused`."""
        found, shared = dict[int, Piece](), dict[str, str]()
        cards = {card for _, pair in fights for card in pair}
        tried = any(registry.tokens(each.traits) for each in cards)  # which no other process knows
        own = 1 if self.executor or tried else min(self.workers, len(fights) // _FIGHTS_A_PROCESS)
        with processes(max(1, own)) as pool, progress_bar(len(fights), noun) as bar:
            jobs = ((each, self.keep.file and rests_on(*each, terms.rules)) for each in fights)
            key = terms.exchanges, terms.ki, terms.ki_choices
            work = as_finished(partial(_done, terms), jobs, self.executor or pool, self.keep, *key)
            with closing(work):
                for place, piece in work:
                    said = (*piece["notes"], *terms.rules.notes) if "notes" in piece else ()
                    # Most notes are those of every other fight, and are held once.
                    notes = tuple(shared.setdefault(each, each) for each in dict.fromkeys(said))
                    found[place] = piece | {"notes": notes}
                    bar.update()
        return [found[place] for place in range(len(fights))]


def _done(terms: Terms, job: tuple[Fight, object]) -> Piece:
    """Without what the rules say of themselves, as other rules may use the same piece."""
    (is_duel, pair), _ = job
    piece = (duelled if is_duel else contested)(terms, pair)
    own = *terms.rules.notes, *notes_on_unused(pair, terms.rules)
    if "notes" in piece:
        piece["notes"] = [each for each in piece["notes"] if each not in own]
    return piece


def contested(terms: Terms, pair: Pair) -> Piece:
    try:
        score = playout_of(contest := terms.contest(*pair)).solved.score
    except InputError as error:
        return {"refused": str(error)}
    return {"score": round(score, _DECIMALS), "notes": list(describe(contest).notes)}


def duelled(terms: Terms, pair: Pair) -> Piece:
    """With each side active first in turn."""
    try:
        duel = terms.duel(*pair)
        tables = tables_of(duel)
        score, draw = first = _score_and_draw(tables)
        # Against itself, the other order is this one in a mirror.
        second = (1 - score, draw) if duel.a == duel.b else _score_and_draw(tables.other_first())
    except InputError as error:
        return {"refused": str(error)}
    score, draw = np.mean([first, second], axis=0).round(_DECIMALS).tolist()
    return {"score": score, "draw": draw, "notes": list(describe(duel).notes)}


def _score_and_draw(tables: Transitions) -> tuple[float, float]:
    solved = SolvedDuel(tables, (None, None))
    endings = course_of(solved).endings.sum(axis=0)
    return solved.score, float(endings[0, 0] + endings[1:, 1:].sum())
