"""`fairfight bushido ...`"""

from typing import Annotated

import typer

from fairfight import Scenario
from fairfight.cli.answer import answered
from fairfight.cli.options import Rules

app = typer.Typer(no_args_is_help=True, help="Bushido: hits and melee exchanges.")

_PROFILE = "a profile such as 'melee 4, wounds 6, strength +1, Armour (2), Combo Attack (0)'"
_PLAY = "ATTACK/DEFENCE and any special, counting the dice left after paying: '3/1 combo'"


@app.command()
@answered
def damage(
    sl: Annotated[int, typer.Option(metavar="N", help="The hit's Success Level.")],
    special: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as combo; it need not be on the card.")
    ] = None,
    attacker: Annotated[
        str | None, typer.Option(metavar="PROFILE", help=f"The attacker: {_PROFILE}.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="PROFILE", help="The target; 6 wounds by default.")
    ] = None,
    charge: Annotated[bool, typer.Option("--charge", help="The attacker charged.")] = False,
    rules: Rules = "new-dawn",
) -> Scenario:
    """What one hit does at a known Success Level."""
    from fairfight.bushido import Damage

    return Damage(sl, special=special, attacker=attacker, target=target, charge=charge, rules=rules)


@app.command()
@answered
def exchange(
    a: Annotated[str, typer.Argument(metavar="A", help=f"Model A: {_PROFILE}.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Model B.")],
    play_a: Annotated[str, typer.Option(metavar="PLAY", help=f"A's play: {_PLAY}.")],
    play_b: Annotated[str, typer.Option(metavar="PLAY", help="B's play.")],
    active: Annotated[str, typer.Option(metavar="a|b", help="The active model.")] = "a",
    charge: Annotated[bool, typer.Option("--charge", help="The active model charged.")] = False,
    engaged: Annotated[
        bool, typer.Option("--engaged", help="Already in contact, so Reach does not count.")
    ] = False,
    rules: Rules = "new-dawn",
) -> Scenario:
    """One melee exchange between two models."""
    from fairfight.bushido import Exchange

    return Exchange(
        a,
        b,
        play_a=play_a,
        play_b=play_b,
        active=active,
        charge=charge,
        engaged=engaged,
        rules=rules,
    )
