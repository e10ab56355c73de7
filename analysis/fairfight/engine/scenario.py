"""A scenario is a question: its rules and metrics, with nothing of trials, threads or files."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np

from fairfight.engine.errors import unknown
from fairfight.engine.rows import Rows, columns_of, filled
from fairfight.engine.sampler import BATCH_SIZE, Sampler
from fairfight.engine.stages import Stage, build_tables, final_chances
from fairfight.engine.streams import Batch
from fairfight.engine.tally import Metrics, Tally


class Mechanic(Protocol):
    """A scenario made ready to run. Its methods may be called from several threads."""

    batch_size: int

    def exact(self) -> Tally: ...

    def tally(self, batch: Batch) -> Tally: ...

    def trials(self, batch: Batch) -> Metrics: ...


@dataclasses.dataclass(frozen=True)
class Description:
    """What a result says about the question that it answers."""

    title: str
    inputs: Mapping[str, Any]
    rules: str | None = None
    notes: tuple[str, ...] = ()
    main_metric: str | None = None  # the first, if none is named
    names: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)  # in order


class Scenario(ABC):
    """An immutable question for `simulate`, `exact` and `sample`."""

    def replace(self, **changes: Any) -> Self:
        """A copy with some arguments changed, checked as a new scenario would be."""
        arguments = vars(self)
        for name in changes.keys() - arguments.keys():
            raise unknown("argument", name, arguments)
        return type(self)(**(arguments | changes))

    def _set(self, **fields: Any) -> None:
        """Lets a frozen scenario's `__init__` store its arguments as it understood them."""
        vars(self).update(fields)

    @abstractmethod
    def _describe(self) -> Description: ...

    @abstractmethod
    def _mechanic(self) -> Mechanic: ...


class Staged:
    """The mechanic of a scenario that is written as stages."""

    batch_size = BATCH_SIZE

    def __init__(
        self, start: Rows, stages: Sequence[Stage[Rows]], measure: Callable[[Rows], Metrics]
    ) -> None:
        self._tables, endings = build_tables(start, stages)
        self._endings = len(columns_of(endings)[0])
        self._metrics = {
            name: filled(column, self._endings) for name, column in measure(endings).items()
        }

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._tables)

    def exact(self) -> Tally:
        return Tally(self._metrics, final_chances(self._tables), complete=True)

    def tally(self, batch: Batch) -> Tally:
        counts = np.zeros(self._endings, np.int64)
        # Quicker than `bincount`, which first scans for the least and greatest value.
        self._sampler.play(batch, lambda ending: np.add.at(counts, ending, 1))
        return Tally(self._metrics, counts, complete=True)

    def trials(self, batch: Batch) -> Metrics:
        ending = self._sampler.play(batch, np.copy)
        return {name: column[ending] for name, column in self._metrics.items()}
