"""Bushido, the miniatures game by GCT Studios."""

from fairfight.bushido.damage import Damage
from fairfight.bushido.duel import Duel
from fairfight.bushido.exchange import Exchange
from fairfight.bushido.profile import Profile
from fairfight.bushido.roster import Roster
from fairfight.bushido.sequence import Sequence, Step
from fairfight.bushido.shot import Shot
from fairfight.bushido.situation import Situation
from fairfight.bushido.solve import Solution, solve
from fairfight.bushido.worth import plot_worth, worth

__all__ = [
    "Damage",
    "Duel",
    "Exchange",
    "Profile",
    "Roster",
    "Sequence",
    "Shot",
    "Situation",
    "Solution",
    "Step",
    "plot_worth",
    "solve",
    "worth",
]
