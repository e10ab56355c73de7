"""Savage Worlds, the roleplaying game by Pinnacle."""

from fairfight.savage.creative_combat import CreativeCombat
from fairfight.savage.trait_roll import TraitRoll

__all__ = ["CreativeCombat", "TraitRoll"]
