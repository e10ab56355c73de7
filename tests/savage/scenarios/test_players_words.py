"""Titles and notes are in the players' words, and inputs are as they are typed."""

from edges import character, trick
from fairfight.engine.scenario import describe
from fairfight.savage import Encounter


def test_an_encounter():
    def coin_toss(_):
        return "act"

    own = {"plan": "test-then-attack", "on_raise": "shaken", "on_seize": coin_toss}
    foes = {"plan": "test-for-ally", "target": "wild-cards", "wild_attack": True}
    foes |= {"skills": "Taunt,Fighting", "weapon": "Club"}
    told = describe(Encounter([character("Ada", tactic=own)], [character("Ogre", tactic=foes)]))
    assert told.title == (
        "Encounter: Ada (Wild Card; Test, then attack; choice on a raise: Shaken; use of Seize the "
        "Moment: coin_toss) against Ogre (Wild Card; Test for an ally; choice of target: Wild "
        "Cards; use of Wild Attack: Yes; skills for Tests: Taunt then Fighting; weapon: Club); "
        "Creative Combat on"
    )
    notes = " ".join(told.notes)
    assert "a Setback means Lost turn; Insight goes on the next roll against that foe, " in notes
    assert "Ogre's plan, Test for an ally, does nothing here" in notes
    assert "test-then-attack, on_raise shaken" in told.inputs["heroes"][0]


def test_a_test():
    notes = describe(trick().replace(**{"rules.setback": "rash-act"})).notes
    assert "Assumed: a Setback, which is the Game Master's call, means Rash act." in notes
