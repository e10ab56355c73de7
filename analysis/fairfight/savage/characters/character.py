"""A Wild Card, or a group of like Extras."""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self, TypeVar

import numpy as np

from fairfight.common.display import Card, printable
from fairfight.common.errors import one_of, unknown, whole_number, yes_or_no
from fairfight.savage.abilities import Ability, find, in_force, modelled
from fairfight.savage.abilities.registry import has_no_bearing
from fairfight.savage.abilities.situation import Situation, added
from fairfight.savage.characters.stat_blocks.stat_block import read_block
from fairfight.savage.characters.stat_blocks.text import tidied
from fairfight.savage.characters.tactic import Tactic, settle_tactic
from fairfight.savage.rules.fighter import NO_FOE, KnownFighter
from fairfight.savage.rules.trait import Die
from fairfight.savage.rules.weapon import UNARMED, Weapon
from fairfight.savage.words import RESISTED_BY, TRAITS, known_as, spelling

MOST_COMBATANTS = 63
UNSKILLED = Die(4, -2)
GARGANTUAN = 12  # the least Size
_LIMITS = {
    "count": (1, MOST_COMBATANTS - 1),
    "parry": (0, 100),
    "toughness": (0, 100),
    "size": (-4, 30),
    "fatigue": (0, 2),
}
_FLAGS = ("wild_card", "heavy_armor", "shield")
_OPEN_FIELDS = (*_LIMITS, *_FLAGS, "name", "armor", "wounds", "bennies", "tactic")


