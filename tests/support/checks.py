"""Comparing whole distributions."""

import csv
from collections import Counter
from pathlib import Path

import pytest
from scipy.stats import chisquare

from fairfight.engine.outcomes.outcomes import figures_of


def figures(name, **where):
    with (Path(__file__).parent / "figures" / f"{name}.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if where.items() <= row.items()]
    assert rows
    return rows


def joint(outcomes, metrics=None):
    """Each combination of these metrics that has any weight, with its count or chance."""
    tally, weights = figures_of(outcomes).tally, Counter()
    columns = [tally.metrics[name].tolist() for name in metrics or outcomes.metrics]
    for *row, weight in zip(*columns, tally.weights.tolist(), strict=True):
        if weight:
            weights[tuple(row)] += weight
    return weights


def assert_fits(counts, chances, least_p=1e-5):
    """Pearson's test over every outcome. Outcomes too rare to test alone are pooled."""
    assert counts.keys() <= chances.keys(), "an impossible outcome came up"
    trials = sum(counts.values())
    seen, expected = [0], [0.0]
    for outcome in sorted(chances, key=chances.get):
        if expected[-1] >= 10:
            seen.append(0)
            expected.append(0.0)
        seen[-1] += counts.get(outcome, 0)
        expected[-1] += trials * chances[outcome]
    if len(seen) > 1:
        assert chisquare(seen, expected).pvalue > least_p


def assert_same(chances, die, tolerance=1e-12):
    """The chances are those of an icepool die."""
    theirs = {
        tuple(outcome) if hasattr(outcome, "__len__") else (outcome,): float(chance)
        for outcome, chance in zip(die.outcomes(), die.probabilities(), strict=True)
    }
    for outcome in chances.keys() | theirs.keys():
        assert chances.get(outcome, 0) == pytest.approx(theirs.get(outcome, 0), abs=tolerance)
