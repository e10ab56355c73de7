"""Turning a trial's stages into the lookup tables that both methods read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

import numpy as np

from fairfight.engine.errors import OutOfReach
from fairfight.engine.rolls import Roll, certain, combine
from fairfight.engine.rows import Array, Rows, columns_of, distinct, filled, stacked, take

MOST_TABLE_ROWS = 3_000_000


@dataclass(frozen=True)
class Stage(Generic[Rows]):
    """One draw of a trial: `rule(state, result)` gives the state after it.

    Where the dice depend on the state, `roll` is a function, called once for each distinct
    row of `depends_on(state)`. The name picks the random stream, so it is unique in a trial.
    """

    name: str
    roll: Roll[Any] | Callable[..., Roll[Any]]
    rule: Callable[[Rows, Any], Rows]
    depends_on: Callable[[Rows], tuple[Array, ...]] = lambda state: ()


@dataclass(frozen=True)
class Table:
    """A row for each state before a stage and each result of its roll, grouped by state."""

    name: str
    before: Array
    after: Array
    chance: Array


def build_tables(
    start: Rows, stages: Sequence[Stage[Rows]], most_rows: int = MOST_TABLE_ROWS
) -> tuple[list[Table], Rows]:
    """A table for each stage, and the distinct states in which a trial can end."""
    if len({stage.name for stage in stages}) < len(stages):
        raise ValueError("two stages with one name would share their dice")
    states, tables = filled(start, 1), []
    for stage in stages:
        table, states = _build_table(stage, states, most_rows)
        tables.append(table)
    return tables, states


def final_chances(tables: Sequence[Table]) -> Array:
    chances: Array = np.ones(1)
    for table in tables:
        chances = np.bincount(table.after, chances[table.before] * table.chance)
    return chances


def fold(start: Rows, stages: Sequence[Stage[Rows]]) -> Roll[Rows]:
    """Stages with fixed dice as a single roll, for use within one stage of a longer trial."""
    folded = None
    for stage in stages:
        assert isinstance(stage.roll, Roll)
        if folded is None:
            folded = combine(partial(stage.rule, start), stage.roll)
        else:
            folded = combine(stage.rule, folded, stage.roll)
    return certain(start) if folded is None else folded


def expected_after_first(tables: Sequence[Table], values: Array) -> Array:
    """From a value for each final state, its expectation after each result of the first roll."""
    for table in reversed(tables[1:]):
        values = np.bincount(table.before, table.chance * values[table.after])
    return np.asarray(values[tables[0].after])


def step(
    states: Rows, stage: Stage[Rows], most_rows: int = MOST_TABLE_ROWS
) -> tuple[Array, Array, Rows]:
    """For each state and each result of its roll: which state, the chance, and what follows."""
    count = len(columns_of(states)[0])
    rolls, which = rolls_by_state(stage, states, count)
    sizes = np.array([len(roll) for roll in rolls])
    rows_of_state = sizes[which]
    if rows_of_state.sum() > most_rows:
        raise OutOfReach(
            f"the exact method is out of reach: {stage.name} can go over {most_rows:,} ways. "
            "Sample it, or ask a smaller question"
        )
    before = np.repeat(np.arange(count), rows_of_state)
    # Where each row's result stands among all the rolls' results, laid end to end.
    shift = np.cumsum(sizes)[which] - np.cumsum(rows_of_state)
    result = np.arange(len(before)) + shift[before]
    results = take(stacked([roll.results for roll in rolls]), result)
    reached = filled(stage.rule(take(states, before), results), len(before))
    return before, np.concatenate([roll.chances for roll in rolls])[result], reached


def _build_table(stage: Stage[Rows], states: Rows, most_rows: int) -> tuple[Table, Rows]:
    before, chance, reached = step(states, stage, most_rows)
    example, after = distinct(columns_of(reached))
    return Table(stage.name, before, after, chance), take(reached, example)


def rolls_by_state(stage: Stage[Rows], states: Rows, count: int) -> tuple[list[Roll[Any]], Array]:
    if isinstance(stage.roll, Roll):
        return [stage.roll], np.zeros(count, np.intp)
    keys = filled(stage.depends_on(states), count)
    example, which = distinct(keys)
    return list(map(stage.roll, *(key[example].tolist() for key in keys))), which
