"""Tables as files that other programs read."""

import pandas as pd

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def csv_text(table: pd.DataFrame) -> str:
    """CSV has no type for text, so an apostrophe keeps a spreadsheet from running a name."""

    def as_text(value: object) -> object:
        is_risky = isinstance(value, str) and value.startswith(_STARTS_A_FORMULA)
        return f"'{value}" if is_risky else value

    return table.map(as_text).rename(columns=as_text).to_csv(index=False, lineterminator="\n")
