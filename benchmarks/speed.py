"""Trials a second against plain numpy. fairfight's time includes building its tables."""

from collections.abc import Callable
from functools import partial

import numpy as np

import fairfight as ff
import plain_numpy
from fairfight import bushido, savage
from measuring import check_same, race
from plain_numpy import Ints

TRIALS = 50_000_000
PLAIN_BATCH = 1_000_000
CACHE_SIZED_BATCH = 50_000

Baseline = Callable[[np.random.Generator, int], Ints]


def exchange(trials: int, workers: int) -> list[int]:
    clash = bushido.Exchange(
        "melee 4, Combo Attack (0)",
        "melee 4, Critical Strike Attack (0)",
        play_a="3/1 combo",
        play_b="2/2 critical",
    )
    outcomes = ff.simulate(clash, trials, seed=1, workers=workers)
    cells = (f"wounds_to_b * 7 + wounds_to_a == {cell}" for cell in range(49))
    return [round(outcomes.chance(cell) * trials) for cell in cells]


def creative_combat(trials: int, workers: int) -> list[int]:
    outcomes = ff.simulate(savage.CreativeCombat("d8", "d6"), trials, seed=1, workers=workers)
    return [round(chance * trials) for chance in outcomes.distribution("result")["exactly"]]


def baseline(play: Baseline, trials: int, batch: int) -> list[int]:
    rng = np.random.default_rng(1)
    return list(np.sum([play(rng, batch) for _ in range(trials // batch)], axis=0))


WORKLOADS = {
    "exchange, Combo against Critical Strike": (exchange, plain_numpy.exchange),
    "Test with its table draw": (creative_combat, plain_numpy.creative_combat),
}


def main() -> None:
    print("Million trials a second, and fairfight on one thread as a multiple of each baseline.\n")
    print("| workload | plain numpy | in cache-sized batches | fairfight | on two threads |")
    print("|---|---|---|---|---|")
    for name, (ours, theirs) in WORKLOADS.items():
        seconds, counts = race(
            {
                "plain": partial(baseline, theirs, TRIALS, PLAIN_BATCH),
                "batched": partial(baseline, theirs, TRIALS, CACHE_SIZED_BATCH),
                "one": partial(ours, TRIALS, 1),
                "two": partial(ours, TRIALS, 2),
            }
        )
        check_same(counts["plain"], counts["one"])
        plain, batched, one, two = (TRIALS / 1e6 / time for time in seconds.values())
        baselines = " | ".join(f"{rate:.1f} ({one / rate:.1f}×)" for rate in (plain, batched))
        print(f"| {name} | {baselines} | {one:.0f} | {two:.0f} |")


if __name__ == "__main__":
    main()
