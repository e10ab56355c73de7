"""The notes on an ability or a part of a tactic that can do nothing in an encounter."""

import dataclasses
from collections.abc import Iterator

from fairfight.savage.abilities import find
from fairfight.savage.abilities.outlook import Outlook
from fairfight.savage.abilities.registry import outranked_by
from fairfight.savage.characters.character import abilities_of, die_of, most_wounds, skills_to_test
from fairfight.savage.fight.blows import Footing
from fairfight.savage.fight.setting import Setting
from fairfight.savage.rules.testing import is_immune
from fairfight.savage.scenarios.labels import choice_in_words
from fairfight.savage.scenarios.roles import Role, possible_attack
from fairfight.savage.words import RESISTED_BY, TRAITS


def ability_notes(role: Role) -> Iterator[str]:
    """Why each does nothing; or else what limits it, and what is assumed of it."""
    character = role.character
    abilities = [each for each in map(find, character.edges) if each and each.modelled]
    if not abilities:
        return
    shared, held = _outlook(role), abilities_of(character)
    for ability in abilities:
        own = f"{character.name}'s {ability.name}"
        outlook = dataclasses.replace(shared, outranked_by=outranked_by(ability, held))
        why = ability.idle(outlook) if ability.idle else None
        # One with limits is told by those, as its better form has the same.
        if outlook.outranked_by and not (why or ability.limits):
            why = f"{outlook.outranked_by} takes its place"
        if why:
            yield f"{own} does nothing here: {why}."
            continue
        if ability.limits:
            yield from (f"{own} {limit}" for limit in ability.limits(outlook))
        if ability.assumed and not ability.routine:
            yield f"Assumed of {ability.name}: {ability.assumed}."


def _outlook(role: Role) -> Outlook:
    character, tactic = role.character, role.character.tactic
    foes = [abilities_of(each.foe) for each in role.strikes if each.footing == Footing.FREE]
    return Outlook(
        wild_card=character.wild_card,
        wounds=character.wounds,
        most_wounds=most_wounds(character),
        dice={trait: sum(die_of(character, trait)) for trait in TRAITS},
        attacks_a_turn=tactic.attacks,
        spends_on_rerolls=callable(tactic.bennies) or tactic.bennies == "freely",
        has_spare_benny=not role.hero or character.wild_card or (character.bennies or 0) >= 2,
        may_soak=_may_soak(role),
        supports_with=skills_to_test(character)[0] if "support" in role.plans else None,
        attacks=[possible_attack(each.footing, each.blow) for each in role.strikes],
        attacked=role.attacked,
        tests=role.tests,
        tested=role.tested,
        threatened_with=role.threatened_with,
        foes_immune={
            skill: " or ".join(
                dict.fromkeys(each.name for foe in foes for each in foe if is_immune([each], skill))
            )
            for skill in RESISTED_BY
            if all(is_immune(foe, skill) for foe in foes)
        },
    )


def _may_soak(role: Role) -> bool:
    """A Wild Card can always gain a Benny, and a villain's tactic may draw on the Game Master's."""
    character, policy = role.character, role.character.tactic.bennies
    shares = not role.hero and policy != "usual"
    return policy != "never" and bool(
        character.wild_card or character.bennies or shares or role.tests
    )


def tactic_notes(role: Role, setting: Setting) -> Iterator[str]:
    character, tactic = role.character, role.character.tactic
    wild = [strike for strike in role.strikes if strike.blow.wild]
    if tactic.wild_attack and not wild:
        weapons = "a melee or thrown weapon"
        if not setting.rules.thrown_wild_attacks:
            weapons = "a melee weapon, unless the rules have thrown_wild_attacks = true"
        yield f"{character.name}'s Wild Attack does nothing here: it takes {weapons}."
    elif tactic.wild_attack and all(strike.footing != Footing.FREE for strike in wild):
        yield f"{character.name}'s Wild Attack counts only while a foe engages it in melee."
    if not role.plans:
        plan = choice_in_words(str(tactic.plan))
        yield (
            f"{character.name}'s plan, {plan}, does nothing here: no ally fights for "
            "itself or is named as its tactic's ally, so it attacks."
        )
