"""The scenario of one Trait roll."""

from dataclasses import dataclass

from fairfight.common.errors import whole_number, yes_or_no
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.scenario import Mechanic, Scenario, store
from fairfight.engine.tables.mechanic import staged
from fairfight.savage.rules.trait import Die, Total, assumed_for, raises, roller, trait_stages
from fairfight.savage.rulesets.ruleset import DEFAULT_RULES, Rules, RulesSource
from fairfight.savage.scenarios.labels import labels_for

MOST_TARGET = 500


@dataclass(frozen=True, init=False)
class TraitRoll(Scenario):
    """A roll of `die`, such as `d8` or `d12+1`, against `tn` (the ruleset's 4 by default)."""

    die: str
    tn: int | None
    extra: bool
    rules: Rules

    def __init__(
        self,
        die: str,
        *,
        tn: int | None = None,
        extra: bool = False,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        store(
            self,
            die=str(Die.parse(die, "the die")),
            tn=None if tn is None else whole_number("the target number", tn, 0, MOST_TARGET),
            extra=yes_or_no("extra", extra),
            rules=Rules.load(rules),
        )

    @property
    def _die(self) -> Die:
        return Die.parse(self.die, "the die")

    @property
    def _target(self) -> int:
        return self.rules.target_number if self.tn is None else self.tn

    _labels = labels_for

    def _describe(self) -> Description:
        return Description(
            title=f"{roller(not self.extra)} {self.die} against {self._target}",
            inputs={"die": self.die, "tn": self._target, "extra": self.extra},
            rules=self.rules.name,
            key_metrics=("total", "success", "raises"),
            notes=(*assumed_for(self._die, not self.extra, self._target), *self.rules.notes),
        )

    def _mechanic(self) -> Mechanic:
        return staged(Total(), trait_stages(self._die, not self.extra, self.rules), self._measure)

    def _measure(self, roll: Total) -> Metrics:
        return {
            "total": roll.total,
            "success": roll.reaches(self._target),
            "raises": raises(roll, self._target, self.rules),
            "critical_failure": roll.critical_failure,
        }
