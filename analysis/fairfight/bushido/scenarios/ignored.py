"""What a scenario is given and does not use, for its notes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fairfight.bushido.abilities import traits
from fairfight.bushido.abilities.traits import Trait
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.play import Play, Wish
from fairfight.bushido.rules.shooting import SIZES
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, Special


class Role(NamedTuple):
    """What a model may do, and what may be so of it, in one attack or throughout a duel."""

    model: Profile
    scope: str = "Melee"
    in_melee: bool = False  # it rolls melee pools
    attacks: bool = False
    defends: bool = False
    wounds: bool = False  # it may make a Damage Roll
    states: frozenset[str] = frozenset()
    active: bool = False
    engaged: bool = False
    charges: bool = False
    assisted_against: bool = False
    in_a_gang: bool = False
    tires: bool = False  # its activations are counted
    shoots: bool = False
    moves: bool = False
    ranged_at: bool = False  # it is shot at, and the challenge number is worked out
    spends_ki: bool = False


def in_melee(model: Profile, play: Play | Wish | None, states: int, rules: Rules) -> Role:
    """With no play it may use any. A wish is bent by a state that forces the split."""
    costs = model._costs(rules)
    keys = list(costs if play is None else filter(None, [play.special]))
    specials = [rules.specials[key] for key in keys]
    forced = states & rules.bits_where(lambda state: state.forced_split != "none")
    is_free = play is None or (isinstance(play, Wish) and forced)
    attacks, defends = (True, True) if is_free or not play else (play[0] != 0, play[1] != 0)
    # A wish for a special that is barred, or cannot be paid for, leaves a plain attack.
    may_fail = any(map(costs.get, keys)) or states & rules.bits_where(lambda s: s.no_special)
    is_sure = isinstance(play, Play) or (play is not None and not may_fail)
    if not is_sure or all(each.kind != "attack" for each in specials):
        specials.append(PLAIN_ATTACK)
    return Role(
        model,
        in_melee=True,
        attacks=attacks,
        defends=defends,
        wounds=any(damages(s) and (attacks if s.kind == "attack" else defends) for s in specials),
        states=frozenset(rules.states_in(states)),
    )


def damages(special: Special) -> bool:
    return special.damage_dealt != "none"


def idle_traits(roles: Iterable[tuple[Role, Role]]) -> list[Trait]:
    """One model's modelled traits that do nothing in any of its roles, each against an enemy's."""
    pairs = list(roles)
    return [
        trait
        for trait in pairs[0][0].model.traits
        if trait.name in traits.MODELLED
        and any(_is_for(trait, own) for own, _ in pairs)
        and not any(_is_for(trait, own) and _works(trait, own, enemy) for own, enemy in pairs)
    ]


def _is_for(trait: Trait, own: Role) -> bool:
    """Nobody expects a trait that is for shots to count in melee."""
    if own.scope == "Ranged":
        return trait.applies_to("Ranged")
    for_shots = trait.name in (*SIZES, "Ranged Defence", "Lightweight")
    return not for_shots and bool({"Melee", "Attack", "Defence"} & {*(trait.scopes or ["Melee"])})


def _works(trait: Trait, own: Role, enemy: Role) -> bool:
    match trait.name:
        case "Strong" | "Weak" | "Pierce" | "Armour Piercing" | "Sharp":
            return own.wounds
        case "Armour" | "Tough" | "Durable":
            return enemy.wounds
        case "Assassin":
            return own.wounds and "surprised" in enemy.states
        case "Brutal":
            return own.attacks
        case "Parry":
            return own.defends and bool(enemy.attacks or own.model.specials)
        case "Chain Weapon":
            return enemy.defends and bool(own.attacks or enemy.model.specials)
        case "Prowess" | "Adept":
            pools = {"Attack": own.attacks, "Defence": own.defends}
            pools |= {"Melee": own.in_melee, "Ranged": own.shoots}
            return any(pools.get(scope) for scope in trait.scopes or traits.SCOPES)
        case "Dodge" | "Impenetrable Defence":
            return enemy.in_melee and enemy.attacks
        case "Feint" | "Unblockable":
            return enemy.defends
        case "Kata" | "Lightning Reflexes" | "Slow" | "Aggressive" | "Defensive":
            return own.in_melee
        case "Reach":
            return own.in_melee and not own.engaged
        case "Endurance":
            return own.in_melee and "exhausted" in own.states
        case "Jump Up":
            stands = "standing-up" in own.states and own.in_melee
            return stands or (own.active and "prone" in own.states)
        case "Indomitable":
            return own.assisted_against
        case "Tireless":
            return own.tires
        case "Lightweight":
            return own.moves
        case name if name in (*SIZES, "Ranged Defence"):
            return own.ranged_at
    return True  # the rest only keep off a state or a move, which they do whenever one comes


def bearing_traits(roles: Iterable[tuple[Role, Role]]) -> list[Trait]:
    """One model's traits that are not modelled, often have no bearing, and have one here."""
    pairs = list(roles)
    return [
        trait
        for trait in pairs[0][0].model.traits
        if any(_bears(trait, own, enemy) for own, enemy in pairs)
    ]


def _bears(trait: Trait, own: Role, enemy: Role) -> bool:
    def either_has(*names: str) -> bool:
        return any(t.name in names for role in (own, enemy) for t in role.model.traits)

    # A feat or an effect may call for a Ki test, or spend Ki.
    has_rules = own.in_melee and bool(own.model.unmodelled or enemy.model.unmodelled)
    fear = own.in_melee and (either_has("Fear") or "frightened" in own.states)
    ki_test = has_rules or (own.in_melee and either_has("Intimidate"))
    match trait.name:
        case "Ammo" | "Reload":
            return own.shoots
        case "Camouflage":
            return enemy.shoots
        case "Banzai!" | "Stupid":
            return own.charges
        case "Bravery" | "Courage" | "Cowardly" | "Impetuous" | "Leadership":
            return fear
        case "Mantra" | "Mettle" | "Overwhelm" | "Resistance" | "Willpower":
            return ki_test
        case "Spirit":
            return fear or ki_test
        case "Prowess" | "Adept":
            return (fear or ki_test) and bool({"Ki", "Opposed Ki"} & {*trait.scopes})
        case "Fortune":
            return own.spends_ki or (own.in_melee and either_has("Kami"))
        case "Ki Block":
            return enemy.spends_ki or (own.in_melee and either_has("Kami"))
        case "Channel" | "Command" | "Group" | "Leech" | "Order" | "Pack" | "Sacrifice":
            return own.in_a_gang
    return False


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


def no_effect(idle: Iterable[tuple[str, Iterable[object]]]) -> Iterator[str]:
    """One note for all of it. Each list comes with whose it is, unless it is of settings."""
    names = dict[str, dict[str, None]]()
    for who, listed in idle:
        names.setdefault(who, {}).update(dict.fromkeys(map(str, listed)))
    parts = [f"{who}'s " * bool(who) + ", ".join(each) for who, each in names.items() if each]
    if parts:
        yield f"No effect on this result: {'; '.join(parts)}."
