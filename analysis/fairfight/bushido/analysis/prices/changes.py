"""Who gained and who lost between two tournaments."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from fairfight.bushido.analysis.prices.display import first_few, rice
from fairfight.bushido.cards.roster import name_key
from fairfight.common.errors import InputError
from fairfight.common.rounding import Shown
from fairfight.studies.answer import Answer

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from fairfight.bushido.analysis.prices.tournament import Tournament

LEAST_CHANGE = 0.005
GAINED, LOST = "gained", "lost"
_COLUMNS = ("score", "rating", "cost", "fair_price", "verdict")
_HOW = (
    "A score here is against the models that both versions have, so one model's gain is a small "
    f"loss to each of the others. Under {100 * LEAST_CHANGE:g} points is about the same."
)


def check_shared(old: Iterable[str], new: Iterable[str]) -> None:
    if len(set(map(name_key, old)) & set(map(name_key, new))) < 2:
        raise InputError("the two versions have fewer than two names in common")


def changes(before: Tournament, after: Tournament, assumed: tuple[str, ...]) -> Answer:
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
        "notes": tuple(dict.fromkeys([_HOW, *after.notes, *before.notes])),
    }
    return Answer(_finding(table), table, _shown=_rows(table), _draw=partial(_plot, table, assumed))


def _points(change: float) -> str:
    return "" if np.isnan(change) else f"{100 * change:+z.1f}"


def _finding(table: pd.DataFrame) -> str:
    sentences = []
    for change, rows in ((GAINED, table), (LOST, table[::-1])):
        named = first_few(
            f"{row['name']} ({_points(row['score_change'])})"
            for row in rows[rows["change"] == change].to_dict("records")
        )
        sentences.append(f"{change.title()} most: {named}." if named else f"No model {change}.")
    return f"In points of score. {' '.join(sentences)}"


def _rows(table: pd.DataFrame) -> Shown:
    def both(row: dict[Any, Any], column: str, write: Any) -> str:
        values = row[f"{column}_before"], row[f"{column}_after"]
        return " to ".join(dict.fromkeys(write(value) for value in values if pd.notna(value)))

    forms = {"score": "{:.1%}".format, "cost": "{:g}".format, "fair_price": rice, "verdict": str}
    rows = [
        [row["name"], row["change"], _points(row["score_change"])]
        + [both(row, column, write) for column, write in forms.items()]
        for row in table.to_dict("records")
    ]
    headings = ["name", "change", "points", "score", "cost", "melee price", "verdict"]
    return headings, [[(text, "") for text in row] for row in rows]


def _plot(table: pd.DataFrame, assumed: tuple[str, ...], ax: Axes, footer: bool) -> Axes:
    from fairfight.charts import style
    from fairfight.charts.bars import draw_bars

    rows = table.dropna(subset="score_change")
    points = 100 * rows["score_change"]
    draw_bars(ax, rows.assign(mean=points, low=points, high=points), "name", None, percent=False)
    notes = [_HOW, *assumed]
    source = style.source(table.attrs | {"notes": notes, "rules": None}) * footer
    return style.finish(ax, "Who gained and who lost", "Points of score gained", "Model", source)
