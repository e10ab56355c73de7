"""Playing the turns of a round in many fights at once, each fight in the order of its own cards."""

from collections.abc import Iterator

import numpy as np

from fairfight.engine.rows import Array, sorted_columns
from fairfight.savage.fight.action_cards import DECK, NO_CARD
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState

_MANY_FIGHTS, _MANY_EXTRAS = 8000, 3  # with fewer, the added passes cost more than they save
_PLACES = 64
_AWAY = (DECK - NO_CARD) * _PLACES


def passes(state: FightState, fights: Array, cards: Array) -> Iterator[Places]:
    """Who acts next in some of the fights, until all have. `cards` are as `Decks.deal` gives them.

    The fights wait for each other at the card of the largest group, so that each of its Extras
    takes one pass, which reads little of the state and plays none of the others' rules.
    """
    # The highest card is first, and within a group the first listed.
    turns = np.multiply(DECK - cards, _PLACES, dtype=np.int16)
    turns += np.arange(len(cards), dtype=np.int16)[:, None]
    sizes = np.bincount(state.lineup.group)
    if len(fights) < _MANY_FIGHTS or sizes.max() < _MANY_EXTRAS:
        turns = sorted_columns(turns)
        yield from _those(state, fights, turns, turns < _AWAY)
        return
    is_member = state.lineup.group == sizes.argmax()
    members, others = turns[is_member], sorted_columns(turns[~is_member])
    is_early = others < members.min(axis=0)
    yield from _those(state, fights, others, is_early & (others < _AWAY))
    yield from _those(state, fights, members, members < _AWAY)
    yield from _those(state, fights, others, ~is_early & (others < _AWAY))


def _those(state: FightState, fights: Array, turns: Array, due: Array) -> Iterator[Places]:
    for row in np.flatnonzero(due.any(axis=1)).tolist():
        places = due[row].nonzero()[0]
        yield state.layout.places(fights.take(places), turns[row].take(places) & _PLACES - 1)
