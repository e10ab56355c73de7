"""Simple ways to play a duel, in place of best play."""

import numpy as np

from fairfight.bushido.rules.play import exact_play, in_play, nearest_play, read_wish
from fairfight.bushido.solver.arena import Arena, Round
from fairfight.bushido.solver.situation import Habit, Situation
from fairfight.common.errors import within
from fairfight.engine.rows import Array


def habit_mixes(habit: Habit, side: int, number: int, at: Round, arena: Arena) -> Array:
    """The play that the habit makes in each living cell, as a mix."""
    plays, setup, rules = at.plays[side], at.setup, arena.bout.rules
    lefts = (arena.a_left[arena.alive].tolist(), arena.b_left[arena.alive].tolist())
    if isinstance(habit, str):
        chosen = [plays.index(nearest_play(read_wish(habit, rules), plays))] * len(lefts[0])
        return np.asarray(np.eye(len(plays))[chosen])

    states = [tuple(rules.states_in(fighter.states)) for fighter in setup.fighters]
    places, chosen = {str(play): place for place, play in enumerate(plays)}, []
    legal = tuple(places)
    for wounds, enemy_wounds in zip(lefts[side], lefts[1 - side], strict=True):
        situation = Situation(
            plays=legal,
            pool=setup.pools[side],
            enemy_pool=setup.pools[1 - side],
            wounds=wounds,
            enemy_wounds=enemy_wounds,
            states=states[side],
            enemy_states=states[1 - side],
            strikes_first=setup.a_strikes_first == (side == 0),
            exchanges_left=arena.exchanges - number,
        )
        text = str(habit(situation))
        if text not in places:
            with within(f"{in_play('AB'[side], text)}, from its habit"):
                wish = read_wish(text, rules)
                places[text] = plays.index(
                    exact_play(wish, setup.fighters[side], situation.pool, rules)
                )
        chosen.append(places[text])
    return np.asarray(np.eye(len(plays))[chosen])
