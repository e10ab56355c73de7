"""The assumptions and omissions that touch a Bushido result."""

from collections.abc import Iterator

from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import Rules, Special
from fairfight.bushido.traits import NOT_MODELLED

PRINTED_CHART_SL = 10


def unmodelled(who: str, model: Profile) -> Iterator[str]:
    if left_out := [str(trait) for trait in model.traits if trait.name in NOT_MODELLED]:
        yield f"Not modelled, and left out of this result: {who}'s {', '.join(left_out)}."


def assumed_for(special: Special, target: Profile, rules: Rules) -> Iterator[str]:
    if special.assumed:
        yield f"{special.name}: {special.assumed}. Assumed: {special.effects()}."
    if special.enemy_moves or special.self_moves:
        yield "Assumed: nothing on the board blocks a move."
    if special.damage_dealt == "half" and target.tough:
        order = "after" if rules.halve_after_tough else "before"
        yield f"Assumed: wounds are halved {order} Tough."
    if special.damage_dealt != "none" and target.tough < 0:
        yield "Assumed: a negative Tough adds wounds even to a roll of 0."


def past_the_chart(sl: int) -> Iterator[str]:
    if sl > PRINTED_CHART_SL:
        yield f"Assumed: the wound chart goes on in the same way past SL {PRINTED_CHART_SL}."
