"""What a study file holds."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, model_validator

from fairfight.common.errors import InputError
from fairfight.common.toml_files import FORMAT, FromList, Section, Text, lower_keys

Prose = Annotated[str, Field(max_length=3000)]
Table = dict[str, Any]


class _AnyCase(Section):
    # Only its own keys: the names below them are shown as typed.
    @model_validator(mode="before")
    @classmethod
    def _fold_case(cls, table: Any) -> Any:
        return lower_keys(table) if isinstance(table, dict) else table


class Head(_AnyCase):
    format: int = FORMAT
    title: Text | None = None
    about: Prose = ""
    trials: int | float | None = None
    seed: int | None = None
    roster: Text | None = None
    ronin: bool = False
    profiles: Table = {}  # noqa: RUF012 (pydantic copies a default)
    rules: Table = {}  # noqa: RUF012
    scenarios: Table = {}  # noqa: RUF012
    sweeps: list[Any] = []  # noqa: RUF012
    comparisons: list[Any] = []  # noqa: RUF012
    searches: list[Any] = []  # noqa: RUF012


class Question(_AnyCase):
    title: Text | None = None
    about: Prose = ""
    method: str = "auto"
    metrics: Annotated[tuple[Text, ...], FromList] = ()


class SweepEntry(Question):
    scenario: str
    vary: Table
    chart: str | None = None


class SearchEntry(Question):
    scenario: str
    vary: Table
    metric: Text
    target: float | str


class ComparisonEntry(Question):
    scenario: str | None = None
    variants: dict[Text, Table]


def dotted(table: Mapping[str, Any]) -> Table:
    """TOML reads `b.wounds = 4` as a table within a table; this gives the field's name back."""
    flat: Table = {}
    for key, value in table.items():
        nested = dotted(value).items() if isinstance(value, dict) and value else None
        for name, each in (
            [(key, value)] if nested is None else [(f"{key}.{k}", v) for k, v in nested]
        ):
            if name.lower() in flat:
                raise InputError(f"{name} is given twice")
            flat[name.lower()] = each
    return flat
