"""The options that several Bushido commands share."""

from dataclasses import dataclass
from typing import Annotated, Any

import typer

from fairfight.cli.options import Rules

PROFILE = "a profile such as 'melee 4, wounds 6, strength +1, Armour (2), Combo Attack (0)'"


def _situation(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Situation", show_default=False)


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help, rich_help_panel="Situation")


ModelA = Annotated[str, typer.Argument(metavar="A", help=f"Model A: {PROFILE}.")]
ModelB = Annotated[str, typer.Argument(metavar="B", help="Model B.")]
StatesA = Annotated[str, _situation("STATES", "A's states, such as 'prone, stunned'.")]
StatesB = Annotated[str, _situation("STATES", "B's states.")]
WoundsTakenB = Annotated[int, _situation("N", "Wounds that B has already lost.")]


@dataclass(frozen=True, kw_only=True)
class ExchangeSettings:
    objective: Annotated[
        str,
        typer.Option(metavar="GOAL", help="A's goal in best play: net-wounds, kill or survival."),
    ] = "net-wounds"
    rules: Rules = "new-dawn"
    active: Annotated[str, _situation("a|b", "The active model; A by default.")] = "a"
    charge: Annotated[bool, _flag("--charge", "The active model charged.")] = False
    engaged: Annotated[bool, _flag("--engaged", "Already in contact, so Reach does not count.")] = (
        False
    )
    states_a: StatesA = ""
    states_b: StatesB = ""
    boosts_a: Annotated[int, _situation("N", "Dice that A buys with Ki.")] = 0
    boosts_b: Annotated[int, _situation("N", "Dice that B buys with Ki.")] = 0
    assists_on_a: Annotated[int, _situation("N", "Enemies that assist against A.")] = 0
    assists_on_b: Annotated[int, _situation("N", "Enemies that assist against B.")] = 0
    wounds_taken_a: Annotated[int, _situation("N", "Wounds that A has already lost.")] = 0
    wounds_taken_b: WoundsTakenB = 0


@dataclass(frozen=True, kw_only=True)
class DuelSettings:
    rules: Rules = "new-dawn"
    exchanges: Annotated[int, _situation("N", "The most exchanges; 12 by default.")] = 12
    active: Annotated[str, _situation("a|b", "Who is active first; A by default.")] = "a"
    ki: Annotated[bool, _flag("--ki", "Models gain Ki, and boost whenever they can.")] = False
    habit_b: Annotated[
        str | None, _situation("HABIT", "B's habit: all-attack, even, 'always combo' or a play.")
    ] = None
