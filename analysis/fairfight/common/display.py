"""Showing a result to a person: as plain text, or as a card in a notebook."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from fairfight.common.exports import table_dict
from fairfight.common.rounding import Cell, Shown

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS = 80
_FEW_NOTES = 6
_CELL = "padding: .25em .6em; text-align: "
# The two classes keep a notebook from reading a name such as $x^$ as mathematics.
_HTML = """\
<div class="tex2jax_ignore mathjax_ignore" style="max-width: 60em; line-height: 1.4">
<b>{{ title }}</b>
{% for line in lines %}<div>{{ line }}</div>{% endfor %}
{% if rows %}
<table style="margin: .5em 0; table-layout: auto">
<thead><tr>{% for each in headings %}
<th style="{{ cell(words[loop.index0]) }}">{{ each }}</th>
{%- endfor %}</tr></thead><tbody>
{% for row in rows %}<tr>{% for text, more in row %}
<td style="{{ cell(words[loop.index0]) }}">
{{- text }}{% if more %} <small style="opacity: .7">({{ more }})</small>{% endif %}</td>
{%- endfor %}</tr>{% endfor %}
</tbody></table>
{% endif %}
{% if notes %}
<details{{ " open" if notes | length <= few }} style="font-size: 90%; opacity: .8">
<summary>{{ notes | length }} note{{ "s" if notes | length > 1 }}</summary>
{% for note in notes %}<div>{{ note }}</div>{% endfor %}
</details>
{% endif %}
</div>"""


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot command a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def in_words(cell: Cell) -> str:
    return f"{cell[0]} ({cell[1]})" if cell[1] else cell[0]


def word_columns(rows: Sequence[Sequence[Cell]]) -> list[bool]:
    """Whether each column holds words, as against figures. The first names its row."""
    columns = list(zip(*rows, strict=True))
    return [
        place == 0 or all(text[:1].isalpha() for text, _ in column if text)
        for place, column in enumerate(columns)
    ]


class Card(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    table: Shown = ([], [])
    notes: Sequence[str] = ()

    def text(self) -> str:
        headings, rows = self._clipped()
        cells = [headings, *(list(map(in_words, row)) for row in rows)] * bool(rows)
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        table = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        notes = (f"Note: {note}" for note in self.notes)
        return printable("\n".join([self.title, *self.lines, *table, *notes]))

    def html(self) -> str:
        headings, rows = self._clipped()
        table = {"headings": headings, "rows": rows, "words": word_columns(rows)}
        return str(_template().render(self._asdict() | table, few=_FEW_NOTES))

    def _clipped(self) -> Shown:
        headings, rows = self.table
        more = [(f"and {len(rows) - _MOST_ROWS:,} more", ""), *[("", "")] * (len(headings) - 1)]
        return headings, rows if len(rows) <= _MOST_ROWS else [*rows[:_MOST_ROWS], more]


def as_card(table: pd.DataFrame, make_card: Callable[[pd.DataFrame], Card]) -> pd.DataFrame:
    """The same table, which shows as its card."""
    from fairfight.common.frames import card_frame

    return card_frame(table, make_card)


@cache
def _template() -> Any:
    from jinja2 import Template

    template = Template(_HTML, autoescape=True, trim_blocks=True)
    template.globals["cell"] = lambda words: _CELL + ("left" if words else "right")
    return template


class Displayed:
    """Its card is both its `repr` and what a notebook shows."""

    def _card(self) -> Card:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._card().text()

    def _repr_html_(self) -> str:
        return self._card().html()


class Tabled(Displayed):
    """A result that rests on one table."""

    @property
    def _rows(self) -> pd.DataFrame:
        return self.table  # type: ignore[attr-defined,no-any-return]

    def to_dict(self) -> dict[str, Any]:
        """The result as the commands' JSON gives it.

        Examples
        --------
        >>> import fairfight as ff
        >>> from fairfight import bushido
        >>> found = ff.search(bushido.Damage(0), "sl", [1, 2], metric="wounds", target=2)
        >>> [row["nearest"] for row in found.to_dict()["rows"]]
        [False, True]
        """
        return table_dict(self._rows)


def card_of(result: Displayed) -> Card:
    """The result as a person reads it: its finding, rounded table and notes."""
    return result._card()
