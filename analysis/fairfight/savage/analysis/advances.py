"""Which Advance would help a hero most."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, Any

from fairfight.common.columns import distinct_names
from fairfight.common.errors import InputError, one_of
from fairfight.common.progress import progress_bar, working
from fairfight.common.rounding import Cell
from fairfight.engine.running.executors import processes
from fairfight.engine.running.run import simulate
from fairfight.savage import Encounter
from fairfight.savage.abilities.registry import has_guests
from fairfight.savage.analysis.display import Advice, about, bars, in_points, listed
from fairfight.savage.analysis.legal_advances import RANKS, least_rank, legal_advances
from fairfight.savage.analysis.preparing import (
    WIN,
    check_comparable,
    checked_encounter,
    helps,
    settled,
    yardstick,
)
from fairfight.savage.scenarios.encounter import lineup_of
from fairfight.savage.scenarios.idle_notes import idle_abilities
from fairfight.savage.scenarios.roles import roles_in
from fairfight.studies.answer import Answer
from fairfight.studies.compare import TOO_CLOSE, compare
from fairfight.studies.display import difference_cell
from fairfight.studies.method import tidy

if TYPE_CHECKING:
    import pandas as pd

Row = dict[Any, Any]

# A few thousand fights cost little more than a few hundred, so a rougher first look would not pay.
_USUAL_TRIALS = _SCOUTING_TRIALS = 4000
_WORTH_PROCESSES = 2000  # fights
_FINALISTS, _BARS_A_HERO = 5, 3
_NOT_TRIED = (
    "An attribute, and Power Points, can be raised only once a Rank. New powers, class Edges, "
    "Edges other than Combat and Power Edges, and losing a Hindrance are not tried."
)


@working("comparing")
def advances(
    encounter: Encounter,
    *,
    hero: str | None = None,
    rank: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """Which Advance would help a hero most in this fight: an attribute, skills or an Edge.

    Each is played on the same dice as the fight without it. The measure is the heroes' win chance
    or, if that is over 95% already, the Wounds that they take.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    hero : str, optional
        By name; by default each Wild Card among the heroes in turn.
    rank : {"novice", "seasoned", "veteran", "heroic", "legendary"}, optional
        The hero's, with this Advance. By default the lowest that its Edges allow.
    trials : int, optional
        Fights for each Advance; 4,000 by default. Only a hero's five likeliest have more.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        Its `table` has a row for each hero and Advance, and marks the `best` and any that tie.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> found = answers.advances(Encounter([guard], [guard], rounds=2), trials=64, seed=1)
    >>> "Fighting d8" in set(found.table["advance"])
    True
    """
    encounter = checked_encounter(encounter)
    trials, seed, workers = settled(trials, seed, workers, _USUAL_TRIALS)
    check_comparable(trials)
    party, names = encounter.heroes, distinct_names(each.name for each in encounter.heroes)
    places = [place for place, each in enumerate(party) if each.wild_card] or range(len(party))
    if hero is not None:
        places = [names.index(one_of("hero", hero, names))]
    given = None if rank is None else RANKS.index(one_of("Rank", rank, RANKS))
    ranks = {place: least_rank(party[place]) if given is None else given for place in places}

    metric = yardstick(
        simulate(encounter, min(trials, _SCOUTING_TRIALS), seed=seed, workers=1).mean(WIN)
    )
    spread = min(workers, len(ranks)) if trials >= _WORTH_PROCESSES and not has_guests() else 1
    weigh = partial(_weighed, encounter, metric, trials, seed, workers // spread)
    by_hero, idle = {}, {}
    with progress_bar(len(ranks), "heroes") as bar, processes(spread) as pool:
        weighed = (pool.map if pool else map)(weigh, ranks.items())
        for place, (own, idle[names[place]]) in zip(ranks, weighed, strict=True):
            by_hero[names[place]] = [{"hero": names[place], **row} for row in own]
            bar.update()
    rows = [row for own in by_hero.values() for row in own]
    if not rows:
        raise InputError(f"{listed(by_hero)} can take no Advance that fairfight plays")

    notes = [_NOT_TRIED]
    if skipped := [f"{listed(edges)} for {name}" for name, edges in idle.items() if edges]:
        notes.append(f"Not tried, as they can do nothing in this fight: {'; '.join(skipped)}.")
    if trials > _SCOUTING_TRIALS:
        notes.append(
            f"Each Advance had {_SCOUTING_TRIALS:,} fights, and then a hero's best {_FINALISTS} "
            f"had {trials:,} on new dice."
        )
    table = about(tidy(rows, "", encounter, [], [WIN]), encounter, notes)
    table["seed"] = seed  # which the first look's dice follow from
    measure = "the heroes' win chance" if metric == WIN else "the Wounds that the heroes take"
    said = [f"The best Advance, by {measure}{' (they all but surely win)' * (metric != WIN)}."]
    said += [
        _finding(f"{names[place]} ({RANKS[ranks[place]]})", by_hero[names[place]], table)
        for place in ranks
    ]
    if rank is None:
        said.append("Each Rank is the lowest that the hero's Edges allow.")
    shown = [[(row["hero"], ""), (row["advance"], ""), *_worth(row, table)] for row in rows]
    drawn = table.groupby("hero", sort=False).head(_BARS_A_HERO if len(ranks) > 1 else len(rows))
    drawn = in_points(drawn, 100 if metric == WIN else 1)
    drawn["case"] = drawn["hero"] + ": " + drawn["advance"] if len(ranks) > 1 else drawn["advance"]
    unit = "Points of" if metric == WIN else "Change in"
    titles = f"The best Advances for {listed(by_hero)}", f"{unit} {measure}", ""
    return Advice(
        " ".join(said),
        table,
        _shown=(["hero", "Advance", f"change in {measure}", "verdict"], shown),
        _draw=bars(table, drawn, "case", None, titles),
    )


def _weighed(
    encounter: Encounter, metric: str, trials: int, seed: int, workers: int, who: tuple[int, int]
) -> tuple[list[Row], list[str]]:
    """A row for each Advance of the hero with this place and Rank, the best first; and the Edges
    that would do nothing."""
    place, rank = who
    party = encounter.heroes
    choices = {each.name: each for each in legal_advances(party[place], rank, encounter.rules.book)}
    fights = {
        name: encounter.replace(heroes=[*party[:place], each.hero, *party[place + 1 :]])
        for name, each in choices.items()
    }

    idle = [
        name
        for name, fight in fights.items()
        if choices[name].kind == "Edge"
        and name in idle_abilities(roles_in(lineup_of(fight))[place])
    ]

    def ranked(names: list[str], trials: int, seed: int) -> list[Row]:
        variants = {"none": encounter} | {name: fights[name] for name in names}
        found = compare(variants, metrics=metric, trials=trials, seed=seed, workers=workers)
        return sorted(found.to_dict("records")[1:], key=_gain, reverse=True)

    finalists, others = [name for name in choices if name not in idle], []
    if not finalists:
        return [], idle
    if trials > _SCOUTING_TRIALS:
        # On other dice, or the luck that made a finalist would flatter it again.
        first_look = ranked(finalists, _SCOUTING_TRIALS, seed ^ 1)
        finalists = [row["variant"] for row in first_look[:_FINALISTS]]
        others = first_look[_FINALISTS:]
    final = ranked(finalists, trials, seed)
    best = [row["variant"] for row in final if helps(final[0]) and _ties(row, final[0])]
    return [
        {"advance": name, "kind": choices[name].kind, **row, "best": name in best}
        for row in final + others
        for name in [row.pop("variant")]
    ], idle


def _gain(row: Row) -> float:
    return float(row["difference"] if row["metric"] == WIN else -row["difference"])


def _ties(row: Row, leader: Row) -> bool:
    """Taken as independent, which errs towards a tie, as the two share their dice."""
    reaches = ((each["difference_high"] - each["difference_low"]) / 2 for each in (row, leader))
    return _gain(leader) - _gain(row) <= math.hypot(*reaches)


def _worth(row: Row, table: pd.DataFrame) -> list[Cell]:
    if not row["difference"]:
        return [("0", ""), ("no change seen", "")]
    verdict = TOO_CLOSE
    if row["verdict"] in ("higher", "lower"):
        verdict = ("helps most" if row["best"] else "helps") if helps(row) else "harms"
    return [difference_cell(row, table), (verdict, "")]


def _finding(hero: str, rows: list[Row], table: pd.DataFrame) -> str:
    best = [f"{row['advance']} ({difference_cell(row, table)[0]})" for row in rows if row["best"]]
    if not best:
        return f"{hero}: none {'stands out' if any(map(helps, rows)) else 'clearly helps'}."
    return f"{hero}: {f'{TOO_CLOSE} between ' * (len(best) > 1)}{listed(best)}."
