"""A batch of fairfight's fights, and each of them in plain Python on the same dice.

Whatever a character chooses to use in fairfight, it also uses in plain Python. So this checks how
each choice is played, and that it is allowed, but not that it is wise.
"""

import random
from collections import defaultdict
from unittest.mock import patch

import numpy as np
from scipy.stats import chi2_contingency

import slow_fights
from fairfight.savage.fight import casting, choosing, mortality, order, rounds
from fairfight.savage.fight.combatants import die_with
from fairfight.savage.fight.dice import ToldDice
from fairfight.savage.fight.mechanic import measure
from fairfight.savage.fight.state import FightState
from fairfight.savage.rules.table import result_of
from fairfight.savage.rules.trait import trait_total
from slow_powers import Use
from slow_savage import ace


class Stream:
    """One fight's dice, which counts them."""

    def __init__(self, seed):
        self._uniform, self.rolled = random.Random(seed).random, 0

    def place(self, among):
        self.rolled += 1
        return int(self._uniform() * among)

    def d(self, sides):
        return self.place(sides) + 1


class EachFightsDice:
    def __init__(self, lineup, seeds):
        self.lineup, self.streams = lineup, [Stream(seed) for seed in seeds]

    def _each(self, me, roll, *columns):
        columns = (np.broadcast_to(each, me.size).tolist() for each in columns)
        return np.array(list(map(roll, [self.streams[f] for f in me.fight], *columns)), int)

    @staticmethod
    def _one(stream, sides, aces=True):
        if not (die := die_with(sides)).sides:
            return die.modifier
        return ace(stream.d, sides) if aces else stream.d(sides)

    def new_round(self, number):
        pass

    def card(self, me, left):
        return self._each(me, Stream.place, left)

    def plain(self, me, sides):
        return self._each(me, Stream.d, sides)

    def single(self, me, sides, aces=True):
        return self._each(me, self._one, sides, aces)

    def trait(self, me, sides):
        first, wild = self.single(me, sides), self.lineup.wild_card[me.who]
        second = self._each(
            me, lambda s, needed, aces: needed and self._one(s, 6, aces), wild | (first == 1), wild
        )
        return trait_total(first, second, wild)

    def damage(self, me, dice, raised):
        def roll(stream, place, up):
            return sum(ace(stream.d, n) for n in self.lineup.arms.damage_dice[place].rolled(up))

        return self._each(me, roll, dice, raised)

    def table(self, me):
        return result_of(self._each(me, lambda s: s.d(6) + s.d(6)), self.lineup.rules)


class Echo(slow_fights.Fight):
    """`choices` are by round, combatant, moment of its turn and dice rolled so far."""

    def __init__(self, encounter, all_sheets, seed, choices):
        self.stream, self.choices = Stream(seed), choices
        super().__init__(encounter, all_sheets, self.stream.d, self.stream.place, True, Echo.echo)

    def echo(self, one, when):
        if made := self.choices.get((self.round, one.place, when, self.stream.rolled)):
            use = made.pop(0)
            return use and use._replace(targets=[self.everyone[place] for place in use.targets])
        return None


