"""`fairfight savage ...`"""

from typing import Annotated

import typer

from fairfight import Scenario
from fairfight.cli.answer import answered
from fairfight.cli.options import Rules

app = typer.Typer(no_args_is_help=True, help="Savage Worlds: Trait rolls and Creative Combat.")

Extra = Annotated[bool, typer.Option("--extra", help="The roller is an Extra, not a Wild Card.")]


@app.command()
@answered
def trait(
    die: Annotated[str, typer.Argument(metavar="DIE", help="Such as d8, d12+1 or unskilled.")],
    tn: Annotated[int | None, typer.Option(metavar="N", help="The target; 4 by default.")] = None,
    extra: Extra = False,
    rules: Rules = "pathfinder",
) -> Scenario:
    """One Trait roll."""
    from fairfight.savage import TraitRoll

    return TraitRoll(die, tn=tn, extra=extra, rules=rules)


@app.command()
@answered
def creative_combat(
    skill: Annotated[str | None, typer.Option(metavar="DIE", help="The tester's die.")] = None,
    resist: Annotated[str | None, typer.Option(metavar="DIE", help="The foe's die.")] = None,
    extra: Extra = False,
    foe_wild_card: Annotated[
        bool, typer.Option("--foe-wild-card", help="The foe is a Wild Card, not an Extra.")
    ] = False,
    on_raise: Annotated[
        str, typer.Option(metavar="roll|shaken", help="Roll on the table, or take Shaken.")
    ] = "roll",
    choose: Annotated[
        str, typer.Option(metavar="STATE", help="What a win inflicts: distracted or vulnerable.")
    ] = "distracted",
    hurt: Annotated[
        bool, typer.Option("--hurt", help="The tester has a Wound or Fatigue.")
    ] = False,
    outside_rounds: Annotated[
        bool, typer.Option("--outside-rounds", help="The game is not in rounds: no table.")
    ] = False,
    hazard: Annotated[
        str | None, typer.Option(metavar="DIE", help="On a Setback the foe rolls this, or falls.")
    ] = None,
    rules: Rules = "pathfinder",
) -> Scenario:
    """One Test under Creative Combat; with no dice, the bare table."""
    from fairfight.savage import CreativeCombat

    return CreativeCombat(
        skill,
        resist,
        extra=extra,
        foe_wild_card=foe_wild_card,
        on_raise=on_raise,
        choose=choose,
        hurt=hurt,
        outside_rounds=outside_rounds,
        hazard=hazard,
        rules=rules,
    )
