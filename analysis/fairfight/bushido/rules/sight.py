"""What two cards' abilities look at. Tables tell states apart by that much, and no more."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fairfight.bushido.abilities.in_play import in_play
from fairfight.bushido.abilities.registry import remembered
from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.abilities.trait import Trait
from fairfight.engine.rows import distinct

_UNSEEN = FighterState(0)


class Sight(NamedTuple):
    before_dice: frozenset[str]
    parts: tuple[str, ...]  # of a fighter's state, looked at once the dice are rolled
    varying: frozenset[str]  # the moments at which anything is looked at

    def varies(self, moment: str) -> bool:
        return bool(self.parts) and moment in self.varying

    def seen(self, a: FighterState, b: FighterState) -> tuple[Any, ...]:
        return tuple(getattr(state, part) for state in (a, b) for part in self.parts)

    @property
    def blank(self) -> tuple[int, ...]:
        return self.seen(_UNSEEN, _UNSEEN)

    def states(self, seen: tuple[int, ...]) -> tuple[FighterState, FighterState]:
        """The inverse of `seen`, with 0 for every other part."""
        if not seen:
            return _UNSEEN, _UNSEEN
        halves = seen[: len(self.parts)], seen[len(self.parts) :]
        a, b = (_UNSEEN._replace(**dict(zip(self.parts, own, strict=True))) for own in halves)
        return a, b

    def by_row(
        self,
        moment: str,
        answer: Callable[[tuple[int, ...]], tuple[Any, ...]],
        a: FighterState,
        b: FighterState,
    ) -> tuple[Any, ...]:
        """A moment's answer for many rows of states, asked once for each that looks different."""
        if not self.varies(moment):
            return answer(self.blank)
        columns = [np.ravel(each) for each in np.broadcast_arrays(*self.seen(a, b))]
        example, group = distinct(columns)
        answers = map(answer, zip(*(each[example].tolist() for each in columns), strict=True))
        return tuple(np.array(part)[group] for part in zip(*answers, strict=True))


@remembered(4096)
def sight_of(a: tuple[Trait, ...], b: tuple[Trait, ...], scope: str) -> Sight:
    ours, theirs = in_play(a, scope), in_play(b, scope)
    before = ours.reads_before_dice | theirs.reads_before_dice
    after = ours.reads_after_dice | theirs.reads_after_dice
    voices = [*ours.voices.items(), *theirs.voices.items()]
    return Sight(
        # A card's armour comes from its traits, which may look at more.
        before | after if "card" in before else before,
        tuple(part for part in FighterState._fields if part in after),
        frozenset(name for name, own in voices if any(each.ability.reads for each in own)),
    )
