"""The scenario of one melee exchange between two models."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from fairfight.bushido.cards.profile import Profile, ProfileSource, settle_profile, settle_rules
from fairfight.bushido.rules.bout import Bout, Fate, Melee, state_metrics
from fairfight.bushido.rules.fighter import Fighter, Names, read_states, states_held
from fairfight.bushido.rules.melee import Mix, Setup
from fairfight.bushido.rules.play import Play, exact_play, in_play, read_wish
from fairfight.bushido.rulesets.ruleset import Rules, RulesSource
from fairfight.bushido.scenarios import ignored, notes
from fairfight.bushido.scenarios.scenario import BushidoScenario
from fairfight.bushido.solver.best_play import (
    IN_WORDS,
    OBJECTIVES,
    check_size,
    chosen_mixes,
    mix_in_words,
)
from fairfight.common.errors import InputError, one_of, whole_number, within, yes_or_no
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.scenario import Mechanic, inputs_of, store
from fairfight.engine.tables.mechanic import staged

MOST_ASSISTS = 8


@dataclass(frozen=True, init=False)
class Exchange(BushidoScenario):
    """One exchange. A play is `ATTACK/DEFENCE [special]`; one left out is the best for `objective`.

    `charge` is the active model's. `engaged` means that the models were already in contact.
    `assists_on_a` counts the enemies that assist against A.
    """

    a: Profile
    b: Profile
    play_a: str | None
    play_b: str | None
    objective: str
    active: str
    charge: bool
    engaged: bool
    states_a: tuple[str, ...]
    states_b: tuple[str, ...]
    boosts_a: int
    boosts_b: int
    assists_on_a: int
    assists_on_b: int
    wounds_taken_a: int
    wounds_taken_b: int
    rules: Rules

    def __init__(
        self,
        a: ProfileSource,
        b: ProfileSource,
        *,
        play_a: str | None = None,
        play_b: str | None = None,
        objective: str = "net-wounds",
        active: str = "a",
        charge: bool = False,
        engaged: bool = False,
        states_a: Names = (),
        states_b: Names = (),
        boosts_a: int = 0,
        boosts_b: int = 0,
        assists_on_a: int = 0,
        assists_on_b: int = 0,
        wounds_taken_a: int = 0,
        wounds_taken_b: int = 0,
        rules: RulesSource | None = None,
    ) -> None:
        rules = settle_rules(rules, a, b)
        store(
            self,
            objective=one_of("objective", objective, OBJECTIVES),
            active=one_of("active model", active, ("a", "b")),
            charge=yes_or_no("charge", charge),
            engaged=yes_or_no("engaged", engaged),
            rules=rules,
        )
        self._set_side("a", a, play_a, states_a, boosts_a, assists_on_a, wounds_taken_a)
        self._set_side("b", b, play_b, states_b, boosts_b, assists_on_b, wounds_taken_b)
        if self.charge and self.engaged:
            raise InputError("a model that is already engaged cannot charge")
        if not any(self._given_plays(self._setup)):
            check_size(*(len(self._setup.legal_plays(side)) for side in (0, 1)))

    def _set_side(
        self,
        side: str,
        card: ProfileSource,
        play: str | None,
        states: Names,
        boosts: int,
        assists: int,
        taken: int,
    ) -> None:
        who, model = side.upper(), settle_profile(card, self.rules)
        keys = read_states(states, self.rules)
        most_boosts = Fighter(model, states_held(model, keys, self.rules)).most_boosts(self.rules)
        with within(in_play(who, play)):
            play = None if play in (None, "best") else str(read_wish(play, self.rules))
        with within(f"{who} may at most double its Melee, and not at all if Surprised"):
            boosts = whole_number("its boosts", boosts, 0, most_boosts)
        fields = {
            side: model,
            f"play_{side}": play,
            f"states_{side}": keys,
            f"boosts_{side}": boosts,
            f"assists_on_{side}": whole_number(f"the assists on {who}", assists, 0, MOST_ASSISTS),
            f"wounds_taken_{side}": whole_number(
                f"{who}'s wounds taken", taken, 0, model.wounds - 1
            ),
        }
        store(self, **fields)

    @property
    @lru_cache(maxsize=4)  # noqa: B019
    def _setup(self) -> Setup:
        def fighter(side: str) -> Fighter:
            model, keys = getattr(self, side), getattr(self, f"states_{side}")
            counts = (
                getattr(self, f"{n}_{side}") for n in ("boosts", "assists_on", "wounds_taken")
            )
            given = Fighter(model, states_held(model, keys, self.rules), *counts)
            jumps_up = side == self.active and model._has("Jump Up")
            return given.activated(self.rules) if jumps_up else given

        bout = Bout(self.a, self.b, self.rules, charger=self.active if self.charge else None)
        return Setup(bout, (fighter("a"), fighter("b")), self.active == "a", self.engaged)

    def _given_plays(self, setup: Setup) -> tuple[Play | None, ...]:
        plays: list[Play | None] = []
        for who, text, fighter, pool in zip(
            "AB", (self.play_a, self.play_b), setup.fighters, setup.pools, strict=True
        ):
            with within(in_play(who, text)):
                wish = read_wish(text, self.rules) if text else None
                plays.append(exact_play(wish, fighter, pool, self.rules) if wish else None)
        return tuple(plays)

    def _mixes(self, setup: Setup) -> tuple[Mix, ...]:
        return chosen_mixes(setup, self._given_plays(setup), self.objective)

    def _title(self, setup: Setup, plays: tuple[str, ...] = ("", "")) -> str:
        def model(who: str, fighter: Fighter, play: str) -> str:
            situation = [state.name for state in self.rules.states_in(fighter.states).values()]
            for count, words in zip(
                fighter[2:], ("boosted", "assisted against", "wounded"), strict=True
            ):
                situation += [f"{words} {count}"] * bool(count)
            how = f" ({', '.join(situation)})" * bool(situation)
            return f"{who} {fighter.profile._title}{how}{f' plays {play}' * bool(play)}"

        active = f"{self.active.upper()} {'charges' if self.charge else 'is active'}"
        first = f"{'A' if setup.a_strikes_first else 'B'} strikes first"
        return "; ".join([*map(model, "AB", setup.fighters, plays), f"{active}, {first}"])

    def _describe(self) -> Description:
        setup = self._setup
        mixes = self._mixes(setup)
        worked_out = {
            "pool_a": setup.pools[0],
            "pool_b": setup.pools[1],
            "mix_a": {str(play): chance for play, chance in mixes[0]},
            "mix_b": {str(play): chance for play, chance in mixes[1]},
            "strikes_first": "a" if setup.a_strikes_first else "b",
        }
        return Description(
            title=self._title(
                setup,
                tuple(
                    mix_in_words(mix) if given else f"its best, here {mix_in_words(mix)}"
                    for mix, given in zip(mixes, (self.play_a, self.play_b), strict=True)
                ),
            ),
            inputs=inputs_of(self) | worked_out,
            rules=self.rules.name,
            notes=tuple(dict.fromkeys(self._notes(setup))),
            key_metrics=("wounds_to_b", "wounds_to_a", "b_killed", "a_killed"),
        )

    def _notes(self, setup: Setup) -> Iterator[str]:
        given = self._given_plays(setup)
        if not all(given):
            yield (
                f"Best play looks at this exchange alone: A raises its "
                f"{IN_WORDS[self.objective]}, and B lowers it. The plays change with the models "
                "and rules, so one metric alone can move either way."
            )
        # Best play rests on every special that it could have used.
        a_uses, b_uses = (
            dict.fromkeys(
                each.special
                for each in ([play] if play else setup.legal_plays(side))
                if each.special
            )
            for side, play in enumerate(given)
        )
        a, b = setup.fighters
        yield from notes.about_melee(setup.bout, (a_uses, b_uses), (a.states, b.states))
        if not self.engaged and (self.a._has("Reach") or self.b._has("Reach")):
            yield "The models have only now come into contact, so Reach counts."
        role_a, role_b = (self._role(setup, side, play) for side, play in enumerate(given))
        roles = {"A": [(role_a, role_b)], "B": [(role_b, role_a)]}
        yield from notes.about_card("A", roles["A"], self.rules, self.states_a)
        yield from notes.about_card("B", roles["B"], self.rules, self.states_b)
        settings = {
            "the charge": self.charge and not (role_a if role_a.charges else role_b).wounds,
            "being engaged": self.engaged and not (self.a._has("Reach") or self.b._has("Reach")),
            "the objective": all(given) and self.objective != "net-wounds",
        }
        yield from ignored.no_effect(
            [
                ("A", ignored.idle_in_melee(self.states_a, self.rules)),
                ("B", ignored.idle_in_melee(self.states_b, self.rules)),
                *((who, ignored.idle_traits(own)) for who, own in roles.items()),
                ("", [name for name, is_idle in settings.items() if is_idle]),
            ]
        )
        yield from notes.about_ki([self.a, self.b], self.boosts_a + self.boosts_b)
        yield from self.rules.notes

    def _role(self, setup: Setup, side: int, play: Play | None) -> ignored.Role:
        fighter, active = setup.fighters[side], self.active == "ab"[side]
        return ignored.in_melee(fighter.profile, play, fighter.states, self.rules)._replace(
            active=active,
            engaged=self.engaged,
            charges=active and self.charge,
            assisted_against=fighter.assists > 0,
            in_a_gang=setup.fighters[1 - side].assists > 0,
        )

    def _mechanic(self) -> Mechanic:
        setup = self._setup
        stages = setup.stages(setup.roll_pools(self._mixes(setup)))
        return staged(setup.start(), stages, self._measure)

    def _measure(self, end: Melee) -> Metrics:
        return {
            **self._fate_metrics("b", end.b, self.b.wounds - self.wounds_taken_b),
            **self._fate_metrics("a", end.a, self.a.wounds - self.wounds_taken_a),
            "in_contact": ~end.apart & (end.a.left > 0) & (end.b.left > 0),
        }

    def _fate_metrics(self, side: str, fate: Fate, wounds_before: int) -> Metrics:
        return {
            f"damage_to_{side}": fate.damage,
            f"wounds_to_{side}": wounds_before - fate.left,
            f"rolls_to_{side}": fate.rolls,
            f"{side}_killed": fate.left == 0,
            **state_metrics(fate, self.rules, f"{side}_{{}}".format),
            f"{side}_moved": fate.moved,
            f"{side}_lost_blow": fate.lost_blow,
            f"{side}_hits": fate.hits,
        }
