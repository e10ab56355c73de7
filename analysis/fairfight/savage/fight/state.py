"""The state of many fights at once, and the rules that every action shares."""

from collections.abc import Callable

import numpy as np

from fairfight.common.errors import InputError, one_of, within
from fairfight.engine.rows import Array
from fairfight.savage.characters.tactic import CHOICES, Moment
from fairfight.savage.fight.combatants import Cast
from fairfight.savage.fight.dice import FightDice, ToldDice
from fairfight.savage.fight.places import At
from fairfight.savage.rules.trait import ELAN, Total, rerolled
from fairfight.savage.words import TRAITS

MOST_WOUND_PENALTY = 3
JOKER_BONUS = VULNERABLE_BONUS = 2
NO_ACTION, NO_TURN = 1, 2

_USUAL = CHOICES["bennies"].index("usual")
# For each purpose and policy, the Bennies that must be held to spend one. The last is for Soak.
_LEAST_HELD = {
    purpose: np.array([least if name in allows else 9999 for name in CHOICES["bennies"]], np.int16)
    for purpose, least, allows in (
        ("Soak", 1, ("usual", "soak", "defence", "freely")),
        ("clear Shaken", 2, ("usual", "defence", "freely")),
        ("re-roll", 2, ("freely",)),
    )
}


