"""The state of many fights at once, and the changes to it that every action shares."""

from collections.abc import Callable, Iterator

import numpy as np

from fairfight.engine.rows import Array, take
from fairfight.savage.abilities.situation import Situation, When, added
from fairfight.savage.abilities.states import BOUND, ENTANGLED, STUNNED, SUMMONED, SWALLOWED
from fairfight.savage.characters.tactic import CHOICES
from fairfight.savage.fight.attack_tables import STEPS
from fairfight.savage.fight.combatants import HEROES, VILLAINS, Lineup
from fairfight.savage.fight.condition import FighterView, starting_condition
from fairfight.savage.fight.dice import FightDice, ToldDice
from fairfight.savage.fight.engagements import Engagements
from fairfight.savage.fight.in_play import InPlay
from fairfight.savage.fight.places import Layout, Places
from fairfight.savage.fight.tactics import Chosen, Tactics
from fairfight.savage.rules.fighter import (
    NO_FOE,
    benny_modifier,
    renewed,
    trait_modifier,
    wound_penalty,
)
from fairfight.savage.rules.trait import Total, rerolled
from fairfight.savage.words import TRAITS

NO_ACTION, NO_TURN = 1, 2
MOST_FATIGUE = 2
TALLIES = ("falls", "wounds_dealt", "wounds_taken", "bennies_spent", "power_points_spent")

_NEVER = 9999
_USUAL = CHOICES["bennies"].index("usual")
# For each purpose and policy, the Bennies that must be held to spend one. The last is for Soak.
_LEAST_HELD = {
    purpose: np.array(
        [least if name in allows else _NEVER for name in CHOICES["bennies"]], np.int16
    )
    for purpose, least, allows in (
        ("Soak", 1, ("usual", "soak", "defence", "freely")),
        ("clear Shaken", 2, ("usual", "defence", "freely")),
        ("regain Power Points", 2, ("usual", "freely")),
        ("re-roll", 2, ("freely",)),
    )
}


