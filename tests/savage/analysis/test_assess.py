"""The Game Master's report."""

import numpy as np
import pytest

import fairfight as ff
from fairfight import answers
from fairfight.engine.dice.streams import Batch
from fairfight.engine.scenario import mechanic_of
from fairfight.savage import Character
from fairfight.savage.analysis.difficulty import difficulty_at
from guards import ADA, BLOCK, GUARD, TITAN, fight

SKIRMISH = fight([ADA], [GUARD.replace(count=3)], rounds=4)


@pytest.fixture(scope="module")
def found():
    return answers.assess(SKIRMISH, trials=3000, seed=5)


def test_the_characters_add_up_to_the_whole_fight(found):
    whole = ff.simulate(SKIRMISH, 3000, seed=5)
    assert found.outcomes.to_dict() == whole.to_dict()
    ada, guards = found.table.itertuples()
    assert (ada.side, guards.side, guards.count) == ("heroes", "villains", 3)
    assert ada.falls == pytest.approx(whole.mean("heroes_down"))
    assert ada.bennies_spent == pytest.approx(whole.mean("bennies_spent"))
    assert ada.wounds_taken == pytest.approx(whole.mean("hero_wounds"))
    assert ada.wounds_taken == pytest.approx(3 * guards.wounds_dealt)
    assert ada.wounds_dealt == pytest.approx(3 * guards.wounds_taken)
    assert 0 < ada.dies < ada.falls


def test_a_groups_interval_is_over_fights_and_not_members(found):
    _, own = mechanic_of(SKIRMISH).by_character(Batch(5, 0, 3000))
    shares = own["falls"][:, 1:4].mean(axis=1)
    guards = found.table.iloc[1]
    assert guards["falls"] == pytest.approx(shares.mean())
    width = 2 * 1.96 * shares.std() / np.sqrt(3000)
    assert guards["falls_high"] - guards["falls_low"] == pytest.approx(width, rel=0.05)


def test_many_batches_on_any_number_of_workers(monkeypatch):
    monkeypatch.setattr("fairfight.savage.fight.mechanic._LARGEST_BATCH", 100)
    brief = SKIRMISH.replace(rounds=1)
    assert mechanic_of(brief).batch_size <= 100
    one, three = (answers.assess(brief, trials=350, seed=2, workers=n) for n in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert one.table["wounds_taken"][0] == pytest.approx(one.outcomes.mean("hero_wounds"))


def test_only_a_caster_spends_power_points():
    mage = ADA.replace(name="Mage", spellcasting="d10", powers=["bolt"], fighting="d4")
    table = answers.assess(fight([mage], [GUARD], rounds=1), trials=200, seed=1).table
    assert table["power_points_spent"][0] > 0 == table["power_points_spent"][1]


@pytest.mark.parametrize(
    ("win", "draw", "fallen", "word"),
    [
        (0.99, 0, 0.05, "easy"),
        (0.99, 0, 0.25, "moderate"),
        (0.9, 0, 0, "moderate"),
        (0.89, 0, 0, "hard"),
        (0.64, 0, 0.5, "even"),
        (0.34, 0, 0.7, "deadly"),
        (0.04, 0, 1, "hopeless"),
        (0, 0.6, 0, "stalemate"),
    ],
)
def test_the_manuals_scale(win, draw, fallen, word):
    assert difficulty_at(win, draw, fallen) == word


@pytest.mark.parametrize(
    ("hero", "villain", "trials", "words"),
    [
        (TITAN, GUARD, 400, "is easy: the heroes win 100%"),
        (GUARD, TITAN, 400, "is hopeless: the heroes win 0%"),
        (TITAN, GUARD, 20, "is between easy and hard"),  # 20 wins of 20 allow 83%
    ],
)
def test_the_finding(hero, villain, trials, words):
    assert words in answers.assess(fight([hero], [villain]), trials=trials, seed=1).finding


def test_what_could_reverse_the_answer_comes_first():
    odd = Character.parse(f"{BLOCK}Special Abilities:\n• Doom Chant: All who hear it perish.")
    found = answers.assess(fight([ADA], [odd], rounds=1), trials=50, seed=1)
    [caveat] = found.caveats
    assert "Doom Chant" in caveat
    assert found.notes[0] == caveat
    for shown in (repr(found), found._repr_html_()):
        assert shown.index("Doom Chant") < shown.index("This fight is")


def test_monsters_need_a_full_report():
    with pytest.raises(ff.InputError, match="full=True"):
        answers.assess(SKIRMISH, monsters=[GUARD])
