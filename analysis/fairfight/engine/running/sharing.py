"""Sharing a run's batches among this machine's cores."""

import multiprocessing
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

from fairfight.common.threads import in_order
from fairfight.engine.dice.streams import Batch
from fairfight.engine.running.executors import pool_of
from fairfight.engine.scenario import Scenario, portable_seconds

Result = TypeVar("Result")

_WORTH_A_PROCESS = 0.8  # seconds of play; starting one takes most of that


def processes_for(scenarios: Sequence[Scenario], trials: int, workers: int) -> int:
    """How many are worth using, counting this one."""
    seconds = list(map(portable_seconds, scenarios))
    if not all(seconds) or multiprocessing.current_process().daemon:  # which may start none
        return 1
    return max(1, min(workers, int(trials * sum(seconds) / _WORTH_A_PROCESS)))


def even_size(trials: int, most: int, processes: int, step: int = 1) -> int:
    """Of batches that keep all those processes busy to the end. It is a multiple of `step`."""
    most = most // step * step
    if processes == 1:
        return most
    count = -(-trials // (most * processes)) * processes
    return -(-trials // (count * step)) * step


def in_processes(
    work: Callable[[Batch], Result], batches: Iterable[Batch], processes: int
) -> Generator[Result]:
    """As `in_order`. This process plays too, and so need not wait for the others to start."""
    here = threading.Lock()

    def anywhere(batch: Batch) -> Result:
        if not here.acquire(blocking=False):
            return pool.submit(work, batch).result()
        try:
            return work(batch)
        finally:
            here.release()

    with pool_of(processes - 1) as pool, closing(in_order(anywhere, batches, processes)) as results:
        yield from results