@dataclass(frozen=True, kw_only=True, repr=False)
class Character:
    """A Wild Card, or a group of like Extras. Make one with `parse`, and vary it with `replace`.

    Parameters
    ----------
    name : str
        For logs and notes.
    traits : tuple
        Each attribute and skill, with its die.
    parry : int
        With its usual weapon in hand, which is its tactic's if that names one.
    toughness, armor : int
        Its Toughness, and the Armor within that.
    size : int
        From -4 to 30.
    wild_card : bool
        Or else it is an Extra.
    count : int
        How many there are.
    edges : tuple of str
        The Edges and abilities that are modelled.
    weapons : tuple
        Its weapons and natural attacks.
    unmodelled : tuple of str
        What it has that could change a fight, and is left out.
    wounds, fatigue : int
        What it starts with.
    bennies : int, optional
        By default the ruleset's number for a Wild Card, and none for an Extra.
    tactic : Tactic, dict or str
        How it fights, or just its plan.
    heavy_armor : bool
        Only a Heavy Weapon harms it.
    shield : bool
        It has one, so it is never an Unarmed Defender.
    notes : tuple of str
        On how its block was read.

    Examples
    --------
    >>> from fairfight.savage import Character
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> guard.name, guard.parry, guard.wild_card
    ('Guard', 5, False)
    """

    name: str
    traits: tuple[tuple[str, Die], ...]
    parry: int
    toughness: int
    armor: int = 0
    size: int = 0
    wild_card: bool = False
    count: int = 1
    edges: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    unmodelled: tuple[str, ...] = ()
    wounds: int = 0
    fatigue: int = 0
    bennies: int | None = None
    tactic: Tactic = field(default_factory=Tactic)
    heavy_armor: bool = False
    shield: bool = False
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name, limits in _LIMITS.items():
            vars(self)[name] = whole_number(name, getattr(self, name), *limits)
        for name in _FLAGS:
            vars(self)[name] = yes_or_no(name, getattr(self, name))
        vars(self)["armor"] = whole_number("armor", self.armor, 0, self.toughness)
        vars(self).update(
            tactic=settle_tactic(self.tactic),
            name=str(self.name),
            wounds=whole_number("wounds", self.wounds, 0, most_wounds(self)),
            bennies=None if self.bennies is None else whole_number("bennies", self.bennies, 0, 20),
        )
        usual_weapon(self)

    @classmethod
    def parse(cls, block: str, **changes: Any) -> Self:
        """Read a stat block in the printed format.

        Parameters
        ----------
        block : str
            As pasted from a book.
        **changes
            As for `replace`.

        Examples
        --------
        >>> from fairfight.savage import Character
        >>> guard = Character.parse(
        ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
        ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
        ... )
        >>> [weapon.name for weapon in guard.weapons]
        ['Spear']
        """
        return character_of(cls, {"name": "Unnamed"} | read_block(block)).replace(**changes)

    def replace(self, **changes: Any) -> Self:
        """A copy with some things changed. Parry and Toughness follow what they are made of.

        Parameters
        ----------
        **changes
            A field, a die (``taunt="d10"``), an Edge (``quick=True``), or a part of its tactic
            such as ``tactic.on_raise``.

        Examples
        --------
        >>> from fairfight.savage import Character
        >>> guard = Character.parse(
        ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
        ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
        ... )
        >>> risen = guard.replace(vigor="d8", undead=True)
        >>> risen.toughness, risen.edges
        (8, ('Undead',))
        """
        dice, edges, fields, parts = dict(self.traits), set(self.edges), {}, {}
        for name, value in changes.items():
            if name in _OPEN_FIELDS:
                fields[name] = value
            elif name.startswith("tactic."):
                parts[name.removeprefix("tactic.")] = value
            elif trait := known_as(name, TRAITS):
                dice[trait] = Die.parse(value, f"the die of {trait}")
            elif (edge := find(name)) and edge.modelled:
                edges = edges | {edge.name} if yes_or_no(name, value) else edges - {edge.name}
            else:
                names = (*TRAITS, *(each.name for each in modelled()))
                known = (each.lower().replace(" ", "_") for each in names)
                raise unknown("field of a character", name, [*_OPEN_FIELDS, *known])
        old, new = _defences(dict(self.traits), self.edges), _defences(dice, edges)
        defter, tougher = new[0] - old[0], new[1] - old[1]
        for name in fields.keys() & {"size", "armor"}:
            tougher += whole_number(name, fields[name], -4, 100) - getattr(self, name)
        fields.setdefault("toughness", self.toughness + tougher)
        tactic = settle_tactic(fields.get("tactic", self.tactic)).replace(**parts)
        fields["tactic"], notes = _with_weapon_found(tactic, self)
        fields["notes"] = (*notes, *self.notes)
        traits = tuple((name, dice[name]) for name in TRAITS if name in dice)
        changed = dataclasses.replace(self, traits=traits, edges=tuple(sorted(edges)), **fields)
        if "parry" in fields:
            return changed
        return dataclasses.replace(changed, parry=parry_with(self, usual_weapon(changed)) + defter)

    def __str__(self) -> str:
        parts = [f"{name} {die}" for name, die in self.traits]
        parts += [
            f"Parry {self.parry}",
            f"Toughness {self.toughness}{f' ({self.armor})' * bool(self.armor)}",
        ]
        parts += [
            f"{name.title()} {getattr(self, name)}"
            for name in ("size", "wounds", "fatigue")
            if getattr(self, name)
        ]
        parts += [f"Bennies {self.bennies}"] * (self.bennies is not None)
        return f"{title_of(self)}: {', '.join([*parts, *self._features])}"

    def __repr__(self) -> str:
        return printable(f"<Character {self}>")

    def _repr_html_(self) -> str:
        numbers = {**dict(self.traits), "Parry": self.parry, "Toughness": self.toughness}
        table = list(numbers), [[(str(value), "") for value in numbers.values()]]
        lines = [", ".join(self._features)]
        notes = [f"Not modelled: {', '.join(self.unmodelled)}."] * bool(self.unmodelled)
        return Card(title_of(self), lines, table, notes).html()

    @property
    def _features(self) -> list[str]:
        return [*self.edges, *["Heavy Armor"] * has_heavy_armor(self), str(usual_weapon(self))]


_Kind = TypeVar("_Kind", bound=Character)


def character_of(kind: type[_Kind], fields: dict[str, Any]) -> _Kind:
    """From what a stat block's lines gave, working out Parry and Toughness if they did not."""
    dice, edges = fields["traits"], tuple(sorted(set(fields["edges"])))
    parry, toughness = _defences(dice, edges)
    toughness += fields.get("size", 0) + fields.get("armor", 0)
    derived: dict[str, Any] = {"parry": parry, "toughness": toughness}
    listed: dict[str, Any] = {
        name: tuple(dict.fromkeys(fields.get(name, ())))
        for name in ("weapons", "unmodelled", "notes")
    }
    traits = tuple((name, dice[name]) for name in TRAITS if name in dice)
    listed |= {"traits": traits, "edges": edges}
    bare = kind(**(derived | fields | listed))
    return dataclasses.replace(bare, parry=max(0, bare.parry + usual_weapon(bare).parry))


