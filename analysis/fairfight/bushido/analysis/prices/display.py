"""A tournament's tables as rounded text, and its findings in words."""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from fairfight.bushido.analysis.prices import verdicts
from fairfight.common.rounding import Cell, Shown

_MOST_NAMED = 3
_HIGHEST_SHOWN = 100_000
_MOST_HIDDEN = 9.0  # a ratio, beyond which the figure tells nothing more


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


def fit_in_words(pricing: verdicts.Pricing) -> str:
    if pricing.held_out is None:
        return ""
    prices_held_out, r_squared, coverage, gross, usual = pricing.held_out
    explains = f"{r_squared:.0%}" if r_squared >= 0.005 else "none"
    words = f"Melee explains {explains} of the differences in cost (held-out R² {r_squared:z.2f}"
    words += f"; {usual:z.2f} without the {gross} furthest off)" if gross else ")"
    if pricing.line:
        count = len(prices_held_out)
        words += f", and the 95% intervals hold {round(coverage * count)} of {count} costs"
    return f"{words}."


def price_finding(table: pd.DataFrame, pricing: verdicts.Pricing) -> str:
    fit = fit_in_words(pricing)
    if pricing.line is None:
        return f"{pricing.note} {fit}".strip() + f" {rating_finding(table)}"
    if pricing.too_weak:
        return f"{verdicts.TOO_WEAK} {fit} {rating_finding(table)}"
    sentences = [_mispriced(table, verdict) for verdict in (verdicts.OVER, verdicts.UNDER)]
    return f"For melee alone. {' '.join(sentences)} {fit}"


def _mispriced(table: pd.DataFrame, verdict: str) -> str:
    """The worst cases; or, where none shows, how large an error could still be hidden."""
    is_over = verdict == verdicts.OVER
    rows = table[table["verdict"] == verdict]
    rows = rows.sort_values("cost_to_fair", ascending=not is_over, kind="stable")
    rows = rows.iloc[rows.duplicated(["cost", "rating"]).argsort(kind="stable")]  # copies last
    if len(rows):
        named = first_few(
            f"{row['name']} (costs {row['cost']:g}, worth {rice(row['fair_price'])})"
            for row in rows.to_dict("records")
        )
        return f"Most {verdict}: {named}."
    end = table["fair_high" if is_over else "fair_low"] / table["fair_price"]
    hidden = min(max(abs(end.median() - 1), verdicts.TOLERANCE), _MOST_HIDDEN)
    words = f"Whether any is {verdict} is not known: a cost {hidden:.0%} too "
    words += f"{'high' if is_over else 'low'} could pass unseen"
    if is_over and (more := (table["verdict"] == verdicts.MORE).sum()):
        words += f", and {more} {'pays' if more == 1 else 'pay'} for more than melee"
    return f"{words}."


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
