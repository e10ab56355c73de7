"""Rows of a table, held as an array or as (nested) named tuples of equally long arrays."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Rows = TypeVar("Rows")

# Defaults for a field that is the same in every row.
ZERO: Array = np.array(0)
NO: Array = np.array(False)
YES: Array = np.array(True)


def columns_of(rows: Any) -> list[Array]:
    if isinstance(rows, tuple):
        return [column for field in rows for column in columns_of(field)]
    return [rows]


def map_columns(change: Callable[..., Array], first: Rows, *others: Rows) -> Rows:
    if isinstance(first, tuple):
        fields = [map_columns(change, *same) for same in zip(first, *others, strict=True)]
        remade: Rows = getattr(first, "_make", tuple)(fields)  # type: ignore[assignment]
        return remade
    return change(first, *others)  # type: ignore[return-value]


def take(rows: Rows, index: Array) -> Rows:
    return map_columns(lambda column: column[index], rows)


def filled(rows: Rows, length: int) -> Rows:
    """The rows with each constant field repeated to the full length."""
    return map_columns(lambda col: col if getattr(col, "ndim", 0) else np.full(length, col), rows)


def stacked(parts: Sequence[Rows]) -> Rows:
    return map_columns(lambda *columns: np.concatenate(columns), *parts)


def same_arrays(these: Sequence[Any], those: Sequence[Any]) -> bool:
    return len(these) == len(those) and all(map(np.array_equal, these, those))


def distinct(columns: Sequence[Array]) -> tuple[Array, Array]:
    """The position of one example of each distinct row, in sorted order, and each row's group.

    Rows are packed into one integer each, as `np.unique(axis=0)` is many times slower.
    """
    length = len(columns[0])
    key, keys = np.zeros(length, np.int64), 1
    for column in columns:
        code, codes = _coded(column)
        if keys * codes >= 2**62:
            seen, key = np.unique(key, return_inverse=True)
            keys = len(seen)
        if codes > 1:
            key, keys = key * codes + code, keys * codes
    if keys > 4 * length:
        return np.unique(key, return_index=True, return_inverse=True)[1:]
    example = np.full(keys, -1)
    example[key] = np.arange(length)
    present = example >= 0
    return example[present], (np.cumsum(present) - 1)[key]


def _coded(column: Array) -> tuple[Array, int]:
    if column.dtype.kind in "bi":
        low, high = int(column.min()), int(column.max())
        if high - low < 2**20:
            return column.astype(np.int64, copy=False) - low, high - low + 1
    seen, code = np.unique(column, return_inverse=True)
    return code, len(seen)
