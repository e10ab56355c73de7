"""Running the report's scenarios by both methods, and keeping what each run assumed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.outcomes.tally import Tally
from fairfight.engine.running.finished_pieces import Keep, Piece
from fairfight.engine.running.run import exact, simulate
from fairfight.engine.scenario import Scenario, default_trials, describe

Case = tuple[Mapping[str, Any], Scenario]

_SEEDS_PER_SECTION = 1000


@dataclass
class Lab:
    """One section's runs."""

    trials: int
    seed: int
    workers: int
    section: int = 0
    trials_given: bool = True
    keep: Path | None = None
    runs: int = 0
    notes: dict[str, None] = field(default_factory=dict)

    def trials_for(self, scenario: Scenario) -> int:
        return self.trials if self.trials_given else default_trials(scenario)

    def sample(self, scenario: Scenario) -> Outcomes:
        # A seed each, so that one lucky stream cannot flatter every row at once.
        seed = (self.seed + self.section * _SEEDS_PER_SECTION + self.runs) % 2**64
        trials = self.trials_for(scenario)

        def play() -> Piece:
            return figures_of(
                simulate(scenario, trials, seed=seed, workers=self.workers)
            ).tally.to_piece()

        tally = Tally.from_piece(Keep(self.keep).once(play, "trials", scenario, trials, seed))
        sampled = Outcomes(tally, describe(scenario), trials, seed)
        self.runs += 1
        self.notes |= dict.fromkeys(sampled.notes)
        return sampled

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
            answers = self.sample(scenario), exact(scenario)
            rows += [{**labels, column: label, **both(q, *answers)} for label, q in asked.items()]
        return pd.DataFrame(rows)


def both(question: str, sampled: Outcomes, weighed: Outcomes | None) -> dict[str, Any]:
    figure = sampled.mean(question)
    return {
        "mean": float(figure),
        "low": figure.low,
        "high": figure.high,
        **({"exact": float(weighed.mean(question))} if weighed else {}),
        "is_chance": figures_of(sampled).is_chance(question),
        "trials": sampled.trials,
        "seed": sampled.seed,
        "notes": " ".join(sampled.notes),
    }
