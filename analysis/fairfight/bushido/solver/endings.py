"""What a duel's and a contest's mechanics share: each trial comes to one of a few endings."""

from abc import ABC, abstractmethod

import numpy as np

from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.tally import Metrics, Tally
from fairfight.engine.rows import Array


class Endings(ABC):
    """`metrics` has a row for every number that an ending might have, and some are `possible`."""

    batch_size = 2**17
    exact_is_quick = True

    def __init__(self, metrics: Metrics, possible: Array) -> None:
        self._endings = np.flatnonzero(possible)
        self.metrics = {name: column[self._endings] for name, column in metrics.items()}

    @abstractmethod
    def _play(self, batch: Batch) -> Array:
        """The number of each trial's ending."""

    def tally_of(self, weights: Array) -> Tally:
        return Tally(self.metrics, weights.ravel()[self._endings], complete=True)

    def tally(self, batch: Batch) -> Tally:
        return self.tally_of(np.bincount(self._play(batch), minlength=self._endings[-1] + 1))

    def trials(self, batch: Batch) -> Metrics:
        ending = self._endings.searchsorted(self._play(batch))
        return {name: column[ending] for name, column in self.metrics.items()}
