"""An encounter's combatants as columns, with all that never changes during a fight."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from fairfight.common.errors import InputError, one_of
from fairfight.engine.rows import Array
from fairfight.savage.abilities import Ability
from fairfight.savage.abilities.situation import FIXED, Situation
from fairfight.savage.characters.character import (
    MOST_COMBATANTS,
    Character,
    abilities_of,
    die_of,
    fresh,
    most_wounds,
    skills_to_test,
)
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight.attack_tables import Arms
from fairfight.savage.fight.setting import Setting
from fairfight.savage.rules.fighter import ignored_wound_penalty
from fairfight.savage.rules.table import effects_of, table_results
from fairfight.savage.rules.testing import could_be_resisted_by, is_immune, resist_modifier
from fairfight.savage.rules.trait import Die
from fairfight.savage.rulesets.ruleset import Effects, Rules
from fairfight.savage.words import TRAITS

HEROES, VILLAINS = 0, 1
MOST_CARDS = 36  # with any redraws, a round then never needs more than the deck
_NEVER_AFTER_A_HIT = {
    *("wound_limit", "double_attacks", "to_hit", "to_be_hit"),
    *("test_rerolls", "resist", "distracts_tester"),
}
_FLAT = 22  # past the sides of any die


class Lineup:
    """Each column is padded to a power of two. `nobody` is the first place of the padding."""

    def __init__(self, sides: Sequence[Sequence[Character]], setting: Setting) -> None:
        self.setting, self.rules = setting, setting.rules
        places = [
            (side, each, n)
            for side in (HEROES, VILLAINS)
            for each in sides[side]
            for n in range(each.count)
        ]
        self.nobody = len(places)
        if self.nobody > MOST_COMBATANTS:
            raise InputError(
                f"there are {self.nobody} combatants, and the limit is {MOST_COMBATANTS}"
            )
        self.characters = [each for _, each, _ in places]
        self.names = [each.name + f" {n + 1}" * (each.count > 1) for _, each, n in places]
        self.shift = self.nobody.bit_length()
        self.width = 1 << self.shift
        self.side = np.array([side for side, _, _ in places] + [-1] * (self.width - self.nobody))
        self.villain = self.side == VILLAINS
        self.allied = self.side[:, None] == self.side
        self.wild_card = self._column(lambda each: each.wild_card)
        self._set_abilities()
        # Each Wild Card draws a card, and so does each group of Extras.
        self.leaders = [
            place for place, (_, each, n) in enumerate(places) if each.wild_card or n == 0
        ]
        self.group = np.searchsorted(self.leaders, np.arange(self.nobody), side="right") - 1
        if (cards := len(self.leaders) + self.extra_cards[self.leaders].sum()) > MOST_CARDS:
            raise InputError(f"a round would deal {cards} cards, and the limit is {MOST_CARDS}")
        self._set_defences()
        self.arms = Arms(sides, self.width, setting)
        self._set_tactics()
        self._set_tests()
        self._set_table()

    def _column(self, of: Callable[[Character], object]) -> Array:
        return self._padded([of(each) for each in self.characters])

    def _padded(self, values: Sequence[object]) -> Array:
        column = np.array(values)
        column = np.concatenate(
            [column, np.zeros_like(column[:1]).repeat(self.width - self.nobody, axis=0)]
        )
        return column.astype(np.int16) if column.dtype.kind == "i" else column

    def _set_abilities(self) -> None:
        """For each moment, the effects that anyone has, each with a column of who."""
        self.abilities: list[tuple[Ability, ...]] = [abilities_of(each) for each in self.characters]
        self.effects_in_play: dict[str, list[tuple[Any, Array]]] = {}
        for ability in sorted({*chain(*self.abilities)}, key=lambda each: each.name):
            has = self._padded([ability in own for own in self.abilities])
            for moment in ability.moments:
                self.effects_in_play.setdefault(moment, []).append((getattr(ability, moment), has))
        self.asks_after_hit = any(
            callable(effect)
            for moment in self.effects_in_play.keys() - _NEVER_AFTER_A_HIT
            for effect, _ in self.effects_in_play[moment]
        )
        self.ignored_wound_penalty = self._padded(list(map(ignored_wound_penalty, self.abilities)))
        self.extra_cards = self._padded([sum(a.extra_cards for a in own) for own in self.abilities])
        # Cards are numbered four to a rank, from the twos.
        redraws = [max([1, *(a.redraws_up_to for a in own)]) for own in self.abilities]
        self.least_card = self._padded([4 * (rank - 1) for rank in redraws])

    def _set_defences(self) -> None:
        column, rules = self._column, self.rules
        dice = column(lambda each: [_sides_and_modifier(die_of(each, trait)) for trait in TRAITS])
        self.sides, self.modifier = np.ascontiguousarray(dice.transpose(2, 0, 1))
        self.wounds, self.fatigue = column(lambda c: c.wounds), column(lambda c: c.fatigue)
        self.most_wounds = column(most_wounds)
        known = [fresh(each) for each in self.characters]
        self.fixed = {name: self._padded([getattr(k, name) for k in known]) for name in FIXED}
        usual = self.wild_card * np.where(
            self.side == HEROES, rules.hero_bennies, rules.villain_bennies
        )
        given = column(lambda each: -1 if each.bennies is None else each.bennies)
        self.bennies = np.where(given < 0, usual, given)
        self.game_masters_bennies = int((self.wild_card & (self.side == HEROES)).sum())

    def _set_tactics(self) -> None:
        def place(each: Character, part: str) -> int:
            choice = getattr(each.tactic, part)
            return 0 if callable(choice) else CHOICES[part].index(choice)

        self.choices = {part: self._column(lambda c, f=part: place(c, f)) for part in CHOICES}  # type: ignore[misc]
        self.own_choices = {
            part: [
                (who, getattr(each.tactic, part))
                for who, each in enumerate(self.characters)
                if callable(getattr(each.tactic, part))
            ]
            for part in CHOICES
        }
        self.attacks = self._column(lambda each: each.tactic.attacks)
        self.plans = self._column(lambda each: each.tactic.plan != "attack")
        self.anyone_plans = bool(self.plans.any())
        self.possible_choices = {
            (part, name)
            for part, names in CHOICES.items()
            for place, name in enumerate(names)
            if self.own_choices[part] or place in self.choices[part][: self.nobody]
        }
        # Whom each would help: the ally that it names, or else the first that fights for itself.
        self.helps = np.zeros((self.width, self.width), np.int8)
        fights = self._column(lambda each: each.tactic.plan not in ("test-for-ally", "support"))
        for who, each in enumerate(self.characters):
            allies = self.allied[who] & (np.arange(self.width) != who)
            self.helps[who] = allies & fights
            if each.tactic.ally is not None:
                names = {self.characters[place].name for place in np.flatnonzero(allies)}
                named = one_of(f"ally of {each.name}", each.tactic.ally, sorted(names))
                self.helps[who, allies & self._column(lambda other, n=named: other.name == n)] = 2  # type: ignore[misc]

    def _set_tests(self) -> None:
        """For each tester and foe, the skills that it can use, in order, and what resists them."""
        self.tester, self.testers = np.cumsum(self.plans) - 1, int(self.plans.sum())
        skills = {who: skills_to_test(self.characters[who]) for who in np.flatnonzero(self.plans)}
        shape = self.width, self.width, max(map(len, skills.values()), default=1)
        self.skill_count = np.zeros(shape[:2], np.int16)
        self.test_skill, self.test_resist = np.zeros(shape, np.intp), np.zeros(shape, np.intp)
        self.support_skill = self._column(lambda each: TRAITS.index(skills_to_test(each)[0]))
        for who, own in skills.items():
            for foe, other in enumerate(self.characters):
                usable = [s for s in own if not is_immune(self.abilities[foe], s)]
                self.skill_count[who, foe] = len(usable)
                for number, skill in enumerate(usable):
                    weakest = _weakest(self.characters[who], skill, other, self.rules)
                    self.test_skill[who, foe, number] = TRAITS.index(skill)
                    self.test_resist[who, foe, number] = TRAITS.index(weakest)

    def _set_table(self) -> None:
        """Each effect, by result, whether the tester is hurt, and whether it has had it before."""
        rules, self.results = self.rules, table_results(self.rules)
        self.effect_names = tuple(Effects.model_fields)
        self.effects = np.zeros((len(self.effect_names), len(self.results), 2, 2), np.bool_)
        for result, hurt, again in np.ndindex(self.effects.shape[1:]):
            named = effects_of(self.results[result], bool(hurt), rules.setback, rules, bool(again))
            self.effects[:, result, hurt, again] = [name in named for name in self.effect_names]


def _sides_and_modifier(die: Die) -> tuple[int, int]:
    """A flat Trait goes by an even number of sides that no die has."""
    return die if die.sides else (_FLAT + 2 * die.modifier, 0)


def die_with(sides: int) -> Die:
    """The die that a number in `Lineup.sides` stands for."""
    return Die(sides) if sides < _FLAT else Die(0, (sides - _FLAT) // 2)


def _weakest(tester: Character, skill: str, foe: Character, rules: Rules) -> str:
    """The attribute that the tester would have the foe resist with."""

    def twice_the_mean(attribute: str) -> int:
        """Near enough to rank two attributes."""
        tested = Situation(fresh(foe), fresh(tester), *map(TRAITS.index, (attribute, skill)))
        die = die_of(foe, attribute)
        return die.sides + 2 * (die.modifier + int(resist_modifier(tested, rules)))

    attributes = could_be_resisted_by(skill, abilities_of(tester))
    return min(attributes, key=twice_the_mean) if len(attributes) > 1 else attributes[0]
