"""What Savage Worlds offers to the command line, to studies and to reports."""

from fairfight.savage import Attack, CreativeCombat, Encounter, TraitRoll
from fairfight.savage.rulesets.ruleset import Rules
from fairfight.studies.game import Game

SAVAGE_WORLDS = Game(
    rules=Rules,
    scenarios={
        "trait": TraitRoll,
        "creative-combat": CreativeCombat,
        "attack": Attack,
        "encounter": Encounter.load,
    },
    from_files=("encounter",),
    sampled_only=(Encounter,),
)
