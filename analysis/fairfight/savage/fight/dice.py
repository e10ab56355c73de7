"""Where a fight's dice come from: tables for many fights, or one die at a time for one."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from fairfight.engine.dice.rolls import Roll, acing_die, certain, die
from fairfight.engine.dice.streams import Batch, OwnStreams
from fairfight.engine.rows import Array
from fairfight.engine.tables.sampler import KeyedRolls
from fairfight.savage.fight.combatants import Lineup, die_with
from fairfight.savage.fight.places import Layout, Places
from fairfight.savage.rules.damage import roll_damage
from fairfight.savage.rules.table import result_of, roll_on_table
from fairfight.savage.rules.trait import SIDES, Total, roll_trait, trait_total


class FightDice(Protocol):
    def new_round(self, number: int) -> None: ...

    def card(self, me: Places, left: Array) -> Array:
        """A place among the cards that are left in each deck."""

    def trait(self, me: Places, sides: Array) -> Total: ...

    def single(self, me: Places, sides: Array | int, aces: Array | bool = True) -> Array: ...

    def plain(self, me: Places, sides: int) -> Array:
        """A die that does not ace."""

    def damage(self, me: Places, dice: Array, raised: Array) -> Array:
        """`dice` are places in `Arms.damage_dice`."""

    def table(self, me: Places) -> Array: ...


def _as_one_number(roll: Roll[Total]) -> Roll[Array]:
    return Roll(2 * roll.results.total + roll.results.critical_failure, roll.chances)


def _one_die(sides: int, aces: bool) -> Roll[Array]:
    if not (own := die_with(sides)).sides:
        return certain(np.array(own.modifier))
    return acing_die(sides) if aces else die(sides)


class DiceTables:
    """Each roll that a lineup can make, folded into one draw."""

    def __init__(self, lineup: Lineup) -> None:
        rules, sides = lineup.rules, {6, *np.unique(lineup.sides[: lineup.nobody]).tolist()}
        sides |= {*SIDES} if any(each.die_steps for each in lineup.plans.lastings) else set()
        self.traits = KeyedRolls(
            {
                n + wild: _as_one_number(roll_trait(die_with(n), bool(wild), rules))
                for n in sides
                for wild in (0, 1)
            }
        )
        self.singles = KeyedRolls(
            {
                2 * n + aces: _one_die(n, bool(aces))
                for n in {*sides, rules.wild_die}
                for aces in (0, 1)
            }
        )
        self.damage = KeyedRolls(
            {
                2 * place + raised: roll_damage(each.rolled(bool(raised)))
                for place, each in enumerate(lineup.arms.damage_dice)
                for raised in (0, 1)
            }
        )
        self.table = KeyedRolls({0: roll_on_table(rules)})


class TableDice:
    """Each combatant of each fight has its own stream, so variants share most of their dice."""

    def __init__(self, lineup: Lineup, tables: DiceTables, batch: Batch) -> None:
        self._lineup, self._tables = lineup, tables
        self._streams = OwnStreams(batch, lineup.width, Layout(lineup.width, batch.size).shift)

    def new_round(self, number: int) -> None:
        self._streams.restart(number)

    def _bits(self, me: Places) -> Array:
        return self._streams.bits(me.cell, me.who)

    def card(self, me: Places, left: Array) -> Array:
        # 57 bits times under 64 places fits, and favours none by as much as 2**-50.
        return np.asarray((self._bits(me) >> 7).view(np.int64) * left >> 57)

    def trait(self, me: Places, sides: Array) -> Total:
        keys = sides + self._lineup.wild_card.take(me.who)  # sides are even
        rolled = self._tables.traits.roll(keys, self._bits(me))
        return Total(rolled >> 1, rolled & 1 > 0)

    def single(self, me: Places, sides: Array | int, aces: Array | bool = True) -> Array:
        keys = np.zeros(me.size, np.intp) + 2 * sides + aces
        return self._tables.singles.roll(keys, self._bits(me))

    def plain(self, me: Places, sides: int) -> Array:
        return self.card(me, np.array(sides)) + 1

    def damage(self, me: Places, dice: Array, raised: Array) -> Array:
        keys = 2 * dice + raised
        return self._tables.damage.roll(keys, self._bits(me))

    def table(self, me: Places) -> Array:
        # From a spare stream, so that rolling does not shift the tester's other dice.
        bits = self._bits(me.other(self._lineup.nobody))
        return self._tables.table.roll(np.zeros(me.size, np.intp), bits).astype(np.intp)


class ToldDice:
    """The dice of a single fight. Each comes from `face(sides)`, and is kept for the log."""

    def __init__(
        self, lineup: Lineup, face: Callable[[int], int], place: Callable[[int], int]
    ) -> None:
        self._lineup, self._face, self._place = lineup, face, place
        self._shown: list[str] = []

    def shown(self) -> str:
        """The dice rolled since this was last asked."""
        shown, self._shown = ", ".join(self._shown), []
        return shown

    def _die(self, sides: int, aces: bool = True, name: str = "") -> int:
        faces = [self._face(sides)]
        while aces and faces[-1] == sides:
            faces.append(self._face(sides))
        self._shown.append(f"{name or f'd{sides}'} {'+'.join(map(str, faces))}")
        return sum(faces)

    def _own_die(self, sides: int, aces: bool = True) -> int:
        if (own := die_with(sides)).sides:
            return self._die(sides, aces)
        self._shown.append(f"a flat {own}")
        return own.modifier

    def new_round(self, number: int) -> None:
        """One stream serves the whole fight."""

    def card(self, me: Places, left: Array) -> Array:
        return np.array([self._place(each) for each in left.tolist()], np.intp)

    def trait(self, me: Places, sides: Array) -> Total:
        rolls = []
        for who, own in zip(me.who, sides.tolist(), strict=True):
            first = self._own_die(own)
            if self._lineup.wild_card[who]:
                rolls.append((first, self._die(self._lineup.rules.wild_die, name="Wild Die")))
            else:
                rolls.append((first, self._die(6, aces=False) if first == 1 else 0))
        firsts, seconds = np.array(rolls, int).reshape(-1, 2).T
        return trait_total(firsts, seconds, self._lineup.wild_card[me.who])

    def single(self, me: Places, sides: Array | int, aces: Array | bool = True) -> Array:
        dice = (np.broadcast_to(each, me.size).tolist() for each in (sides, aces))
        return np.array(list(map(self._own_die, *dice)), int)

    def plain(self, me: Places, sides: int) -> Array:
        return np.array([self._die(sides, aces=False) for _ in me.who], int)

    def damage(self, me: Places, dice: Array, raised: Array) -> Array:
        rolled = (
            self._lineup.arms.damage_dice[place].rolled(up)
            for place, up in zip(dice, raised.tolist(), strict=True)
        )
        return np.array([sum(map(self._die, each)) for each in rolled], int)

    def table(self, me: Places) -> Array:
        count, sides = self._lineup.rules.dice()
        totals = [sum(self._die(sides, aces=False) for _ in range(count)) for _ in me.who]
        return result_of(np.array(totals, int), self._lineup.rules)
