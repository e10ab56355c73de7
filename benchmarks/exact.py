"""The exact method against icepool, and a solved duel against one `linprog` call per state."""

from collections.abc import Callable
from functools import partial

import numpy as np

import fairfight as ff
import with_icepool
from fairfight import bushido
from fairfight.bushido import best_play, hit, play, pools
from fairfight.bushido.arena import Arena
from fairfight.bushido.induction import SolvedDuel, Solver
from fairfight.engine.matrix_games import Mixes, by_linprog, solve_games
from fairfight.engine.rows import Array
from measuring import race

DUELLISTS = (
    "melee 4, wounds 7, Combo Attack (0), Sweep Attack (1)",
    "melee 4, wounds 7, Critical Strike Attack (0), Counter Attack Defence (1)",
)


def forget() -> None:
    """Empty every cache that depends on the models, so that each round works them out anew.

    The lists of all the ways that some d6s can fall are kept, as icepool keeps its own.
    """
    for module in (best_play, hit, play, pools, with_icepool):
        for value in vars(module).values():
            if hasattr(value, "cache_clear") and value.__module__ == module.__name__:
                value.cache_clear()


def exchange(prowess: str) -> tuple[float, ...]:
    card = f"melee 5, wounds 7, Dodge (1), Feint (1), Prowess [{prowess}] (1)"
    outcomes = ff.exact(bushido.Exchange(card, card, play_a="3/2", play_b="2/3"))
    return outcomes.mean("wounds_to_b"), outcomes.mean("wounds_to_a")


def one_linprog_each(payoffs: Array) -> Mixes:
    return Mixes(*map(np.array, zip(*map(by_linprog, payoffs), strict=True)))


def duel(solver: Solver = solve_games, exchanges: int = 12) -> tuple[float, ...]:
    """Both peers build the same transitions, and that is timed too."""
    arena = Arena(bushido.Duel(*DUELLISTS)._bout, exchanges, a_first=True, ki=False)
    return (SolvedDuel(arena, (None, None), solver).score,)


WORKLOADS: dict[str, tuple[Callable[[], tuple[float, ...]], ...]] = {
    "exact exchange, Prowess [Melee] | icepool": (
        partial(exchange, "Melee"),
        with_icepool.prowess_in_melee,
    ),
    "exact exchange, Prowess [Attack, Defence] | icepool": (
        partial(exchange, "Attack, Defence"),
        with_icepool.prowess_by_pool,
    ),
    "solved duel | one linprog per state": (duel, lambda: duel(one_linprog_each)),
}


def main() -> None:
    print("| workload | peer | peer's time | fairfight's | ratio |\n|---|---|---|---|---|")
    for name, (ours, theirs) in WORKLOADS.items():
        seconds, answers = race({"theirs": theirs, "ours": ours}, rounds=9, before=forget)
        if not np.allclose(*answers.values(), rtol=0, atol=1e-7):
            raise SystemExit(f"the peers disagree: {answers}")
        slow, fast = seconds.values()
        print(f"| {name} | {slow * 1000:,.0f} ms | {fast * 1000:.1f} ms | {slow / fast:.1f} |")


if __name__ == "__main__":
    main()
