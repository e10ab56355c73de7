"""Bushido, the miniatures game by GCT Studios."""

from fairfight.bushido.damage import Damage
from fairfight.bushido.exchange import Exchange
from fairfight.bushido.profile import Profile

__all__ = ["Damage", "Exchange", "Profile"]
