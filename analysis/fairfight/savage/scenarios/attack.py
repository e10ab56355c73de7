"""The scenario of one attack."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fairfight.common.errors import InputError, whole_number, yes_or_no
from fairfight.engine.dice.rolls import Roll, certain
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.rows import NO, ZERO, Array
from fairfight.engine.scenario import Mechanic, Scenario, inputs_of, store
from fairfight.engine.tables.mechanic import staged
from fairfight.engine.tables.stages import Stage
from fairfight.savage.rules.harm import (
    DamageDice,
    Harm,
    after_soak,
    harm_from,
    read_toughness,
    roll_damage,
    toughness_against,
)
from fairfight.savage.rules.trait import (
    ELAN,
    Die,
    Total,
    assumed_for,
    raises,
    rerolled,
    roll_trait,
    roller,
)
from fairfight.savage.rulesets.ruleset import DEFAULT_RULES, Rules, RulesSource
from fairfight.savage.scenarios.labels import labels_for

MOST_BENNIES = 6


class _Attack(NamedTuple):
    roll: Total = Total()
    spent: Array = ZERO
    hit: Array = NO
    raised: Array = NO
    damage: Array = ZERO
    harm: Harm = Harm(NO, ZERO)
    soaked: Array = ZERO


@dataclass(frozen=True, init=False)
class Attack(Scenario):
    """`skill` against `parry` (4 for a shot), then `damage` against `toughness`, such as `10 (2)`.

    `bennies` re-roll a miss, and then damage that does nothing. `soak` is the foe's Vigor die, if
    it has a Benny to Soak with. `shaken` means that the foe already is.
    """

    skill: str
    damage: str
    parry: int
    toughness: int
    armor: int
    ap: int
    extra: bool
    shaken: bool
    hardy: bool
    bennies: int
    elan: bool
    soak: str | None
    foe_wild_card: bool
    rules: Rules

    def __init__(
        self,
        skill: str,
        damage: str,
        parry: int,
        toughness: int | str,
        *,
        armor: int = 0,
        ap: int = 0,
        extra: bool = False,
        shaken: bool = False,
        hardy: bool = False,
        bennies: int = 0,
        elan: bool = False,
        soak: str | None = None,
        foe_wild_card: bool = False,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        dice, (toughness, printed_armor) = DamageDice.parse(damage), read_toughness(toughness)
        if dice.strength:
            raise InputError("write the Strength die into the damage, as in d8+d6")
        if armor and printed_armor:
            raise InputError("give the Armor once: in the Toughness's brackets, or by itself")
        flags = {
            "extra": extra,
            "shaken": shaken,
            "hardy": hardy,
            "elan": elan,
            "foe_wild_card": foe_wild_card,
        }
        store(
            self,
            skill=str(Die.parse(skill, "the skill die")),
            damage=str(dice),
            parry=whole_number("Parry", parry, 0, 100),
            toughness=toughness,
            armor=whole_number("the Armor in that Toughness", printed_armor or armor, 0, toughness),
            ap=whole_number("AP", ap, 0, 100),
            bennies=whole_number("the Bennies", bennies, 0, MOST_BENNIES),
            soak=None if soak is None else str(Die.parse(soak, "the Vigor die")),
            rules=Rules.load(rules),
            **{name: yes_or_no(name, flag) for name, flag in flags.items()},
        )

    _labels = labels_for

    def _describe(self) -> Description:
        foe = (
            f"Parry {self.parry}, Toughness {self.toughness}{f' ({self.armor})' * bool(self.armor)}"
        )
        foe += ", Shaken" * self.shaken + ", Hardy" * self.hardy
        foe += f", Soaking with {self.soak} ({roller(self.foe_wild_card)})" * bool(self.soak)
        own = f", AP {self.ap}" * bool(self.ap) + f", Bennies {self.bennies}" * bool(self.bennies)
        return Description(
            title=f"{roller(not self.extra)} {self.skill}, damage {self.damage}{own}, "
            f"against {foe}",
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=tuple(self._notes()),
            key_metrics=("wounds", "hit", "shaken"),
        )

    def _notes(self) -> Iterator[str]:
        if self.elan and not self.bennies:
            yield "Elan does nothing here: it adds to a Benny's re-roll, so give it Bennies."
        if self.hardy and not self.shaken:
            yield "Hardy does nothing here: it counts only if the foe is already Shaken."
        if self.ap and not self.armor:
            yield "AP does nothing here: it cancels Armor only, so give that, as in 10 (2)."
        if self.foe_wild_card and not self.soak:
            yield "A Wild Card foe changes nothing here but a Soak roll, so give its Vigor die."
        if self.bennies:
            yield "Bennies re-roll a miss, and then damage below Toughness, while they last."
        yield from assumed_for(Die.parse(self.skill, "skill"), not self.extra, self.parry)
        yield from self.rules.notes

    def _mechanic(self) -> Mechanic:
        rules, dice = self.rules, DamageDice.parse(self.damage)
        skill = roll_trait(Die.parse(self.skill, "skill"), not self.extra, rules)
        toughness = toughness_against(self.toughness, self.armor, self.ap)

        def reroll(attack: _Attack, second: Total) -> _Attack:
            spends = attack.roll.may_reroll(self.parry)
            better = rerolled(attack.roll, second.plus(ELAN * self.elan))
            kept = Total(
                *(np.where(spends, *both) for both in zip(better, attack.roll, strict=True))
            )
            return attack._replace(roll=kept, spent=attack.spent + spends)

        def landed(attack: _Attack) -> tuple[Array, Array]:
            return attack.roll.reaches(self.parry), raises(attack.roll, self.parry, rules) > 0

        def damage_dice(rolls: bool, raised: bool) -> Roll[Array]:
            return roll_damage(dice.rolled(raised)) if rolls else certain(ZERO)

        def harmed(attack: _Attack, damage: Array) -> _Attack:
            over = np.where(attack.hit, damage - toughness, -1)
            return attack._replace(
                damage=damage, harm=harm_from(over, np.array(self.shaken), self.hardy, rules)
            )

        def damage(attack: _Attack, rolled: Array) -> _Attack:
            hit, raised = landed(attack)
            return harmed(
                _Attack(Total(), attack.spent, hit, raised),
                hit * np.maximum(rolled + dice.modifier, 0),
            )

        def tries_again(attack: _Attack) -> tuple[Array, Array]:
            return attack.hit & (attack.damage < toughness) & (
                attack.spent < self.bennies
            ), attack.raised

        def reroll_damage(attack: _Attack, rolled: Array) -> _Attack:
            spends = tries_again(attack)[0]
            better = np.maximum(attack.damage, spends * (rolled + dice.modifier))
            return harmed(attack._replace(spent=attack.spent + spends), better)

        def soak(attack: _Attack, vigor: Total) -> _Attack:
            before, after = attack.harm, after_soak(attack.harm, vigor, rules)
            left = Harm(np.where(before.wounds > 0, after.shaken, before.shaken), after.wounds)
            return attack._replace(harm=left, soaked=before.wounds - left.wounds)

        bennies = range(1, self.bennies + 1)
        stages: list[Stage[_Attack]] = [
            Stage("attack", skill, lambda _, rolled: _Attack(rolled)),
            *(Stage(f"attack re-roll {n}", skill, reroll) for n in bennies),
            Stage("damage", damage_dice, damage, landed),
            *(
                Stage(f"damage re-roll {n}", damage_dice, reroll_damage, tries_again)
                for n in bennies
            ),
        ]
        if self.soak:
            stages.append(
                Stage(
                    "soak",
                    roll_trait(Die.parse(self.soak, "soak"), self.foe_wild_card, rules),
                    soak,
                )
            )
        return staged(_Attack(), stages, _measure)


def _measure(attack: _Attack) -> Metrics:
    return {
        "hit": attack.hit,
        "raised": attack.raised,
        "damage": attack.damage,
        "shaken": attack.harm.shaken,
        "wounds": attack.harm.wounds,
        "soaked": attack.soaked,
        "bennies_spent": attack.spent,
    }
