import pickle
from importlib.resources import files

import pytest

import fairfight as ff
from fairfight import bushido
from fairfight.bushido import Damage
from fairfight.savage import CreativeCombat


def test_a_copy_of_a_built_in_file_plays_the_same_under_its_own_name(tmp_path):
    text = (files("fairfight.bushido") / "rulesets" / "new-dawn.toml").read_text()
    saved_on_windows = ("\ufeff" + text.replace("\n", "\r\n")).encode()
    (tmp_path / "mine.toml").write_bytes(saved_on_windows)
    found = ff.exact(Damage(3, special="combo", rules=tmp_path / "mine.toml")).to_dict()
    assert found["rules"] == "mine.toml"
    assert found["metrics"]["damage"]["mean"] == pytest.approx(37 / 9)


def test_a_house_rule_changes_only_what_it_states(house):
    rules = house('[Specials.Combo]\nCHAIN_STEP = 1\nkind = "Attack"\n[wound_chart]\n7 = 6')
    assert ff.exact(Damage(3, special="combo", rules=rules)).mean("rolls") == 4
    assert ff.exact(Damage(3, rules=rules)).mean("damage") == pytest.approx(3 + 6 / 6)
    assert ff.exact(Damage(3)).mean("damage") == pytest.approx(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[specials.combo]\nchain_step = 0", "specials.combo.chain_step: a step of 0 never ends"),
        ("[specials.combo]\nchain_step = -2", "never ends"),
        ("[specials.combo]\nchain_stp = 1", "specials.combo: unknown key 'chain_stp'.*chain_step"),
        ("[specials.combo]\nbonus = true", "specials.combo.bonus: input should be a valid int"),
        ('[specials.push]\nenemy_moves = "d0"', "specials.push.enemy_moves"),
        ('[specials.mine]\nname = "Combo Attack"\nkind = "attack"', "combo and mine are both"),
        ("[specials.comob]\nbonus = 1", "did you mean 'combo'"),
        ("[wound_chart]\n13 = 4", "'13' is not a single total"),
        ("charge_bonsu = 3", "did you mean 'charge_bonus'"),
        ("charge_bonus = 3\nCharge_Bonus = 4", "given twice"),
        ('[specials.sweep]\ninflicts = ["prnoe"]', "specials.sweep.inflicts.*did you mean 'prone'"),
        ('[states.dazed]\nname = "Dazed"\nlasts = "ages"', "states.dazed.lasts"),
        ("format = 2", "format 2, newer than"),
        ('game = "savage"', "for the game 'savage'"),
        ("charge_bonus = two", "not valid TOML.*line 2"),
        ("#" * 100_001, "at most 100,000 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_bushido_ruleset(text, message, house):
    with pytest.raises(ff.InputError, match=f"house.toml: .*{message}"):
        Damage(3, rules=house(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wild_die = 1", "an acing d1 never ends"),
        ("raise_step = 0", "raise_step"),
        ('[table.shaken]\ntotals = "6-7"', "gap, as no result covers 8"),
        ('[table.shaken]\ntotals = "6-9"', "shaken and setback overlap at 9"),
        ('[table.shaken]\ntotals = "8-6"', "runs backwards"),
        ('table_dice = "d10"', "d10 cannot roll 11"),
        ('table_dice = "lots"', "table_dice"),
        ('setback = "hazzard"', "did you mean 'hazard'"),
        ('setback = "hazard"', "give the hazard die"),
    ],
)
def test_a_bad_savage_ruleset(text, message, house):
    with pytest.raises(ff.InputError, match=message):
        CreativeCombat(rules=house(text, extends="pathfinder"))


def test_a_file_that_forgets_to_extend(tmp_path):
    (tmp_path / "house.toml").write_text("charge_bonus = 3")
    with pytest.raises(ff.InputError, match='extends = "new-dawn"'):
        Damage(3, rules=tmp_path / "house.toml")


@pytest.mark.parametrize("changes", [{}, {"rules.charge_bonus": 1}])
def test_a_ruleset_cannot_be_changed_in_place(changes):
    rules = pickle.loads(pickle.dumps(bushido.Damage(1).replace(**changes).rules))
    for table in (rules.wound_chart, rules.specials, rules.states, rules.built_in()):
        with pytest.raises(TypeError):
            table["2"] = 9
        with pytest.raises(AttributeError):
            table.clear()
    with pytest.raises(ValueError, match="frozen"):
        rules.specials["combo"].chain_step = 1
