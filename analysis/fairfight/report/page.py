"""A report's files: the page, and each table and chart on its own."""

from collections.abc import Sequence

from fairfight.common.display import word_columns
from fairfight.common.exports import table_bytes
from fairfight.common.safe_writing import PAGE
from fairfight.common.version import __version__
from fairfight.report.parts import Opening, Section
from fairfight.report.rendering import template
from fairfight.report.sentences import without_slugs

MOST_ROWS_SHOWN = 200
_NO_OPENING = Opening()


def report_files(
    title: str,
    method: str,
    about: str,
    sections: Sequence[Section],
    tables: Sequence[str],
    opening: Opening = _NO_OPENING,
    notes: Sequence[str] = (),
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for section in sections:
        for chart in section.charts:
            files |= {f"{chart.name}.png": chart.png, f"{chart.name}.svg": chart.svg}
        for table in section.tables:
            files |= {f"{table.name}.{kind}": table_bytes(table.data, kind) for kind in tables}
    page = template("page.html").render(
        title=title,
        about=about,
        sections=sections,
        opening=opening,
        titles={section.name: section.title for section in sections},
        assumptions=_assumptions(sections),
        notes=notes,
        method=method,
        kinds=tables,
        word_columns=word_columns,
        most_rows=MOST_ROWS_SHOWN,
        version=__version__,
    )
    return files | {PAGE: page.encode()}


def _assumptions(sections: Sequence[Section]) -> dict[str, dict[int, str]]:
    """Each routine note once, with the numbers and names of the sections that it bears on."""
    found: dict[str, dict[int, str]] = {}
    for number, section in enumerate(sections, 1):
        for note in section.notes:
            if note not in section.caveats:
                found.setdefault(without_slugs(note), {})[number] = section.name
    return found
