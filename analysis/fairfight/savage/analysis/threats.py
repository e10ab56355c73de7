"""Monsters ranked by their threat to one party."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from fairfight.common.columns import distinct_names
from fairfight.common.errors import InputError, whole_number, within
from fairfight.common.progress import progress_bar, working
from fairfight.common.rounding import Cell
from fairfight.engine.running.executors import processes
from fairfight.engine.running.run import simulate
from fairfight.savage import Character, Encounter, read_characters
from fairfight.savage.abilities.registry import has_guests
from fairfight.savage.analysis.difficulty import SCALE_NOTE, difficulty_of
from fairfight.savage.analysis.display import Advice, as_bars, bars, brief_cell, ends_of, listed
from fairfight.savage.analysis.preparing import WIN, WOUNDS, caveats_on, checked_encounter, settled
from fairfight.savage.characters.character import MOST_COMBATANTS
from fairfight.studies.answer import Answer
from fairfight.studies.method import provenance, tidy

Monsters = str | os.PathLike[str] | Mapping[str, Character] | Iterable[Character]
Row = dict[str, Any]

_USUAL_TRIALS, _SCOUTING_TRIALS = 10_000, 1000
_IN_DOUBT = 0.01, 0.99
_MONSTERS_A_PROCESS = 10  # fewer would not repay its start
_MOST_BARS, _MOST_NAMED = 25, 3
_FIGURES = {WIN: "the heroes win", WOUNDS: "Wounds they take", "heroes_down": "heroes who fall"}
_ORDER = (
    "Monsters are ranked by the heroes' win chance to the nearest point, with a draw as half. "
    "Ties go to the one that deals more Wounds or, if the heroes never win, ends it sooner."
)


@working("ranking")
def threats(
    party: Encounter | Sequence[Character],
    monsters: Monsters,
    *,
    count: int = 1,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """Monsters ranked by their threat to a party, the worst first.

    Parameters
    ----------
    party : Encounter or list of Character
        An encounter gives its heroes, rules and setting; its villains stay out.
    monsters : str, path or list of Character
        A file, as for `savage.read_characters`, or the characters themselves.
    count : int
        How many of each the party meets.
    trials : int, optional
        Fights for each monster. By default 1,000, and then 10,000 if the winner is in doubt.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        Its `table` has a row for each monster, with what is `unmodelled` and any `caveats`.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> captain = guard.replace(name="Captain", wild_card=True)
    >>> list(answers.threats([guard], [guard, captain], trials=200, seed=1).table["monster"])
    ['Captain', 'Guard']
    """
    most, seed, workers = settled(trials, seed, workers, _USUAL_TRIALS)
    count = whole_number("count", count, 1, MOST_COMBATANTS - 1)
    monsters = checked_monsters(monsters)
    kinds = monsters.values() if isinstance(monsters, Mapping) else monsters
    foes = [each.replace(count=count) for each in kinds]
    if isinstance(party, Mapping):
        party = list(party.values())
    base = Encounter(party, foes[:1]) if isinstance(party, list | tuple) else party
    base = checked_encounter(base)
    passes = [most] if trials else [_SCOUTING_TRIALS, most]
    spread = 1 if has_guests() else max(1, min(workers, len(foes) // _MONSTERS_A_PROCESS))
    meet = partial(_meet, base, passes, seed, workers // spread)
    found = []
    with progress_bar(len(foes), "monsters") as bar, processes(spread) as pool:
        for each in (pool.map if pool else map)(meet, foes):
            found.append(each)
            bar.update()

    found.sort(key=lambda row: row["order"])
    caveats, notes = (_shared([row[key] for row in found]) for key in ("caveats", "notes"))
    rows = []
    for rank, row in enumerate(found, 1):
        own = [each for each in row["caveats"] if each not in caveats or len(found) == 1]
        texts = {"caveats": "; ".join(map(_in_brief, own)), "notes": " ".join(row["notes"])}
        rows.append({"rank": rank, **row, **texts})
        del rows[-1]["order"]
    read = getattr(monsters, "notes", ())
    table = tidy(rows, "", base, [*caveats, *read, _ORDER, SCALE_NOTE, *notes], [WIN])
    table.attrs["title"] = f"Threats to {listed(each.name for each in base.heroes)}"
    table.attrs["inputs"]["villains"] = list(map(str, foes))
    table.attrs["caveats"] = caveats

    worst = table.head(_MOST_BARS)
    drawn = as_bars(worst, WOUNDS).assign(who=distinct_names(map(_bar_name, rows[:_MOST_BARS])))
    title = "The threats" if len(worst) == len(table) else f"The {len(worst)} worst threats"
    titles = f"{title}, with the heroes' win chance", "Wounds that the heroes take", ""
    headings = ["monster", "difficulty", *_FIGURES.values(), "beware"]
    return Advice(
        _finding(rows),
        table,
        _shown=(headings, list(map(_cells, rows))),
        _draw=bars(table, drawn, "who", None, titles),
    )


def checked_monsters(monsters: Monsters) -> Mapping[str, Character] | list[Character]:
    """Those of a file stay as they were read, with its notes."""
    if isinstance(monsters, str | os.PathLike):
        monsters = read_characters(monsters)
    given = monsters.values() if isinstance(monsters, Mapping) else monsters
    found: list[Any] = list(given) if isinstance(given, Iterable) else []
    if not found or not all(isinstance(each, Character) for each in found):
        raise InputError("monsters must be a file of characters, or a list of one or more")
    return monsters if isinstance(monsters, Mapping) else found


def _meet(base: Encounter, passes: list[int], seed: int, workers: int, foe: Character) -> Row:
    with within(f"against {foe.name}"):
        fight = base.replace(villains=[foe])
    for trials in passes:
        outcomes = simulate(fight, trials, seed=seed, workers=workers)
        score = outcomes.mean(WIN) + outcomes.mean("draw") / 2
        if not _IN_DOUBT[0] < score < _IN_DOUBT[1]:
            break
    row: Row = {
        "monster": foe.name,
        "wild_card": foe.wild_card,
        "count": foe.count,
        "difficulty": difficulty_of(fight, outcomes),
    }
    for name in (*_FIGURES, "rounds"):
        row |= ends_of(name, outcomes.mean(name))
    points = round(100 * score)
    return row | {
        "unmodelled": "; ".join(foe.unmodelled),
        "caveats": caveats_on(fight),
        **provenance(outcomes),
        "notes": outcomes.notes,
        "order": (points, -row[WOUNDS] if points else row["rounds"]),
    }


def _shared(each: list[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(note for note in each[0] if all(note in own for own in each))


def _in_brief(caveat: str) -> str:
    """The row's notes have all of it."""
    what, _, detail = caveat.removesuffix(".").partition(": ")
    return f"Not modelled: {detail}" if what.startswith("Not modelled") else what


def _name(row: Row) -> str:
    return f"{row['count']} × " * bool(row["count"] > 1) + str(row["monster"])


def _bar_name(row: Row) -> str:
    return f"{_name(row)} ({row[WIN]:.0%}{', in doubt' * bool(row['caveats'])})"


def _cells(row: Row) -> list[Cell]:
    name = f"{row['rank']}. {_name(row)}" + " (Wild Card)" * row["wild_card"]
    figures = [brief_cell(row, each, percent=each == WIN) for each in _FIGURES]
    return [(name, ""), (row["difficulty"], ""), *figures, (row["caveats"], "")]


def _finding(rows: list[Row]) -> str:
    named = (
        f"{_name(row)} ({row['difficulty']}; the heroes win {brief_cell(row, WIN, True)[0]})"
        for row in rows[:_MOST_NAMED]
    )
    said = f"The worst {'threats are' if len(rows) > 1 else 'threat is'} {listed(named)}."
    if (easy := sum(row["difficulty"] == "easy" for row in rows)) > 1:
        said += f" {easy} are easy; a higher count of each would tell those apart."
    if doubts := sum(bool(row["caveats"]) for row in rows):
        said += f" For {doubts} of the {len(rows)}, the row names something that could change that."
    return said
