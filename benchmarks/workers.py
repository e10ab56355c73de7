"""Two workers against one, beside the most that this machine's second core can give."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest.mock import patch

import fairfight as ff
import own_dice
import playouts
import sampling
from fairfight.bushido import Contest
from fairfight.engine.tables.sampler import COMPILED
from measuring import Row, race

CONTEST = Contest("melee 3, Slam Attack (0)", "melee 3", turns=3)
# Each with its trials, and whether it is compiled.
WORKLOADS: dict[str, tuple[ff.Scenario, int, str]] = {
    **{title: (scenario, 3 * 10**8, "off") for title, scenario, *_ in sampling.WORKLOADS.values()},
    "Combo against Critical Strike, compiled": (sampling.CLASH, 5 * 10**8, "on"),
    "Combo Attack, as a user's own": (own_dice.combo(), 3 * 10**8, "off"),
    "a user's own loop": (own_dice.usage_die(), 4 * 10**7, "off"),
    "a played-out duel": (playouts.DUEL, 2**22, "off"),
    "a played-out contest": (CONTEST, 2**23, "off"),
    "the 13-combatant encounter": (playouts.MOB, 2**20, "off"),
}


def play(name: str, workers: int, share: float = 1) -> object:
    scenario, trials, compiled = WORKLOADS[name]
    with patch.dict(os.environ, {COMPILED: compiled}):
        return ff.simulate(scenario, int(trials * share), seed=1, workers=workers).to_dict()


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:

        def apart(name: str) -> object:
            return list(pool.map(partial(play, name, 1), (0.5, 0.5)))

        for name, (_, trials, _) in WORKLOADS.items():
            peers = {"one": partial(play, name, 1), "two": partial(play, name, 2)}
            rounds = 3 if trials < 2**21 else 9
            seconds, found = race(peers | {"apart": partial(apart, name)}, rounds)
            if found["one"] != found["two"]:
                raise SystemExit(f"one worker and two disagree on {name}")
            one, two, separate = seconds.values()
            measured = f"{two:.2f} s against {one:.2f} s; separate processes {one / separate:.2f}×"
            yield Row(f"two workers: {name}", measured, one / two, at_least=1.7)
