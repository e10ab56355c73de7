"""A finding in words, with the table and the chart that it rests on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fairfight.common.display import Card, Tabled
from fairfight.common.rounding import Shown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    Draw = Callable[[Axes, bool], Axes]  # with its footer or without


@dataclass(frozen=True, eq=False, repr=False)
class Answer(Tabled):
    """A `finding` in words, and the `table` that it rests on."""

    finding: str
    table: pd.DataFrame
    _shown: Shown = field(kw_only=True)
    _draw: Draw = field(kw_only=True)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.table.attrs["notes"])

    def plot(self, ax: Axes | None = None, *, footer: bool = True) -> Axes:
        from fairfight.charts.style import shown_axes

        return self._draw(shown_axes(ax), footer)

    def _card(self) -> Card:
        return Card(self.finding, (), self._shown, self.notes)
