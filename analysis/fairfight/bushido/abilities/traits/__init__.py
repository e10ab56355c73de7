"""The records, by theme. Importing a file registers its traits, in the manual's order."""

# isort: off
from fairfight.bushido.abilities.traits import damage, dice, initiative, states, shooting, unplayed

__all__ = ["damage", "dice", "initiative", "shooting", "states", "unplayed"]
