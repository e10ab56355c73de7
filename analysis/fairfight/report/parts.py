"""What a report is made of: sections of findings, charts and tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import pandas as pd
from matplotlib.axes import Axes

from fairfight.charts.footer import Footer, footer_of
from fairfight.charts.style import picture
from fairfight.common.progress import working
from fairfight.common.rounding import Cell, written


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    png: bytes
    svg: bytes

    @classmethod
    @working("drawing")
    def of(cls, name: str, ax: Axes) -> Self:
        title = " ".join(ax.get_title("left").replace(r"\$", "$").split())
        return cls(name, title, picture(ax, "png"), picture(ax, "svg"))


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    data: pd.DataFrame  # for the CSV file, unrounded
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    finding: str
    setting: str
    charts: Sequence[Chart]
    tables: Sequence[Table]
    notes: Sequence[str] = ()  # routine assumptions, which the page gathers at its end
    caveats: Sequence[str] = ()  # omissions that could reverse the finding, and stand beside it
    see_also: str = ""  # the name of a section that the last caveat points to


class Decision(NamedTuple):
    question: str
    answer: str
    evidence: str  # a section's name
    caveat: str = ""
    game: str = ""


class Guide(NamedTuple):
    """A small table to play by."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caveat: str
    evidence: Sequence[str]  # names of sections
    groups: Sequence[str] = ()  # headings over equal shares of the columns after the first


class Opening(NamedTuple):
    """What the page says before its contents."""

    decisions: Sequence[Decision] = ()
    guides: Sequence[Guide] = ()


def source(setting: str, rules: str, drawn: pd.DataFrame) -> Footer:
    """A chart's footer, so that its file can stand alone. The setting must be brief to fit."""
    method = f"{drawn['trials'].max():,} trials" if "trials" in drawn else "Exact"
    return footer_of(setting, f"{method}, {rules} rules")


def exactly(data: pd.DataFrame) -> pd.DataFrame:
    """The rows with their exact figures in place of any sampled ones, to draw."""
    figures = dict.fromkeys(("mean", "low", "high"), data["exact"])
    return data.drop(columns="trials", errors="ignore").assign(**figures)


def cell(row: Any) -> Cell:
    if row["is_chance"] and row["mean"] == row.get("exact") in (0, 1):
        return ("always" if row["exact"] else "never"), ""
    return written(row["mean"], row["low"], row["high"], percent=row["is_chance"])


def pivoted(
    name: str, caption: str, data: pd.DataFrame, down: str, across: str, heading: str = "{}"
) -> Table:
    """A table with a row for each value of `down` and a column for each value of `across`."""
    cells = {(row[down], row[across]): cell(row) for row in data.to_dict("records")}
    columns = data[across].unique()
    rows = [
        [(str(label), ""), *(cells.get((label, column), ("", "")) for column in columns)]
        for label in data[down].unique()
    ]
    headings = [down.replace("_", " ").capitalize(), *map(heading.format, columns)]
    return Table(name, caption, data, headings, rows)


def only(data: pd.DataFrame, **labels: object) -> pd.DataFrame:
    for column, value in labels.items():
        data = data[data[column] == value]
    return data


def exact_grid(data: pd.DataFrame, down: str, across: str) -> pd.DataFrame:
    """The exact figures, which findings quote so that sampling noise cannot decide a ranking."""
    grid = data.pivot(index=down, columns=across, values="exact")
    return grid.reindex(index=data[down].unique(), columns=data[across].unique())
