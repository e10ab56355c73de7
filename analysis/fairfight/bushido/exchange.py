"""The scenario of one melee exchange between two models."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairfight.bushido import notes
from fairfight.bushido.melee import Fate, Fighter, Melee, melee_stages
from fairfight.bushido.play import read_play
from fairfight.bushido.pools import active_strikes_first, pool_sizes
from fairfight.bushido.profile import Profile, settle_profile
from fairfight.bushido.ruleset import DEFAULT_RULES, Rules, RulesSource
from fairfight.engine.errors import InputError, one_of, yes_or_no
from fairfight.engine.scenario import Description, Scenario, Staged
from fairfight.engine.tally import Metrics


@dataclass(frozen=True, init=False)
class Exchange(Scenario):
    """One exchange, with each side's play written as `ATTACK/DEFENCE [special]`.

    `charge` is the active model's. `engaged` means that the models were already in contact.
    """

    a: Profile
    b: Profile
    play_a: str
    play_b: str
    active: str
    charge: bool
    engaged: bool
    rules: Rules

    def __init__(
        self,
        a: Profile | str,
        b: Profile | str,
        *,
        play_a: str,
        play_b: str,
        active: str = "a",
        charge: bool = False,
        engaged: bool = False,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        rules = Rules.load(rules)
        self._set(
            a=settle_profile(a, rules),
            b=settle_profile(b, rules),
            play_a=play_a,
            play_b=play_b,
            active=one_of("active model", active, ("a", "b")),
            charge=yes_or_no("charge", charge),
            engaged=yes_or_no("engaged", engaged),
            rules=rules,
        )
        if self.charge and self.engaged:
            raise InputError("a model that is already engaged cannot charge")
        fighter_a, fighter_b = self._fighters()
        self._set(play_a=str(fighter_a.play), play_b=str(fighter_b.play))

    def _fighters(self) -> tuple[Fighter, Fighter]:
        def fighter(side: str, model: Profile, play: str, pool: int) -> Fighter:
            chosen = read_play(play, model, pool, self.rules, side.upper())
            return Fighter(model, chosen, self.active == side, self.charge and self.active == side)

        pool_a, pool_b = pool_sizes(self.a, self.b)
        return fighter("a", self.a, self.play_a, pool_a), fighter("b", self.b, self.play_b, pool_b)

    @property
    def _a_strikes_first(self) -> bool:
        if self.active == "a":
            return active_strikes_first(self.a, self.b, self.engaged)
        return not active_strikes_first(self.b, self.a, self.engaged)

    def _describe(self) -> Description:
        first = "a" if self._a_strikes_first else "b"
        circumstances = f"{self.active.upper()} {'charges' if self.charge else 'is active'}"
        return Description(
            title=f"A [{self.a}] plays {self.play_a}; B [{self.b}] plays {self.play_b}; "
            f"{circumstances}, {first.upper()} strikes first",
            inputs={
                "a": str(self.a),
                "b": str(self.b),
                "play_a": self.play_a,
                "play_b": self.play_b,
                "active": self.active,
                "charge": self.charge,
                "engaged": self.engaged,
                "strikes_first": first,
            },
            rules=self.rules.name,
            notes=tuple(dict.fromkeys(self._notes())),
            main_metric="wounds_to_b",
        )

    def _notes(self) -> Iterator[str]:
        a, b = self._fighters()
        for one, other in ((a, b), (b, a)):
            defence = one.play.special_defence(self.rules)
            for special in (one.play.special_attack(self.rules), defence):
                yield from notes.assumed_for(special, other.profile, self.rules)
            if defence.prone and not defence.breaks_contact and other.play.special:
                yield f"Assumed: a model knocked Prone by {defence.name} loses its own special."
        if not self.engaged and (self.a._has("Reach") or self.b._has("Reach")):
            yield "The models have only now come into contact, so Reach counts."
        if any(fighter.charging and fighter.profile._has("Slow") for fighter in (a, b)):
            yield "Left out: the rule that a Slow model may not charge."
        yield from notes.unmodelled("A", self.a)
        yield from notes.unmodelled("B", self.b)
        yield from self.rules.notes

    def _mechanic(self) -> Staged:
        a, b = self._fighters()
        first, second = (a, b) if self._a_strikes_first else (b, a)
        return Staged(Melee(), melee_stages(first, second, self.rules), self._measure)

    def _measure(self, melee: Melee) -> Metrics:
        a, b = melee.striker, melee.defender
        if not self._a_strikes_first:
            a, b = b, a
        return {
            **_fate_metrics("b", b, self.b),
            **_fate_metrics("a", a, self.a),
            "in_contact": ~(melee.apart | a.killed(self.a) | b.killed(self.b)),
        }


def _fate_metrics(side: str, fate: Fate, model: Profile) -> Metrics:
    killed = fate.killed(model)
    return {
        f"damage_to_{side}": fate.damage,
        f"wounds_to_{side}": fate.wounds(model),
        f"rolls_to_{side}": fate.rolls,
        f"{side}_killed": killed,
        f"{side}_prone": fate.prone & ~killed,
        f"{side}_held": fate.held & ~killed,
        f"{side}_moved": fate.moved,
        f"{side}_lost_blow": fate.lost_blow,
        f"{side}_hits": fate.hits,
    }
