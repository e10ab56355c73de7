"""What each character of an encounter may come to do and suffer, as its notes need to know."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fairfight.savage.characters.character import Character, tricks_of
from fairfight.savage.characters.tactic import CHOICES, Choice
from fairfight.savage.fight.blows import Blow, Footing
from fairfight.savage.fight.combatants import Cast
from fairfight.savage.words import TRAITS


class Strike(NamedTuple):
    footing: Footing
    foe: Character
    blow: Blow


class Trick(NamedTuple):
    tester: Character
    skill: str
    resisted_by: str


@dataclass
class Role:
    character: Character
    hero: bool
    plans: set[str]  # without those that need an ally, if it has none
    strikes: list[Strike] = field(default_factory=list)
    struck: bool = False  # by a blow that can harm it
    tests: list[Trick] = field(default_factory=list)
    tested: list[Trick] = field(default_factory=list)
    spared: bool = False  # a Test of Intimidation, by being Fearless


def roles_in(cast: Cast) -> list[Role]:
    arms = cast.arms
    places = np.cumsum([0, *(each.count for each in arms.characters[:-1])])  # in the cast
    roles = []
    for each, who in zip(arms.characters, places, strict=True):
        plans = _may_choose("plan", each.tactic.plan)
        plans -= set() if cast.helps[who].any() else {"support", "test-for-ally"}
        roles.append(Role(each, not cast.villain[who], plans))
    for own, role in enumerate(roles):
        for footing, foe, blow in arms.possible(own):
            role.strikes.append(Strike(footing, roles[foe].character, blow))
            roles[foe].struck |= blow.harms
        for foe in arms.foes_of(own) if role.plans & {"test-then-attack", "test-for-ally"} else ():
            _add_tests(cast, role, roles[foe], places[own], places[foe])
    return roles


def _may_choose(part: str, choice: Choice) -> set[str]:
    return set(CHOICES[part]) if callable(choice) else {choice}


def _add_tests(cast: Cast, tester: Role, foe: Role, who: int, whom: int) -> None:
    kind = "wild-cards" if foe.character.wild_card else "extras"
    if not _may_choose("tests_on", tester.character.tactic.tests_on) & {"any", kind}:
        return
    # Where Tests are repeated freely, the first skill never runs out.
    used = slice(1 if cast.rules.repeat_tests == "free" else None)
    for number in range(cast.tricks[who, whom])[used]:
        skill, resists = cast.trick_skill[who, whom, number], cast.trick_resist[who, whom, number]
        trick = Trick(tester.character, TRAITS[skill], TRAITS[resists])
        tester.tests.append(trick)
        foe.tested.append(trick)
    foe.spared |= "Intimidation" in tricks_of(tester.character)[used]
