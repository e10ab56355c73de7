"""Running the report's scenarios by both methods, and keeping what each run assumed."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from fairfight.engine.run import exact, simulate
from fairfight.engine.scenario import Scenario

Case = tuple[Mapping[str, Any], Scenario]


class Lab:
    def __init__(self, trials: int, seed: int, workers: int | None) -> None:
        self.trials, self.seed, self.workers = trials, seed, workers
        self.runs = 0
        self._notes: dict[str, None] = {}

    def measure(
        self,
        cases: Iterable[Case],
        questions: Iterable[str] | Mapping[Any, str],
        column: str = "metric",
    ) -> pd.DataFrame:
        """A row per case and question: its labels, the sampled figure and the exact one.

        A question is a metric or a condition; in a mapping, its key is its label.
        """
        asked = questions if isinstance(questions, Mapping) else {q: q for q in questions}
        rows = []
        for labels, scenario in cases:
            # A seed each, so that one lucky stream cannot flatter every row at once.
            seed = (self.seed + self.runs) % 2**64
            sampled = simulate(scenario, self.trials, seed=seed, workers=self.workers)
            weighed = exact(scenario)
            self.runs += 1
            self._notes |= dict.fromkeys(sampled.notes)
            for label, question in asked.items():
                figure = sampled.mean(question)
                rows.append(
                    {
                        **labels,
                        column: label,
                        "mean": float(figure),
                        "low": figure.low,
                        "high": figure.high,
                        "exact": float(weighed.mean(question)),
                        "is_chance": sampled._is_chance(question),
                        "trials": self.trials,
                        "seed": seed,
                        "notes": " ".join(sampled.notes),
                    }
                )
        return pd.DataFrame(rows)

    def take_notes(self) -> list[str]:
        """The notes of every run since this was last called."""
        notes, self._notes = list(self._notes), {}
        return notes

    def footer(self, setting: str, rules: str) -> str:
        return f"{setting} {rules} rules; {self.trials:,} trials a figure; seed {self.seed}."
