"""Rating whole cards by a few fights each, against a panel of plain fighters."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from fairfight.bushido.analysis.prices import ratings
from fairfight.bushido.analysis.prices.duellists import contestant, duellists
from fairfight.bushido.analysis.prices.fights import Fight, Terms, Workshop
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.kit import BEST
from fairfight.engine.rows import Array
from fairfight.engine.running.finished_pieces import Piece

# With no boost, feat or special, they add almost nothing to a fight's positions. Their Ki is for
# tests, and one causes Fear, so that the traits which answer those count.
MEMBERS = {
    "Levy": "melee 2, wounds 5, strength +0, ki 1",
    "Soldier": "melee 3, wounds 6, strength +1, ki 2, Armour (1)",
    "Champion": "melee 4, wounds 7, strength +1, ki 2, Armour (3)",
    "Monster": "melee 4, wounds 8, strength +3, ki 2, Fear (5), Large, Tough (1)",
}
CONTESTED = "Soldier"
FIGHTS = (*(f"a duel with the {name}" for name in MEMBERS), f"a contest with the {CONTESTED}")
CONTEST_SHARE = 1 / len(FIGHTS)
_CONTEST_STRETCH = 2  # a contest's score moves about half as far as a duel's, in log odds
_SUREST_CONTEST = 0.98


class Record(NamedTuple):
    """One card's fights."""

    scores: tuple[float, ...]  # in the order of `FIGHTS`
    draw_rate: float
    rating: float  # by its duels, on a scale on which the panel's mean is 0
    fighting: float  # the same, with its contest


class Panel:
    """It remembers every fight."""

    def __init__(self, terms: Terms, shop: Workshop) -> None:
        self.terms, self.shop = terms._replace(ki=BEST), shop
        self.members = [Profile.parse(text, rules=terms.rules) for text in MEMBERS.values()]
        self.contested = list(MEMBERS).index(CONTESTED)
        self._pieces = dict[Fight, Piece]()

    def fights_of(self, cards: Sequence[Profile]) -> list[Piece]:
        """Each once, and the duels first. They must have been fought."""
        fights = dict.fromkeys(fight for card in cards for fight in self._fights_for(card))
        return [self._pieces[each] for each in sorted(fights, key=lambda each: not each.is_duel)]

    def _fights_for(self, card: Profile) -> list[Fight]:
        own, *foes = duellists([card, *self.members], self.terms.rules, BEST)
        contest = Fight(False, (contestant(card, own), foes[self.contested]))
        return [*(Fight(True, (own, foe)) for foe in foes), contest]

    def records(self, cards: Sequence[Profile]) -> list[Record | str]:
        """Or why a card is past the limits."""
        fights = list(map(self._fights_for, cards))
        new = [each for each in dict.fromkeys(chain(*fights)) if each not in self._pieces]
        self._pieces.update(zip(new, self.shop.fought(self.terms, new, "fights"), strict=True))
        return [self._record([self._pieces[each] for each in own]) for own in fights]

    def _record(self, pieces: list[Piece]) -> Record | str:
        for piece in (each for each in pieces if "refused" in each):
            return str(piece["refused"]).replace("A's ", "its ")
        *duels, contest = scores = tuple(piece["score"] for piece in pieces)
        [rating] = ratings.against_known(np.array([duels]), self._ratings)
        lead = logit(np.clip(contest, 1 - _SUREST_CONTEST, _SUREST_CONTEST)) * ratings.SCALE
        on_the_ground = self._ratings[self.contested] + _CONTEST_STRETCH * lead
        fighting = rating + CONTEST_SHARE * (on_the_ground - rating)
        draws = np.mean([piece["draw"] for piece in pieces[:-1]])
        return Record(scores, float(draws), float(rating), round(float(fighting), 6))

    @cached_property
    def _ratings(self) -> Array:
        """The members', by their duels with each other."""
        places = list(combinations(range(len(self.members)), 2))
        duels = [Fight(True, (self.members[a], self.members[b])) for a, b in places]
        scores = np.full((len(self.members),) * 2, 0.5)
        found = self.shop.fought(self.terms, duels, "duels")
        for (a, b), piece in zip(places, found, strict=True):
            scores[a, b], scores[b, a] = piece["score"], 1 - piece["score"]
        return ratings.bradley_terry(scores)
