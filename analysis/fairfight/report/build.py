"""Building a report's sections and writing it."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fairfight.common.errors import one_of
from fairfight.common.exports import TABLE_TYPES
from fairfight.common.progress import progress_bar, working
from fairfight.common.safe_writing import check_folder, write_folder
from fairfight.common.threads import settle_workers
from fairfight.engine.running.executors import processes
from fairfight.engine.running.finished_pieces import Keep
from fairfight.engine.running.run import trial_range
from fairfight.report.agreement import AGREEMENT, agreement
from fairfight.report.file_names import Names
from fairfight.report.lab import Lab
from fairfight.report.page import report_files
from fairfight.report.parts import Opening, Section

_MOST_PROCESSES = 4  # each loads pandas and matplotlib

Builder = Callable[[Lab], Section]


class Plan(NamedTuple):
    title: str
    about: str
    builders: Sequence[Builder]
    trials: int | None = None
    seed: int | None = None
    in_processes: bool = False  # quicker, but a section's own progress cannot be shown
    names: Names = Names()
    check: Callable[[int | None], None] | None = None  # given the trials, before any work
    opening: Callable[[Sequence[Section]], Opening] = lambda _: Opening()
    notes: Sequence[str] = ()  # on the whole report, to stand with its assumptions


@working("writing the report")
def write_report(
    plan: Plan,
    folder: Path,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    tables: Sequence[str] = ("csv",),
    keep: Path | None = None,
) -> int:
    """Returns the seed. `trials` and `seed` override the plan's."""
    given = plan.trials if trials is None else trials
    trials = trial_range(given, None, None, None)[1]
    workers = settle_workers(workers)
    tables = list(dict.fromkeys(one_of("kind of table", kind, TABLE_TYPES) for kind in tables))
    check_folder(folder, plan.names._replace(tables=[*plan.names.tables, AGREEMENT]).files(tables))
    seed = Keep(keep).seed(plan.seed if seed is None else seed)
    if plan.check:
        plan.check(given)
    count = min(workers, _MOST_PROCESSES) if plan.in_processes else 1
    jobs = [
        (build, Lab(trials, seed, workers // count, number, given is not None, keep))
        for number, build in enumerate(plan.builders)
    ]
    sections: list[Section] = []
    warned: dict[str, Warning | str] = {}
    with progress_bar(len(jobs), "sections") as bar, processes(count) as pool:
        # The slowest sections come last on the page, so starting there leaves no process idle.
        for section, own in (pool.map if pool else map)(_build, jobs[::-1]):
            sections.insert(0, section)
            warned |= {str(warning): warning for warning in own}
            bar.update()
    for warning in warned.values():
        warnings.warn(warning, stacklevel=1)
    opening = plan.opening(sections)
    sections += agreement(sections)
    method = (
        f"Seed {seed}. Each sampled figure rests on {trials:,} trials, unless its section says "
        "otherwise, and has its 95% interval beside it."
    )
    files = report_files(plan.title, method, plan.about, sections, tables, opening, plan.notes)
    write_folder(folder, files)
    return seed


def _build(job: tuple[Builder, Lab]) -> tuple[Section, list[Warning | str]]:
    """Its warnings come back with it, so that each is given once for all the processes."""
    build, lab = job
    with warnings.catch_warnings(record=True) as warned:
        section = build(lab)
    return replace(section, notes=[*section.notes, *lab.notes]), [each.message for each in warned]
