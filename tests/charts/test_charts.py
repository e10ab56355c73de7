"""Every chart, at the sizes that strain it."""

from functools import cache
from itertools import combinations

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import fairfight as ff
from fairfight import bushido, savage
from fairfight.bushido.analysis.prices.pairings import Pairings, Terms
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.charts import scatter
from fairfight.charts.style import new_axes, picture

HIT = bushido.Damage(3, special="combo", target="wounds 20")
LONG = "The Honourable Keeper of the Eastern Gate, number {}"


def variants(count):
    return {LONG.format(n): HIT.replace(sl=n) for n in range(count)}


def overlay(count, scenarios=None, **options):
    found = {name: ff.exact(each) for name, each in (scenarios or variants(count)).items()}
    return lambda **given: ff.plot_distributions(found, **options, **given)


def of_table(plot, table, **options):
    return lambda **given: plot(table, **options, **given)


@cache
def big_tournament():
    """65 models with made-up scores, as solving them all would take a minute."""
    power = np.random.default_rng(1).normal(size=(2, 65))
    costs = np.exp(2.4 + 0.4 * power[0] + 0.15 * power[1]).round()
    names = [LONG.format(n) if n % 8 == 0 else f"Samurai {n}" for n in range(65)]
    models = [bushido.Profile(name=name, cost=c) for name, c in zip(names, costs, strict=True)]
    scores = 1 / (1 + np.exp(power[0] - power[0][:, None]))
    found = Pairings(scores, scores * scores.T, [], 65)
    terms = Terms(Rules.load("new-dawn"), 12, False)
    return ff.Tournament(bushido.Roster(models), models, terms, found, [])


def of_tournament(kind):
    return lambda **given: big_tournament().plot(kind, **given)


def grid():
    return ff.sweep(HIT, {"sl": range(9), "attacker.strength": range(-7, 8)}, metrics="wounds")


TESTS = {die: savage.CreativeCombat(die, "d6") for die in ("d4", "d8", "d12")}
CHARTS = {
    "distribution": lambda: ff.simulate(HIT, 2000, seed=1).plot,
    "names": lambda: ff.exact(savage.CreativeCombat("d8", "d6")).plot,
    "2 overlaid": lambda: overlay(2, kind="at_most"),
    "15 overlaid": lambda: overlay(15, kind="at_least"),
    "names overlaid": lambda: overlay(3, TESTS),
    "bands": lambda: of_table(ff.plot_sweep, ff.sweep(HIT, {"sl": range(6)}, trials=50, seed=1)),
    "15 lines": lambda: of_table(ff.plot_sweep, grid(), kind="lines"),
    "heat map": lambda: of_table(ff.plot_sweep, grid()),
    "15 bars": lambda: of_table(ff.plot_comparison, ff.compare(variants(15), trials=640, seed=1)),
    "matrix": lambda: bushido.solve("melee 6, Combo Attack (0)", "melee 6, Slam Attack (1)").plot,
    "worth": lambda: of_table(bushido.plot_worth, bushido.worth("melee 3", "melee 3", exchanges=2)),
    "65 prices": lambda: of_tournament("prices"),
    "65 ratings": lambda: of_tournament("ratings"),
    "65 scores": lambda: of_tournament("scores"),
}


def drawn_texts(figure):
    """matplotlib keeps labels for ticks that lie outside the plot, and does not draw them."""
    drawn, draw = [], Text.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, on: (drawn.append(text), draw(text, on)))
        figure.draw_without_rendering()
    return [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text()]


@pytest.mark.parametrize("name", CHARTS)
def test_no_text_overlaps_or_is_cut_off(name):
    ax = CHARTS[name]()(ax=new_axes())
    picture(ax, "png")
    texts = drawn_texts(ax.figure)
    boxes = {text: text.get_window_extent().padded(-1) for text in texts}
    inside = ax.figure.bbox.count_contains
    assert [text for text, box in boxes.items() if inside(box.corners()) < 4] == []
    upright = [text for text in texts if text.get_rotation() % 90 == 0]
    assert [(a, b) for a, b in combinations(upright, 2) if boxes[a].overlaps(boxes[b])] == []
    assert min(text.get_fontsize() for text in texts) >= 5


@pytest.mark.parametrize("name", [name for name in CHARTS if not name.startswith("15")])
def test_a_chart_keeps_to_the_callers_axes_and_its_footer_can_go(name):
    draw, settings, figures = CHARTS[name](), dict(matplotlib.rcParams), pyplot.get_fignums()
    figure = matplotlib.figure.Figure(figsize=(12, 5))
    left, right = figure.subplots(1, 2)
    assert draw(ax=left) is left
    assert draw(ax=right, footer=False) is right
    [footer] = [text for text in figure.findobj(Text) if text.get_gid() == "footer"]
    assert footer.axes is left
    assert " rules" in " ".join(footer.get_text().split())
    assert tuple(figure.get_size_inches()) == (12, 5)
    assert (dict(matplotlib.rcParams), pyplot.get_fignums()) == (settings, figures)


def test_points_that_share_a_label_each_count_as_unnamed(monkeypatch):
    monkeypatch.setattr(scatter, "_MOST_NAMES", 1)
    points = pd.DataFrame({"x": [2, 8, 8, 8], "y": [2, 8, 8, 8], "name": list("abcd")})
    ax = new_axes()
    ax.set(xlim=(0, 10), ylim=(0, 10))
    scatter.name_points(ax, points)
    assert [text.get_text() for text in ax.texts] == ["a", "No room to name 3 more"]
