"""One duel told die by die, through the same rules and strategies as the tables."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.abilities.values import Pool
from fairfight.bushido.rules.blows import Melee, melee_of
from fairfight.bushido.rules.exchange_setup import Setup
from fairfight.bushido.rules.hit import Hit, chain, chart_row, hit_stages, kept_dice
from fairfight.bushido.rules.openings import blows_for
from fairfight.bushido.rules.play import Play
from fairfight.bushido.rules.pools import BothPools, attacks_share, plan_rerolls, pool_result
from fairfight.bushido.rules.special_table import Blow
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


def _rerolled_by(setup: Setup, side: int, pool: str, dice: int, by: str) -> str:
    """The names of the traits that gave a re-roll."""
    if by == "shared":
        found = setup.scene.who_changes(side, "shared_rerolls", 0)
    elif by == "own":
        found = setup.scene.who_changes(side, f"{pool}_pool", Pool(dice), "own_rerolls")
    else:
        found = setup.scene.who_changes(1 - side, f"enemy_{pool}_pool", Pool(dice), "enemy_rerolls")
    return " and ".join(dict.fromkeys(ability.name for ability in found))


class _Teller:
    def __init__(self, solved: SolvedDuel, random: np.random.Generator) -> None:
        self.solved, self.random, self.bout = solved, random, solved.tables.bout
        self.lines: list[str] = []

    def roll(self, count: int) -> list[int]:
        return sorted(self.random.integers(1, 7, count).tolist(), reverse=True)

    def duel(self) -> None:
        tables, (status, cell) = self.solved.tables, self.solved.tables.start
        for number, choices in enumerate(self.solved.choices):
            _, each, mixes, _ = next(
                c for c in choices if c.status == status and cell in c.round.cells
            )
            setup, living = tables.setup(number, status, cell), each.cells.searchsorted(cell)
            active, first = (
                "A" if is_a else "B" for is_a in (setup.a_is_active, setup.a_strikes_first)
            )
            self.lines += ["", f"Exchange {number + 1}: {active} is active, {first} strikes first."]
            lefts, plays = (tables.a_left[cell], tables.b_left[cell]), []
            for side, fighter in enumerate(setup.fighters):
                mix = mixes[side][living]
                place = self.random.choice(len(mix), p=mix)
                plays.append(each.plays[side][place])
                how = [
                    f"wounds {lefts[side]}",
                    *(s.name for s in self.bout.rules.states_in(fighter.states).values()),
                ]
                how += [f"boosted {fighter.state.boosts}"] * bool(fighter.state.boosts) + [
                    f"pool {setup.pools[side]}"
                ]
                self.lines.append(
                    f"  {'AB'[side]} ({', '.join(how)}) plays {plays[-1]} "
                    f"({mix[place]:.0%} of its mix)."
                )
            start = melee_of(*tables.duel.in_blows(setup))
            end = self.exchange(setup, plays, start)
            a, b = (FighterState(*(part.item() for part in fate.state)) for fate in (end.a, end.b))
            cell = tables.cell(a.wounds, b.wounds).item()
            status = tables.after_exchange(number)[tables.place_of(a, b, end.apart.item())]
            if not tables.alive[cell]:
                self.lines += [
                    "",
                    f"{'A' if tables.a_left[cell] else 'B'} wins in exchange {number + 1}.",
                ]
                return
        self.lines += ["", "Both still stand: a draw."]

    def exchange(self, setup: Setup, plays: list[Play], melee: Melee) -> Melee:
        order = (0, 1) if setup.a_strikes_first else (1, 0)
        pools = self.pools(setup, plays, order)
        contest = setup.contest([[play] for play in plays])
        margins = contest.margins(*pools)
        blows = [
            Blow(*map(np.ravel, blows_for(contest.table, side == 0, margins[side], contest.plays)))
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
        rules = [setup.hand(side, *play[:2]) for side, play in enumerate(plays)]
        plans = [[plan_rerolls(pool, *own[2:]) for pool in own[:2]] for own in rules]
        dice = [[self.roll(pool.dice) for pool in own[:2]] for own in rules]
        for who, faces in zip("AB", dice, strict=True):
            self.lines.append("  {} rolls attack {}; defence {}.".format(who, *map(_faces, faces)))

        def reroll(side: int, choices: list[Reroll], by: str) -> None:
            for pool, choice in enumerate(choices):
                kept = choice.keeps(dice[side][pool])
                if thrown := list((Counter(dice[side][pool]) - Counter(kept)).elements()):
                    new, name = self.roll(len(thrown)), ("attack", "defence")[pool]
                    dice[side][pool] = sorted(kept + new, reverse=True)
                    trait = _rerolled_by(setup, side, name, rules[side][:2][pool].dice, by)
                    self.lines.append(
                        f"    {trait} re-rolls {'AB'[side]}'s {name} "
                        f"{_faces(thrown)} into {_faces(new)}."
                    )

        def own_rerolls(side: int) -> None:
            attack, defence = plans[side]
            share = attacks_share(attack, defence)[tuple(map(place_of, dice[side]))]
            reroll(side, [attack.shared[share], defence.shared[-1 - share]], "shared")
            reroll(side, [attack.own, defence.own], "own")

        first, second = order
        reroll(first, [plan.enemy_first for plan in plans[first]], "enemy")
        own_rerolls(second)
        reroll(second, [plan.enemy_last for plan in plans[second]], "enemy")
        own_rerolls(first)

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
        lands, by_a, place, sl, charging, *seen = (
            key.item() for key in self.bout.what_is_rolled(melee)
        )
        hit, special = filled(Hit(), 1), self.bout.table.specials[place]
        if not lands:
            return hit
        how, levels = self.bout.wounding(by_a, charging, tuple(seen)), chain(special, sl)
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
