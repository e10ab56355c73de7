"""Timing peers side by side, and checking that they give the same answer."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

import numpy as np
import numpy.typing as npt
from scipy.stats import chi2_contingency

Answer = TypeVar("Answer")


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
            start = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}, answers


def check_same(one: npt.ArrayLike, other: npt.ArrayLike) -> None:
    counts = np.array([one, other])
    if chi2_contingency(counts[:, counts.sum(axis=0) > 0]).pvalue < 1e-5:
        raise SystemExit(f"the peers disagree:\n{counts}")
