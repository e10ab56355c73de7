"""What a notebook and a prompt show."""

from html import escape

import pandas as pd
import pytest

import fairfight as ff
from fairfight import bushido, savage
from places import DATA

NAME = "<script>Ōni & $x$</script>"
MODEL = bushido.Profile.parse("melee 2, wounds 2, Armour (1), cost 5", name=NAME)
OTHER = bushido.Profile.parse("melee 1, wounds 2", name="Other")
CLASH = bushido.Exchange(MODEL, OTHER)
DUEL = savage.Encounter.load(DATA / "duel.toml")
SHOWN = {
    "profile": lambda: MODEL,
    "scenario": lambda: CLASH,
    "outcomes": lambda: ff.simulate(CLASH, 1000, seed=1),
    "solution": lambda: bushido.solve(MODEL, OTHER),
    "sweep": lambda: ff.sweep(CLASH, {"b.armour": [0, 1]}),
    "comparison": lambda: ff.compare({"one": CLASH, NAME: CLASH.replace(charge=True)}),
    "search": lambda: ff.search(CLASH, "b.armour", [0, 1], metric="b_killed", target=0.5),
    "worth": lambda: bushido.worth(MODEL, OTHER, exchanges=1),
    "roster": lambda: bushido.Roster([MODEL, OTHER]),
    "tournament": lambda: ff.tournament([MODEL, OTHER]),
    "character": lambda: DUEL.replace(**{"heroes.name": NAME}).heroes[0],
    "encounter": lambda: DUEL.replace(title=NAME),
}


@pytest.mark.parametrize("kind", SHOWN)
def test_a_card_is_compact_and_keeps_a_name_as_text(kind):
    shown = SHOWN[kind]()
    assert NAME in repr(shown)
    assert len(repr(shown).splitlines()) < 45
    assert escape(NAME) in shown._repr_html_()
    assert "<script" not in shown._repr_html_()


def test_a_profiles_repr_makes_it_again():
    assert eval(repr(MODEL), {"Profile": bushido.Profile}) == MODEL


def test_a_card_has_the_figure_and_its_method():
    outcomes = ff.exact(bushido.Damage(0, special="critical", target="wounds 20"))
    for text in (repr(outcomes), outcomes._repr_html_()):
        assert "16.67%" in text
        assert "Exact, new-dawn rules" in text


def test_a_table_that_was_changed_shows_its_own_rows():
    table = SHOWN["sweep"]()
    assert type(table[table["mean"] > 0]) is pd.DataFrame
    table["doubled"] = 2 * table["mean"]
    assert "doubled" in table._repr_html_()
