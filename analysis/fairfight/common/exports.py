"""Tables as files that other programs read, with users' text kept as text."""

from __future__ import annotations

import io
import json
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairfight.common.columns import distinct_names
from fairfight.common.errors import InputError
from fairfight.common.safe_writing import check_file, write_file
from fairfight.common.version import __version__

if TYPE_CHECKING:
    import pandas as pd

TABLE_TYPES = ("csv", "json", "xlsx")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_SHEET_ROWS = 1_048_575  # below the headings


def export(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write any table to a file, whole or not at all.

    Parameters
    ----------
    table : pandas.DataFrame
        Such as a sweep, or `outcomes.summary()`.
    path : str or path
        Ending in `.csv`, `.json` or `.xlsx`.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> ff.export(ff.exact(bushido.Damage(3)).summary(), "hit.xlsx")
    """
    import pandas as pd

    if not isinstance(table, pd.DataFrame):
        raise InputError("export takes a table, such as outcomes.summary() or a sweep")
    write_file(Path(path), table_bytes(table, check_file(Path(path), TABLE_TYPES)))


def table_bytes(table: pd.DataFrame, file_type: str) -> bytes:
    names = distinct_names(table.columns)
    if any(name is not None for name in table.index.names):
        # The table's own columns keep their names, and its index gives way.
        levels, table = table.index.nlevels, table.reset_index(allow_duplicates=True)
        names = [*distinct_names([*names, *table.columns[:levels]])[-levels:], *names]
    if len(set(map(str, table.columns))) < len(names):
        table = table.set_axis(names, axis="columns")
    if file_type == "xlsx":
        return _xlsx(table)
    return (_csv(table) if file_type == "csv" else _json(table)).encode()


def _csv(table: pd.DataFrame) -> str:
    """CSV has no type for text, so an apostrophe keeps a spreadsheet from running a name."""

    def as_text(value: object) -> object:
        is_risky = isinstance(value, str) and value.startswith(_STARTS_A_FORMULA)
        return f"'{value}" if is_risky else value

    safe = table.copy()
    for column in table.select_dtypes(exclude=["number", "bool"]):
        safe[column] = table[column].astype(object).map(as_text)
    safe = safe.rename(columns=as_text)
    if safe.columns.has_duplicates:
        safe = safe.set_axis(distinct_names(safe.columns), axis="columns")
    return safe.to_csv(index=False, lineterminator="\n")


def heading(
    method: str | None,
    trials: int | None,
    seed: int | None,
    rules: str | None,
    inputs: Mapping[str, Any],
    notes: Sequence[str],
) -> dict[str, Any]:
    """What every result's JSON starts with."""
    run = {"method": method, "trials": trials, "seed": seed}
    about = {"rules": rules, "inputs": dict(inputs), "notes": list(notes)}
    return {"format": 1, "version": __version__, **run, **about}


def table_dict(table: pd.DataFrame) -> dict[str, Any]:
    """A table as the commands' JSON gives it."""

    def shared(column: str, otherwise: str | None = None) -> Any:
        values = {row[column] for row in rows if row.get(column) is not None}
        # A sample's attrs hold its seed, and its columns are metrics, whatever they are called.
        if not values or "seed" in table.attrs:
            return table.attrs.get(column)
        return values.pop() if len(values) == 1 else otherwise

    rows, about = _records(table), table.attrs
    head = heading(
        shared("method", "mixed"),
        shared("trials"),
        shared("seed"),
        about.get("rules"),
        about.get("inputs", {}),
        about.get("notes", ()),
    )
    return head | {"rows": rows}


def _json(table: pd.DataFrame) -> str:
    return json.dumps(table_dict(table), default=str) + "\n"


def _xlsx(table: pd.DataFrame) -> bytes:
    from xlsxwriter import Workbook

    if len(table) > _SHEET_ROWS:
        raise InputError(f"a sheet holds {_SHEET_ROWS:,} rows, not {len(table):,}; use CSV")
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("table")
        lines = [list(map(str, table.columns)), *(row.values() for row in _records(table))]
        for row, values in enumerate(lines):
            for column, value in enumerate(values):
                # `write` would guess at formulas and links, and a sheet's numbers keep 15 digits.
                if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
                    sheet.write(row, column, value)
                elif value is not None:
                    sheet.write_string(row, column, str(value))
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        if notes := table.attrs.get("notes"):
            sheet = book.add_worksheet("notes")
            for row, note in enumerate(notes):
                sheet.write_string(row, 0, note)
    return file.getvalue()


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {
            str(column): None if isinstance(value, float) and not math.isfinite(value) else value
            for column, value in row.items()
        }
        for row in table.to_dict("records")
    ]
