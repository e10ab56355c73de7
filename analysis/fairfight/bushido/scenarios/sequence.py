"""The scenario of several attacks on one model in a turn."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any

from fairfight.bushido.abilities.needs import Role
from fairfight.bushido.cards.profile import (
    Profile,
    ProfileSource,
    settle_profile,
    settle_rules,
    special_costs,
    title_of,
)
from fairfight.bushido.rules.blows import Bout, state_metrics
from fairfight.bushido.rules.exchange_setup import Setup
from fairfight.bushido.rules.fighter import Fighter, states_held
from fairfight.bushido.rules.given_names import Names, listed_names, read_states
from fairfight.bushido.rules.play import Wish, in_play, read_wish
from fairfight.bushido.rules.shooting import Aim
from fairfight.bushido.rulesets.ruleset import Rules, RulesSource
from fairfight.bushido.scenarios import no_effect, notes
from fairfight.bushido.scenarios.roles import in_melee
from fairfight.bushido.scenarios.scenario import BushidoScenario, changed_profile
from fairfight.bushido.scenarios.sequence_stages import ACTIVATIONS, Attack, Turn, turn_stages
from fairfight.bushido.scenarios.shot import shot_notes, shot_roles
from fairfight.bushido.solver.best_play import IN_WORDS, OBJECTIVES, check_size
from fairfight.common.errors import InputError, one_of, unknown, whole_number, within, yes_or_no
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.tally import Metrics
from fairfight.engine.scenario import Mechanic, inputs_of, store
from fairfight.engine.tables.mechanic import staged

MOST_STEPS = 8


@dataclass(frozen=True)
class Step:
    """One attack of a `Sequence`: an exchange, or a shot if it has a `challenge` or a `range`.

    Parameters
    ----------
    attacker : Profile, str or int
        A new model, or the number of an earlier step whose model attacks again.
    play, target_play : str, optional
        As in an `Exchange`, and bent to fit as a pool changes.
    charge : bool
        Whether the attacker charges.
    boosts, target_boosts : int
        Melee dice bought with Ki.
    challenge, range, circumstances, special
        As in a `Shot`.

    Examples
    --------
    >>> from fairfight.bushido import Step
    >>> Step("melee 2", play="all-attack", charge=True).charge
    True
    """

    attacker: ProfileSource | int
    _: KW_ONLY
    play: str | None = None
    target_play: str | None = None
    charge: bool = False
    boosts: int = 0
    target_boosts: int = 0
    challenge: int | None = None
    range: str | None = None
    circumstances: Names = ()
    special: str | None = None


@dataclass(frozen=True, init=False)
class Sequence(BushidoScenario):
    """Attacks on one model in a turn. Wounds, states, assists and Exhaustion carry over.

    Parameters
    ----------
    target : Profile or str
        The model that is attacked.
    steps : list of Step, Profile, str or int
        The attacks, in order. Anything but a `Step` is a step's attacker.
    objective : {'net-wounds', 'kill', 'survival'}
        What best play seeks for the attacker, A, and its enemy denies.
    states : str or list of str
        The target's, at the start.
    wounds_taken : int
        The wounds that it has already lost.
    activations : int
        Those that it has left; with none it is Exhausted.
    rules : str or path, optional
        A built-in ruleset or a file. By default that of a roster's models, or else `new-dawn`.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.bushido import Sequence, Step
    >>> volley = Sequence("wounds 2", [Step("ranged 2", range="short")] * 2)
    >>> odds = ff.exact(volley)
    >>> odds.mean("killed_after_1") < odds.mean("killed_after_2")
    True
    """

    target: Profile
    steps: tuple[Step, ...]
    objective: str
    states: tuple[str, ...]
    wounds_taken: int
    activations: int
    rules: Rules

    def __init__(
        self,
        target: ProfileSource,
        steps: Iterable[Step | ProfileSource | int],
        *,
        objective: str = "net-wounds",
        states: Names = (),
        wounds_taken: int = 0,
        activations: int = ACTIVATIONS,
        rules: RulesSource | None = None,
    ) -> None:
        given = list(steps) if isinstance(steps, list | tuple) else []
        rules = settle_rules(rules, target, *(getattr(step, "attacker", step) for step in given))
        model = settle_profile(target, rules)
        if not 1 <= len(given) <= MOST_STEPS:
            raise InputError(f"steps must be a list of 1 to {MOST_STEPS} attacks")
        store(
            self,
            target=model,
            steps=tuple(_settled(number, step, rules) for number, step in enumerate(given, 1)),
            objective=one_of("objective", objective, OBJECTIVES),
            states=read_states(states, rules),
            wounds_taken=whole_number("the wounds taken", wounds_taken, 0, model.wounds - 1),
            activations=whole_number("the activations left", activations, 0, ACTIVATIONS),
            rules=rules,
        )
        self._attacks()

    def _with_parts(self, name: str, parts: dict[str, Any], arguments: dict[str, Any]) -> Any:
        """`steps.2.play` changes a step, and `steps.2.attacker.melee` its model."""
        if name != "steps":
            return super()._with_parts(name, parts, arguments)
        rules = Rules.load(arguments["rules"])
        steps = {str(n): _settled(n, step, rules) for n, step in enumerate(arguments["steps"], 1)}
        for path, value in parts.items():
            number, field, part = [*path.split(".", 2), "", ""][:3]
            step = steps[one_of("step", number, steps)]
            if field not in vars(step):
                raise unknown("field of a step", field, vars(step))
            if part:
                if not isinstance(model := getattr(step, field), Profile):
                    raise InputError(f"steps.{number}.{field} has no parts")
                value = changed_profile(model, {part: value}, rules)
            steps[number] = dataclasses.replace(step, **{field: value})
        return list(steps.values())

    @property
    def _target(self) -> Fighter:
        states = states_held(self.target, self.states, self.rules)
        return Fighter.of(self.target, states, wounds_taken=self.wounds_taken)

    def _attacks(self) -> list[Attack]:
        attacks: list[Attack] = []
        for number, step in enumerate(self.steps, start=1):
            with within(f"in step {number}"):
                attacks.append(self._attack(step, attacks))
                own = [each for each in attacks if each.slot == attacks[-1].slot]
                if sum(ACTIVATIONS if each.charge else 1 for each in own) > ACTIVATIONS:
                    raise InputError("that model has no activation left; a charge takes both")
        return attacks

    def _attack(self, step: Step, earlier: list[Attack]) -> Attack:
        if isinstance(step.attacker, Profile):
            slot, model = len({each.slot for each in earlier}), step.attacker
        else:
            slot, model = earlier[int(step.attacker) - 1][:2]  # type: ignore[arg-type]
        if step.challenge is not None or step.range or step.special or step.circumstances:
            if step.play or step.target_play or step.charge or step.boosts or step.target_boosts:
                raise InputError(
                    "a shot has no plays, charge or boosts; an exchange has its special in its play"
                )
            again = step.range and any(each.aim and each.slot == slot for each in earlier)
            circumstances = [*step.circumstances, *["already-shot"] * bool(again)]
            aim = Aim.read(step.challenge, step.range, circumstances, step.special, self.rules)
            aim.dice(Fighter.of(model), self.rules)
            return Attack(slot, model, aim)
        boosts = (
            whole_number("the boosts", step.boosts, 0, model.melee),
            whole_number("the target's boosts", step.target_boosts, 0, self.target.melee),
        )
        # A play is written for a fresh model's pool, and bent to fit as the turn goes.
        fresh = Fighter.of(model, boosts=boosts[0]), Fighter.of(self.target, boosts=boosts[1])
        setup = Setup(Bout(model, self.target, self.rules), fresh)
        legal = [setup.legal_plays(side) for side in (0, 1)]
        wishes: list[Wish | None] = [None, None]
        for side, (who, text) in enumerate(
            [("the attacker", step.play), ("the target", step.target_play)]
        ):
            if text not in (None, "best"):
                with within(in_play(who, text)):
                    wishes[side] = wish = read_wish(text, self.rules)
                    setup.exact_play(side, wish)
        if not any(wishes):
            check_size(*map(len, legal))
        return Attack(slot, model, None, tuple(wishes), boosts, step.charge)

    def _describe(self) -> Description:
        attacks = self._attacks()
        steps = []
        for number, (step, attack) in enumerate(zip(self.steps, attacks, strict=True), 1):
            again = isinstance(step.attacker, int)
            who = f"the model of step {step.attacker}" if again else title_of(attack.model)
            steps.append(
                f"{number}. {who}{' shoots' if attack.aim else ' charges' * attack.charge}"
            )
        return Description(
            title=f"Against {title_of(self.target)}: {'; '.join(steps)}",
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=tuple(dict.fromkeys(self._notes(attacks))),
            key_metrics=("wounds", *(f"killed_after_{n + 1}" for n in range(len(attacks)))),
        )

    def _notes(self, attacks: list[Attack]) -> Iterator[str]:
        rules, states = self.rules, self._target.states
        for state in rules.states_in(states & rules.lasting("exchange")).values():
            yield f"Assumed: the target is {state.name} only until its first exchange is over."
        for attack, roles in zip(attacks, self._roles(attacks), strict=True):
            bout = attack.bout(self.target, rules)
            if attack.aim:
                yield from shot_notes(
                    attack.aim, bout, Fighter.of(attack.model), self._target.changed(states=states)
                )
                yield from notes.assumed(*roles)
            else:
                if not all(attack.wishes):
                    yield (
                        "A play that was left out is the best for that exchange alone, where the "
                        f"attacker seeks and the target denies its {IN_WORDS[self.objective]}."
                    )
                if any(attack.wishes):
                    yield "A given play is bent to the nearest legal one when a pool changes."
                a_uses, b_uses = (
                    special_costs(model, rules) if wish is None else filter(None, [wish.special])
                    for model, wish in zip((attack.model, self.target), attack.wishes, strict=True)
                )
                yield from notes.about_melee(bout, (a_uses, b_uses), (0, states))
                yield from notes.assumed(*roles)
                yield (
                    "Assumed: each earlier attacker assists while it is alive and in contact, and "
                    "a target that is moved out of contact leaves them all."
                )
            states |= bout.inflictable(on_a=False)
        yield from self._about_cards(attacks)
        yield from rules.notes

    def _roles(self, attacks: list[Attack]) -> Iterator[tuple[Role, Role]]:
        """Each step's attacker and target, with every state that either may have by then."""
        rules, states, own = self.rules, self._target.states, dict[int, int]()
        fought, spent, gang = list[int](), 0, len({each.slot for each in attacks}) > 1
        for attack in attacks:
            bout, slot = attack.bout(self.target, rules), attack.slot
            if attack.aim:
                fighters = (
                    Fighter.of(attack.model, own.get(slot, 0)),
                    Fighter.of(self.target, states),
                )
                a, b = shot_roles(attack.aim, *fighters, rules)
            else:
                tired = rules.bits(["exhausted"] * (spent >= self.activations))
                a = in_melee(attack.model, attack.wishes[0], own.get(slot, 0), rules)
                b = in_melee(self.target, attack.wishes[1], states | tired, rules)
                b = b._replace(
                    assisted_against=bool({*fought} - {slot}),
                    tires=0 < self.activations <= spent,
                )
                fought.append(slot)
                spent += _most_spent(bout)
                own[slot] = own.get(slot, 0) | bout.inflictable(on_a=True)
            yield a._replace(active=True, charges=attack.charge, in_a_gang=gang), b
            states |= bout.inflictable(on_a=False)

    def _about_cards(self, attacks: list[Attack]) -> Iterator[str]:
        rules, roles, states = self.rules, list(self._roles(attacks)), self._target.states
        idle = list[tuple[str, Iterable[object]]]()
        for slot in dict.fromkeys(each.slot for each in attacks):
            own = [pair for pair, each in zip(roles, attacks, strict=True) if each.slot == slot]
            yield from notes.about_card("an attacker", own, rules)
            idle.append(("an attacker", no_effect.idle_traits(own)))
        targets = [(b, a) for a, b in roles]
        yield from notes.about_card("the target", targets, rules, self.states)

        unread = [
            (no_effect.idle_in_shots if a.shoots else no_effect.idle_in_melee)(
                rules.states_in(states), b, a, rules
            )
            for a, b in roles
        ]
        idle.append(("the target", [n for n in unread[0] if all(n in each for each in unread)]))
        exchanges = [each for each in attacks if not each.aim]
        settings = {
            "a charge": any(a.charges and not a.wounds for a, _ in roles),
            "the objective": self.objective != "net-wounds"
            and all(all(each.wishes) for each in exchanges),
            "the target's activations": self.activations != ACTIVATIONS
            and not any(b.tires for _, b in roles)
            and (self.activations > 0 or not exchanges),
        }
        idle.append(("the target", no_effect.idle_traits(targets)))
        yield from no_effect.note([*idle, ("", [n for n, is_so in settings.items() if is_so])])
        if exchanges and exchanges[0].boosts[1] and not self._target.most_boosts(rules):
            yield "The target's boosts are dropped while it is in a state that bars them."
        models = [*(each.model for each in attacks), *[self.target] * bool(exchanges)]
        yield from notes.about_ki(models, sum(sum(each.boosts) for each in attacks))

    def _mechanic(self) -> Mechanic:
        start, stages = turn_stages(
            self._target, self.activations, self._attacks(), self.objective, self.rules
        )
        return staged(start, stages, self._measure)

    def _measure(self, turn: Turn) -> Metrics:
        target = turn.melee.b
        return {
            "wounds": self._target.wounds_left - target.left,
            "killed": target.left == 0,
            **{
                f"killed_after_{step}": (target.left == 0) & (turn.steps_survived < step)
                for step in range(1, len(self.steps) + 1)
            },
            **state_metrics(target, self.rules),
            "wounds_to_attackers": turn.wounds_to_attackers,
            "attackers_killed": turn.attackers_killed,
        }


def _most_spent(bout: Bout) -> int:
    """The activations that an exchange may take from its target, and at least the usual one."""
    if bout.sight.varies("activations_spent"):
        return ACTIVATIONS
    return max(1, bout.scene(bout.sight.blank).ask(1, "activations_spent", 1))


def _settled(number: int, given: Step | ProfileSource | int, rules: Rules) -> Step:
    step = given if isinstance(given, Step) else Step(given)
    with within(f"in step {number}"):
        attacker = step.attacker
        if isinstance(attacker, int):
            if not 1 <= attacker < number:
                raise InputError(f"{attacker} is not the number of an earlier step")
        else:
            attacker = settle_profile(attacker, rules)
        return dataclasses.replace(
            step,
            attacker=attacker,
            charge=yes_or_no("charge", step.charge),
            circumstances=tuple(listed_names(step.circumstances)),
        )
