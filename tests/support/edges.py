"""Small scenes for the test of one Edge. Every die is a d6 but Fighting, Taunt and Intimidation."""

import numpy as np
import pytest

import fairfight as ff
from fairfight.savage import Attack, Character, CreativeCombat
from fairfight.savage.fight.action_cards import Decks
from script import Script

BLOCK = """Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6
Skills: Fighting d8, Taunt d8, Intimidation d8
Parry: 6; Toughness: 5
Gear: Club (Str+d6)
"""


def attack(**changes):
    """A Wild Card's d8 against Parry 6, and 2d6 against an Extra's Toughness 5."""
    return Attack(**{"skill": "d8", "damage": "2d6", "parry": 6, "toughness": 5} | changes)


def trick(**changes):
    """A Wild Card's Test of d8 against an Extra's d6."""
    return CreativeCombat(**{"skill": "d8", "resist": "d6"} | changes)


def chance(scenario, condition):
    return float(ff.exact(scenario).chance(condition))


def assert_same(one, other):
    """Two single rolls have the same exact distribution of every metric."""
    one, other = ff.exact(one), ff.exact(other)
    assert one.metrics == other.metrics
    for metric in one.metrics:
        assert chances(one, metric) == pytest.approx(chances(other, metric), abs=1e-12), metric


def chances(outcomes, metric):
    table = outcomes.distribution(metric)
    return {value: p for value, p in table["exactly"].items() if p > 1e-9}


def character(name, edges="", **changes):
    """A Wild Card who spends no Benny, read from a stat block."""
    changes = {"name": name, "wild_card": True, "tactic": {"bennies": "never"}} | changes
    return Character.parse(BLOCK + f"Edges: {edges or '—'}", **changes)


def duel(edges="", foe_edges="", **changes):
    """Ada (place 0) against the Ogre (place 1). A roll takes its Trait die, then its Wild Die."""
    return Script([character("Ada", edges)], [character("Ogre", foe_edges)], **changes)


def dealt(edges, *cards):
    """Who acts first, if Ada's draws and then the Ogre's are these cards: 0 is the two of Clubs."""
    scene, deck = duel(edges), list(range(54))
    for drawn, card in enumerate(cards):
        place = deck.index(card)
        scene.places.append(place - drawn)
        deck[drawn], deck[place] = deck[place], deck[drawn]
    cards = Decks(1).deal(scene.state, np.array([0]))
    assert scene.places == []
    return ("Ada", "Ogre")[cards[:, 0].argmax()]
