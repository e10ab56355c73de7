"""Rolling to resist an ailment, and each thing that can then befall a character."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.actions import Ailment, Instant, Outcomes
from fairfight.savage.abilities.fear import FEAR_TABLE, HEART_ATTACK, SHAKY, WORSE_FRIGHT
from fairfight.savage.abilities.kinds import kinds_named
from fairfight.savage.abilities.powers import PUPPET
from fairfight.savage.abilities.record import Lasting
from fairfight.savage.abilities.situation import Situation
from fairfight.savage.abilities.states import PRONE, STUNNED, SUMMONED
from fairfight.savage.fight import grapples, mortality
from fairfight.savage.fight.condition import BY_POISON
from fairfight.savage.fight.in_play import NEVER
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import MOST_FATIGUE, NO_TURN, FightState
from fairfight.savage.rules.attack import is_proof
from fairfight.savage.rules.fighter import save_modifier
from fairfight.savage.rules.trait import Total
from fairfight.savage.words import TRAITS


class Cause(NamedTuple):
    ailment: Ailment
    givers: Array  # by fight, so that it serves for any of the victims
    kinds: tuple[str, ...] = ()  # of whatever brought it
    innate: bool = False
    penalty: Array | None = None  # by fight, on any roll that the giver then makes

    def giver(self, me: Places) -> Places:
        return me.other(self.givers.take(me.fight))

    def modifier(self, me: Places) -> Array | int:
        return 0 if self.penalty is None else self.penalty.take(me.fight)


def by_fight(state: FightState, me: Places, values: Array) -> Array:
    spread = np.empty(len(state.over), np.int8)
    spread[me.fight] = values
    return spread


def cause_of(
    state: FightState, ailment: Ailment, giver: Places, kinds: tuple[str, ...] = ()
) -> Cause:
    return Cause(ailment, by_fight(state, giver, giver.who), kinds)


def afflict(state: FightState, me: Places, cause: Cause) -> None:
    """Each that is in the fight, and is not immune, makes any roll and suffers what comes of it."""
    me, ailment = susceptible(state, me, cause), cause.ailment
    if not (me.size and ailment.resisted_by):
        befall(state, me, ailment.failure, cause)
        return
    roll = resist(state, me, cause)
    resists = roll.reaches(state.rules.target_number)
    worst = roll.critical_failure & bool(ailment.critical_failure)
    befall(state, me.only(resists), ailment.success, cause)
    befall(state, me.only(~resists & ~worst), ailment.failure, cause)
    befall(state, me.only(worst), ailment.critical_failure, cause)


def susceptible(state: FightState, me: Places, cause: Cause) -> Places:
    if not me.size:
        return me
    return me.only(state.fighting(me) & ~is_proof(_facing(state, me, cause)))


def _facing(state: FightState, me: Places, cause: Cause) -> Situation:
    trait = TRAITS.index(cause.ailment.resisted_by or "Vigor")
    kinds = kinds_named(*cause.kinds, *cause.ailment.kinds)
    return Situation(state.view(me), state.view(cause.giver(me)), trait, kinds=kinds)


def resist(state: FightState, me: Places, cause: Cause) -> Total:
    now, ailment = _facing(state, me, cause), cause.ailment
    bonus = save_modifier(now, state.rules) + ailment.modifier
    if "fear" in ailment.kinds and "allies_fear_checks" in state.effects:
        near = state.lineup.allied.take(me.who, axis=0) & ~me.everyones(state.condition.out)
        bonus = bonus + (near * state.lineup.total("allies_fear_checks")).max(axis=1)
    roll = state.roll(me, now.trait, bonus)
    state.tell(
        me, lambda: f"rolls {ailment.resisted_by} against {ailment.name}: {state.told(roll)}."
    )
    return roll


def befall(state: FightState, me: Places, outcomes: Outcomes, cause: Cause) -> None:
    if not (me.size and outcomes):
        return
    if "poison" in cause.ailment.kinds:
        condition = state.condition
        condition.poisoned[me.cell], condition.tended_by[me.cell] = True, 0
        condition.poison_modifier[me.cell] = cause.ailment.modifier
    for outcome, times in Counter(outcomes).items():
        if outcome not in _FOR_THE_FALLEN:
            me = me.only(state.fighting(me))
        if isinstance(outcome, Lasting):
            _give(state, me, cause, outcome, times)
        elif outcome == "wound":
            state.tell(me, lambda: f"takes {'a Wound' if times == 1 else 'two Wounds'}.")  # noqa: B023
            mortality.wound(state, me, times, cause.giver(me))
        else:
            for _ in range(times):
                _PLAYS[outcome](state, me, cause)


def in_words(lasting: Lasting) -> str:
    """What its bearer is: raging, a puppet, under boost Vigor, under deflection of blows."""
    if not lasting.power or lasting is PUPPET:
        return lasting.name
    return f"under {lasting.name if lasting.power in lasting.name.split() else lasting.power}"


def _give(state: FightState, me: Places, cause: Cause, lasting: Lasting, level: int = 1) -> None:
    giver, ends = cause.giver(me), NEVER
    if lasting.rounds and not cause.innate:
        longer = state.lineup.durations.take(giver.who) if lasting.power else 1
        ends = state.round + lasting.rounds * longer - 1
    elif lasting.power and not cause.innate:
        ends = NEVER - 1  # so that dispel can tell it from an innate one
    state.in_play.give(lasting, me, giver, level, ends)
    state.tell(
        me,
        lambda: f"is now {in_words(lasting)}" + f", at level {level}" * (level > 1) + ".",
    )
    if lasting.drains and me.size:
        spare = state.lineup.steps_above_d4[:, TRAITS.index(lasting.drains)].take(me.who)
        state.remove(me.only(state.in_play.running[lasting].level.take(me.cell) > spare))


def _inflict(state: FightState, me: Places, column: Array) -> None:
    """A Stench or a free attack's rider comes in the victim's own turn."""
    own_turn = state.acting.take(me.fight) == me.who
    state.inflict(column, me.only(own_turn), in_own_turn=True)
    state.inflict(column, me.only(~own_turn))


def _state(name: str) -> Callable[[FightState, Places, Cause], None]:
    def play(state: FightState, me: Places, cause: Cause) -> None:
        _inflict(state, me, getattr(state.condition, name))
        state.tell(me, lambda: f"is {name.title()}.")

    return play


def _thrown_off(state: FightState, me: Places, cause: Cause) -> None:
    exposed = state.view(me).vulnerable
    befall(state, me.only(exposed), ("distracted",), cause)
    befall(state, me.only(~exposed), ("vulnerable",), cause)


def _shake(state: FightState, me: Places, cause: Cause) -> None:
    state.shake(me)
    state.tell(me, lambda: "is Shaken.")


def _stun(state: FightState, me: Places, cause: Cause) -> Places:
    """Gives those who are not immune."""
    me = me.only(state.view(me).immunities & kinds_named("stun") == 0)
    for lasting in (STUNNED, PRONE):
        state.in_play.give(lasting, me, me, 1, NEVER)
    _inflict(state, me, state.condition.distracted)
    state.condition.holding[me.cell] = False
    state.tell(me, lambda: "is Stunned.")
    state.in_play.end_powers(me, innate=True)
    grapples.release(state, me)
    return me


def _paralysis(times: int) -> Callable[[FightState, Places, Cause], None]:
    def play(state: FightState, me: Places, cause: Cause) -> None:
        me = _stun(state, me, cause)
        if state.rules.book == "swade":
            rounds = state.dice.plain(me, 6) + state.dice.plain(me, 6)
        else:
            rounds = state.dice.plain(me, 4) + 1
        state.tell(me, lambda: f"is paralyzed for {state.told(rounds * times)} rounds.")
        state.condition.paralysis[me.cell] = np.maximum(
            state.condition.paralysis[me.cell], rounds * times
        )

    return play


def _held(bound: bool) -> Callable[[FightState, Places, Cause], None]:
    return lambda state, me, _: grapples.entangle(state, me, me.other(state.lineup.nobody), bound)


def _grapple(state: FightState, me: Places, cause: Cause) -> None:
    grapples.grapple(state, cause.giver(me), me, cause.ailment.modifier + cause.modifier(me))


def _tire(state: FightState, me: Places, cause: Cause) -> None:
    state.tell(me, lambda: "takes a Fatigue.")
    state.tire(me, 1)


def _sicken(levels: int) -> Callable[[FightState, Places, Cause], None]:
    """A mild poison never puts anyone out."""

    def play(state: FightState, me: Places, cause: Cause) -> None:
        more = np.minimum(MOST_FATIGUE - state.condition.fatigue.take(me.cell), levels)
        state.condition.poison_fatigue[me.cell] += more
        state.tire(me, more)
        state.tell(me, lambda: f"has {state.condition.fatigue[me.cell].item()} Fatigue.")

    return play


def _knock_out(state: FightState, me: Places, cause: Cause) -> None:
    state.remove(me)
    state.condition.down[me.cell] = BY_POISON


def _doom(state: FightState, me: Places, cause: Cause) -> None:
    me = me.only(state.condition.doom.take(me.cell) == 0)
    rounds = state.dice.plain(me, 6) + state.dice.plain(me, 6)
    state.condition.doom[me.cell], state.anyone_doomed = state.round + rounds, True
    state.tell(me, lambda: f"will die in {state.told(rounds)} rounds.")


def _fright(worse: int) -> Callable[[FightState, Places, Cause], None]:
    def play(state: FightState, me: Places, cause: Cause) -> None:
        wild_card = state.lineup.wild_card.take(me.who)
        _panic(state, me.only(~wild_card), cause)
        me = me.only(wild_card)
        total = state.dice.plain(me, 20) + worse + max(0, -cause.ailment.modifier)
        total += state.lineup.total("fear_table").take(me.who)
        state.tell(me, lambda: f"rolls on the Fear table: {state.told(total)}.")
        row = np.searchsorted(list(FEAR_TABLE), total, side="right") - 1
        for place, outcomes in enumerate(FEAR_TABLE.values()):
            befall(state, me.only(row == place), outcomes, cause)

    return play


def _panic(state: FightState, me: Places, cause: Cause) -> None:
    state.shake(me)
    state.condition.loses[me.cell] = NO_TURN
    state.tell(me, lambda: "is Panicked.")


def _hesitate(state: FightState, me: Places, cause: Cause) -> None:
    already = state.says("worst_card", me) > 0
    _panic(state, me.only(already), cause)
    _give(state, me.only(~already), cause, SHAKY)


def _drain(takes: bool) -> Callable[[FightState, Places, Cause], None]:
    def play(state: FightState, me: Places, cause: Cause) -> None:
        points = state.condition.power_points
        lost = np.minimum(state.dice.plain(cause.giver(me), 6), points.take(me.cell))
        points[me.cell] -= lost
        points[cause.giver(me).cell] += lost * takes
        state.tell(me, lambda: f"loses Power Points: {state.told(lost)}.")

    return play


def _heal(state: FightState, me: Places, cause: Cause) -> None:
    me = me.only(state.condition.wounds.take(me.cell) > 0)
    state.tell(me, lambda: "is healed of a Wound.")
    mortality.heal(state, me, 1)


def _relieve(state: FightState, me: Places, cause: Cause) -> None:
    """Of the first that it has."""
    for name in ("shaken", "vulnerable", "distracted"):
        has = getattr(state.condition, name).take(me.cell) > 0
        getattr(state.condition, name)[me.cell] = 0
        state.tell(me.only(has), lambda: f"is no longer {name.title()}.")  # noqa: B023
        me = me.only(~has)


def _rouse(state: FightState, me: Places, cause: Cause) -> None:
    stunned = state.in_play.has(STUNNED, me)
    state.in_play.end(STUNNED, me)
    state.condition.paralysis[me.cell] = 0
    state.tell(me.only(stunned), lambda: "is no longer Stunned.")
    _relieve(state, me.only(~stunned), cause)


def _summon(state: FightState, me: Places, cause: Cause) -> None:
    for creature in me.among(state.lineup.summoner == me.who[:, None]):
        state.bring_in(creature)
        _give(state, creature, cause._replace(innate=False), SUMMONED)
        state.arrivals.append(creature)


_FOR_THE_FALLEN = ("healed", "cured", "tended", "doomed", "vanishes")
_PLAYS: dict[Instant, Callable[[FightState, Places, Cause], object]] = {
    "distracted": _state("distracted"),
    "vulnerable": _state("vulnerable"),
    "thrown off": _thrown_off,
    "shaken": _shake,
    "stunned": _stun,
    "paralyzed": _paralysis(1),
    "long paralysis": _paralysis(2),
    "prone": lambda state, me, cause: _give(state, me, cause, PRONE),
    "entangled": _held(bound=False),
    "bound": _held(bound=True),
    "grappled": _grapple,
    "swallowed": lambda state, me, cause: grapples.swallow(state, me, cause.giver(me)),
    "fatigue": _tire,
    "mild fatigue": _sicken(1),
    "exhausted": _sicken(MOST_FATIGUE),
    "out": lambda state, me, _: state.remove(me),
    "vanishes": lambda state, me, _: state.dismiss(me),
    "knocked out": _knock_out,
    "doomed": _doom,
    "fright": _fright(0),
    "worse fright": _fright(WORSE_FRIGHT),
    "panicked": _panic,
    "hesitant": _hesitate,
    "heart attack": lambda state, me, cause: afflict(state, me, Cause(HEART_ATTACK, cause.givers)),
    "drained": _drain(takes=False),
    "robbed": _drain(takes=True),
    "healed": _heal,
    "cured": lambda state, me, _: mortality.cure(state, me),
    "tended": lambda state, me, cause: mortality.tend(
        state, me, cause.giver(me), cause.modifier(me)
    ),
    "relieved": _relieve,
    "roused": _rouse,
    "dispelled": lambda *_: None,  # `casting` has ended the power, as only it knows which
    "summons": _summon,
}
