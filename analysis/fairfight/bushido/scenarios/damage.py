"""The scenario of one hit at a known Success Level."""

from dataclasses import dataclass

import numpy as np

from fairfight.bushido.abilities.needs import Role
from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import (
    Profile,
    ProfileSource,
    settle_profile,
    settle_rules,
    title_of,
)
from fairfight.bushido.rules.blows import Bout, Melee, melee_of, state_metrics
from fairfight.bushido.rules.fighter import states_held
from fairfight.bushido.rules.hit import Hit, hit_stages
from fairfight.bushido.rules.special_table import ATTACK, DEFENCE, Blow
from fairfight.bushido.rulesets.ruleset import Rules, RulesSource
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, Special
from fairfight.bushido.scenarios import no_effect, notes
from fairfight.bushido.scenarios.roles import damages
from fairfight.bushido.scenarios.scenario import BushidoScenario
from fairfight.common.errors import whole_number, yes_or_no
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.rows import YES
from fairfight.engine.scenario import Mechanic, inputs_of, store
from fairfight.engine.tables.mechanic import staged

MOST_SL = 50


@dataclass(frozen=True, init=False)
class Damage(BushidoScenario):
    """What one hit at a known Success Level does.

    Parameters
    ----------
    sl : int
        The Success Level.
    special : str, optional
        It need not be on the card. With a special defence, `attacker` is the model whose defence
        won.
    attacker, target : Profile or str, optional
        By default, plain models.
    charge : bool
        Whether the attacker charged.
    surprised : bool
        Whether the target is Surprised.
    rules : str or path, optional
        A built-in ruleset or a file. By default that of a roster's models, or else `new-dawn`.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.bushido import Damage
    >>> round(ff.exact(Damage(3, target="Tough (1)")).mean("damage"), 2)
    2.03
    """

    sl: int
    special: str | None
    attacker: Profile
    target: Profile
    charge: bool
    surprised: bool
    rules: Rules

    def __init__(
        self,
        sl: int,
        *,
        special: str | None = None,
        attacker: ProfileSource | None = None,
        target: ProfileSource | None = None,
        charge: bool = False,
        surprised: bool = False,
        rules: RulesSource | None = None,
    ) -> None:
        rules = settle_rules(rules, attacker, target)
        store(
            self,
            sl=whole_number("the SL", sl, 0, MOST_SL),
            special=None if special in (None, "", "none") else rules.special_key(special),
            attacker=settle_profile(attacker, rules),
            target=settle_profile(target, rules),
            charge=yes_or_no("charge", charge),
            surprised=yes_or_no("surprised", surprised),
            rules=rules,
        )

    @property
    def _special(self) -> Special:
        return self.rules.specials[self.special] if self.special else PLAIN_ATTACK

    @property
    def _bout(self) -> Bout:
        return Bout(self.attacker, self.target, self.rules)

    @property
    def _states(self) -> tuple[str, ...]:
        return ("surprised",) * self.surprised

    def _describe(self) -> Description:
        rules, wounds = self.rules, damages(self._special)
        states = frozenset(rules.states_in(states_held(self.target, self._states, rules)))
        attacker, target = Role(self.attacker, wounds=wounds), Role(self.target, states=states)
        roles = {"the attacker": [(attacker, target)], "the target": [(target, attacker)]}
        unread = no_effect.unread_states(states, target, attacker)
        unused = ["the charge"] * (self.charge and not wounds)
        found = [
            *notes.about_special(self._special, True, self.sl, self._bout),
            *notes.assumed(attacker, target),
            *notes.about_card("the attacker", roles["the attacker"], rules),
            *notes.about_card("the target", roles["the target"], rules, self._states),
            *no_effect.note(
                [
                    *((who, no_effect.idle_traits(own)) for who, own in roles.items()),
                    ("the target", [rules.states[key].name for key in unread]),
                    ("", unused),
                ]
            ),
            *self.rules.notes,
        ]
        if self.attacker.specials and not self.special:
            found.insert(0, "This is a plain attack: no special from the card was chosen.")
        return Description(
            title=f"{self._special.name} at SL {self.sl}{', charging' * self.charge}: "
            f"{title_of(self.attacker)} on {title_of(self.target)}{', Surprised' * self.surprised}",
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=tuple(found),
            key_metrics=("wounds", "damage", "killed"),
        )

    @property
    def _start(self) -> tuple[FighterState, FighterState]:
        states = states_held(self.target, self._states, self.rules)
        return FighterState(self.attacker.wounds), FighterState(self.target.wounds, states)

    def _mechanic(self) -> Mechanic:
        bout = self._bout
        how = bout.wounding(True, self.charge, bout.sight.seen(*self._start))
        return staged(Hit(), hit_stages(self._special, self.sl, how, self.rules), self._measure)

    def _measure(self, hit: Hit) -> Metrics:
        place = self._bout.table.place_of(
            self.special, ATTACK if self._special.kind == "attack" else DEFENCE
        )
        # Its metrics show only the states that the hit gives.
        fresh = melee_of(FighterState(self.attacker.wounds), FighterState(self.target.wounds))
        start = fresh._replace(blow=Blow(hits=YES, special=np.array(place)))
        end = self._bout.strike(start, hit, has_return=False, shown=melee_of(*self._start))
        return hit_metrics(end, self.target.wounds, self.rules)


def hit_metrics(end: Melee, wounds_before: int, rules: Rules) -> Metrics:
    return {
        "damage": end.b.damage,
        "wounds": wounds_before - end.b.left,
        "killed": end.b.left == 0,
        "critical": end.critical,
        "rolls": end.b.rolls,
        **state_metrics(end.b, rules),
        "moved": end.b.moved,
    }
