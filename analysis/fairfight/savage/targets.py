"""Whom a character fights and helps, where there is no map."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.field import Field
from fairfight.savage.fight_dice import At

MOST_GANG_UP = 4
# For each way to choose: the weight of being a Wild Card, of attacking me, of each attacker that
# it has, and of each Wound or Shaken. Ties go to the first listed.
_WEIGHTS = np.array(
    [
        (0, 100, -1, 0),  # spread
        (0, 0, 0, 0),  # focus
        (100, 0, -1, 0),  # wild-cards
        (-100, 0, -1, 0),  # extras
        (0, 0, 0, 1),  # weakest
    ],
    np.int16,
)


def aim(field: Field, at: At) -> At:
    """Each one's foe: the same until that is out. It is nobody if no foe can be reached."""
    foe = at.other(field.target.take(at.cell).astype(np.intp))
    if len(lost := field.out.take(foe.cell).nonzero()[0]):
        seeking = at.at(lost)
        melee = field.cast.melee.take(seeking.who)
        new = seeking.other(pick_foe(field, seeking, melee))
        field.target[seeking.cell] = foe.who[lost] = new.who
        field.attackers[new.cell] += melee & (new.who != field.cast.nobody)
        foe.cell[lost] = new.cell
    return foe


def pick_foe(field: Field, at: At, melee: Array) -> Array:
    cast, rule = field.cast, field.choice("target", at).places

    def rows(state: Array) -> Array:
        return np.asarray(field.grid(state).take(at.fight, axis=0))

    wild_card, attacks_me, crowd, harm = _WEIGHTS.take(rule, axis=0).T[:, :, None]
    attackers = rows(field.attackers)
    score = crowd * attackers + attacks_me * (
        (rows(field.target) == at.who[:, None].astype(np.int8)) & cast.melee
    )
    if wild_card.any() or harm.any():
        score += wild_card * cast.wild_card + harm * (rows(field.wounds) + rows(field.shaken))
    barred = rows(field.out) | cast.allied.take(at.who, axis=0)
    barred |= (attackers >= cast.setting.reach) & melee[:, None]
    score[barred] = -1000
    score[:, cast.nobody] = -999
    return np.asarray(score.argmax(axis=1))


def gang_up(field: Field, at: At, foe: At) -> Array:
    """The foe's other attackers, less its allies beside it: those who attack this attacker."""
    foe_attacks_me = (field.target.take(foe.cell) == at.who) & field.cast.melee.take(foe.who)
    lead = field.attackers.take(foe.cell) - field.attackers.take(at.cell) + foe_attacks_me
    return np.asarray(np.minimum(np.maximum(lead - 1, 0), MOST_GANG_UP))


def ally_of(field: Field, at: At) -> At:
    wanted = field.cast.helps[at.who] * ~field.grid(field.out)[at.fight]
    return at.other(np.where(wanted.any(axis=1), wanted.argmax(axis=1), field.cast.nobody))
