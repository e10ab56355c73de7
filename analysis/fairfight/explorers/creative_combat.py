"""The controls of a Test under Creative Combat."""

from matplotlib.axes import Axes

from fairfight.engine.outcomes.outcomes import Outcomes, figures_of
from fairfight.explorers.panel import Panel
from fairfight.savage.rules.trait import SIDES, Die
from fairfight.savage.scenarios.creative_combat import CreativeCombat

_DICE = tuple(f"d{sides}" for sides in SIDES)
_NO_HAZARD = "none"


class TestPanel(Panel):
    def __init__(self, start: CreativeCombat) -> None:
        super().__init__()
        self._start = start
        self.column("The tester")
        self._die("skill", start.skill or "d8")
        self.tick("extra", "An Extra", start.extra)
        self.tick("hurt", "Hurt", start.hurt)
        self.column("The foe")
        self._die("resist", start.resist or "d6")
        self.tick("foe_wild_card", "A Wild Card", start.foe_wild_card)
        hazard = start.hazard or _NO_HAZARD
        self.menu("hazard", "Hazard die", hazard, dict.fromkeys([_NO_HAZARD, *_DICE, hazard]))
        self.column("The choices")
        on_raise = [("roll on the table", "roll"), ("take Shaken", "shaken")]
        self.menu("on_raise", "On a raise", start.on_raise, on_raise)
        states = [("Distracted", "distracted"), ("Vulnerable", "vulnerable")]
        self.menu("choose", "On a win", start.choose, states)

    def _die(self, name: str, text: str) -> None:
        die = Die.parse(text, name)
        self.menu(name, "Die", f"d{die.sides}", _DICE)
        self.slider(f"{name}.modifier", "Modifier", die.modifier, -6, 6)

    def scenario(self) -> CreativeCombat:
        dice = {name: f"{self[name]}{self[f'{name}.modifier']:+}" for name in ("skill", "resist")}
        plain = ("extra", "hurt", "foe_wild_card", "on_raise", "choose")
        hazard = None if self["hazard"] == _NO_HAZARD else self["hazard"]
        return self._start.replace(**dice, **{name: self[name] for name in plain}, hazard=hazard)

    def draw(self, outcomes: Outcomes, ax: Axes) -> Axes:
        return outcomes.plot("result", ax, footer=False)

    def metrics(self, outcomes: Outcomes) -> list[str]:
        never = figures_of(outcomes).always_zero()
        return ["won", *(m for m in outcomes.metrics if m not in ("result", "won", *never))]
