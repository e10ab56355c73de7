"""The scenario of two models left alone until one falls."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from fairfight.bushido.cards.profile import Profile, ProfileSource, settle_profile, settle_rules
from fairfight.bushido.rules.bout import Bout
from fairfight.bushido.rules.fighter import Fighter
from fairfight.bushido.rules.play import exact_play, read_wish
from fairfight.bushido.rulesets.ruleset import Rules, RulesSource
from fairfight.bushido.scenarios import notes
from fairfight.bushido.scenarios.scenario import BushidoScenario
from fairfight.bushido.solver.duel_size import MOST_BYTES, check_duel, duel_bytes
from fairfight.bushido.solver.situation import Habit
from fairfight.common.errors import InputError, one_of, quoted, whole_number, within, yes_or_no
from fairfight.common.progress import working
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.outcomes.description import Description
from fairfight.engine.scenario import Mechanic, describe, inputs_of, store

if TYPE_CHECKING:
    import pandas as pd

    from fairfight.bushido.solver.induction import SolvedDuel

DEFAULT_EXCHANGES = 12
MOST_EXCHANGES = 100
MOST_WOUNDS = 40
NO_BOARD = (
    "A duel is this project's own model and has no board, so specials that only move a model "
    "are undervalued."
)


@dataclass(frozen=True, init=False)
class Duel(BushidoScenario):
    """Up to `exchanges` exchanges under best play. A's score is 1, 0, or 1/2 if both still stand.

    A habit is a play such as `even`, `all-attack` or `always combo`, or a function from a
    `Situation` to a play. The other side then makes its best reply.
    """

    a: Profile
    b: Profile
    exchanges: int
    active: str
    habit_a: Habit | None
    habit_b: Habit | None
    ki: bool
    rules: Rules

    def __init__(
        self,
        a: ProfileSource,
        b: ProfileSource,
        *,
        exchanges: int = DEFAULT_EXCHANGES,
        active: str = "a",
        habit_a: Habit | None = None,
        habit_b: Habit | None = None,
        ki: bool = False,
        rules: RulesSource | None = None,
    ) -> None:
        rules = settle_rules(rules, a, b)
        store(
            self,
            a=settle_profile(a, rules),
            b=settle_profile(b, rules),
            exchanges=whole_number("the exchanges", exchanges, 1, MOST_EXCHANGES),
            active=one_of("active model", active, ("a", "b")),
            ki=yes_or_no("ki", ki),
            rules=rules,
        )
        store(
            self,
            habit_a=self._habit("A", habit_a, self.a),
            habit_b=self._habit("B", habit_b, self.b),
        )
        for who, model in (("A", self.a), ("B", self.b)):
            whole_number(f"in a duel, {who}'s wounds", model.wounds, 1, MOST_WOUNDS)
            if self.ki and model.boost and not (model.ki and model.ki_cap):
                raise InputError(f"{who} can boost, so give its Ki and its cap, as in ki 2/6")
        if self.ki and not (self.a.boost or self.b.boost):
            raise InputError("neither model can spend Ki; add to a profile, say, ki 2/6, boost 3")
        check_duel(self._bout, self.exchanges, self.ki)

    def _habit(self, who: str, habit: Habit | None, model: Profile) -> Habit | None:
        if habit is None or habit == "best":
            return None
        if callable(habit):
            return habit
        with within(f"in {who}'s habit {quoted(habit)}"):
            wish = read_wish(habit, self.rules)
            exact_play(wish, Fighter(model), max(1, model.melee), self.rules)
        return str(wish)

    @working("solving")
    def strategy(self, exchange: int = 1) -> pd.DataFrame:
        """Each side's plays in that exchange, with no states on either, as their wounds fall."""
        from fairfight.bushido.scenarios.strategy import strategy_table

        number = whole_number("the exchange", exchange, 1, self.exchanges)
        return strategy_table(self._solved(), number, describe(self))

    def log(self, seed: int | None = None) -> str:
        """One duel, told die by die."""
        from fairfight.bushido.scenarios.duel_log import duel_log

        seed = settle_seed(seed)
        return duel_log(self._solved(), self._describe(), seed)

    @property
    def _bout(self) -> Bout:
        return Bout(self.a, self.b, self.rules, duel=True)

    def _solved(self) -> SolvedDuel:
        # A user's function may answer differently next time, so its duel is never remembered.
        remember = not (callable(self.habit_a) or callable(self.habit_b))
        return _solve(self) if remember else _solve.__wrapped__(self)

    def _describe(self) -> Description:
        def model(who: str, profile: Profile, habit: Habit | None) -> str:
            plays = "best play" if habit is None else getattr(habit, "__name__", habit)
            return f"{who} {profile._title} ({plays})"

        return Description(
            title=f"Duel: {model('A', self.a, self.habit_a)} against "
            f"{model('B', self.b, self.habit_b)}; {self.active.upper()} is active first, "
            f"{self.exchanges} exchanges at most{', with Ki' * self.ki}",
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=tuple(dict.fromkeys(self._notes())),
            key_metrics=("score", "a_wins", "b_wins", "exchanges"),
        )

    def _notes(self) -> Iterator[str]:
        bout, rules = self._bout, self.rules
        states = bout.inflictable(on_a=True), bout.inflictable(on_a=False)
        yield NO_BOARD
        if isinstance(self.habit_a, str) or isinstance(self.habit_b, str):
            yield "A habit is bent to the nearest legal play when a pool changes."
        if not self.ki:
            yield from notes.about_ki([self.a, self.b], 0)
        elif any(model.ki and not model.boost for model in (self.a, self.b)):
            yield "A model with no boost on its card spends no Ki."
        for state in rules.states_in(states[0] | states[1]).values():
            if state.lasts == "until-freed":
                yield (
                    f"Assumed: a {state.name} model cannot move or be moved, and is freed when its "
                    "defence wins or contact ends."
                )
            elif state.lasts == "turn":
                yield f"Assumed: {state.name} ends with the turn, and does not stack."
        if (states[0] | states[1]) & rules.bits(["surprised"]):
            yield "Left out: Assassin, against a model that a special has Surprised."
        yield from notes.about_melee(bout, (self.a._costs(rules), self.b._costs(rules)), states)
        wishes = [
            read_wish(habit, rules) if isinstance(habit, str) else None
            for habit in (self.habit_a, self.habit_b)
        ]
        yield from notes.about_duellists(bout, wishes, self.ki)
        yield from rules.notes

    def _mechanic(self) -> Mechanic:
        from fairfight.bushido.solver.playout import Playout

        return Playout(self._solved())


@lru_cache(maxsize=4)
@working("solving")
def _solve(duel: Duel) -> SolvedDuel:
    # Imported here, as they need scipy.
    from fairfight.bushido.solver.arena import Arena
    from fairfight.bushido.solver.induction import SolvedDuel

    if duel_bytes(duel._bout, duel.exchanges, duel.ki) > MOST_BYTES / 3:
        _solve.cache_clear()  # there is no room beside it for earlier duels
    arena = Arena(duel._bout, duel.exchanges, duel.active == "a", duel.ki)
    return SolvedDuel(arena, (duel.habit_a, duel.habit_b))
