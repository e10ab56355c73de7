"""Traits that decide who strikes first, and how a pool may be split."""

from fairfight.bushido.abilities.ability import Ability
from fairfight.bushido.abilities.needs import CHARGES, Assumption, Need
from fairfight.bushido.abilities.registry import register

register(
    Ability(
        "Lightning Reflexes",
        "strikes first, even against Reach; on both sides it cancels",
        initiative=lambda x, speed, at: speed._replace(reflexes=True, cancels_slow=True),
    )
)
register(
    Ability(
        "Reach",
        "strikes first when contact is new; on both sides it cancels",
        reads=("engaged",),
        needs=Need("contact is new", lambda trait, own, enemy: own.in_melee and not own.engaged),
        initiative=lambda x, speed, at: speed._replace(
            reach=speed.reach or not at.engaged, cancels_slow=True
        ),
    )
)
register(
    Ability(
        "Slow",
        "strikes second when active; it cancels with its own model's Lightning Reflexes and Reach",
        assumes=(
            Assumption(
                "Left out: the rule that a {name} model may not charge.",
                Need(
                    "it charges into melee",
                    lambda trait, own, enemy: own.in_melee and CHARGES.holds(trait, own, enemy),
                ),
            ),
        ),
        initiative=lambda x, speed, at: speed._replace(slow=True),
    )
)
register(
    Ability(
        "Aggressive",
        "at least half of its dice attack",
        legal_split=lambda x, forced, at: forced | {"aggressive"},
    )
)
register(
    Ability(
        "Defensive",
        "at least half of its dice defend; it cancels with Aggressive",
        legal_split=lambda x, forced, at: forced | {"defensive"},
    )
)
