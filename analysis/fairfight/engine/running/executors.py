"""Work shared among processes or machines, through any `concurrent.futures.Executor`."""

import gc
import itertools
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import cache
from multiprocessing import Pipe
from queue import SimpleQueue
from typing import Any, TypeVar

from fairfight.common.errors import InputError, quoted
from fairfight.common.threads import submitted
from fairfight.engine.running.finished_pieces import Keep, Piece

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 1024  # tasks: enough for a large cluster, and no more whatever the run's length
_MOST_A_TASK, _FEW_A_TASK = 256, 8
_SETTINGS = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# loky would take a large fight for a leak, warn of it, and start its worker again.
_SETTINGS["LOKY_MAX_MEMORY_LEAK_SIZE"] = "1e15"


def settle_executor(executor: object) -> Executor | None:
    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor(pure=False)
    if executor is None or isinstance(executor, Executor):
        return executor
    raise InputError(f"expected a concurrent.futures.Executor, not {quoted(executor)}")


def processes(count: int) -> AbstractContextManager[Executor | None]:
    """For work that holds the interpreter's lock. None for one, which needs no pool."""
    return nullcontext() if count == 1 else pool_of(count)


@contextmanager
def pool_of(count: int) -> Iterator[Executor]:
    # Unlike the standard library's, these processes never run the user's script again.
    from loky import ProcessPoolExecutor

    class Pool(ProcessPoolExecutor):  # type: ignore[misc]
        def submit(self, *task: Any) -> Any:
            # Killing the workers drops all that waits, but fails on a task that was cancelled.
            future = super().submit(_in_a_worker, *task)
            future.cancel = lambda: False
            return future

    # Nothing is ever sent. The system closes this process's end, however the process ends.
    theirs, ours = Pipe(duplex=False)
    with theirs, ours:
        pool = Pool(count, timeout=10, initializer=_start_worker, initargs=(theirs,), env=_SETTINGS)
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


_spare_the_libraries = cache(gc.freeze)


def _in_a_worker(work: Callable[..., Result], *given: object) -> Result:
    _spare_the_libraries()  # which are loaded by now, and would be most of every collection
    return work(*given)


def _start_worker(parent: Any) -> None:
    def end_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=end_with_the_parent, daemon=True).start()


def in_tasks(
    work: Callable[[list[Item]], list[Result]],
    items: Iterator[Item],
    executor: Executor,
    small: bool,
) -> Generator[Result]:
    """Tasks grow, so that a short run is shared out and a long one is not swamped by their cost.

    They stay `small`, and few, for a run that may stop early or gets a result for every item.
    """
    sizes = (min(1 + n // 4, _FEW_A_TASK if small else _MOST_A_TASK) for n in itertools.count())
    tasks = itertools.takewhile(len, (list(itertools.islice(items, size)) for size in sizes))
    with closing(submitted(work, tasks, executor, AHEAD // 16 if small else AHEAD)) as results:
        yield from itertools.chain.from_iterable(results)


def as_finished(
    work: Callable[[Item], Piece],
    items: Iterable[Item],
    executor: Executor | None,
    keep: Keep,
    *shared: object,
) -> Generator[tuple[int, Piece]]:
    """Each item's place and piece, kept or new. `shared` is all else that the pieces rest on."""
    running: dict[Future[Piece], tuple[int, str]] = {}
    done: SimpleQueue[Future[Piece]] = SimpleQueue()

    def next_done() -> tuple[int, Piece]:
        place, key = running.pop(future := done.get())
        keep.put(key, future.result())
        return place, future.result()

    try:
        for place, item in enumerate(items):
            if (piece := keep.get(key := keep.key(shared, item))) is not None:
                yield place, piece
            elif executor is None:
                keep.put(key, piece := work(item))
                yield place, piece
            else:
                running[future := executor.submit(work, item)] = place, key
                future.add_done_callback(done.put)
            while len(running) >= AHEAD or not done.empty():
                yield next_done()
        while running:
            yield next_done()
    finally:
        for future in running:
            future.cancel()
