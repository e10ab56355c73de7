"""Reading a ruleset: a built-in one by name, or a TOML file that may extend one."""

import os
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from fairfight.engine.errors import InputError, one_of, quoted, unknown

FORMAT = 1
MOST_CHARACTERS = 100_000

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,39}$")]
Text = Annotated[str, Field(min_length=1, max_length=300)]
# TOML's arrays arrive as lists, which strict checking does not take for tuples.
FromList = BeforeValidator(lambda items: tuple(items) if isinstance(items, list) else items)


class Section(BaseModel):
    """A table of a ruleset file. Strict, so that `true` is never read as the number 1."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return table


class Ruleset(Section):
    GAME: ClassVar[str]
    PACKAGE: ClassVar[str]  # whose `rulesets` folder holds the built-in files

    name: Text
    notes: Annotated[tuple[Text, ...], FromList] = ()

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{self.GAME} rules {self.name!r}>"

    @classmethod
    def load(cls, source: Self | str | os.PathLike[str]) -> Self:
        if isinstance(source, cls):
            return source
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"rules must be a {cls.GAME} ruleset's name or file, not {source!r}")
        built_in = _built_in(cls.PACKAGE)
        if isinstance(source, str) and source.lower() in built_in:
            return cls._named(source.lower())
        path = Path(source)
        if not (path.suffix or os.path.lexists(path)):
            raise unknown(f"{cls.GAME} ruleset", str(source), built_in)
        try:
            return cls._from_table(_read(path), path.name)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @classmethod
    @cache
    def _named(cls, name: str) -> Self:
        return cls._from_table(_built_in(cls.PACKAGE)[name], name)

    @classmethod
    def _from_table(cls, table: dict[str, Any], name: str) -> Self:
        table, built_in = dict(table), _built_in(cls.PACKAGE)
        version = table.pop("format", FORMAT)
        if version != FORMAT:
            raise InputError(
                f"this fairfight reads format {FORMAT}, not {quoted(version)}; a newer one may"
            )
        if str(game := table.pop("game", cls.GAME)).lower() != cls.GAME:
            raise InputError(f"these rules are for the game {quoted(game)}, not {cls.GAME!r}")
        if "extends" in table:
            base = built_in[one_of(f"{cls.GAME} ruleset to extend", table.pop("extends"), built_in)]
            table = _merged({key: base[key] for key in base if key in cls.model_fields}, table)
        for key in table.keys() - cls.model_fields.keys():
            raise unknown("key", key, ["extends", "format", "game", *cls.model_fields])
        try:
            return cls.model_validate({"name": name} | table)
        except ValidationError as error:
            raise InputError(_explained(error, complete=list(built_in))) from None


@cache
def _built_in(package: str) -> dict[str, dict[str, Any]]:
    found = sorted((files(package) / "rulesets").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"a ruleset may have at most {MOST_CHARACTERS:,} characters")
        return _lower_keys(tomllib.loads(text))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise InputError(f"the key {quoted(key)} is given twice, in different letter case")
        lowered[key.lower()] = _lower_keys(value) if isinstance(value, dict) else value
    return lowered


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def _explained(error: ValidationError, complete: list[str]) -> str:
    problems = []
    for problem in error.errors():
        place = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "missing":
            message = "is missing"
        elif problem["type"] != "value_error":
            message = f"{message[0].lower()}{message[1:]}, not {quoted(problem['input'])}"
        problems.append(f"{place}: {message}" if place else message)
    if any(problem["type"] == "missing" and len(problem["loc"]) == 1 for problem in error.errors()):
        return f'the rules are not complete ({problems[0]}); start with extends = "{complete[0]}"'
    return "; ".join(problems)
