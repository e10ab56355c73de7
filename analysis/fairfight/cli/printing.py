"""Results go to standard output; notes and messages go to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from fairfight import Outcomes
from fairfight.cli.options import Format, Options
from fairfight.engine.display import figure_rows, printable
from fairfight.engine.outcomes import KINDS
from fairfight.engine.rounding import written

_RARE = 1e-4


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_outcomes(outcomes: Outcomes, metric: str, options: Options) -> None:
    outcomes._margin(metric)  # a misspelt metric is refused before anything is printed
    if options.format is Format.json:
        print(json.dumps(outcomes.to_dict()))
    elif options.format is Format.csv:
        from fairfight.report.exports import csv_text

        table = outcomes.distribution(metric) if options.distribution else outcomes.summary()
        sys.stdout.write(csv_text(table.reset_index()))
        say(outcomes._provenance)
    else:
        print(printable(f"{outcomes._about.title}\n{outcomes._provenance}"))
        _print_summary(outcomes)
        if metric not in outcomes._about.names and not outcomes._is_chance(metric):
            _print_distribution(outcomes, metric)
    for note in outcomes.notes:
        say(f"Note: {note}")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    for place, heading in enumerate(headings):
        table.add_column(printable(heading), justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    # With markup off, a name such as [red] stays as it was typed. A pipe has no edge to wrap at.
    width = None if sys.stdout.isatty() else 1000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


def _print_summary(outcomes: Outcomes) -> None:
    never = outcomes._always_zero()
    rows = [row for row in figure_rows(outcomes._figures()) if row[0] not in never]
    columns = 2 if outcomes.trials is None else 3
    print_table(["metric", "mean or chance", "95% interval"][:columns], [r[:columns] for r in rows])
    if never:
        print(printable(f"Always 0 here: {', '.join(never)}"))


def _print_distribution(outcomes: Outcomes, metric: str) -> None:
    def cell(row: Any, kind: str) -> str:
        value, interval = written(row[kind], row[f"{kind}_low"], row[f"{kind}_high"], percent=True)
        return f"{value} ({interval.replace(' to ', '-').replace('%', '')})" if interval else value

    table = outcomes.distribution(metric)
    # An acing die's tail ends at its first rare row, whose "at least" covers the rest.
    table = table[table["at_least"].shift(fill_value=1) >= _RARE]
    print_table(
        [metric, *(kind.replace("_", " ") for kind in KINDS)],
        ([str(value), *(cell(row, kind) for kind in KINDS)] for value, row in table.iterrows()),
    )
