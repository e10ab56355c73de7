"""Choosing, in many fights at once, between an ordinary attack and a character's options."""

from typing import Literal, NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.actions import Action
from fairfight.savage.abilities.powers import POINTS_A_BENNY
from fairfight.savage.abilities.states import ENTANGLED
from fairfight.savage.fight import casting, striking
from fairfight.savage.fight.needs import Sight, summed
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.options import Option, Repertoire
from fairfight.savage.fight.planning.stakes import BENNY
from fairfight.savage.fight.state import MOST_FATIGUE, FightState

When = Literal["free", "turn", "action"]
_MANY = 2000  # fights
_RESTS, _LIMITED = "rests", "limited action"


class _Use(NamedTuple):
    worth: Array  # 0 where it cannot be used
    cost: Array | int
    buys: Array
    whom: Array  # those that it could be used on, the best at the start first
    gains: Array  # on each of them that it would be used on; or on any, if it takes the best one
    takes_best: bool


def start_turn(state: FightState, me: Places) -> None:
    for (number, name), left in state.used.items():
        if name in (_RESTS, _LIMITED):
            cells = me.cell[state.lineup.number.take(me.who) == number]
            left[cells] -= left.take(cells) > 0


def use_best(state: FightState, me: Places, when: When, penalty: Array) -> Array:
    """Each uses its best option, if it is of this kind and beats attacking. Gives who did."""
    used, numbers = np.zeros(me.size, np.bool_), state.lineup.number.take(me.who)
    for number, repertoire in enumerate(state.lineup.plans.repertoires):
        if not any(_kind(each.action) == when for each in repertoire.options):
            continue
        places = (numbers == number).nonzero()[0]
        groups = [places]
        if len(places) > _MANY and any(each.action.cost for each in repertoire.options):
            # Those with nothing left to pay with have few options to weigh.
            pays = _funds(state, me.subset(places)) > 0
            groups = [places[pays], places[~pays]]
        for places in filter(len, groups):
            sight = Sight(state, me.subset(places), number)
            used[places] = _use_best(sight, repertoire, when, penalty[places])
    return used


def _funds(state: FightState, me: Places) -> Array:
    """Its Power Points, with those of one Benny if it would spend one."""
    buys = state.can_spend_benny(me, "regain Power Points")
    return np.asarray(state.condition.power_points.take(me.cell) + POINTS_A_BENNY * buys)


def _kind(action: Action) -> When:
    return "action" if action.takes == "limited action" else action.takes


def _use_best(sight: Sight, repertoire: Repertoire, when: When, penalty: Array) -> Array:
    state, me = sight.state, sight.me
    tactic = state.lineup.matchups.characters[sight.number].tactic
    listed, weighed = tactic.uses is not None, {"turn": ("turn", "action")}.get(when, (when,))
    best, pick, uses = np.full(me.size, -np.inf), np.full(me.size, -1, np.int8), {}
    funds = _funds(state, me).max() if any(each.action.cost for each in repertoire.options) else 0
    for place, option in enumerate(repertoire.options):
        action = option.action
        if _kind(action) not in weighed or funds + option.most_unpaid < action.cost:
            continue
        if not (allowed := _allowed(sight, action)).any():
            continue
        uses[place] = use = _weigh(sight, option, repertoire.price, listed)
        worth = use.worth / (tactic.attacks if action.takes == "turn" else 1)
        if listed:
            better, score = worth > 0, option.rank + np.minimum(worth, 0.5, dtype=np.float64)
        else:
            plain = 0 if when == "free" else sight.attack
            better = worth > plain * (option.margin / tactic.attacks)
            score = worth - np.float64(repertoire.price) * use.cost
        better &= allowed & (score > best)
        np.copyto(best, score, where=better)
        np.copyto(pick, place, where=better)
    used = np.zeros(me.size, np.bool_)
    for place, use in uses.items():
        action = repertoire.options[place].action
        if _kind(action) == when and len(places := (pick == place).nonzero()[0]):
            used[places] = True
            user = me.subset(places)
            _count(state, user, sight.number, action)
            chosen = _chosen(state, user, action, use, places)
            casting.use(state, user, action, place, chosen, penalty[places], use.buys[places])
    return used


def _chosen(state: FightState, me: Places, action: Action, use: _Use, places: Array) -> Array:
    """Its targets, by fight and combatant."""
    chosen, gains = np.zeros((me.size, state.width), np.bool_), use.gains[:, places]
    if action.engaged_only and action.targets == 1:
        chosen[np.arange(me.size), striking.close_in(state, me).who] = True
        chosen[:, state.lineup.nobody] = False
    elif use.takes_best:
        chosen[np.arange(me.size), use.whom.take(gains.argmax(axis=0))] = True
    else:
        chosen[:, use.whom] = gains.T > 0
    return chosen


