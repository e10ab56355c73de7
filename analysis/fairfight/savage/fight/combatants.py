"""An encounter's combatants as columns, with all that never changes during a fight."""

from collections.abc import Callable, Sequence

import numpy as np

from fairfight.common.errors import InputError, one_of
from fairfight.engine.rows import Array
from fairfight.savage.characters.character import (
    MOST_COMBATANTS,
    Character,
    die_of,
    most_wounds,
    tricks_of,
)
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight.attack_tables import Arms
from fairfight.savage.fight.setting import Setting
from fairfight.savage.rules.table import effects_of, table_results
from fairfight.savage.rules.trait import Die
from fairfight.savage.rulesets.ruleset import Effects
from fairfight.savage.words import EDGES, RESISTED_BY, TRAITS

HEROES, VILLAINS = 0, 1
MOST_CARDS = 36  # with Quick's redraws, a round then never needs more than the deck
EDGE_BONUS = 2
_FLAT = 22  # past the sides of any die


class Cast:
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
        edges = self._column(lambda each: [edge in each.edges for edge in EDGES])
        self.has = dict(zip(EDGES, np.ascontiguousarray(edges.T), strict=True))
        # Each Wild Card draws a card, and so does each group of Extras.
        self.leaders = [
            place for place, (_, each, n) in enumerate(places) if each.wild_card or n == 0
        ]
        self.group = np.searchsorted(self.leaders, np.arange(self.nobody), side="right") - 1
        if (cards := len(self.leaders) + self.has["Level Headed"][self.leaders].sum()) > MOST_CARDS:
            raise InputError(f"a round would deal {cards} cards, and the limit is {MOST_CARDS}")
        self._set_defences()
        self.arms = Arms(sides, self.width, setting)
        self._set_tactics()
        self._set_tests()
        self._set_table()

    def _column(self, of: Callable[[Character], object]) -> Array:
        column = np.array([of(each) for each in self.characters])
        column = np.concatenate(
            [column, np.zeros_like(column[:1]).repeat(self.width - self.nobody, axis=0)]
        )
        return column.astype(np.int16) if column.dtype.kind == "i" else column

    def _set_defences(self) -> None:
        column, has, rules = self._column, self.has, self.rules
        dice = column(lambda each: [_sides_and_modifier(die_of(each, trait)) for trait in TRAITS])
        self.sides, self.modifier = np.ascontiguousarray(dice.transpose(2, 0, 1))
        self.wounds, self.fatigue = column(lambda c: c.wounds), column(lambda c: c.fatigue)
        self.most_wounds = column(most_wounds)
        self.numb = has["Undead"] | has["Construct"]
        self.recovery = EDGE_BONUS * (has["Combat Reflexes"].astype(np.int16) + self.numb)
        usual = self.wild_card * np.where(
            self.side == HEROES, rules.hero_bennies, rules.villain_bennies
        )
        given = column(lambda each: -1 if each.bennies is None else each.bennies)
        self.bennies = np.where(given < 0, usual, given)
        self.game_masters_bennies = int((self.wild_card & (self.side == HEROES)).sum())

    def _set_tactics(self) -> None:
        def place(each: Character, field: str) -> int:
            choice = getattr(each.tactic, field)
            return 0 if callable(choice) else CHOICES[field].index(choice)

        self.choices = {field: self._column(lambda c, f=field: place(c, f)) for field in CHOICES}  # type: ignore[misc]
        self.own_choices = {
            field: [
                (who, getattr(each.tactic, field))
                for who, each in enumerate(self.characters)
                if callable(getattr(each.tactic, field))
            ]
            for field in CHOICES
        }
        self.attacks = self._column(lambda each: each.tactic.attacks)
        self.plans = self._column(lambda each: each.tactic.plan != "attack")
        self.anyone_plans = bool(self.plans.any())
        self.possible_choices = {
            (field, name)
            for field, names in CHOICES.items()
            for place, name in enumerate(names)
            if self.own_choices[field] or place in self.choices[field][: self.nobody]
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
        skills = {who: tricks_of(self.characters[who]) for who in np.flatnonzero(self.plans)}
        shape = self.width, self.width, max(map(len, skills.values()), default=1)
        self.tricks = np.zeros(shape[:2], np.int16)
        self.trick_skill, self.trick_resist = np.zeros(shape, np.intp), np.zeros(shape, np.intp)
        self.support_skill = self._column(lambda each: TRAITS.index(tricks_of(each)[0]))
        for who, own in skills.items():
            for foe, other in enumerate(self.characters):
                usable = [s for s in own if not (s == "Intimidation" and self.has["Fearless"][foe])]
                self.tricks[who, foe] = len(usable)
                for number, skill in enumerate(usable):
                    resists = [RESISTED_BY[skill]]
                    resists += ["Smarts"] * bool(skill == "Fighting" and self.has["Feint"][who])
                    weakest = min(resists, key=lambda name: _resistance(other, name))
                    self.trick_skill[who, foe, number] = TRAITS.index(skill)
                    self.trick_resist[who, foe, number] = TRAITS.index(weakest)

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
    """The die that a number in `Cast.sides` stands for."""
    return Die(sides) if sides < _FLAT else Die(0, (sides - _FLAT) // 2)


def _resistance(character: Character, attribute: str) -> int:
    """Twice the mean, near enough to rank two attributes."""
    die = die_of(character, attribute)
    willed = attribute == "Smarts" and "Strong Willed" in character.edges
    return die.sides + 2 * (die.modifier + EDGE_BONUS * willed)
