"""Weapons in a fight, on scripted dice, each case worked out from the rules.

Heroes take the first places. All are Extras with Parry 6 and Toughness 7 (1) unless it says so.
"""

import dataclasses
import re

import pytest

import fairfight as ff
from armory import (
    BOLT,
    BOMB,
    BOW,
    CLAWS,
    HATCHET,
    JAVELIN,
    MAUL,
    PICK,
    PISTOL,
    RAM,
    SHIELDED,
    armed,
    weapon,
)
from fairfight.savage import Character, Encounter
from fairfight.savage.characters.character import character_of
from fairfight.savage.fight import rounds
from fairfight.savage.rules.trait import Die
from fairfight.savage.rulesets.ruleset import Rules
from script import Script

REAVER = armed(HATCHET)
ARCHER = armed(BOW, name="Archer", shooting="d10")
GUNNER = armed(PISTOL, name="Gunner", shooting="d10")
MISS = 2  # and no 1, which would call for another die


def last_attack(script):
    """Its foe, weapon, bonus and target number, as the log tells them."""
    line = next(each for each in reversed(script.state.lines) if " attacks " in each)
    foe, name, bonus, needed = re.search(
        r"attacks (.+) with (.+) at (\S+):.* (\d+)\.", line
    ).groups()
    return foe, name, int(bonus), int(needed)


def opening(attacker, foe, **changes):
    """The weapon, bonus and target number of a first attack that rolls a Critical Failure."""
    return last_attack(Script([attacker], [foe], **changes).turn(0, 1, 1))[1:]


def damage_of(attacker, *faces, foe=REAVER, **changes):
    """The dice and total of the damage of an attack that hits without a raise."""
    lines = Script([attacker], [foe], **changes).turn(0, *faces).state.lines
    return re.search(r"Damage at \S+ (.*) against", " ".join(lines))[1]


def with_flat(character, trait, value):
    traits = {**dict(character.traits), trait: Die(0, value)}
    return dataclasses.replace(character, traits=tuple(traits.items()))


def notes(heroes, villains, **changes):
    return ff.simulate(Encounter(heroes, villains, **changes), 1, seed=1).notes


def test_minimum_strength_caps_a_melee_or_thrown_weapons_die():
    assert damage_of(armed(MAUL, strength="d4"), 6, 2, 3) == "[d4 2, d4 3] 5"
    assert damage_of(armed(MAUL, strength="d12+1"), 6, 2, 3) == "[d12 2, d10 3] 6"
    assert damage_of(armed(JAVELIN, strength="d4"), 5, 2, 3) == "[d4 2, d4 3] 5"
    assert "Maul (Str+d10) does 2d4." in notes([armed(MAUL, strength="d4")], [REAVER])[0]


def test_minimum_strength_spares_natural_attacks_and_bows():
    assert damage_of(armed(CLAWS, strength="d4"), 6, 2, 3) == "[d4 2, d8 3] 5"
    warbow = armed(weapon("Warbow", "Str+d8", skill="Shooting"), strength="d4", shooting="d8")
    assert damage_of(warbow, 5, 2, 3) == "[d4 2, d8 3] 5"


def test_a_flat_trait():
    mite = with_flat(armed(CLAWS), "Strength", 1)
    assert "Strength 1," in str(mite)
    assert damage_of(mite, 6, 3) == "[d8 3] 4"
    assert damage_of(with_flat(REAVER, "Strength", 1), 6) == "[] 2"
    # A flat 2 never hits Parry 6. A Wild Die does on its own 6, and gains nothing from the 2.
    clumsy = with_flat(armed(weapon("Doom", "d4+99"), parry=100), "Fighting", 2)
    for wild_card, chance in ((False, 0), (True, 1 / 6 + 2 / 54 * 2 / 6)):  # a Joker adds 2
        fight = Encounter([clumsy.replace(wild_card=wild_card)], [REAVER], rounds=1)
        assert ff.simulate(fight, 40_000, seed=1).chance("heroes_win") == pytest.approx(
            chance, abs=0.006
        )


@pytest.mark.parametrize(
    ("attacker", "defender", "bonus"),
    [
        (REAVER, armed(), 2),
        (armed(CLAWS), armed(), 2),
        (REAVER, ARCHER, 2),
        (REAVER, armed(HATCHET, tactic={"weapon": "Unarmed"}), 2),
        (REAVER, armed(shield=True), 0),
        (REAVER, armed(CLAWS), 0),
        (REAVER, armed(BOW, HATCHET, shooting="d10"), 0),
        (armed(), armed(), 0),
        (ARCHER, armed(), 0),
    ],
)
def test_unarmed_defender(attacker, defender, bonus):
    assert opening(attacker, defender)[1] == bonus
    if bonus:
        assert any("Unarmed Defender" in note for note in notes([attacker], [defender]))


