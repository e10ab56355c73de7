"""Work shared among threads, with its results in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from typing import TypeVar

from fairfight.common.errors import whole_number

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 256

_own = threading.local()


def stop_if_abandoned() -> None:
    """Long work calls this now and then, as Ctrl-C reaches the main thread alone."""
    if hasattr(_own, "abandoned") and _own.abandoned.is_set():
        raise CancelledError


def settle_workers(workers: int | None) -> int:
    if workers is not None:
        return whole_number("workers", workers, 1, MOST_WORKERS)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Generator[Result]:
    """Like `map`. Only a few items are ahead at once, so memory is flat and stopping is quick."""
    if workers == 1:
        yield from map(work, items)
        return
    abandoned = threading.Event()
    threads = ThreadPoolExecutor(
        workers, initializer=setattr, initargs=(_own, "abandoned", abandoned)
    )
    try:
        yield from submitted(work, items, threads, 2 * workers)
    finally:
        abandoned.set()
        threads.shutdown(wait=False)


def submitted(
    work: Callable[[Item], Result], items: Iterable[Item], executor: Executor, most_ahead: int
) -> Generator[Result]:
    ahead: deque[Future[Result]] = deque()
    try:
        for item in items:
            ahead.append(executor.submit(work, item))
            if len(ahead) > most_ahead:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        for future in ahead:
            future.cancel()
