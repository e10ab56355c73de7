"""The cells of a CSV, TSV or XLSX file, as rows under their headings."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from fairfight.engine.errors import InputError
from fairfight.files.limits import opened_archive

MOST_ROWS = 10_000
MOST_COLUMNS = 200
_MOST_ROWS_ABOVE = 100  # the headings
_SEPARATORS = ",;\t|"

IsHeader = Callable[[Sequence[object]], bool]


class Unusable(NamedTuple):
    """A cell that holds no value, and why."""

    reason: str


class Sheet(NamedTuple):
    name: str  # of a workbook's sheet
    header_row: int
    headings: Sequence[object]
    rows: dict[int, Sequence[object] | Unusable]  # by the number that a spreadsheet shows


def text_sheets(content: bytes, is_header: IsHeader) -> list[Sheet]:
    """The separator is the one that makes headings of some row."""
    import webencodings

    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not UTF-8 text; save the file as CSV UTF-8, or as XLSX"
        ) from None
    for separator in _SEPARATORS:
        lines = io.StringIO(text, newline=None)
        reader, rows = csv.reader(lines, delimiter=separator, skipinitialspace=True), {}
        try:
            for number, row in enumerate(reader, 1):
                if any(cell.strip() for cell in row):
                    rows[number] = row
                if len(rows) > MOST_ROWS:
                    raise InputError(f"it has over {MOST_ROWS:,} rows, which is the limit")
        except csv.Error:
            raise InputError(
                f"line {reader.line_num}: a cell is too long; is a quote open?"
            ) from None
        if sheet := _under_headings("", rows, is_header):
            return [_without_overflow(sheet, separator)]
    return []


def _without_overflow(sheet: Sheet, separator: str) -> Sheet:
    """A separator inside a cell moves every later cell of its row under the wrong heading."""
    width = len(sheet.headings)
    usual = Counter(map(len, sheet.rows.values())).most_common(1)
    for number, row in sheet.rows.items():
        if len(row) > width and (
            any(str(c).strip() for c in row[width:]) or len(row) != usual[0][0]
        ):
            sheet.rows[number] = Unusable(
                f"it has {len(row)} cells under {width} headings; "
                f"put double quotes round a cell that holds {separator!r}"
            )
    return sheet


def workbook_sheets(content: bytes, is_header: IsHeader) -> list[Sheet]:
    """Each sheet that is not hidden and has headings."""
    from openpyxl import load_workbook

    with opened_archive(content, "XLSX workbook"), warnings.catch_warnings(action="ignore"):
        try:
            values, formulas = (
                load_workbook(io.BytesIO(content), data_only=only, keep_links=False)
                for only in (True, False)
            )
        except Exception:  # openpyxl lets through whatever a damaged part happens to raise
            raise InputError("it is damaged, or is no XLSX workbook") from None
    found = (
        _under_headings(sheet.title, _cells(sheet, formulas[sheet.title]), is_header)
        for sheet in values.worksheets
        if sheet.sheet_state == "visible"
    )
    return list(filter(None, found))


def _cells(sheet: Any, formulas: Any) -> dict[int, Any]:
    if sheet.max_row > MOST_ROWS:
        raise InputError(f"sheet {sheet.title!r} goes past row {MOST_ROWS:,}, which is the limit")

    def value(cell: Any) -> object:
        if cell.value is None and cell.data_type == "n" and formulas[cell.coordinate].value:
            return Unusable("its formula has no saved result; open the workbook and save it again")
        return cell.value

    width = min(sheet.max_column, MOST_COLUMNS)
    rows = {row[0].row: list(map(value, row)) for row in sheet.iter_rows(max_col=width)}
    # A cell that is merged downwards serves each of its rows.
    for merged in (each for each in sheet.merged_cells.ranges if each.min_col <= width):
        for number in range(merged.min_row, min(merged.max_row, len(rows)) + 1):
            rows[number][merged.min_col - 1] = rows[merged.min_row][merged.min_col - 1]
    return {n: row for n, row in rows.items() if any(cell is not None for cell in row)}


def _under_headings(name: str, rows: dict[int, Any], is_header: IsHeader) -> Sheet | None:
    for number, row in list(rows.items())[:_MOST_ROWS_ABOVE]:
        if is_header(row):
            below = {n: cells for n, cells in rows.items() if n > number and cells != row}
            return Sheet(name, number, row, below)
    return None
