"""Pointing at one combatant in each of some fights."""

from collections.abc import Iterator

import numpy as np

from fairfight.engine.rows import Array


class Layout:
    """A state is a flat array, with all of one combatant's fights together.

    Those who act in one pass, and their foes, then share their lines of the processor's cache.
    Each combatant has 2**`shift` cells, and any past the last fight are idle.
    """

    def __init__(self, width: int, fights: int) -> None:
        self.width, self.shift = width, (fights - 1).bit_length()

    def zeros(self, kind: type = np.int8) -> Array:
        return np.zeros(self.width << self.shift, kind)

    def filled(self, by_combatant: Array | int, kind: type = np.int8) -> Array:
        column = self.zeros(kind)
        self.grid(column).T[:] = by_combatant
        return column

    def grid(self, column: Array) -> Array:
        """A view of a state with a row per combatant."""
        return column.reshape(self.width, -1)

    def places(self, fights: Array, who: Array | int) -> "Places":
        return Places((np.asarray(who, np.intp) << self.shift) + fights, self, fights)


class Places:
    """`cell` is each one's place in a state.

    `fight` and `who` are worked out when first read, as most subsets never need them.
    """

    __slots__ = ("_fight", "_who", "cell", "layout", "size")

    def __init__(self, cell: Array, layout: Layout, fight: Array | None = None) -> None:
        self.cell, self.layout, self.size, self._fight = cell, layout, len(cell), fight
        self._who: Array | None = None

    @property
    def fight(self) -> Array:
        if self._fight is None:
            self._fight = self.cell & (1 << self.layout.shift) - 1
        return self._fight

    @property
    def who(self) -> Array:
        if self._who is None:
            self._who = self.cell >> self.layout.shift
        return self._who

    def only(self, keep: Array) -> "Places":
        return self.subset(keep.nonzero()[0])

    def subset(self, places: Array) -> "Places":
        """The subset at these ascending places."""
        return self if len(places) == self.size else Places(self.cell.take(places), self.layout)

    def other(self, who: Array | int) -> "Places":
        """Another combatant in the same fights."""
        return self.layout.places(self.fight, who)

    def everyones(self, column: Array) -> Array:
        """A state in the fights of these, by fight and combatant."""
        return np.asarray(self.layout.grid(column).take(self.fight, axis=1).T)

    def among(self, chosen: Array) -> Iterator["Places"]:
        """One combatant at a time, of those chosen in a table by fight and combatant."""
        for _, others in self.with_each(chosen):
            yield others

    def with_each(self, chosen: Array) -> Iterator[tuple[Array, "Places"]]:
        """The same, each with its places among these."""
        for who in np.flatnonzero(chosen.any(axis=0)).tolist():
            places = chosen[:, who].nonzero()[0]
            yield places, self.layout.places(self.fight.take(places), who)
