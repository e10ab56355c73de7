"""Trials a second against numpy and numba. fairfight's time includes building its tables."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from unittest.mock import patch

import numpy as np

import plain_numpy
import tuned_numpy
import with_numba
from exact import forget
from fairfight import bushido, savage
from fairfight.engine.tables.sampler import COMPILED
from measuring import Row, check_equal, check_same, counted, race
from plain_numpy import Ints

TRIALS = 100_000_000
PEERS_SHARE = 10  # a peer plays a tenth as many, as its rate does not depend on the number
PLAIN_BATCH = 1_000_000
CACHE_SIZED_BATCH = 50_000

COMBO = bushido.Exchange("melee 4, Combo Attack (0)", "melee 2", play_a="4/0 combo", play_b="0/2")
CLASH = bushido.Exchange(
    "melee 4, Combo Attack (0)",
    "melee 4, Critical Strike Attack (0)",
    play_a="3/1 combo",
    play_b="2/2 critical",
)
# By the name of its function in each peer: its title, scenario, metric and the metric's values.
WORKLOADS = {
    "combo": ("Combo Attack, 4 dice against 2", COMBO, "damage_to_b", range(36)),
    "exchange": (
        "Combo against Critical Strike",
        CLASH,
        "wounds_to_b * 7 + wounds_to_a",
        range(49),
    ),
    "creative_combat": ("a Test and its table", savage.CreativeCombat("d8", "d6"), "result", None),
}
TARGETS = {"combo": (20, 5), "exchange": (30, 5), "creative_combat": (7, 3)}
OF_THE_FLOOR = {"exchange": 33.3}


def ours(name: str, trials: int, compiled: str = "off") -> Ints:
    _, scenario, metric, values = WORKLOADS[name]
    with patch.dict(os.environ, {COMPILED: compiled}):
        return counted(scenario, metric, values, trials)


def in_batches(module: ModuleType, name: str, trials: int, batch: int) -> Ints:
    rng = np.random.default_rng(1)
    return np.sum([getattr(module, name)(rng, batch) for _ in range(trials // batch)], axis=0)


def peers(name: str, trials: int) -> dict[str, Callable[[], Ints]]:
    return {
        "plain numpy": partial(in_batches, plain_numpy, name, trials, min(trials, PLAIN_BATCH)),
        "a numba loop": partial(getattr(with_numba, name), 1, trials),
        "int8 numpy": partial(in_batches, tuned_numpy, name, trials, CACHE_SIZED_BATCH),
    }


def floor(trials: int, batch: int = 2**18) -> None:
    """One 16-bit draw and one count per trial, and no game."""
    stream = np.random.SFC64(1)
    for _ in range(trials // batch):
        np.bincount(stream.random_raw(batch // 4).view(np.uint16) >> 4)


def rows() -> Iterator[Row]:
    for name, (title, *_) in WORKLOADS.items():
        others = peers(name, TRIALS // PEERS_SHARE)
        own = {"one": partial(ours, name, TRIALS), "compiled": partial(ours, name, TRIALS, "on")}
        seconds, counts = race(others | own | {"floor": partial(floor, TRIALS)}, 7, forget)
        one, fast, least = (TRIALS / 1e6 / seconds[n] for n in (*own, "floor"))
        for peer, target in zip(others, (*TARGETS[name], None), strict=True):
            check_same(counts[peer], counts["one"])
            rate = TRIALS / PEERS_SHARE / 1e6 / seconds[peer]
            measured = f"{one:.0f} million a second; {peer} {rate:.1f}" if title else ""
            yield Row(title, measured or f"{peer} {rate:.1f}", one / rate, at_least=target)
            title = ""
        yield Row("", f"the floor {least:.0f}", 100 * one / least, "%", OF_THE_FLOOR.get(name))
        check_equal(counts["compiled"], counts["one"])
        yield Row("", f"compiled {fast:.0f}", fast / one, at_least=2)
        yield Row(
            "", "compiled, against the floor", 100 * fast / least, "%", OF_THE_FLOOR.get(name)
        )
