"""What switching Creative Combat on does to an encounter."""

import math
from typing import Any

from fairfight.common.display import in_words
from fairfight.common.progress import working
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.outcomes.intervals import Estimate
from fairfight.engine.outcomes.outcomes import Outcomes
from fairfight.engine.running.run import simulate
from fairfight.savage import Encounter
from fairfight.savage.analysis.display import about, bars, change, in_players_words, in_points
from fairfight.savage.analysis.preparing import WIN, with_tests
from fairfight.studies.answer import Answer
from fairfight.studies.compare import compare
from fairfight.studies.display import comparison_shown, mean_cell
from fairfight.studies.method import figure, provenance, tidy

_METRICS = (WIN, "rounds", "hero_wounds", "heroes_down", "bennies_spent")
_SPREADS = ("rounds", "hero_wounds", "heroes_down")


def switching_on(
    encounter: Encounter,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """Creative Combat off against on, under each reading of Setback; the ruleset's own is first.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    trials : int, optional
        Fights for each variant; 100,000 by default.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        With a `finding`, a `table`, `notes` and `plot()`.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
    >>> found = answers.switching_on(fight, trials=200, seed=1)
    >>> list(found.table["variant"].unique()[:2])
    ['off', 'on, lost-turn']
    """
    on, notes = with_tests(encounter)
    readings = dict.fromkeys([on.rules.setback, *on.rules.setbacks])
    variants = {"off": on.replace(creative_combat=False)}
    variants |= {f"on, {each}": on.replace(**{"rules.setback": each}) for each in readings}
    table = compare(variants, metrics=_METRICS, trials=trials, seed=seed, workers=workers)
    about(table, on, [*notes, "Each variant names its own reading of Setback."])

    wins = table[table["metric"] == WIN]
    off, usual, *_ = rows = wins.to_dict("records")
    least, most = (pick(rows[1:], key=lambda row: row["difference"]) for pick in (min, max))
    finding = (
        f"The heroes win {in_words(mean_cell(off, table))} of fights with Creative Combat off. "
        f"Switching it on changes that by {change(usual, table)}. Across the readings of Setback "
        f"the change runs from {change(least, table)} with {least['variant'][4:]!r} to "
        f"{change(most, table)} with {most['variant'][4:]!r}."
    )
    titles = (
        "Switching Creative Combat on",
        "Points of the heroes' win chance",
        "Reading of Setback",
    )
    drawn = in_points(wins.iloc[1:]).assign(variant=list(readings))
    draw = bars(table, in_players_words(drawn, "variant", on), "variant", None, titles)
    return Answer(finding, table, _shown=comparison_shown(table, _METRICS), _draw=draw)


@working("comparing")
def variety(
    encounter: Encounter,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How often the table comes up, and how much it widens the spread of outcomes.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    trials : int, optional
        Fights for each variant; 100,000 by default.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        With a `finding`, a `table`, `notes` and `plot()`.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
    >>> found = answers.variety(fight, trials=200, seed=1)
    >>> found.finding.startswith("The table comes up")
    True
    """
    on, notes = with_tests(encounter)
    seed = settle_seed(seed)
    # On different dice, so that the two spreads' errors are independent.
    with_it = simulate(on, trials, seed=seed, workers=workers)
    without = simulate(on.replace(creative_combat=False), trials, seed=seed ^ 1, workers=workers)

    figures = {
        "table rolls per fight": with_it.mean("table_rolls"),
        "chance of no table roll": with_it.chance("table_rolls == 0"),
    }
    for metric in _SPREADS:
        narrow, wide = _spread(without, metric), _spread(with_it, metric)
        figures |= {f"spread of {metric}, off": narrow, f"spread of {metric}, on": wide}
        if narrow.low > 0 and wide.low > 0:
            figures[f"widening of {metric}"] = _widening(narrow, wide)
    rows: list[dict[str, Any]] = [
        {"metric": name, **figure(each), **provenance(with_it)} for name, each in figures.items()
    ]
    chances = [name for name in figures if name.startswith(("chance", "widening"))]
    notes = [*notes, "A spread is a standard deviation; widening is on over off, less 1."]
    table = about(tidy(rows, "", on, [], chances), on, notes)

    cells = {row["metric"]: mean_cell(row, table) for row in rows}
    finding = (
        f"The table comes up {in_words(cells['table rolls per fight'])} times a fight, and not at "
        f"all in {in_words(cells['chance of no table roll'])} of fights."
    )
    if wider := figures.get("widening of hero_wounds"):
        verdict = (
            "wider" if wider.low > 0 else "narrower" if wider.high < 0 else "too close to call"
        )
        widening = in_words(cells["widening of hero_wounds"])
        finding += f" It changes the spread of the heroes' Wounds by {widening}: {verdict}."
    shown = ["figure", "value"], [[(name, ""), cell] for name, cell in cells.items()]
    return Answer(
        finding,
        table,
        _shown=shown,
        _draw=lambda ax, footer: with_it.plot("table_rolls", ax, footer=footer),
    )


def _spread(outcomes: Outcomes, metric: str) -> Estimate:
    """The variance is the mean of a square, so it has a mean's interval."""
    gap = f"({metric} - {float(outcomes.mean(metric)):.9f})"
    variance = outcomes.mean(f"{gap} * {gap}")
    return Estimate(*(math.sqrt(max(0, end)) for end in (variance, variance.low, variance.high)))


def _widening(narrow: Estimate, wide: Estimate) -> Estimate:
    ratio = wide / narrow
    reach = math.exp(math.hypot(*(math.log(each.high / each.low) / 2 for each in (narrow, wide))))
    return Estimate(ratio - 1, ratio / reach - 1, ratio * reach - 1)
