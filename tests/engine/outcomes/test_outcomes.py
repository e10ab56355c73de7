import pickle

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

import fairfight as ff


@ff.scenario
def two_dice(dice):
    red, blue = dice.roll(6), dice.roll(6)
    return {
        "red": red,
        "total": red + blue,
        "double": red == blue,
        "higher": np.where(red > blue, "red", "$blue^$"),
    }


EXACT = ff.exact(two_dice())


@pytest.mark.parametrize(
    ("condition", "ways"),
    [
        ("double", 6),
        ("double and total > 7", 3),
        ("not double or red == 1", 31),
        ("4 <= total < 6", 7),
        ("total - red == 6", 6),
        ("2 * red > total", 15),
        ("-red < -5", 6),
        ("double + double == 2", 6),
        ("higher == 'red'", 15),
        ("total in (2, 12)", 2),
        ("higher not in ['red']", 21),
    ],
)
def test_the_chance_of_a_condition(condition, ways):
    assert EXACT.chance(condition) == pytest.approx(ways / 36)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("totl > 3", "did you mean 'total'"),
        ("higher == 'redd'", "did you mean 'red'"),
        ("higher == 1", "is a name"),
        ("total == 'red'", "is a name"),
        ("total", "compare it"),
        ("double & total == 2", "and, or, not"),
        ("total = 2", "cannot read"),
        ("print(1)", "cannot use"),
        ("total.real > 1", "cannot use"),
    ],
)
def test_a_bad_condition_is_refused(condition, message):
    with pytest.raises(ff.InputError, match=message):
        EXACT.chance(condition)


def test_given():
    assert EXACT.given("total >= 11").mean("red") == pytest.approx(17 / 3)
    assert EXACT.given("double").given("red > 4").mean("total") == pytest.approx(11)
    with pytest.raises(ff.InputError, match="cannot happen"):
        EXACT.given("total > 12")


def test_summary():
    total = EXACT.summary().loc["total"]
    expected = [7, 7, 7, (35 / 6) ** 0.5, 3, 5, 7, 9, 11]
    assert list(total) == pytest.approx(expected)
    assert EXACT.summary().loc["red", "median"] == 3
    assert EXACT.summary().loc["higher=red", "mean"] == pytest.approx(15 / 36)


def test_distribution():
    row = EXACT.distribution("total").loc[4]
    assert list(row[["exactly", "at_least", "at_most"]] * 36) == pytest.approx([3, 33, 6])
    sampled = ff.simulate(two_dice(), 5000, seed=1).distribution("total").loc[4]
    for kind in ("exactly", "at_least", "at_most"):
        assert sampled[f"{kind}_low"] < row[kind] < sampled[f"{kind}_high"]


def test_plot_draws_on_the_given_axes_and_changes_nothing_global():
    before, ax = dict(matplotlib.rcParams), Figure().add_subplot()
    assert EXACT.plot("red", ax=ax, kind="at_least") is ax
    assert [bar.get_height() * 6 for bar in ax.patches] == pytest.approx([6, 5, 4, 3, 2, 1])
    assert dict(matplotlib.rcParams) == before


def test_a_name_is_not_drawn_as_mathematics():
    ax = EXACT.plot("higher")
    ax.figure.canvas.draw()  # "$blue^$" is not valid mathematics, and would raise
    assert len(ax.patches) == 2


def test_results_survive_pickling():
    outcomes = ff.simulate(two_dice(), 100, seed=1)
    assert pickle.loads(pickle.dumps(outcomes)).to_dict() == outcomes.to_dict()
    assert pickle.loads(pickle.dumps(outcomes.mean("red"))).high == outcomes.mean("red").high
