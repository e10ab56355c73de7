"""The part of the rules that a fight rests on, so that a house rule costs only what it touches."""

from functools import lru_cache
from typing import Any

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.in_play import in_play
from fairfight.bushido.abilities.values import Wounding
from fairfight.bushido.cards.profile import Profile, special_costs
from fairfight.bushido.rules.kit import BEST, Kit, Terms
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import Special
from fairfight.common.errors import InputError
from fairfight.common.rulesets import digest_of

_NAMING = {"name", "kind", "aliases"}  # of a special: what a card's words are read by


def rests_on(is_duel: bool, pair: tuple[Profile, Profile], rules: Rules) -> tuple[Any, ...]:
    """Under two rulesets for which this is the same, so is the duel or contest of these cards."""
    tired = rules.bits(["exhausted"])
    try:
        kit = Kit(*pair, Terms(rules, duel=True, ki=BEST, given=(tired, tired), contest=True))
    except InputError:
        return (rules,)
    keys = {*kit.specials[0], *kit.specials[1], *["critical"] * _may_make_criticals(kit)}
    keys.update(*(special_costs(card, rules, "Ranged") for card in kit.cards))
    specials = {key: each for key, each in rules.specials.items() if key in keys}
    if is_duel:
        specials = {key: _off_the_board(each) for key, each in specials.items()}
    return *kit.cards, _basis(rules), specials


def _off_the_board(special: Special) -> Special:
    """In a duel it counts whether a model moves, but not how far, unless a note says how far."""
    moves = special.model_dump(include={"enemy_moves", "self_moves"})
    inches = {name: min(far, 1) for name, far in moves.items() if isinstance(far, int)}
    return special if special.assumed else special.model_copy(update=inches)


@lru_cache(maxsize=16)
def _basis(rules: Rules) -> str:
    """All but what specials do, and the feats, which a card carries once it is read."""
    specials = {key: each.model_dump(include=_NAMING) for key, each in rules.specials.items()}
    rest = rules.model_dump(exclude={"notes", "feats", "effects", "feat_costs"})
    return digest_of(Rules.checked(rest | {"specials": specials}))


def _may_make_criticals(kit: Kit) -> bool:
    """With a plain attack, which then borrows the doubles of the Critical special."""
    traits = (*kit.every_trait(0), *kit.every_trait(1))
    return bool(registry.tokens(traits)) or any(
        each.ability.reads or each.effect(each.x, Wounding(), None).is_critical  # type: ignore[arg-type]
        for scope in kit.terms.scopes
        for moment in ("damage_roll", "damage_roll_against")
        for each in in_play(traits, scope).voices.get(moment, [])
    )
