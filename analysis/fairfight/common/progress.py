"""One line of progress for long work, however deeply that work is nested."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import parent_process
from time import monotonic
from typing import TextIO

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.25
_LOG_SECONDS = 30.0  # between lines, where they cannot be drawn over
_COLUMNS = 80


@dataclass(eq=False)
class Task:
    """`total` of `unit` to get through; or, with no total, `unit` says what is going on."""

    total: float
    unit: str
    done: float = 0
    start: float = field(default_factory=monotonic)

    def update(self, count: float = 1) -> None:
        self.done += count


class _Line:
    """It has a thread of its own, so that its clock runs during a long step."""

    def __init__(self, stream: TextIO, in_place: bool) -> None:
        self.stream, self.in_place, self.owner = stream, in_place, threading.get_ident()
        self.tasks: list[Task] = []
        self.lock, self.ended = threading.RLock(), threading.Event()
        self.width = 0
        self.wait()
        threading.Thread(target=self._tick, daemon=True).start()

    def wait(self) -> None:
        self.due = monotonic() + (_QUIET_SECONDS if self.in_place else _LOG_SECONDS)

    def draw(self) -> None:
        with self.lock:
            if not (tasks := self.tasks.copy()) or monotonic() < self.due:
                return
            text = _text(tasks, self._columns() - 1)
            if self.in_place:
                self.width = max(self.width, len(text))
                self._write(f"\r{text:{self.width}}")
            else:
                self._write(f"{text}\n")
                self.wait()

    def wipe(self) -> None:
        with self.lock:
            if self.width:
                self._write(f"\r{'':{self.width}}\r")
            self.width = 0

    def _tick(self) -> None:
        while not self.ended.wait(_REDRAW_SECONDS):
            self.draw()

    def _columns(self) -> int:
        with suppress(OSError, ValueError):
            return os.get_terminal_size(self.stream.fileno()).columns or _COLUMNS
        return _COLUMNS

    def _write(self, text: str) -> None:
        with suppress(OSError, ValueError):  # progress that cannot be shown must not end the work
            self.stream.write(text)
            self.stream.flush()


_line: _Line | None = None
_opening = threading.Lock()


@contextmanager
def progress_bar(total: float, unit: str) -> Iterator[Task]:
    global _line
    task, line = Task(total, unit), None
    if parent_process() is None:
        with _opening:
            line = _line = _line or _new_line()
    # The thread that came first speaks for the others.
    if line is None or line.owner != threading.get_ident():
        yield task
        return
    line.tasks.append(task)
    try:
        if task is _lead(line.tasks):
            line.draw()
        yield task
    finally:
        line.tasks.remove(task)
        if not line.tasks:
            _line = None
            line.ended.set()
            line.wipe()


@contextmanager
def working(what: str) -> Iterator[None]:
    """For work whose length is not known. It also serves as a decorator."""
    with progress_bar(0, what):
        yield


@contextmanager
def out_of_the_way() -> Iterator[None]:
    """Take the line off the screen while something else is written there."""
    if (line := _line) is None:
        yield
        return
    with line.lock:
        line.wipe()
        yield
        line.wait()


def _new_line() -> _Line | None:
    # The module may be loaded with no notebook in sight, so it is the streams that tell.
    of_a_cell = getattr(sys.modules.get("ipykernel.iostream"), "OutStream", ())
    for stream in (sys.stdout, sys.stderr):  # a notebook paints errors red
        if isinstance(stream, of_a_cell):
            return _Line(stream, in_place=True)
    if sys.stderr is None:
        return None
    if sys.stderr.isatty():
        return _Line(sys.stderr, in_place=True)
    wanted = os.environ.get("FAIRFIGHT_PROGRESS_LINES") != "off"
    return _Line(sys.stderr, in_place=False) if wanted else None


def _lead(tasks: list[Task]) -> Task:
    """The outermost task with steps to count."""
    return next((task for task in tasks if task.total > 1), tasks[0])


def _text(tasks: list[Task], columns: int) -> str:
    from tqdm import tqdm

    lead, last = _lead(tasks), tasks[-1]
    seconds = monotonic() - lead.start
    if lead.total <= 1:
        doing = next((task.unit for task in reversed(tasks) if not task.total), "working")
        return f"{doing.capitalize()}... {tqdm.format_interval(seconds)}"[:columns]
    inner = f"{last.unit} {last.done / last.total:.0%}" if last.total else last.unit
    return tqdm.format_meter(
        lead.done,
        lead.total,
        seconds,
        ncols=columns,
        ascii=" =",
        unit=f" {lead.unit}",
        unit_scale=lead.total > 9999,
        postfix=None if last is lead else inner,
    )
