"""The report that needs no input."""

from fairfight.report.build import Plan
from fairfight.report.bushido import duels, exchanges, special_attacks
from fairfight.report.file_names import Names
from fairfight.report.savage import creative_combat, fights

_EXCHANGES = ("exchange-striking-first", "exchange-striking-second")
_CHARTS_WITH_A_TABLE = (
    *("expected-damage-by-sl", "expected-damage-by-armour", "combo-chain-lengths"),
    *("kill-chance-by-sl", "kill-chance-by-armour", "kill-chance-by-wounds"),
    *("wounds-exactly", "wounds-at-least", "worth"),
    *("creative-combat-table", "creative-combat-by-dice", "shaken-or-roll", "cliff"),
    *("fight-off-and-on", "fight-variety", "fight-choices", "fight-results", "fight-even"),
)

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
    names=Names(
        [*_CHARTS_WITH_A_TABLE, *_EXCHANGES],
        [*_CHARTS_WITH_A_TABLE, *(f"{name}-cost-{n}" for name in _EXCHANGES for n in (0, 1))],
    ),
)
