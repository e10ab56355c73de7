"""The sections on Creative Combat inside a fight."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import as_file, files

from fairfight import answers
from fairfight.charts.style import page_axes
from fairfight.common.display import card_of
from fairfight.engine.outcomes.labels import Labels, labels_of
from fairfight.report.lab import Lab
from fairfight.report.parts import Chart, Section, Table
from fairfight.report.sentences import without_slugs
from fairfight.savage import Encounter

# A fight takes some thousand times as long as a Test, so it is played less often.
_TESTS_TO_A_FIGHT = 200
_LEAST_FIGHTS = 200
_ONE_SKIRMISH = (
    "This section and the next four are about one skirmish with no map, in which a Setback costs "
    "a turn unless they say otherwise. Other fights give other figures."
)


def _section(
    name: str, title: str, ask: Callable[..., answers.Answer], lab: Lab, caveats: Sequence[str] = ()
) -> Section:
    with as_file(files("fairfight.report.savage") / "skirmish.toml") as path:
        encounter = Encounter.load(path)
    trials = max(_LEAST_FIGHTS, lab.trials // _TESTS_TO_A_FIGHT)
    answer = ask(encounter, trials=trials, seed=lab.seed, workers=lab.workers)
    sides = without_slugs("; ".join(map(str, encounter.heroes + encounter.villains)))
    setting = (
        f"{trials:,} fights for each figure, between: {sides}. Other fights give other figures."
    )
    said = partial(_said, labels_of(answer.table), ["wild-cards", "extras", *encounter.rules.table])
    headings, rows = card_of(answer).table
    table = Table(
        name,
        title,
        answer.table,
        [each[:1].upper() + each[1:] for each in map(said, headings)],
        [[(said(text), interval) for text, interval in row] for row in rows],
    )
    chart = Chart.of(name, answer.plot(page_axes()))
    finding = said(answer.finding)
    return Section(name, title, finding, setting, [chart], [table], answer.notes, caveats)


def _said(labels: Labels, keys: Sequence[str], text: str) -> str:
    """The text with the players' words for its metrics, and for these keys of the rules."""
    text = re.sub(r"\w+_\w+", lambda metric: labels.metric(metric[0], start=False), text)
    text = re.sub(rf"\b({'|'.join(keys)})\b", lambda key: labels.value(key[0]), text)
    return without_slugs(text)


SECTIONS = [
    partial(
        _section,
        "fight-off-and-on",
        "Creative Combat in a fight",
        answers.switching_on,
        caveats=[_ONE_SKIRMISH],
    ),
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
