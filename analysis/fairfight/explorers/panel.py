"""What each explorer's own controls must offer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import ipywidgets as w
from matplotlib.axes import Axes

from fairfight.engine.outcomes.outcomes import Outcomes
from fairfight.engine.scenario import Scenario

_LOOK = {"style": {"description_width": "6.5em"}, "layout": {"width": "25em", "max_width": "95%"}}


class Panel(ABC):
    def __init__(self) -> None:
        self.controls: dict[str, Any] = {}
        self.columns: list[list[Any]] = []

    @abstractmethod
    def scenario(self) -> Scenario:
        """As the controls stand."""

    @abstractmethod
    def draw(self, outcomes: Outcomes, ax: Axes) -> object: ...

    @abstractmethod
    def metrics(self, outcomes: Outcomes) -> list[str]:
        """Those to list beside the chart."""

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def column(self, heading: str) -> None:
        self.columns.append([w.Label(heading, style={"font_weight": "bold"})])

    def slider(self, name: str, label: str, value: int, low: int, high: int) -> None:
        """Its range is widened to hold the value that it starts from."""
        reach = {"min": min(low, value), "max": max(high, value)}
        self._add(name, w.IntSlider, label, value=value, continuous_update=False, **reach)

    def menu(self, name: str, label: str, value: object, options: Iterable[Any]) -> None:
        self._add(name, w.Dropdown, label, options=list(options), value=value)

    def tick(self, name: str, label: str, value: bool) -> None:
        self._add(name, w.Checkbox, label, value=value)

    def text(self, name: str, label: str, value: str, example: str) -> None:
        self._add(name, w.Text, label, value=value, placeholder=example, continuous_update=False)

    def _add(self, name: str, kind: Any, label: str, **settings: Any) -> None:
        self.controls[name] = kind(description=label, **_LOOK, **settings)
        self.columns[-1].append(self.controls[name])
