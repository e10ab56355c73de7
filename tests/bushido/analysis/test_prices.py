"""The price line, on invented costs whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from fairfight.bushido import Profile
from fairfight.bushido.analysis.prices import display, reasons, standings
from fairfight.bushido.analysis.prices.verdicts import price_models


def priced(costs, ratings):
    costs = np.array(costs, float)
    return price_models(costs, np.array(ratings, float), np.zeros(len(costs), bool))


def invented(random, count, scatter):
    ratings = random.normal(0, 200, count)
    return 12 * np.exp(ratings / 500 + random.normal(0, scatter, count)), ratings


def test_a_price_and_its_interval_are_the_textbooks_from_the_other_models():
    costs, ratings = invented(np.random.default_rng(1), 30, 0.2)
    found, missed = priced(costs, ratings), []
    for own, row in enumerate(found.table[["fair_price", "fair_low", "fair_high"]].to_numpy()):
        design = np.column_stack([np.ones(29), np.delete(ratings, own)])
        fit, [squares], *_ = np.linalg.lstsq(design, np.log(np.delete(costs, own)))
        point = np.array([1, ratings[own]])
        leverage = point @ np.linalg.inv(design.T @ design) @ point
        ends = stats.t.interval(0.95, 27, point @ fit, np.sqrt(squares / 27 * (1 + leverage)))
        assert row == pytest.approx(np.exp([point @ fit, *ends]))
        missed.append(np.log(costs[own]) - point @ fit)
    r_squared = 1 - np.mean(np.square(missed)) / np.log(costs).var()
    assert found.held_out.r_squared == pytest.approx(r_squared)


@pytest.mark.parametrize(("count", "rosters"), [(5, 400), (12, 150), (60, 30)])
def test_the_interval_holds_95_costs_in_100(count, rosters):
    random, inside = np.random.default_rng(count), []
    for _ in range(rosters):
        costs, ratings = invented(random, count, 0.3)
        costs = costs.round().clip(1)
        if (found := priced(costs, ratings)).line:
            inside += list((found.table["fair_low"] <= costs) & (costs <= found.table["fair_high"]))
    assert 0.93 < np.mean(inside) < 0.97


def test_prices_follow_the_true_line_however_noisy_the_costs():
    costs, ratings = invented(np.random.default_rng(3), 200, 0.5)
    slope, _ = np.polyfit(ratings, np.log(priced(costs, ratings).table["fair_price"]), 1)
    assert slope == pytest.approx(1 / 500, rel=0.2)  # the inverse fit is 2.5 times as steep


def test_a_models_own_cost_does_not_move_its_price():
    costs, ratings = invented(np.random.default_rng(4), 20, 0.2)
    before, after = (priced([own, *costs[1:]], ratings).table.iloc[0, :3] for own in (1, 90))
    assert before.tolist() == pytest.approx(after.tolist())


def test_shuffled_costs_call_nothing():
    random = np.random.default_rng(5)
    costs, ratings = invented(random, 40, 0.1)
    for _ in range(10):
        found = priced(random.permutation(costs), ratings)
        assert found.held_out.r_squared < 0.2
        assert set(found.table["verdict"]) <= {"too close to call", "not priced"}


def test_copies_of_a_model_do_not_pull_the_price_line():
    costs, ratings = [2, 4, 8, 16, 32, 5], [-200, -100, 0, 100, 200, 50]
    alone, crowd = priced(costs, ratings), priced(costs + [5] * 20, ratings + [50] * 20)
    assert crowd.table[:6].equals(alone.table)
    assert crowd.table["fair_price"][5:].tolist() == pytest.approx([8 * 2**0.5] * 21)
    assert "the 26 models" in crowd.note
    assert "count once" in crowd.note


@pytest.mark.parametrize(
    "costs", [[5, 7, *[10] * 7, 18], [5, *[10] * 8, 20], [5, *[10] * 7, 11, 20]]
)
def test_the_few_other_costs_count_where_most_models_share_one(costs):
    ratings = np.array([-400, -250, -60, -40, -20, 0, 20, 40, 60, 450])
    expected = [
        np.polyval(np.polyfit(np.delete(ratings, n), np.log(np.delete(costs, n)), 1), ratings[n])
        for n in range(10)
    ]
    found = priced(costs, ratings).table["fair_price"]
    assert found[[0, 9]].tolist() == pytest.approx(np.exp(expected)[[0, 9]])


def test_models_that_all_fight_alike_but_one():
    table = priced([4, 5, 6, 20], [0, 0, 0, 300]).table
    assert set(table["verdict"]) == {"too close to call"}


@pytest.mark.parametrize(("scatter", "is_wide"), [(2, False), (50, True)])
def test_a_note_says_when_a_small_roster_leaves_its_prices_unsure(scatter, is_wide):
    costs = np.array([2.0, 3, 5, 8, 12, 18, 27, 40])
    ratings = 150 * np.log(costs) + scatter * np.array([1, -1, -1, 1, 1, -1, 1, -1])
    assert ("Most intervals are wide" in priced(costs, ratings).note) == is_wide


def shown(costs, ratings, beyond=False):
    costs, ratings = np.array(costs, float), np.array(ratings, float)
    found = price_models(costs, ratings, np.full(len(costs), beyond))
    names = [f"m{n}" for n in range(len(costs))]
    table = pd.DataFrame({"name": names, "cost": costs, "rating": ratings, "draw_rate": 0.0})
    return table.join(found.table), found


@pytest.mark.parametrize(
    ("cost", "worth", "scale", "verdict"),
    [
        (3, 3.5, 1, "too close to call"),
        (3, 2.6, 1, "too close to call"),
        (3, 3.8, 1, "under-priced"),
        (3, 2.3, 1, "over-priced"),
        (3, 3.5, 1.01, "under-priced"),
    ],
)
def test_a_whole_cost_is_wrong_only_by_more_than_rounding(cost, worth, scale, verdict):
    others = np.arange(2, 14)  # exactly on a line, so that an interval is only 2 or 3% each way
    table, found = shown(scale * np.array([cost, *others]), 200 * np.log([worth, *others]))
    assert table["verdict"][0] == verdict
    assert found.held_out.coverage == pytest.approx(12 / 13)
    why = reasons.reason(table.iloc[0], Profile(), found)
    assert ("rounding" in why) == (verdict == "too close to call")


def test_where_a_cost_with_other_rules_stands():
    worth = np.arange(20, 60)
    others = (worth * np.resize([0.85, 1.18], 40)).round()
    table, found = shown([40, 31, 48, 90, *others], 200 * np.log([*[40] * 4, *worth]), True)
    assert set(table["verdict"]) == {"pays for more than melee"}
    words = ["in line for melee", "perhaps cheap", "perhaps dear", "dear for its melee"]
    assert standings.as_shown(table)["verdict"][:4].tolist() == [
        f"{each}; has other rules" for each in words
    ]
    assert "the 44 models with a cost" in found.note
    assert "All have other rules" in found.note
    assert "with other rules: m3 (costs 90" in display.price_finding(table, found)


def test_copies_are_named_together_with_their_interval():
    others = np.arange(2, 14)
    finding = display.price_finding(*shown([4, 4, *others], 200 * np.log([10, 10, *others])))
    assert "under-priced: m0 and m1 (each costs 4, worth 10.0, interval 9.8 to 10.2)." in finding
    assert "The prices are a good guide: half the costs are within 1% of them." in finding


@pytest.mark.parametrize("drawn", [0.3, 0.4])
def test_many_draws_are_said(drawn):
    table, found = shown([2, 4, 8, 16, 32], range(5))
    finding = display.price_finding(table.assign(draw_rate=drawn), found)
    assert (f"{drawn:.0%} of duels are drawn" in finding) == (drawn > 1 / 3)
