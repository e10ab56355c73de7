"""The rules of a Trait roll and of an opposed Test."""

import re
from typing import NamedTuple, Self

import numpy as np

from fairfight.engine.errors import InputError, quoted, whole_number
from fairfight.engine.rolls import Roll, acing_die, die
from fairfight.engine.rows import NO, ZERO, Array
from fairfight.engine.stages import Stage, fold
from fairfight.savage.ruleset import Rules

SIDES = (4, 6, 8, 10, 12)
MOST_MODIFIER = 200


class Die(NamedTuple):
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
        return f"d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")


class Total(NamedTuple):
    total: Array = ZERO
    critical_failure: Array = NO

    def reaches(self, target: Array | int) -> Array:
        """A Critical Failure fails whatever the bonus."""
        return (self.total >= target) & ~self.critical_failure


class Opposed(NamedTuple):
    won: Array
    raised: Array


def trait_stages(trait: Die, wild_card: bool, rules: Rules) -> list[Stage[Total]]:
    """A Wild Card keeps the higher of two acing dice. An Extra's second die only confirms a 1."""

    def second_die(first: Total, second: Array) -> Total:
        kept = np.maximum(first.total, second) if wild_card else first.total
        return Total(kept + trait.modifier, (first.total == 1) & (second == 1))

    return [
        Stage("trait die", acing_die(trait.sides), lambda _, rolled: Total(rolled)),
        Stage("wild die", acing_die(rules.wild_die) if wild_card else die(6), second_die),
    ]


def roll_trait(trait: Die, wild_card: bool, rules: Rules) -> Roll[Total]:
    return fold(Total(), trait_stages(trait, wild_card, rules))


def raises(roll: Total, target: int, rules: Rules) -> Array:
    return np.where(roll.reaches(target), (roll.total - target) // rules.raise_step, 0)


def opposed_test(tester: Total, foe: Total, rules: Rules) -> Opposed:
    """The tester must reach the target number and beat the foe, who wins ties."""
    won = tester.reaches(rules.target_number) & ~foe.reaches(tester.total)
    to_beat = np.maximum(foe.total, rules.target_number) if rules.lift_resist else foe.total
    return Opposed(won, won & (tester.total - to_beat >= rules.raise_step))


def roller(wild_card: bool) -> str:
    return "Wild Card" if wild_card else "Extra"


def assumed_for(trait: Die, wild_card: bool, target: int) -> list[str]:
    if wild_card or 1 + trait.modifier < target:
        return []
    return ["Assumed: an Extra's 1 that is no Critical Failure is compared as usual."]
