"""The commands, put together."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from fairfight import InputError, __version__
from fairfight.cli import bushido, savage
from fairfight.cli.options import Seed, Trials, Workers
from fairfight.cli.printing import say

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(bushido.app, name="bushido")
app.add_typer(savage.app, name="savage")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fairfight {__version__}")
        raise typer.Exit


@app.callback()
def _fairfight(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Monte Carlo and exact odds for tabletop game balance."""


@app.command()
def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("report"),
    trials: Trials = None,
    seed: Seed = None,
    workers: Workers = None,
) -> None:
    """Write a report on every Bushido special and on Creative Combat."""
    from fairfight.report.default import write_default_report
    from fairfight.report.folder import PAGE

    lab = write_default_report(output, trials, seed, workers)
    say(f"Simulated {lab.runs * lab.trials:,} trials with seed {lab.seed}. Open:")
    print(output / PAGE)


def main() -> None:
    try:
        app(prog_name="fairfight")
    except InputError as error:
        say(f"Error: {error}")
        sys.exit(2)
