"""Rewrite the manual's tables of traits and Edges from their records: `python docs/tables.py`."""

import re
from collections.abc import Iterator
from pathlib import Path

from fairfight.bushido import abilities as traits
from fairfight.savage import abilities as edges

TABLES = {"bushido.md": ("traits", traits), "savage-worlds.md": ("edges", edges)}


def pages() -> Iterator[tuple[Path, str]]:
    """Each page that has a table, and what it should hold."""
    for name, (mark, abilities) in TABLES.items():
        path = Path(__file__).with_name(name)
        before, _, after = re.split(f"<!-- /?{mark} -->", path.read_text(encoding="utf-8"))
        table = abilities.manual_table().strip()
        yield path, f"{before}<!-- {mark} -->\n{table}\n<!-- /{mark} -->{after}"


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")
