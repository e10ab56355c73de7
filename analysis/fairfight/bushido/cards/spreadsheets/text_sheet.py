"""A CSV or TSV file as a sheet, with no row lost inside a stray quote."""

import csv
import io
import re
from collections.abc import Iterator

import webencodings

from fairfight.bushido.cards.spreadsheets.columns import Columns, is_header
from fairfight.bushido.cards.spreadsheets.sheets import (
    MOST_ROWS,
    Aside,
    Row,
    Sheet,
    column_letters,
    is_blank,
)
from fairfight.common.errors import InputError

_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"\s*[-+]?\d+(\.\d+)?\s*")
_DOUBTFUL = "A quote may be a stray one; check that it hides no other cell"


def text_sheet(content: bytes) -> Sheet:
    """The separator is the one that makes headings of some row."""
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not UTF-8 text; save the file as CSV UTF-8, or as XLSX"
        ) from None
    for separator in _SEPARATORS:
        sheet = Sheet(separator=separator)
        columns: Columns | None = None
        for number, cells, typed in _records(text, separator):
            row: Row = {n: cell for n, cell in enumerate(cells, 1) if not is_blank(cell)}
            if not row or (number == 1 and re.fullmatch(r"(?i)sep=.\s*", typed)):
                continue
            sheet.rows[number], sheet.lengths[number] = row, len(cells)
            if len(sheet.rows) > MOST_ROWS:
                raise InputError(f"it has over {MOST_ROWS:,} rows, which is the limit")
            under_numbers = (str(row.get(n)) for n in (columns.numbers if columns else ()))
            if not any(map(_NUMBER.fullmatch, under_numbers)) and is_header(cells):
                columns = Columns(row)
            if '"' in typed:
                _check_quotes(sheet, number, typed, columns)
        if any(is_header(row.values()) for row in sheet.rows.values()):
            return sheet
    return Sheet()


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """Each row's number and cells, and the lines that they were made from."""
    typed, number = list[str](), 0

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            typed.append(line)
            yield line

    try:
        for number, cells in enumerate(
            csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1
        ):
            yield number, cells, "".join(typed)
            typed.clear()
    except csv.Error:
        raise InputError(f"row {number + 1}: a cell is too long; is a quote open?") from None


def _check_quotes(sheet: Sheet, number: int, typed: str, columns: Columns | None) -> None:
    """A stray quote runs on to the next one, such as an inch mark, and that is valid CSV."""
    separator, mark = sheet.separator, re.escape(sheet.separator)
    cell = rf'{mark} *(?:"((?:[^"]|"")*+)("?))?([^{mark}\n]*)'
    for column, (inside, end, after) in enumerate(re.findall(cell, separator + typed), 1):
        if not inside:
            continue
        # The quote that ends it may be the one that opens another cell.
        opens_next = inside.rstrip(" ").endswith((separator, "\n")) and bool(after.strip())
        unclosed = not end or opens_next
        first, *later = (line.split(separator) for line in (inside + end).split("\n"))
        holds_cells = any(not is_blank(each) for each in first[1:])
        is_before_read = columns is not None and column < max(columns.fields)
        hides_rows = any(_is_row(line, columns, unclosed) for line in later) or (
            bool(later) and _is_row([""] * (column - 1) + first, columns, False)
        )
        if hides_rows or (unclosed and holds_cells and is_before_read):
            raise InputError(
                f"row {number}, column {column_letters(column)}: the quote that starts this cell "
                f"is not closed, and would hide the {'rows' if hides_rows else 'cells'} after it; "
                "close it or remove it"
            )
        ends_in_inches = inside[-1].isdigit() and holds_cells and is_before_read
        is_short = columns is not None and sheet.lengths[number] < max(columns.fields)
        if not end or (ends_in_inches and is_short):
            sheet.asides.append(Aside(_DOUBTFUL, number, column))


def _is_row(cells: list[str], columns: Columns | None, loosely: bool) -> bool:
    """Whether a line within quotes is a row of the roster, and not a line of prose."""
    numbers = {n for n, cell in enumerate(cells, 1) if _NUMBER.fullmatch(cell)}
    if columns is None:
        return is_header(cells)
    if is_header(cells) and not Columns(dict(enumerate(cells))).missing:
        return True
    if loosely or len(columns.numbers) < 2:
        return len(cells) > 2 and len(numbers) >= (1 if loosely else 2)
    is_whole = len(cells) >= max(columns.headings) and bool(numbers & columns.numbers)
    return is_whole or columns.numbers <= numbers
