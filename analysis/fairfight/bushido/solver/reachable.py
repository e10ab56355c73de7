"""The states that one model can reach in a duel, found by playing the rules on it.

A duel is sized by them and solved over them. Their wounds are 0, as tables count those apart.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from fairfight.bushido.abilities.registry import remembered
from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.blows import Bout, melee_of
from fairfight.bushido.rules.duel_turn import Duellist
from fairfight.bushido.rules.hit import Hit
from fairfight.bushido.rules.special_table import Blow
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.common.errors import InputError

MOST_STATES = 500
FRESH = FighterState(0)


class Reachable(NamedTuple):
    every: tuple[FighterState, ...]  # between blows or between exchanges, in order
    beginnings: tuple[FighterState, ...]  # those that an exchange can begin in


@remembered(4096)
def reachable(model: Duellist, start: FighterState = FRESH) -> Reachable:
    """They grow from the start until no rule leads to a new one."""
    every, waiting, numbers = {start}, [start], set(model.first_alike)
    while waiting:
        state = waiting.pop()
        possible = state.states | model.inflictable
        found = {each for each in _after_a_blow(state, model.rules) if not each.states & ~possible}
        for number in numbers:
            found |= {model.in_blows(each.state) for each in model.either_way(state, number)}
            found.add(model.after(state, number))
        waiting += found - every
        every |= found
        if len(every) > MOST_STATES:
            raise InputError(
                f"in this duel a model could be in more than {MOST_STATES} different conditions, "
                "which is the limit; take off some specials that inflict states"
            )
    ended = product(every, set(model.first_alike[:-1]))
    return Reachable(
        tuple(sorted(every)), tuple(sorted({start, *(model.after(*at) for at in ended)}))
    )


@lru_cache(maxsize=4096)
def _after_a_blow(state: FighterState, rules: Rules) -> set[FighterState]:
    """What any special can leave, whoever wins with it. The cards are plain, so duels share it."""
    found: set[FighterState] = set()
    # A model that cannot be moved stays Held where a plain one is freed, as it does outside a duel.
    for in_a_duel in (True, False):
        bout = Bout(Profile(), Profile(), rules, duel=in_a_duel)
        attacks = np.array([special.kind == "attack" for special in bout.table.specials])
        special, a_strikes, damage = np.indices((len(attacks), 2, 2)).reshape(3, -1)
        blow = Blow(a_strikes > 0, attacks[special], ~attacks[special], special)
        start = melee_of(state._replace(wounds=bout.a.wounds), FighterState(bout.b.wounds))
        end = bout.strike(start._replace(blow=blow), Hit(damage), has_return=False).a.state
        parts = np.broadcast_arrays(*end._replace(wounds=np.zeros_like(special)))
        found.update(map(FighterState._make, np.transpose(parts).tolist()))
    return found
