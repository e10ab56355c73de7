"""A scenario is a question: its rules and metrics, with nothing of trials, threads or files."""

import dataclasses
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Protocol, Self

from fairfight.common.display import Card
from fairfight.common.errors import InputError, unknown
from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.labels import Labels
from fairfight.engine.outcomes.tally import Metrics, Tally

DEFAULT_TRIALS = 1_000_000


class Mechanic(Protocol):
    """A scenario made ready to run. Its methods may be called from several threads."""

    batch_size: int

    @property
    def exact_is_quick(self) -> bool: ...

    def plays_like(self, other: object) -> bool:
        """Whether the same dice are sure to give both the same trials."""

    def exact(self) -> Tally: ...

    def tally(self, batch: Batch) -> Tally: ...

    def trials(self, batch: Batch) -> Metrics: ...


class Scenario(ABC):
    """An immutable question for `simulate`, `exact` and `sample`.

    Each game has its own kinds, and `scenario` makes one of a function.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight import bushido
    >>> hit = bushido.Damage(3)
    >>> isinstance(hit, ff.Scenario), hit.replace(**{"target.armour": 2}).target.armour
    (True, 2)
    """

    _default_trials: ClassVar[int] = DEFAULT_TRIALS

    def replace(self, **changes: Any) -> Self:
        """A copy with some arguments changed, checked as a new scenario would be.

        Parameters
        ----------
        **changes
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

    def _shared_notes(self) -> tuple[str, ...]:
        """What its game says of all its kinds of scenario alike."""
        return ()

    def _own_notes(self) -> tuple[str, ...]:
        """For a scenario that can give them sooner than its whole description."""
        return self._describe().notes

    def _labels(self) -> Labels:
        """Its game's words for its metrics and fields."""
        return Labels()

    def _prepared(self) -> tuple[Description, Mechanic]:
        """Both at once, for a scenario in which they share some work."""
        mechanic = self._mechanic()
        return self._describe(), mechanic

    def _paired_mechanic(self) -> Mechanic:
        """One that gives its variants the very same dice, even if that is slower."""
        return self._mechanic()

    def _portable_seconds(self) -> float:
        """Roughly what a trial takes, if processes should play it and not threads; or else 0.

        It must be the same scenario in any process, with the same trials in batches of any size.
        """
        return 0

    @abstractmethod
    def _describe(self) -> Description: ...

    @abstractmethod
    def _mechanic(self) -> Mechanic: ...


def describe(scenario: Scenario) -> Description:
    return _in_full(scenario, scenario._describe())


def prepared(scenario: Scenario) -> tuple[Description, Mechanic]:
    about, mechanic = scenario._prepared()
    return _in_full(scenario, about), mechanic


def _in_full(scenario: Scenario, about: Description) -> Description:
    notes = (*about.notes, *scenario._shared_notes())
    return dataclasses.replace(about, labels=labels_in(scenario), notes=notes)


def notes_on(scenario: Scenario) -> tuple[str, ...]:
    return (*scenario._own_notes(), *scenario._shared_notes())


def labels_in(scenario: Scenario) -> Labels:
    return scenario._labels()


def mechanic_of(scenario: Scenario) -> Mechanic:
    return scenario._mechanic()


def paired_mechanic_of(scenario: Scenario) -> Mechanic:
    return scenario._paired_mechanic()


def portable_seconds(scenario: Scenario) -> float:
    return scenario._portable_seconds()


def default_trials(scenario: Scenario) -> int:
    return scenario._default_trials


def inputs_of(scenario: Scenario) -> dict[str, Any]:
    """Its arguments as they were understood, fit for JSON."""
    fields = (field.name for field in dataclasses.fields(scenario))  # type: ignore[arg-type]
    return {name: _plain(vars(scenario)[name]) for name in fields if name != "rules"}


def store(scenario: Scenario, /, **fields: Any) -> None:
    """Lets a frozen scenario's `__init__` keep its arguments as it understood them."""
    vars(scenario).update(fields)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        return {name: _plain(part) for name, part in vars(value).items()}
    return getattr(value, "__name__", str(value))
