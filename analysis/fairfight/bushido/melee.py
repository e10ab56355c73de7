"""The rules of a melee exchange, from the four pools to the second blow."""

from typing import NamedTuple

import numpy as np

from fairfight.bushido.hit import Hit, roll_hit, wounds_lost
from fairfight.bushido.play import Play
from fairfight.bushido.pools import PoolResult, lead, roll_pool, striker_wins
from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import PLAIN_DEFENCE, Rules, Special
from fairfight.engine.rolls import Roll, certain, combine
from fairfight.engine.rows import NO, ZERO, Array, map_columns
from fairfight.engine.stages import Stage


class Fighter(NamedTuple):
    profile: Profile
    play: Play
    active: bool
    charging: bool


class Blow(NamedTuple):
    """A blow whose pools are rolled, waiting to be struck."""

    hits: Array = NO
    defended: Array = NO  # the special defence applies
    sl: Array = ZERO


class Fate(NamedTuple):
    """What has happened to one model."""

    damage: Array = ZERO
    critical: Array = NO
    rolls: Array = ZERO  # Damage Rolls against it
    prone: Array = NO
    held: Array = NO
    moved: Array = ZERO
    hits: Array = NO  # its own blow hit
    lost_blow: Array = NO

    def wounds(self, model: Profile) -> Array:
        return wounds_lost(self.damage, self.critical, model)

    def killed(self, model: Profile) -> Array:
        return np.equal(self.wounds(model), model.wounds)


class Melee(NamedTuple):
    """The models change places after each blow, so after both they are back in order."""

    striker: Fate = Fate()
    defender: Fate = Fate()
    blow: Blow = Blow()
    return_blow: Blow = Blow()
    apart: Array = NO


def melee_stages(first: Fighter, second: Fighter, rules: Rules) -> list[Stage[Melee]]:
    return [
        Stage("pools", _pools(first, second, rules), lambda _, rolled: rolled),
        _blow("first blow", first, second, rules, has_return=True),
        _blow("second blow", second, first, rules, has_return=False),
    ]


def _pools(first: Fighter, second: Fighter, rules: Rules) -> Roll[Melee]:
    def blows(first_lead: PoolResult, second_lead: PoolResult) -> Melee:
        # A tie counts each model's attack and defence dice together.
        more_dice = first_lead.dice_left - second_lead.dice_left
        return Melee(
            blow=_settle(first_lead.result, more_dice, first, second, rules),
            return_blow=_settle(second_lead.result, -more_dice, second, first, rules),
        )

    return combine(
        blows,
        combine(lead, roll_pool(first.play.attack), roll_pool(second.play.defence)),
        combine(lead, roll_pool(second.play.attack), roll_pool(first.play.defence)),
    )


def _settle(
    ahead: Array, more_dice: Array, striker: Fighter, defender: Fighter, rules: Rules
) -> Blow:
    """The winner must have put a die in the pool that won."""
    wins = striker_wins(ahead, more_dice, striker.active)
    defence = defender.play.special_defence(rules)
    attacks = striker.play.attack > 0
    defends = defender.play.defence > 0 and (attacks or not defence.needs_attack_dice)
    hits, defended = wins & attacks, ~wins & defends & (defence is not PLAIN_DEFENCE)
    return Blow(hits, defended, np.where(hits | defended, abs(ahead), 0))


def _blow(
    name: str, striker: Fighter, defender: Fighter, rules: Rules, has_return: bool
) -> Stage[Melee]:
    attack, defence = striker.play.special_attack(rules), defender.play.special_defence(rules)

    def what_is_rolled(melee: Melee) -> tuple[Array, ...]:
        # A charge adds to the charger's first Damage Roll alone.
        by_striker = melee.blow.hits & striker.charging & (melee.defender.rolls == 0)
        by_defender = melee.blow.defended & defender.charging & (melee.striker.rolls == 0)
        return *melee.blow, by_striker | by_defender

    def roll(hits: bool, defended: bool, sl: int, charging: bool) -> Roll[Hit]:
        if not (hits or defended):
            return certain(Hit())
        special, by, on = (attack, striker, defender) if hits else (defence, defender, striker)
        return roll_hit(special, sl, by.profile, on.profile, rules, charging)

    def strike(melee: Melee, hit: Hit) -> Melee:
        hits, defended, _ = melee.blow
        one, other = _apply(attack, hit, hits, melee.striker._replace(hits=hits), melee.defender)
        other, one = _apply(defence, hit, defended, other, one)
        apart = melee.apart | hits & attack.breaks_contact | defended & defence.breaks_contact

        killed = one.killed(striker.profile) | other.killed(defender.profile)
        lost = has_return & (killed | apart | hits & (attack.prone or attack.stops_blow))
        # A model knocked Prone loses its own special defence.
        next_blow = melee.return_blow._replace(defended=melee.return_blow.defended & ~one.prone)
        next_blow = map_columns(lambda column: column * ~lost, next_blow)
        return Melee(other._replace(lost_blow=lost), one, next_blow, Blow(), apart)

    return Stage(name, roll, strike, depends_on=what_is_rolled)


def _apply(special: Special, hit: Hit, lands: Array, user: Fate, enemy: Fate) -> tuple[Fate, Fate]:
    return user._replace(moved=user.moved + lands * hit.self_moved), enemy._replace(
        damage=enemy.damage + lands * hit.damage,
        critical=enemy.critical | lands & hit.critical,
        rolls=enemy.rolls + lands * hit.rolls,
        prone=enemy.prone | lands & special.prone,
        held=enemy.held | lands & special.held,
        moved=enemy.moved + lands * hit.enemy_moved,
    )
