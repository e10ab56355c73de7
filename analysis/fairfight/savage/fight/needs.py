"""What an option is worth on each target as the fight now stands."""

from functools import cached_property, reduce

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.record import Lasting
from fairfight.savage.abilities.states import BLEEDING, BOUND, ENTANGLED, STUNNED, SWALLOWED
from fairfight.savage.fight import dispelling, targets
from fairfight.savage.fight.condition import BY_POISON, BY_WOUNDS
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import Footing
from fairfight.savage.fight.planning.options import TRIFLE, Option
from fairfight.savage.fight.state import FightState

# An ailment is wasted on one who is in this state already.
_REPEATS = {"stunned": STUNNED, "paralyzed": STUNNED, "entangled": ENTANGLED, "grappled": BOUND}
_MEAN_DRAIN = 3.5
_Worth = np.float32


def summed(table: Array) -> Array:
    """Down each column, in order. `sum` rounds a lone fight differently, which can tip a choice."""
    return reduce(np.add, table, np.zeros(table.shape[1], table.dtype))


class Sight:
    """What some combatants of one character see.

    Each table has a row for each combatant, so that numpy's inner loops run over the many fights.
    """

    def __init__(self, state: FightState, me: Places, number: int) -> None:
        self.state, self.me, self.number = state, me, number
        self.lineup, self.stakes = state.lineup, state.lineup.plans.stakes
        self.everyone = np.arange(self.lineup.nobody)[:, None]
        self._tables: dict[int, Array] = {}

    def each(self, by_character: Array) -> Array:
        """A column, by combatant."""
        return np.asarray(by_character, _Worth).take(self.lineup.number[self.everyone])

    def of(self, column: Array) -> Array:
        if id(column) not in self._tables:
            self._tables[id(column)] = self._turned(self.me.everyones(column))
        return self._tables[id(column)]

    def _turned(self, by_fight: Array) -> Array:
        return np.ascontiguousarray(by_fight.T[: self.lineup.nobody])

    def has(self, lasting: Lasting | None) -> Array:
        run = self.state.in_play.running.get(lasting) if lasting else None
        return self.of(run.level) > 0 if run else np.zeros((self.lineup.nobody, 1), np.bool_)

    @cached_property
    def foe(self) -> Places:
        return targets.intended(self.state, self.me)

    @cached_property
    def is_target(self) -> Array:
        return np.asarray(self.everyone.astype(np.int8) == self.foe.who.astype(np.int8))

    @cached_property
    def there(self) -> Array:
        if SWALLOWED in self.state.in_play.running:
            return self._turned(targets.within_reach(self.state, self.me))
        return ~self.of(self.state.condition.out)

    @cached_property
    def engaged(self) -> Array:
        melee_target = self.state.condition.melee_target
        mine = self.everyone.astype(np.int8) == melee_target.take(self.me.cell)
        return np.asarray(
            (mine | (self.of(melee_target) == self.me.who.astype(np.int8))) & self.there
        )

    @cached_property
    def _beset(self) -> Array:
        return np.asarray(self.state.condition.attackers.take(self.me.cell) > 0)

    @cached_property
    def attack(self) -> Array:
        """The worth of a turn of ordinary attacks, on the foe that it would take on."""
        worth, lineup = self.lineup.plans.attacks[self.number], self.lineup
        worth = np.pad(worth.astype(_Worth), ((0, 0), (0, 1)))[:, lineup.number]
        close = targets.engaged(self.state, self.me, self.foe)
        footing = np.where(close, Footing.ENGAGED, self._beset * Footing.BESET)
        return np.asarray(worth.take(footing * lineup.width + self.foe.who))

    @cached_property
    def rounds_left(self) -> Array:
        """By the side that has less of its strength left."""
        condition, heroes = self.state.condition, self.lineup.heroes
        left = self.each(self.stakes.share) - self.of(condition.wounds) * self.each(
            self.stakes.share / self.stakes.life
        )
        left *= ~self.of(condition.out)
        least = np.minimum(summed(left[:heroes]), summed(left[heroes:]))
        return np.asarray(_Worth(self.stakes.rounds) * least)

    def gains(self, option: Option, whom: Array, listed: bool) -> Array:
        """On each of these. If a tactic has `listed` it, it is used wherever it can work."""
        action = option.action
        free, engaged, beset = (self.each(each)[whom] for each in option.gain)
        gains = free
        if action.against == "shot":
            gains = np.where(self.engaged[whom], engaged, np.where(self._beset, beset, free))
        if action.at == "self":
            gains = gains * (whom[:, None] == self.me.who)
        if option.need:
            return np.asarray(gains * self._need(option, whom, listed))
        gains = gains * self._open_to(option, whom)
        outcomes = action.ailment.failure if action.ailment else ()
        if listed or action.harms or action.takes == "free" or "summons" in outcomes:
            return np.asarray(gains)
        if action.at == "foe":
            return np.asarray(gains * np.minimum(self.rounds_left / min(self.stakes.rounds, 3), 1))
        return np.asarray(gains * np.maximum(self.rounds_left - 1, 0))

    def _open_to(self, option: Option, whom: Array) -> Array:
        action, condition = option.action, self.state.condition
        open_to_it: Array = self.there[whom]
        if action.engaged_only:
            open_to_it &= self.engaged[whom] | (self.is_target[whom] & (action.targets == 1))
        for lasting in option.gives[:1]:
            for run in self.state.in_play.kin_of(lasting):
                open_to_it &= self.of(run.level)[whom] == 0
            if lasting.moments == ("shrugs_off",):
                open_to_it &= self.of(condition.penalty)[whom] > 0
        for outcome in action.ailment.failure[:1] if action.ailment and not action.harms else ():
            if outcome in ("distracted", "vulnerable"):
                open_to_it &= self.of(getattr(condition, outcome))[whom] == 0
            elif isinstance(outcome, str):
                open_to_it &= ~self.has(_REPEATS.get(outcome))[whom]
        return open_to_it

    def _need(self, option: Option, whom: Array, listed: bool) -> Array:
        assert option.action.ailment
        outcomes, state = option.action.ailment.failure, self.state
        worth = np.zeros((len(whom), self.me.size), _Worth)
        if "healed" in outcomes:
            worth += self._healing(whom, option.raised)
        if "cured" in outcomes or "tended" in outcomes:
            worth += self._curing(whom, by_hand="tended" in outcomes)
        if "relieved" in outcomes or "roused" in outcomes:
            worth += self._relief(whom, rouses="roused" in outcomes)
        if "drained" in outcomes:
            prices = self.each(np.array([each.price for each in self.lineup.plans.repertoires]))
            points = np.minimum(self.of(state.condition.power_points)[whom], _MEAN_DRAIN)
            worth += points * (prices[whom] + TRIFLE)
        if "dispelled" in outcomes:
            for row, who in enumerate(whom.tolist()):
                worth[row] = dispelling.worths(state, self.me, self.me.other(who))[1].max(axis=0)
            worth *= 1 if listed else np.maximum(self.rounds_left - 1, 0)
        reached = self.there[whom]
        if "healed" in outcomes or "tended" in outcomes:  # which also serve the fallen
            inside = state.in_play.has(SWALLOWED, self.me)
            reached |= self.of(state.condition.out)[whom] & ~(self.has(SWALLOWED)[whom] | inside)
        return np.asarray(worth * reached)

    def _stakes_of(self, whom: Array) -> tuple[Array, Array]:
        """What a Wound and a turn of each are worth."""
        return self.each(self.stakes.wound)[whom], self.each(self.stakes.output)[whom]

    def _healing(self, whom: Array, raised: float) -> Array:
        condition, (wound, turn) = self.state.condition, self._stakes_of(whom)
        wounds, fallen = self.of(condition.wounds)[whom], self.of(condition.down)[whom] == BY_WOUNDS
        healed = (wounds > 0) + _Worth(raised) * (wounds > 1)
        mended = wound * healed * (fallen | ~self.of(condition.out)[whom])
        return np.asarray(mended + fallen * turn * np.minimum(self.rounds_left, 2))

    def _curing(self, whom: Array, by_hand: bool) -> Array:
        condition, (wound, turn) = self.state.condition, self._stakes_of(whom)
        share, standing = self.each(self.stakes.whole)[whom], ~self.of(condition.out)[whom]
        plight = turn * self.of(condition.paralysis)[whom] + wound * (
            self.of(condition.doom)[whom] > 0
        )
        plight = standing * (plight + TRIFLE) + share * (self.of(condition.down)[whom] == BY_POISON)
        worth: Array = self.of(condition.poisoned)[whom] * np.minimum(plight, share)
        if by_hand:
            worth *= self.of(condition.tended_by)[whom] >> self.me.who & 1 == 0
            worth += wound * (self.has(BLEEDING)[whom] & standing)
            worth += TRIFLE * self.of(condition.bleeding_out)[whom]
        return worth

    def _relief(self, whom: Array, rouses: bool) -> Array:
        condition, (wound, turn) = self.state.condition, self._stakes_of(whom)
        states = self.of(condition.distracted)[whom] + self.of(condition.vulnerable)[whom] > 0
        need = (0.3 * turn + 0.2 * wound) * self.of(condition.shaken)[whom] + TRIFLE * states
        if rouses:
            need += self.has(STUNNED)[whom] * turn * (0.5 + self.of(condition.paralysis)[whom])
        return np.asarray(need)
