"""A tournament's tables as rounded text, and its findings in words."""

import math
from collections.abc import Iterable, Mapping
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


def interval(row: Mapping[Any, Any]) -> str:
    return f"{rice(row['fair_low'])} to {rice(row['fair_high'])}" * bool(rice(row["fair_price"]))


def now_and_was(now: str, was: str) -> str:
    """Not "9.5 to 10.6", which is how an interval is written."""
    if now == was or not was:
        return now
    return f"{now} (was {was})".lstrip()


def first_few(items: Iterable[str]) -> str:
    listed = list(items)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _texts(*texts: str) -> list[Cell]:
    return [(text, "") for text in texts]


def price_rows(table: pd.DataFrame) -> Shown:
    rows = []
    for row in table.to_dict("records"):
        fair = rice(row["fair_price"]), interval(row)
        cost = "" if row["cost"] is None else f"{row['cost']:g}"
        figures = _texts(row["name"], f"{row['rating']:+z.0f}", f"{row['score']:.1%}", cost)
        rows.append([*figures, fair, *_texts(row["verdict"], row["not_modelled"])])
    return ["name", "rating", "score", "cost", "melee price", "verdict", "not modelled"], rows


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


def trust_in_words(pricing: verdicts.Pricing) -> str:
    """Whether there are prices to go by, and how well they fit."""
    doubt = pricing.note if pricing.line is None else verdicts.TOO_WEAK * pricing.too_weak
    return f"{doubt} {fit_in_words(pricing)}".strip()


def price_finding(table: pd.DataFrame, pricing: verdicts.Pricing) -> str:
    fit = trust_in_words(pricing)
    if pricing.too_weak:
        return f"{fit} {rating_finding(table)}"
    sentences = [_mispriced(table, verdict) for verdict in (verdicts.OVER, verdicts.UNDER)]
    return f"For melee alone. {' '.join(sentences)} {fit}"


def worst_first(table: pd.DataFrame, verdict: str) -> pd.DataFrame:
    rows = table[table["verdict"] == verdict]
    rows = rows.sort_values("cost_to_fair", ascending=verdict == verdicts.UNDER, kind="stable")
    return rows.iloc[rows.duplicated(["cost", "rating"]).argsort(kind="stable")]  # copies last


def cost_and_worth(row: Mapping[Any, Any]) -> str:
    return f"costs {row['cost']:g}, worth {rice(row['fair_price'])}"


def _mispriced(table: pd.DataFrame, verdict: str) -> str:
    rows = worst_first(table, verdict).to_dict("records")
    named = first_few(f"{row['name']} ({cost_and_worth(row)})" for row in rows)
    return f"Most {verdict}: {named}." if named else none_found(table, verdict)


def none_found(table: pd.DataFrame, verdict: str) -> str:
    """Where no cost has this verdict, how large an error could still be hidden."""
    is_over = verdict == verdicts.OVER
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
