"""What on a card the duels do not use."""

from collections.abc import Iterator, Sequence

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.trait import Trait
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rulesets.ruleset import Rules


def not_modelled(models: Sequence[Profile], rules: Rules) -> Iterator[tuple[list[str], bool]]:
    """For each model, the weightiest first, and whether any of it plainly matters."""
    states = {state for special in rules.specials.values() for state in special.inflicts}
    # Under a house rule whose specials give these states, more traits may have work to do.
    house_rule = bool({"surprised", "exhausted"} & states)
    for model in models:
        records = {trait: registry.record(trait.name) for trait in model.traits}
        named = {trait: each for trait, each in records.items() if not (each.modelled or each.size)}
        chief = [
            *["ranged weapon"] * bool(model.ranged),
            *(str(trait) for trait, each in named.items() if each.pays_beyond_a_duel),
            *(name for name, _ in model.specials if not rules.find_special(name)),
            *model.unmodelled,
        ]
        minor = [trait for trait in records if trait in named or _is_idle(trait, house_rule)]
        yield list(dict.fromkeys([*chief, *map(str, minor)])), bool(chief)


def is_for_shots(trait: Trait) -> bool:
    return registry.record(trait.name).only_for_shots or trait.scopes == ("Ranged",)


def _is_idle(trait: Trait, house_rule: bool) -> bool:
    """Whether it needs what no duel has, though it is played elsewhere."""
    needs = registry.record(trait.name).all_needs
    lacking = bool(needs) and all(need.duel_lacks for need in needs)
    return is_for_shots(trait) or (lacking and not house_rule)
