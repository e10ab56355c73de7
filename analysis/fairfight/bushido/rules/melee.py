"""The rules of a melee exchange up to its blows: from the plays, through all four pools."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.bout import ATTACK, DEFENCE, Blow, Bout, Fate, Melee
from fairfight.bushido.rules.fighter import Fighter, active_strikes_first, pool_sizes
from fairfight.bushido.rules.play import Play, legal_plays
from fairfight.bushido.rules.pools import (
    BothPools,
    Pool,
    attack_pool,
    defence_pool,
    roll_both,
    striker_wins,
)
from fairfight.engine.dice.rolls import Roll, combine
from fairfight.engine.rows import Array, distinct, stacked, take
from fairfight.engine.tables.stages import Stage

Mix = tuple[tuple[Play, float], ...]

_PAIRS_AT_ONCE = 500


class Openings(NamedTuple):
    """A row for each pair of plays and each pair of blows that their pools can give."""

    pair: Array  # A's play times the number of B's plays, plus B's play
    first: Array  # places in `blows`
    second: Array
    chance: Array
    blows: Blow


@dataclass(frozen=True)
class Setup:
    """An exchange that is about to be played. Each pair of values is A's, then B's."""

    bout: Bout
    fighters: tuple[Fighter, Fighter]
    a_is_active: bool = True
    engaged: bool = False

    @cached_property
    def pools(self) -> tuple[int, int]:
        return pool_sizes(*self.fighters, self.bout.rules)

    @cached_property
    def a_strikes_first(self) -> bool:
        active, other = self.fighters if self.a_is_active else self.fighters[::-1]
        return (
            active_strikes_first(active, other, self.engaged, self.bout.rules) == self.a_is_active
        )

    def legal_plays(self, side: int) -> list[Play]:
        return legal_plays(self.fighters[side], self.pools[side], self.bout.rules)

    def start(self) -> Melee:
        a, b = (Fate(np.array(f.wounds_left), np.array(f.states)) for f in self.fighters)
        return Melee(a, b)

    def stages(self, pools: Roll[tuple[Blow, Blow]]) -> list[Stage[Melee]]:
        return [
            Stage("pools", pools, with_blows),
            self.bout.blow_stage("first blow", has_return=True),
            self.bout.blow_stage("second blow", has_return=False),
        ]

    def dice_of(self, side: int, attack: int, defence: int) -> tuple[Pool, Pool, int, bool]:
        """A model's two pools, its Prowess [Melee], and whether it has the initiative."""
        model, enemy = self.fighters[side].profile, self.fighters[1 - side].profile
        pools = attack_pool(attack, model, enemy), defence_pool(defence, model, enemy)
        rerolled = any(pool.enemy_rerolls for pool in pools)  # or else the order is of no account
        return *pools, model._value("Prowess"), rerolled and self.a_strikes_first == (side == 0)

    def contest(self, a: BothPools, b: BothPools) -> tuple[Array, Array]:
        """A's blow and B's, each as a margin: the SL if the striker wins, or else -1 - SL."""

        def margin(ahead: Array, more_dice: Array, active: bool) -> Array:
            return ahead - ~striker_wins(ahead, more_dice, active)

        more_dice = a.dice_left - b.dice_left
        return (
            margin(a.attack - b.defence, more_dice, self.a_is_active),
            margin(b.attack - a.defence, -more_dice, not self.a_is_active),
        )

    def blows(self, a_strikes: bool, margins: Array, plays: Sequence[Sequence[Play]]) -> Blow:
        """The blow for each of A's plays, each of B's plays and each margin."""

        def pool_of(side: int, plain: int) -> tuple[Array, Array]:
            rows = [(play[plain], self.bout.place_of(play.special, plain)) for play in plays[side]]
            dice, special = np.array(rows).T.reshape(2, *((-1, 1, 1), (1, -1, 1))[side])
            return dice, special

        wins, striker = margins >= 0, 0 if a_strikes else 1
        attack, defence = pool_of(striker, ATTACK), pool_of(1 - striker, DEFENCE)
        return self.bout.settle(
            a_strikes, wins, np.where(wins, margins, -1 - margins), attack, defence
        )

    def openings(self, plays: Sequence[Sequence[Play]]) -> Openings:
        by_split, splits, margins = self._margin_chances(plays)
        both = [self.blows(a_strikes, margins, plays) for a_strikes in (True, False)]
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
        return Openings(pair, first, second, chance, take(every, example))

    def roll_pools(self, mixes: Sequence[Mix]) -> Roll[tuple[Blow, Blow]]:
        """The plays and all four pools, as one roll. A sweep's points often share it."""
        a, b = (f._replace(profile=_in_the_pools(f.profile), wounds_taken=0) for f in self.fighters)
        bout = replace(self.bout, a=a.profile, b=b.profile)
        return _shared_roll(Setup(bout, (a, b), self.a_is_active, self.engaged), tuple(mixes))

    def _roll_pools(self, mixes: Sequence[Mix]) -> Roll[tuple[Blow, Blow]]:
        found = self.openings([[play for play, _ in mix] for mix in mixes])
        of_pair = np.array([a * b for _, a in mixes[0] for _, b in mixes[1]])
        return combine(
            lambda places: (take(found.blows, places[0]), take(found.blows, places[1])),
            Roll((found.first, found.second), found.chance * of_pair[found.pair]),
        )

    def _margin_chances(self, plays: Sequence[Sequence[Play]]) -> tuple[Array, Array, Array]:
        """For each pair of splits, the chance of each margin of A's blow with each of B's.

        With it come each pair of plays' pair of splits, and the margins.
        """
        (a_results, a_chances, a_split), (b_results, b_chances, b_split) = (
            self._results(side, plays[side]) for side in (0, 1)
        )
        a_margin, b_margin = self.contest(take(a_results, np.s_[:, None]), b_results)  # type: ignore[arg-type]
        margins = np.arange(
            min(a_margin.min(), b_margin.min()), max(a_margin.max(), b_margin.max()) + 1
        )
        cells, results = len(margins) ** 2, b_chances.shape[1]
        cell = (a_margin - margins[0]) * len(margins) + b_margin - margins[0]
        cell += np.arange(results) * cells
        by_split = []
        for chances in a_chances:
            rolled = np.flatnonzero(chances)
            spread = np.bincount(
                cell[rolled].ravel(), chances[rolled].repeat(results), results * cells
            )
            by_split.append(b_chances @ spread.reshape(results, cells))
        splits = np.add.outer(np.multiply(a_split, len(b_chances)), b_split).ravel()
        return np.reshape(by_split, (-1, len(margins), len(margins))), splits, margins

    def _results(self, side: int, plays: Sequence[Play]) -> tuple[BothPools, Array, list[int]]:
        """A model's distinct results, their chances under each split, and each play's split."""
        splits = list(dict.fromkeys(play[:2] for play in plays))
        rolls = [roll_both(*self.dice_of(side, *split)) for split in splits]
        results = stacked([roll.results for roll in rolls])
        example, place = distinct(results)
        chances = np.zeros((len(splits), len(example)))
        split = np.arange(len(splits)).repeat(list(map(len, rolls)))
        chances[split, place] = np.concatenate([roll.chances for roll in rolls])
        return take(results, example), chances, [splits.index(play[:2]) for play in plays]


_shared_roll = lru_cache(maxsize=256)(Setup._roll_pools)


@lru_cache(maxsize=1024)
def _in_the_pools(model: Profile) -> Profile:
    """The card less what only a Damage Roll reads."""
    traits = tuple(each for each in model.traits if each.name not in ("Armour", "Tough"))
    return replace(model, name="", wounds=1, strength=0, traits=traits)


def with_blows(melee: Melee, blows: tuple[Blow, Blow]) -> Melee:
    return melee._replace(blow=blows[0], return_blow=blows[1])
