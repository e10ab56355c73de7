"""The rules of a duel between its blows: how each exchange begins, and what ends with it."""

from dataclasses import dataclass
from functools import cached_property

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.blows import Bout
from fairfight.bushido.rules.exchange_setup import Setup
from fairfight.bushido.rules.fighter import Fighter

EXCHANGES_A_TURN = 2


def boost_schedule(model: Profile, exchanges: int, ki: bool) -> list[int]:
    """It gains its Ki each turn, up to its cap, and buys every Melee die that it can."""
    boosts, tokens = [], 0
    for number in range(exchanges):
        if number % EXCHANGES_A_TURN == 0:
            tokens = min(tokens + model.ki, model.ki_cap)
        boosts.append(min(tokens // model.boost, model.melee) if ki and model.boost else 0)
        tokens -= boosts[-1] * model.boost
    return boosts


@dataclass(frozen=True)
class DuelRules:
    """Exchanges are counted from 0. `entering`, `in_blows` and `after` leave wounds alone."""

    bout: Bout
    exchanges: int
    ki: bool

    @cached_property
    def _boosts(self) -> list[list[int]]:
        return [
            boost_schedule(each, self.exchanges, self.ki) for each in (self.bout.a, self.bout.b)
        ]

    @property
    def contact_matters(self) -> bool:
        return "engaged" in self.bout.sight.before_dice

    def entering(self, side: int, state: FighterState, number: int, is_active: bool) -> Fighter:
        fighter, rules = Fighter((self.bout.a, self.bout.b)[side], state), self.bout.rules
        fighter = fighter.activated(rules) if is_active else fighter
        return fighter.boosted(self._boosts[side][number], rules)

    def setup(
        self, a: FighterState, b: FighterState, apart: bool, number: int, a_is_active: bool
    ) -> Setup:
        fighters = (
            self.entering(0, a, number, a_is_active),
            self.entering(1, b, number, not a_is_active),
        )
        return Setup(self.bout, fighters, a_is_active, engaged=not apart)

    def in_blows(self, state: FighterState) -> FighterState:
        """Less what has done its work on the pools, unless an ability will still look at it."""
        rules, seen = self.bout.rules, self.bout.sight.parts
        spent = (rules.lasting("exchange") | rules.bits(["standing-up"])) & ~self._standing
        return state._replace(
            states=state.states & ~spent, boosts=state.boosts * ("boosts" in seen)
        )

    def after(self, state: FighterState, number: int) -> FighterState:
        ended = self._turn_states if (number + 1) % EXCHANGES_A_TURN == 0 else 0
        return state._replace(states=state.states & ~ended & ~self._standing, boosts=0)

    @cached_property
    def _turn_states(self) -> int:
        return self.bout.rules.lasting("turn")

    @cached_property
    def _standing(self) -> int:
        """Standing up, if it must be kept through the blows."""
        seen = "states" in self.bout.sight.parts
        return self.bout.rules.bits(["standing-up"] * seen)
