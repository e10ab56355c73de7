"""Traits that are read and shown, and have no effect. A result names those that bear on it.

To play one, move its record to the file of its theme and give it an effect.
"""

from fairfight.bushido.abilities.ability import Ability
from fairfight.bushido.abilities.needs import (
    ANY_TEST,
    CHARGES,
    FEAR_TEST,
    KI_TEST,
    NEVER,
    SHOOTS,
    Need,
    called_for,
)
from fairfight.bushido.abilities.registry import register

_SHOT_AT = Need("the model is shot at", lambda trait, own, enemy: enemy.shoots)
_GANG = Need(
    "the model is one of several attackers, or is assisted", lambda trait, own, enemy: own.in_a_gang
)
_OWN_KI = Need(
    "a duel spends Ki, or a model in the melee lives on it",
    lambda trait, own, enemy: own.spends_ki or called_for("Ki", own, enemy),
)
_ENEMY_KI = Need(
    _OWN_KI.words, lambda trait, own, enemy: enemy.spends_ki or called_for("Ki", own, enemy)
)

# These bear on any fight.
register(Ability("Bear Stands Alone"))
register(Ability("Believer"))
register(Ability("Bleed", other_forms=("Bleeding",), is_a_marker=True))
register(Ability("Blood of Orochi"))
register(Ability("Bodyguard"))
register(Ability("Charging Bonus"))
register(Ability("Co-ordinated Attack"))
register(Ability("Cultist"))
register(Ability("Disease", is_a_marker=True))
register(Ability("Disguise"))
register(Ability("Disturb Flow"))
register(Ability("Dread"))
register(Ability("Entangling"))
register(Ability("Fear", calls_for=("a Fear test",)))
register(Ability("Fire", is_a_marker=True))
register(Ability("In Defiance of the Gods"))
register(Ability("Insignificant", priced=False))
register(Ability("Intimidate", calls_for=("a Ki test",)))
register(Ability("Kami", calls_for=("Ki",)))
register(Ability("Kumo"))
register(Ability("Last Stand"))
register(Ability("Oni Rage"))
register(Ability("Poison", other_forms=("Poisonous",), is_a_marker=True))
register(Ability("Protected"))
register(Ability("Rapid Fire"))
register(Ability("Regenerate", other_forms=("Regeneration",)))
register(Ability("Rise"))
register(Ability("Spirit Block", is_a_marker=True))
register(Ability("Split Attack"))
register(Ability("Steadfast"))
register(Ability("Strategy"))
register(Ability("Terror"))
register(Ability("Trap"))
register(Ability("Vengeance"))
register(Ability("Virtue"))

# These bear on some.
register(Ability("Ammo", needs=SHOOTS))
register(Ability("Reload", needs=SHOOTS))
register(Ability("Camouflage", needs=_SHOT_AT))
register(Ability("Banzai!", needs=CHARGES))
register(Ability("Stupid", needs=CHARGES))
register(Ability("Bravery", needs=FEAR_TEST))
register(Ability("Courage", needs=FEAR_TEST))
register(Ability("Cowardly", needs=FEAR_TEST))
register(Ability("Impetuous", needs=FEAR_TEST, is_a_marker=True))
register(Ability("Leadership", needs=FEAR_TEST, priced=True))
register(Ability("Mantra", needs=KI_TEST))
register(Ability("Mettle", needs=KI_TEST))
register(Ability("Overwhelm", needs=KI_TEST))
register(Ability("Resistance", needs=KI_TEST))
register(Ability("Willpower", needs=KI_TEST))
register(Ability("Spirit", needs=ANY_TEST))
register(Ability("Fortune", needs=_OWN_KI))
register(Ability("Ki Block", needs=_ENEMY_KI))
register(Ability("Channel", needs=_GANG, priced=True))
register(Ability("Command", needs=_GANG, priced=True))
register(Ability("Group", needs=_GANG))
register(Ability("Leech", needs=_GANG, priced=True))
register(Ability("Order", needs=_GANG, priced=True))
register(Ability("Pack", needs=_GANG))
register(Ability("Sacrifice", needs=_GANG))

# These bear on none.
register(Ability("Aloof", needs=NEVER))
register(Ability("Aware", needs=NEVER))
register(Ability("Booted", needs=NEVER))
register(Ability("Cavalry", needs=NEVER))
register(Ability("Cloudwalk", needs=NEVER))
register(Ability("Construct", needs=NEVER))
register(Ability("Evasive", needs=NEVER))
register(Ability("Flank", needs=NEVER))
register(Ability("Hatred", needs=NEVER))
register(Ability("Heal", needs=NEVER, priced=True))
register(Ability("Lightfooted", needs=NEVER))
register(Ability("Scout", needs=NEVER))
register(Ability("Tactician", needs=NEVER, priced=True))
register(Ability("Unstable", needs=NEVER))
