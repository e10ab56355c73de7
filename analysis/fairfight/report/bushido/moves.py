"""Keeping the specials that only move a model out of the report's rankings."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import pandas as pd

from fairfight.bushido.analysis.movement import NOT_MEASURED, marked_row, unmeasured
from fairfight.bushido.rulesets.ruleset import DEFAULT_RULES, Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK
from fairfight.report.parts import Table
from fairfight.report.sentences import listed


def short_name(key: str | None) -> str:
    if key is None:
        return PLAIN_ATTACK.name
    return Rules.load(DEFAULT_RULES).specials[key].name.removesuffix(" Attack")


@cache
def marks() -> dict[str, str]:
    """What goes unmeasured of each special, under its full name and its short one."""
    specials = Rules.load(DEFAULT_RULES).specials.items()
    return {
        name: unmeasured(each) for key, each in specials for name in (each.name, short_name(key))
    }


def named(mark: str, specials: Iterable[str]) -> str:
    return listed(name for name in specials if marks().get(name) == mark)


def measured(data: pd.DataFrame, column: str = "special") -> pd.DataFrame:
    return data[data[column].map(marks()) != NOT_MEASURED]


def marked(table: Table) -> Table:
    """Each row starts with a special's name, and perhaps its split in brackets."""
    rows = [marked_row(row, marks().get(row[0][0].partition(" (")[0])) for row in table.rows]
    return replace(table, rows=rows)
