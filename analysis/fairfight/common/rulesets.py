"""A ruleset: a built-in one by name, or a TOML file that may extend one."""

import hashlib
import os
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from frozendict import frozendict
from pydantic import Field, model_validator

from fairfight.common.errors import InputError, nearest, one_of, quoted, unknown, within
from fairfight.common.toml_files import (
    FORMAT,
    FromList,
    Section,
    Text,
    check_format,
    lower_keys,
    read_toml,
)

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,39}$")]
_CHANGED = ", changed"


class Ruleset(Section):
    GAME: ClassVar[str]
    PACKAGE: ClassVar[str]  # whose `rulesets` folder holds the built-in files

    name: Text
    notes: Annotated[tuple[Text, ...], FromList] = ()

    @model_validator(mode="after")
    def _tables_are_frozen(self) -> Self:
        """Every scenario shares a built-in ruleset, and caches are keyed by what it held."""
        vars(self).update({k: frozendict(v) for k, v in vars(self).items() if type(v) is dict})
        return self

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        # Caches compare rules often, and a worker gets a new copy with every task.
        return type(other) is type(self) and (self.name, self._digest) == (
            other.name,
            other._digest,
        )

    @cached_property
    def _digest(self) -> str:
        """Without the name, so that it holds in a renamed copy."""
        return hashlib.sha256(self.model_dump_json(exclude={"name"}).encode()).hexdigest()

    def __repr__(self) -> str:
        return f"<{self.GAME} rules {self.name!r}>"

    @classmethod
    @cache
    def built_in(cls) -> Mapping[str, str]:
        """The text of each built-in ruleset."""
        found = sorted((files(cls.PACKAGE) / "rulesets").iterdir(), key=lambda file: file.name)
        return frozendict(
            {
                file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
                for file in found
                if file.name.endswith(".toml")
            }
        )

    @classmethod
    def load(cls, source: "Ruleset | str | os.PathLike[str]") -> Self:
        if isinstance(source, cls):
            return source
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"rules must be a {cls.GAME} ruleset's name or file, not {source!r}")
        if isinstance(source, str) and source.lower() in cls.built_in():
            return cls._named(source.lower())
        path = Path(source)
        if not (path.suffix or os.path.lexists(path)):
            raise unknown(f"{cls.GAME} ruleset", path.name, cls.built_in())
        with within(str(path)):
            return cls.from_table(read_toml(path), path.name)

    @classmethod
    @cache
    def _named(cls, name: str) -> Self:
        return cls.from_table(tomllib.loads(cls.built_in()[name]), name)

    @classmethod
    def from_table(cls, table: Mapping[str, Any], name: str) -> Self:
        table = lower_keys(table, depth=6)
        check_format(table.pop("format", FORMAT))
        if str(game := table.pop("game", cls.GAME)).lower() != cls.GAME:
            raise InputError(f"these rules are for the game {quoted(game)}, not {cls.GAME!r}")
        if "extends" in table:
            base = one_of(f"{cls.GAME} ruleset to extend", table.pop("extends"), cls.built_in())
            return cls._named(base)._with({"name": name} | table)
        required = [key for key, field in cls.model_fields.items() if field.is_required()]
        if missing := [key for key in required if key not in (*table, "name")]:
            raise InputError(
                f"these rules have no {', '.join(missing)}; to state only what changes, "
                f'start with extends = "{next(iter(cls.built_in()))}"'
            )
        return cls.checked({"name": name} | table)

    def replace(self, **changes: Any) -> Self:
        """A copy with changes to dotted keys, such as `specials.combo.chain_step`."""
        table: dict[str, Any] = {"name": self.name.removesuffix(_CHANGED) + _CHANGED}
        for path, value in changes.items():
            for key in reversed(path.lower().split(".")):
                value = {key: value}
            table = _merged(table, value)
        return self._with(table)

    def _with(self, changes: dict[str, Any]) -> Self:
        base = self.model_dump(exclude_unset=True)
        try:
            return self.checked(_merged(base, changes))
        except InputError as error:
            # A new row that lacks its parts is more likely an old one, misspelt.
            for table, rows in changes.items():
                for key in (
                    rows if isinstance(rows, dict) and isinstance(base.get(table), dict) else ()
                ):
                    if (
                        f"{table}.{key}." in str(error)
                        and key not in base[table]
                        and nearest(key, base[table], 0.75)
                    ):
                        raise unknown(f"row of {table}", key, base[table]) from None
            raise


def digest_of(rules: Ruleset) -> str:
    return rules._digest


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }
