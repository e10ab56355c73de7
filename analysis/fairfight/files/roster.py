"""Reading a roster from a spreadsheet, a TOML file or a BattleScribe catalogue."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from fairfight.bushido.profile import Profile, settle_rules
from fairfight.bushido.roster import MOST_PROFILES, Roster, name_key
from fairfight.bushido.ruleset import Rules, RulesSource
from fairfight.engine.errors import InputError, quoted, report_all, within
from fairfight.engine.toml_files import FORMAT, check_format, lower_keys, read_toml
from fairfight.files.limits import read_bytes
from fairfight.files.roster_cells import Cell, is_blank, read_row
from fairfight.files.roster_columns import REQUIRED, Columns, is_header
from fairfight.files.sheets import Sheet, Unusable, text_sheets, workbook_sheets

CATALOGUES = (".cat", ".catz")
ROSTER_TYPES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".toml", *CATALOGUES)
_MOST_TOML_CHARACTERS = 1_000_000
_TOML_LISTS = ("profiles", "profile", "models", "model")


def read_roster(
    file: str | os.PathLike[str], *, rules: RulesSource | None = None, ronin: bool = False
) -> Roster:
    """Read a `.csv`, `.tsv`, `.xlsx`, `.toml`, `.cat` or `.catz` file. All mistakes come at once.

    `rules` become its models' default. `ronin` adds those that a catalogue links to.
    """
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"expected a roster's file, not {quoted(file)}")
    path, ruleset = Path(file), None if rules is None else Rules.load(rules)
    kind = path.suffix.lower()
    with within(str(path)):
        if kind not in ROSTER_TYPES:
            raise InputError(f"a roster's name ends in one of {', '.join(ROSTER_TYPES)}")
        if kind in CATALOGUES:
            from fairfight.files.catalogue import read_catalogue

            return read_catalogue(path, ruleset, ronin)
        if ronin:
            raise InputError("only a BattleScribe catalogue links to Ronin")
        return _read_toml(path, ruleset) if kind == ".toml" else _read_sheets(path, ruleset)


def is_roster(path: Path) -> bool:
    """As against a ruleset, which is TOML too."""
    if path.suffix.lower() != ".toml":
        return path.suffix.lower() in ROSTER_TYPES
    with within(str(path)):
        return any(key.lower() in _TOML_LISTS for key in read_toml(path, _MOST_TOML_CHARACTERS))


class _Gathered:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.profiles, self.mistakes = rules, list[Profile](), list[str]()
        self.own_columns: dict[str, None] = {}
        self._named, self._rows = dict[str, str](), 0

    def columns(self, headings: Iterable[object], place: str) -> Columns:
        columns = Columns(list(headings))
        self.mistakes += [f"{place}: {mistake}" for mistake in columns.mistakes]
        self.own_columns |= dict.fromkeys(columns.own)
        return columns

    def add(self, cells: list[Cell], place: str) -> None:
        self._rows += 1
        if self._rows > MOST_PROFILES:
            raise InputError(f"it has over {MOST_PROFILES:,} profiles, which is the limit")
        profile, mistakes = read_row(cells, place, self.rules)
        for _, name, where in (c for c in cells if c.field == "name" and not is_blank(c.value)):
            if (first := self._named.setdefault(name_key(str(name)), place)) != place:
                mistakes.insert(0, f"{where}: the name {quoted(name)} is also in {first}")
        self.mistakes += mistakes
        self.profiles += [profile] if profile else []

    def roster(self, title: str, notes: Iterable[str] = ()) -> Roster:
        report_all(self.mistakes)
        if not self.profiles:
            raise InputError("it holds no profiles")
        ignored = [f"Columns that are not read: {', '.join(self.own_columns)}."]
        notes = [*notes, *ignored * bool(self.own_columns)]
        return Roster(self.profiles, title=title, rules=self.rules, notes=notes)


def _read_sheets(path: Path, rules: Rules | None) -> Roster:
    read = workbook_sheets if path.suffix.lower().startswith(".xls") else text_sheets
    sheets, gathered = read(read_bytes(path), is_header), _Gathered(settle_rules(rules))
    if not sheets:
        raise InputError(f"no row has the headings {', '.join(REQUIRED)}")
    # Beside a roster, a sheet of costs or of notes may share some of its headings.
    whole = [
        each for each in sheets if set(REQUIRED) <= set(Columns(each.headings).fields.values())
    ]
    for sheet in whole or sheets:
        _gather_sheet(sheet, gathered)
    names = ", ".join(sheet.name for sheet in whole)
    return gathered.roster(path.stem, [f"Sheets that are read: {names}."] * (len(sheets) > 1))


def _gather_sheet(sheet: Sheet, gathered: _Gathered) -> None:
    from openpyxl.utils import get_column_letter

    prefix = f"sheet {quoted(sheet.name)}, " if sheet.name else ""
    columns = gathered.columns(sheet.headings, f"{prefix}row {sheet.header_row}")
    for number, row in sheet.rows.items():
        place = f"{prefix}row {number}"
        if isinstance(row, Unusable):
            gathered.mistakes.append(f"{place}: {row.reason}")
            continue
        cells = [
            Cell(
                field,
                row[column] if column < len(row) else None,
                f"{place}, column {get_column_letter(column + 1)} "
                f"({' '.join(str(sheet.headings[column]).split())})",
            )
            for column, field in sorted(columns.fields.items())
        ]
        if not all(is_blank(cell.value) for cell in cells):
            gathered.add(cells, place)


def _read_toml(path: Path, rules: Rules | None) -> Roster:
    table = lower_keys(read_toml(path, _MOST_TOML_CHARACTERS))
    check_format(table.pop("format", FORMAT))
    title, own_rules = str(table.pop("title", path.stem)), table.pop("rules", None)
    if isinstance(own_rules, str) and own_rules.lower() not in Rules.built_in():
        own_rules = path.parent / own_rules.replace("\\", "/")
    gathered = _Gathered(settle_rules(rules or own_rules))
    for key, entries in table.items():
        if key not in _TOML_LISTS or not isinstance(entries, list | dict):
            gathered.mistakes.append(f"expected format, title, rules or [[profiles]], not {key}")
            continue
        for place, entry in _entries(entries):
            if isinstance(entry, tuple):
                gathered.add([Cell("name", entry[0], place), Cell("card", entry[1], place)], place)
            elif isinstance(entry, dict):
                keys, values = list(entry), list(entry.values())
                fields = gathered.columns(keys, place).fields.items()
                gathered.add([Cell(f, values[n], f"{place}, {keys[n]}") for n, f in fields], place)
            else:
                gathered.mistakes.append(f"{place}: expected a table, not {quoted(entry)}")
    return gathered.roster(title)


def _entries(entries: list[Any] | dict[str, Any]) -> Iterator[tuple[str, object]]:
    """From `[[profiles]]`, from `[profiles.NAME]`, or from `NAME = "melee 4, ..."`."""
    if isinstance(entries, list):
        yield from ((f"profile {number}", entry) for number, entry in enumerate(entries, 1))
        return
    for name, entry in entries.items():
        named = {"name": name} | entry if isinstance(entry, dict) else (name, entry)
        yield f"profile {quoted(name)}", named
