"""A Wild Card, or a group of like Extras."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Self

from fairfight.common.display import Card, printable
from fairfight.common.errors import one_of, unknown, whole_number, yes_or_no
from fairfight.savage.characters.stat_blocks.stat_block import read_block
from fairfight.savage.characters.tactic import Tactic, settle_tactic
from fairfight.savage.rules.trait import Die
from fairfight.savage.rules.weapon import UNARMED, Weapon
from fairfight.savage.words import EDGES, RESISTED_BY, TRAITS, known_as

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
    """Make one with `Character.parse`, and vary it with `replace`.

    `wounds` and `fatigue` are what it starts with; `bennies` is the ruleset's number if None.
    `parry` is that with its usual weapon in hand, which is its tactic's if that names one.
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
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how its block was read

    def __post_init__(self) -> None:
        for name, limits in _LIMITS.items():
            vars(self)[name] = whole_number(name, getattr(self, name), *limits)
        for name in _FLAGS:
            vars(self)[name] = yes_or_no(name, getattr(self, name))
        vars(self).update(
            tactic=settle_tactic(self.tactic),
            name=str(self.name),
            armor=whole_number("armor", self.armor, 0, self.toughness),
            wounds=whole_number("wounds", self.wounds, 0, most_wounds(self)),
            bennies=None if self.bennies is None else whole_number("bennies", self.bennies, 0, 20),
        )
        usual_weapon(self)

    @classmethod
    def parse(cls, block: str, **changes: Any) -> Self:
        """Read a stat block in the printed format. `changes` are as for `replace`."""
        return cls._of({"name": "Unnamed"} | read_block(block)).replace(**changes)

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        """From what a stat block's lines gave, working out Parry and Toughness if they did not."""
        dice, edges = fields["traits"], tuple(sorted(set(fields["edges"])))
        toughness = 2 + _half(dice["Vigor"]) + fields.get("size", 0) + fields.get("armor", 0)
        derived: dict[str, Any] = {
            "parry": 2 + _half(dice.get("Fighting")),
            "toughness": toughness + 2 * ("Undead" in edges),
        }
        listed: dict[str, Any] = {
            name: tuple(dict.fromkeys(fields.get(name, ())))
            for name in ("weapons", "unmodelled", "notes")
        }
        traits = tuple((name, dice[name]) for name in TRAITS if name in dice)
        listed |= {"traits": traits, "edges": edges}
        bare = cls(**(derived | fields | listed))
        return dataclasses.replace(bare, parry=max(0, bare.parry + usual_weapon(bare).parry))

    def replace(self, **changes: Any) -> Self:
        """Change a field, a die (`taunt="d10"`), an Edge (`quick=True`) or `tactic.on_raise`, say.

        Fighting and the weapon move Parry, and Vigor, Size, Armor and Undead move Toughness.
        """
        dice, edges, fields, parts = dict(self.traits), set(self.edges), {}, {}
        for name, value in changes.items():
            if name in _OPEN_FIELDS:
                fields[name] = value
            elif name.startswith("tactic."):
                parts[name.removeprefix("tactic.")] = value
            elif trait := known_as(name, TRAITS):
                dice[trait] = Die.parse(value, f"the die of {trait}")
            elif edge := known_as(name, EDGES):
                edges = edges | {edge} if yes_or_no(name, value) else edges - {edge}
            else:
                known = (each.lower().replace(" ", "_") for each in (*TRAITS, *EDGES))
                raise unknown("field of a character", name, [*_OPEN_FIELDS, *known])
        old = dict(self.traits)
        tougher = (
            _half(dice["Vigor"])
            - _half(old["Vigor"])
            + 2 * (("Undead" in edges) - ("Undead" in self.edges))
        )
        for name in fields.keys() & {"size", "armor"}:
            tougher += whole_number(name, fields[name], -4, 100) - getattr(self, name)
        fields.setdefault("toughness", self.toughness + tougher)
        fields["tactic"] = settle_tactic(fields.get("tactic", self.tactic)).replace(**parts)
        traits = tuple((name, dice[name]) for name in TRAITS if name in dice)
        changed = dataclasses.replace(self, traits=traits, edges=tuple(sorted(edges)), **fields)
        if "parry" in fields:
            return changed
        defter = _half(dice.get("Fighting")) - _half(old.get("Fighting"))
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
        return f"{self._title}: {', '.join([*parts, *self._features])}"

    def __repr__(self) -> str:
        return printable(f"<Character {self}>")

    def _repr_html_(self) -> str:
        numbers = {**dict(self.traits), "Parry": self.parry, "Toughness": self.toughness}
        table = list(numbers), [[(str(value), "") for value in numbers.values()]]
        lines = [", ".join(self._features)]
        notes = [f"Not modelled: {', '.join(self.unmodelled)}."] * bool(self.unmodelled)
        return Card(self._title, lines, table, notes).html()

    @property
    def _title(self) -> str:
        kind = "Wild Card" if self.wild_card else "Extra"
        return f"{f'{self.count} × ' * (self.count > 1)}{self.name} ({kind}; {self.tactic})"

    @property
    def _features(self) -> list[str]:
        return [*self.edges, *["Heavy Armor"] * has_heavy_armor(self), str(usual_weapon(self))]


def die_of(character: Character, trait: str) -> Die:
    return dict(character.traits).get(trait, UNSKILLED)


def most_wounds(character: Character) -> int:
    """It is out at the next one."""
    resilient = 2 if "Very Resilient" in character.edges else int("Resilient" in character.edges)
    return (3 if character.wild_card else resilient) + _largeness(character)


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


def tricks_of(character: Character) -> tuple[str, ...]:
    """The skills that it Tests with, in order. The first also Supports."""
    ranked = sorted(RESISTED_BY, key=lambda skill: -sum(die_of(character, skill)))
    good = [skill for skill in ranked[:3] if sum(die_of(character, skill)) >= 6]
    return character.tactic.skills or tuple(good or ranked[:1])


def _largeness(character: Character) -> int:
    return sum(character.size >= size for size in (4, 8, GARGANTUAN))


def _half(die: Die | None) -> int:
    return 0 if die is None or die == UNSKILLED else (die.sides + die.modifier) // 2
