"""The rules of rounds: who acts when."""

import numpy as np

from fairfight.common.threads import stop_if_abandoned
from fairfight.savage.fight import mortality, upkeep
from fairfight.savage.fight.action_cards import Decks
from fairfight.savage.fight.order import passes
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.styles import FREE
from fairfight.savage.fight.state import FightState
from fairfight.savage.fight.turns import take_turn
from fairfight.savage.rules.fighter import trait_modifier
from fairfight.savage.rules.trait import Total
from fairfight.savage.words import TRAITS

MOST_EXTRA_TURNS = 20  # in a row, so that no house table gives turns for ever


def play(state: FightState) -> None:
    """Fight every fight to its end, or to the round limit."""
    fights, decks = np.arange(len(state.over)), Decks(len(state.over))
    lineup, condition = state.lineup, state.condition
    for who in lineup.first_of_kind if "on_sight" in state.effects else ():
        if lineup.counts[who]:
            upkeep.first_sight(state, state.layout.places(fights, who))
    if state.over.any():  # Fear alone has won it, which counts as in the first round
        state.round = state.rounds[:] = 1
        if not len(fights := fights[~state.over]):
            return
    for state.round in range(1, state.lineup.setting.rounds + 1):  # noqa: B020
        if state.lines is not None:
            state.lines += ["", f"Round {state.round}"]
        state.dice.new_round(state.round)
        if state.in_play.asks_has_hit or FREE in lineup.arms.style:
            condition.has_hit[:] = condition.first_strikes[:] = condition.counterattacks[:] = 0
        for me in passes(state, fights, decks.deal(state, fights)):
            stop_if_abandoned()
            if (me := me.only(state.fighting(me))).size:
                play_step(state, me)
        if state.anyone_supports:
            state.condition.support[:] = 0  # what was not used ends with the round
        mortality.end_round(state)
        state.rounds[fights] = state.round
        if not len(fights := fights[~state.over[fights]]):
            break


def play_step(state: FightState, me: Places) -> None:
    """A turn. The first enemy on Hold tries to interrupt it, and otherwise acts right after."""
    if not state.anyone_holds:
        take_turns(state, me)
        return
    holders = me.everyones(state.condition.holding) & ~state.lineup.allied[me.who]
    waited_for = holders.any(axis=1)
    actor = me.only(waited_for)
    holder = actor.other(holders[waited_for].argmax(axis=1))

    def athletics(me: Places) -> Total:
        now = state.alone(me, TRAITS.index("Athletics"))
        return state.roll(me, now.trait, trait_modifier(now, state.rules))

    own = athletics(holder)
    state.tell(holder, lambda: f"tries to interrupt with Athletics: {state.told(own)}.")
    theirs = athletics(actor)
    state.tell(actor, lambda: f"opposes it: {state.told(theirs)}.")
    wins = ~own.critical_failure & ~theirs.reaches(own.total)

    def come_off_hold(holder: Places) -> None:
        holder = holder.only(state.condition.holding[holder.cell] & state.fighting(holder))
        state.condition.holding[holder.cell] = False
        take_turns(state, holder, extra=True)

    come_off_hold(holder.only(wins))
    take_turns(state, me.only(state.fighting(me)))
    come_off_hold(holder.only(~wins))


def take_turns(state: FightState, me: Places, extra: bool = False) -> None:
    """A turn, and then each extra turn that it earns."""
    for number in range(1 + MOST_EXTRA_TURNS):
        take_turn(state, me, extra or number > 0)
        while state.arrivals:
            _arrive(state, state.arrivals.pop(0))
        if not state.lineup.anyone_plans:
            return
        if not (me := me.only(state.condition.extra_turns.take(me.cell) > 0)).size:
            return
        state.condition.extra_turns[me.cell] = 0
        me = me.only(state.fighting(me))
        holds = state.choice("on_seize", me).is_("hold")
        state.condition.holding[me.cell] = holds
        state.anyone_holds |= bool(holds.any())
        state.tell(me, lambda: "goes on Hold." if holds.item() else "takes an extra turn.")  # noqa: B023
        if not (me := me.only(~holds)).size:
            return


def _arrive(state: FightState, me: Places) -> None:
    """A summoned creature acts at once."""
    upkeep.first_sight(state, me.only(np.isin(me.who, state.lineup.first_of_kind)))
    take_turns(state, me.only(state.fighting(me)))
