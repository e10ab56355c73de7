"""Savage Worlds, the roleplaying game by Pinnacle."""

from fairfight.savage.attack import Attack
from fairfight.savage.character import Character
from fairfight.savage.creative_combat import CreativeCombat
from fairfight.savage.encounter import Encounter
from fairfight.savage.tactic import Moment, Tactic
from fairfight.savage.trait_roll import TraitRoll

__all__ = ["Attack", "Character", "CreativeCombat", "Encounter", "Moment", "Tactic", "TraitRoll"]