def _allowed(sight: Sight, action: Action) -> Array:
    state, me, number = sight.state, sight.me, sight.number
    allowed = np.ones(me.size, np.bool_)
    if action.uses:
        allowed &= state.uses_of(number, _counted(action)).take(me.cell) < action.uses
    if action.takes == "limited action":
        allowed &= state.uses_of(number, _LIMITED).take(me.cell) == 0
    if action.rests:
        foes = state.standing(1 - state.lineup.side.take(me.who), me.fight)
        allowed &= state.uses_of(number, _RESTS).take(me.cell) == 0
        allowed &= (foes > 1) | (sight.attack == 0)
    if action.first_turn_only:
        allowed &= ~(state.condition.has_acted.take(me.cell) | state.in_play.has(ENTANGLED, me))
    if action.needs:
        allowed &= state.in_play.has(action.needs, me)
    if action.takes == "free" and not action.uses:  # it ends in a Fatigue
        allowed &= state.condition.fatigue.take(me.cell) < MOST_FATIGUE
    return allowed


def _counted(action: Action) -> str:
    return f"{action.name} {action.total} {action.uses}"


def _count(state: FightState, me: Places, number: int, action: Action) -> None:
    if action.uses:
        state.uses_of(number, _counted(action))[me.cell] += 1
    if action.takes == "limited action":
        state.uses_of(number, _LIMITED)[me.cell] = 1
    if action.rests:
        state.uses_of(number, _RESTS)[me.cell] = 2
    if action.first_turn_only:
        state.condition.has_acted[me.cell] = True


def _weigh(sight: Sight, option: Option, price: float, listed: bool) -> _Use:
    state, me, action = sight.state, sight.me, option.action
    at_start = sight.each(option.gain.max(axis=0))[:, 0]
    whom = np.argsort(-at_start, kind="stable")[: np.count_nonzero(at_start)]
    gains, points = sight.gains(option, whom, listed), state.condition.power_points.take(me.cell)
    aims = action.at == "foe" and (action.harms or action.targets > 1 or listed)
    takes_best = action.targets == 1 and not (aims or action.more)
    cost: Array | int = action.cost
    if action.more:
        best = gains == gains.max(axis=0)
        best &= _counts(best) == 1
        gains = _first(gains * (best | (gains > price)), np.maximum(1 + points - cost, 1), best)
        cost = action.cost - 1 + np.maximum((gains > 0).sum(axis=0, dtype=np.int8), 1)
    elif aims and len(whom) > action.targets:
        gains = _first(gains, action.targets, sight.is_target[whom])
    worth = gains.max(axis=0) if takes_best else summed(gains)
    buys = np.zeros(me.size, np.bool_)
    if action.cost and len(short := ((points < cost) & (worth > 0)).nonzero()[0]):
        lacking = (cost - points)[short]
        worth[short], buys[short] = _without_enough(
            sight, option, short, worth[short], lacking, listed
        )
    return _Use(worth, cost, buys, whom, gains, takes_best)


def _counts(table: Array) -> Array:
    """Down each column. With a few rows, adding whole rows is far quicker than `cumsum`."""
    counts = table.astype(np.int8)
    for row in range(1, len(counts)):
        counts[row] += counts[row - 1]
    return counts


def _first(gains: Array, most: Array | int, before_all: Array) -> Array:
    """The gains of up to `most` who have any: that one, and then the others in order."""
    gaining = gains > 0
    first, others = gaining & before_all, gaining & ~before_all
    room = (most - first.any(axis=0)).astype(np.int16)
    return np.asarray(gains * (first | (others & (_counts(others) <= room))))


def _without_enough(
    sight: Sight, option: Option, places: Array, worth: Array, lacking: Array, listed: bool
) -> tuple[Array, Array]:
    """Its worth with a Benny or Shorted, whichever is better, and whether that is the Benny."""
    state, me, stakes, number = sight.state, sight.me.subset(places), sight.stakes, sight.number
    wound, fatigue = stakes.wound[number] * (not listed), state.condition.fatigue.take(me.cell)
    backlash = np.where(fatigue < MOST_FATIGUE, wound * (1 + fatigue), wound * stakes.life[number])
    works = option.shorted.take(np.minimum(lacking, option.most_unpaid + 1))
    shorted = worth * works / option.shorted[0] - (1 - works) * backlash
    can_buy = state.can_spend_benny(me, "regain Power Points") & (lacking <= POINTS_A_BENNY)
    # What is left of the five serves for later castings.
    bought = (worth - BENNY * wound * lacking / POINTS_A_BENNY) * can_buy
    return np.maximum(np.maximum(shorted, bought), 0), can_buy & (bought >= shorted)
