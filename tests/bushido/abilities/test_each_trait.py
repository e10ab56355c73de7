"""A row for each trait: a scenario, a metric, and its value as worked out by hand from the rules.

To test a new trait, add a row. One die a side keeps the sum short.
"""

import pytest

import fairfight as ff
from fairfight.bushido import Damage, Exchange, Sequence, Shot, Step
from fairfight.bushido.abilities import registry
from fairfight.engine.scenario import describe


def mean(scenario, metric):
    return ff.exact(scenario).mean(metric)


def damage(sl, attacker="", target="", metric="damage", **options):
    return mean(Damage(sl, attacker=attacker, target=target, **options), metric)


def hits(a="", b="", dice=1):
    """The chance that A's attack dice beat B's one defence die. Plain, with one, it is 21/36."""
    plays = {"play_a": "all-attack", "play_b": "all-defence"}
    return mean(Exchange(f"melee {dice}, {a}", f"melee 1, {b}", **plays), "a_hits")


def shot(a="", b="", **options):
    """One die against a challenge of 4 hits half the time."""
    return mean(Shot(f"ranged 1, {a}", b, range="short", **options), "hit")


def worked_out(key, a="", b="", **options):
    return describe(Exchange(a, b, **options)).inputs[key]


def refuses(card, play):
    with pytest.raises(ff.InputError, match="must put"):
        Exchange(card, "", play_a=play)
    return True


def pool_in(card, *states):
    return worked_out("pool_a", card, states_a=states)


def second_attack_wounds(target):
    """If the first exchange tires the target, its two dice become one."""
    plays = {"play": "all-attack", "target_play": "all-defence"}
    steps = [Step("melee 1", play="all-defence", target_play="all-defence"), Step(1, **plays)]
    return mean(Sequence(f"melee 2, {target}", steps, activations=1), "wounds")


def one_exchange_wounds():
    plays = {"play_a": "all-attack", "play_b": "all-defence"}
    return mean(Exchange("melee 1", "melee 2", **plays), "wounds_to_b")


# At SL 3 a plain roll gives 3 wounds on average, and one of 0 only on a double 1.
CASES = {
    "Armour": (lambda: damage(5, target="Armour (10)"), 2),
    "Pierce": (lambda: damage(3, "Pierce (4)", "Armour (2)"), 3),
    "Armour Piercing": (lambda: damage(3, "Armour Piercing", "Armour (9)"), 3),
    "Tough": (lambda: damage(5, target="Tough (2)"), 3),
    "Sharp": (lambda: damage(5, "Sharp (1)", "Tough (2)"), 4),
    "Durable": (lambda: damage(3, target="Durable"), 35 / 36),
    # Six wounds at SL 3 need a 12: at least two 6s of three dice, or all three.
    "Strong": (lambda: damage(3, "Strong", metric="killed"), 16 / 216),
    "Weak": (lambda: damage(3, "Weak", metric="killed"), 1 / 216),
    "Assassin": (lambda: damage(3, "Assassin", metric="killed", surprised=True), 16 / 216),
    "Brutal": (lambda: hits("Brutal (5)"), 31 / 36),
    "Parry": (lambda: hits(b="Parry (5)"), 6 / 36),
    "Chain Weapon": (lambda: hits("Chain Weapon (6)", "Parry (5)"), 21 / 36),
    "Kata": (lambda: hits(b="Kata"), 20 / 36),
    # A 9 takes a 6 and three more dice that are not 1s.
    "Adept": (
        lambda: mean(Shot("ranged 4, Adept (1)", "", challenge=9), "hit"),
        (5**4 - 4**4) / 6**4,
    ),
    "Unblockable": (lambda: hits("Unblockable (1)"), 1),
    "Impenetrable Defence": (lambda: hits(b="Impenetrable Defence"), 6 / 36),
    # A die averages 20/6, as a 1 is 0: its owner keeps a 4 and up, and an enemy a 3 or less.
    "Prowess": (lambda: shot("Prowess (1)"), 3 / 4),
    "Dodge": (lambda: hits(b="Dodge (1)"), (1 + 2 + 3 + 3 * 3.5) / 36),
    "Feint": (lambda: hits("Feint (1)"), (6 + 5 + 4 + 3 * 3.5) / 36),
    "Lightning Reflexes": (lambda: worked_out("strikes_first", "Reach", "Lightning Reflexes"), "b"),
    "Reach": (lambda: worked_out("strikes_first", b="Reach"), "b"),
    "Slow": (lambda: worked_out("strikes_first", "Slow"), "b"),
    "Aggressive": (lambda: refuses("Aggressive", "1/2"), True),
    "Defensive": (lambda: refuses("Defensive", "2/1"), True),
    "Immovable": (lambda: damage(3, target="Immovable", metric="moved", special="push"), 0),
    "Immune": (lambda: pool_in("Immune [Stunned]", "stunned", "blind"), 2),
    "Agile": (lambda: pool_in("Agile", "held"), 3),
    "Intangible": (lambda: pool_in("Intangible", "held"), 3),
    "Fearless": (lambda: pool_in("Fearless", "frightened"), 3),
    "Soulless": (lambda: pool_in("Soulless", "frightened"), 3),
    "Sixth Sense": (lambda: pool_in("Sixth Sense", "surprised", "blind"), 3),
    "Endurance": (lambda: pool_in("Endurance", "exhausted"), 3),
    "Tireless": (lambda: second_attack_wounds("Tireless") / one_exchange_wounds(), 1),
    "Indomitable": (lambda: worked_out("pool_a", "Indomitable (2)", assists_on_a=3), 2),
    "Jump Up": (lambda: pool_in("Jump Up", "prone"), 3),
    "Tiny": (lambda: shot(b="Tiny"), 2 / 6),
    "Medium": (lambda: shot(b="Medium"), 4 / 6),
    "Large": (lambda: shot(b="Large"), 5 / 6),
    "Huge": (lambda: shot(b="Huge", circumstances="cover"), 4 / 6),
    "Swarm": (lambda: shot(b="Swarm"), 2 / 6),
    "Ranged Defence": (lambda: shot(b="Ranged Defence (2)"), 1 / 6),
    "Lightweight": (lambda: shot("Lightweight", circumstances="moving"), 3 / 6),
}


@pytest.mark.parametrize("name", [each.name for each in registry.every() if each.modelled])
def test_a_trait_does_what_the_rules_say(name):
    assert name in CASES, "add a row to CASES"
    found, expected = CASES[name]
    assert found() == pytest.approx(expected)
