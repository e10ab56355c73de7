"""The report that needs no input."""

from fairfight.report import creative_combat, duels, exchanges, fights, special_attacks
from fairfight.report.build import Plan

DEFAULT_REPORT = Plan(
    title="Bushido specials and Creative Combat",
    about="Charts and tables give the sampled figures with their 95% intervals; findings quote "
    "the exact ones where there are any.",
    builders=(
        special_attacks.by_sl,
        special_attacks.by_armour,
        exchanges.combo_chains,
        special_attacks.critical_strike,
        special_attacks.wound_distributions,
        exchanges.striking_first,
        exchanges.striking_second,
        duels.special_worth,
        creative_combat.bare_table,
        creative_combat.by_dice,
        creative_combat.shaken_or_roll,
        creative_combat.cliff,
        *fights.SECTIONS,
    ),
    in_processes=True,
)
