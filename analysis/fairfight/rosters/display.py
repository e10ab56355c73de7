"""A tournament's tables as rounded text, and its findings in words."""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from fairfight.engine.rounding import Cell, Shown
from fairfight.rosters import prices

_MOST_NAMED = 3
_HIGHEST_SHOWN = 100_000


def rice(cost: Any) -> str:
    if cost is None or math.isnan(cost):
        return ""
    if cost > _HIGHEST_SHOWN:
        return "any"
    return f"{cost:.1f}" if cost < 100 else f"{cost:,.0f}"


def first_few(items: Iterable[str]) -> str:
    listed = list(items)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _texts(*texts: str) -> list[Cell]:
    return [(text, "") for text in texts]


def price_rows(table: pd.DataFrame) -> Shown:
    rows = []
    for row in table.to_dict("records"):
        fair = rice(row["fair_price"])
        interval = f"{rice(row['fair_low'])} to {rice(row['fair_high'])}" * bool(fair)
        cost = "" if row["cost"] is None else f"{row['cost']:g}"
        figures = _texts(row["name"], f"{row['rating']:+z.0f}", f"{row['score']:.1%}", cost)
        rows.append([*figures, (fair, interval), *_texts(row["verdict"], row["not_modelled"])])
    return ["name", "rating", "score", "cost", "melee price", "verdict", "not modelled"], rows


def upset_rows(upsets: pd.DataFrame) -> Shown:
    return ["winner", "higher-rated loser", "score", "expected"], [
        _texts(row["winner"], row["loser"], f"{row['score']:.1%}", f"{row['expected']:.1%}")
        for row in upsets.to_dict("records")
    ]


def price_finding(table: pd.DataFrame, why_none: str) -> str:
    if table["fair_price"].isna().all():
        return f"{rating_finding(table)} {why_none}"
    sentences = []
    for verdict in (prices.OVER, prices.UNDER):
        rows = table[table["verdict"] == verdict]
        rows = rows.sort_values("cost_to_fair", ascending=verdict == prices.UNDER, kind="stable")
        rows = rows.iloc[rows.duplicated(["cost", "rating"]).argsort(kind="stable")]  # copies last
        named = first_few(
            f"{row['name']} (costs {row['cost']:g}, worth {rice(row['fair_price'])})"
            for row in rows.to_dict("records")
        )
        sentences.append(f"Most {verdict}: {named}." if named else f"None is clearly {verdict}.")
    return f"For melee alone. {' '.join(sentences)}"


def rating_finding(table: pd.DataFrame) -> str:
    if table["rating"].nunique() == 1:
        return "All the models are rated alike."
    best, worst = (table[table["rating"] == table["rating"].iloc[end]] for end in (0, -1))
    return (
        f"The best in melee: {first_few(best['name'])}, scoring {best['score'].iloc[0]:.1%} "
        f"against the others. The worst: {first_few(worst['name'])} ({worst['score'].iloc[0]:.1%})."
    )


def upset_finding(upsets: pd.DataFrame, models: int) -> str:
    pairings = math.comb(models, 2)
    if upsets.empty:
        return "No pairing goes against the ratings."
    top = upsets.iloc[0]
    return (
        f"The lower-rated model wins {len(upsets):,} of the {pairings:,} pairings. Most of all, "
        f"{top['winner']} scores {top['score']:.1%} against {top['loser']}, where the ratings "
        f"expect {top['expected']:.1%}."
    )
