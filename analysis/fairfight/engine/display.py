"""Outcomes as plain text."""

from collections.abc import Sequence

from fairfight.engine.intervals import Estimate
from fairfight.engine.rounding import written


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot command a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def figure_rows(figures: Sequence[tuple[str, Estimate, bool]]) -> list[tuple[str, str, str]]:
    return [
        (label, *written(figure, figure.low, figure.high, percent=is_chance))
        for label, figure, is_chance in figures
    ]


def outcomes_text(
    title: str,
    provenance: str,
    figures: Sequence[tuple[str, Estimate, bool]],
    notes: Sequence[str],
) -> str:
    rows = figure_rows(figures)
    left, right = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [
        f"  {label:<{left}}  {value:>{right}}" + (f"  (95%: {interval})" if interval else "")
        for label, value, interval in rows
    ]
    return printable("\n".join([title, provenance, *lines, *(f"Note: {note}" for note in notes)]))
