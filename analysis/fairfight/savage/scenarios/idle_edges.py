"""Why an Edge or a part of a tactic can do nothing in an encounter, and how to use it."""

from collections.abc import Callable, Iterator
from functools import partial

from fairfight.savage.characters.character import die_of, most_wounds, tricks_of
from fairfight.savage.fight.blows import Footing
from fairfight.savage.fight.setting import Setting
from fairfight.savage.scenarios.roles import Role, Trick

_NO_HARM = "no foe can harm it"


def idle_notes(role: Role, setting: Setting) -> Iterator[str]:
    character, tactic = role.character, role.character.tactic
    for edge in character.edges:
        if edge in _WHY_IDLE and (why := _WHY_IDLE[edge](role)):
            yield f"{character.name}'s {edge} does nothing here: {why}."
        elif "Frenzy" in edge:
            yield from _frenzy_notes(role, edge)
    if tactic.wild_attack and not any(strike.blow.wild for strike in role.strikes):
        weapons = "a melee or thrown weapon"
        if not setting.rules.thrown_wild_attacks:
            weapons = "a melee weapon, unless the rules have thrown_wild_attacks = true"
        yield f"{character.name}'s wild_attack does nothing here: a Wild Attack takes {weapons}."
    elif tactic.wild_attack and not any(_when_free(role, "wild")):
        yield f"{character.name}'s wild_attack counts only while a foe engages it in melee."
    if not role.plans:
        yield (
            f"{character.name}'s plan, {tactic.plan}, does nothing here: no ally fights for "
            "itself or is named as its tactic's ally, so it attacks."
        )


def _when_free(role: Role, part: str) -> Iterator[object]:
    return (getattr(each.blow, part) for each in role.strikes if each.footing == Footing.FREE)


def _frenzy_notes(role: Role, edge: str) -> Iterator[str]:
    name = role.character.name
    if not any(_when_free(role, "frenzies")):
        yield f"{name}'s {edge} counts only while a foe engages it in melee."
    if edge == "Improved Frenzy" and role.character.tactic.attacks == 1:
        yield (
            f"{name}'s Improved Frenzy does no more than Frenzy with one attack a turn. "
            "To use it, give its tactic attacks = 2."
        )


def _frenzy(role: Role) -> str | None:
    melee = [strike.blow for strike in role.strikes if strike.blow.frenzies]
    if not melee:
        return "it never attacks in melee. To use it, name a melee weapon as its tactic's weapon"
    return None if any(blow.harms for blow in melee) else "its melee attacks can harm no foe"


def _elan(role: Role) -> str | None:
    character, tactic = role.character, role.character.tactic
    if not callable(tactic.bennies) and tactic.bennies != "freely":
        return 'it spends no Benny on a re-roll. To use it, give its tactic bennies = "freely"'
    if role.hero and not character.wild_card and (character.bennies or 0) < 2:
        return "it has no Benny to spare for a re-roll. To use it, give it bennies = 2 or more"
    if role.tests or any(s.blow.harms and s.blow.frenzies < tactic.attacks for s in role.strikes):
        return None
    if any(strike.blow.harms for strike in role.strikes):
        return "a Frenzy is not re-rolled. To use it, give its tactic more attacks, or a Test"
    return "it can harm no foe, and never Tests"


def _never_tests(skill: str | None, role: Role) -> str | None:
    if any(skill in (None, trick.skill) for trick in role.tests):
        return None
    if skill is None:
        return 'it never Tests. To use it, give its tactic plan = "test-then-attack"'
    if skill == "Intimidation" and all("Fearless" in each.foe.edges for each in role.strikes):
        return "every foe is Fearless"
    return (
        f"it never Tests with {skill}. To use it, give its tactic "
        f'plan = "test-then-attack" and skills = ["{skill}"]'
    )


def _menacing(role: Role) -> str | None:
    supports = "support" in role.plans and tricks_of(role.character)[0] == "Intimidation"
    return None if supports else _never_tests("Intimidation", role)


def _feint(role: Role) -> str | None:
    if any(trick.skill == "Fighting" and trick.resisted_by == "Smarts" for trick in role.tests):
        return None
    return _never_tests("Fighting", role) or "no foe that it Tests has less Smarts than Agility"


def _never_tested(skills: str) -> str:
    return (
        f"no foe Tests it with {skills}. To see it, give a foe's tactic "
        'plan = "test-then-attack" and such a skill'
    )


def _fearless(role: Role) -> str | None:
    return None if role.spared else _never_tested("Intimidation")


def _retort(role: Role) -> str | None:
    provoked = any(trick.skill in ("Taunt", "Intimidation") for trick in role.tested)
    return None if provoked else _never_tested("Taunt or Intimidation")


def _strong_willed(role: Role) -> str | None:
    def deterred(trick: Trick) -> bool:
        """A Feint that would go against Smarts, but for this Edge."""
        smarts, agility = (sum(die_of(role.character, name)) for name in ("Smarts", "Agility"))
        return trick.skill == "Fighting" and "Feint" in trick.tester.edges and smarts < agility

    if any(trick.resisted_by != "Agility" or deterred(trick) for trick in role.tested):
        return None
    return _never_tested("a skill that Smarts or Spirit resists, such as Taunt")


def _never_shaken(role: Role) -> str | None:
    return None if role.struck or role.tested else f"{_NO_HARM} or Tests it"


def _numb(role: Role) -> str | None:
    return None if role.character.wounds else _never_shaken(role)


def _construct(role: Role) -> str | None:
    return (
        "Undead already gives all that it does" if "Undead" in role.character.edges else _numb(role)
    )


def _unharmed(role: Role) -> str | None:
    return None if role.struck else _NO_HARM


def _very_resilient(role: Role) -> str | None:
    if role.character.wild_card:
        return "only an Extra gains Wounds by it. To use it, set wild_card = false"
    return _unharmed(role)


def _resilient(role: Role) -> str | None:
    better = "Very Resilient" in role.character.edges
    return _very_resilient(role) or ("Very Resilient takes its place" if better else None)


def _unstoppable(role: Role) -> str | None:
    if most_wounds(role.character) == role.character.wounds:
        return "one Wound puts it out. It counts for a Wild Card, or an Extra that is Resilient"
    return _unharmed(role)


# Level Headed and Quick always count.
_WHY_IDLE: dict[str, Callable[[Role], str | None]] = {
    "Combat Reflexes": _never_shaken,
    "Construct": _construct,
    "Elan": _elan,
    "Fearless": _fearless,
    "Feint": _feint,
    "Frenzy": _frenzy,
    "Hardy": _unharmed,
    "Humiliate": partial(_never_tests, "Taunt"),
    "Improved Frenzy": _frenzy,
    "Killer Instinct": partial(_never_tests, None),
    "Menacing": _menacing,
    "Resilient": _resilient,
    "Retort": _retort,
    "Strong Willed": _strong_willed,
    "Undead": _numb,
    "Unstoppable": _unstoppable,
    "Very Resilient": _very_resilient,
}
