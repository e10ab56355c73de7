"""A Wild Card, or a group of like Extras."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Self

from fairfight.engine.display import Card, printable
from fairfight.engine.errors import one_of, unknown, whole_number, yes_or_no
from fairfight.savage.harm import DamageDice
from fairfight.savage.stat_block import read_block
from fairfight.savage.tactic import Tactic, settle_tactic
from fairfight.savage.trait import Die
from fairfight.savage.weapon import Weapon
from fairfight.savage.words import EDGES, RESISTED_BY, TRAITS, known_as

MOST_COMBATANTS = 63
UNSKILLED = Die(4, -2)
_UNARMED = Weapon("Unarmed", DamageDice((), strength=True))
_LIMITS = {
    "count": (1, MOST_COMBATANTS - 1),
    "parry": (0, 100),
    "toughness": (0, 100),
    "size": (-4, 30),
    "fatigue": (0, 2),
}
_OPEN_FIELDS = (*_LIMITS, "name", "wild_card", "armor", "wounds", "bennies", "tactic")


@dataclass(frozen=True, kw_only=True, repr=False)
class Character:
    """Make one with `Character.parse`, and vary it with `replace`.

    `wounds` and `fatigue` are what it starts with; `bennies` is the ruleset's number if None.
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
        vars(self).update(
            wild_card=yes_or_no("wild_card", self.wild_card), tactic=settle_tactic(self.tactic)
        )
        vars(self).update(
            name=str(self.name),
            armor=whole_number("armor", self.armor, 0, self.toughness),
            wounds=whole_number("wounds", self.wounds, 0, self._most_wounds),
            bennies=None if self.bennies is None else whole_number("bennies", self.bennies, 0, 20),
        )
        self._weapon()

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
        return cls(**(derived | fields | listed))

    def replace(self, **changes: Any) -> Self:
        """Change a field, a die (`taunt="d10"`), an Edge (`quick=True`) or `tactic.on_raise`, say.

        Fighting moves Parry with it, and Vigor, Size, Armor and Undead move Toughness.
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
        derived: dict[str, Any] = {
            "parry": self.parry + _half(dice.get("Fighting")) - _half(old.get("Fighting")),
            "toughness": self.toughness + tougher,
        }
        fields["tactic"] = settle_tactic(fields.get("tactic", self.tactic)).replace(**parts)
        traits = tuple((name, dice[name]) for name in TRAITS if name in dice)
        return dataclasses.replace(
            self, traits=traits, edges=tuple(sorted(edges)), **(derived | fields)
        )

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
        return f"{self._title}: {', '.join([*parts, *self.edges, str(self._weapon())])}"

    def __repr__(self) -> str:
        return printable(f"<Character {self}>")

    def _repr_html_(self) -> str:
        numbers = {**dict(self.traits), "Parry": self.parry, "Toughness": self.toughness}
        table = list(numbers), [[(str(value), "") for value in numbers.values()]]
        lines = [", ".join([*self.edges, str(self._weapon())])]
        notes = [f"Not modelled: {', '.join(self.unmodelled)}."] * bool(self.unmodelled)
        return Card(self._title, lines, table, notes).html()

    @property
    def _title(self) -> str:
        kind = "Wild Card" if self.wild_card else "Extra"
        return f"{f'{self.count} × ' * (self.count > 1)}{self.name} ({kind}; {self.tactic})"

    def _die(self, trait: str) -> Die:
        return dict(self.traits).get(trait, UNSKILLED)

    @property
    def _most_wounds(self) -> int:
        """It is out at the next one."""
        resilient = 2 if "Very Resilient" in self.edges else int("Resilient" in self.edges)
        return (3 if self.wild_card else resilient) + sum(self.size >= size for size in (4, 8, 12))

    @property
    def _scale(self) -> int:
        small = {-4: -6, -3: -4, -2: -2}.get(self.size, 0)
        return small + 2 * sum(self.size >= size for size in (4, 8, 12))

    def _weapon(self) -> Weapon:
        """The tactic's; or else the one of its best skill, and then of the most damage."""
        weapons = {weapon.name: weapon for weapon in (*self.weapons, _UNARMED)}
        if self.tactic.weapon is not None:
            return weapons[one_of(f"weapon of {self.name}", self.tactic.weapon, weapons)]

        def worth(weapon: Weapon) -> tuple[int, bool, int]:
            damage = self._damage(weapon)
            return (
                sum(self._die(weapon.skill)),
                weapon.skill == "Fighting",
                sum(damage.dice) + len(damage.dice) + 2 * damage.modifier,
            )

        return max(self.weapons or [_UNARMED], key=worth)

    def _damage(self, weapon: Weapon) -> DamageDice:
        dice, modifier, adds_strength = weapon.damage
        sides, bonus = self._die("Strength")
        return DamageDice((sides, *dice), modifier + bonus) if adds_strength else weapon.damage

    def _test_skills(self) -> tuple[str, ...]:
        ranked = sorted(RESISTED_BY, key=lambda skill: -sum(self._die(skill)))
        good = [skill for skill in ranked[:3] if sum(self._die(skill)) >= 6]
        return self.tactic.skills or tuple(good or ranked[:1])


def _half(die: Die | None) -> int:
    return 0 if die is None or die == UNSKILLED else (die.sides + die.modifier) // 2
