"""What every question about an encounter returns, and what they all start from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fairfight.balance.display import difference_cell, in_words
from fairfight.balance.method import described
from fairfight.engine.display import printable
from fairfight.engine.errors import InputError
from fairfight.engine.rounding import Shown
from fairfight.savage import Encounter

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

WIN = "heroes_win"


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """A `finding` in words, and the `table` that it rests on, with intervals."""

    finding: str
    table: pd.DataFrame
    _shown: Shown = field(kw_only=True)
    _draw: Callable[[Axes], Axes] = field(kw_only=True)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.table.attrs["notes"])

    def plot(self, ax: Axes | None = None) -> Axes:
        from fairfight.charts.style import shown_axes

        return self._draw(shown_axes(ax))

    def __repr__(self) -> str:
        return printable("\n".join([self.finding, *(f"Note: {note}" for note in self.notes)]))


def checked_encounter(encounter: object) -> Encounter:
    if not isinstance(encounter, Encounter):
        raise InputError("expected an Encounter, such as Encounter.load('fight.toml')")
    return encounter.replace(metrics=())


def with_tests(encounter: Encounter) -> tuple[Encounter, list[str]]:
    """With Creative Combat on, under a tactic that does Test; and a note if that was a change."""
    encounter = checked_encounter(encounter).replace(creative_combat=True)
    if any(hero.tactic.plan not in ("attack", "support") for hero in encounter.heroes):
        return encounter, []
    note = "No hero's tactic Tests, so all were given test-then-attack."
    return encounter.replace(**{"heroes.tactic.plan": "test-then-attack"}), [note]


def about(table: pd.DataFrame, encounter: Encounter, notes: list[str]) -> pd.DataFrame:
    """Head the table with the encounter itself; its variants' own notes stay in their rows."""
    own = encounter._describe()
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
) -> Callable[[Axes], Axes]:
    def draw(ax: Axes) -> Axes:
        from fairfight.charts import style
        from fairfight.charts.bars import draw_bars

        draw_bars(ax, rows, by, series, percent=False)
        source = f"{table.attrs['title']}. {table.attrs['rules']} rules. {described(table)}."
        return style.finish(ax, *titles, " ".join([source, *table.attrs["notes"]]))

    return draw


def in_points(rows: pd.DataFrame) -> pd.DataFrame:
    """Differences of chances, as bars."""
    ends = {"mean": "difference", "low": "difference_low", "high": "difference_high"}
    return rows.assign(**{end: 100 * rows[column] for end, column in ends.items()})
