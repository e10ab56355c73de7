"""The section that sets the sampled figures beside the exact ones."""

from collections.abc import Sequence

import pandas as pd

from fairfight.common.rounding import Cell, written_exactly
from fairfight.report.parts import Section, Table, cell

AGREEMENT = "sampled-beside-exact"
_FIGURES = ["mean", "low", "high", "exact", "is_chance", "trials", "seed"]
_FLOAT_NOISE = 1e-12


def agreement(sections: Sequence[Section]) -> list[Section]:
    """The section, if any figure was worked out both ways and depends on the dice."""
    tables = [table for each in sections for table in each.tables if "exact" in table.data]
    titles = {
        table.name: table.caption if len(each.tables) > 1 else each.title
        for each in sections
        for table in each.tables
    }
    if not tables:
        return []
    data = pd.concat(map(_described, tables), ignore_index=True).drop_duplicates(["figure", "seed"])
    data["inside"] = data["exact"].between(data["low"] - _FLOAT_NOISE, data["high"] + _FLOAT_NOISE)
    # What is certain or impossible always agrees, and would flatter the count.
    settled = data["is_chance"] & data["exact"].isin([0, 1]) | (data["low"] == data["high"])
    left_to_chance = data[~settled]
    if left_to_chance.empty:
        return []
    finding = (
        f"Of the {len(left_to_chance):,} sampled figures that depend on the dice, "
        f"{left_to_chance['inside'].sum():,} ({left_to_chance['inside'].mean():.1%}) have the "
        "exact figure inside their 95% interval."
    )
    setting = (
        "These scenarios were both simulated and worked out exactly. About one interval in "
        "twenty should miss, and related figures miss together. "
        "Here is each table's worst figure: the one furthest from the exact "
        "answer, measured in widths of its own interval. The file names every figure."
    )
    rows: list[list[Cell]] = []
    for name, part in left_to_chance.groupby("table", sort=False):
        error = (part["mean"] - part["exact"]).abs() / (part["high"] - part["low"])
        worst = part.iloc[int(error.argmax())]
        exact = written_exactly(worst["exact"], percent=worst["is_chance"])
        inside = f"{part['inside'].sum()} of {len(part)}"
        rows.append([(titles[str(name)], ""), (inside, ""), cell(worst), (exact, "")])
    headings = ["Table", "Inside", "Worst figure, sampled", "Exact"]
    table = Table(AGREEMENT, "Sampled beside exact", data, headings, rows)
    return [Section("agreement", "Sampled beside exact", finding, setting, [], [table])]


def _described(table: Table) -> pd.DataFrame:
    labels = table.data.drop(columns=[*_FIGURES, "notes"]).to_dict("records")
    figures = [", ".join(f"{k} {v}" for k, v in row.items() if v != "") for row in labels]
    return table.data.assign(table=table.name, figure=figures)[["table", "figure", *_FIGURES]]
