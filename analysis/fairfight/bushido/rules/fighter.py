"""A model as it enters an exchange, and the rules that follow: its pool, and who strikes first."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.common.errors import InputError, quoted, unknown

MOST_POOL = 16

Names = str | Iterable[str]


class Fighter(NamedTuple):
    profile: Profile
    states: int = 0
    boosts: int = 0
    assists: int = 0  # enemies that assist against it
    wounds_taken: int = 0

    @property
    def wounds_left(self) -> int:
        return self.profile.wounds - self.wounds_taken

    def most_boosts(self, rules: Rules) -> int:
        barred = self.states & rules.bits_where(lambda state: state.no_boost)
        return 0 if barred else self.profile.melee

    def dice(self, rules: Rules) -> int:
        """Its pool before both are lifted to one die."""
        states = rules.states_in(self.states)
        if self.profile._has("Endurance"):
            states.pop("exhausted", None)
        if self.profile._has("Jump Up"):
            states.pop("standing-up", None)
        lost = sum(state.dice_lost for state in states.values())
        outnumbered = max(0, self.assists - self.profile._value("Indomitable"))
        return self.profile.melee + self.boosts - lost - outnumbered

    def activated(self, rules: Rules) -> Self:
        """A Prone model that becomes active stands up."""
        ended = self.states & rules.lasting("until-active")
        standing = rules.bits(["standing-up"]) if ended & rules.bits(["prone"]) else 0
        return self._replace(states=self.states & ~ended | standing)


def pool_sizes(a: Fighter, b: Fighter, rules: Rules) -> tuple[int, int]:
    """If a pool is below 1, both gain dice until each has one."""
    dice_a, dice_b = a.dice(rules), b.dice(rules)
    gained = max(0, 1 - min(dice_a, dice_b))
    if (largest := max(dice_a, dice_b) + gained) > MOST_POOL:
        raise InputError(f"a pool comes to {largest} dice, and the limit is {MOST_POOL}")
    return dice_a + gained, dice_b + gained


def active_strikes_first(active: Fighter, other: Fighter, engaged: bool, rules: Rules) -> bool:
    """Prone or Surprised is second; then Lightning Reflexes, Reach and being active decide."""
    late = rules.bits_where(lambda state: state.strikes_second)
    if (active.states | other.states) & late:
        return bool(other.states & late)

    def speed(model: Profile) -> tuple[bool, bool]:
        if model._has("Slow"):  # which cancels both
            return False, False
        return model._has("Lightning Reflexes"), model._has("Reach") and not engaged

    model = active.profile
    if speed(model) != speed(other.profile):
        return speed(model) > speed(other.profile)
    return not model._has("Slow") or model._has("Lightning Reflexes") or model._has("Reach")


def listed_names(given: Names) -> list[str]:
    """Names given as a list, or as text with commas or + between."""
    if isinstance(given, str):
        return [name.strip() for name in re.split("[,+]", given) if name.strip()]
    if given is None or (isinstance(given, Iterable) and all(isinstance(n, str) for n in given)):
        return list(given or ())
    raise InputError(f"expected names, not {quoted(given)}")


def read_states(given: Names, rules: Rules) -> tuple[str, ...]:
    keys = {name: rules.find_state(name) for name in listed_names(given)}
    for name in (name for name, key in keys.items() if key is None):
        raise unknown("state", name, rules.states)
    return tuple(key for key in rules.states if key in keys.values())


def states_held(profile: Profile, keys: tuple[str, ...], rules: Rules) -> int:
    return rules.bits(keys) & ~profile._immunities(rules)
