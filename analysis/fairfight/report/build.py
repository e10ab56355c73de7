"""Building a report's sections and writing it."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fairfight.engine.errors import one_of
from fairfight.engine.progress import progress_bar
from fairfight.engine.run import trial_range
from fairfight.engine.streams import settle_seed
from fairfight.engine.threads import settle_workers
from fairfight.files.exports import TABLE_TYPES
from fairfight.files.folder import check_folder, write_folder
from fairfight.report.agreement import agreement
from fairfight.report.lab import Lab
from fairfight.report.page import report_files
from fairfight.report.parts import Section

_MOST_PROCESSES = 4  # each loads pandas and matplotlib

Builder = Callable[[Lab], Section]


class Plan(NamedTuple):
    title: str
    about: str
    builders: Sequence[Builder]
    trials: int | None = None
    seed: int | None = None
    in_processes: bool = False  # quicker, but a section's own progress cannot be shown


def write_report(
    plan: Plan,
    folder: Path,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    tables: Sequence[str] = ("csv",),
) -> int:
    """Returns the seed. `trials` and `seed` override the plan's."""
    given = plan.trials if trials is None else trials
    trials = trial_range(given, None, None, None)[1]
    seed, workers = settle_seed(plan.seed if seed is None else seed), settle_workers(workers)
    tables = list(dict.fromkeys(one_of("kind of table", kind, TABLE_TYPES) for kind in tables))
    check_folder(folder)
    processes = min(workers, _MOST_PROCESSES) if plan.in_processes else 1
    jobs = [
        (build, Lab(trials, seed, workers // processes, number, given is not None))
        for number, build in enumerate(plan.builders)
    ]
    sections: list[Section] = []
    with progress_bar(len(jobs), "sections") as bar:
        # The slowest sections come last on the page, so starting there leaves no process idle.
        for section in _built(jobs[::-1], processes):
            sections.insert(0, section)
            bar.update()
    sections += agreement(sections)
    write_folder(folder, report_files(plan.title, plan.about, sections, trials, seed, tables))
    return seed


def _built(jobs: list[tuple[Builder, Lab]], processes: int) -> Iterator[Section]:
    if processes == 1:
        yield from map(_build, jobs)
        return
    # Drawing holds the interpreter's lock, so threads would not help. Ctrl-C is the parent's.
    with multiprocessing.Pool(processes, _ignore_ctrl_c) as pool:
        yield from pool.imap(_build, jobs)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _build(job: tuple[Builder, Lab]) -> Section:
    build, lab = job
    section = build(lab)
    return replace(section, notes=[*section.notes, *lab.notes])
