"""One duel told die by die, through the same rules and strategies as the tables."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from fairfight.bushido.rules.bout import Blow, Fate, Melee
from fairfight.bushido.rules.hit import Hit, chain, chart_row, hit_stages, kept_dice
from fairfight.bushido.rules.melee import Setup
from fairfight.bushido.rules.play import Play
from fairfight.bushido.rules.pools import BothPools, attacks_share, plan_rerolls, pool_result
from fairfight.bushido.solver.induction import SolvedDuel
from fairfight.engine.dice.rerolls import Reroll, place_of
from fairfight.engine.dice.rolls import Roll
from fairfight.engine.dice.streams import Batch, settle_seed
from fairfight.engine.outcomes.description import Description
from fairfight.engine.rows import filled, take


def duel_log(solved: SolvedDuel, about: Description, seed: int | None) -> str:
    seed = settle_seed(seed)
    teller = _Teller(solved, np.random.Generator(Batch(seed, 0, 1).stream("log")))
    teller.duel()
    return "\n".join([about.title, f"Seed {seed}, {about.rules} rules", *teller.lines])


def _faces(dice: list[int]) -> str:
    return " ".join(map(str, dice)) or "none"


class _Teller:
    def __init__(self, solved: SolvedDuel, random: np.random.Generator) -> None:
        self.solved, self.random, self.bout = solved, random, solved.arena.bout
        self.lines: list[str] = []

    def roll(self, count: int) -> list[int]:
        return sorted(self.random.integers(1, 7, count).tolist(), reverse=True)

    def duel(self) -> None:
        arena, (status, cell) = self.solved.arena, self.solved.arena.start
        for number, choices in enumerate(self.solved.choices):
            each, mixes, _ = choices[status]
            setup, living = each.setup, int(arena.alive[:cell].sum())
            active, first = (
                "A" if is_a else "B" for is_a in (setup.a_is_active, setup.a_strikes_first)
            )
            self.lines += ["", f"Exchange {number + 1}: {active} is active, {first} strikes first."]
            lefts, plays = (arena.a_left[cell], arena.b_left[cell]), []
            for side, fighter in enumerate(setup.fighters):
                mix = mixes[side][living]
                place = self.random.choice(len(mix), p=mix)
                plays.append(each.plays[side][place])
                how = [
                    f"wounds {lefts[side]}",
                    *(s.name for s in self.bout.rules.states_in(fighter.states).values()),
                ]
                how += [f"boosted {fighter.boosts}"] * bool(fighter.boosts) + [
                    f"pool {setup.pools[side]}"
                ]
                self.lines.append(
                    f"  {'AB'[side]} ({', '.join(how)}) plays {plays[-1]} "
                    f"({mix[place]:.0%} of its mix)."
                )
            a, b = (
                Fate(left, np.array(states))
                for left, states in zip(lefts, arena.statuses[each.status][:2], strict=True)
            )
            end = self.exchange(setup, plays, Melee(a, b))
            cell = arena.cell(end.a.left, end.b.left).item()
            status = arena.after_exchange(number)[
                arena.place_of(end.a.states, end.b.states, end.apart, np.array(0)).item()
            ]
            if not arena.alive[cell]:
                self.lines += [
                    "",
                    f"{'A' if arena.a_left[cell] else 'B'} wins in exchange {number + 1}.",
                ]
                return
        self.lines += ["", "Both still stand: a draw."]

    def exchange(self, setup: Setup, plays: list[Play], melee: Melee) -> Melee:
        order = (0, 1) if setup.a_strikes_first else (1, 0)
        pools = self.pools(setup, plays, order)
        margins = setup.contest(*pools)
        blows = [
            Blow(*map(np.ravel, setup.blows(side == 0, margins[side], [[p] for p in plays])))
            for side in order
        ]
        melee = filled(melee._replace(blow=blows[0], return_blow=blows[1]), 1)
        for side in order:
            striker, other = "AB"[side], "BA"[side]
            if (melee.a, melee.b)[side].lost_blow:
                self.lines.append(f"  {striker} loses its blow.")
                break
            attack, defence = pools[side].attack.item(), pools[1 - side].defence.item()
            verdict = f"{striker if margins[side] >= 0 else other} wins"
            if attack == defence:
                left = pools[side].dice_left.item(), pools[1 - side].dice_left.item()
                verdict += " the tie, " + (
                    "being active" if left[0] == left[1] else "with more dice left"
                )
            self.lines.append(f"  {striker} strikes, {attack} against {defence}: {verdict}.")
            after = filled(self.bout.strike(melee, self.hit(melee), has_return=side == order[0]), 1)
            self.lines += self.changes(melee, after)
            melee = after
        return melee

    def pools(self, setup: Setup, plays: list[Play], order: tuple[int, int]) -> list[BothPools]:
        rules = [setup.dice_of(side, *play[:2]) for side, play in enumerate(plays)]
        plans = [[plan_rerolls(pool, *own[2:]) for pool in own[:2]] for own in rules]
        dice = [[self.roll(count) for count in play[:2]] for play in plays]
        for who, faces in zip("AB", dice, strict=True):
            self.lines.append("  {} rolls attack {}; defence {}.".format(who, *map(_faces, faces)))

        def reroll(side: int, choices: list[Reroll], traits: tuple[str, str]) -> None:
            for pool, (choice, trait) in enumerate(zip(choices, traits, strict=True)):
                kept = choice.keeps(dice[side][pool])
                if thrown := list((Counter(dice[side][pool]) - Counter(kept)).elements()):
                    new, name = self.roll(len(thrown)), ("attack", "defence")[pool]
                    dice[side][pool] = sorted(kept + new, reverse=True)
                    self.lines.append(
                        f"    {trait} re-rolls {'AB'[side]}'s {name} "
                        f"{_faces(thrown)} into {_faces(new)}."
                    )

        def prowess(side: int) -> None:
            attack, defence = plans[side]
            share = attacks_share(attack, defence)[tuple(map(place_of, dice[side]))]
            reroll(side, [attack.shared[share], defence.shared[-1 - share]], ("Prowess", "Prowess"))
            reroll(side, [attack.own, defence.own], ("Prowess", "Prowess"))

        first, second = order
        reroll(first, [plan.enemy_first for plan in plans[first]], ("Dodge", "Feint"))
        prowess(second)
        reroll(second, [plan.enemy_last for plan in plans[second]], ("Dodge", "Feint"))
        prowess(first)

        results = []
        for who, own, faces in zip("AB", rules, dice, strict=True):
            attack, defence = (pool_result(np.array([faces[p]], int), own[p]) for p in (0, 1))  # type: ignore[arg-type]
            results.append(
                BothPools(attack.result, defence.result, attack.dice_left + defence.dice_left)
            )
            self.lines.append(
                "  {} has attack {}, defence {}, dice left {}.".format(
                    who, *(each.item() for each in results[-1])
                )
            )
        return results

    def hit(self, melee: Melee) -> Hit:
        lands, by_a, place, sl, *situation = (key.item() for key in self.bout.what_is_rolled(melee))
        hit, special = filled(Hit(), 1), self.bout.specials[place]
        if not lands:
            return hit
        how, levels = self.bout.wounding(by_a, *situation), chain(special, sl)
        stages = hit_stages(special, sl, how, self.bout.rules)
        if stages or special.inflicts or melee.blow.hits:
            self.lines.append(
                f"    {special.name}{f' at SL {sl}' * (special.damage_dealt != 'none')}."
            )
        for stage, level in zip(stages, levels, strict=False):
            faces = self.roll(how.dice)
            dice = kept_dice(np.array([faces]), how.keeps, special.critical_doubles)
            row, before, hit = (
                chart_row(dice.total, special, how, False),
                hit,
                stage.rule(hit, dice),
            )
            self.lines.append(
                f"    Damage Roll at SL {level}: dice {_faces(faces)}, total {row.item()} after "
                f"modifiers, wounds {(hit.damage - before.damage).item()}."
                + " A Critical!"
                * dice.critical.item()
            )
        for stage in stages[len(levels) :]:
            assert isinstance(stage.roll, Roll)
            place = self.random.choice(len(stage.roll), 1, p=stage.roll.chances)
            hit = stage.rule(hit, take(stage.roll.results, place))
        return hit

    def changes(self, before: Melee, after: Melee) -> Iterator[str]:
        for who, was, now in (("A", before.a, after.a), ("B", before.b, after.b)):
            gained, shed = (now.states & ~was.states).item(), (was.states & ~now.states).item()
            states_in = self.bout.rules.states_in
            events = [f"is down to wounds {now.left.item()}"] * (now.left < was.left).item()
            events += [f'moves {(now.moved - was.moved).item()}"'] * (now.moved > was.moved).item()
            events += [f"is {state.name}" for state in states_in(gained).values()]
            events += [f"is no longer {state.name}" for state in states_in(shed).values()]
            if events:
                yield f"    {who} {', '.join(events)}."
        if after.apart and not before.apart:
            yield "    Contact ends."
