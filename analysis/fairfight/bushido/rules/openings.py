"""From both sides' plays, through all four pools, to the two blows that they give."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fairfight.bushido.rules.play import Play
from fairfight.bushido.rules.pools import BothPools, Hand, roll_both, striker_wins
from fairfight.bushido.rules.special_table import ATTACK, DEFENCE, Blow, SpecialTable
from fairfight.engine.dice.rolls import Roll, combine
from fairfight.engine.rows import Array, distinct, stacked, take

_PAIRS_AT_ONCE = 500
_FEW_SPLITS = 64  # pairs of them, whose chances are small enough to keep


class Openings(NamedTuple):
    """A row for each pair of plays and each pair of blows that their pools can give."""

    pair: Array  # A's play times the number of B's plays, plus B's play
    first: Array  # places in `blows`
    second: Array
    chance: Array
    blows: Blow


class Clash(NamedTuple):
    """All that the chances of an exchange's blows depend on. Each pair is A's, then B's."""

    table: SpecialTable
    a_is_active: bool
    a_strikes_first: bool
    plays: tuple[tuple[Play, ...], ...]
    hands: tuple[tuple[Hand, ...], ...]  # for each split

    def margins(self, a: BothPools, b: BothPools) -> tuple[Array, Array]:
        return _margins(a, b, self.a_is_active)

    def openings(self) -> Openings:
        is_small = len(self.hands[0]) * len(self.hands[1]) <= _FEW_SPLITS
        chances_of = _margin_chances if is_small else _margin_chances.__wrapped__
        by_split, margins = chances_of(self.hands, self.a_is_active)
        a_split, b_split = (
            list(map(splits_of(own).index, (play[:2] for play in own))) for own in self.plays
        )
        splits = np.add.outer(np.multiply(a_split, len(self.hands[1])), b_split).ravel()
        both = [
            blows_for(self.table, a_strikes, margins, self.plays) for a_strikes in (True, False)
        ]
        every = stacked([Blow(*map(np.ravel, blow)) for blow in both])
        example, place = distinct(every)
        by_a, by_b = place.astype(np.int32).reshape(2, -1, len(margins))
        parts = []
        for some in np.array_split(np.arange(len(splits)), 1 + len(splits) // _PAIRS_AT_ONCE):
            chances = by_split[splits[some]]
            row, a_margin, b_margin = np.nonzero(chances)
            pair = some.astype(np.int32)[row]
            chance = chances[row, a_margin, b_margin]
            parts.append((pair, by_a[pair, a_margin], by_b[pair, b_margin], chance))
        pair, first, second, chance = stacked(parts)
        if not self.a_strikes_first:
            first, second = second, first
        blows = take(every, example)
        if self.table.effects.roots_enemy[blows.special].any():
            every = stacked([blows, self.table.after(take(blows, first), take(blows, second))])
            example, place = distinct(every)
            blows, first, second = take(every, example), place[first], place[len(blows.sl) :]
        return Openings(pair, first, second, chance, blows)


def _margins(a: BothPools, b: BothPools, a_is_active: bool) -> tuple[Array, Array]:
    """A's blow and B's, each as a margin: the SL if the striker wins, or else -1 - SL."""

    def margin(ahead: Array, more_dice: Array, active: bool) -> Array:
        return ahead - ~striker_wins(ahead, more_dice, active)

    more_dice = a.dice_left - b.dice_left
    return (
        margin(a.attack - b.defence, more_dice, a_is_active),
        margin(b.attack - a.defence, -more_dice, not a_is_active),
    )


@lru_cache(maxsize=128)
def _margin_chances(hands: tuple[tuple[Hand, ...], ...], a_is_active: bool) -> tuple[Array, Array]:
    """For each pair of splits, the chance of each margin of A's blow with each of B's.

    With it come the margins. Cards with the same dice share it, whatever their specials.
    """
    (a_results, a_chances), (b_results, b_chances) = map(_results, hands)
    a_margin, b_margin = _margins(take(a_results, np.s_[:, None]), b_results, a_is_active)  # type: ignore[arg-type]
    margins = np.arange(
        min(a_margin.min(), b_margin.min()), max(a_margin.max(), b_margin.max()) + 1
    )
    cells, results = len(margins) ** 2, b_chances.shape[1]
    cell = (a_margin - margins[0]) * len(margins) + b_margin - margins[0]
    cell += np.arange(results) * cells
    by_split = []
    for chances in a_chances:
        rolled = np.flatnonzero(chances)
        spread = np.bincount(cell[rolled].ravel(), chances[rolled].repeat(results), results * cells)
        by_split.append(b_chances @ spread.reshape(results, cells))
    return np.reshape(by_split, (-1, len(margins), len(margins))), margins


@lru_cache(maxsize=64)
def _results(hands: tuple[Hand, ...]) -> tuple[BothPools, Array]:
    """A model's distinct results, and their chances under each split."""
    rolls = [roll_both(*hand) for hand in hands]
    results = stacked([roll.results for roll in rolls])
    example, place = distinct(results)
    chances = np.zeros((len(rolls), len(example)))
    split = np.arange(len(rolls)).repeat(list(map(len, rolls)))
    chances[split, place] = np.concatenate([roll.chances for roll in rolls])
    return take(results, example), chances


def blows_for(
    table: SpecialTable, a_strikes: bool, margins: Array, plays: Sequence[Sequence[Play]]
) -> Blow:
    """The blow for each of A's plays, each of B's plays and each margin."""

    def pool_of(side: int, plain: int) -> tuple[Array, Array]:
        rows = [(play[plain], table.place_of(play.special, plain)) for play in plays[side]]
        dice, special = np.array(rows).T.reshape(2, *((-1, 1, 1), (1, -1, 1))[side])
        return dice, special

    wins, striker = margins >= 0, 0 if a_strikes else 1
    attack, defence = pool_of(striker, ATTACK), pool_of(1 - striker, DEFENCE)
    return table.settle(a_strikes, wins, np.where(wins, margins, -1 - margins), attack, defence)


def splits_of(plays: Sequence[Play]) -> list[tuple[int, int]]:
    return list(dict.fromkeys(play[:2] for play in plays))


@lru_cache(maxsize=256)
def roll_clash(clash: Clash, of_pair: tuple[float, ...]) -> Roll[tuple[Blow, Blow]]:
    """`of_pair` has the chance of each pair of plays."""
    found = clash.openings()
    return combine(
        lambda places: (take(found.blows, places[0]), take(found.blows, places[1])),
        Roll((found.first, found.second), found.chance * np.array(of_pair)[found.pair]),
    )
