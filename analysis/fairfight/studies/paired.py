"""The difference between two variants that are played on the same dice, batch by batch."""

import math
from collections import defaultdict
from collections.abc import Mapping

from fairfight.engine.outcomes.intervals import Estimate, student

# Enough batches that their spread is known well, and Student's factor is near 2.
LEAST_BATCHES = 64


class PairedBatches:
    """Running sums of each figure's batch differences, so that memory is flat."""

    def __init__(self) -> None:
        self.trials = self.batches = 0
        self._sums: defaultdict[str, float] = defaultdict(float)
        self._squares: defaultdict[str, float] = defaultdict(float)

    def add(self, size: int, base: Mapping[str, float], variant: Mapping[str, float]) -> None:
        """One batch's totals for each figure. A name that never came up has none."""
        self.trials, self.batches = self.trials + size, self.batches + 1
        for label in base.keys() | variant.keys():
            difference = variant.get(label, 0) - base.get(label, 0)
            self._sums[label] += difference
            self._squares[label] += difference**2 / size

    def difference(self, label: str, step: float) -> Estimate:
        """The mean difference, with Student's interval over the batches.

        As for a plain mean, one more trial is imagined, differing by `step`. Without it, variants
        that differ only rarely would seem to be certainly the same.
        """
        mean = self._sums[label] / self.trials
        spread = max(0.0, self._squares[label] - self.trials * mean**2) / (self.batches - 1)
        error = math.sqrt(spread / self.trials + (step / self.trials) ** 2)
        reach = student(self.batches - 1) * error + step / self.trials
        return Estimate(mean, mean - reach, mean + reach)
