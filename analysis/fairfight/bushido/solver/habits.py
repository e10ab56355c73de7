"""Simple ways to play a duel, in place of best play."""

import numpy as np

from fairfight.bushido.rules.play import in_play, nearest_play, read_wish
from fairfight.bushido.solver.situation import Habit, Situation
from fairfight.bushido.solver.transitions import Round, Transitions
from fairfight.common.errors import within
from fairfight.engine.rows import Array


def habit_mixes(habit: Habit, side: int, number: int, at: Round, tables: Transitions) -> Array:
    """The play that the habit makes in each of the round's cells, as a mix."""
    plays, setup, rules = at.plays[side], at.setup, tables.bout.rules
    lefts = (tables.a_left[at.cells].tolist(), tables.b_left[at.cells].tolist())
    if isinstance(habit, str):
        chosen = [plays.index(nearest_play(read_wish(habit, rules), list(plays)))] * len(lefts[0])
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
            exchanges_left=tables.exchanges - number,
        )
        text = str(habit(situation))
        if text not in places:
            with within(f"{in_play('AB'[side], text)}, from its habit"):
                wish = read_wish(text, rules)
                places[text] = plays.index(setup.exact_play(side, wish))
        chosen.append(places[text])
    return np.asarray(np.eye(len(plays))[chosen])
