"""The games, and their scenarios, by the names that files and commands use."""

from collections.abc import Callable, Mapping
from typing import Any

from fairfight import bushido, savage
from fairfight.bushido.rulesets.ruleset import Rules as BushidoRules
from fairfight.common.errors import InputError, one_of
from fairfight.common.rulesets import Ruleset
from fairfight.common.toml_files import lower_keys
from fairfight.engine.scenario import Scenario
from fairfight.savage.rulesets.ruleset import Rules as SavageRules

GAMES: dict[str, type[Ruleset]] = {rules.GAME: rules for rules in (BushidoRules, SavageRules)}
SCENARIOS: dict[str, Callable[..., Scenario]] = {
    "damage": bushido.Damage,
    "exchange": bushido.Exchange,
    "shot": bushido.Shot,
    "sequence": bushido.Sequence,
    "duel": bushido.Duel,
    "trait": savage.TraitRoll,
    "creative-combat": savage.CreativeCombat,
    "attack": savage.Attack,
    "encounter": savage.Encounter.load,
}
BUSHIDO_SCENARIOS = (bushido.Damage, bushido.Exchange, bushido.Shot, bushido.Sequence, bushido.Duel)


def built_in_rulesets() -> dict[str, type[Ruleset]]:
    return {name: rules for rules in GAMES.values() for name in rules.built_in()}


def ruleset_from(table: Mapping[str, Any], name: str) -> Ruleset:
    """A ruleset of whichever game the table names or extends."""
    keys, built_in = lower_keys(table), built_in_rulesets()
    if "extends" in keys:
        return built_in[one_of("ruleset", keys["extends"], built_in)].from_table(table, name)
    if "game" in keys:
        return GAMES[one_of("game", keys["game"], GAMES)].from_table(table, name)
    raise InputError(f"say which ruleset it extends: one of {', '.join(built_in)}")
