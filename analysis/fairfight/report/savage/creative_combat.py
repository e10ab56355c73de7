"""The sections on Savage Worlds' Creative Combat."""

from itertools import product

from fairfight.charts import style
from fairfight.charts.bars import draw_bars
from fairfight.charts.heat_map import draw_heat_map
from fairfight.report.lab import Lab
from fairfight.report.parts import Chart, Section, exact_grid, exactly, only, pivoted, source
from fairfight.report.sentences import as_title, best
from fairfight.savage import CreativeCombat
from fairfight.savage.rules.table import table_results
from fairfight.savage.rules.trait import SIDES
from fairfight.savage.rulesets.ruleset import DEFAULT_RULES, WITHOUT_RAISE, Rules

_DICE = [f"d{sides}" for sides in SIDES]
_ANY_RAISE = "Any raise"
_EFFECTS = {
    "Foe Shaken": "foe_shaken",
    "Foe Distracted and Vulnerable": "distracted and vulnerable",
    "Foe loses a turn": "lost_turn",
    "Tester gains a Benny": "benny",
    "Tester gains Insight": "insight",
    "Tester takes an extra turn": "extra_turn",
    "Tester heals": "healed",
}


def _results(*others: str) -> dict[str, str]:
    keys = [*others, *table_results(Rules.load(DEFAULT_RULES))]
    return {as_title(key): f"result == {key!r}" for key in keys}


def bare_table(lab: Lab) -> Section:
    data = lab.measure([({"table": "Chance"}, CreativeCombat())], _results(), column="result")
    chances = data.set_index("result")["exact"]
    finding = (
        f"The table's commonest result is {best(chances)} ({chances.max():.1%} of rolls); "
        f"the rarest, {best(-chances)}, come up {chances.min():.1%} of the time each."
    )
    setting = "One roll on the Creative Combat table."
    name, title = "creative-combat-table", "Results of the Creative Combat table"
    ax = draw_bars(style.page_axes(), data, "result", None, percent=True)
    style.finish(ax, title, "Chance", "", source(setting, DEFAULT_RULES, data))
    table = pivoted(name, title, data, "result", "table")
    return Section(
        "table", "The Creative Combat table", finding, setting, [Chart.of(name, ax)], [table]
    )


def by_dice(lab: Lab) -> Section:
    cases = [
        (
            {"test": f"{skill} v {resist}", "skill": skill, "resist": resist},
            CreativeCombat(skill, resist),
        )
        for skill, resist in product(_DICE, _DICE)
    ]
    data = lab.measure(cases, {_ANY_RAISE: "raised"} | _results(*WITHOUT_RAISE), column="result")
    raises = exactly(only(data, result=_ANY_RAISE))
    chances = raises.set_index("test")["exact"]
    finding = (
        f"A Test reaches the table between {chances.min():.1%} of the time ({best(-chances)}) and "
        f"{chances.max():.1%} ({best(chances)}); d8 v d6 has {chances['d8 v d6']:.1%}."
    )
    setting = "A Wild Card Tests an Extra, and rolls on the table at every raise."
    texts = [f"{chance:.1%}" for chance in chances]
    ax = draw_heat_map(style.page_axes(), raises, "resist", "skill", texts, percent=True, label="")
    title = "Chance that a Test reaches the table"
    style.finish(ax, title, "Resisting die", "Skill die", source(setting, DEFAULT_RULES, raises))
    name = "creative-combat-by-dice"
    table = pivoted(name, "Each result, by skill die v resisting die", data, "test", "result")
    return Section(
        "dice", "Skill die against resisting die", finding, setting, [Chart.of(name, ax)], [table]
    )


def shaken_or_roll(lab: Lab) -> Section:
    choices = {
        "Take Shaken": CreativeCombat(on_raise="shaken"),
        "Roll, unhurt": CreativeCombat(),
        "Roll, hurt": CreativeCombat(hurt=True),
    }
    data = lab.measure([({"choice": c}, s) for c, s in choices.items()], _EFFECTS, column="effect")
    roll = exact_grid(data, "effect", "choice")["Roll, unhurt"]
    finding = (
        f"Rolling trades a sure Shaken for a {roll['Foe Shaken']:.1%} chance of one. In return an "
        f"unhurt tester has a {roll['Foe loses a turn']:.1%} chance to cost the foe a turn, "
        f"{roll['Foe Distracted and Vulnerable']:.1%} to inflict both states and "
        f"{roll['Tester gains a Benny']:.1%} to gain a Benny."
    )
    setting = "What follows a raise, besides the tester's choice of Distracted or Vulnerable."
    name, title = "shaken-or-roll", "Taking Shaken against rolling"
    ax = draw_bars(style.page_axes(), data, "effect", "choice", percent=True)
    footer = source("After a raise. A Setback is assumed to cost a turn.", DEFAULT_RULES, data)
    style.finish(ax, title, "Chance", "", footer)
    table = pivoted(name, title, data, "effect", "choice")
    return Section("choice", title, finding, setting, [Chart.of(name, ax)], [table])


def cliff(lab: Lab) -> Section:
    states = {"Distracted": "falls_if_distracted", "Vulnerable": "falls_if_vulnerable"}
    cases = [({"agility": die}, CreativeCombat(hazard=die)) for die in _DICE]
    data = lab.measure(cases, states, column="state")
    falls = exact_grid(data, "agility", "state").loc["d6"]
    finding = (
        f"At a cliff's edge, a roll on the table sends a foe with Agility d6 over "
        f"{falls['Distracted']:.1%} of the time if the tester chooses Distracted, and "
        f"{falls['Vulnerable']:.1%} if Vulnerable."
    )
    setting = (
        "One roll on the table. Assumed: on a Setback the foe, an Extra, makes an Agility roll, "
        "at -2 if Distracted, or falls."
    )
    name, title = "cliff", "Chance that the foe falls, per roll on the table"
    ax = draw_bars(style.page_axes(), data, "agility", "state", percent=True)
    footer = source("On a Setback the foe rolls Agility or falls.", DEFAULT_RULES, data)
    style.finish(ax, title, "Chance", "Foe's Agility", footer)
    table = pivoted(name, title, data, "agility", "state")
    return Section(
        "cliff", "A Setback at the cliff's edge", finding, setting, [Chart.of(name, ax)], [table]
    )
