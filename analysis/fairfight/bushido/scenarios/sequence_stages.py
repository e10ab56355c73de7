"""The rules of a turn's attacks on one model: what carries from each to the next."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.blows import Bout, Melee, melee_of
from fairfight.bushido.rules.exchange_setup import Setup, with_blows
from fairfight.bushido.rules.fighter import Fighter
from fairfight.bushido.rules.play import Wish, nearest_play
from fairfight.bushido.rules.shooting import Aim
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.solver.best_play import chosen_mixes
from fairfight.engine.dice.rolls import Roll, certain
from fairfight.engine.rows import NO, ZERO, Array, map_columns
from fairfight.engine.tables.stages import Stage

ACTIVATIONS = 2


class Attack(NamedTuple):
    slot: int  # which of the turn's attackers
    model: Profile
    aim: Aim | None = None  # a shot's
    wishes: tuple[Wish | None, ...] = (None, None)
    boosts: tuple[int, int] = (0, 0)
    charge: bool = False

    def bout(self, target: Profile, rules: Rules) -> Bout:
        charger, scope = "a" if self.charge else None, "Ranged" if self.aim else "Melee"
        return Bout(self.model, target, rules, charger, scope)


class Attacker(NamedTuple):
    left: Array
    states: Array = ZERO
    in_contact: Array = NO


class Turn(NamedTuple):
    melee: Melee  # B is the target, and A the attacker of the moment
    attackers: tuple[Attacker, ...]
    activations: Array  # the target's
    steps_survived: Array = ZERO
    wounds_to_attackers: Array = ZERO
    attackers_killed: Array = ZERO


def turn_stages(
    target: Fighter, activations: int, attacks: list[Attack], objective: str, rules: Rules
) -> tuple[Turn, list[Stage[Turn]]]:
    models = {attack.slot: attack.model for attack in attacks}
    start = Turn(
        _between_attacks(np.array(target.wounds_left), np.array(target.states)),
        tuple(Attacker(np.array(model.wounds)) for model in models.values()),
        np.array(activations),
    )
    stages = []
    for number, attack in enumerate(attacks, start=1):
        is_last = attack.slot not in (later.slot for later in attacks[number:])
        stages += _Step(attack, target.profile, objective, rules, is_last).stages(f"step {number}")
    return start, stages


def _between_attacks(left: Array, states: Array) -> Melee:
    return melee_of(FighterState(0), FighterState(left, states))


class _Step:
    def __init__(
        self, attack: Attack, target: Profile, objective: str, rules: Rules, is_last: bool
    ) -> None:
        self.attack, self.objective, self.rules, self.is_last = attack, objective, rules, is_last
        self.bout = attack.bout(target, rules)

    def stages(self, name: str) -> list[Stage[Turn]]:
        def blow(name: str, has_return: bool) -> Stage[Turn]:
            inner = self.bout.blow_stage(name, has_return)

            def rule(turn: Turn, hit: object) -> Turn:
                melee = inner.rule(turn.melee, hit)
                return turn._replace(melee=melee) if has_return else self._carry(turn, melee)

            return Stage(name, inner.roll, rule, lambda turn: inner.depends_on(turn.melee))

        pools: Stage[Turn] = Stage(f"{name} pools", cache(self._open), self._begin, self._situation)
        first = [] if self.attack.aim else [blow(f"{name} first blow", has_return=True)]
        return [pools, *first, blow(f"{name} last blow", has_return=False)]

    def _situation(self, turn: Turn) -> tuple[Array, ...]:
        own, target = turn.attackers[self.attack.slot], turn.melee.b
        assists = sum(each.in_contact * 1 for each in turn.attackers) - own.in_contact * 1
        return *own, target.left, target.states, turn.activations == 0, assists

    def _open(
        self,
        left: int,
        states: int,
        engaged: bool,
        target_left: int,
        target_states: int,
        exhausted: bool,
        assists: int,
    ) -> Roll[Melee]:
        attack, bout, rules = self.attack, self.bout, self.rules
        if not (left and target_left):
            return certain(melee_of(FighterState(left), FighterState(target_left, target_states)))
        attacker = Fighter.of(
            attack.model, states, wounds_taken=attack.model.wounds - left
        ).activated(rules)
        target_states |= rules.bits(["exhausted"] * exhausted)
        target = Fighter.of(bout.b, target_states, 0, assists, bout.b.wounds - target_left)
        attacker, target = (
            fighter.boosted(boosts, rules)
            for fighter, boosts in zip((attacker, target), attack.boosts, strict=True)
        )
        setup = Setup(bout, (attacker, target), engaged=engaged)
        if attack.aim:
            # A shooter that cannot use its special shoots without it.
            barred = attacker.states & rules.bits_where(lambda state: state.no_special)
            blows = (attack.aim._replace(special=None) if barred else attack.aim).roll(
                bout, attacker, target
            )
        else:
            plays = tuple(
                nearest_play(wish, setup.legal_plays(side)) if wish else None
                for side, wish in enumerate(attack.wishes)
            )
            blows = setup.roll_pools(chosen_mixes(setup, plays, self.objective))
        # Views and shared arrays, as one of these is kept for every situation of every step.
        start = map_columns(lambda same: np.broadcast_to(same, len(blows)), setup.start())
        return Roll(with_blows(start, blows.results), blows.chances)

    def _begin(self, turn: Turn, melee: Melee) -> Turn:
        """An exchange puts the attacker in contact, and takes one of the target's activations."""
        fights = (melee.a.left > 0) & (melee.b.left > 0) & (self.attack.aim is None)
        [spent] = self.bout.sight.by_row(
            "activations_spent", self._spent, melee.a.state, melee.b.state
        )
        attackers = list(turn.attackers)
        own = attackers[self.attack.slot]
        attackers[self.attack.slot] = own._replace(in_contact=own.in_contact | fights)
        return turn._replace(
            melee=melee,
            attackers=tuple(attackers),
            activations=np.maximum(turn.activations - fights * spent, 0),
        )

    def _spent(self, seen: tuple[int, ...]) -> tuple[int]:
        return (self.bout.scene(seen).ask(1, "activations_spent", 1),)

    def _carry(self, turn: Turn, end: Melee) -> Turn:
        slot, before = self.attack.slot, turn.attackers[self.attack.slot]
        target_left_them = end.apart & (end.b.moved > 0)
        attackers = [
            each._replace(in_contact=each.in_contact & ~target_left_them) for each in turn.attackers
        ]
        in_contact = attackers[slot].in_contact & ~end.apart & (end.a.left > 0)
        # A state that lasts one exchange ends now, unless this exchange gave it.
        spent = self.rules.lasting("exchange") * ((before.left > 0) & (self.attack.aim is None))
        own, targets = (fate.states & ~(spent & ~fate.gained) for fate in (end.a, end.b))
        # Forgetting what no later step reads keeps the tables small.
        attackers[slot] = Attacker(
            end.a.left * (not self.is_last), own * (not self.is_last), in_contact
        )
        alive = end.b.left > 0
        return Turn(
            _between_attacks(end.b.left, alive * targets),
            map_columns(lambda column: column * alive, tuple(attackers)),
            turn.activations * alive,
            turn.steps_survived + alive,
            turn.wounds_to_attackers + before.left - end.a.left,
            turn.attackers_killed + ((before.left > 0) & (end.a.left == 0)),
        )
