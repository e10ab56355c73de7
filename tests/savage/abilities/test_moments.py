"""At every moment, an effect that looks at changing state counts, or else is refused."""

import numpy as np
import pytest

import fairfight as ff
from edges import assert_same, attack, character, duel, trick
from fairfight.savage import Encounter
from fairfight.savage.abilities import Ability, registered
from fairfight.savage.abilities.record import MOMENTS

SETTLED = {"parry", "toughness", "wound_limit", "ignored_wound_penalty", "extra_cards"}
SETTLED |= {"redraws_up_to", "immune_to_tests", "tests_against"}
OF_AN_ATTACK = ["trait_roll", "benny_reroll", "double_attacks", "to_hit", "damage"]
OF_ITS_FOE = ["to_be_hit", "damage_taken", "ignores_second_shaken", "soak", "wounds_suffered"]
OF_A_TEST = {"test_rerolls": "edges", "resist": "foe_edges", "distracts_tester": "foe_edges"}


def when(moment, condition):
    if moment == "wounds_suffered":
        return Ability("Whim", wounds_suffered=lambda now, wounds: wounds * ~condition(now))
    return Ability("Whim", **{moment: lambda now: 2 * condition(now)})


def fought(ability):
    """Both sides start unhurt, and every moment comes up."""
    tactic = {"plan": "test-then-attack", "bennies": "freely"}
    with registered(ability):
        one, other = (character(name, "Whim", tactic=tactic, fighting="d12") for name in "AB")
        return ff.sample(Encounter([one], [other], rounds=5), 300, seed=1).to_csv()


@pytest.mark.parametrize("side", ["me", "foe"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_it_follows_the_state_of_a_fight_or_is_refused(moment, side):
    def wounded(now):
        return getattr(now, side).wounds > 0

    if moment in SETTLED or (moment, side) == ("clear_shaken", "foe"):
        with pytest.raises(ff.InputError, match=f"the {moment} of Whim.*(before a fight|no foe)"):
            when(moment, wounded)
        return
    never, always = (fought(when(moment, lambda _, b=b: b)) for b in (np.False_, np.True_))
    assert fought(when(moment, wounded)) not in (never, always)
    assert fought(when(moment, lambda now: wounded(now) | True)) == always


@pytest.mark.parametrize("moment", sorted({*MOMENTS} - SETTLED - {"clear_shaken"}))
def test_it_follows_the_state_of_a_single_roll(moment):
    if moment in OF_A_TEST:  # where no one is in any state
        side, struck, plain = OF_A_TEST[moment], "me", {False: trick()}
    else:
        assert moment in OF_AN_ATTACK + OF_ITS_FOE
        side, struck = ("edges", "foe") if moment in OF_AN_ATTACK else ("foe_edges", "me")
        plain = {each: attack(shaken=each, bennies=1, soak="d6") for each in (False, True)}
    for shaken, roll in plain.items():
        means = []
        for condition in (
            lambda now, b=shaken: getattr(now, struck).shaken == b,
            lambda _: np.True_,
            lambda now, b=shaken: getattr(now, struck).shaken != b,
            lambda _: np.False_,
        ):
            with registered(when(moment, condition)):
                found = ff.exact(roll.replace(**{side: "Whim"}))
            means.append([float(found.mean(m)) for m in found.metrics if m != "result"])
        assert (means[0], means[2]) == (pytest.approx(means[1]), pytest.approx(means[3]))


def test_a_second_die_against_a_shaken_foe():
    with registered(Ability("Whim", double_attacks=lambda now: now.foe.shaken)):
        assert_same(attack(edges="Whim", shaken=True), attack(edges="Frenzy", shaken=True))
        scene = duel("Whim", **{"heroes.tactic.attacks": 3, "heroes.fighting": "d8+4"})
    # The first attack Shakes the foe, the second has two dice and misses, and the third has one.
    assert scene.turn(0, 7, 1, 2, 3, *(2, 2, 2), *(2, 2)).shaken == [False, True]
    scene.turn(0, *(2, 2, 2), *(2, 2), *(2, 2))


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ({"wound_limit": lambda now: now.foe.size}, "cannot look at now.foe.size"),
        ({"wound_limit": lambda now: now.melee}, "cannot look at now.melee"),
        ({"double_attacks": lambda now: now.ranged and now.foe.shaken}, "write &"),
        ({"damage": lambda now: now.foe.shakn}, "damage of Whim.*shaken"),
    ],
)
def test_a_record_that_cannot_work_is_refused(effect, why):
    with pytest.raises(ff.InputError, match=why):
        Ability("Whim", **effect)
