"""Sharing a run's batches among this machine's cores."""

import multiprocessing
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from typing import TypeVar

from fairfight.common.threads import in_order
from fairfight.engine.dice.streams import Batch
from fairfight.engine.running.executors import pool_of
from fairfight.engine.scenario import Mechanic, Scenario, portable_seconds

Result = TypeVar("Result")

_WORTH_A_PROCESS = 0.8  # seconds of play; starting one takes most of that
_LOOK_EVERY = 0.03  # seconds
_FINE_BATCH = 2**17


def processes_for(scenarios: Sequence[Scenario], trials: int, workers: int) -> int:
    """How many are worth using, counting this one."""
    seconds = list(map(portable_seconds, scenarios))
    if not all(seconds) or multiprocessing.current_process().daemon:  # which may start none
        return 1
    return max(1, min(workers, int(trials * sum(seconds) / _WORTH_A_PROCESS)))


def largest_size(mechanic: Mechanic, finely: bool) -> int:
    """Of a batch. Slow trials are cut `finely` to stop sooner, or to reach more machines."""
    is_cut = finely and not mechanic.exact_is_quick
    return min(mechanic.batch_size, _FINE_BATCH) if is_cut else mechanic.batch_size


def even_size(trials: int, most: int, processes: int, step: int = 1) -> int:
    """Of batches that keep all those processes busy to the end. It is a multiple of `step`."""
    most = most // step * step
    if processes == 1:
        return most
    count = -(-trials // (most * processes)) * processes
    return -(-trials // (count * step)) * step


def in_processes(
    work: Callable[[Batch], Result], batches: Iterator[Batch], processes: int, may_stop: bool
) -> Generator[Result]:
    """As `in_order`. This process plays too, and plays alone until the others have shown they can.

    A run that `may_stop` early starts them only once it has gone past its first batch.
    """
    if may_stop:
        yield work(next(batches))
    here, tries = threading.Lock(), list[Future[Result]]()

    def anywhere(batch: Batch) -> Result:
        wait = 0.0
        while not here.acquire(timeout=wait):
            if tries and all(each.done() and not each.exception() for each in tries):
                return pool.submit(work, batch).result()
            wait = _LOOK_EVERY
        try:
            return work(batch)
        finally:
            here.release()

    with ExitStack() as stack:
        with suppress(OSError):
            pool = stack.enter_context(pool_of(processes - 1))
            tries = [pool.submit(work, Batch(0, 0, 1)) for _ in range(processes - 1)]
        yield from stack.enter_context(closing(in_order(anywhere, batches, processes)))
