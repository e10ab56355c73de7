"""What holds for everyone in an encounter."""

from typing import NamedTuple

from fairfight.savage.rulesets.ruleset import Rules

RANGES = {"short": 0, "medium": -2, "long": -4}


class Setting(NamedTuple):
    rules: Rules
    creative_combat: bool
    rounds: int
    reach: int
    range: str
