"""What has been read of a stat block so far, and what was passed over."""

from dataclasses import dataclass, field
from typing import Any

from fairfight.savage.characters.stat_blocks.text import Passage, is_nothing, name_lines
from fairfight.savage.rules.trait import Die
from fairfight.savage.rules.weapon import Weapon

MOST_QUOTED = 200  # characters; longer prose is named by its lines


@dataclass
class Reading:
    traits: dict[str, Die] = field(default_factory=dict)
    edges: list[str] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    unmodelled: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)  # the character's other fields
    # Kept until the whole block is read, since what they mean depends on the rest.
    shields: dict[str, int | None] = field(default_factory=dict)  # each one's printed Parry
    weapon_parry: dict[str, int] = field(default_factory=dict)
    armor: list[str] = field(default_factory=list)
    in_toughness: list[str] = field(default_factory=list)
    plain_gear: list[str] = field(default_factory=list)
    starts_with: list[str] = field(default_factory=list)  # lines such as Wounds: 2
    armor_given: bool = False  # by an encounter file's key
    gargantuan: bool = False
    prose: list[Passage] = field(default_factory=list)

    def describe(self, prose: Passage) -> None:
        """Pass over what is taken for description."""
        if not is_nothing(prose.text):
            self.prose.append(prose)

    def skip(self, stray: Passage, where: str) -> None:
        """Pass over what stands where a rule should."""
        if len(str(stray)) > MOST_QUOTED // 2:
            self.describe(stray)
        elif not is_nothing(stray.text):
            self.notes.append(f'"{stray}", {where}, was not used.')

    def fields(self) -> dict[str, Any]:
        return self.values | {
            "traits": self.traits,
            "edges": self.edges,
            "weapons": self.weapons,
            "unmodelled": self.unmodelled,
            "notes": self.notes + [self._prose_note()] * bool(self.prose),
        }

    def _prose_note(self) -> str:
        prose = sorted(self.prose, key=lambda each: each.line)
        quotes = list(dict.fromkeys(f'"{each}"' for each in prose))
        if sum(map(len, quotes)) <= MOST_QUOTED:
            return f"No rule was read from {', '.join(quotes)}."
        if keys := dict.fromkeys(each.key for each in prose if each.key):
            return f"No rule was read from the prose in its {' and '.join(keys)}."
        lines = name_lines({line for each in prose for line in each.lines})
        return f"No rule was read from the prose on {lines} of its block."
