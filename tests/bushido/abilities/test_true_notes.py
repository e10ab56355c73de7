"""What a record alone makes count is never said to have no effect."""

import pytest

import fairfight as ff
from fairfight.bushido import Damage, Exchange, Sequence, Shot, Step
from fairfight.bushido.abilities import Ability, registered
from fairfight.engine.scenario import describe

PLAYS = {"play_a": "all-attack", "play_b": "all-defence"}
STEP = {"play": "all-attack", "target_play": "all-defence"}


def stronger(reads, when):
    def effect(x, roll, at):
        return roll._replace(strength=roll.strength + 2 * bool(when(at)))

    return registered(Ability("Bully", "+2 Strength at times", reads=(reads,), damage_roll=effect))


def idle(scenario):
    return " ".join(note for note in describe(scenario).notes if note.startswith("No effect"))


def mean(scenario):
    outcomes = ff.exact(scenario)
    return outcomes.mean("wounds" if "wounds" in outcomes.metrics else "wounds_to_b")


@pytest.mark.parametrize(
    ("whose", "name", "make"),
    [
        ("enemy", "Stunned", lambda a: Shot(a, "", challenge=4, states_b="stunned")),
        ("own", "Blind", lambda a: Shot(a, "", challenge=4, states_a="blind")),
        ("enemy", "Surprised", lambda a: Damage(3, attacker=a, surprised=True)),
        ("enemy", "Ran", lambda a: Exchange(a, "", states_b="ran", **PLAYS)),
        ("enemy", "Ran", lambda a: Sequence("", [Step(a, **STEP)], states="ran")),
        ("enemy", "Stunned", lambda a: Sequence("", [Step(a, challenge=4)], states="stunned")),
    ],
)
def test_a_state_that_a_trait_looks_at(tmp_path, whose, name, make):
    with stronger("states", lambda at: getattr(at, whose).states):
        plain, bully = make("ranged 2"), make("ranged 2, Bully")
        if name == "Ran":  # only a house rule has a state that does nothing in melee
            path = tmp_path / "house.toml"
            path.write_text('extends = "new-dawn"\n[states.ran]\ndice_lost = 0')
            plain, bully = plain.replace(rules=path), bully.replace(rules=path)
        assert mean(bully) > mean(plain)
        assert name in idle(plain)
        assert not idle(bully)


def test_a_trait_that_is_silent_here_looks_at_nothing():
    with stronger("states", lambda at: at.enemy.states):
        assert "Stunned" in idle(
            Shot("ranged 2, Bully [Melee]", "", challenge=4, states_b="stunned")
        )


def test_armour_that_a_trait_looks_at():
    with stronger("card", lambda at: at.own.armour):
        plain, bully = Damage(3, attacker="Armour (1)"), Damage(3, attacker="Armour (1), Bully")
        assert mean(bully) > mean(plain)
        assert "Armour" in idle(plain)
        assert not idle(bully)


def test_a_trait_for_models_that_are_already_engaged():
    def effect(x, pool, at):
        return pool._replace(bonus=pool.bonus + at.engaged)

    scopes = ("Melee", "Attack")
    ability = Ability(
        "Close", "+1 if engaged", scopes=scopes, reads=("engaged",), attack_pool=effect
    )
    with registered(ability):
        apart = Exchange("Close [Attack]", "", **PLAYS)
        assert mean(apart.replace(engaged=True)) > mean(apart)
        assert not idle(apart.replace(engaged=True))
        assert "Close counts" not in " ".join(describe(apart.replace(a="Close")).notes)


def test_reach_still_cancels_slow_when_engaged():
    clash = Exchange("Reach, Slow", "", engaged=True)
    assert describe(clash).inputs["strikes_first"] == "a"
    assert "Reach" not in idle(clash)
    assert "Reach" in idle(clash.replace(a="Reach"))


def test_a_trait_that_tires_its_model_sooner():
    with registered(Ability("Frail", "spends 2 activations", activations_spent=lambda x, n, at: 2)):
        turn = Sequence("Frail, Endurance", [Step("", **STEP), Step(1, **STEP)])
        assert mean(turn) < mean(turn.replace(target="Frail"))
        assert "Endurance" not in idle(turn)
