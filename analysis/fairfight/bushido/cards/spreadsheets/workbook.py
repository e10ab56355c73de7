"""The sheets of an XLSX workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl.cell.cell import MergedCell
from openpyxl.cell.text import Text
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS

from fairfight.bushido.cards.spreadsheets.sheets import (
    MOST_ROWS,
    Aside,
    Merge,
    Sheet,
    Unusable,
    is_blank,
)
from fairfight.common.errors import InputError
from fairfight.common.limits import opened_archive

_NO_RESULT = Unusable("its formula has no saved result; open the workbook and save it again")
_STALE = (
    "The workbook asks for its formulas to be worked out again, but their saved results are used"
)
_HIDDEN = "Hidden, but read like the rest"


class _Stored(NamedTuple):
    row: int
    column: int
    is_formula: bool
    has_result: bool


class _Reader(ExcelReader):
    """It also looks at the XML, for what openpyxl leaves out or fills in."""

    def __init__(self, content: bytes, archive: ZipFile) -> None:
        super().__init__(io.BytesIO(content), data_only=True, keep_links=False)
        self._parts = archive  # openpyxl closes its own

    def read_strings(self) -> None:
        # openpyxl's own drops `_x005F_`, after which an escape cannot be told from text like one.
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            strings: list[Any] = self._xml(part.PartName[1:]).findall("{*}si")
            texts: list[Any] = [Text.from_tree(each) for each in strings]
            self.shared_strings = [each.content for each in texts]

    def sheets(self) -> Iterator[Sheet]:
        self.read()
        settings = self._xml(self.parser.workbook_part_name).find("{*}calcPr")
        asked = {} if settings is None else settings.attrib
        stale = asked.get("fullCalcOnLoad") in ("1", "true") or any(
            asked.get(key) in ("0", "false") for key in ("calcOnSave", "calcCompleted")
        )
        worksheets = {each.title: each for each in self.wb.worksheets}
        for entry, link in self.parser.find_sheets():
            if entry.name in worksheets:
                sheet = _sheet(worksheets[entry.name], self._xml(link.target), stale)
                sheet.asides += self._attached(link.target)
                yield sheet

    def _attached(self, part: str) -> Iterator[Aside]:
        links = get_rels_path(part)  # type: ignore[no-untyped-call]
        for link in get_dependents(self._parts, links) if links in self.valid_files else ():
            if link.Type.endswith("/comments"):
                for comment in self._xml(link.target).iterfind(".//{*}comment"):
                    cell = coordinate_to_tuple(comment.attrib["ref"].partition(":")[0])
                    yield Aside("Comments are not read", *cell)
            elif link.Type.endswith("/drawing") and self._xml(link.target).findall(".//{*}t"):
                yield Aside("Text boxes are not read")

    def _xml(self, part: str) -> Element:
        return fromstring(self._parts.read(part))


def workbook_sheets(content: bytes) -> list[Sheet]:
    with (
        opened_archive(content, "XLSX workbook") as archive,
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            sheets = list(_Reader(content, archive).sheets())
        except Exception:  # openpyxl lets through whatever a damaged part happens to raise
            raise InputError("it is damaged, or is no XLSX workbook") from None
    for sheet in sheets:
        if len(sheet.rows) > MOST_ROWS and not sheet.hidden:
            raise InputError(
                f"sheet {sheet.name!r} has over {MOST_ROWS:,} rows, which is the limit"
            )
    return sheets


def _sheet(source: Any, xml: Element, stale: bool) -> Sheet:
    sheet = Sheet(_unescaped(source.title), hidden=source.sheet_state != "visible")
    stored = sorted(_stored(xml))
    # A program that cannot calculate saves 0 for every formula, and asks the next one to do it.
    calculated = {c.column for c in stored if c.is_formula and source.cell(c.row, c.column).value}
    for row, column, is_formula, has_result in stored:
        cell = source.cell(row, column)
        value = _unescaped(cell.value) if isinstance(cell.value, str) else cell.value
        if isinstance(cell, MergedCell):
            sheet.asides.append(Aside("Covered by a merged cell, and not read", row, column))
        elif is_formula and (not has_result or (stale and value == 0 and column not in calculated)):
            value = _NO_RESULT
        elif is_formula and stale:
            sheet.asides.append(Aside(_STALE, row, column))
        if not is_blank(value):
            sheet.rows.setdefault(row, {})[column] = value
    for each in source.merged_cells.ranges:
        merge = Merge(range(each.min_row, each.max_row + 1), range(each.min_col, each.max_col + 1))
        sheet.merges |= dict.fromkeys(product(*merge), merge)
    sheet.asides += _hidden(source, sheet)
    return sheet


def _stored(xml: Element) -> Iterator[_Stored]:
    """The cells that hold something. One without an address follows the one before it."""
    row = 0
    for line in xml.iterfind("{*}sheetData/{*}row"):
        row, column = int(float(line.get("r", row + 1))), 0
        for cell in line.iterfind("{*}c"):
            address = cell.get("r")
            own_row, column = coordinate_to_tuple(address) if address else (row, column + 1)
            result, is_formula = cell.findtext("{*}v"), cell.find("{*}f") is not None
            is_empty_text = result == "" and cell.get("t") == "str"
            has_result = bool(result) or is_empty_text or cell.find("{*}is") is not None
            if is_formula or has_result:
                yield _Stored(own_row, column, is_formula, has_result)


def _hidden(source: Any, sheet: Sheet) -> Iterator[Aside]:
    yield from (Aside(_HIDDEN, row) for row in sheet.rows if source.row_dimensions[row].hidden)
    filled = {column for row in sheet.rows.values() for column in row}
    for each in (each for each in source.column_dimensions.values() if each.hidden):
        columns = sorted(filled.intersection(range(each.min, (each.max or each.min) + 1)))
        yield from (Aside(_HIDDEN, 0, column) for column in columns)


def _unescaped(text: str) -> str:
    """`_xHHHH_` is a unit of UTF-16, so two of them may make one character."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
