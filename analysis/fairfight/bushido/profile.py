"""A model's profile card."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self

from fairfight.bushido import traits
from fairfight.bushido.card_text import MOST_CHARACTERS, STATISTICS, read_card
from fairfight.bushido.ruleset import DEFAULT_RULES, Rules, RulesSource
from fairfight.bushido.traits import Trait
from fairfight.engine.errors import InputError, quoted, unknown, whole_number

MOST_COST = STATISTICS["melee"][1]
_VALUED_TRAITS = {name.lower().replace(" ", "_"): name for name in traits.WITH_VALUE}


@dataclass(frozen=True, kw_only=True, repr=False)
class Profile:
    """A model's card. Make one with `Profile.parse`, and vary it with `replace`."""

    melee: int = 3
    wounds: int = 6
    strength: int = 0
    ranged: int = 0
    traits: tuple[Trait, ...] = ()
    specials: tuple[tuple[str, int], ...] = ()  # card name and cost in dice

    def __post_init__(self) -> None:
        for name, limits in STATISTICS.items():
            vars(self)[name] = whole_number(name, getattr(self, name), *limits)
        if not all(isinstance(each, tuple) for each in (*self.traits, *self.specials)):
            raise InputError("give traits and specials as text, through Profile.parse")
        # Sorted, so that the order on the card makes no difference.
        vars(self).update(
            traits=tuple(sorted(self.traits, key=str)), specials=tuple(sorted(self.specials))
        )
        for trait in self.traits:
            if trait.name in traits.WITH_VALUE:
                whole_number(trait.name, trait.value, *traits.WITH_VALUE[trait.name])
        for name, cost in self.specials:
            whole_number(f"the cost of {name}", cost, 0, MOST_COST)
        given = [(name, "") for name, _ in self.specials] + [
            (trait.name, scope)
            for trait in self.traits
            for scope in traits.SCOPES
            if trait.name in traits.MODELLED and trait.applies_to(scope)
        ]
        for name, scope in given:
            if given.count((name, scope)) > 1:
                raise InputError(f"{name} is given twice")

    @classmethod
    def parse(cls, text: str, *, rules: RulesSource = DEFAULT_RULES) -> Self:
        """Read a line such as `melee 4, wounds 6, strength +1, Armour (2), Combo Attack (0)`.

        `rules` says which specials exist.
        """
        if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
            raise InputError(f"a profile is text of at most {MOST_CHARACTERS:,} characters")
        ruleset = Rules.load(rules)
        try:
            return cls(**read_card(text, ruleset))
        except InputError as error:
            raise InputError(f"in the profile {quoted(text)}: {error}") from None

    @property
    def armour(self) -> int:
        return self._value("Armour")

    @property
    def tough(self) -> int:
        return self._value("Tough")

    def replace(self, **changes: Any) -> Self:
        """A copy with other statistics, or another X of a trait: `replace(wounds=9, armour=2)`."""
        kept, statistics = self.traits, {}
        for field, value in changes.items():
            if name := _VALUED_TRAITS.get(field):
                value = whole_number(name, value, *traits.WITH_VALUE[name])
                kept = tuple(trait for trait in kept if trait.name != name)
                kept += (Trait(name, (), value),) if value else ()
            elif field in STATISTICS:
                statistics[field] = value
            else:
                raise unknown("field of a profile", field, [*STATISTICS, *_VALUED_TRAITS])
        return dataclasses.replace(self, traits=kept, **statistics)

    def __str__(self) -> str:
        parts = [f"melee {self.melee}", f"wounds {self.wounds}", f"strength {self.strength:+}"]
        parts += [f"ranged {self.ranged}"] if self.ranged else []
        parts += [*map(str, self.traits), *(f"{name} ({cost})" for name, cost in self.specials)]
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"Profile.parse({str(self)!r})"

    def _has(self, name: str) -> bool:
        return any(trait.name == name and trait.applies_to("Melee") for trait in self.traits)

    def _value(self, name: str) -> int:
        in_melee = (t for t in self.traits if t.name == name and t.applies_to("Melee"))
        return sum(int(trait.value or 0) for trait in in_melee)


def settle_profile(profile: Profile | str | None, rules: Rules) -> Profile:
    if isinstance(profile, Profile):
        return profile
    return Profile.parse("" if profile is None else profile, rules=rules)
