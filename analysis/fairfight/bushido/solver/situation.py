"""What a user's habit is told about a duel."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Situation:
    """One exchange of a duel, as the model whose play is wanted sees it."""

    plays: tuple[str, ...]  # the legal ones
    pool: int
    enemy_pool: int
    wounds: int  # left
    enemy_wounds: int
    states: tuple[str, ...]
    enemy_states: tuple[str, ...]
    strikes_first: bool
    exchanges_left: int  # counting this one


Habit = str | Callable[[Situation], str]
