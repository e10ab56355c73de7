"""What holds for every record."""

import ast
import dataclasses
import doctest
import re
from pathlib import Path

import pytest

import fairfight as ff
from armory import BOW, HATCHET, MAUL, armed
from edges import BLOCK, attack, trick
from fairfight.savage import Character, Encounter
from fairfight.savage.abilities import Ability, every_ability, find, modelled, registered
from fairfight.savage.abilities.record import MOMENTS
from places import ROOT

SAVAGE = ROOT / "analysis" / "fairfight" / "savage"
COPY = "Zzyzx"


def each(abilities):
    return pytest.mark.parametrize("ability", abilities, ids=lambda ability: ability.name)


@each(modelled())
def test_it_has_a_line_a_source_and_a_test(ability):
    assert ability.text
    assert ability.source
    tests = " ".join(
        path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.py")
    )
    assert f"def test_{re.sub(r'[^a-z]+', '_', ability.name.lower())}(" in tests


def played(name):
    """Fights and single rolls with this ability on each side, and what is said of them."""
    tactic = {"plan": "test-then-attack", "skills": "Taunt,Fighting,Intimidation", "attacks": 2}
    dice = {"taunt": "d8", "intimidation": "d8", "shooting": "d6", "smarts": "d4"}
    plain = armed(HATCHET, MAUL, BOW, tactic=tactic | {"bennies": "freely"}, **dice)
    own = plain.replace(**{name: True})
    foes = plain.replace(wild_card=True, count=2)
    busy = Encounter([own.replace(wild_card=True), own], [foes], rounds=3)
    idle = Encounter([armed(BOW, heavy_armor=True, **{name: True})], [armed(BOW)], rounds=1)
    rolls = [
        attack(edges=name, foe_edges=name, shaken=True, bennies=1, soak="d6"),
        *(trick(edges=name, foe_edges=name, test_with=s) for s in ("Taunt", "Intimidation")),
    ]
    samples = [ff.sample(scenario, 300, seed=1) for scenario in (busy, idle, *rolls)]
    # A note may also speak of the original, as Improved Frenzy's does of Frenzy.
    words = [busy.log(1), *(note for found in samples for note in found.attrs["notes"])]
    return [found.to_csv() for found in samples], words


@each(modelled())
def test_a_copy_plays_as_the_original(ability):
    numbers, words = played(ability.name)
    with registered(dataclasses.replace(ability, name=COPY, spellings=())):
        copys_numbers, copys_words = played(COPY)
    assert copys_numbers == numbers
    assert [text.replace(COPY, ability.name) for text in copys_words] == words


def test_a_copy_of_any_record_is_read_as_the_original():
    def read(name):
        block = BLOCK.replace("Str+d6", "Str+d12") + f"Edges: {name}"
        found = Character.parse(block)
        notes = ff.exact(attack(edges=name, parry=100)).notes if find(name).modelled else ()
        return repr((found.edges, found.unmodelled, found.notes, notes))

    for ability in every_ability():
        with registered(dataclasses.replace(ability, name=COPY, spellings=())):
            assert read(COPY).replace(COPY, ability.name) == read(ability.name)


def test_a_copy_keeps_its_place_in_a_family():
    with registered(dataclasses.replace(find("Undead"), name=COPY)):
        assert armed(undead=True, construct=True, zzyzx=True).toughness == armed().toughness + 2


def test_no_code_outside_the_registry_names_a_modelled_ability():
    names = {ability.name for ability in modelled()}
    found = {
        (path.name, node.value)
        for path in SAVAGE.rglob("*.py")
        if path.parent.name != "abilities"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    }
    # Attack has these two as released arguments.
    assert found <= {("attack.py", "Elan"), ("attack.py", "Hardy")}


def test_the_guide_has_every_moment():
    guide = (ROOT / "docs" / "adding-an-edge.md").read_text(encoding="utf-8")
    assert [moment for moment in MOMENTS if f"`{moment}`" not in guide] == []


@pytest.mark.parametrize("thing", [Ability, registered])
def test_the_example_in_its_docstring(thing):
    example = doctest.DocTestParser().get_doctest(thing.__doc__, {}, thing.__name__, None, 0)
    found = doctest.DocTestRunner().run(example)
    assert (found.failed, found.attempted > 0) == (0, True)


def test_registering_ends_with_its_block():
    with registered(Ability(COPY, soak=1), Ability("Alertness", soak=1)):
        hero = Character.parse(BLOCK + f"Edges: {COPY}, Alertness")
    assert hero.edges == ("Alertness", COPY)
    assert (find(COPY), find("Alertness").modelled) == (None, False)
    notes = ff.simulate(Encounter([hero], [armed()]), 10, seed=1).notes
    assert f"Not modelled, and left out of this result: Unnamed's Alertness, {COPY}." in notes


def test_two_records_cannot_share_a_spelling():
    twin = Ability(COPY, spellings=("level-headed",), soak=1)
    with pytest.raises(ValueError, match="spelt like Level Headed"), registered(twin):
        pass
    assert find(COPY) is None


@each(modelled())
@pytest.mark.parametrize("side", ["edges", "foe_edges"])
def test_it_changes_a_single_roll_or_else_a_note_says_that_it_cannot(ability, side):
    def means(outcomes):
        return [float(outcomes.mean(m)) for m in outcomes.metrics if m != "result"]

    for plain in (
        attack(),
        attack(shaken=True, bennies=1, soak="d6", ranged=True),
        trick(),
        trick(test_with="Intimidation", hazard="d6"),
    ):
        found, without = ff.exact(plain.replace(**{side: ability.name})), ff.exact(plain)
        same = [m for m in means(found) if m] == pytest.approx([m for m in means(without) if m])
        assert same == any(f"{ability.name} does nothing" in note for note in found.notes), plain


def test_names_in_a_single_roll():
    found = attack(edges=["frenzy (imp), FRENZY", "Hardey", "Turn Undead"])
    assert found.edges == ("Frenzy", "Hardey", "Improved Frenzy", "Turn Undead")
    assert ff.exact(found).notes[:3] == (
        "Frenzy does nothing here: Improved Frenzy takes its place.",
        "Not modelled, and left out of this result: Hardey. Did you mean Hardy?",
        "Not modelled, and left out of this result: Turn Undead.",
    )
    with pytest.raises(ff.InputError, match="edges are names"):
        attack(edges=3)
    with pytest.raises(ff.InputError, match="unknown skill to Test with"):
        trick(test_with="Notice")
