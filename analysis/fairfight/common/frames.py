"""A DataFrame that shows as a compact card. Whatever is made from it is a plain DataFrame."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from fairfight.common.display import Card


class CardFrame(pd.DataFrame):
    _metadata = ["_as_made"]  # noqa: RUF012

    _as_made: tuple[Callable[[pd.DataFrame], Card], list[str]]

    def _card(self) -> Card | None:
        """None once a user has changed its columns, which the card would hide."""
        card_of, columns = self._as_made
        if list(self.columns) != columns or self.empty:
            return None
        card = card_of(self)
        return card._replace(notes=[*card.notes, f"A DataFrame of {', '.join(columns)}."])

    def __repr__(self) -> str:
        return card.text() if (card := self._card()) else super().__repr__()

    def _repr_html_(self) -> Any:
        return card.html() if (card := self._card()) else super()._repr_html_()  # type: ignore[misc]


def card_frame(table: pd.DataFrame, card_of: Callable[[pd.DataFrame], Card]) -> CardFrame:
    frame = CardFrame(table)
    frame.attrs, frame._as_made = table.attrs, (card_of, list(table.columns))
    return frame
