"""Abilities that help a character to avoid harm, to bear it and to recover."""

import numpy as np

from fairfight.savage.abilities.outlook import Outlook, never_shaken, unharmed
from fairfight.savage.abilities.record import BESTIARY, CORE, Ability

COMBAT_REFLEXES = Ability(
    "Combat Reflexes", "+2 to clear Shaken.", source=CORE, clear_shaken=2, idle=never_shaken
)

HARDY = Ability(
    "Hardy",
    "Being Shaken again is no Wound.",
    source=BESTIARY,
    ignores_second_shaken=True,
    idle=unharmed,
)


def _never_hurt(outlook: Outlook) -> str | None:
    if outlook.outranked_by:
        return f"{outlook.outranked_by} already gives all that it does"
    return None if outlook.wounds else never_shaken(outlook)


CONSTRUCT = Ability(
    "Construct",
    "+2 to clear Shaken, and ignores one point of Wound penalty.",
    source=BESTIARY,
    family="unliving",
    clear_shaken=2,
    ignored_wound_penalty=1,
    idle=_never_hurt,
)

UNDEAD = Ability(
    "Undead",
    "As Construct, and +2 Toughness, which a printed Toughness already holds.",
    source=BESTIARY,
    family="unliving",
    rank=2,
    toughness=2,
    clear_shaken=2,
    ignored_wound_penalty=1,
    idle=_never_hurt,
)


def _gains_no_wounds(outlook: Outlook) -> str | None:
    if outlook.wild_card:
        return "only an Extra gains Wounds by it. To use it, set wild_card = false"
    return unharmed(outlook)


RESILIENT = Ability(
    "Resilient",
    "An Extra is out at its second Wound.",
    source=BESTIARY,
    family="resilient",
    wound_limit=lambda now: 1 * ~now.me.wild_card,
    idle=_gains_no_wounds,
)

VERY_RESILIENT = Ability(
    "Very Resilient",
    "An Extra is out at its third Wound.",
    source=BESTIARY,
    family="resilient",
    rank=2,
    wound_limit=lambda now: 2 * ~now.me.wild_card,
    idle=_gains_no_wounds,
)


def _one_wound_is_enough(outlook: Outlook) -> str | None:
    if outlook.most_wounds == outlook.wounds:
        return "one Wound puts it out. It counts for a Wild Card, or an Extra that is Resilient"
    return unharmed(outlook)


UNSTOPPABLE = Ability(
    "Unstoppable",
    "Takes at most 1 Wound from a hit, after Soak, unless the attacker has a Joker.",
    source=BESTIARY,
    wounds_suffered=lambda now, wounds: np.where(now.foe.joker, wounds, np.minimum(wounds, 1)),
    idle=_one_wound_is_enough,
)
