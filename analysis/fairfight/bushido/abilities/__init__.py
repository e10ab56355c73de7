"""Every trait, as one record each. docs/adding-a-trait.md says how to add one."""

from fairfight.bushido.abilities import traits
from fairfight.bushido.abilities.ability import Ability
from fairfight.bushido.abilities.manual import manual_table
from fairfight.bushido.abilities.registry import registered

__all__ = ["Ability", "manual_table", "registered", "traits"]
