"""Encounters against the one-fight-at-a-time reference."""

import dataclasses
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairfight as ff
import slow_fights
from armory import WEAPONS
from checks import assert_fits, joint
from dragon_fight import against_a_dragon
from fairfight import answers
from fairfight.engine.dice.streams import Batch, OwnStreams
from fairfight.savage import Character, Encounter, Tactic
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight import mechanic, order
from fairfight.savage.rules.trait import Die
from places import DATA
from same_dice import assert_alike, assert_same_on_the_same_dice

EXAMPLES = {name: Encounter.load(DATA / f"{name}.toml") for name in ("duel", "mob", "monster")}
# Those that the reference weighs when it picks a weapon. test_abilities_in_play has the others.
EDGES = """Combat Reflexes, Construct, Elan, Fearless, Feint, Frenzy, Hardy, Humiliate,
Improved Frenzy, Killer Instinct, Level Headed, Menacing, Quick, Resilient, Retort, Strong Willed,
Undead, Unstoppable, Very Resilient""".replace("\n", " ").split(", ")
DUEL = EXAMPLES["duel"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_agree_with_the_reference(name):
    slow = slow_fights.fights(EXAMPLES[name], 6000, random.Random(1))
    fast = ff.simulate(EXAMPLES[name], 60_000, seed=1)
    for metrics in [
        *([metric] for metric in fast.metrics),
        ["heroes_win", "rounds", "heroes_down"],
    ]:
        assert_alike(Counter(tuple(row[m] for m in metrics) for row in slow), joint(fast, metrics))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_go_the_same_way_on_the_same_dice(name):
    assert_same_on_the_same_dice(EXAMPLES[name], range(100))


DIE = st.sampled_from(["d4", "d6", "d8", "d12", "d12+3"])


@st.composite
def characters(draw):
    dice = [draw(DIE) for _ in range(11)]
    block = (
        "Attributes: Agility {}, Smarts {}, Spirit {}, Strength {}, Vigor {}\n"
        "Skills: Fighting {}, Shooting {}, Taunt {}, Intimidation {}, Athletics {}, Faith {}\n"
    ).format(*dice)
    block += "Parry: 6; Toughness: 8 (2)\n"
    block += f"Edges: {', '.join(draw(st.lists(st.sampled_from(EDGES), max_size=6, unique=True)))}"
    tactic = {field: draw(st.sampled_from(names)) for field, names in CHOICES.items()}
    tactic |= {"attacks": draw(st.integers(1, 3)), "wild_attack": draw(st.booleans())}
    tactic |= draw(
        st.sampled_from([{}, {"plan": "test-then-attack", "tests_on": "any", "attacks": 1}])
    )
    weapons = draw(st.lists(st.sampled_from(WEAPONS), max_size=4, unique=True))
    names = [None, None, None, None, "Unarmed", *(each.name for each in weapons)]
    tactic |= {"weapon": draw(st.sampled_from(names))}
    plain = Character.parse(block)
    flat = draw(st.sampled_from([None, None, None, "Strength", "Spirit", "Fighting"]))
    traits = tuple((name, Die(0, 2) if name == flat else die) for name, die in plain.traits)
    return dataclasses.replace(plain, weapons=tuple(weapons), traits=traits).replace(
        heavy_armor=draw(st.sampled_from([False] * 5 + [True])),
        shield=draw(st.booleans()),
        wild_card=draw(st.booleans()),
        count=draw(st.integers(1, 3)),
        size=draw(st.sampled_from([0, 0, 0, 0, -2, 4, 12])),
        fatigue=draw(st.integers(0, 1)),
        tactic=tactic,
    )


ENCOUNTERS = st.builds(
    lambda heroes, villains, rules, setback, **named: Encounter(
        heroes, villains, rules=rules, rounds=6, **named
    ).replace(**{"rules.setback": setback}),
    st.lists(characters(), min_size=1, max_size=3),
    st.lists(characters(), min_size=1, max_size=3),
    st.sampled_from(["pathfinder", "swade"]),
    st.sampled_from(["lost-turn", "hazard", "desertion", "rash-act", "nothing"]),
    reach=st.integers(1, 6),
    range=st.sampled_from(["short", "long"]),
)


@settings(max_examples=80)
@given(ENCOUNTERS, st.integers(0, 999))
def test_any_fight_goes_the_same_way_on_the_same_dice(encounter, seed):
    assert_same_on_the_same_dice(encounter, range(seed, seed + 3))


@settings(max_examples=12)
@given(ENCOUNTERS)
def test_any_encounter_agrees_with_the_reference(encounter):
    slow, fast = (
        slow_fights.fights(encounter, 800, random.Random(1)),
        ff.simulate(encounter, 5000, seed=1),
    )
    for metric in fast.metrics:
        assert_alike(Counter((row[metric],) for row in slow), joint(fast, [metric]))


def test_holds_and_a_deck_that_runs_out():
    crowd = {
        "count": 9,
        "quick": True,
        "level_headed": True,
        "taunt": "d12+8",
        "tactic.on_seize": "hold",
    }
    changes = {
        f"{side}.{key}": value for side in ("heroes", "villains") for key, value in crowd.items()
    }
    encounter = DUEL.replace(rounds=4, **changes, **{"villains.tactic.plan": "test-then-attack"})
    assert_same_on_the_same_dice(encounter, range(20))
    slow, fast = (
        slow_fights.fights(encounter, 1500, random.Random(1)),
        ff.simulate(encounter, 8000, seed=1),
    )
    for metric in ("table_rolls", "hero_wounds"):
        assert_alike(Counter((row[metric],) for row in slow), joint(fast, [metric]))


def test_own_streams_are_splitmix64_and_independent():
    streams, everyone = OwnStreams(Batch(1, 0, 2**14), 4, 14), np.arange(2**16)

    def draw():
        return streams.bits(everyone, everyone >> 14)

    first, second = draw() >> 61, draw() >> 61
    streams.restart(1)
    pairs = {(a, b): 1 / 64 for a in range(8) for b in range(8)}
    for other in (second, draw() >> 61, np.roll(first, 1), np.roll(first, 2**14)):
        assert_fits(Counter(zip(first.tolist(), other.tolist(), strict=True)), pairs)
    streams._start = 0  # the stream has drawn once, so its next is one step from there
    assert draw()[0] == 0xE220A8397B1DCDAF  # its published first output


@pytest.mark.parametrize("name", ["mob", "dragon"])
def test_a_fight_goes_the_same_way_in_any_batch_and_any_order_of_passes(name, monkeypatch):
    fight = EXAMPLES.get(name) or against_a_dragon(listed=False)
    fight = fight.replace(rounds=4, villains=[*fight.villains, EXAMPLES["mob"].villains[1]])
    whole = ff.sample(fight, 500, seed=1)
    monkeypatch.setattr(mechanic, "_LARGEST_BATCH", 300)
    monkeypatch.setattr(order, "_MANY_FIGHTS", 0)
    assert ff.sample(fight, 500, seed=1).equals(whole)


def test_a_stalemate_is_a_draw_and_the_exact_method_says_no():
    walls = DUEL.replace(**{"heroes.parry": 100, "villains.parry": 100}, rounds=3)
    assert ff.simulate(walls, 1000, seed=1).chance("draw and rounds == 3") == 1
    with pytest.raises(ff.InputError, match="out of reach"):
        ff.exact(walls)


def test_six_against_twenty_four():
    army = EXAMPLES["mob"].replace(**{"heroes.Knight.count": 3, "villains.reed cutter.count": 23})
    assert_same_on_the_same_dice(army, [1])
    assert ff.simulate(army, 500, seed=1).mean("heroes_down") > 4


def test_a_users_tactic_sees_the_fight():
    def by_the_situation(now):
        return np.where(now.foe_shaken, "roll", "shaken")

    own, named = (
        ff.sample(
            DUEL.replace(**{"heroes.tactic": Tactic("test-then-attack", on_raise=choice)}),
            3000,
            seed=1,
        )
        for choice in (by_the_situation, "situation")
    )
    assert own.equals(named)
    assert own["table_rolls"].any()
    with pytest.raises(ff.InputError, match="tactic of Duellist: unknown plan 'atack'"):
        ff.simulate(DUEL.replace(**{"heroes.tactic": Tactic(lambda now: "atack")}), 10)


def reference_win_chance(encounter):
    return np.mean(
        [row["heroes_win"] for row in slow_fights.fights(encounter, 8000, random.Random(2))]
    )


def test_switching_on():
    table = answers.switching_on(DUEL, trials=8000, seed=1).table.set_index(["metric", "variant"])
    for variant, changes in {
        "off": {"creative_combat": False},
        "on, hazard": {"rules.setback": "hazard"},
    }.items():
        expected = reference_win_chance(DUEL.replace(**changes))
        assert table.loc[("heroes_win", variant), "mean"] == pytest.approx(expected, abs=0.025)
    assert table.loc[("heroes_win", "on, hazard"), "verdict"] == "higher"
    idle = DUEL.replace(**{"heroes.tactic": "attack"})
    assert "all were made to Test, then attack" in answers.switching_on(idle, trials=100).notes[0]


def test_variety():
    table = answers.variety(DUEL, trials=8000, seed=1).table.set_index("metric")["mean"]
    slow = slow_fights.fights(DUEL, 8000, random.Random(2))
    assert table["chance of no table roll"] == pytest.approx(
        np.mean([not r["table_rolls"] for r in slow]), abs=0.025
    )
    assert table["spread of rounds, on"] == pytest.approx(
        np.std([r["rounds"] for r in slow]), rel=0.05
    )


def test_choices_point_the_right_way():
    # A hazard can end the fight at once, so a sure Test and a roll are both worth making.
    deadly = DUEL.replace(**{"rules.setback": "hazard"})
    table = answers.choices(deadly, dice=["d12+8"], trials=6000, seed=1).table
    assert list(table["verdict"]) == ["higher", "higher"]
    assert (table["difference_low"] < table["difference"]).all()


def test_the_shaken_result_is_worth_just_what_shaken_is():
    table = answers.result_worth(DUEL, trials=4000, seed=1).table.set_index(["metric", "variant"])
    assert len(table.loc["heroes_win"]) == 1 + 7
    assert table.loc[("heroes_win", "shaken"), "difference"] == 0
    assert table.loc[("table_rolls", "plain Shaken"), "mean"] == 0


def test_an_even_fight():
    mob = DUEL.replace(**{"villains.wild_card": False, "villains.bennies": 0})
    table = answers.even_fight(mob, win_chance="60%", trials=3000, seed=1).table
    [count] = table[table["nearest"]]["number of Harbour Bully"]
    gaps = [
        abs(reference_win_chance(mob.replace(**{"villains.count": count + n})) - 0.6)
        for n in (-1, 0, 1)
    ]
    assert np.argmin(gaps) == 1


def test_a_shooter_draws_on_a_foe_that_it_would_have_closed_with():
    def character(skills, gear):
        return Character.parse(
            "Attributes: Agility d4, Smarts d4, Spirit d4, Strength d4, Vigor d4\n"
            f"Skills: {skills}\nParry: 6; Toughness: 8 (2)\nGear: {gear}"
        )

    bow = "Bow (Range 12/24/48, Damage 2d6)"
    archer = character("Fighting d4, Shooting d12+3", f"{bow}, Pick (Str+d4, AP 4)")
    foes = [character("Fighting d4", "none"), character("Shooting d4", f"{bow}, Axe (Str+d4)")]
    villains = [archer.replace(tactic={"wild_attack": True}), foes[0].replace(count=2)]
    fight = Encounter([foes[0], *foes], villains, reach=1, range="long", rounds=6)
    assert_same_on_the_same_dice(fight, range(40))
