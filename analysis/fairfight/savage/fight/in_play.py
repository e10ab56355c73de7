"""Which abilities speak in these fights: those that combatants have, and those that come and go."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities import Ability
from fairfight.savage.abilities.reads import Read
from fairfight.savage.abilities.record import Lasting
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.places import Layout, Places
from fairfight.savage.fight.planning.stakes import steps_by_trait

NEVER = 30_000  # a round
_MOST_LEVELS = 20
_NEVER_AFTER_A_HIT = {
    *("wound_limit", "double_attacks", "to_hit", "to_be_hit"),
    *("test_rerolls", "resist", "distracts_tester"),
}
_KNOWN_FOR_A_SOAK = "trait_roll", frozenset([Read("roll", "trait")])


class Running(NamedTuple):
    """One `Lasting`. Each array has a cell for each combatant of each fight."""

    level: Array
    ends: Array  # with its giver's turn in this round
    giver: Array


class InPlay:
    """A `Lasting` joins when anyone is first given it, so that until then it costs nothing."""

    def __init__(self, lineup: Lineup, layout: Layout) -> None:
        self._lineup, self._layout = lineup, layout
        self.running: dict[Lasting, Running] = {}
        # For each moment, its effects, each with who has it: by combatant, or else by cell.
        self.effects: dict[str, list[tuple[Any, Array, bool]]] = {}
        self.asks_after_hit = self.asks_kinds = self.asks_has_hit = False
        self.next_end = layout.zeros(np.int16)  # of all that each has given; 0 for none
        self._gave: dict[Lasting, Array] = {}  # by combatant: in any fight, it has given this
        self._steps: list[tuple[Array, Array]] = []  # die types added, by Trait; and its level
        for ability, has in lineup.who_has.items():
            self._join(ability, has, by_cell=False)

    def _join(self, ability: Ability, has: Array, by_cell: bool) -> None:
        for moment in ability.moments:
            self.effects.setdefault(moment, []).append((getattr(ability, moment), has, by_cell))
        reads = (each for each in ability.reads.items() if each != _KNOWN_FOR_A_SOAK)
        self.asks_after_hit |= any(moment not in _NEVER_AFTER_A_HIT for moment, _ in reads)
        self.asks_kinds |= ability.looks_at("kinds") or ability.looks_at("weapon")
        self.asks_kinds |= bool(ability.immune_to or ability.regenerates)
        self.asks_has_hit |= ability.looks_at("has_hit")

    def of(self, moment: str, me: Places) -> Iterator[tuple[Any, Array]]:
        for effect, has, by_cell in self.effects.get(moment, ()):
            yield effect, has.take(me.cell if by_cell else me.who)

    def steps(self, me: Places, trait: Array | int) -> Array | int:
        """The die types by which that Trait is up."""
        total: Array | int = 0
        for by_trait, level in self._steps:
            if (each := by_trait.take(trait)).any():
                total = total + each * level.take(me.cell)
        return total

    def has(self, lasting: Lasting, me: Places) -> Array:
        if lasting not in self.running:
            return np.zeros(me.size, np.bool_)
        return np.asarray(self.running[lasting].level.take(me.cell) > 0)

    def bearers(self, lasting: Lasting, me: Places) -> Places:
        return me.only(self.has(lasting, me))

    def kin_of(self, lasting: Lasting) -> list[Running]:
        """A power does not stack with itself, in any of its forms."""
        name = lasting.power or lasting.name
        return [run for each, run in self.running.items() if (each.power or each.name) == name]

    def in_order(self) -> list[Lasting]:
        """Powers first, and by name, so that no fight goes by what came first in another."""
        return sorted(self.running, key=lambda each: (not each.power, each.power or each.name))

    def giver(self, lasting: Lasting, me: Places) -> Places:
        return me.other(self.running[lasting].giver.take(me.cell))

    def give(
        self, lasting: Lasting, me: Places, giver: Places, level: int, ends: Array | int
    ) -> None:
        if not me.size:
            return
        if lasting not in self.running:
            kinds = (np.int8, np.int16, np.int8)
            self.running[lasting] = Running(*map(self._layout.zeros, kinds))
            self._join(lasting, self.running[lasting].level, by_cell=True)
            self._gave[lasting] = np.zeros(self._lineup.width, np.bool_)
            if lasting.die_steps:
                self._steps.append((steps_by_trait(lasting), self.running[lasting].level))
        self._gave[lasting][giver.who] = True
        run = self.running[lasting]
        if lasting.giver_is:
            self.end(lasting, me)
            self.give(lasting.giver_is, giver, giver, 1, NEVER)
        had = run.level.take(me.cell)
        adds = np.minimum(had + level, _MOST_LEVELS)
        run.level[me.cell] = adds if lasting.stacks else np.maximum(had, level)
        run.giver[me.cell] = giver.who
        self.set_end(lasting, me, giver, ends)

    def set_end(self, lasting: Lasting, me: Places, giver: Places, ends: Array | int) -> None:
        self.running[lasting].ends[me.cell] = ends
        if lasting.rounds:
            soonest = self.next_end.take(giver.cell)
            self.next_end[giver.cell] = np.where(soonest > 0, np.minimum(soonest, ends), ends)

    def end(self, lasting: Lasting, me: Places) -> None:
        if lasting not in self.running:
            return
        if lasting.giver_is in self.running:
            givers = self.giver(lasting, self.bearers(lasting, me))
            self.running[lasting.giver_is].level[givers.cell] -= 1
        self.running[lasting].level[me.cell] = 0

    def given_by(self, lasting: Lasting, giver: Places) -> Iterator[Places]:
        """Whoever has it from each of these, one combatant at a time."""
        if lasting not in self.running:
            return
        if not (giver := giver.only(self._gave[lasting].take(giver.who))).size:
            return
        run = self.running[lasting]
        level, by = giver.everyones(run.level), giver.everyones(run.giver)
        yield from giver.among((level > 0) & (by == giver.who.astype(np.int8)[:, None]))

    def lose_giver(self, giver: Places, out: Array) -> None:
        """End what needed these, who are now out."""
        for lasting in [each for each in self.running if each.needs_giver]:
            for bearer in self.given_by(lasting, giver):
                if lasting.kin_will_do:
                    kin = self._lineup.kin.take(self.giver(lasting, bearer).who, axis=0)
                    left = kin & ~bearer.everyones(out)
                    self.running[lasting].giver[bearer.cell] = left.argmax(axis=1)
                    self._gave[lasting] |= left.any(axis=0)
                    bearer = bearer.only(~left.any(axis=1))
                self.end(lasting, bearer)

    def end_powers(self, caster: Places, innate: bool) -> None:
        """Its running ones that are innate, or those that are not."""
        for lasting in [each for each in self.running if each.power and each.rounds]:
            for bearer in self.given_by(lasting, caster):
                untimed = self.running[lasting].ends.take(bearer.cell) == NEVER
                self.end(lasting, bearer.only(untimed == innate))
