"""The rules of a Trait roll."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from fairfight.common.errors import InputError, quoted, whole_number
from fairfight.engine.dice.rolls import Roll, acing_die, certain, combine, die
from fairfight.engine.rows import NO, ZERO, Array, sorted_columns
from fairfight.engine.tables.stages import Stage, fold
from fairfight.savage.rulesets.ruleset import Rules

SIDES = (4, 6, 8, 10, 12)
MOST_MODIFIER = 200


class Die(NamedTuple):
    """With no sides it is a flat Trait, such as a tiny creature's Strength 1."""

    sides: int
    modifier: int = 0

    @classmethod
    def parse(cls, text: object, role: str) -> Self:
        tidy = re.sub(r"\s*([-+])\s*", r"\1", re.sub("[–—−]", "-", str(text).strip().lower()))
        match = re.fullmatch(r"(?:1?d([0-9]{1,3})|(unskilled))([-+][0-9]{1,9})?", tidy)
        if not match or (match[1] and int(match[1]) not in SIDES):
            raise InputError(
                f"cannot read {role} {quoted(text)}; expected d4, d6, d8, d10, d12 or unskilled, "
                "perhaps with a modifier, as in d8+1"
            )
        added = whole_number(
            f"{role}'s modifier", int(match[3] or 0), -MOST_MODIFIER, MOST_MODIFIER
        )
        return cls(4, added - 2) if match[2] else cls(int(match[1]), added)

    def __str__(self) -> str:
        if not self.sides:
            return str(self.modifier)
        return f"d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")


UNSKILLED = Die(4, -2)


def steps_above_d4(trait: Die) -> int:
    if trait == UNSKILLED or not trait.sides:
        return -1
    return SIDES.index(trait.sides) + max(trait.modifier, 0) * (trait.sides == SIDES[-1])


def stepped(trait: Die, steps: int) -> Die:
    """Up or down by die types: from unskilled to d4, past d12 to d12+1, and never below d4."""
    rank = steps_above_d4(trait)
    if not (steps and trait.sides) or (rank < 0 and steps < 0):
        return trait
    past_d12 = len(SIDES) - 1
    kept = 0 if rank < 0 else trait.modifier - max(rank - past_d12, 0)
    rank = max(rank + steps, 0)
    return Die(SIDES[min(rank, past_d12)], kept + max(rank - past_d12, 0))


def half_of(trait: Die) -> int:
    """What Fighting adds to Parry, and Vigor to Toughness."""
    return 0 if trait == UNSKILLED else (trait.sides + trait.modifier) // 2


class Total(NamedTuple):
    total: Array = ZERO
    critical_failure: Array = NO

    def plus(self, modifier: Array | int) -> "Total":
        return Total(self.total + modifier, self.critical_failure)

    def may_reroll(self, target: Array | int) -> Array:
        """It fell short, and is no Critical Failure."""
        return (self.total < target) & ~self.critical_failure

    def reaches(self, target: Array | int) -> Array:
        """A Critical Failure fails whatever the bonus."""
        return (self.total >= target) & ~self.critical_failure


def trait_total(trait_die: Array, second: Array, wild_card: Array | bool) -> Total:
    """A Wild Card keeps the higher of two acing dice. An Extra's second die only confirms a 1."""
    return Total(np.maximum(trait_die, second * wild_card), (trait_die == 1) & (second == 1))


def several_totals(dice: Sequence[Array], second: Array, wild_card: Array) -> list[Total]:
    """Trait dice share a Wild Die, which may stand in for the lowest. The best comes first.

    A Critical Failure takes more than half of all the dice, the Wild Die among them. An Extra's
    second die only confirms that.
    """
    ranked = sorted_columns(np.array(np.broadcast_arrays(*dice, second)[:-1]))
    ones = (ranked == 1).sum(axis=0)
    fumble = (second == 1) & (2 * (ones + wild_card) > len(dice) + wild_card)
    lowest = np.maximum(ranked[0], second * wild_card)
    return [Total(each, fumble) for each in (*ranked[:0:-1], lowest)]


def recoil(shots: int, rules: Rules) -> int:
    """What firing so many at once adds to each."""
    return -2 * (rules.book == "swade" and shots > 1)


def rerolled(first: Total, second: Total, target: Array | int) -> Total:
    """Where the first fell short: the better total, but the second's Critical Failure stands."""
    again = first.may_reroll(target)
    better = np.where(second.critical_failure, second.total, np.maximum(first.total, second.total))
    return Total(
        np.where(again, better, first.total),
        np.where(again, second.critical_failure, first.critical_failure),
    )


def trait_stages(trait: Die, wild_card: bool, rules: Rules) -> list[Stage[Total]]:
    # A flat Trait stands in for the die, so it is not added to the Wild Die.
    own = acing_die(trait.sides) if trait.sides else certain(np.array(trait.modifier))

    def second_die(first: Total, second: Array) -> Total:
        return trait_total(first.total, second, wild_card).plus(trait.modifier * bool(trait.sides))

    return [
        Stage("trait die", own, lambda _, rolled: Total(rolled)),
        Stage("wild die", acing_die(rules.wild_die) if wild_card else die(6), second_die),
    ]


def roll_trait(trait: Die, wild_card: bool, rules: Rules) -> Roll[Total]:
    return fold(Total(), trait_stages(trait, wild_card, rules))


def roll_two_traits(trait: Die, wild_card: bool, rules: Rules) -> Roll[tuple[Total, Total]]:
    """Two Trait dice and one Wild Die, as `several_totals` reads them."""
    own = acing_die(trait.sides)
    pair = combine(lambda one, other: (np.minimum(one, other), np.maximum(one, other)), own, own)

    def totals(pair: tuple[Array, Array], second: Array) -> tuple[Total, Total]:
        high, low = several_totals(pair, second, np.array(wild_card))
        return high.plus(trait.modifier), low.plus(trait.modifier)

    return combine(totals, pair, acing_die(rules.wild_die) if wild_card else die(6))


def raises(roll: Total, target: Array | int, rules: Rules) -> Array:
    return np.asarray(roll.reaches(target) * ((roll.total - target) // rules.raise_step))


def successes(roll: Total, rules: Rules, most: int) -> Array:
    """One for a success against the usual target, and one for each raise."""
    target = rules.target_number
    return np.asarray(np.minimum(roll.reaches(target) + raises(roll, target, rules), most))


def roller(wild_card: bool) -> str:
    return "Wild Card" if wild_card else "Extra"


def assumed_for(trait: Die, wild_card: bool, target: int) -> list[str]:
    if wild_card or 1 + trait.modifier < target:
        return []
    return ["Assumed: an Extra's 1 that is no Critical Failure is compared as usual."]
