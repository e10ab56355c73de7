"""The rules of a blow between two models: what lands, what it does, and what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.hit import Hit, Wounding, roll_hit, wounding
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, PLAIN_DEFENCE, Special
from fairfight.engine.dice.rolls import Roll, certain
from fairfight.engine.rows import NO, YES, ZERO, Array, take
from fairfight.engine.tables.stages import Stage

ATTACK, DEFENCE = 0, 1  # the plain ones' places among a bout's specials
_MISS = certain(Hit())


class Blow(NamedTuple):
    """A blow whose pools are rolled, waiting to be struck."""

    a_strikes: Array = YES
    hits: Array = NO
    defended: Array = NO
    special: Array = ZERO  # the winner's
    sl: Array = ZERO


class Fate(NamedTuple):
    """How one model stands, and what has happened to it in this exchange."""

    left: Array  # wounds
    states: Array = ZERO
    gained: Array = ZERO  # the states that this exchange gave it
    damage: Array = ZERO
    rolls: Array = ZERO  # Damage Rolls against it
    moved: Array = ZERO
    hits: Array = NO  # its own blow hit
    lost_blow: Array = NO


class Melee(NamedTuple):
    a: Fate
    b: Fate
    blow: Blow = Blow()
    return_blow: Blow = Blow()
    apart: Array = NO
    critical: Array = NO


class _Effects(NamedTuple):
    """A column for each part of the specials, so that one rule serves them all at once."""

    rolls_damage: Array
    needs_attack_dice: Array
    moves_enemy: Array
    moves_self: Array
    breaks_contact: Array
    inflicts: Array
    stops_blow: Array


@dataclass(frozen=True)
class Bout:
    a: Profile
    b: Profile
    rules: Rules
    charger: str | None = None
    scope: str = "Melee"
    duel: bool = False  # a duel has its own rules for Held

    @cached_property
    def specials(self) -> list[Special]:
        return [PLAIN_ATTACK, PLAIN_DEFENCE, *self.rules.specials.values()]

    def place_of(self, key: str | None, plain: int) -> int:
        """The special's place, or the plain one's if it is of the other kind."""
        usable = key and self.rules.specials[key].kind == self.specials[plain].kind
        return 2 + list(self.rules.specials).index(key or "") if usable else plain

    @cached_property
    def _effects(self) -> _Effects:
        rows = [
            (
                special.damage_dealt != "none",
                special.needs_attack_dice,
                bool(special.enemy_moves),
                bool(special.self_moves),
                special.breaks_contact,
                self.rules.bits(special.inflicts),
                special.stops_blow,
            )
            for special in self.specials
        ]
        return _Effects(*map(np.array, zip(*rows, strict=True)))

    def inflictable(self, on_a: bool) -> int:
        """The states that the other model's specials can give this one."""
        user, enemy = (self.b, self.a) if on_a else (self.a, self.b)
        keys = [
            s
            for key in user._costs(self.rules, self.scope)
            for s in self.rules.specials[key].inflicts
        ]
        return self.rules.bits(keys) & ~self._resists(enemy)

    def _resists(self, model: Profile) -> int:
        return model._immunities(self.rules) | self.rules.bits(["prone"] * model._has("Immovable"))

    def settle(
        self,
        a_strikes: bool,
        wins: Array,
        sl: Array,
        attack: tuple[Array, Array],
        defence: tuple[Array, Array],
    ) -> Blow:
        """The winner must have put a die in the pool that won. Each pool is (dice, special)."""
        (attack_dice, special_attack), (defence_dice, special_defence) = attack, defence
        idle = self._effects.needs_attack_dice[special_defence] & (attack_dice == 0)
        special = np.where(wins, special_attack, np.where(idle, DEFENCE, special_defence))
        hits = wins & (attack_dice > 0)
        defended = ~wins & (defence_dice > 0) & (self.duel | (special != DEFENCE))
        special = special * (hits | defended)
        sl = sl * (hits | defended) * self._effects.rolls_damage[special]
        return Blow(*np.broadcast_arrays(np.array(a_strikes), hits, defended, special, sl))

    def blow_stage(self, name: str, has_return: bool) -> Stage[Melee]:
        strike = partial(self.strike, has_return=has_return)
        return Stage(name, self._roll, strike, depends_on=self.what_is_rolled)

    def as_struck(self, melee: Melee) -> tuple[Blow, Array]:
        """The blow after what the first one did, and whether A is its winner."""
        blow, a, b = melee.blow, melee.a, melee.b
        by_a, struck = (
            blow.a_strikes == blow.hits,
            ~np.where(blow.a_strikes, a.lost_blow, b.lost_blow),
        )
        # A model that was knocked Prone loses its own special.
        barred = np.where(by_a, a.states, b.states) & self.rules.bits_where(lambda s: s.no_special)
        special = np.where(barred, np.where(blow.hits, ATTACK, DEFENCE), blow.special)
        blow = Blow(blow.a_strikes, blow.hits & struck, blow.defended & struck, special, blow.sl)
        return blow, by_a

    def what_is_rolled(self, melee: Melee) -> tuple[Array, ...]:
        blow, by_a = self.as_struck(melee)
        rolls_so_far = np.where(by_a, melee.b.rolls, melee.a.rolls)
        # A charge adds to the charger's first Damage Roll alone.
        charging = np.where(by_a, self.charger == "a", self.charger == "b") & (rolls_so_far == 0)
        surprised = np.where(by_a, melee.b.states, melee.a.states) & self.rules.bits(["surprised"])
        return blow.hits | blow.defended, by_a, blow.special, blow.sl, charging, surprised > 0

    @cached_property
    def wounding(self) -> Callable[[bool, bool, bool], Wounding]:
        """From whether A rolls, is charging and has a Surprised enemy. Each is worked out once."""

        @cache
        def of(by_a: bool, charging: bool, surprised: bool) -> Wounding:
            user, enemy = (self.a, self.b) if by_a else (self.b, self.a)
            return wounding(user, enemy, self.rules, self.scope, charging, surprised)

        return of

    def _roll(
        self, lands: bool, by_a: bool, special: int, sl: int, charging: bool, surprised: bool
    ) -> Roll[Hit]:
        if not lands:
            return _MISS
        return roll_hit(
            self.specials[special], sl, self.wounding(by_a, charging, surprised), self.rules
        )

    def strike(self, melee: Melee, hit: Hit, has_return: bool) -> Melee:
        blow, by_a = self.as_struck(melee)
        lands, a, b = blow.hits | blow.defended, melee.a, melee.b
        prone = self.rules.bits(["prone"] * self.rules.prone_loses_blow)
        already_down = np.where(by_a, b.states, a.states) & prone > 0

        # A Held model is freed when its defence wins, or when contact ends.
        a, b = self._freed(a, blow.defended & by_a), self._freed(b, blow.defended & ~by_a)
        a, b, a_parts, a_stops = self._land(blow, lands & by_a, hit, a, b, self.b)
        b, a, b_parts, b_stops = self._land(blow, lands & ~by_a, hit, b, a, self.a)
        apart = melee.apart | a_parts | b_parts
        a, b = self._freed(a, apart), self._freed(b, apart)

        if has_return:
            stopped = blow.hits & (a_stops | b_stops | already_down)
            lost = (a.left == 0) | (b.left == 0) | apart | stopped
            a = a._replace(lost_blow=lost & ~blow.a_strikes)
            b = b._replace(lost_blow=lost & blow.a_strikes)
        return Melee(a, b, melee.return_blow, Blow(), apart, melee.critical | lands & hit.critical)

    def _land(
        self, blow: Blow, lands: Array, hit: Hit, user: Fate, enemy: Fate, enemy_model: Profile
    ) -> tuple[Fate, Fate, Array, Array]:
        """Both models afterwards, whether they are parted, and whether the enemy's blow stops."""
        does = take(self._effects, blow.special)
        enemy_stuck = enemy_model._has("Immovable") | (enemy.states & self._holds > 0)
        blocked = does.moves_enemy & enemy_stuck | does.moves_self & (user.states & self._holds > 0)
        moves, gained = lands & ~blocked, lands * (does.inflicts & ~self._resists(enemy_model))
        floored = gained & self.rules.bits_where(lambda state: state.stops_blow) > 0
        user = user._replace(
            moved=user.moved + moves * hit.self_moved, hits=user.hits | lands & blow.hits
        )
        enemy = enemy._replace(
            left=wounds_left(enemy.left, lands * hit.damage) * ~(lands & hit.critical),
            states=enemy.states | gained,
            gained=enemy.gained | gained,
            damage=enemy.damage + lands * hit.damage,
            rolls=enemy.rolls + lands * hit.rolls,
            moved=enemy.moved + moves * hit.enemy_moved,
        )
        return user, enemy, moves & does.breaks_contact, lands & does.stops_blow | floored

    @cached_property
    def _holds(self) -> int:
        return self.rules.lasting("until-freed") if self.duel else 0

    def _freed(self, fate: Fate, when: Array) -> Fate:
        return fate._replace(states=fate.states & ~(when * self._holds)) if self._holds else fate


def wounds_left(left: Array, damage: Array) -> Array:
    return np.maximum(left - damage, 0)  # type: ignore[no-any-return]


def state_metrics(fate: Fate, rules: Rules, name: Callable[[str], str] = str) -> dict[str, Array]:
    """Whether the model is alive and in each state that a special can inflict."""
    return {
        name(key.replace("-", "_")): (fate.states & rules.bits([key]) > 0) & (fate.left > 0)
        for key in rules.measured_states()
    }
