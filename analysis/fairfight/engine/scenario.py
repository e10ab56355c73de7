"""A scenario is a question: its rules and metrics, with nothing of trials, threads or files."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol, Self

from fairfight.engine.display import Card
from fairfight.engine.errors import InputError, unknown
from fairfight.engine.streams import Batch
from fairfight.engine.tally import Metrics, Tally


class Mechanic(Protocol):
    """A scenario made ready to run. Its methods may be called from several threads."""

    batch_size: int
    exact_is_quick: bool

    def plays_like(self, other: object) -> bool:
        """Whether the same dice are sure to give both the same trials."""

    def exact(self) -> Tally: ...

    def tally(self, batch: Batch) -> Tally: ...

    def trials(self, batch: Batch) -> Metrics: ...


@dataclasses.dataclass(frozen=True)
class Description:
    """What a result says about the question that it answers."""

    title: str
    inputs: Mapping[str, Any]
    rules: str | None = None
    notes: tuple[str, ...] = ()
    key_metrics: tuple[str, ...] = ()  # what most readers want, the chief one first
    names: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)  # in order

    def attrs(self, title: str) -> dict[Any, Any]:
        """For a table of exact figures: what its footer and its file's heading need."""
        about = {"rules": self.rules, "inputs": dict(self.inputs), "notes": self.notes}
        return {"title": title, "method": "exact", **about}


class Scenario(ABC):
    """An immutable question for `simulate`, `exact` and `sample`."""

    _default_trials: ClassVar[int] = 1_000_000

    def replace(self, **changes: Any) -> Self:
        """A copy with some arguments changed, checked as a new scenario would be.

        A dotted name changes part of an argument: `replace(**{"b.armour": 2})`.
        """
        arguments = dict(vars(self))
        parts: dict[str, dict[str, Any]] = {}
        for path, value in changes.items():
            name, _, part = path.partition(".")
            if name not in arguments:
                raise unknown("field", name, arguments)
            if part:
                parts.setdefault(name, {})[part] = value
            else:
                arguments[name] = value
        # Rules go first, as a new profile or play may need them.
        for name in sorted(parts, key=lambda name: name != "rules"):
            arguments[name] = self._with_parts(name, parts[name], arguments)
        return type(self)(**arguments)

    def _repr_html_(self) -> str:
        about = self._describe()
        lines = [f"{about.rules} rules"] * bool(about.rules)
        lines.append("A question: answer it with ff.simulate or ff.exact.")
        return Card(about.title, lines, notes=about.notes).html()

    def _with_parts(self, name: str, parts: dict[str, Any], arguments: dict[str, Any]) -> Any:
        """The argument `name` with some of its parts changed."""
        if name == "rules":
            return vars(self)[name].load(arguments[name]).replace(**parts)
        raise InputError(f"{name} has no parts, so there is no {name}.{next(iter(parts))}")

    def _inputs(self) -> dict[str, Any]:
        """The arguments as they were understood, fit for JSON."""
        fields = (field.name for field in dataclasses.fields(self))  # type: ignore[arg-type]
        return {name: _plain(vars(self)[name]) for name in fields if name != "rules"}

    def _set(self, **fields: Any) -> None:
        """Lets a frozen scenario's `__init__` store its arguments as it understood them."""
        vars(self).update(fields)

    @abstractmethod
    def _describe(self) -> Description: ...

    @abstractmethod
    def _mechanic(self) -> Mechanic: ...


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        return {name: _plain(part) for name, part in vars(value).items()}
    return getattr(value, "__name__", str(value))
