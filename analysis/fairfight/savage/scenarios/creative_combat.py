"""The scenario of one Test under the Creative Combat rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import InputError, one_of, yes_or_no
from fairfight.engine.dice.rolls import combine
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.rows import NO, YES, ZERO, Array
from fairfight.engine.scenario import Mechanic, Scenario, inputs_of, store
from fairfight.engine.tables.mechanic import staged
from fairfight.engine.tables.stages import Stage
from fairfight.savage.rules.table import effects_of, roll_on_table, rolls_on_table, table_results
from fairfight.savage.rules.trait import (
    Die,
    Opposed,
    Total,
    assumed_for,
    opposed_test,
    roll_trait,
    roller,
)
from fairfight.savage.rulesets.ruleset import (
    DEFAULT_RULES,
    WITHOUT_RAISE,
    Effects,
    Rules,
    RulesSource,
)
from fairfight.savage.scenarios.labels import labels_for


class _Test(NamedTuple):
    opposed: Opposed = Opposed(won=YES, raised=YES)  # the bare table starts from a raise
    row: Array = ZERO  # among the results of a raise
    falls_if_distracted: Array = NO
    falls_if_vulnerable: Array = NO


@dataclass(frozen=True, init=False)
class CreativeCombat(Scenario):
    """A Test of `skill` against `resist`; with neither, the bare table.

    `choose` is the state that a win gives the foe. `hazard` is the die that the foe rolls
    on a Setback, or else falls.
    """

    skill: str | None
    resist: str | None
    extra: bool
    foe_wild_card: bool
    on_raise: str
    choose: str
    hurt: bool
    outside_rounds: bool
    hazard: str | None
    rules: Rules

    def __init__(
        self,
        skill: str | None = None,
        resist: str | None = None,
        *,
        extra: bool = False,
        foe_wild_card: bool = False,
        on_raise: str = "roll",
        choose: str = "distracted",
        hurt: bool = False,
        outside_rounds: bool = False,
        hazard: str | None = None,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        def die(text: str | None, role: str) -> str | None:
            return None if text is None else str(Die.parse(text, role))

        store(
            self,
            skill=die(skill, "the skill die"),
            resist=die(resist, "the resisting die"),
            extra=yes_or_no("extra", extra),
            foe_wild_card=yes_or_no("foe_wild_card", foe_wild_card),
            on_raise=one_of("choice on a raise", on_raise, ("roll", "shaken")),
            choose=one_of("state to choose", choose, ("distracted", "vulnerable")),
            hurt=yes_or_no("hurt", hurt),
            outside_rounds=yes_or_no("outside_rounds", outside_rounds),
            hazard=die(hazard, "the hazard die"),
            rules=Rules.load(rules),
        )
        if (skill is None) != (resist is None):
            raise InputError("give both the skill and the resisting die, or neither")
        if self._setback not in self.rules.setbacks:
            raise InputError(f"the rules {self.rules.name} have no setbacks.hazard")
        if hazard is None and "hazard" in set().union(*self._raise_effects().values()):
            raise InputError(f"the rules {self.rules.name} use a hazard, so give the hazard die")

    @property
    def _rolls_on_table(self) -> bool:
        wants_to, wild_card = np.array(self.on_raise == "roll"), np.array(not self.extra)
        return bool(rolls_on_table(wants_to, wild_card, self.rules)) and not self.outside_rounds

    @property
    def _setback(self) -> str:
        return "hazard" if self.hazard else self.rules.setback

    def _raise_effects(self) -> dict[str, set[str]]:
        """Each result that a raise can give, with its effects."""
        if not self._rolls_on_table:
            return {"shaken": {"foe_shaken"}}
        return {
            result: effects_of(result, self.hurt, self._setback, self.rules)
            for result in table_results(self.rules)
        }

    _labels = labels_for

    def _describe(self) -> Description:
        title = "Creative Combat after a raise"
        if self.skill:
            tester, foe = roller(not self.extra), roller(self.foe_wild_card)
            title = f"Test: {tester} {self.skill} against {foe} {self.resist}"
        title += ", rolling on the table" if self._rolls_on_table else ", taking Shaken"
        title += f", tester {'hurt' if self.hurt else 'unhurt'}"
        title += f", hazard {self.hazard}" if self.hazard else ""
        names = dict.fromkeys([*WITHOUT_RAISE, *table_results(self.rules), "shaken"])
        return Description(
            title=title,
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=tuple(dict.fromkeys(self._notes())),
            key_metrics=("result", "foe_falls"),
            names={"result": tuple(names)},
        )

    def _notes(self) -> Iterator[str]:
        target = self.rules.target_number
        if self.outside_rounds:
            yield "Outside rounds there is no table, so a raise is Shaken."
        elif self._rolls_on_table != (self.on_raise == "roll"):
            must = "a tester must roll" if self._rolls_on_table else "an Extra does not roll"
            yield f"Under these rules {must} on the table."
        if self.hazard and self._rolls_on_table:
            yield (
                f"Assumed: on a Setback the foe ({roller(self.foe_wild_card)}) rolls its hazard "
                f"die, at -{self.rules.distracted_penalty} if Distracted, and falls unless it "
                f"reaches {target}."
            )
            yield from assumed_for(Die.parse(self.hazard, "hazard"), self.foe_wild_card, target)
        elif "setback" in set().union(*self._raise_effects().values()):
            yield f"Assumed: a Setback, which is the Game Master's call, means {self._setback}."
        if self.skill:
            lifted = "is" if self.rules.lift_resist else "is not"
            yield f"The foe's total {lifted} lifted to {target} before a raise is measured."
            yield from assumed_for(Die.parse(self.skill, "skill"), not self.extra, target)
            if 1 + Die.parse(self.resist, "resist").modifier >= target:
                yield "Assumed: a foe's Critical Failure loses, and its total sets the raise."
        yield from self.rules.notes

    def _mechanic(self) -> Mechanic:
        stages: list[Stage[_Test]] = []
        if self.skill:
            tester = roll_trait(Die.parse(self.skill, "skill"), not self.extra, self.rules)
            foe = roll_trait(Die.parse(self.resist, "resist"), self.foe_wild_card, self.rules)
            opposed = combine(partial(opposed_test, rules=self.rules), tester, foe)
            stages.append(Stage("opposed roll", opposed, lambda _, rolled: _Test(rolled)))
        if self._rolls_on_table:
            stages.append(Stage("table", roll_on_table(self.rules), _draw))
        if self.hazard:
            footing = roll_trait(Die.parse(self.hazard, "hazard"), self.foe_wild_card, self.rules)
            stages.append(Stage("hazard", footing, self._face_hazard))
        return staged(_Test(), stages, self._measure)

    def _has_effect(self, effect: str, test: _Test) -> Array:
        by_row = np.array([effect in effects for effects in self._raise_effects().values()])
        return test.opposed.raised & by_row[test.row]  # type: ignore[no-any-return]

    def _face_hazard(self, test: _Test, roll: Total) -> _Test:
        """One roll, read both ways, since the state is chosen after the table."""
        target, penalty = self.rules.target_number, self.rules.distracted_penalty
        at_risk = self._has_effect("hazard", test)
        distracted_anyway = self._has_effect("distracted", test)
        return test._replace(
            falls_if_distracted=at_risk & ~roll.reaches(target + penalty),
            falls_if_vulnerable=at_risk & ~roll.reaches(target + penalty * distracted_anyway),
        )

    def _measure(self, test: _Test) -> Metrics:
        won, raised = test.opposed
        on_raise = np.array(list(self._raise_effects()))[test.row]
        metrics = {
            "result": np.where(raised, on_raise, np.array(WITHOUT_RAISE)[won.astype(int)]),
            "won": won,
            "raised": raised,
        }
        metrics |= {effect: self._has_effect(effect, test) for effect in Effects.model_fields}
        metrics[self.choose] = won
        if self.hazard:
            metrics["foe_falls"] = getattr(test, f"falls_if_{self.choose}")
            metrics["falls_if_distracted"] = test.falls_if_distracted
            metrics["falls_if_vulnerable"] = test.falls_if_vulnerable
        return metrics


def _draw(test: _Test, row: Array) -> _Test:
    return test._replace(row=np.where(test.opposed.raised, row, 0))