@pytest.mark.parametrize(("rules", "wild"), [("pathfinder", True), ("swade", False)])
def test_a_thrown_wild_attack(rules, wild):
    thrower = armed(JAVELIN, tactic={"wild_attack": True})
    script = Script([thrower], [REAVER], rules=rules).turn(0, 1, 1)
    assert (last_attack(script)[2], script.vulnerable[0]) == (2 * wild, wild)
    assert damage_of(thrower, 4, 1, 2, rules=rules).endswith(f" {3 + 2 * wild}")
    assert opening(ARCHER.replace(tactic={"wild_attack": True}), REAVER, rules=rules)[1] == 0


def test_a_whole_ruleset_need_not_speak_of_thrown_wild_attacks(tmp_path):
    text = re.sub(r"thrown_wild_attacks.*", "", Rules.built_in()["pathfinder"])
    (tmp_path / "old.toml").write_text(text)
    thrower = armed(JAVELIN, tactic={"wild_attack": True})
    assert opening(thrower, REAVER, rules=tmp_path / "old.toml")[1] == 0


def test_a_shooting_test_takes_the_range_penalty_until_they_are_engaged():
    def bonus_of(skill, engaged=False):
        tester = GUNNER.replace(taunt="d10", tactic={"plan": "test-then-attack", "skills": skill})
        script = Script([tester], [REAVER], range="long")
        if engaged:
            script.turn(1, MISS)
        lines = script.turn(0, MISS, MISS).state.lines
        return int(re.search(r"Tests .*? at (\S+):", " ".join(lines))[1])

    assert (bonus_of("Shooting"), bonus_of("Taunt"), bonus_of("Shooting", True)) == (-6, -2, -2)


def test_a_shot_in_melee_is_against_parry_and_at_no_range():
    script = Script([GUNNER], [REAVER], range="medium")
    assert last_attack(script.turn(0, MISS)) == ("Reaver", "Pistol", -2, 4)
    assert last_attack(script.turn(1, MISS).turn(0, MISS)) == ("Reaver", "Pistol", 0, 6)
    assert not script.vulnerable[0]


def test_a_power_is_rolled_with_its_skill_at_no_range_penalty_and_works_in_melee():
    script = Script([armed(BOLT, faith="d12+1")], [REAVER], range="long")
    assert last_attack(script.turn(0, MISS)) == ("Reaver", "Bolt", 1, 4)
    assert last_attack(script.turn(1, MISS).turn(0, MISS)) == ("Reaver", "Bolt", 1, 6)


def test_shooting_past_an_attacker_makes_the_shooter_vulnerable():
    script = Script([GUNNER], [ARCHER, REAVER]).turn(0, MISS).turn(2, MISS).turn(0, MISS)
    assert (last_attack(script), script.vulnerable[0]) == (("Archer", "Pistol", 0, 4), 1)
    assert last_attack(script.turn(2, 1, 1))[2] == 2 + 2  # and it is an Unarmed Defender


@pytest.mark.parametrize(
    ("archer", "draws"),
    [
        (ARCHER, "Unarmed"),
        (armed(BOW, HATCHET, shooting="d10"), "Hatchet"),
        (armed(BOW, HATCHET, shooting="d10", tactic={"weapon": "Bow"}), "Hatchet"),
    ],
)
def test_an_engaged_archer_turns_on_its_attacker_and_shoots_again_once_free(archer, draws):
    script = Script([archer], [ARCHER, REAVER])
    assert last_attack(script.turn(0, MISS))[:2] == ("Archer", "Bow")
    assert last_attack(script.turn(2, MISS).turn(0, MISS)) == ("Reaver", draws, 0, 6)
    assert not script.vulnerable[0]
    assert last_attack(script.suffers(2, 20).turn(0, MISS)) == ("Archer", "Bow", 0, 4)


def test_a_named_bow_gives_way_with_a_note():
    archer = armed(BOW, HATCHET, name="Archer", shooting="d10", tactic={"weapon": "Bow"})
    said = "Archer's Bow cannot be used in melee: while engaged, it uses Hatchet."
    assert said in notes([archer], [REAVER])
    assert said not in notes([archer], [ARCHER])


def test_an_archer_who_has_drawn_joins_a_gang_up_and_a_gunner_does_not():
    for shooter, bonus in ((armed(BOW, HATCHET, shooting="d10"), 1), (GUNNER, 0)):
        script = Script([shooter, REAVER], [REAVER]).turn(2, MISS).turn(0, MISS).turn(1, MISS)
        assert last_attack(script)[2] == bonus


