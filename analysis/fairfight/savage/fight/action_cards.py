"""Action Cards: a deck for each fight, and the order of a round."""

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.fight.combatants import HEROES, VILLAINS
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.state import FightState

DECK, NO_CARD = 54, -1
FIRST_JOKER = 52  # cards are numbered from the lowest, the two of Clubs
_RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


def card_name(card: int) -> str:
    return "a Joker" if card >= FIRST_JOKER else f"the {_RANKS[card // 4]} of {_SUITS[card % 4]}"


class Decks:
    """The cards before `dealt` are gone. Each draw swaps in a random one of the rest."""

    def __init__(self, fights: int) -> None:
        self.cards = np.tile(np.arange(DECK, dtype=np.int8), fights)
        self.dealt, self.round_start = np.zeros((2, fights), np.int8)
        self._jokers = np.zeros((2, fights), np.int8)  # by side, and not yet paid for

    def deal(self, state: FightState, fights: Array) -> Array:
        """By combatant and fight, the card on which it acts, or `NO_CARD` if it is away."""
        lineup, grid = state.lineup, state.layout.grid
        away = grid(state.condition.out)[:-1].take(fights, axis=1)
        if state.anyone_holds:
            away |= grid(state.condition.holding)[:-1].take(fights, axis=1)
        hands = np.full((len(lineup.leaders), len(fights)), NO_CARD, np.int8)
        self.round_start[:], state.condition.joker[:] = self.dealt, False
        for group, leader in enumerate(lineup.leaders):
            dealt = (~away[lineup.group == group].all(axis=0)).nonzero()[0]
            if len(dealt):
                me = state.layout.places(fights.take(dealt), leader)
                hands[group][dealt] = card = self._hand(state, me, leader)
                self._count_jokers(state, me.only(card >= FIRST_JOKER), leader)
        self._pay_for_jokers(state)
        cards = hands[lineup.group] | away * np.int8(NO_CARD)
        jokers = (hands.max(axis=0) >= FIRST_JOKER).nonzero()[0]
        self.dealt[fights.take(jokers)] = 0  # the shuffle after a Joker
        who, places = np.divmod((cards >= FIRST_JOKER).ravel().nonzero()[0], len(fights))
        grid(state.condition.joker)[who, fights.take(places)] = True
        return np.asarray(cards)

    def _hand(self, state: FightState, me: Places, leader: int) -> Array:
        card = self._draw(state, me)
        for _ in range(state.lineup.extra_cards[leader]):
            card = np.maximum(card, self._draw(state, me))
        least = state.lineup.least_card[leader]
        while least and len(low := np.flatnonzero(card < least)):
            card[low] = self._draw(state, me.subset(low))
        if len(slow := state.says("worst_card", me).nonzero()[0]):
            both = np.stack([card[slow], self._draw(state, me.subset(slow))])
            card[slow] = np.where(
                both.max(axis=0) >= FIRST_JOKER, both.max(axis=0), both.min(axis=0)
            )
        return card

    def _draw(self, state: FightState, me: Places) -> Array:
        dealt = self.dealt.take(me.fight)
        if len(spent := (dealt == DECK).nonzero()[0]):
            dealt[spent] = self._take_discards(me.fight.take(spent))
        top = me.fight * DECK + dealt
        picked = top + state.dice.card(me, DECK - dealt)
        card: Array = self.cards.take(picked)
        self.cards[picked], self.cards[top] = self.cards.take(top), card
        self.dealt[me.fight] = dealt + 1
        state.tell(me, lambda: f"draws {card_name(card.item())}.")
        return card

    def _take_discards(self, fights: Array) -> Array:
        """They make a new deck. This round's cards stay out, unless they are all of it."""
        decks, starts = self.cards.reshape(-1, DECK), self.round_start.take(fights)
        twice = np.lib.stride_tricks.sliding_window_view(np.tile(decks[fights], 2), DECK, axis=1)
        decks[fights], self.round_start[fights] = twice[np.arange(len(fights)), starts], 0
        return np.asarray((DECK - starts) % DECK)

    def _pay_for_jokers(self, state: FightState) -> None:
        lineup = state.lineup
        bennies = state.layout.grid(state.condition.bennies)[:, : len(self.dealt)]
        for who in np.flatnonzero(lineup.wild_card).tolist():
            bennies[who] += self._jokers[lineup.side[who]]
        state.game_masters_bennies += self._jokers[VILLAINS]
        self._jokers[:] = 0

    def _count_jokers(self, state: FightState, me: Places, leader: int) -> None:
        if not me.size:
            return
        side = state.lineup.side[leader]
        self._jokers[side][me.fight] += 1
        state.tell(
            me,
            lambda: (
                "wins a Benny for each Wild Card on that side"
                + (" and the Game Master." if side != HEROES else ".")
            ),
        )
