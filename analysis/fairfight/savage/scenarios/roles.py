"""What each character of an encounter may come to do and suffer, as its notes need to know."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fairfight.savage.abilities.outlook import PossibleAttack, PossibleTest
from fairfight.savage.characters.character import Character, skills_to_test
from fairfight.savage.characters.tactic import CHOICES, Choice
from fairfight.savage.fight.blows import Blow, Footing
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.rules.testing import could_be_resisted_by
from fairfight.savage.words import TRAITS


class Strike(NamedTuple):
    footing: Footing
    foe: Character
    blow: Blow


@dataclass
class Role:
    character: Character
    hero: bool
    plans: set[str]  # without those that need an ally, if it has none
    strikes: list[Strike] = field(default_factory=list)
    attacked: list[PossibleAttack] = field(default_factory=list)
    tests: list[PossibleTest] = field(default_factory=list)
    tested: list[PossibleTest] = field(default_factory=list)
    threatened_with: set[str] = field(default_factory=set)  # skills, even if it is immune to them

    @property
    def struck(self) -> bool:
        """By a blow that can harm it."""
        return any(each.harms for each in self.attacked)


def possible_attack(footing: Footing, blow: Blow) -> PossibleAttack:
    doubles = 0 if blow.doubles_vary else blow.double_attacks
    return PossibleAttack(blow.weapon.melee, blow.harms, footing != Footing.FREE, doubles)


def roles_in(lineup: Lineup) -> list[Role]:
    arms = lineup.arms
    places = np.cumsum([0, *(each.count for each in arms.characters[:-1])])  # in the lineup
    roles = []
    for each, who in zip(arms.characters, places, strict=True):
        plans = _may_choose("plan", each.tactic.plan)
        plans -= set() if lineup.helps[who].any() else {"support", "test-for-ally"}
        roles.append(Role(each, not lineup.villain[who], plans))
    for own, role in enumerate(roles):
        for footing, foe, blow in arms.possible(own):
            role.strikes.append(Strike(footing, roles[foe].character, blow))
            roles[foe].attacked.append(possible_attack(footing, blow))
        for foe in arms.foes_of(own) if role.plans & {"test-then-attack", "test-for-ally"} else ():
            _add_tests(lineup, role, roles[foe], places[own], places[foe])
    return roles


def _may_choose(part: str, choice: Choice) -> set[str]:
    return set(CHOICES[part]) if callable(choice) else {choice}


def _add_tests(lineup: Lineup, tester: Role, foe: Role, who: int, whom: int) -> None:
    kind = "wild-cards" if foe.character.wild_card else "extras"
    if not _may_choose("tests_on", tester.character.tactic.tests_on) & {"any", kind}:
        return
    # Where Tests are repeated freely, the first skill never runs out.
    used = slice(1 if lineup.rules.repeat_tests == "free" else None)
    for number in range(lineup.skill_count[who, whom])[used]:
        skill, resists = lineup.test_skill[who, whom, number], lineup.test_resist[who, whom, number]
        attributes = could_be_resisted_by(TRAITS[skill], lineup.abilities[who])
        test = PossibleTest(TRAITS[skill], TRAITS[resists], attributes)
        tester.tests.append(test)
        foe.tested.append(test)
    foe.threatened_with.update(skills_to_test(tester.character)[used])