@pytest.mark.parametrize(("places", "bonus"), [([10, 30, 5], 1), ([30, 10, 5], 0)])
def test_support_ends_with_the_round(places, bonus):
    """The helper rolls 5, before or after its ally's turn. In round 2 the ally acts first."""
    helper = armed(HATCHET, name="Helper", tactic="support")
    script = Script([REAVER, helper], [REAVER.replace(name="Foe")], rounds=2)
    script.places += [*places, 40, 20, 5]
    script.faces += [*([5, MISS] if bonus else [MISS, 5]), MISS, MISS, MISS, MISS]
    rounds.play(script.state)
    bonuses = re.findall(r"Reaver attacks .*? at (\S+):", " ".join(script.state.lines))
    assert list(map(int, bonuses)) == [bonus, 0]


def test_the_weapon_is_the_one_that_does_most_to_this_foe():
    both = armed(weapon("Sabre", "Str+d8"), PICK)
    assert opening(both, REAVER.replace(armor=4))[0] == "Pick"  # 4 of AP against 2 more damage
    assert opening(both, REAVER.replace(armor=0))[0] == "Sabre"
    foes = [REAVER.replace(name="Plated", armor=4), REAVER.replace(name="Bare", armor=0)]
    assert "uses Pick against Plated, and Sabre against Bare" in notes([both], foes)[0]


def test_the_parry_that_a_weapon_gives_up_counts():
    # A d10 for a d6 is not worth 3 of Parry, unless the foe cannot hurt it anyway.
    both = armed(MAUL, SHIELDED)
    assert opening(both, REAVER)[0] == "Sword"
    assert opening(both.replace(heavy_armor=True), REAVER)[0] == "Maul"


def test_parry_is_that_of_the_weapon_in_hand():
    both = armed(MAUL, SHIELDED)
    assert (armed(SHIELDED).parry, both.parry, both.replace(fighting="d10").parry) == (8, 5, 6)
    assert both.replace(tactic={"weapon": "Sword"}).parry == 8
    assert both.replace(tactic={"weapon": "Sword"}, parry=3).parry == 3
    assert opening(REAVER, both)[2] == 8
    assert opening(REAVER, both.replace(parry=6))[2] == 9
    assert opening(REAVER, both.replace(tactic={"weapon": "Maul"}))[2] == 5
    # It takes up the maul for a harmless foe, and still holds it when another comes.
    harmless = armed(weapon("Feather", "d4-200"), name="Harmless")
    script = Script([harmless, REAVER], [both]).turn(2, MISS).turn(1, MISS)
    assert last_attack(script)[3] == 5


def test_a_block_gives_the_parry_of_an_empty_hand():
    fields = {"name": "Guard", "traits": dict(REAVER.traits), "edges": [], "parry": 6}
    assert [character_of(Character, fields | {"weapons": [w]}).parry for w in (SHIELDED, MAUL)] == [
        8,
        5,
    ]


def test_a_fighter_keeps_its_throwing_weapon_in_hand():
    wary = REAVER.replace(parry=12)
    assert opening(armed(HATCHET, JAVELIN, athletics="d8"), wary)[0] == "Hatchet"
    assert opening(armed(HATCHET, JAVELIN, athletics="d10"), wary)[0] == "Javelin"
    assert opening(armed(HATCHET, BOW, shooting="d8"), wary)[0] == "Bow"
    assert opening(armed(HATCHET, BOMB), REAVER.replace(heavy_armor=True))[0] == "Bomb"


@pytest.mark.parametrize("armor", [{"heavy_armor": True}, {"size": 12, "toughness": 7}])
def test_only_a_heavy_weapon_harms_heavy_armor(armor):
    hulk = REAVER.replace(name="Hulk", **armor)
    assert Script([REAVER], [hulk]).turn(0, 7).shaken == [False, False]  # no damage is rolled
    assert ff.simulate(Encounter([REAVER], [hulk]), 500, seed=1).chance("heroes_win") == 0
    left_out = dataclasses.replace(REAVER, unmodelled=("Brawny",))
    assert notes([left_out], [hulk])[0].startswith("The heroes cannot hurt Hulk")
    assert opening(armed(HATCHET, RAM), hulk)[0] == "Ram"
    assert ff.simulate(Encounter([armed(RAM)], [hulk]), 500, seed=1).chance("heroes_win") > 0
    assert "Reaver's Hatchet cannot harm it" in notes([REAVER, armed(RAM)], [hulk])[0]


def test_the_gargantuan_strike_with_heavy_weapons():
    giant = REAVER.replace(size=12, fighting="d8+6")
    assert Script([giant], [REAVER.replace(heavy_armor=True)]).turn(0, 6, 4, 3).shaken[1]


def test_a_foe_that_it_cannot_harm_is_picked_last():
    foes = [REAVER.replace(name="Hulk", heavy_armor=True), REAVER.replace(name="Imp")]
    assert last_attack(Script([REAVER], foes).turn(0, MISS))[0] == "Imp"
