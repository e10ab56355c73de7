"""The headings, words and bars of an answer about an encounter."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fairfight.common.display import in_words
from fairfight.engine.scenario import describe
from fairfight.savage import Encounter
from fairfight.studies.display import difference_cell
from fairfight.studies.method import described

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from fairfight.studies.answer import Draw


def about(table: pd.DataFrame, encounter: Encounter, notes: list[str]) -> pd.DataFrame:
    """Head the table with the encounter itself; its variants' own notes stay in their rows."""
    own = describe(encounter)
    table.attrs = table.attrs | own.attrs(own.title) | {"notes": (*notes, *own.notes)}
    return table


def change(row: Any, table: pd.DataFrame) -> str:
    """A row's difference in words, saying so if it is too close to call."""
    unsure = f" [{row['verdict']}]" if row["verdict"] not in ("higher", "lower") else ""
    return in_words(difference_cell(row, table)) + unsure


def bars(
    table: pd.DataFrame,
    rows: pd.DataFrame,
    by: str,
    series: str | None,
    titles: tuple[str, str, str],
) -> Draw:
    def draw(ax: Axes, footer: bool) -> Axes:
        from fairfight.charts import style
        from fairfight.charts.bars import draw_bars

        draw_bars(ax, rows, by, series, percent=False)
        return style.finish(ax, *titles, style.source(table.attrs, described(table)) * footer)

    return draw


def in_players_words(rows: pd.DataFrame, column: str, encounter: Encounter) -> pd.DataFrame:
    """With a column of the rules' own choices, such as `second-wind`, fit for a chart."""
    words = describe(encounter).labels.values(rows[column].unique())
    return rows.assign(**{column: rows[column].map(words)})


def in_points(rows: pd.DataFrame) -> pd.DataFrame:
    """Differences of chances, as bars."""
    ends = {"mean": "difference", "low": "difference_low", "high": "difference_high"}
    return rows.assign(**{end: 100 * rows[column] for end, column in ends.items()})
