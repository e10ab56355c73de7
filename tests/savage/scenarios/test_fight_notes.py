"""What we call modelled either changes a result, or a note says why not."""

import dataclasses

import pytest

import fairfight as ff
from armory import BOW, HATCHET, JAVELIN, armed
from fairfight.savage import Attack, Encounter
from fairfight.savage.abilities import modelled

PLAIN = armed(HATCHET, name="Ada", taunt="d8", intimidation="d8", shooting="d8")
ARCHER = dataclasses.replace(PLAIN, weapons=(BOW,))
FOE = PLAIN.replace(name="Foe", wild_card=True, smarts="d4")
CHAMPION = PLAIN.replace(wild_card=True)


def tricking(character, skills, **more):
    return character.replace(tactic={"plan": "test-then-attack", "skills": skills, **more})


SITUATIONS = {
    "an Extra": (PLAIN, FOE, {}),
    "a Wild Card": (CHAMPION, FOE, {}),
    "an Extra with no Benny": (PLAIN.replace(tactic={"bennies": "freely"}), FOE, {}),
    "archers": (ARCHER, ARCHER.replace(name="Foe"), {}),
    "every trick": (
        tricking(CHAMPION, "Taunt,Fighting,Intimidation", attacks=2, bennies="freely"),
        tricking(FOE, "Intimidation"),
        {},
    ),
    "Tests of Agility": (tricking(PLAIN, "Fighting"), tricking(FOE, "Athletics"), {}),
    "a clever foe": (tricking(PLAIN, "Fighting"), tricking(FOE.replace(smarts="d10"), "Taunt"), {}),
    "Tests of the other kind": (
        tricking(PLAIN, "Taunt,Intimidation", tests_on="extras"),
        tricking(FOE, "Intimidation", tests_on="wild-cards"),
        {},
    ),
    "a Fearless foe": (tricking(PLAIN, "Intimidation"), FOE.replace(fearless=True), {}),
    "one trick repeated": (
        tricking(PLAIN, "Athletics,Taunt"),
        tricking(FOE, "Athletics,Intimidation"),
        {"rules.repeat_tests": "free"},
    ),
    "no ally": (PLAIN.replace(tactic="test-for-ally"), FOE, {}),
    "Heavy Armor": (CHAMPION.replace(heavy_armor=True), FOE, {}),
    "a Frenzy": (CHAMPION.replace(frenzy=True, tactic={"bennies": "freely"}), FOE, {}),
}


def fought(hero, foe, changes=()):
    fight = Encounter([hero], [foe], rounds=4).replace(**dict(changes))
    return ff.sample(fight, 600, seed=1)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_an_edge_changes_the_fight_or_else_a_note_says_that_it_cannot(situation):
    hero, foe, changes = SITUATIONS[situation]
    without = fought(hero, foe, changes)
    for edge in {each.name for each in modelled()} - set(hero.edges):
        found = fought(hero.replace(**{edge: True}, toughness=hero.toughness), foe, changes)
        named = any(note.startswith(f"Ada's {edge} does no") for note in found.attrs["notes"])
        if edge == "Improved Frenzy":  # it is to be better than Frenzy
            assert found.equals(fought(hero.replace(frenzy=True), foe, changes)) == named
        else:
            assert found.equals(without) == named, edge


def idle(hero, foe=FOE, **changes):
    notes = fought(hero, foe, changes).attrs["notes"]
    return " ".join(note for note in notes if note.startswith("Ada's"))


def test_a_note_says_how_to_use_it():
    assert "attacks = 2" in idle(PLAIN.replace(improved_frenzy=True))
    assert 'bennies = "freely"' in idle(CHAMPION.replace(elan=True))
    assert 'skills = ["Taunt"]' in idle(PLAIN.replace(humiliate=True))
    assert "Undead already" in idle(PLAIN.replace(undead=True, construct=True))
    assert "Frenzy counts only while a foe engages it" in idle(ARCHER.replace(frenzy=True))


def test_a_wild_attack_that_cannot_be_made():
    wild, shooter = {"wild_attack": True}, ARCHER.replace(name="Foe")
    assert "Wild Attack does nothing" in idle(ARCHER.replace(tactic=wild), shooter)
    assert "Wild Attack counts only while" in idle(ARCHER.replace(tactic=wild))
    thrower = armed(JAVELIN, name="Ada", tactic=wild)
    assert "thrown_wild_attacks = true" in idle(thrower, shooter, rules="swade")
    assert idle(thrower, shooter) == idle(PLAIN.replace(tactic=wild)) == ""


def test_menacing_helps_support():
    helper = PLAIN.replace(tactic={"plan": "support", "skills": "Intimidation"})
    plain, menacing = (
        ff.sample(Encounter([CHAMPION, helper.replace(menacing=has)], [FOE]), 600, seed=1)
        for has in (False, True)
    )
    assert not menacing.equals(plain)
    assert "Menacing" not in " ".join(menacing.attrs["notes"])


def test_the_weightiest_note_comes_first():
    hero = dataclasses.replace(PLAIN, unmodelled=("Brawny",), notes=("Read so.",), edges=("Elan",))
    starts = ["Not modelled", "Ada: Read so.", "Ada's Elan", "No one's tactic", "There is no map"]
    notes = fought(hero, FOE).attrs["notes"]
    assert all(note.startswith(start) for note, start in zip(notes, starts, strict=True))


@pytest.mark.parametrize(
    ("word", "part", "use"),
    [
        ("Elan", {"elan": True}, {"bennies": 1}),
        ("Hardy", {"hardy": True}, {"shaken": True}),
        ("AP", {"ap": 2}, {"armor": 2}),
        ("Wild Card foe", {"foe_wild_card": True}, {"soak": "d6"}),
    ],
)
def test_a_part_of_one_attack_changes_it_or_is_named(word, part, use):
    for needs, counts in (({}, False), (use, True)):
        plain = Attack("d8", "2d6", 5, 6, **needs)
        found = ff.exact(plain.replace(**part))
        assert (found.mean("wounds") != ff.exact(plain).mean("wounds")) == counts
        assert any(word in note for note in found.notes) != counts
