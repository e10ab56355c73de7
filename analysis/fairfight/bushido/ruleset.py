"""What a Bushido ruleset file holds."""

import os
import re
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator

from fairfight.bushido.words import spelling
from fairfight.engine.errors import InputError, quoted, unknown
from fairfight.engine.rulesets import AnyCase, FromList, Key, Ruleset, Section, Text

DEFAULT_RULES = "new-dawn"
CHART_TOTALS = range(2, 13)

Modifier = Annotated[int, Field(ge=-20, le=20)]


class Special(Section):
    """A special attack or defence. "Enemy" is the other model, whichever of them strikes."""

    name: Text
    kind: Annotated[Literal["attack", "defence"], AnyCase]
    aliases: Annotated[tuple[Text, ...], FromList] = ()
    damage: Annotated[Literal["full", "half", "none"] | None, AnyCase] = None
    bonus: Modifier = 0
    sl_penalty: Modifier = 0
    chain_step: Annotated[int, Field(le=100)] | None = None
    critical_doubles: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], FromList] = ()
    needs_attack_dice: bool = False
    enemy_moves: int | str = 0
    self_moves: int | str = 0
    breaks_contact: bool = False
    prone: bool = False
    held: bool = False
    stops_blow: bool = False
    assumed: Annotated[str, Field(max_length=300)] = ""

    @property
    def damage_dealt(self) -> str:
        return self.damage or ("full" if self.kind == "attack" else "none")

    @field_validator("chain_step")
    @classmethod
    def _chain_ends(cls, step: int | None) -> int | None:
        if step is not None and step < 1:
            raise InputError(f"a step of {step} never ends the chain; it must be 1 or more")
        return step

    @field_validator("enemy_moves", "self_moves", mode="before")
    @classmethod
    def _inches_or_die(cls, move: object) -> int | str:
        match = re.fullmatch(r"(1?d)?([0-9]{1,2})", str(move).strip().lower())
        if not match or not bool(match[1]) <= int(match[2]) <= 12:
            raise InputError(
                f'expected inches or a die up to 12, like 1 or "d3", not {quoted(move)}'
            )
        return f"d{int(match[2])}" if match[1] else int(match[2])

    def effects(self) -> str:
        """What it does, in words, from the same data that the dice follow."""
        parts = {
            f"{self.damage_dealt.replace('none', 'no')} damage": True,
            f"{self.bonus:+} on the Damage Roll": self.bonus,
            f"at SL {-self.sl_penalty:+}": self.sl_penalty,
            f"rolled again at {self.chain_step} less SL while that is 0 or more": self.chain_step,
            f"a double {', '.join(map(str, self.critical_doubles))} kills": self.critical_doubles,
            f'the enemy moves {str(self.enemy_moves).upper()}"': self.enemy_moves,
            f'its user moves {str(self.self_moves).upper()}"': self.self_moves,
            "contact ends": self.breaks_contact,
            "the enemy is Prone": self.prone,
            "the enemy is Held": self.held,
            "the enemy loses its blow": self.stops_blow,
        }
        return ", ".join(words for words, applies in parts.items() if applies)


PLAIN_ATTACK = Special(name="Plain attack", kind="attack")
PLAIN_DEFENCE = Special(name="Plain defence", kind="defence")


class Rules(Ruleset):
    GAME = "bushido"
    PACKAGE = "fairfight.bushido"

    charge_bonus: Modifier
    halve_after_tough: bool
    wound_chart: dict[str, Modifier]
    specials: dict[Key, Special]

    @field_validator("wound_chart")
    @classmethod
    def _chart_is_whole(cls, chart: dict[str, int]) -> dict[str, int]:
        totals = [str(total) for total in CHART_TOTALS]
        for total in chart.keys() - totals:
            raise InputError(f"{quoted(total)} is not a single total from 2 to 12")
        if gaps := [total for total in totals if total not in chart]:
            raise InputError(f"there is no row for {', '.join(gaps)}")
        return chart

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        owners: dict[str, str] = {}
        for key, special in self.specials.items():
            for name in (key, special.name, *special.aliases):
                if (owner := owners.setdefault(spelling(name), key)) != key:
                    raise InputError(f"the specials {owner} and {key} are both {quoted(name)}")
        return self

    @cached_property
    def _special_keys(self) -> dict[str, str]:
        full = {
            spelling(name): key
            for key, special in self.specials.items()
            for name in (key, special.name, *special.aliases)
        }
        # "Critical Strike" and "Side Step" serve too, unless another special has that name.
        return {re.sub("(attack|defence)$", "", name): key for name, key in full.items()} | full

    def find_special(self, name: str) -> str | None:
        """The key of the special with this card name or short name, if there is one."""
        return self._special_keys.get(spelling(name))

    def special_key(self, name: object) -> str:
        key = self.find_special(name) if isinstance(name, str) else None
        if key is None:
            card_names = [special.name for special in self.specials.values()]
            raise unknown("special", name, card_names if " " in str(name) else self.specials)
        return key


RulesSource: TypeAlias = Rules | str | os.PathLike[str]
