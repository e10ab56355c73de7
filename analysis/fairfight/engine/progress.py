"""A progress bar that appears only on a long run, and only where a person is watching."""

import sys
import threading
from functools import cache
from multiprocessing import parent_process
from typing import Any

_QUIET_SECONDS = 1.0


@cache
def _bar() -> Any:
    # The text bar, as it needs no widget support in a notebook.
    from tqdm import tqdm

    # tqdm's own lock is a semaphore, which a worker process that is stopped would leak.
    bar: Any = type("Bar", (tqdm,), {})  # a subclass, so that the user's own bars keep theirs
    bar.set_lock(threading.RLock())
    return bar


def progress_bar(total: int, unit: str) -> Any:
    notebook = "ipykernel" in sys.modules
    watched = notebook or sys.stderr.isatty()
    return _bar()(
        file=sys.stdout if notebook else sys.stderr,  # a notebook paints errors red
        total=total,
        unit=f" {unit}",
        unit_scale=total > 9999,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not watched or parent_process() is not None,
    )
