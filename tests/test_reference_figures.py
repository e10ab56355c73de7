import pytest

import fairfight as ff
from checks import assert_fits, figures, joint
from fairfight import bushido, savage


def assert_reproduced(scenario, expected):
    weighed = ff.exact(scenario)
    found = {question: weighed.mean(question) for question in expected}
    assert found == pytest.approx({q: float(text) for q, text in expected.items()}, abs=1e-9)
    assert_fits(joint(ff.simulate(scenario, 300_000, seed=1)), joint(weighed))


@pytest.mark.parametrize("row", figures("bushido-damage", rules="new-dawn"))
def test_damage(row):
    named = {name: row[name] for name in ("special", "attacker", "target", "rules")}
    expected = {metric: row[metric] for metric in ("damage", "wounds", "killed")}
    assert_reproduced(bushido.Damage(int(row["sl"]), **named), expected)


@pytest.mark.parametrize("row", figures("bushido-exchange", rules="new-dawn"))
def test_exchange(row):
    named = {name: row[name] for name in ("a", "b", "play_a", "play_b", "rules")}
    expected = {metric: row[metric] for metric in row.keys() - named.keys()}
    assert_reproduced(bushido.Exchange(**named), expected)


@pytest.mark.parametrize("row", figures("creative-combat"))
def test_creative_combat(row):
    test = savage.CreativeCombat(row["skill"], row["resist"], foe_wild_card=row["foe"] != "extra")
    assert_reproduced(test, {f"result == {name!r}": row[name] for name in list(row)[3:]})
