"""The sections on Creative Combat inside a fight."""

from collections.abc import Callable
from functools import partial
from importlib.resources import as_file, files

from fairfight import answers
from fairfight.charts.style import page_axes
from fairfight.common.display import card_of
from fairfight.report.lab import Lab
from fairfight.report.parts import Chart, Section, Table
from fairfight.savage import Encounter

# A fight takes some thousand times as long as a Test, so it is played less often.
_TESTS_TO_A_FIGHT = 200
_LEAST_FIGHTS = 200


def _section(name: str, title: str, ask: Callable[..., answers.Answer], lab: Lab) -> Section:
    with as_file(files("fairfight.report.savage") / "skirmish.toml") as path:
        encounter = Encounter.load(path)
    trials = max(_LEAST_FIGHTS, lab.trials // _TESTS_TO_A_FIGHT)
    answer = ask(encounter, trials=trials, seed=lab.seed, workers=lab.workers)
    sides = "; ".join(map(str, encounter.heroes + encounter.villains))
    setting = (
        f"{trials:,} fights for each figure, between: {sides}. Other fights give other figures."
    )
    chart, table = (
        Chart.of(name, answer.plot(page_axes())),
        Table(name, title, answer.table, *card_of(answer).table),
    )
    return Section(name, title, answer.finding, setting, [chart], [table], answer.notes)


SECTIONS = [
    partial(_section, "fight-off-and-on", "Creative Combat in a fight", answers.switching_on),
    partial(_section, "fight-variety", "The variety that it adds", answers.variety),
    partial(
        _section,
        "fight-choices",
        "Whether to Test, and to roll",
        partial(answers.choices, dice=("d4", "d8", "d12")),
    ),
    partial(_section, "fight-results", "What each result is worth", answers.result_worth),
    partial(_section, "fight-even", "How many Extras make an even fight", answers.even_fight),
]