class Field:
    """Each array has a cell per fight and combatant, unless it says otherwise."""

    def __init__(self, cast: Cast, fights: int, dice: FightDice) -> None:
        self.cast, self.rules, self.dice, self.width = cast, cast.rules, dice, cast.width
        self.round, self.lines = 0, list[str]() if isinstance(dice, ToldDice) else None

        def cells(start: object, kind: type) -> Array:
            return np.tile(np.broadcast_to(start, self.width).astype(kind), fights)  # type: ignore[call-overload]

        self.out = cells(cast.side < 0, np.bool_)
        self.wounds, self.fatigue = cells(cast.wounds, np.int8), cells(cast.fatigue, np.int8)
        self.hurt = cells(_penalty(cast.wounds, cast.fatigue, cast.numb), np.int8)
        self.shaken, self.joker, self.holding = (cells(False, np.bool_) for _ in range(3))
        # How many of its own turns must end before the state does.
        self.distracted, self.vulnerable = cells(0, np.int8), cells(0, np.int8)
        self.loses, self.support = cells(0, np.int8), cells(0, np.int8)
        self.bennies = cells(cast.bennies, np.int16)
        # Its target, the same again if it attacks that in melee, and how many attack it in melee.
        self.target, self.melee_target = cells(cast.nobody, np.int8), cells(cast.nobody, np.int8)
        self.attackers = cells(0, np.int8)
        self.extra_turns = cells(0, np.int8)
        # A bit for each foe that it has Insight into, and for each table result that it has had.
        self.insight, self.results_had = np.zeros((2, fights * self.width), np.int64)
        self.has_seen = cells(False, np.bool_)  # ever had Insight, which is quicker to ask
        self.tests = np.zeros(fights * cast.testers * self.width, np.int8)  # per tester and foe

        # Per fight.
        self.standing = np.tile(np.bincount(cast.side[: cast.nobody]), (fights, 1))
        self.over, self.anyone_holds = np.zeros(fights, np.bool_), False
        self.game_masters_bennies = np.full(fights, cast.game_masters_bennies, np.int16)
        self.rounds, self.hero_wounds, self.bennies_spent, self.table_rolls = np.zeros(
            (4, fights), np.int32
        )

    def at(self, fights: Array, who: Array) -> At:
        return At((fights << self.cast.shift) + who, self.cast.shift, fights, who)

    def grid(self, state: Array) -> Array:
        """A view of a state with a row per fight."""
        return state.reshape(-1, self.width)

    def fighting(self, at: At) -> Array:
        return np.asarray(~(self.out.take(at.cell) | self.over.take(at.fight)))

    def tell(self, at: At, line: Callable[[], str]) -> None:
        """Add to the log of a single fight. `line` is called only then."""
        if self.lines is not None and at.size:
            self.lines.append(f"  {self.name(at)} {line()}")

    def name(self, at: At) -> str:
        return self.cast.names[int(at.who[0])]

    def told(self, rolled: Total | Array) -> str:
        """The dice since the last line, and what they came to."""
        assert isinstance(self.dice, ToldDice)
        total, fumble = rolled if isinstance(rolled, Total) else (rolled, np.array(False))
        return f"[{self.dice.shown()}] {'a Critical Failure' if fumble.item() else total.item()}"

    def modifier(self, at: At, trait: Array | int) -> Array:
        """All that applies to any Trait roll."""
        own = _of(self.cast.modifier, at, trait) - self.hurt.take(at.cell)
        own += self.joker.take(at.cell) * np.int8(JOKER_BONUS)
        own -= (self.distracted.take(at.cell) > 0) * np.int8(self.rules.distracted_penalty)
        return np.asarray(own)

    def sides(self, at: At, trait: Array | int) -> Array:
        return _of(self.cast.sides, at, trait)

    def roll(self, at: At, trait: Array | int, bonus: Array | int = 0) -> Total:
        return self.dice.trait(at, self.sides(at, trait)).plus(self.modifier(at, trait) + bonus)

    def reroll(self, at: At, roll: Total, again: Array, trait: Array, bonus: Array) -> None:
        """Roll again where `again` holds, in place."""
        places = again.nonzero()[0]
        first = Total(roll.total[places], roll.critical_failure[places])
        better = rerolled(first, self.roll(at.at(places), trait[places], bonus[places]))
        roll.total[places], roll.critical_failure[places] = better

    def reroll_with_benny(
        self, at: At, roll: Total, target: Array | int, trait: Array, bonus: Array
    ) -> None:
        spends = self.spends_benny(at, roll.may_reroll(target), "re-roll")
        if spends.any():
            self.reroll(at, roll, spends, trait, bonus + ELAN * self.cast.has["Elan"][at.who])

    def spends_benny(self, at: At, wanted: Array, purpose: str) -> Array:
        """Spend one where it is wanted and the tactic allows."""
        spends, cast = np.zeros(at.size, np.bool_), self.cast
        if purpose == "re-roll" and not self.may_choose("bennies", "freely"):
            return spends
        places = wanted.nonzero()[0]
        at = at.at(places)
        policy = self.choice("bennies", at).places
        least = _LEAST_HELD[purpose].take(policy)
        # The Game Master's are for anyone, but are not usually spent on Extras.
        shares = cast.villain.take(at.who) & (cast.wild_card.take(at.who) | (policy != _USUAL))
        own = self.bennies.take(at.cell)
        able = (own + shares * self.game_masters_bennies.take(at.fight) >= least).nonzero()[0]
        if len(able):
            at, own = at.at(able), own.take(able)
            self.bennies[at.cell] = own - (own > 0)
            self.game_masters_bennies[at.fight[own == 0]] -= 1
            self.bennies_spent[at.fight] += ~cast.villain.take(at.who)
            self.tell(at, lambda: f"spends a Benny to {purpose}.")
            spends[places.take(able)] = True
        return spends

    def shake(self, at: At) -> None:
        """A Shaken character loses a Hold."""
        self.shaken[at.cell], self.holding[at.cell] = True, False

    def inflict(self, state: Array, at: At, in_own_turn: bool = False) -> None:
        """Distracted and Vulnerable last to the end of the victim's next turn, and do not stack."""
        state[at.cell] = np.maximum(state.take(at.cell), 1 + in_own_turn)

    def wound(self, at: At, wounds: Array) -> None:
        """A negative number heals. Wounds past the one that puts it out are not counted."""
        if not at.size:
            return
        cast, before = self.cast, self.wounds.take(at.cell)
        most = cast.most_wounds.take(at.who)
        self.wounds[at.cell] = after = np.minimum(before + wounds, most + 1)
        self.hurt[at.cell] = _penalty(after, self.fatigue.take(at.cell), cast.numb.take(at.who))
        self.hero_wounds[at.fight] += np.maximum(after - before, 0) * ~cast.villain.take(at.who)
        self.remove(at.only(after > most))

    def remove(self, at: At) -> None:
        if not at.size:
            return
        self.out[at.cell], self.holding[at.cell] = True, False
        self.attackers[at.other(self.melee_target.take(at.cell)).cell] -= 1
        self.melee_target[at.cell] = self.cast.nobody
        standing, side = self.standing.ravel(), 2 * at.fight + self.cast.villain.take(at.who)
        standing[side] = left = standing.take(side) - 1
        self.over[at.fight[left == 0]] = True
        self.tell(at, lambda: "is out of the fight.")

    def may_choose(self, field: str, name: str) -> bool:
        return (field, name) in self.cast.possible_choices

    def choice(self, field: str, at: At, foe: At | None = None) -> "Chosen":
        """What each one's tactic says, asking a user's function where it has one."""
        places = self.cast.choices[field].take(at.who)
        for who, function in self.cast.own_choices[field]:
            if len(own := np.flatnonzero(at.who == who)):
                asked = at.at(own)
                moment = self._moment(
                    asked, foe.at(own) if foe else asked.other(self.target[asked.cell])
                )
                with within(f"in the tactic of {self.cast.names[who]}"):
                    places[own] = _places(function(moment), field, len(own))
        return Chosen(places, CHOICES[field])

    def _moment(self, at: At, foe: At) -> Moment:
        side, there = self.cast.side[at.who], ~self.out[foe.cell]
        return Moment(
            round=self.round,
            wounds=self.wounds[at.cell].astype(int),
            fatigue=self.fatigue[at.cell].astype(int),
            bennies=self.bennies[at.cell].astype(int),
            allies=self.standing[at.fight, side] - 1,
            foes=self.standing[at.fight, 1 - side],
            foe_wounds=self.wounds[foe.cell].astype(int) * there,
            foe_shaken=self.shaken[foe.cell] & there,
            foe_distracted=(self.distracted[foe.cell] > 0) & there,
            foe_vulnerable=(self.vulnerable[foe.cell] > 0) & there,
            foe_wild_card=self.cast.wild_card[foe.who] & there,
        )


class Chosen:
    def __init__(self, places: Array, names: tuple[str, ...]) -> None:
        self.places, self._names = places, names

    def is_(self, name: str) -> Array:
        return np.asarray(self.places == self._names.index(name))


def _of(column: Array, at: At, trait: Array | int) -> Array:
    if isinstance(trait, int):
        return np.asarray(column[:, trait].take(at.who))
    return np.asarray(column.take(at.who * len(TRAITS) + trait))


def _places(answer: object, field: str, count: int) -> Array:
    names, which = np.unique(np.asarray(answer).astype(str), return_inverse=True)
    if which.size not in (1, count):
        raise InputError(f"its {field} must be one name, or a name for each fight")
    known = CHOICES[field]
    return np.asarray(
        np.array([known.index(one_of(field, n, known)) for n in names.tolist()])[which.ravel()]
    )


def _penalty(wounds: Array, fatigue: Array, numb: Array) -> Array:
    return np.asarray(np.maximum(np.minimum(wounds, MOST_WOUND_PENALTY) - numb, 0) + fatigue)
