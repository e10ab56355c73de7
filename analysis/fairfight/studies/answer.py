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
    """A finding in words, with the table and the chart that it rests on.

    Attributes
    ----------
    finding : str
        The answer in a sentence or two.
    table : pandas.DataFrame
        Its figures, with their intervals.
    notes : tuple of str
        What was assumed or left out.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.bushido import Profile
    >>> models = [Profile(name="Ferryman", melee=2), Profile(name="Monk", melee=3)]
    >>> before = ff.tournament(models, exchanges=2)
    >>> answer = ff.tournament(models, exchanges=2).against(before)
    >>> answer.table["change"].tolist()
    ['about the same', 'about the same']
    """

    finding: str
    table: pd.DataFrame
    _shown: Shown = field(kw_only=True)
    _draw: Draw = field(kw_only=True)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self.table.attrs["notes"])

    def plot(self, ax: Axes | None = None, *, footer: bool = True) -> Axes:
        """Chart it.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw; a new figure by default.
        footer : bool, default True
            Whether to give the matchup, method and assumptions below the chart.
        """
        from fairfight.charts.style import shown_axes

        return self._draw(shown_axes(ax), footer)

    def _card(self) -> Card:
        return Card(self.finding, (), self._shown, self.notes)
