"""Duels and contests between the cards of some catalogues, with best-play Ki. Linux only."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import fairfight as ff
from fairfight.bushido import Contest, Duel, Profile
from fairfight.bushido.rules.declaring import CHOICES
from fairfight.bushido.scenarios import contest, duel
from measuring import Row, peak_bytes

DUELS, CONTESTS, SMALL_DUELS, SMALL_CONTESTS, LARGEST_CARDS = 101, 41, 40, 12, 5
SPARRING = "melee 3, wounds 6, ki 2/6, boost 3, Fear (4), Combo Attack (1), Push Defence (0)"
Pair = tuple[Profile, Profile | str]


class Solved(NamedTuple):
    megabytes: float
    seconds: float
    score: float
    choices: str
    names: str


def solve(kind: type, a: Profile, b: Profile | str, settings: dict[str, object]) -> Solved:
    start, fight = time.perf_counter(), kind(a, b, ki="best", **settings)
    score, seconds = ff.exact(fight).mean("score"), time.perf_counter() - start
    peak = peak_bytes() / 1e6
    choices = (duel if kind is Duel else contest).rules_of(fight).choices
    return Solved(peak, seconds, score, choices, f"{fight.a.name} and {fight.b.name}")


def each_alone(kind: type, pairs: Sequence[Pair], **settings: object) -> list[Solved]:
    """One at a time, each in a new process that has the libraries and none of the others' work."""
    context = multiprocessing.get_context("forkserver")
    solvers = (f"fairfight.bushido.solver.{name}" for name in ("playout", "contest.playout"))
    context.set_forkserver_preload([__name__, "pandas", *solvers])
    with context.Pool(1, maxtasksperchild=1) as fresh:
        return fresh.starmap(solve, [(kind, *pair, settings) for pair in pairs], chunksize=1)


def typical(name: str, found: list[Solved], most_seconds: float) -> Row:
    seconds, levels = sorted(each.seconds for each in found), Counter(e.choices for e in found)
    ki = ", ".join(f"`{level}` {levels[level]}" for level in CHOICES if levels[level])
    spread = f"9 in 10 under {seconds[len(found) * 9 // 10]:.1f} s; Ki: {ki}"
    measured = f"the median of {len(found)} pairs; {spread}"
    return Row(name, measured, median(seconds), " s", at_most=most_seconds)


def worst(name: str, found: list[Solved]) -> Row:
    slowest = f"the slowest took {max(each.seconds for each in found):.0f} s"
    return Row(
        name,
        f"peak memory, for {max(found).names}; {slowest}",
        max(found).megabytes,
        " MB",
        at_most=500,
    )


def errors(kind: type, pairs: Sequence[Pair], found: list[Solved], most: int) -> Iterator[Row]:
    """What each limit on Ki does to the score, where a card has a feat and none was needed."""
    both = zip(pairs, found, strict=True)
    small = [(pair, own) for pair, own in both if own.choices == "all" and has_a_feat(pair)][:most]
    for choices in list(CHOICES)[1:]:
        cut = each_alone(kind, [pair for pair, _ in small], ki_choices=choices)
        off = [100 * abs(each.score - own.score) for each, (_, own) in zip(cut, small, strict=True)]
        measured = f"the mean error of score in {len(small)} pairs; the worst {max(off):.1f}"
        name = f"a {kind.__name__.lower()}'s Ki limited to `{choices}`"
        yield Row(name, measured, round(mean(off), 2), " points")


def has_a_feat(pair: Pair) -> bool:
    return any(feat.cost for card in pair for feat in card.feats)


def rows(catalogues: Sequence[Path]) -> Iterator[Row]:
    if not (cards := [card for path in catalogues for card in ff.read_roster(path).values()]):
        return
    draw = random.Random(1)
    pairs = [tuple(draw.sample(cards, 2)) for _ in range(DUELS)]
    duels = each_alone(Duel, pairs)
    yield typical("a duel of two real cards", duels, 1)
    contests = each_alone(Contest, pairs[:CONTESTS])
    yield typical("a contest of two real cards", contests, 3)
    yield worst("the worst of those contests", contests)
    yield from errors(Duel, pairs, duels, SMALL_DUELS)
    yield from errors(Contest, pairs[:CONTESTS], contests, SMALL_CONTESTS)

    sizes = each_alone(Duel, [(card, SPARRING) for card in cards])
    ranked = sorted(zip(sizes, cards, strict=True), key=lambda each: -each[0].megabytes)
    largest = combinations_with_replacement([card for _, card in ranked[:LARGEST_CARDS]], 2)
    name = f"the worst of those duels, and of all between the {LARGEST_CARDS} largest cards"
    yield worst(name, [*duels, *each_alone(Duel, list(largest))])
