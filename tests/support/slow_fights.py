"""A Savage Worlds fight, one die at a time, from the rules and the manual's account of tactics.

It reads a scenario's characters and switches as plain data, and shares no logic with fairfight.
`d(sides)` rolls a die, and `place(n)` picks one of the n cards left in the deck.
"""

import slow_weapons
from slow_savage import TABLE, ace

RESISTS = {
    "Taunt": "Smarts",
    "Intimidation": "Spirit",
    "Performance": "Spirit",
    "Persuasion": "Spirit",
}
RESISTS |= dict.fromkeys(["Athletics", "Stealth", "Thievery", "Fighting", "Shooting"], "Agility")


class Sheet:
    """What does not change, worked out once for all the fights."""

    def __init__(self, character, hero):
        self.hero, self.name, self.wild = hero, character.name, character.wild_card
        self.character, self.tactic, self.edges = character, character.tactic, set(character.edges)
        self.dice = dict.fromkeys([*RESISTS, *slow_weapons.POWERS], (4, -2))
        self.dice |= {trait: tuple(die) for trait, die in character.traits}
        large = sum(character.size >= size for size in (4, 8, 12))
        self.scale = 2 * large + {-2: -2, -3: -4, -4: -6}.get(character.size, 0)
        tough = 2 if "Very Resilient" in self.edges else "Resilient" in self.edges
        self.out_at = (4 if self.wild else 1 + tough) + large
        self.numb = bool(self.edges & {"Undead", "Construct"})
        self.frenzies = 2 if "Improved Frenzy" in self.edges else "Frenzy" in self.edges
        self.arms, self.fists = slow_weapons.arms_of(self)
        self.free, self.engaged = {}, {}  # its weapon for each foe's sheet
        ranked = sorted(RESISTS, key=lambda skill: -sum(self.dice[skill]))
        good = [skill for skill in ranked[:3] if sum(self.dice[skill]) >= 6]
        self.tricks = list(self.tactic.skills) or good or ranked[:1]


class Fighter:
    def __init__(self, sheet, bennies):
        self.sheet, character = sheet, sheet.character
        self.wounds, self.fatigue = character.wounds, character.fatigue
        self.bennies = bennies * sheet.wild if character.bennies is None else character.bennies
        self.out = self.shaken = self.joker = self.holding = self.seized = False
        self.distracted = self.vulnerable = self.support = 0
        self.target = self.loses = None
        self.tests, self.insight, self.had_insight, self.attackers = {}, set(), False, []


def sheets(encounter):
    found = [
        Sheet(character, side is encounter.heroes)
        for side in (encounter.heroes, encounter.villains)
        for character in side
    ]
    for one in found:
        for foe in (each for each in found if each.hero != one.hero):
            one.free[foe], one.engaged[foe] = slow_weapons.choose(one, foe, encounter)
    return found