def play_in_fairfight(lineup, seeds):
    """The state after the fights, their metrics, and the choices that were made in each."""
    dice, choices, latest = EachFightsDice(lineup, seeds), [defaultdict(list) for _ in seeds], {}
    use_best, use = choosing.use_best, casting.use

    def choosing_now(state, me, when, penalty):
        for fight, who in zip(me.fight.tolist(), me.who.tolist(), strict=True):
            latest[fight] = choices[fight][state.round, who, when, dice.streams[fight].rolled]
            latest[fight].append(None)
        return use_best(state, me, when, penalty)

    def using(state, me, action, place, chosen, penalty, buys):
        for fight, row, buy in zip(me.fight, chosen, buys, strict=True):
            targets = row.nonzero()[0].tolist()
            latest[fight][-1] = Use(action.name, action.choice, action.modifiers, targets, buy)
        use(state, me, action, place, chosen, penalty, buys)

    state = FightState(lineup, len(seeds), dice, tallied=True)
    with (
        patch.object(choosing, "use_best", choosing_now),
        patch.object(casting, "use", using),
        patch.object(order, "_MANY_FIGHTS", len(seeds) // 2),  # so that both ways are played
    ):
        rounds.play(state)
    check_books(state)
    metrics = {name: column.tolist() for name, column in measure(state).items()}
    mortality.aftermath(state)
    return state, metrics, choices


def by_fight(state, column):
    return state.layout.grid(column).T[: len(state.over)]


def as_set(chosen):
    return sum(2**who for who in chosen.nonzero()[0].tolist())


def check_books(state):
    """What is counted as the fights go is what can be counted at their end."""
    lineup, out = state.lineup, by_fight(state, state.condition.out)
    standing = np.array([(~out & lineup.counts & (lineup.side == n)).sum(axis=1) for n in (0, 1)])
    assert standing.tolist() == [state.standing(side).tolist() for side in (0, 1)]
    assert standing.any(axis=0).all(), "both sides won"
    assert (state.over == ~standing.all(axis=0)).all()
    assert state.present.tolist() == list(map(as_set, ~out))
    at = by_fight(state, state.condition.melee_target)[:, :, None] == np.arange(lineup.nobody)
    attackers = at.sum(axis=1)
    assert (attackers == by_fight(state, state.condition.attackers)[:, :-1]).all()
    by = by_fight(state, state.condition.attacked_by)[:, :-1]
    assert by.tolist() == [list(map(as_set, each.T)) for each in at]
    everyone = state.layout.places(np.arange(len(out)), 0)
    for least in range(1, lineup.width):
        crowded = state.engagements.crowded(everyone, least)
        assert crowded.tolist() == list(map(as_set, attackers >= least))
    assert not (state.condition.dead & ~state.condition.out).any()
    assert min(state.condition.power_points.min(), state.condition.bennies.min()) >= 0


def assert_alike(one, other):
    """Two samples come from one distribution. Rare outcomes are pooled."""
    share = min(one.total(), other.total()) / (one.total() + other.total())
    common = [key for key, count in (one + other).items() if count * share >= 10]
    table = np.array([[*(each[key] for key in common), each.total()] for each in (one, other)])
    table[:, -1] -= table[:, :-1].sum(axis=1)
    assert chi2_contingency(table[:, table.sum(axis=0) > 0]).pvalue > 1e-4


def log_of(lineup, seed):
    stream = Stream(seed)
    state = FightState(lineup, 1, ToldDice(lineup, stream.d, stream.place), tallied=True)
    rounds.play(state)
    return "\n".join(state.lines)


def sheets_for(encounter, lineup):
    all_sheets = slow_fights.sheets(encounter)
    for sheet, repertoire in zip(all_sheets, lineup.plans.repertoires, strict=True):
        sheet.chooses = bool(repertoire.options)
    return all_sheets


def assert_same_on_the_same_dice(encounter, seeds):
    """Gives the names of what was used."""
    all_sheets = sheets_for(encounter, lineup := encounter._lineup())
    state, metrics, choices = play_in_fairfight(lineup, seeds)
    used = {use.name for each in choices for made in each.values() for use in made if use}
    befell = state.tallies | {"falls": state.tallies["falls"] > 0, "dies": state.condition.dead}
    for fight, seed in enumerate(seeds):
        plain = Echo(encounter, all_sheets, seed, choices[fight])
        expected = plain.play() | plain.by_character() | {"dice": plain.stream.rolled}
        found = {name: column[fight] for name, column in metrics.items()}
        found |= {n: by_fight(state, c)[fight, : lineup.nobody].tolist() for n, c in befell.items()}
        found["dice"] = state.dice.streams[fight].rolled
        assert found == expected, f"seed {seed}\n{log_of(lineup, seed)}"
    return used
