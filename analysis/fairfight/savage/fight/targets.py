"""Whom a character fights and helps, where there is no map."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.blows import Footing
from fairfight.savage.fight.places import At
from fairfight.savage.fight.state import Field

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
_LIFT = 200  # makes every score positive, and is more than any two scores differ


def aim(field: Field, at: At) -> At:
    """Each one's foe: the same until that is out. It is nobody if no foe can be reached."""
    foe = at.other(field.target.take(at.cell))
    if len(lost := field.out.take(foe.cell).nonzero()[0]):
        seeking = at.at(lost)
        new = seeking.other(pick_foe(field, seeking, to_attack=True))
        _take_on(field, seeking, new, Footing.FREE)
        foe.cell[lost] = new.cell
    return _face_attackers(field, at, foe) if field.cast.arms.shots_meet_melee else foe


def _take_on(field: Field, at: At, foe: At, footing: Footing) -> None:
    arms = field.cast.arms
    melee = arms.melee[footing * arms.plane :].take(pair(at, foe))
    field.target[at.cell] = foe.who
    field.melee_target[at.cell] = np.where(melee, foe.who, field.cast.nobody)
    field.attackers[foe.cell] += melee


def _face_attackers(field: Field, at: At, foe: At) -> At:
    """A shooter who draws a melee weapon turns on an attacker: its target, or the first."""
    cast, arms = field.cast, field.cast.arms
    shoots = field.melee_target.take(at.cell) == cast.nobody
    places = (shoots & (field.attackers.take(at.cell) > 0)).nonzero()[0]
    draws = arms.melee[Footing.ENGAGED * arms.plane :].take(pair(at.at(places), foe.at(places)))
    if not len(places := places[draws]):
        return foe
    shooter, old = at.at(places), foe.at(places)
    on_me = field.grid(field.melee_target).take(shooter.fight, axis=0) == shooter.who[:, None]
    stays = field.melee_target.take(old.cell) == shooter.who
    _take_on(
        field,
        shooter,
        shooter.other(np.where(stays, old.who, on_me.argmax(axis=1))),
        Footing.ENGAGED,
    )
    return at.other(field.target.take(at.cell))


def engaged(field: Field, at: At, foe: At) -> Array:
    targets = field.melee_target
    return np.asarray((targets.take(at.cell) == foe.who) | (targets.take(foe.cell) == at.who))


def blow_at(field: Field, at: At, foe: At) -> Array:
    """Each one's row in the tables of `Arms`."""
    row, arms = pair(at, foe), field.cast.arms
    if arms.shots_meet_melee:  # one that closed in of its own accord has one blow on any footing
        beset = (field.attackers.take(at.cell) > 0) * Footing.BESET
        row += arms.plane * np.where(engaged(field, at, foe), Footing.ENGAGED, beset)
    return row


def pick_foe(field: Field, at: At, to_attack: bool) -> Array:
    cast, rule = field.cast, field.choice("target", at).places
    picked, by_villain = np.empty(at.size, np.intp), cast.villain.take(at.who)
    heroes = cast.nobody - int(cast.villain.sum())
    for seeking, foes in ((by_villain, slice(heroes)), (~by_villain, slice(heroes, cast.nobody))):
        if len(places := seeking.nonzero()[0]):
            picked[places] = _best(field, at.at(places), foes, rule.take(places), to_attack)
    return picked


def _best(field: Field, at: At, foes: slice, rule: Array, to_attack: bool) -> Array:
    """Arrays have a row per foe, so that numpy's inner loops run over the many fights."""
    cast, arms = field.cast, field.cast.arms

    def of(state: Array) -> Array:
        return np.ascontiguousarray(field.grid(state).take(at.fight, axis=0)[:, foes].T)

    def when_free(table: Array) -> Array:
        return np.asarray(table[: arms.plane].reshape(cast.width, -1).T[foes].take(at.who, axis=1))

    wild_card, attacks_me, crowd, harm = _WEIGHTS.take(rule, axis=1)
    attackers, on_me = of(field.attackers), of(field.melee_target) == at.who.astype(np.int8)
    score = crowd * attackers + attacks_me * on_me
    score += wild_card * cast.wild_card[foes, None]
    if harm.any():
        score += harm * (of(field.wounds) + of(field.shaken))
    reachable = ~of(field.out)
    if to_attack:
        crowded = attackers >= cast.setting.reach
        reachable &= ~(crowded & when_free(arms.melee) if arms.anyone_shoots else crowded)
        if arms.anyone_proof:
            score += np.int16(_LIFT) * when_free(arms.harms)
    # One number holds the score and then the place, so that the highest also names the foe.
    ranks = (score + _LIFT) * 64 + (63 - np.arange(cast.nobody, dtype=np.int16)[foes, None])
    best = (ranks * reachable).max(axis=0)
    return np.where(best > 0, 63 - (best & 63), cast.nobody)


def gang_up(field: Field, at: At, foe: At) -> Array:
    """The foe's other attackers, less its allies beside it: those who attack this attacker."""
    foe_attacks_me = field.melee_target.take(foe.cell) == at.who
    lead = field.attackers.take(foe.cell) - field.attackers.take(at.cell) + foe_attacks_me
    return np.asarray(np.minimum(np.maximum(lead - 1, 0), MOST_GANG_UP))


def ally_of(field: Field, at: At) -> At:
    wanted = field.cast.helps.take(at.who, axis=0) * ~field.grid(field.out).take(at.fight, axis=0)
    wanted[:, field.cast.nobody] = 1  # it comes last, so it loses a tie
    return at.other(wanted.argmax(axis=1))
