"""What the price page says first: which costs look wrong, or who gained and who lost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from fairfight.bushido.analysis.prices import changes, display, verdicts
from fairfight.bushido.analysis.prices.tournament import Tournament, workings_of

MOST_NAMED = 5


class Point(NamedTuple):
    label: str
    text: str = ""
    models: Sequence[tuple[str, str]] = ()  # each a name and its figures


class Opening(NamedTuple):
    headline: str
    points: list[Point]
    small_print: list[str]


def of_prices(found: Tournament) -> Opening:
    table, pricing = found.table, workings_of(found).pricing
    fit = display.fit_in_words(pricing)
    trust = [Point("How far to trust it", fit)] * bool(fit)
    if pricing.too_weak:
        headline = verdicts.TOO_WEAK if pricing.line else pricing.note
        points = [*trust, *_ends(table)]
    else:
        wrong = table["verdict"].isin([verdicts.OVER, verdicts.UNDER]).sum()
        priced = (table["verdict"] != verdicts.UNPRICED).sum()
        headline = f"For melee alone, none of the {priced} costs is shown to be wrong."
        if wrong:
            look = "looks" if wrong == 1 else "look"
            headline = f"For melee alone, {wrong} of the {priced} costs {look} wrong."
        points = [*sorted(_mispriced(table), key=lambda point: not point.models), *trust]
    return Opening(headline, [*points, _left_out(found)], basis(found))


def of_changes(before: Tournament, after: Tournament, table: pd.DataFrame) -> Opening:
    def named(rows: pd.DataFrame) -> list[tuple[str, str]]:
        gains = map(changes.points, rows["score_change"])
        return [
            (name, gain and f"{gain} points")
            for name, gain in zip(rows["name"], gains, strict=True)
        ]

    kinds = {change: table[table["change"] == change] for change in ("new", "removed")}
    gained, lost = (table[table["change"] == each] for each in (changes.GAINED, changes.LOST))
    shared = table.dropna(subset="score_change")
    headline = (
        f"Of the {len(shared)} models in both versions, {len(gained) or 'none'} gained in melee "
        f"and {len(lost) or 'none'} lost."
    )
    moved = shared[shared["verdict_before"] != shared["verdict_after"]].to_dict("records")
    moved.sort(key=lambda row: row["verdict_after"] not in (verdicts.OVER, verdicts.UNDER))
    lists = {
        "Gained most": named(gained),
        "Lost most": named(lost[::-1]),
        **{change.title(): named(rows) for change, rows in kinds.items()},
        "New verdicts": [
            (row["name"], f"{row['verdict_after']}; before: {row['verdict_before']}")
            for row in moved
        ],
    }
    fits = ([display.trust_in_words(workings_of(each).pricing)] for each in (before, after))
    points = [
        *(Point(label, "", models) for label, models in lists.items() if models),
        Point("How far to trust the prices", " ".join(changes.by_version(*fits))),
        _left_out(after),
    ]
    return Opening(headline, points, [changes.HOW_SCORED])


def _mispriced(table: pd.DataFrame) -> Iterator[Point]:
    def named(rows: pd.DataFrame) -> list[tuple[str, str]]:
        return [(row["name"], display.cost_and_worth(row)) for row in rows.to_dict("records")]

    for verdict in (verdicts.OVER, verdicts.UNDER):
        models = named(display.worst_first(table, verdict))
        yield Point(
            verdict.capitalize(), "" if models else display.none_found(table, verdict), models
        )
    # On published cards this is the only sign of a dear model, as nearly all have a Ki feat.
    more = display.worst_first(table, verdicts.MORE)
    if models := named(more[more["cost"] > more["fair_high"]]):
        yield Point("Dear for their melee", "The rest of the card must earn the gap:", models)


def _ends(table: pd.DataFrame) -> list[Point]:
    if table["rating"].nunique() == 1:
        return [Point("In melee", display.rating_finding(table))]
    named = [(row["name"], f"scores {row['score']:.1%}") for row in table.to_dict("records")]
    few = min(3, len(named) // 2)
    return [Point("Best in melee", "", named[:few]), Point("Worst in melee", "", named[::-1][:few])]


def _left_out(found: Tournament) -> Point:
    roster, text = workings_of(found).roster, verdicts.MELEE_ALONE
    if count := (found.table["not_modelled"] != "").sum():
        have = "has" if count == 1 else "have"
        some = "All" if count == len(found.table) else f"{count} of the"
        text += f" {some} {len(found.table)} cards {have} rules that the duels leave out."
    skipped = [*(name for name in roster if name not in found.scores.index), *roster.skipped]
    return Point("Left out", text + " Skipped:" * bool(skipped), [(name, "") for name in skipped])


def basis(found: Tournament) -> list[str]:
    """What the prices rest on, if there are any."""
    pricing = workings_of(found).pricing
    return [pricing.note.removesuffix(verdicts.TOO_WEAK).strip()] if pricing.line else []
