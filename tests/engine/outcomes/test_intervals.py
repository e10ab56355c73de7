import numpy as np
import pytest
from scipy import stats

import fairfight as ff
from fairfight import bushido, savage
from fairfight.common.rounding import written
from fairfight.engine.outcomes.intervals import chance_interval, mean_interval


def test_a_chances_interval_is_clopper_and_pearsons():
    for seen in (0, 1, 37, 100):
        expected = stats.binomtest(seen, 100).proportion_ci()
        assert tuple(chance_interval(np.array(seen), 100)) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("scenario", "given", "metric", "truth"),
    [
        (bushido.Damage(3), None, "damage", 3),
        (bushido.Damage(0, special="critical"), None, "killed", 1 / 6),
        (savage.TraitRoll("d6", extra=True), None, "total", 4.2),
        (savage.TraitRoll("d6", extra=True), "total > 6", "total", 10.2),
    ],
)
def test_intervals_cover_at_their_stated_rate(scenario, given, metric, truth):
    covered, runs = 0, 500
    for seed in range(runs):
        outcomes = ff.simulate(scenario, 10_000, seed=seed, workers=1)
        found = (outcomes.given(given) if given else outcomes).mean(metric)
        covered += found.low <= truth <= found.high
    assert stats.binomtest(covered, runs, 0.95).pvalue > 0.002


@pytest.mark.parametrize("expected_events", [0.3, 1, 2.5, 3.5, 5, 10, 30])
def test_a_mean_that_rare_trials_carry_is_still_covered(expected_events):
    trials, values = 1000, np.array([0.0, 9.0])
    chance, coverage = expected_events / trials, 0
    for seen in range(100):
        low, high = mean_interval(values, np.array([trials - seen, seen]), complete=True)
        coverage += stats.binom.pmf(seen, trials, chance) * (low <= 9 * chance <= high)
    assert coverage >= 0.94


def test_an_event_never_seen_has_an_upper_bound():
    outcomes = ff.simulate(savage.TraitRoll("d4", tn=50), 1000, seed=1)
    never = outcomes.mean("success")
    assert (never, never.low, never.high) == (0, 0, pytest.approx(1 - 0.025 ** (1 / 1000)))
    assert outcomes.mean("raises").high > 0


def test_one_trial_claims_nothing():
    found = ff.simulate(bushido.Damage(3), 1, seed=1).mean("damage")
    assert found.low <= 3 <= found.high


@pytest.mark.parametrize(
    ("figure", "percent", "expected"),
    [
        ((0.16443, 0.16371, 0.16515), True, ("16.44%", "16.37% to 16.52%")),
        ((4.1234, 3.91, 4.33), False, ("4.1", "3.9 to 4.4")),
        ((1234.0, 1201.0, 1267.0), False, ("1230", "1200 to 1270")),
        ((0, 0, 3.7e-6), True, ("0%", "0% to 0.0004%")),
        ((-0.0042, -0.00769, -0.000706), True, ("-0.4%", "-0.8% to -0.07%")),
        ((0.5, 0.0039, 0.9961), False, ("0.5", "0.003 to 1.0")),
        ((-0.4, -0.81, 0.01), False, ("-0.4", "-0.9 to 0.1")),
        ((1 / 3, 1 / 3, 1 / 3), False, ("0.3333", "")),
        ((1e-9, 1e-9, 1e-9), True, ("<0.01%", "")),
        ((0.999999, 0.999999, 0.999999), True, (">99.99%", "")),
    ],
)
def test_no_more_digits_than_the_interval_supports(figure, percent, expected):
    assert written(*figure, percent=percent) == expected
