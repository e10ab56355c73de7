"""A scenario's controls, with its exact answer redrawn as they move."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from fairfight.bushido.scenarios.exchange import Exchange
from fairfight.common.display import Card
from fairfight.common.errors import InputError, quoted
from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.engine.running.run import exact
from fairfight.engine.scenario import Scenario
from fairfight.savage.scenarios.creative_combat import CreativeCombat

if TYPE_CHECKING:
    from fairfight.explorers.panel import Panel

_INCHES = (5.6, 3.2)


def explore(scenario: Exchange | CreativeCombat) -> Explorer:
    """Controls for an `Exchange` or a `CreativeCombat`, to show in a notebook."""
    if not isinstance(scenario, Exchange | CreativeCombat):
        raise InputError(f"expected an Exchange or a CreativeCombat, not {quoted(scenario)}")
    if find_spec("ipywidgets") is None:
        raise InputError("an explorer needs ipywidgets; install fairfight's notebooks extra")
    from fairfight.explorers.creative_combat import TestPanel
    from fairfight.explorers.exchange import ExchangePanel

    return Explorer(
        ExchangePanel(scenario) if isinstance(scenario, Exchange) else TestPanel(scenario)
    )


class Explorer:
    """What `explore` returns. `scenario` and `outcomes` follow the controls."""

    def __init__(self, panel: Panel) -> None:
        import ipywidgets as w

        self._panel, self._busy = panel, False
        self._answer: tuple[Scenario, Outcomes] | InputError
        self._chart = w.Image(format="png", layout={"max_width": "100%", "width": "560px"})
        self._figures = w.HTML(layout={"flex": "1 1 20em"})
        wrapped = {"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "0 1.5em"}
        self._widget = w.VBox(
            [
                w.Box([w.VBox(column) for column in panel.columns], layout=wrapped),
                w.Box([self._chart, self._figures], layout=wrapped),
            ]
        )
        for control in panel.controls.values():
            control.observe(self._redraw, "value")
        self._redraw()

    @property
    def scenario(self) -> Scenario:
        return self._current()[0]

    @property
    def outcomes(self) -> Outcomes:
        return self._current()[1]

    def _current(self) -> tuple[Scenario, Outcomes]:
        if isinstance(self._answer, InputError):
            raise self._answer
        return self._answer

    def _redraw(self, _: object = None) -> None:
        from fairfight.charts.style import quick_picture

        if self._busy:  # the panel is bringing its own menus up to date
            return
        self._busy = True
        # Dropped first, so that no failure can leave an old answer beside new settings.
        self._answer = InputError("the last change was not worked out")
        try:
            scenario = self._panel.scenario()
            outcomes = exact(scenario)
            picture = quick_picture(lambda ax: self._panel.draw(outcomes, ax), _INCHES)
            self._chart.value, self._answer = picture, (scenario, outcomes)
        except InputError as error:
            self._answer = error
        finally:
            self._busy = False
            self._chart.layout.visibility = "hidden" if self._failed else "visible"
            self._figures.value = self._card().html()

    @property
    def _failed(self) -> bool:
        return isinstance(self._answer, InputError)

    def _card(self) -> Card:
        if self._failed:
            return Card(f"No answer: {self._answer}")
        outcomes = self.outcomes
        rows = figures_of(outcomes).rows(self._panel.metrics(outcomes))
        table = ["metric", "mean or chance"], rows
        return Card(
            figures_of(outcomes).about.title,
            [figures_of(outcomes).provenance],
            table,
            outcomes.notes,
        )

    def __repr__(self) -> str:
        return self._card().text()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}
