"""What becomes of each character over many fights."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fairfight.common.progress import progress_bar
from fairfight.common.rounding import Shown
from fairfight.common.threads import in_order
from fairfight.engine.dice.streams import Batch, batches
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.intervals import Estimate
from fairfight.engine.outcomes.outcomes import Outcomes
from fairfight.engine.outcomes.tally import Tally
from fairfight.engine.running.sharing import even_size, in_processes, processes_for
from fairfight.engine.scenario import describe, mechanic_of
from fairfight.savage import Encounter
from fairfight.savage.analysis.display import brief_cell, ends_of
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.mechanic import Fights
from fairfight.savage.scenarios.encounter import lineup_of
from fairfight.savage.scenarios.encounter_file import SIDES

if TYPE_CHECKING:
    import pandas as pd

FIGURES = {
    "falls": "falls",
    "dies": "dies",
    "wounds_dealt": "Wounds dealt",
    "wounds_taken": "Wounds taken",
    "bennies_spent": "Bennies spent",
    "power_points_spent": "Power Points spent",
}
CHANCES = ("falls", "dies")


def play_by_character(
    encounter: Encounter, trials: int, seed: int, workers: int
) -> tuple[Outcomes, list[dict[str, Any]]]:
    """The outcomes that `simulate` gives, and from the same fights a row for each character."""
    lineup, count = lineup_of(encounter), processes_for([encounter], trials, workers)
    play = partial(_tallies, encounter, groups := _groups(lineup))
    parts = batches(seed, trials, even_size(trials, mechanic_of(encounter).batch_size, count))
    tallies: list[Tally] = []
    if count > 1:
        work = in_processes(play, parts, count, may_stop=False)
    else:
        work = in_order(play, parts, workers)
    with progress_bar(trials, "trials") as bar, closing(work) as results:
        for more in results:
            tallies = list(map(Tally.__add__, tallies, more)) if tallies else more
            bar.update(int(more[0].weights.sum()))
    totals = (Outcomes(tally, Description("", {}), trials) for tally in tallies[1:])
    rows = [_row(lineup, places, totals) for places in groups]
    return Outcomes(tallies[0], describe(encounter), trials, seed), rows


def _tallies(encounter: Encounter, groups: list[list[int]], batch: Batch) -> list[Tally]:
    """A group's members share their fate, so what is tallied is its total in each fight."""
    metrics, own = Fights(lineup_of(encounter), encounter.metrics).by_character(batch)
    totals = (own[name][:, places].sum(1, dtype=int) for places in groups for name in FIGURES)
    return [Tally.of(metrics), *(Tally.of({"total": total}) for total in totals)]


def _groups(lineup: Lineup) -> list[list[int]]:
    kinds = lineup.number[: lineup.nobody]
    return [np.flatnonzero(kinds == kind).tolist() for kind in np.unique(kinds)]


def _row(lineup: Lineup, places: list[int], totals: Iterator[Outcomes]) -> dict[str, Any]:
    character, count = lineup.characters[places[0]], len(places)
    row = {
        "character": character.name + " (summoned)" * (not lineup.counts[places[0]]),
        "side": SIDES[lineup.side[places[0]]],
        "wild_card": character.wild_card,
        "count": count,
    }
    for name in FIGURES:
        row |= ends_of(name, _for_each(next(totals), count, is_chance=name in CHANCES))
    return row


def _for_each(total: Outcomes, count: int, is_chance: bool) -> Estimate:
    if is_chance and count == 1:
        return total.chance("total > 0")
    mean = total.mean("total")
    high = min(mean.high, count) if is_chance else mean.high
    return Estimate(mean / count, mean.low / count, high / count)


def characters_shown(table: pd.DataFrame) -> Shown:
    """Without a column that is 0 for everyone, as Power Points are with no caster."""
    names = [name for name in FIGURES if name in CHANCES or table[name].any()]
    rows = [
        [(row_name(row), ""), *(brief_cell(row, name, name in CHANCES) for name in names)]
        for row in table.to_dict("records")
    ]
    return ["character", *(FIGURES[name] for name in names)], rows


def characters_in_brief(table: pd.DataFrame) -> tuple[Shown, str]:
    """For a terminal, where the intervals do not fit; and a sentence on the widest of them."""
    headings, rows = characters_shown(table)

    def widest(names: Iterable[str]) -> float:
        ends = (f"{name}_{end}" for name in names for end in ("low", "high"))
        return max(float((table[end] - table[end.rpartition("_")[0]]).abs().max()) for end in ends)

    points = math.ceil(1000 * widest(CHANCES)) / 10
    mean = math.ceil(100 * widest(FIGURES.keys() - CHANCES)) / 100
    said = (
        f"Below, each 95% interval is within {points:g} points of a chance, or {mean:g} of a mean."
    )
    return (headings, [[(figure, "") for figure, _ in row] for row in rows]), said


def row_name(row: Any) -> str:
    return str(row["character"]) + f" (each of {row['count']})" * bool(row["count"] > 1)
