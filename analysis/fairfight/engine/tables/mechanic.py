"""The mechanic of a scenario that is written as stages."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic

import numpy as np

from fairfight.common.errors import OutOfReach
from fairfight.common.threads import stop_if_abandoned
from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.tally import Metrics, Tally
from fairfight.engine.rows import Rows, columns_of, filled, same_arrays, stacked, take
from fairfight.engine.scenario import Mechanic
from fairfight.engine.tables.sampler import BATCH_SIZE, Picker, Sampler
from fairfight.engine.tables.stages import (
    Stage,
    Table,
    build_tables,
    final_chances,
    rolls_by_state,
    weigh,
)

_MOST_QUICK_ROWS = 150_000  # in one table; building more takes hundreds of megabytes

Measure = Callable[[Rows], Metrics]


def staged(start: Rows, stages: Sequence[Stage[Rows]], measure: Measure[Rows]) -> Mechanic:
    try:
        return _Tabled(*build_tables(start, stages, _MOST_QUICK_ROWS), measure)
    except OutOfReach:
        return _Untabled(start, stages, measure)


def _measured(measure: Measure[Rows], endings: Rows) -> Metrics:
    count = len(columns_of(endings)[0])
    return {name: filled(column, count) for name, column in measure(endings).items()}


class _Tabled:
    batch_size = BATCH_SIZE
    exact_is_quick = True

    def __init__(self, tables: list[Table], endings: Rows, measure: Measure[Rows]) -> None:
        self._tables, self._metrics = tables, _measured(measure, endings)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._tables)

    def plays_like(self, other: object) -> bool:
        def parts(mechanic: _Tabled) -> list[Any]:
            tables = [part for table in mechanic._tables for part in vars(table).values()]
            return [*tables, *mechanic._metrics, *mechanic._metrics.values()]

        return isinstance(other, _Tabled) and same_arrays(parts(self), parts(other))

    def exact(self) -> Tally:
        return Tally(self._metrics, final_chances(self._tables), complete=True)

    def tally(self, batch: Batch) -> Tally:
        return Tally(self._metrics, self._sampler.counts(batch), complete=True)

    def trials(self, batch: Batch) -> Metrics:
        ending = self._sampler.endings(batch)
        return {name: column[ending] for name, column in self._metrics.items()}


class _Untabled(Generic[Rows]):
    """With too many states to list, the same rules are applied to the trials themselves."""

    batch_size = 2**15
    exact_is_quick = False

    def __init__(self, start: Rows, stages: Sequence[Stage[Rows]], measure: Measure[Rows]) -> None:
        self._start, self._stages, self._measure = start, stages, measure

    def plays_like(self, other: object) -> bool:
        return other is self

    def exact(self) -> Tally:
        chances, endings = weigh(self._start, self._stages)
        return Tally(_measured(self._measure, endings), chances, complete=True)

    def tally(self, batch: Batch) -> Tally:
        return Tally.of(self.trials(batch))

    def trials(self, batch: Batch) -> Metrics:
        states, trials = filled(self._start, batch.size), np.arange(batch.size)
        for stage in self._stages:
            stop_if_abandoned()
            rolls, which = rolls_by_state(stage, states, batch.size)
            keys = np.arange(len(rolls)).repeat(list(map(len, rolls)))
            picker = Picker(keys, np.concatenate([roll.chances for roll in rolls]))
            rows = picker.pick(which, batch, stage.name, trials)
            results = take(stacked([roll.results for roll in rolls]), rows)
            states = filled(stage.rule(states, results), batch.size)
        return _measured(self._measure, states)
