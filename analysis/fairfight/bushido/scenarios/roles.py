"""What a model may do in a scenario, from which its notes tell what has a bearing."""

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.needs import Role
from fairfight.bushido.cards.profile import Profile, special_costs
from fairfight.bushido.rules.play import Play, Wish
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, Special


def in_melee(model: Profile, play: Play | Wish | None, states: int, rules: Rules) -> Role:
    """With no play it may use any. A wish is bent by a state that forces the split."""
    costs = special_costs(model, rules)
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
        calls_for=frozenset(
            what for t in model.traits for what in registry.record(t.name).calls_for
        ),
    )


def damages(special: Special) -> bool:
    return special.damage_dealt != "none"