def _defences(dice: dict[str, Die], edges: Iterable[str]) -> tuple[int, int]:
    """Parry and Toughness, before weapons, Size and Armor."""
    abilities = in_force(edges)
    return (
        2 + _half(dice.get("Fighting")) + sum(each.parry for each in abilities),
        2 + _half(dice["Vigor"]) + sum(each.toughness for each in abilities),
    )


def _with_weapon_found(tactic: Tactic, character: Character) -> tuple[Tactic, tuple[str, ...]]:
    """Settle a tactic's weapon that is named as it is printed, and give any note on that."""
    wanted, names = tactic.weapon, [weapon.name for weapon in character.weapons]
    if not isinstance(wanted, str) or wanted.strip().casefold() in map(str.casefold, names):
        return tactic, ()
    plain = spelling(tidied(wanted).removeprefix("or "))
    if found := [name for name in names if spelling(name) == plain]:
        return tactic.replace(weapon=found[0]), ()
    if plain in map(spelling, character.unmodelled) or has_no_bearing(plain):
        note = f"Its tactic's weapon, {wanted}, is no ordinary attack, so it chooses its own."
        return tactic.replace(weapon=None), (note,)
    return tactic, ()


def title_of(character: Character, worded: Callable[[Tactic], str] = str) -> str:
    kind = "Wild Card" if character.wild_card else "Extra"
    count = f"{character.count} × " * (character.count > 1)
    return f"{count}{character.name} ({kind}; {worded(character.tactic)})"


def abilities_of(character: Character) -> tuple[Ability, ...]:
    return in_force(character.edges)


def fresh(character: Character) -> KnownFighter:
    """As abilities see it before a fight: unhurt, and in no state."""
    numbers = character.size, character.parry, character.toughness, character.armor
    flags = has_heavy_armor(character), character.shield
    return _fresh(abilities_of(character), character.wild_card, *numbers, *flags)


@lru_cache(maxsize=256)
def _fresh(abilities: tuple[Ability, ...], *fixed: int) -> KnownFighter:
    """`fixed` is in the order of `KnownFighter`'s fields."""
    values = (np.bool_(each) if isinstance(each, bool) else np.int16(each) for each in fixed)
    return KnownFighter(abilities, *values)


def die_of(character: Character, trait: str) -> Die:
    return dict(character.traits).get(trait, UNSKILLED)


def most_wounds(character: Character) -> int:
    """It is out at the next one."""
    more = int(added("wound_limit", Situation(fresh(character), NO_FOE)))
    return max(0, 3 * character.wild_card + _largeness(character) + more)


def scale_of(character: Character) -> int:
    return {-4: -6, -3: -4, -2: -2}.get(character.size, 0) + 2 * _largeness(character)


def has_heavy_armor(character: Character) -> bool:
    return character.heavy_armor or character.size >= GARGANTUAN


def usual_weapon(character: Character) -> Weapon:
    """The tactic's; or else the one of its best skill, then melee, then of the most damage."""
    if character.tactic.weapon is not None:
        weapons = {weapon.name: weapon for weapon in (*character.weapons, UNARMED)}
        return weapons[one_of(f"weapon of {character.name}", character.tactic.weapon, weapons)]

    def worth(weapon: Weapon) -> tuple[int, bool, int]:
        damage = weapon.damage_with(die_of(character, "Strength"))
        twice_the_mean = sum(damage.dice) + len(damage.dice) + 2 * damage.modifier
        return sum(die_of(character, weapon.skill)), weapon.melee, twice_the_mean

    return max(character.weapons or [UNARMED], key=worth)


def parry_with(character: Character, weapon: Weapon) -> int:
    return max(0, character.parry - usual_weapon(character).parry + weapon.parry)


def skills_to_test(character: Character) -> tuple[str, ...]:
    """The skills that it Tests with, in order. The first also Supports."""
    ranked = sorted(RESISTED_BY, key=lambda skill: -sum(die_of(character, skill)))
    good = [skill for skill in ranked[:3] if sum(die_of(character, skill)) >= 6]
    return character.tactic.skills or tuple(good or ranked[:1])


def _largeness(character: Character) -> int:
    return sum(character.size >= size for size in (4, 8, GARGANTUAN))


def _half(die: Die | None) -> int:
    return 0 if die is None or die == UNSKILLED else (die.sides + die.modifier) // 2
