"""An encounter's combatants as columns, with all that never changes during a fight."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from fairfight.common.errors import InputError, one_of
from fairfight.engine.rows import Array
from fairfight.savage.abilities import Ability
from fairfight.savage.abilities.kinds import kinds_named
from fairfight.savage.abilities.situation import FIXED, Situation
from fairfight.savage.characters.character import (
    MOST_COMBATANTS,
    Character,
    abilities_of,
    arcane_skill_of,
    die_of,
    fresh,
    most_wounds,
    power_points_of,
    scale_of,
    skills_to_test,
    usual_weapon,
)
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight.attack_tables import STEPS, Arms
from fairfight.savage.fight.planning.plans import Plans
from fairfight.savage.fight.planning.stances import matchups_of
from fairfight.savage.fight.planning.styles import OFF_HAND
from fairfight.savage.fight.setting import Setting
from fairfight.savage.rules.fighter import NO_FOE, ignored_wound_penalty
from fairfight.savage.rules.table import effects_of, table_results
from fairfight.savage.rules.testing import (
    could_be_resisted_by,
    could_resist_with,
    is_immune,
    resist_modifier,
)
from fairfight.savage.rules.trait import Die, half_of, stepped, steps_above_d4
from fairfight.savage.rulesets.ruleset import Effects, Rules
from fairfight.savage.words import ATTRIBUTES, TRAITS

HEROES, VILLAINS = 0, 1
MOST_CARDS = 36  # with any redraws, a round then never needs more than the deck
_FLAT = 22  # past the sides of any die


class Lineup:
    """Each column has one more place, the last, for `nobody`."""

    def __init__(self, sides: Sequence[Sequence[Character]], setting: Setting) -> None:
        self.setting, self.rules = setting, setting.rules
        called = (
            each.summons.count * each.count for side in sides for each in side if each.summons
        )
        self.nobody = sum(each.count for side in sides for each in side) + sum(called)
        if self.nobody > MOST_COMBATANTS:
            raise InputError(
                f"there are {self.nobody} combatants, and the limit is {MOST_COMBATANTS}"
            )
        self.width = self.nobody + 1
        # Each one's part in a set of combatants, which is an integer of as few bytes as will do.
        bits = [1 << who for who in range(self.nobody)]
        self.bit = np.array([*bits, 0], np.min_scalar_type(sum(bits)))
        self.matchups = matchups_of(sides, setting)
        self._set_places(sides)
        self._set_abilities()
        self._set_cards()
        self.plans = Plans(self.matchups)
        self.arms = Arms(self.plans, self.number)
        self._set_defences()
        self._set_foes()
        self._set_tactics()
        self._set_tests()
        self._set_table()

    def _set_places(self, sides: Sequence[Sequence[Character]]) -> None:
        kinds = self.matchups.characters
        places = [(number, n) for number, each in enumerate(kinds) for n in range(each.count)]
        self.number = np.array([number for number, _ in places] + [len(kinds)])
        self.characters = [kinds[number] for number, _ in places]
        self.names = [kinds[k].name + f" {n + 1}" * (kinds[k].count > 1) for k, n in places]
        self.side = np.where(self.number < len(kinds), self.number >= self.matchups.heroes, -1)
        self.villain = self.side == VILLAINS
        self.heroes = int((self.side == HEROES).sum())  # who have the first places
        self.allied = self.side[:, None] == self.side
        self.wild_card = self._column(lambda each: each.wild_card)
        name = self._column(lambda each: each.name)
        self.kin = self.allied & (name[:, None] == name)
        self.first_of_kind = np.unique(self.kin[: self.nobody].argmax(axis=1))
        # A summoned creature is out until it is called, and its side does not stand or fall by it.
        self.summoner = np.full(self.width, self.nobody)
        for first, side in zip((0, self.matchups.heroes), sides, strict=True):
            callers = [first + place for place, each in enumerate(side) if each.summons]
            for number, caller in enumerate(callers, first + len(side)):
                by = np.flatnonzero(self.number == caller)
                self.summoner[self.number == number] = by.repeat(kinds[number].count // len(by))
        self.counts = (self.side >= 0) & (self.summoner == self.nobody)
        self.anyone_summons = bool((self.summoner < self.nobody).any())

    def _set_cards(self) -> None:
        """Each Wild Card draws a card, and so does each group of Extras."""
        first = np.diff(self.number, prepend=-1) > 0
        self.leaders = np.flatnonzero(self.counts & (self.wild_card | first)).tolist()
        acts_with = np.where(self.counts, np.arange(self.width), self.summoner)[: self.nobody]
        self.group = np.searchsorted(self.leaders, acts_with, side="right") - 1
        if (cards := len(self.leaders) + self.extra_cards[self.leaders].sum()) > MOST_CARDS:
            raise InputError(f"a round would deal {cards} cards, and the limit is {MOST_CARDS}")

    def _column(self, of: Callable[[Character], object]) -> Array:
        return self._padded([of(each) for each in self.characters])

    def _padded(self, values: Sequence[object]) -> Array:
        column = np.array(values)
        column = np.concatenate([column, np.zeros_like(column[:1])])
        return column.astype(np.int16) if column.dtype.kind == "i" else column

    def set_of(self, chosen: Array) -> Array:
        """Those who are chosen along the last axis."""
        return np.asarray((chosen * self.bit).sum(axis=-1, dtype=self.bit.dtype))

    def total(self, moment: str) -> Array:
        """For each combatant, what its abilities add up to at a moment that is settled."""
        return self._padded([sum(getattr(each, moment) for each in own) for own in self.abilities])

    def _set_abilities(self) -> None:
        of_kinds = [abilities_of(each) for each in self.matchups.characters]
        self.abilities: list[tuple[Ability, ...]] = [
            of_kinds[n] for n in self.number[: self.nobody]
        ]
        self.who_has = {
            ability: self._padded([ability in own for own in self.abilities])
            for ability in dict.fromkeys(chain(*of_kinds))
        }
        self.ignored_wound_penalty = self._padded(list(map(ignored_wound_penalty, self.abilities)))
        self.extra_cards = self.total("extra_cards")
        # Cards are numbered four to a rank, from the twos.
        redraws = [max([1, *(a.redraws_up_to for a in own)]) for own in self.abilities]
        self.least_card = self._padded([4 * (rank - 1) for rank in redraws])

    def _set_defences(self) -> None:
        column, rules = self._column, self.rules
        dice = column(lambda each: [_sides_and_modifier(die_of(each, trait)) for trait in TRAITS])
        self.sides, self.modifier = np.ascontiguousarray(dice.transpose(2, 0, 1))
        self.wounds, self.fatigue = column(lambda c: c.wounds), column(lambda c: c.fatigue)
        self.most_wounds = column(most_wounds)
        if any(each.die_steps for each in self.plans.lastings):
            dice = column(
                lambda each: [
                    [_sides_and_modifier(stepped(die_of(each, trait), steps)) for steps in STEPS]
                    for trait in TRAITS
                ]
            )
            self.stepped_sides, self.stepped_modifier = dice.reshape(-1, 2).T.copy()
            halves = column(
                lambda each: [
                    [half_of(stepped(die, steps)) - half_of(die) for steps in STEPS]
                    for die in (die_of(each, trait) for trait in TRAITS)
                ]
            )
            self.stepped_half = halves.ravel()
        known = [fresh(each) for each in self.matchups.characters]
        self.fixed: dict[str, Array] = {
            name: np.array([getattr(each, name) for each in (*known, NO_FOE)])[self.number]
            for name in FIXED
        }
        self.power_points = column(power_points_of)
        self.chooses = np.array([*(bool(r.options) for r in self.plans.repertoires), False])[
            self.number
        ]
        self.anyone_chooses = bool(self.chooses.any())
        self.durations = 1 + self.total("durations")
        self.bleeds = self.total("never_bleeds") == 0
        heals = [[a.regenerates for a in own if a.regenerates] for own in self.abilities]
        self.regenerates = self._padded([bool(each) for each in heals])
        self.rises = self._padded([any(way.when_down for way in each) for each in heals])
        unless = ([kind for way in each for kind in way.unless] for each in (*heals, []))
        self.unhealed = np.array([kinds_named(*each) for each in unless])
        revives = self.rises.any() or self.plans.may_befall("healed", "tended")
        # One who has fallen still rolls its lingering damage, and against a dispel.
        lingers = any(o.action.lingering for each in self.plans.repertoires for o in each.options)
        self.the_fallen_matter = revives or lingers or self.plans.may_befall("dispelled")
        self.scale = column(scale_of)
        self.arcane_skill = column(lambda each: TRAITS.index(arcane_skill_of(each)))
        self.steps_above_d4 = column(
            lambda each: [steps_above_d4(die_of(each, a)) for a in ATTRIBUTES]
        )
        self.has_off_hand = self.arms.who_has(OFF_HAND)
        self.cover = column(lambda each: each.cover * (not usual_weapon(each).two_handed))
        usual = np.where(self.side == HEROES, rules.hero_bennies, rules.villain_bennies)
        usual = self.wild_card * np.maximum(usual + self.total("bennies"), 0)
        given = column(lambda each: -1 if each.bennies is None else each.bennies)
        self.bennies = np.where(given < 0, usual, given)
        self.game_masters_bennies = int(
            (self.wild_card & self.counts & (self.side == HEROES)).sum()
        )

    def _set_foes(self) -> None:
        """For each combatant, sets of others, by the blow that it has at them while it is free."""
        arms = self.arms
        melee, out_of_reach, harms = (
            table[: arms.plane].reshape(self.width, -1)
            for table in (arms.melee, arms.out_of_reach, arms.harms)
        )
        self.everyone, self.wild_cards = self.set_of(self.side >= 0), self.set_of(self.wild_card)
        self.foes = self.set_of(~self.allied)
        self.reaches = self.set_of(~self.allied & ~out_of_reach)
        self.closes_with, self.harms = self.set_of(melee), self.set_of(harms)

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
        self.has_plan = self._column(lambda each: each.tactic.plan != "attack")
        self.anyone_plans = bool(self.has_plan.any())
        self.possible_choices = {
            (part, name)
            for part, names in CHOICES.items()
            for place, name in enumerate(names)
            if self.own_choices[part] or place in self.choices[part][: self.nobody]
        }
        # Whom each would help: the ally that it names, or else the first that fights for itself.
        self.helps, self.named_allies = np.zeros((2, self.width), self.bit.dtype)
        fights = self._column(lambda each: each.tactic.plan not in ("test-for-ally", "support"))
        for who, each in enumerate(self.characters):
            allies = self.allied[who] & (np.arange(self.width) != who)
            self.helps[who] = self.set_of(allies & fights)
            if each.tactic.ally is not None:
                names = {self.characters[place].name for place in np.flatnonzero(allies)}
                named = one_of(f"ally of {each.name}", each.tactic.ally, sorted(names))
                is_named = self._padded([other.name == named for other in self.characters])
                self.named_allies[who] = self.set_of(allies & is_named)

    def _set_tests(self) -> None:
        """For each tester and foe, the skills that it can use, in order, and what resists them."""
        self.tester, self.testers = np.cumsum(self.has_plan) - 1, int(self.has_plan.sum())
        skills = {
            who: skills_to_test(self.characters[who]) for who in np.flatnonzero(self.has_plan)
        }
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

    def best_for(attribute: str) -> str:
        open_to_it = could_resist_with(skill, attribute, abilities_of(foe))
        return max(open_to_it, key=twice_the_mean) if len(open_to_it) > 1 else attribute

    asked = could_be_resisted_by(skill, abilities_of(tester), abilities_of(foe))
    attributes = list(map(best_for, asked))
    return min(attributes, key=twice_the_mean) if len(attributes) > 1 else attributes[0]
