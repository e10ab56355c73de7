"""The scenario of one hit at a known Success Level."""

from dataclasses import dataclass

from fairfight.bushido import notes
from fairfight.bushido.hit import Hit, hit_stages, wounds_lost
from fairfight.bushido.profile import Profile, settle_profile
from fairfight.bushido.ruleset import DEFAULT_RULES, PLAIN_ATTACK, Rules, RulesSource, Special
from fairfight.engine.errors import whole_number, yes_or_no
from fairfight.engine.scenario import Description, Scenario, Staged
from fairfight.engine.tally import Metrics

MOST_SL = 50


@dataclass(frozen=True, init=False)
class Damage(Scenario):
    """What one hit at Success Level `sl` does. The special need not be on the card.

    With a special defence, `attacker` is the model whose defence won, by `sl`.
    """

    sl: int
    special: str | None
    attacker: Profile
    target: Profile
    charge: bool
    rules: Rules

    def __init__(
        self,
        sl: int,
        *,
        special: str | None = None,
        attacker: Profile | str | None = None,
        target: Profile | str | None = None,
        charge: bool = False,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        rules = Rules.load(rules)
        self._set(
            sl=whole_number("the SL", sl, 0, MOST_SL),
            special=None if special in (None, "") else rules.special_key(special),
            attacker=settle_profile(attacker, rules),
            target=settle_profile(target, rules),
            charge=yes_or_no("charge", charge),
            rules=rules,
        )

    @property
    def _special(self) -> Special:
        return self.rules.specials[self.special] if self.special else PLAIN_ATTACK

    def _describe(self) -> Description:
        found = [
            *notes.assumed_for(self._special, self.target, self.rules),
            *notes.past_the_chart(self.sl - self._special.sl_penalty),
            *notes.unmodelled("the attacker", self.attacker),
            *notes.unmodelled("the target", self.target),
            *self.rules.notes,
        ]
        if self.attacker.specials and not self.special:
            found.insert(0, "This is a plain attack: no special from the card was chosen.")
        return Description(
            title=f"{self._special.name} at SL {self.sl}{', charging' if self.charge else ''}: "
            f"[{self.attacker}] on [{self.target}]",
            inputs={
                "sl": self.sl,
                "special": self.special,
                "attacker": str(self.attacker),
                "target": str(self.target),
                "charge": self.charge,
            },
            rules=self.rules.name,
            notes=tuple(found),
            main_metric="wounds",
        )

    def _mechanic(self) -> Staged:
        stages = hit_stages(
            self._special, self.sl, self.attacker, self.target, self.rules, self.charge
        )
        return Staged(Hit(), stages, self._measure)

    def _measure(self, hit: Hit) -> Metrics:
        wounds = wounds_lost(hit.damage, hit.critical, self.target)
        killed = wounds == self.target.wounds
        return {
            "damage": hit.damage,
            "wounds": wounds,
            "killed": killed,
            "critical": hit.critical,
            "rolls": hit.rolls,
            "prone": ~killed & self._special.prone,
            "held": ~killed & self._special.held,
            "moved": hit.enemy_moved,
        }
