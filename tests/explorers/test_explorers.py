from unittest.mock import Mock

import pytest

import fairfight as ff
from fairfight import bushido, savage


def move(explorer, **settings):
    for name, value in settings.items():
        explorer._panel.controls[name.replace("__", ".")].value = value


def shown(explorer):
    """What a front end is given below the controls: the pictures, and the text."""
    parts = [part.value for part in explorer._widget.children[-1].children]
    text = "".join(part for part in parts if isinstance(part, str))
    return [bytes(part) for part in parts if not isinstance(part, str)], text


def assert_no_answer(explorer, message):
    pictures, text = shown(explorer)
    assert pictures == []
    assert not explorer._chart.value
    for each in (text, repr(explorer)):
        assert "No answer" in each
        assert message in each
        assert "%" not in each


@pytest.fixture
def clash():
    a = bushido.Profile.parse("melee 4, Combo Attack (0), ki 2/6", name="Monk")
    return bushido.Exchange(a, "melee 10", play_a="3/1 combo", states_b="prone", rules="risen-sun")


def test_an_explorer_starts_from_all_of_its_scenario(clash):
    assert ff.explore(clash).scenario == clash
    test = savage.CreativeCombat("d12+9", "d4-1", hazard="d6+1", hurt=True, rules="swade")
    assert ff.explore(test).scenario == test


def test_the_controls_change_the_exchange_and_its_chart(clash):
    explorer = ff.explore(clash)
    before = bytes(explorer._chart.value)
    move(explorer, b__melee=3, b__add="Armour (1)", b__card="Armour 2", play_b="1/1", charge=True)
    assert explorer.scenario == clash.replace(b="melee 3, Armour (2)", play_b="1/1", charge=True)
    assert bytes(explorer._chart.value) != before
    assert before.startswith(b"\x89PNG")


def test_a_play_follows_its_pool_and_its_card(clash):
    explorer = ff.explore(clash)
    move(explorer, a__melee=8)
    assert explorer.scenario.play_a == "6/2 combo"
    move(explorer, a__card="Defensive")
    assert explorer.scenario.play_a == "4/4"
    assert explorer._panel.controls["play_a"].options == ("best", "4/4", "3/5", "2/6", "1/7", "0/8")


@pytest.mark.parametrize(
    ("card", "message"), [("Armur <b>2", "Armur"), ("wounds 9", "sliders"), ("melee 3", "sliders")]
)
def test_a_mistake_takes_the_old_answer_away_until_it_is_mended(clash, card, message):
    explorer = ff.explore(clash)
    move(explorer, a__card=card)
    assert_no_answer(explorer, message)
    with pytest.raises(ff.InputError, match=message):
        _ = explorer.outcomes
    move(explorer, b__melee=3)
    assert_no_answer(explorer, message)
    move(explorer, a__card="Combo Attack (0)")
    assert shown(explorer) == shown(ff.explore(clash.replace(**{"b.melee": 3})))
    assert shown(explorer)[0][0].startswith(b"\x89PNG")


@pytest.mark.parametrize("step", ["scenario", "draw", "metrics"])
def test_any_other_failure_takes_it_away_too(step, monkeypatch):
    explorer = ff.explore(savage.CreativeCombat("d8", "d6"))
    first = shown(explorer)
    with monkeypatch.context() as patch:
        patch.setattr(explorer._panel, step, Mock(side_effect=MemoryError("too large")))
        move(explorer, skill="d10")
    assert_no_answer(explorer, "too large")
    with pytest.raises(MemoryError):
        _ = explorer.scenario
    move(explorer, skill="d8")
    assert shown(explorer) == first


def test_so_does_an_interruption(monkeypatch):
    explorer = ff.explore(savage.CreativeCombat("d8", "d6"))
    with monkeypatch.context() as patch:
        patch.setattr(explorer._panel, "draw", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            move(explorer, skill="d10")
    assert_no_answer(explorer, "interrupted")
    move(explorer, skill="d12")
    assert explorer.scenario.skill == "d12"


def test_the_controls_of_a_test():
    explorer = ff.explore(savage.CreativeCombat())
    move(explorer, skill="d10", skill__modifier=-2, resist__modifier=1, choose="vulnerable")
    assert explorer.scenario == savage.CreativeCombat("d10-2", "d6+1", choose="vulnerable")
    assert explorer.outcomes.given("raised").mean("foe_shaken") == pytest.approx(17 / 36)
    move(explorer, on_raise="shaken")
    assert explorer.outcomes.given("raised").mean("foe_shaken") == 1


def test_the_figures_are_in_the_players_words(clash):
    assert "Wounds to Monk" in shown(ff.explore(clash))[1]
    for scenario in (clash, savage.CreativeCombat("d8", "d6", hazard="d6")):
        assert "_" not in repr(ff.explore(scenario))


def test_other_scenarios_are_refused():
    with pytest.raises(ff.InputError, match="an Exchange or a CreativeCombat"):
        ff.explore(bushido.Damage(2))
