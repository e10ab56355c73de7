"""Every Edge, Hindrance and special ability: one record each, and the registry that lists them."""

from fairfight.savage.abilities.manual import manual_table
from fairfight.savage.abilities.record import Ability, Bearing
from fairfight.savage.abilities.registry import every_ability, find, in_force, modelled, registered

__all__ = [
    "Ability",
    "Bearing",
    "every_ability",
    "find",
    "in_force",
    "manual_table",
    "modelled",
    "registered",
]
