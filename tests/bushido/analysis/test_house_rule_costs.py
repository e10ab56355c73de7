"""A house rule's fights are those of a run from nothing, and only the touched ones are fought."""

import pytest

from fairfight.bushido import Profile
from fairfight.bushido.analysis.prices.fights import Fight, Terms, Workshop
from fairfight.bushido.rulesets.ruleset import Rules

PLAIN = Rules.load("risen-sun")
LEARNT = 'Ki feat Knack {cost = 1, do = [{gain = "Powerful Attack (0)"}]}, ki 1/2'
CARDS = {
    "plain": "",
    "printed": "Powerful Attack (0)",
    "on a second weapon": "weapon Club (strength +0, Powerful Attack (0))",
    "from a feat": LEARNT,
    "on a charge": "Charging Bonus [Powerful Attack (0)]",
    "for shots": "ranged 2, ranged strength +0, Powerful Attack [Ranged] (0)",
    "another special": "Combo Attack (0)",
    "a push": "Push Attack (0), Throw Attack (0)",
    "doomed": "Suffers Criticals",
}
POWERFUL = ["printed", "on a second weapon", "from a feat", "on a charge", "for shots"]


def fought(rules, is_duel, keep=None, executor=None):
    foe = Profile.parse("melee 1, wounds 3")
    pairs = [
        (Profile.parse(f"melee 1, wounds 3, {card}", rules=PLAIN), foe) for card in CARDS.values()
    ]
    fights = [Fight(is_duel, pair) for pair in pairs]
    return Workshop.of(1, executor, keep).fought(Terms(rules, 1, "best"), fights, "fights")


@pytest.fixture(scope="module", params=[True, False], ids=["duel", "contest"])
def before(request, tmp_path_factory):
    keep = tmp_path_factory.mktemp("kept")
    return request.param, keep, fought(PLAIN, request.param, keep)


@pytest.mark.parametrize(
    ("changes", "touched"),
    [
        ({"specials.powerful.bonus": 9}, POWERFUL),
        ({"specials.critical.critical_doubles": [6]}, ["doomed"]),
        ({"feats.Knack.cost": 2}, ["from a feat"]),
        ({"wound_chart.7": 2}, list(CARDS)),
    ],
)
def test_only_what_it_touches_is_fought_again(before, counting, changes, touched):
    is_duel, keep, old = before
    rules = PLAIN.replace(**changes, notes=["Ours."])
    found, fresh = fought(rules, is_duel, keep, counting), fought(rules, is_duel)
    assert found == fresh
    assert counting.tasks == len(touched)
    assert all("Ours." in piece["notes"] for piece in found)
    moved = {name for name, a, b in zip(CARDS, old, found, strict=True) if a["score"] != b["score"]}
    assert set() < moved <= set(touched)


@pytest.mark.parametrize(
    ("changes", "touches_a_duel"),
    [
        ({"specials.push.enemy_moves": 3}, False),
        ({"specials.push.enemy_moves": 0}, True),
        ({"specials.throw.enemy_moves": 4}, True),  # as its note says how far
    ],
)
def test_how_far_a_special_moves_a_model_is_for_contests(before, counting, changes, touches_a_duel):
    is_duel, keep, _ = before
    rules = PLAIN.replace(**changes)
    assert fought(rules, is_duel, keep, counting) == fought(rules, is_duel)
    assert counting.tasks == (touches_a_duel or not is_duel)
