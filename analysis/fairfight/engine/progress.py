"""A progress bar that appears only on a long run, and only where a person is watching."""

import sys
from multiprocessing import parent_process
from typing import Any

_QUIET_SECONDS = 1.0


def progress_bar(total: int, unit: str) -> Any:
    # The text bar, as it needs no widget support in a notebook.
    from tqdm import tqdm

    notebook = "ipykernel" in sys.modules
    watched = notebook or sys.stderr.isatty()
    return tqdm(
        file=sys.stdout if notebook else sys.stderr,  # a notebook paints errors red
        total=total,
        unit=f" {unit}",
        unit_scale=total > 9999,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not watched or parent_process() is not None,
    )
