"""Who gained and who lost between two tournaments."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fairfight.bushido.analysis.prices.display import first_few, now_and_was, rice, trust_in_words
from fairfight.bushido.analysis.prices.standings import as_shown
from fairfight.bushido.analysis.prices.workings import Workings
from fairfight.bushido.cards.roster import name_key
from fairfight.common.errors import InputError
from fairfight.common.rounding import Shown
from fairfight.studies.answer import Answer

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from fairfight.bushido.analysis.prices.tournament import Tournament
    from fairfight.charts.footer import Footer

LEAST_CHANGE = 0.005
GAINED, LOST = "gained", "lost"
BEFORE, AFTER = "Before the change", "After the change"
_COLUMNS = ("score", "rating", "cost", "fair_price", "verdict")
HOW_SCORED = (
    "A score here is against the models that both versions have, so one model's gain is a small "
    f"loss to each of the others. Under {100 * LEAST_CHANGE:g} points is about the same."
)


def check_shared(old: Iterable[str], new: Iterable[str]) -> None:
    if len(set(map(name_key, old)) & set(map(name_key, new))) < 2:
        raise InputError("the two versions have fewer than two names in common")


def by_version(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """Each note once. One that holds for one version alone says which."""
    return [
        *(f"{BEFORE}: {note}" for note in before if note not in after),
        *(note if note in before else f"{AFTER}: {note}" for note in after),
    ]


def changes(before: Tournament, after: Tournament, first: Workings, second: Workings) -> Answer:
    old, new = (
        each.table.set_axis(each.table["name"].map(name_key).tolist()) for each in (before, after)
    )
    check_shared(old["name"], new["name"])
    shared = new.index.intersection(old.index)
    for rows, each in ((old, before), (new, after)):
        field = rows["name"][shared].tolist()
        rows["score"] = (each.scores.loc[field, field].sum(axis=1) - 0.5).set_axis(shared)
        rows["score"] /= len(shared) - 1

    table = pd.DataFrame({"name": new["name"].combine_first(old["name"])})
    table["score_change"] = change = (new["score"] - old["score"]).round(9)
    table["rating_change"] = new["rating"] - old["rating"]
    cases: dict[str, Any] = {
        "new": ~table.index.isin(old.index),
        "removed": ~table.index.isin(new.index),
        GAINED: change.reindex(table.index) >= LEAST_CHANGE,
        LOST: change.reindex(table.index) <= -LEAST_CHANGE,
    }
    table["change"] = np.select(list(cases.values()), np.array(list(cases)), "about the same")
    for column in _COLUMNS:
        table[f"{column}_before"], table[f"{column}_after"] = old[column], new[column]
    table["not_modelled"] = new["not_modelled"].combine_first(old["not_modelled"])
    table = table.sort_values(["score_change", "name"], ascending=[False, True], ignore_index=True)

    was, now = before.table.attrs, after.table.attrs
    versions = (f"{each['inputs']['roster']} ({each['rules']} rules)" for each in (was, now))
    table.attrs = now | {
        "title": "From {} to {}".format(*versions),
        "inputs": now["inputs"] | {"before": was["inputs"] | {"rules": was["rules"]}},
        "notes": (HOW_SCORED, *by_version(before.notes, after.notes)),
    }
    fits = by_version(
        [trust_in_words(before.table, first.pricing)], [trust_in_words(after.table, second.pricing)]
    )
    finding = " ".join([_finding(table), *["In both versions:"] * (len(fits) == 1), *fits])
    draw = partial(_plot, table, second.duel_notes)
    return Answer(finding, table, _shown=_rows(with_standings(table, before, after)), _draw=draw)


def with_standings(table: pd.DataFrame, before: Tournament, after: Tournament) -> pd.DataFrame:
    """The table of changes, with its verdicts as they are shown."""

    def shown(found: Tournament) -> pd.Series:
        own = zip(map(name_key, found.table["name"]), as_shown(found.table)["verdict"], strict=True)
        return table["name"].map(name_key).map(dict(own))

    return table.assign(verdict_before=shown(before), verdict_after=shown(after))


def points(change: float) -> str:
    return "" if np.isnan(change) else f"{100 * change:+z.1f}"


def _finding(table: pd.DataFrame) -> str:
    sentences = []
    for change, rows in ((GAINED, table), (LOST, table[::-1])):
        named = first_few(
            f"{row['name']} ({points(row['score_change'])})"
            for row in rows[rows["change"] == change].to_dict("records")
        )
        sentences.append(f"{change.title()} most: {named}." if named else f"No model {change}.")
    return f"In points of score. {' '.join(sentences)}"


def _rows(table: pd.DataFrame) -> Shown:
    def both(row: dict[Any, Any], column: str, write: Any) -> str:
        values = row[f"{column}_after"], row[f"{column}_before"]
        return now_and_was(*(write(value) if pd.notna(value) else "" for value in values))

    forms = {"score": "{:.1%}".format, "cost": "{:g}".format, "fair_price": rice, "verdict": str}
    rows = [
        [row["name"], row["change"], points(row["score_change"])]
        + [both(row, column, write) for column, write in forms.items()]
        for row in table.to_dict("records")
    ]
    headings = ["name", "change", "points", "score", "cost", "melee price", "verdict"]
    return headings, [[(text, "") for text in row] for row in rows]


def _plot(table: pd.DataFrame, assumed: tuple[str, ...], ax: Axes, footer: bool) -> Axes:
    from fairfight.charts import style

    source = style.source(table.attrs | {"notes": [HOW_SCORED, *assumed], "rules": None})
    return draw_changes(ax, table.dropna(subset="score_change"), source if footer else "")


def draw_changes(ax: Axes, rows: pd.DataFrame, footer: str | Footer = "") -> Axes:
    from fairfight.charts import style
    from fairfight.charts.bars import draw_bars

    gain = 100 * rows["score_change"]
    draw_bars(ax, rows.assign(mean=gain, low=gain, high=gain), "name", None, percent=False)
    return style.finish(ax, "Who gained and who lost", "Points of score gained", "", footer)
