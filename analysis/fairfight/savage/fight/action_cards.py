"""Action Cards: a deck for each fight, and the order of a round."""

import numpy as np

from fairfight.engine.rows import Array, sorted_columns
from fairfight.savage.fight.combatants import HEROES
from fairfight.savage.fight.places import At
from fairfight.savage.fight.state import Field

DECK = 54
FIRST_JOKER = 52  # cards are numbered from the lowest, the two of Clubs
_FIRST_SIX = 16
_RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


def card_name(card: int) -> str:
    return "a Joker" if card >= FIRST_JOKER else f"the {_RANKS[card // 4]} of {_SUITS[card % 4]}"


class Decks:
    """The cards before `dealt` are gone. Each draw swaps in a random one of the rest."""

    def __init__(self, fights: int) -> None:
        self.cards = np.tile(np.arange(DECK, dtype=np.int8), fights)
        self.dealt, self.round_start = np.zeros((2, fights), np.intp)

    def deal(self, field: Field, fights: Array) -> Array:
        """A row for each step of the round, with who acts then in each fight."""
        cast = field.cast
        away = field.grid(field.out | field.holding).take(fights, axis=0)
        # A row per combatant, so that numpy's inner loops run over the many fights.
        waiting = ~np.ascontiguousarray(away.T[: cast.nobody])
        hands = np.full((len(cast.leaders), len(fights)), -1, np.int16)
        self.round_start[:], field.joker[:] = self.dealt, False
        for group, leader in enumerate(cast.leaders):
            dealt = np.flatnonzero(waiting[cast.group == group].any(axis=0))
            at = field.at(fights.take(dealt), np.full(len(dealt), leader))
            hands[group][dealt] = card = self._hand(field, at, leader)
            self._pay_for_jokers(field, at.only(card >= FIRST_JOKER), leader)
        jokers = np.flatnonzero(hands.max(axis=0) >= FIRST_JOKER)
        self.dealt[fights[jokers]] = 0  # the shuffle after a Joker

        cards = hands[cast.group]
        has_joker = waiting[:, jokers] & (cards[:, jokers] >= FIRST_JOKER)
        field.grid(field.joker)[fights[jokers], : cast.nobody] = has_joker.T
        # Sorted by card, highest first, and within a group by place. Those who are away come last.
        turns = (DECK - cards) * 64 + np.arange(cast.nobody, dtype=np.int16)[:, None]
        turns = np.maximum(turns, ~waiting * np.int16((DECK + 2) * 64 + cast.nobody))
        return np.asarray(sorted_columns(turns)[: waiting.sum(axis=0, dtype=np.int8).max()] & 63)

    def _hand(self, field: Field, at: At, leader: int) -> Array:
        card = self._draw(field, at)
        if field.cast.has["Level Headed"][leader]:
            card = np.maximum(card, self._draw(field, at))
        while field.cast.has["Quick"][leader] and len(low := np.flatnonzero(card < _FIRST_SIX)):
            card[low] = self._draw(field, at.at(low))
        return card

    def _draw(self, field: Field, at: At) -> Array:
        for fight in at.fight[self.dealt[at.fight] == DECK]:
            # The discards make a new deck, and this round's cards stay out of it.
            deck, start = self.cards[fight * DECK : (fight + 1) * DECK], self.round_start[fight]
            deck[:], self.dealt[fight], self.round_start[fight] = (
                np.roll(deck, -start),
                DECK - start,
                0,
            )
        dealt = self.dealt[at.fight]
        top = at.fight * DECK + dealt
        picked = top + field.dice.card(at, DECK - dealt)
        card: Array = self.cards[picked]
        self.cards[picked], self.cards[top], self.dealt[at.fight] = self.cards[top], card, dealt + 1
        field.tell(at, lambda: f"draws {card_name(card.item())}.")
        return card

    def _pay_for_jokers(self, field: Field, at: At, leader: int) -> None:
        cast = field.cast
        side = cast.side[leader]
        field.grid(field.bennies)[at.fight] += cast.wild_card & (cast.side == side)
        field.game_masters_bennies[at.fight] += side != HEROES
        field.tell(
            at,
            lambda: (
                "wins a Benny for each Wild Card on that side"
                + (" and the Game Master." if side != HEROES else ".")
            ),
        )
