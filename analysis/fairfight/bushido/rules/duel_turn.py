"""The rules of a duel between its blows: how each exchange begins, and what ends with it."""

from dataclasses import dataclass
from functools import cached_property

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.blows import Bout
from fairfight.bushido.rules.exchange_setup import Setup
from fairfight.bushido.rules.fighter import Fighter
from fairfight.bushido.rulesets.ruleset import Rules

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
class Duellist:
    """One model's rules between blows, which leave its wounds alone. Exchanges count from 0.

    It holds no more of its enemy than it must, so that many duels share what is found of it.
    """

    card: Profile
    rules: Rules
    exchanges: int
    ki: bool
    inflictable: int  # the states that its enemy may give it
    seen: tuple[str, ...]  # the parts of its state that abilities look at in the blows

    @cached_property
    def first_alike(self) -> list[int]:
        """For each exchange, the first that begins and ends by the same rules."""
        kinds = [(boosts, n % EXCHANGES_A_TURN) for n, boosts in enumerate(self._boosts)]
        return list(map(kinds.index, kinds))

    def entering(self, state: FighterState, number: int, is_active: bool) -> Fighter:
        fighter = Fighter(self.card, state)
        fighter = fighter.activated(self.rules) if is_active else fighter
        return fighter.boosted(self._boosts[number], self.rules)

    def either_way(self, state: FighterState, number: int) -> tuple[Fighter, Fighter]:
        return self.entering(state, number, True), self.entering(state, number, False)

    def in_blows(self, state: FighterState) -> FighterState:
        """Less what has done its work on the pools, unless an ability will still look at it."""
        return state._replace(
            states=state.states & ~self._spent, boosts=state.boosts * ("boosts" in self.seen)
        )

    def after(self, state: FighterState, number: int) -> FighterState:
        ended = self._turn_states if (number + 1) % EXCHANGES_A_TURN == 0 else 0
        return state._replace(states=state.states & ~ended & ~self._standing, boosts=0)

    @cached_property
    def _boosts(self) -> list[int]:
        return boost_schedule(self.card, self.exchanges, self.ki)

    @cached_property
    def _spent(self) -> int:
        return (self.rules.lasting("exchange") | self.rules.bits(["standing-up"])) & ~self._standing

    @cached_property
    def _turn_states(self) -> int:
        return self.rules.lasting("turn")

    @cached_property
    def _standing(self) -> int:
        """Standing up, if it must be kept through the blows."""
        return self.rules.bits(["standing-up"] * ("states" in self.seen))


@dataclass(frozen=True)
class DuelRules:
    bout: Bout
    exchanges: int
    ki: bool

    @cached_property
    def models(self) -> tuple[Duellist, Duellist]:
        bout, seen = self.bout, self.bout.sight.parts
        a, b = (
            Duellist(card, bout.rules, self.exchanges, self.ki, bout.inflictable(on_a), seen)
            for card, on_a in ((bout.a, True), (bout.b, False))
        )
        return a, b

    @property
    def contact_matters(self) -> bool:
        return "engaged" in self.bout.sight.before_dice

    def setup(
        self, a: FighterState, b: FighterState, apart: bool, number: int, a_is_active: bool
    ) -> Setup:
        fighters = (
            self.models[0].entering(a, number, a_is_active),
            self.models[1].entering(b, number, not a_is_active),
        )
        return Setup(self.bout, fighters, a_is_active, engaged=not apart)

    def in_blows(self, setup: Setup) -> tuple[FighterState, FighterState]:
        a, b = setup.fighters
        return self.models[0].in_blows(a.state), self.models[1].in_blows(b.state)
