"""What a user's habit is told about a duel."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Situation:
    """One exchange of a duel, as the model whose play is wanted sees it.

    Attributes
    ----------
    plays : tuple of str
        The legal ones.
    pool, enemy_pool : int
        The dice that each has to split.
    wounds, enemy_wounds : int
        Those left.
    states, enemy_states : tuple of str
        Such as `prone`.
    strikes_first : bool
        Whether it has the initiative.
    exchanges_left : int
        Counting this one.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.bushido import Duel, Situation
    >>> def cautious(now: Situation) -> str:
    ...     return "all-defence" if now.wounds < now.enemy_wounds else "even"
    >>> ff.exact(Duel("melee 2", "melee 2", exchanges=4, habit_a=cautious)).mean("score") < 0.5
    True
    """

    plays: tuple[str, ...]
    pool: int
    enemy_pool: int
    wounds: int
    enemy_wounds: int
    states: tuple[str, ...]
    enemy_states: tuple[str, ...]
    strikes_first: bool
    exchanges_left: int


Habit = str | Callable[[Situation], str]
