"""Timing peers side by side, and checking that they give the same answer."""

import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import numpy.typing as npt
from scipy.stats import chi2_contingency

import fairfight as ff
from plain_numpy import Ints

Answer = TypeVar("Answer")


class Row(NamedTuple):
    """A line of the table. The target is a least or a most."""

    workload: str
    measured: str
    figure: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target = ""
        if self.at_least:
            target = f"at least {self.at_least:g}" + ", **missed**" * (self.figure < self.at_least)
        elif self.at_most:
            target = f"at most {self.at_most:g}" + ", **missed**" * (self.figure > self.at_most)
        return f"| {self.workload} | {self.measured} | {self.figure:.3g}{self.unit} | {target} |"


def counted(scenario: ff.Scenario, metric: str, values: range | None, trials: int) -> Ints:
    """fairfight's trials at each of `values`, or with None at each of the metric's own."""
    chances = ff.simulate(scenario, trials, seed=1, workers=1).distribution(metric)["exactly"]
    return (chances.reindex(values, fill_value=0) * trials).round().to_numpy(np.int64)


def timed(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def peak_bytes() -> int:
    """Of this process alone. Linux's `ru_maxrss` starts at its parent's."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def race(
    peers: Mapping[str, Callable[[], Answer]],
    rounds: int = 5,
    before: Callable[[], None] = lambda: None,
) -> tuple[dict[str, float], dict[str, Answer]]:
    """Each peer's median seconds and its answer. They take turns, so drift hits them alike."""
    answers = {name: run() for name, run in peers.items()}  # also warms imports
    seconds: dict[str, list[float]] = {name: [] for name in peers}
    for _ in range(rounds):
        for name, run in peers.items():
            before()
            seconds[name].append(timed(run))
    return {name: statistics.median(times) for name, times in seconds.items()}, answers


def check_equal(one: npt.ArrayLike, other: npt.ArrayLike) -> None:
    if not np.allclose(one, other, rtol=0, atol=1e-7):
        raise SystemExit(f"the peers disagree:\n{one}\n{other}")


def check_same(one: npt.ArrayLike, other: npt.ArrayLike) -> None:
    counts = np.array([one, other])
    if chi2_contingency(counts[:, counts.sum(axis=0) > 0]).pvalue < 1e-5:
        raise SystemExit(f"the peers disagree:\n{counts}")
