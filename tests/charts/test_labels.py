"""Metrics, fields and values in the players' words."""

import json
import re
from dataclasses import fields

import pytest

import fairfight as ff
from fairfight import bushido, savage
from fairfight.charts.style import new_axes
from fairfight.engine.outcomes.labels import Labels, labels_of
from fairfight.engine.outcomes.outcomes import figures_of
from fairfight.engine.scenario import describe
from fairfight.savage.characters.tactic import CHOICES

CODE = re.compile(r"\w_\w|[a-z]\.[a-z\d]|[a-z]-[a-z]|\b(?:sl|tn|ap|True|False)\b|[{}]|==")
KENZO = bushido.Profile.parse("melee 3, Combo Attack (0)").replace(name="kenzo_2")
EXCHANGE = bushido.Exchange("melee 3", KENZO, rules="risen-sun")
HIT = bushido.Damage(3, special="combo")
TEST = savage.CreativeCombat("d8", "d6", hazard="d6")
ADA = savage.Character.parse(
    "Ada\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\n"
    "Skills: Fighting d6\nPace: 6; Parry: 5; Toughness: 5"
)
FIGHT = savage.Encounter([ADA], [ADA.replace(name="Bo")])
SCENARIOS = [
    HIT,
    EXCHANGE,
    bushido.Duel("melee 1, wounds 2", "melee 1, wounds 2", exchanges=1),
    bushido.Shot("ranged 3", "melee 3", challenge=4),
    bushido.Sequence("melee 2", ["melee 2", "melee 2"]),
    savage.TraitRoll("d8"),
    savage.Attack("d8", "2d6", parry=5, toughness=6),
    TEST,
    FIGHT,
]


def paths(table, lead):
    for key, value in table.items():
        yield from paths(value, f"{lead}.{key}") if isinstance(value, dict) else [f"{lead}.{key}"]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: type(each).__name__)
def test_no_built_in_metric_or_field_keeps_its_code_name(scenario):
    labels, figures = describe(scenario).labels, figures_of(ff.simulate(scenario, 8, seed=1))
    said = {label: labels.figure(label, chance) for label, _, chance in figures.labelled()}
    # Every chance has a clause of its own, not just its name with the underscores gone.
    assert [words for words in said.values() if words.startswith("Chance of")] == []
    assert len({*said.values()}) == len(said)
    swept = [*vars(scenario), *paths(scenario.rules.model_dump(), "rules")]
    for name, value in vars(scenario).items():
        if isinstance(value, bushido.Profile):
            parts = [each.name for each in fields(value) if not each.name.startswith("_")]
            swept += [f"{name}.{part}" for part in (*parts, *scenario.rules.specials, "jump_up")]
    if scenario is FIGHT:
        swept += [f"heroes.{each.name}" for each in fields(savage.Character)]
        swept += [f"villains.1.tactic.{each.name}" for each in fields(savage.Tactic)]
    words = [*said.values(), *map(labels.field_name, swept)]
    assert [each for each in words if CODE.search(each.replace("kenzo_2", "K"))] == []


def test_every_tactic_has_words():
    labels = describe(FIGHT).labels
    words = [labels.value(each) for choices in CHOICES.values() for each in choices]
    assert [each for each in words if CODE.search(each) or not each[0].isupper()] == []


@pytest.mark.parametrize(
    ("scenario", "metric", "chance", "words"),
    [
        (EXCHANGE, "a_killed", True, "Chance that A is killed"),
        (EXCHANGE, "wounds_to_b", False, "Mean wounds to kenzo_2"),
        (EXCHANGE, "a_stunned", True, "Chance that A is Stunned"),
        (
            EXCHANGE,
            "not a_killed and (wounds_to_a >= 2 or a_hits)",
            True,
            "Chance that A is not killed and (wounds to A ≥ 2 or A hits)",
        ),
        (HIT, "damage - (wounds - 1)", False, "Mean of damage rolled − (wounds dealt − 1)"),
        (HIT, "(rolls + 1) * 2", False, "Mean of (Damage Rolls + 1) × 2"),
        (TEST, "result=second-wind", True, "Chance that the result is Second Wind"),
        (TEST, "result != 'double-whammy'", True, "Chance that the result is not Double Whammy"),
        (FIGHT, "heroes_win", True, "Chance that the heroes win"),
    ],
)
def test_a_figure_in_words(scenario, metric, chance, words):
    assert describe(scenario).labels.figure(metric, chance) == words


@pytest.mark.parametrize(
    ("scenario", "field", "words"),
    [
        (HIT, "sl", "Success Level"),
        (HIT, "target.armour", "Target's Armour"),
        (HIT, "rules.specials.combo.chain_step", "Combo Attack's chain step"),
        (HIT, "rules.charge_bonus", "Charge bonus"),
        (EXCHANGE, "b.combo", "kenzo_2's Combo Attack cost"),
        (EXCHANGE, "play_a.attack", "A's attack dice"),
        (FIGHT, "heroes.tactic.plan", "Heroes' tactic"),
        (FIGHT, "villains.1.count", "Bo's number"),
        (FIGHT, "heroes.ada.taunt", "Ada's Taunt"),
    ],
)
def test_a_field_in_words(scenario, field, words):
    assert describe(scenario).labels.field_name(field) == words


def test_values_are_put_into_words_but_names_stay_as_typed():
    labels = describe(EXCHANGE).labels
    assert labels.value("2/1 combo", "play_a") == "2/1 Combo Attack"
    assert labels.value("['prone', 'held']", "states_a") == "Prone, Held"
    assert [labels.value("combo", of) for of in ("b", "b.name")] == ["combo", "combo"]
    # Or their two lines would be drawn as one.
    assert list(labels.values(["combo", "Combo Attack"]).values()) == ["combo", "Combo Attack"]


def test_a_users_own_names_become_plain_words():
    labels = Labels()
    assert labels.figure("hit_points", False) == "Mean hit points"
    assert labels.figure("lucky_hit", True) == "Chance of lucky hit"
    assert labels.figure("hit_points > 3", True) == "Chance that hit points > 3"
    assert labels.field_name("armour_class") == "Armour class"
    assert [labels.value(each) for each in ("d8-1", "heavy_mail")] == ["d8-1", "heavy mail"]


def test_a_model_is_named_only_if_every_row_is_about_it():
    def title(table, plot):
        return plot(table, "b_killed", new_axes()).get_title("left")

    assert "kenzo_2 is" in title(ff.sweep(EXCHANGE, {"a.melee": [2, 3]}), ff.plot_sweep)
    assert "B is killed" in title(ff.sweep(EXCHANGE, {"b": [KENZO, "melee 2"]}), ff.plot_sweep)
    variants = {"one": EXCHANGE, "other": EXCHANGE.replace(b="melee 2")}
    assert "B is killed" in title(ff.compare(variants), ff.plot_comparison)


def test_a_tables_words_survive_filtering_and_json():
    table = ff.sweep(HIT, {"sl": [1, 2]})
    part = table[table["sl"] == 1]
    part.attrs = json.loads(json.dumps(part.attrs))
    assert labels_of(part).field_name("sl") == "Success Level"