class Fight:
    def __init__(self, encounter, all_sheets, d, place):
        self.encounter, self.rules, self.d, self.place = encounter, encounter.rules, d, place
        self.swade, self.groups = encounter.rules.repeat_tests == "penalty", []
        for sheet in all_sheets:
            bennies = 2 if self.swade and not sheet.hero else 3
            members = [Fighter(sheet, bennies) for _ in range(sheet.character.count)]
            self.groups += [[one] for one in members] if sheet.wild else [members]
        self.everyone = [one for group in self.groups for one in group]
        self.sides = {
            h: [one for one in self.everyone if one.sheet.hero == h] for h in (True, False)
        }
        self.standing = {hero: len(side) for hero, side in self.sides.items()}
        self.pool = sum(one.sheet.wild for one in self.sides[True])
        self.deck, self.dealt, self.over = list(range(54)), 0, False
        self.hero_wounds = self.spent = self.table_rolls = 0

    def play(self):
        for rounds in range(1, self.encounter.rounds + 1):  # noqa: B007
            for one in self.deal():
                if not (one.out or self.over):
                    self.step(one)
            if self.over:
                break
            for one in self.everyone:
                one.support = 0
        return {
            "heroes_win": self.standing[False] == 0,
            "villains_win": self.standing[True] == 0,
            "draw": not self.over,
            "rounds": rounds,
            "hero_wounds": self.hero_wounds,
            "heroes_down": len(self.sides[True]) - self.standing[True],
            "bennies_spent": self.spent,
            "table_rolls": self.table_rolls,
        }

    def draw(self):
        if self.dealt == 54:
            self.deck = self.deck[self.round_start :] + self.deck[: self.round_start]
            self.dealt, self.round_start = 54 - self.round_start, 0
        deck, top = self.deck, self.dealt
        picked = top + self.place(54 - top)
        deck[top], deck[picked], self.dealt = deck[picked], deck[top], top + 1
        return deck[top]

    def deal(self):
        self.round_start, order = self.dealt, []
        for group in self.groups:
            waiting, sheet = [one for one in group if not (one.out or one.holding)], group[0].sheet
            for one in group:
                one.joker = False
            if not waiting:
                continue
            card = self.draw()
            if "Level Headed" in sheet.edges:
                card = max(card, self.draw())
            while "Quick" in sheet.edges and card // 4 + 2 <= 5:
                card = self.draw()
            if card >= 52:
                self.pool += not sheet.hero
                for one in self.sides[sheet.hero]:
                    one.bennies += one.sheet.wild
                for one in waiting:
                    one.joker = True
            order.append((card, waiting))
        order.sort(key=lambda hand: -hand[0])
        if order[0][0] >= 52 if order else False:
            self.dealt = 0
        return [one for _, waiting in order for one in waiting]

    def modifier(self, one, trait):
        hurt = max(0, min(one.wounds, 3) - one.sheet.numb) + one.fatigue
        sides, own = one.sheet.dice[trait]
        return own * bool(sides) - hurt + 2 * one.joker - 2 * (one.distracted > 0)

    def trait_die(self, one, trait):
        sides, flat = one.sheet.dice[trait]
        return ace(self.d, sides) if sides else flat

    def roll(self, one, trait, bonus=0):
        """The total, and whether it is a Critical Failure."""
        total = self.trait_die(one, trait)
        if one.sheet.wild:
            total = max(total, ace(self.d, 6))
        fumble = total == 1 and (one.sheet.wild or self.d(6) == 1)
        return total + self.modifier(one, trait) + bonus, fumble

    def reroll(self, one, first, trait, bonus):
        total, fumble = self.roll(one, trait, bonus)
        return (total if fumble else max(total, first[0])), fumble

    def benny(self, one, purpose):
        policy, sheet = one.sheet.tactic.bennies, one.sheet
        held = one.bennies + (
            self.pool if not sheet.hero and (sheet.wild or policy != "usual") else 0
        )
        allowed = {"never": (), "soak": ("soak",), "freely": ("soak", "shaken", "reroll")}
        if purpose not in allowed.get(policy, ("soak", "shaken")) or held <= (purpose != "soak"):
            return False
        if one.bennies:
            one.bennies -= 1
        else:
            self.pool -= 1
        self.spent += sheet.hero
        return True

    def step(self, one):
        holder = next((foe for foe in self.sides[not one.sheet.hero] if foe.holding), None)
        order = [one]
        if holder:
            (own, fumble), (theirs, slip) = (
                self.roll(holder, "Athletics"),
                self.roll(one, "Athletics"),
            )
            order = [holder, one] if not fumble and (slip or own > theirs) else [one, holder]
        for each in order:
            if not (each.out or self.over) and (each is one or each.holding):
                each.holding = False
                self.turns(each)

    def turns(self, one):
        while True:
            one.seized = False
            self.turn(one)
            if not one.seized or self.over:
                return
            if one.sheet.tactic.on_seize == "hold":
                one.holding = True
                return

    def turn(self, one):
        loses, one.loses, sheet = one.loses, None, one.sheet
        if one.shaken and loses != "turn":
            total, fumble = self.roll(
                one, "Spirit", 2 * sheet.numb + 2 * ("Combat Reflexes" in sheet.edges)
            )
            one.shaken = (fumble or total < 4) and not self.benny(one, "shaken")
        if not (one.shaken or loses):
            self.act(one)
        one.distracted, one.vulnerable = max(0, one.distracted - 1), max(0, one.vulnerable - 1)
        one.support = 0

    def pick(self, one, to_attack):
        key = {
            "spread": lambda foe: (foe not in one.attackers, len(foe.attackers)),
            "focus": lambda foe: 0,
            "wild-cards": lambda foe: (not foe.sheet.wild, len(foe.attackers)),
            "extras": lambda foe: (foe.sheet.wild, len(foe.attackers)),
            "weakest": lambda foe: -foe.wounds - foe.shaken,
        }[one.sheet.tactic.target]
        foes = [foe for foe in self.sides[not one.sheet.hero] if not foe.out]
        if to_attack:
            arms, reach = one.sheet.free, self.encounter.reach
            foes = [f for f in foes if len(f.attackers) < reach or not arms[f.sheet].melee]
            foes = [
                f for f in foes if slow_weapons.harms(one.sheet, arms[f.sheet], f.sheet)
            ] or foes
        return min(foes, key=key, default=None)

    def aim(self, one):
        sheet = one.sheet
        if not one.target or one.target.out:
            one.target = self.pick(one, True)
            if one.target and sheet.free[one.target.sheet].melee:
                one.target.attackers.append(one)
        foe = one.target
        if foe and one.attackers and one not in foe.attackers and sheet.engaged[foe.sheet].melee:
            if foe not in one.attackers:
                one.target = foe = min(one.attackers, key=self.everyone.index)
            if sheet.engaged[foe.sheet].melee:
                foe.attackers.append(one)
        return foe

    def parry(self, one, attacker):
        faced = one.target if one.target and one in one.target.attackers else attacker
        return slow_weapons.parry(one.sheet, one.sheet.engaged[faced.sheet])

    def trick(self, one, foe):
        """The skill for the next Test on this foe and its repeats, if there is one."""
        skills = [
            s
            for s in one.sheet.tricks
            if not (s == "Intimidation" and "Fearless" in foe.sheet.edges)
        ]
        used, kind = one.tests.get(foe, 0), "wild-cards" if foe.sheet.wild else "extras"
        if used < len(skills) * (1 + self.swade) and one.sheet.tactic.tests_on in ("any", kind):
            return skills[used % len(skills)], used // len(skills)
        return None

    def helps(self, one):
        tactic = one.sheet.tactic
        allies = [each for each in self.sides[one.sheet.hero] if each is not one and not each.out]
        allies = [each for each in allies if each.sheet.name == tactic.ally] or [
            each for each in allies if each.sheet.tactic.plan not in ("support", "test-for-ally")
        ]
        if not allies:
            return False
        if tactic.plan == "support":
            skill, menacing = one.sheet.tricks[0], "Menacing" in one.sheet.edges
            total, fumble = self.roll(one, skill, 2 * (skill == "Intimidation" and menacing))
            allies[0].support = min(
                4, allies[0].support + (-2 if fumble else (total >= 4) + (total >= 8))
            )
            return True
        foe = (
            allies[0].target
            if allies[0].target and not allies[0].target.out
            else self.pick(one, False)
        )
        if trick := self.trick(one, foe):
            self.test(one, foe, *trick, 0)
        return bool(trick)

    def act(self, one):
        tactic = one.sheet.tactic
        if tactic.plan in ("support", "test-for-ally") and self.helps(one):
            return
        if not (foe := self.aim(one)):
            return
        trick = tactic.plan == "test-then-attack" and self.trick(one, foe)
        actions = min(3, tactic.attacks + bool(trick))
        if trick:
            self.test(one, foe, *trick, -2 * (actions - 1))
        for number in range(actions - bool(trick)):
            if not self.over and (foe := self.aim(one)):
                self.attack(one, foe, -2 * (actions - 1), number)

    def against(self, one, foe):
        bonus, one.support = one.support + 2 * (foe.vulnerable > 0), 0
        if foe in one.insight:
            one.insight.remove(foe)
            bonus += ace(self.d, 6)
        return bonus

    def attack(self, one, foe, bonus, number):
        sheet, engaged = one.sheet, one in foe.attackers or foe in one.attackers
        arm = (sheet.engaged if engaged or one.attackers else sheet.free)[foe.sheet]
        wild = slow_weapons.is_wild(sheet, arm, self.encounter)
        needed = self.parry(foe, one) if engaged else 4
        bonus += self.against(one, foe)
        bonus += slow_weapons.to_hit(sheet, arm, foe.sheet, engaged, self.encounter)
        if wild or (one.attackers and not engaged):
            one.vulnerable = 2
        if arm.melee:
            beside = sum(each is not foe for each in one.attackers)
            bonus += max(0, min(4, len(foe.attackers) - 1 - beside))
        if arm.melee and number < sheet.frenzies:
            dice = sorted((self.trait_die(one, "Fighting") for _ in range(2)), reverse=True)
            third = ace(self.d, 6) if sheet.wild else self.d(6)
            fumble = third == 1 and (dice[1] == 1 if sheet.wild else dice[0] == 1)
            dice[1] = max(dice[1], third) if sheet.wild else dice[1]
            rolls = [(die + self.modifier(one, "Fighting") + bonus, fumble) for die in dice]
        else:
            rolls = [self.roll(one, arm.skill, bonus)]
            if rolls[0][0] < needed and not rolls[0][1] and self.benny(one, "reroll"):
                rolls = [self.reroll(one, rolls[0], arm.skill, bonus + 2 * ("Elan" in sheet.edges))]
        for total, fumble in rolls if slow_weapons.harms(sheet, arm, foe.sheet) else ():
            if total >= needed and not fumble and not foe.out:
                self.damage(one, foe, arm, arm.dice + [6] * (total >= needed + 4), 2 * wild)

    def damage(self, one, foe, arm, dice, bonus):
        character, edges = foe.sheet.character, foe.sheet.edges
        bonus += arm.bonus + 2 * one.joker - character.toughness + min(character.armor, arm.ap)
        over = sum(ace(self.d, sides) for sides in dice) + bonus
        if over < 0 and self.benny(one, "reroll"):
            over = sum(ace(self.d, sides) for sides in dice) + bonus
        if over < 0:
            return
        wounds = over // 4 or (foe.shaken and "Hardy" not in edges)
        wounds, foe.shaken = wounds if self.swade else min(wounds, 4), True
        if wounds and self.benny(foe, "soak"):
            total, fumble = self.roll(foe, "Vigor")
            wounds = max(0, wounds - (0 if fumble else max(0, total // 4)))
            foe.shaken = wounds > 0
        if "Unstoppable" in edges and not one.joker:
            wounds = min(wounds, 1)
        wounds = min(wounds, foe.sheet.out_at - foe.wounds)
        foe.wounds, foe.holding = foe.wounds + wounds, foe.holding and not foe.shaken
        self.hero_wounds += wounds * foe.sheet.hero
        if foe.wounds == foe.sheet.out_at:
            self.remove(foe)

    def remove(self, one):
        one.out, one.holding = True, False
        if one.target and one in one.target.attackers:
            one.target.attackers.remove(one)
        self.standing[one.sheet.hero] -= 1
        self.over = self.standing[one.sheet.hero] == 0

    def test(self, one, foe, skill, repeats, bonus):
        edges, their = one.sheet.edges, foe.sheet
        bonus += (
            self.against(one, foe)
            - 2 * repeats
            + 2 * (skill == "Intimidation" and "Menacing" in edges)
        )
        if skill == "Shooting" and not (one in foe.attackers or foe in one.attackers):
            bonus -= {"short": 0, "medium": 2, "long": 4}[self.encounter.range]
        rolled = self.roll(one, skill, bonus)
        for free in ("Killer Instinct" in edges, "Humiliate" in edges and skill == "Taunt"):
            if free and rolled[0] < 4 and not rolled[1]:
                rolled = self.reroll(one, rolled, skill, bonus)
        if rolled[0] < 4 and not rolled[1] and self.benny(one, "reroll"):
            rolled = self.reroll(one, rolled, skill, bonus + 2 * ("Elan" in edges))
        one.tests[foe] = one.tests.get(foe, 0) + self.swade
        if rolled[0] < 4 or rolled[1]:
            return
        willed, attribute = 2 * ("Strong Willed" in their.edges), RESISTS[skill]
        if skill == "Fighting" and "Feint" in edges:
            (smarts, more), (agility, extra) = their.dice["Smarts"], their.dice["Agility"]
            attribute = "Smarts" if smarts / 2 + more + willed < agility / 2 + extra else attribute
        resisted, fumble = self.roll(foe, attribute, willed * (attribute != "Agility"))
        if fumble or rolled[0] > resisted:
            one.tests[foe] += not self.swade
            self.win(one, foe, rolled[0] - resisted >= 4)
        elif (
            "Retort" in their.edges
            and skill in ("Taunt", "Intimidation")
            and resisted - rolled[0] >= 4
        ):
            one.distracted = 2

    def win(self, one, foe, raised):
        tactic, result = one.sheet.tactic, "shaken" if raised else None
        wants = tactic.on_raise == "roll" or (tactic.on_raise == "situation" and foe.shaken)
        if raised and self.encounter.creative_combat and (one.sheet.wild if self.swade else wants):
            result, self.table_rolls = TABLE[self.d(6) + self.d(6)], self.table_rolls + 1
        if result == "setback":
            result = self.rules.setback
        elif result == "insight":
            result, one.had_insight = "shaken" if self.swade and one.had_insight else result, True
        elif result == "second-wind" and not (one.wounds or one.fatigue):
            result, one.bennies = "shaken", one.bennies + (not self.swade)

        states = {"double-whammy": {"distracted", "vulnerable"}, "rash-act": {"vulnerable"}}.get(
            result, set()
        )
        distract = result == "hazard" or foe.vulnerable or "vulnerable" in states
        chosen = (
            ("vulnerable", "distracted")[bool(distract)]
            if tactic.choose == "situation"
            else tactic.choose
        )
        for state in states | {chosen}:
            setattr(foe, state, max(1, getattr(foe, state)))

        if result == "shaken":
            foe.shaken, foe.holding = True, False
        elif (
            result == "second-wind"
            and one.fatigue
            and (tactic.second_wind == "fatigue" or not one.wounds)
        ):
            one.fatigue -= 1
        elif result == "second-wind":
            one.wounds -= 1
        elif result == "inspiration":
            one.bennies += 1
        elif result == "insight":
            one.insight.add(foe)
        elif result == "seize-the-moment":
            one.seized = True
        elif result in ("lost-turn", "rash-act"):
            foe.loses = "turn" if result == "lost-turn" else foe.loses or "action"
        elif result == "hazard":
            total, fumble = self.roll(foe, "Agility")
            if fumble or total < 4:
                self.remove(foe)
        elif result == "desertion":
            for each in self.sides[foe.sheet.hero] if foe.sheet.wild else [foe]:
                if not (each.sheet.wild or each.out):
                    self.remove(each)


def fights(encounter, count, random):
    """The metrics of each fight, from a `random.Random`."""
    all_sheets, uniform = sheets(encounter), random.random

    def d(sides):
        return int(uniform() * sides) + 1

    def place(cards):
        return int(uniform() * cards)

    return [Fight(encounter, all_sheets, d, place).play() for _ in range(count)]
