"""Whom a character fights and helps, where there is no map."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.at import At
from fairfight.savage.field import Field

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
).T
_LIFT = 200  # makes every score positive


def aim(field: Field, at: At) -> At:
    """Each one's foe: the same until that is out. It is nobody if no foe can be reached."""
    foe = at.other(field.target.take(at.cell))
    if len(lost := field.out.take(foe.cell).nonzero()[0]):
        seeking = at.at(lost)
        melee = field.cast.melee.take(seeking.who)
        new = seeking.other(pick_foe(field, seeking, melee))
        field.target[seeking.cell] = new.who
        field.attackers[new.cell] += melee & (new.who != field.cast.nobody)
        foe.cell[lost] = new.cell
    return foe


def pick_foe(field: Field, at: At, melee: Array) -> Array:
    cast, rule = field.cast, field.choice("target", at).places
    picked, by_villain = np.empty(at.size, np.intp), cast.villain.take(at.who)
    heroes = cast.nobody - int(cast.villain.sum())
    for seeking, foes in ((by_villain, slice(heroes)), (~by_villain, slice(heroes, cast.nobody))):
        if len(places := seeking.nonzero()[0]):
            picked[places] = _best(
                field, at.at(places), foes, rule.take(places), melee.take(places)
            )
    return picked


def _best(field: Field, at: At, foes: slice, rule: Array, melee: Array) -> Array:
    """Arrays have a row per foe, so that numpy's inner loops run over the many fights."""
    cast = field.cast

    def of(state: Array) -> Array:
        return np.ascontiguousarray(field.grid(state).take(at.fight, axis=0)[:, foes].T)

    wild_card, attacks_me, crowd, harm = _WEIGHTS.take(rule, axis=1)
    attackers, on_me = of(field.attackers), of(field.target) == at.who.astype(np.int8)
    score = crowd * attackers + attacks_me * (on_me & cast.melee[foes, None])
    score += wild_card * cast.wild_card[foes, None]
    if harm.any():
        score += harm * (of(field.wounds) + of(field.shaken))
    reachable = ~(of(field.out) | (attackers >= cast.setting.reach) & melee)
    # One number holds the score and then the place, so that the highest also names the foe.
    ranks = (score + _LIFT) * 64 + (63 - np.arange(cast.nobody, dtype=np.int16)[foes, None])
    best = (ranks * reachable).max(axis=0)
    return np.where(best > 0, 63 - (best & 63), cast.nobody)


def gang_up(field: Field, at: At, foe: At) -> Array:
    """The foe's other attackers, less its allies beside it: those who attack this attacker."""
    foe_attacks_me = (field.target.take(foe.cell) == at.who) & field.cast.melee.take(foe.who)
    lead = field.attackers.take(foe.cell) - field.attackers.take(at.cell) + foe_attacks_me
    return np.asarray(np.minimum(np.maximum(lead - 1, 0), MOST_GANG_UP))


def ally_of(field: Field, at: At) -> At:
    wanted = field.cast.helps.take(at.who, axis=0) * ~field.grid(field.out).take(at.fight, axis=0)
    wanted[:, field.cast.nobody] = 1  # it comes last, so it loses a tie
    return at.other(wanted.argmax(axis=1))
