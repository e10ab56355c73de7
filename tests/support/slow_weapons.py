"""Weapons in a fight, from the rules and the manual. It shares no logic with fairfight.

Its fighters are the `Sheet`s of slow_fights.
"""

from collections import Counter
from functools import cache
from types import SimpleNamespace

POWERS = ("Spellcasting", "Faith", "Focus", "Psionics", "Weird Science", "Performance")


class Arm:
    """A weapon as one character wields it. With no weapon, it is bare hands."""

    def __init__(self, weapon, strength):
        self.fists = weapon is None
        weapon = weapon or SimpleNamespace(
            name="Unarmed", skill="Fighting", ap=0, parry=0, natural=False, heavy=False
        )
        self.name, self.skill, self.ap = weapon.name, weapon.skill, weapon.ap
        self.parry, self.natural, self.heavy = weapon.parry, weapon.natural, weapon.heavy
        self.melee, self.thrown = self.skill == "Fighting", self.skill == "Athletics"
        self.power = self.skill in POWERS
        self.close = self.melee or self.power or not weapon.two_handed
        dice, self.bonus, strong = ((), 0, True) if self.fists else weapon.damage
        self.dice, (sides, more) = list(dice), strength
        if strong:
            capped = (self.melee or self.thrown) and not self.natural
            if capped and not sides:
                self.dice, self.bonus = [], self.bonus + more * len(dice)
            elif capped:
                self.dice = [min(die, sides) for die in dice]
            self.dice, self.bonus = [sides] * bool(sides) + self.dice, self.bonus + more


def arms_of(sheet):
    """Its weapons, the usual one first, and its bare hands."""
    strength, named = sheet.dice["Strength"], sheet.tactic.weapon
    arms, fists = [Arm(w, strength) for w in sheet.character.weapons], Arm(None, strength)
    usual = max(
        arms or [fists],
        key=lambda arm: (
            sum(sheet.dice[arm.skill]),
            arm.melee,
            sum((die + 1) / 2 for die in arm.dice) + arm.bonus,
        ),
    )
    usual = next((arm for arm in [*arms, fists] if arm.name == named), usual)
    return [usual, *(arm for arm in arms if arm is not usual)], fists


def parry(sheet, arm):
    return max(0, sheet.character.parry + arm.parry - sheet.arms[0].parry)


def harms(sheet, arm, foe):
    proof = foe.character.heavy_armor or foe.character.size >= 12
    return not proof or arm.heavy or sheet.character.size >= 12


def is_wild(sheet, arm, encounter):
    allowed = arm.melee or (arm.thrown and encounter.rules.thrown_wild_attacks)
    return sheet.tactic.wild_attack and allowed


def to_hit(sheet, arm, foe, engaged, encounter):
    bonus = foe.scale - sheet.scale + 2 * is_wild(sheet, arm, encounter)
    if arm.melee:
        armed = any(each.melee for each in foe.arms) and not foe.arms[0].fists
        armed = armed or foe.character.shield or any(each.natural for each in foe.arms)
        return bonus + 2 * (not armed and not arm.fists)
    far = {"short": 0, "medium": 2, "long": 4}[encounter.range]
    return bonus - far * (not engaged and not arm.power)


@cache
def totals(dice):
    """The chance of each total of acing dice, to twelve aces each."""
    if not dice:
        return {0: 1.0}
    found, sides = Counter(), dice[0]
    for total, chance in totals(dice[1:]).items():
        for aces in range(13):
            for face in range(1, sides):
                found[total + aces * sides + face] += chance / sides ** (aces + 1)
    return found


@cache
def reaches(die, wild_card, needed):
    sides, modifier = die
    own, needed = (totals((sides,)), needed - modifier) if sides else ({modifier: 1}, needed)
    return sum(
        one * other
        for face, one in own.items()
        for second, other in (totals((6,)) if wild_card else {1: 1 / 6, 0: 5 / 6}).items()
        if max(face, second) >= needed and (face, second) != (1, 1)
    )


def harm(sheet, arm, foe, their_parry, engaged, encounter):
    """Wounds a turn, with Shaken as half of one."""
    if not harms(sheet, arm, foe):
        return 0
    attacks, character = sheet.tactic.attacks, foe.character
    needed = their_parry if arm.melee or engaged else 4
    needed += 2 * (attacks - 1) - to_hit(sheet, arm, foe, engaged, encounter)
    over = arm.bonus + 2 * is_wild(sheet, arm, encounter)
    over += min(arm.ap, character.armor) - character.toughness
    most = min(1 if "Unstoppable" in foe.edges else foe.out_at, encounter.rules.wound_cap or 99)

    def wounds(dice):
        return sum(
            chance * (min((total + over) // 4, most) or 0.5 * ("Hardy" not in foe.edges))
            for total, chance in totals(tuple(dice)).items()
            if total + over >= 0
        )

    def attack(wild_card):
        hit, up = (reaches(sheet.dice[arm.skill], wild_card, needed + more) for more in (0, 4))
        return (hit - up) * wounds(arm.dice) + up * wounds([*arm.dice, 6])

    return attacks * attack(sheet.wild) + min(attacks, sheet.frenzies) * arm.melee * attack(False)


def at_hand(sheet, foe):
    melee = [arm for arm in sheet.arms if arm.melee]
    if not melee or sum(sheet.dice["Athletics"]) > sum(sheet.dice["Fighting"]):
        return sheet.arms
    stuck = not any(harms(sheet, arm, foe) for arm in melee)
    return [arm for arm in sheet.arms if not arm.thrown or (stuck and arm.heavy)]


def in_melee(sheet, foe):
    if sheet.tactic.weapon and sheet.arms[0].close:
        return sheet.arms[:1]
    arms = [arm for arm in at_hand(sheet, foe) if arm.close]
    return arms + [sheet.fists] * (not any(arm.melee for arm in arms))


def best(arms, worth):
    if len(arms) == 1:
        return arms[0]
    worths = [worth(arm) for arm in arms]
    return next(a for a, own in zip(arms, worths, strict=True) if own >= max(worths) * (1 - 1e-9))


def choose(sheet, foe, encounter):
    """Its weapons for this foe: while it is free, and while it is engaged."""

    def dealt(arm, engaged=False):
        return harm(sheet, arm, foe, foe.character.parry, engaged, encounter)

    def for_what_it_takes(arm):
        own = parry(sheet, arm)
        taken = max(harm(foe, each, sheet, own, True, encounter) for each in in_melee(foe, sheet))
        return dealt(arm, True) / (taken + 1e-6)

    close = in_melee(sheet, foe)
    free = sheet.arms[0]
    if not sheet.tactic.weapon:
        blade = best([arm for arm in close if arm.melee], for_what_it_takes)
        free = best([arm for arm in at_hand(sheet, foe) if arm is blade or not arm.melee], dealt)
    return free, free if free.melee else best(close, for_what_it_takes)
