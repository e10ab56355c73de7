"""What a scenario is given and does not use, for its notes."""

from collections.abc import Iterable, Iterator

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.needs import Role
from fairfight.bushido.abilities.trait import Trait
from fairfight.bushido.rulesets.ruleset import Rules


def idle_traits(roles: Iterable[tuple[Role, Role]]) -> list[Trait]:
    """One model's modelled traits that do nothing in any of its roles, each against an enemy's."""
    pairs, idle = list(roles), []
    for trait in pairs[0][0].model.traits:
        ability = registry.record(trait.name)
        meant = [pair for pair in pairs if ability.adjustable and _is_for(trait, pair[0])]
        if meant and not any(ability.has_a_bearing(trait, *pair) for pair in meant):
            idle.append(trait)
    return idle


def _is_for(trait: Trait, own: Role) -> bool:
    """Nobody expects a trait that is for shots to count in melee."""
    if own.scope == "Ranged":
        return trait.applies_to("Ranged")
    in_melee = {"Melee", "Attack", "Defence"} & {*(trait.scopes or ["Melee"])}
    return bool(in_melee) and not registry.record(trait.name).only_for_shots


def bearing_traits(roles: Iterable[tuple[Role, Role]]) -> list[Trait]:
    """One model's traits that are not modelled, often have no bearing, and have one here."""
    pairs, found = list(roles), []
    for trait in pairs[0][0].model.traits:
        ability = registry.record(trait.name)
        need = ability.unplayed_part if ability.modelled else ability.needs
        if need and not ability.always_left_out and any(need.holds(trait, *p) for p in pairs):
            found.append(trait)
    return found


def states_turned_on(own: Role, enemy: Role) -> set[str]:
    """The enemy's states that one of the model's traits has a use for here."""
    return {
        need.state
        for trait in own.model.traits
        if (need := registry.record(trait.name).needs)
        and _is_for(trait, own)
        and need.holds(trait, own, enemy)
    }


def idle_in_shots(states: Iterable[str], shooter: bool, by_range: bool, rules: Rules) -> list[str]:
    """The names of the states that a shot does not read."""
    return [
        state.name
        for state in (rules.states[key] for key in states)
        if not (shooter and state.ranged_dice_lost)
        and not (by_range and (state.challenge_to_shoot if shooter else state.challenge_to_hit))
    ]


def idle_in_melee(states: Iterable[str], rules: Rules) -> list[str]:
    """A house rule may have a state that is only for shots."""
    return [
        state.name
        for state in (rules.states[key] for key in states)
        if not (state.dice_lost or state.no_special or state.no_boost or state.strikes_second)
        and state.forced_split == "none"
    ]


def note(idle: Iterable[tuple[str, Iterable[object]]]) -> Iterator[str]:
    """One note for all of it. Each list comes with whose it is, unless it is of settings."""
    names = dict[str, dict[str, None]]()
    for who, listed in idle:
        names.setdefault(who, {}).update(dict.fromkeys(map(str, listed)))
    parts = [f"{who}'s " * bool(who) + ", ".join(each) for who, each in names.items() if each]
    if parts:
        yield f"No effect on this result: {'; '.join(parts)}."
