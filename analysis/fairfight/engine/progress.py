"""A progress bar that appears only on a long run, and only where a person is watching."""

import sys
from multiprocessing import parent_process
from typing import Any

_QUIET_SECONDS = 1.0


def progress_bar(total: int, unit: str) -> Any:
    # The text bar, as it needs no widget support in a notebook.
    from tqdm import tqdm

    watched = "ipykernel" in sys.modules or sys.stderr.isatty()
    return tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=total > 9999,
        delay=_QUIET_SECONDS,
        leave=False,
        disable=not watched or parent_process() is not None,
    )