class FightState:
    """Each combatant's `condition`, and what belongs to a fight as a whole."""

    def __init__(self, lineup: Lineup, fights: int, dice: FightDice, tallied: bool = False) -> None:
        self.lineup, self.rules, self.dice, self.width = lineup, lineup.rules, dice, lineup.width
        self.round, self.lines = 0, list[str]() if isinstance(dice, ToldDice) else None
        self.layout = layout = Layout(lineup.width, fights)
        self.condition = starting_condition(lineup, layout)
        self.engagements = Engagements(lineup, layout, self.condition)
        self.in_play = InPlay(lineup, layout)
        self.effects = self.in_play.effects
        self.tallies = {name: layout.zeros(np.int16) for name in TALLIES} if tallied else {}
        # Rolls to survive are made only if asked for, unless the fight could go by them.
        self.mortal = tallied or lineup.the_fallen_matter
        self.anyone_doomed = self.anyone_lingers = False
        self.used: dict[tuple[int, str], Array] = {}  # by character and action: see `uses_of`
        self.states_run = False  # anyone has been Distracted or Vulnerable
        self.anyone_supports = self.may_choose("plan", "support")
        self.arrivals: list[Places] = []  # summoned creatures that are still to act
        self._may_spend = {purpose: _may_spend(lineup, purpose) for purpose in _LEAST_HELD}
        self.tests = np.tile(layout.zeros(), lineup.testers)  # how many each has made on each foe

        # Per fight.
        self.present = np.full(fights, lineup.set_of(lineup.counts))  # those who are not out
        self._sides = lineup.set_of(lineup.counts & (lineup.side == np.c_[[HEROES, VILLAINS]]))
        self.over, self.anyone_holds = np.zeros(fights, np.bool_), False
        self.acting = np.full(fights, lineup.nobody, np.int8)  # kept only where there are ailments
        self.game_masters_bennies = np.full(fights, lineup.game_masters_bennies, np.int16)
        self.rounds, self.hero_wounds, self.bennies_spent, self.table_rolls = np.zeros(
            (4, fights), np.int32
        )

    def standing(self, side: Array | int, fights: Array | slice = np.s_[:]) -> Array:
        """How many of that side are in each fight, but for summoned creatures."""
        return np.asarray(np.bitwise_count(self.present[fights] & self._sides[side]), np.intp)

    def fighting(self, me: Places) -> Array:
        return np.asarray(~(self.condition.out.take(me.cell) | self.over.take(me.fight)))

    def able(self, me: Places) -> Array:
        """It is in the fight, and neither Shaken nor Stunned."""
        able = self.fighting(me) & ~self.condition.shaken.take(me.cell)
        return able & ~self.in_play.has(STUNNED, me) if self.in_play.running else able

    def everyone(self, chosen: Array) -> Iterator[Places]:
        """One combatant at a time, of the cells that are chosen."""
        chosen = self.layout.grid(chosen).copy()
        for who in np.flatnonzero(chosen.any(axis=1)).tolist():
            yield self.layout.places(chosen[who].nonzero()[0], who)

    def says(self, moment: When, me: Places) -> Array:
        """What each one's abilities add up to, at a moment with no foe."""
        if moment not in self.effects:
            return np.zeros(me.size, np.int16)
        return np.asarray(added(moment, Situation(self.view(me), NO_FOE)))

    def tally(self, name: str, me: Places, amount: Array | int) -> None:
        if self.tallies:
            self.tallies[name][me.cell] += amount

    def uses_of(self, number: int, action: str) -> Array:
        """For each cell, how often this character has used it; or until which turn it rests."""
        if (number, action) not in self.used:
            self.used[number, action] = self.layout.zeros()
        return self.used[number, action]

    def tell(self, me: Places, line: Callable[[], str]) -> None:
        """Add to the log of a single fight. `line` is called only then."""
        if self.lines is not None and me.size:
            self.lines.append(f"  {self.name(me)} {line()}")

    def name(self, me: Places) -> str:
        return self.lineup.names[int(me.who[0])]

    def told(self, rolled: Total | Array) -> str:
        """The dice since the last line, and what they came to."""
        assert isinstance(self.dice, ToldDice)
        total, fumble = rolled if isinstance(rolled, Total) else (rolled, np.array(False))
        return f"[{self.dice.shown()}] {'a Critical Failure' if fumble.item() else total.item()}"

    def view(self, me: Places) -> FighterView:
        return FighterView(self.lineup, self.condition, self.in_play, me)

    def alone(self, me: Places, trait: Array | int) -> Situation:
        """The situation of a roll that is neither an attack nor a Test."""
        return Situation(self.view(me), NO_FOE, trait)

    def modifier(self, me: Places, trait: Array | int, bonus: Array) -> Array:
        """`bonus` is all that the rules add, and this adds the die's own modifier."""
        return np.asarray(self.die(me, trait)[1] + bonus)

    def die(self, me: Places, trait: Array | int) -> tuple[Array, Array]:
        """Its sides and its own modifier."""
        lineup = self.lineup
        if "die_steps" not in self.effects:
            row = me.who * len(TRAITS) + trait
            return lineup.sides.take(row), lineup.modifier.take(row)
        row = self._stepped(me, trait)
        return lineup.stepped_sides.take(row), lineup.stepped_modifier.take(row)

    def steps(self, me: Places, trait: Array | int) -> Array:
        """How far that Trait is up or down, as a place in `STEPS`."""
        steps = self.in_play.steps(me, trait) - STEPS.start
        return np.asarray(np.minimum(np.maximum(steps, 0), len(STEPS) - 1))

    def _stepped(self, me: Places, trait: Array | int) -> Array:
        return np.asarray((me.who * len(TRAITS) + trait) * len(STEPS) + self.steps(me, trait))

    def follows(self, me: Places, trait: str) -> Array | int:
        """What Parry gains by a change in Fighting, or Toughness by one in Vigor."""
        if "die_steps" not in self.effects:
            return 0
        return self.lineup.stepped_half.take(self._stepped(me, TRAITS.index(trait)))

    def roll(self, me: Places, trait: Array | int, bonus: Array) -> Total:
        if not me.size:
            return Total(np.zeros(0, np.int16), np.zeros(0, np.bool_))
        sides, modifier = self.die(me, trait)
        return self.dice.trait(me, sides).plus(modifier + bonus)

    def roll_alone(self, me: Places, trait: str, modifier: Array | int, purpose: str) -> Total:
        """With what applies to any Trait roll."""
        now = self.alone(me, TRAITS.index(trait))
        roll = self.roll(me, now.trait, trait_modifier(now, self.rules) + modifier)
        self.tell(me, lambda: f"rolls {trait} {purpose}: {self.told(roll)}.")
        return roll

    def reroll(
        self,
        me: Places,
        roll: Total,
        again: Array,
        target: Array | int,
        trait: Array | int,
        bonus: Array,
    ) -> None:
        """Roll again where `again` holds, in place."""
        if not len(places := again.nonzero()[0]):
            return
        trait = trait if isinstance(trait, int) else trait[places]
        second = self.roll(me.subset(places), trait, bonus.take(places))
        target = target if isinstance(target, int) else target[places]
        better = rerolled(take(roll, places), second, target)
        roll.total[places], roll.critical_failure[places] = better

    def reroll_with_benny(
        self, me: Places, now: Situation, roll: Total, target: Array | int, bonus: Array
    ) -> None:
        if not self.may_choose("bennies", "freely"):
            return
        if len(spends := self.spends_benny(me, roll.may_reroll(target), "re-roll")):
            again = np.zeros(me.size, np.bool_)
            again[spends] = True
            self.reroll(me, roll, again, target, now.trait, bonus + benny_modifier(now))

    def can_spend_benny(self, me: Places, purpose: str) -> Array:
        return self._has_to_spend(me, self.condition.bennies.take(me.cell), purpose)

    def _has_to_spend(self, me: Places, own: Array, purpose: str) -> Array:
        lineup, policy = self.lineup, self.choice("bennies", me).places
        # The Game Master's are for anyone, but are not usually spent on Extras.
        shares = lineup.villain.take(me.who) & (lineup.wild_card.take(me.who) | (policy != _USUAL))
        held = own + shares * self.game_masters_bennies.take(me.fight)
        return np.asarray(held >= _LEAST_HELD[purpose].take(policy))

    def spends_benny(self, me: Places, wanted: Array, purpose: str) -> Array:
        """Spend one where it is wanted and the tactic allows. Gives their places among these."""
        if purpose == "re-roll" and not self.may_choose("bennies", "freely"):
            return np.zeros(0, np.intp)
        places = (wanted & self._may_spend[purpose].take(me.who)).nonzero()[0]
        if not (me := me.subset(places)).size:
            return places
        own = self.condition.bennies.take(me.cell)
        able = self._has_to_spend(me, own, purpose).nonzero()[0]
        if (me := me.subset(able)).size:
            own = own.take(able)
            self.tally("bennies_spent", me, 1)
            self.condition.bennies[me.cell] = own - (own > 0)
            self.game_masters_bennies[me.only(own == 0).fight] -= 1
            self.bennies_spent[me.only(me.who < self.lineup.heroes).fight] += 1
            self.tell(me, lambda: f"spends a Benny to {purpose}.")
        return places.take(able)

    def shake(self, me: Places) -> None:
        """A Shaken character loses a Hold."""
        self.condition.shaken[me.cell] = True
        if self.anyone_holds:
            self.condition.holding[me.cell] = False

    def inflict(self, column: Array, me: Places, in_own_turn: bool = False) -> None:
        """Make it Distracted or Vulnerable."""
        if not me.size:
            return
        column[me.cell] = renewed(column.take(me.cell), in_own_turn)
        self.states_run = True

    def end_turn(self, me: Places) -> None:
        """Its states run down, and Support that it did not use is lost."""
        for turns_left in (self.condition.distracted, self.condition.vulnerable) * self.states_run:
            if len(held := ((left := turns_left.take(me.cell)) > 0).nonzero()[0]):
                turns_left[me.cell.take(held)] = left.take(held) - 1
        if self.anyone_supports:
            self.condition.support[me.cell] = 0

    def set_wounds(self, me: Places, wounds: Array) -> None:
        self.condition.wounds[me.cell] = wounds
        fatigue, ignored = self.condition.fatigue.take(me.cell), self.lineup.ignored_wound_penalty
        self.condition.penalty[me.cell] = wound_penalty(wounds, fatigue, ignored.take(me.who))

    def tire(self, me: Places, levels: Array | int) -> None:
        """A negative number rests it."""
        if not me.size:
            return
        fatigue = self.condition.fatigue.take(me.cell) + levels
        self.condition.fatigue[me.cell] = np.clip(fatigue, 0, MOST_FATIGUE)
        self.set_wounds(me, self.condition.wounds.take(me.cell))
        self.remove(me.only(fatigue > MOST_FATIGUE))

    def let_go(self, me: Places) -> None:
        """It has no target any more."""
        self.engagements.break_off(me)
        self.condition.target[me.cell] = self.lineup.nobody

    def remove(self, me: Places) -> None:
        if not me.size:
            return
        lineup = self.lineup
        self.condition.out[me.cell] = True
        if self.anyone_holds:
            self.condition.holding[me.cell] = False
        self.let_go(me)
        self.present[me.fight] = left = self.present.take(me.fight) & ~lineup.bit.take(me.who)
        heroes, villains = self._sides
        self.over[me.only((left & heroes == 0) | (left & villains == 0)).fight] = True
        self.tally("falls", me, 1)
        self.tell(me, lambda: "is out of the fight.")
        if self.in_play.running:
            self.in_play.lose_giver(me, self.condition.out)
            for lasting in (ENTANGLED, BOUND):
                self.in_play.end(lasting, me)
        if lineup.anyone_summons:
            for creature in me.among(lineup.summoner == me.who[:, None]):
                self.dismiss(creature)

    def dismiss(self, me: Places) -> None:
        """A summoned creature goes even if it is down, so that nothing brings it back."""
        self.in_play.end(SUMMONED, me)
        self.condition.down[me.cell] = self.condition.bleeding_out[me.cell] = 0
        self.remove(me := me.only(~self.condition.out.take(me.cell)))
        self.tally("falls", me, -1)

    def bring_in(self, me: Places) -> None:
        """One who was out. Whoever has not yet turned from it is still at it."""
        self.condition.out[me.cell] = False
        self.present[me.fight] |= self.lineup.bit.take(me.who)

    def hidden(self, me: Places) -> Array | bool:
        """For each one's fight, who has been swallowed."""
        run = self.in_play.running.get(SWALLOWED)
        return me.everyones(run.level) > 0 if run else False

    def may_choose(self, part: str, name: str) -> bool:
        return (part, name) in self.lineup.possible_choices

    def choice(self, part: str, me: Places, foe: Places | None = None) -> Chosen:
        """What each one's tactic says, asking a user's function where it has one."""
        return Tactics(self.lineup, self.condition, self.standing, self.round).ask(part, me, foe)


def _may_spend(lineup: Lineup, purpose: str) -> Array:
    """Who could ever spend a Benny on this. Most Extras cannot, and so are never asked."""
    policy = lineup.choices["bennies"]
    may_hold = (lineup.bennies > 0) | lineup.wild_card | lineup.has_plan | (policy != _USUAL)
    may: Array = may_hold & (_LEAST_HELD[purpose].take(policy) < _NEVER)
    may[[who for who, _ in lineup.own_choices["bennies"]]] = True
    return may
