"""The assumptions and omissions that touch a Bushido result."""

from collections.abc import Iterable, Iterator

from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.bout import Bout
from fairfight.bushido.rules.play import Wish
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, Special
from fairfight.bushido.scenarios import ignored
from fairfight.bushido.scenarios.ignored import Role

PRINTED_CHART_SL = 10
_NOT_IN_A_DUEL = ("Assassin", "Endurance", "Tireless", "Indomitable")
NO_KI = "No Ki is spent."


def about_card(
    who: str, roles: list[tuple[Role, Role]], rules: Rules, states: Iterable[str] = ()
) -> Iterator[str]:
    """`roles` has the model's role and its enemy's, for each attack that it is in."""
    model = roles[0][0].model
    if left_out := [*map(str, ignored.bearing_traits(roles)), *model._left_out]:
        yield f"Not modelled, and left out of this result: {who}'s {', '.join(left_out)}."
    yield from (f"{model.name}: {note}" for note in model._notes)
    specials = (*model.specials, *model.ranged_specials * any(own.shoots for own, _ in roles))
    if unusable := [name for name, _ in specials if not rules.find_special(name)]:
        yield f"Not in these rules, and so never used: {who}'s {', '.join(unusable)}."
    for state in rules.states_in(rules.bits(states) & model._immunities(rules)).values():
        yield f"The state {state.name} is dropped, as {who} is immune to it."


def about_duellists(bout: Bout, habits: list[Wish | None], ki: bool) -> Iterator[str]:
    """What holds for any duel is worded alike for all, so that a tournament says it once."""
    rules, models = bout.rules, (bout.a, bout.b)
    states = bout.inflictable(on_a=True), bout.inflictable(on_a=False)
    a, b = (
        ignored.in_melee(model, habit, own, rules)._replace(active=True, spends_ki=ki)
        for model, habit, own in zip(models, habits, states, strict=True)
    )
    roles = {"A": [(a, b)], "B": [(b, a)]}
    idle = {who: ignored.idle_traits(own) for who, own in roles.items()}
    for who, own in roles.items():
        yield from about_card(who, own, rules)
    names = {trait.name for listed in idle.values() for trait in listed}
    # Under a house rule whose specials give these states, the traits may have work to do.
    never = () if {"surprised", "exhausted"} & (a.states | b.states) else _NOT_IN_A_DUEL
    if names & {*never}:
        yield f"A duel has no Surprise, Exhaustion or assists, so {', '.join(never)} do nothing."
    if "Jump Up" in names:
        yield "Jump Up does nothing against an enemy that cannot knock its model Prone."
    said = (*never, "Jump Up")
    yield from ignored.no_effect(
        (who, [trait for trait in listed if trait.name not in said]) for who, listed in idle.items()
    )
    if any(model.ranged or model.ranged_specials for model in models):
        yield "Nobody shoots in a duel."


def about_ki(models: Iterable[Profile], boosts: int) -> Iterator[str]:
    if any(model.ki or model.ki_cap or model.boost for model in models):
        yield "Ki is spent only on the boosts given, whatever a card can pay." if boosts else NO_KI


def about_special(special: Special, by_a: bool, highest_sl: int, bout: Bout) -> Iterator[str]:
    rules, enemy = bout.rules, bout.b if by_a else bout.a
    how = bout.wounding(by_a, False, False)
    if special.assumed:
        yield f"{special.name}: {special.assumed}. Assumed: {special.effects(rules.states)}."
    if special.enemy_moves or special.self_moves:
        yield "Assumed: nothing on the board blocks a move."
    if special.enemy_moves and special.self_moves and enemy._has("Immovable"):
        yield f"Assumed: against an Immovable enemy, {special.name} moves neither model."
    if special.damage_dealt == "none":
        return
    if special.damage_dealt == "half" and how.tough:
        order = "after" if rules.halve_after_tough else "before"
        yield f"Assumed: wounds are halved {order} Tough."
    if how.tough < 0:
        yield "Assumed: a negative Tough adds wounds even to a roll of 0."
    if special.kind == "defence" and (how.armour, how.tough) != (enemy.armour, enemy.tough):
        yield f"Assumed: Pierce and Sharp apply to {special.name}."
    if highest_sl - special.sl_penalty > PRINTED_CHART_SL:
        yield f"Assumed: the wound chart goes on in the same way past SL {PRINTED_CHART_SL}."


def about_melee(
    bout: Bout, specials: tuple[Iterable[str], Iterable[str]], states: tuple[int, int]
) -> Iterator[str]:
    """`specials` are those that each side may use, and `states` those that it may start in."""
    rules, used = bout.rules, [[bout.rules.specials[key] for key in keys] for keys in specials]
    for side, (model, enemy) in enumerate([(bout.a, bout.b), (bout.b, bout.a)]):
        # The best result is 8, and what the traits add.
        best = 8 + sum(model._value("Adept", scope) for scope in ("Melee", "Attack", "Defence"))
        best += max(model._value("Brutal"), model._value("Parry"), 0)
        for special in (PLAIN_ATTACK, *used[side]):
            yield from about_special(special, side == 0, best, bout)
            floors = rules.bits(special.inflicts) & rules.bits_where(lambda s: s.no_special)
            if (
                floors
                and special.kind == "defence"
                and not special.breaks_contact
                and used[1 - side]
            ):
                yield f"Assumed: a model that {special.name} floors loses its own special."
        if model._value("Unblockable") or model._has("Impenetrable Defence"):
            yield "Assumed: dice that a trait removes do not count in ties."
        yield from about_rerolls(model, enemy)
    if all(each & rules.bits_where(lambda state: state.strikes_second) for each in states):
        yield "Assumed: if both models are Prone or Surprised, the active one strikes first."
    if (states[0] | states[1]) & rules.bits(["prone"]) and not rules.prone_loses_blow:
        yield "Assumed: a model that was already Prone keeps its blow when it is hit."
    if bout.charger and (bout.a if bout.charger == "a" else bout.b)._has("Slow"):
        yield "Left out: the rule that a Slow model may not charge."


def about_rerolls(model: Profile, enemy: Profile) -> Iterator[str]:
    shared = model._value("Prowess")
    by_pool = model._value("Prowess", "Attack") or model._value("Prowess", "Defence")
    if shared or by_pool or enemy._value("Dodge") or enemy._value("Feint"):
        yield "Assumed: each re-roll is chosen for that pool's expected result, then its dice left."
    if shared and by_pool:
        yield "Assumed: Prowess [Melee] is used before Prowess [Attack] or [Defence]."
