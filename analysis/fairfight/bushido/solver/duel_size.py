"""A duel's limits, checked from the two cards alone, before anything is built."""

from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.rules.bout import Bout
from fairfight.bushido.rules.fighter import Fighter, pool_sizes
from fairfight.bushido.rules.hit import chain
from fairfight.bushido.rules.play import legal_plays
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, PLAIN_DEFENCE
from fairfight.bushido.solver.best_play import check_size
from fairfight.common.errors import InputError

EXCHANGES_A_TURN = 2
MOST_BYTES = 10**9
_LEAST_BYTES = 300 * 10**6  # the libraries, and working arrays of a fixed size
_PLAIN_LEVELS = 9


class _Side(NamedTuple):
    """One model over a whole duel."""

    strongest: Fighter
    weakest: Fighter
    states: int  # the sets of them that it can be given
    most_plays: int
    plays: list[int]  # in each exchange, over all of those sets


class _Blows(NamedTuple):
    """The different blows that one model can win."""

    kinds: int
    within_reach: int  # of its own pools
    rows: int  # about how many results their dice have


def check_duel(bout: Bout, exchanges: int, ki: bool) -> None:
    a, b = _sides(bout, exchanges, ki)
    pool_sizes(a.strongest, b.weakest, bout.rules)
    pool_sizes(a.weakest, b.strongest, bout.rules)
    check_size(a.most_plays, b.most_plays)
    if (size := duel_bytes(bout, exchanges, ki)) > MOST_BYTES:
        raise InputError(
            f"this duel could need {size / 1e9 + 0.05:.1f} GB of memory, and the limit is "
            f"{MOST_BYTES / 1e9:g} GB; give the models fewer wounds or specials, or play fewer "
            "exchanges"
        )


def duel_bytes(bout: Bout, exchanges: int, ki: bool) -> int:
    """The most memory that solving takes. `benchmarks/memory.py` sets it beside the real peak."""
    (a, b), levels = _sides(bout, exchanges, ki), success_levels(bout)
    ours, theirs = (
        _blows(model, enemy.wounds, levels, bout.rules)
        for model, enemy in ((bout.a, bout.b), (bout.b, bout.a))
    )
    apart = 1 + (bout.a._has("Reach") or bout.b._has("Reach"))
    rounds = {
        (number % 2, *plays) for number, plays in enumerate(zip(a.plays, b.plays, strict=True))
    }
    openings = apart * sum(x * y for _, x, y in rounds) * 8 * min(levels + 2, 15) ** 2
    dice = max(a.strongest.dice(bout.rules), b.strongest.dice(bout.rules), 0)
    rerolls = 15_000 * comb(dice + 5, 5) * (_rerolls(bout.a) or _rerolls(bout.b))
    # The rest is for each pair of wounds left.
    blows = (
        a.states * b.states * (100 * (ours.kinds + theirs.kinds) + 32 * (ours.rows + theirs.rows))
    )
    one_round = 28 * a.most_plays * b.most_plays + 16 * ours.within_reach * theirs.within_reach
    mixes = 8 * apart * (sum(a.plays) * b.states + sum(b.plays) * a.states)
    cells = (bout.a.wounds + 1) * (bout.b.wounds + 1)
    return _LEAST_BYTES + rerolls + openings + cells * (blows + one_round + mixes)


def success_levels(bout: Bout) -> int:
    """No margin between two pools is this wide."""
    return _PLAIN_LEVELS + _widening(bout.a) + _widening(bout.b)


@lru_cache(maxsize=4096)
def _widening(model: Profile) -> int:
    return sum(
        abs(int(trait.value or 0)) * max(1, len(trait.scopes))
        for trait in model.traits
        if trait.name in ("Adept", "Brutal", "Parry")
    )


def _rerolls(model: Profile) -> bool:
    return any(trait.name in ("Prowess", "Dodge", "Feint") for trait in model.traits)


def boost_schedule(model: Profile, exchanges: int, ki: bool) -> list[int]:
    """It gains its Ki each turn, up to its cap, and buys every Melee die that it can."""
    boosts, tokens = [], 0
    for number in range(exchanges):
        if number % EXCHANGES_A_TURN == 0:
            tokens = min(tokens + model.ki, model.ki_cap)
        boosts.append(min(tokens // model.boost, model.melee) if ki and model.boost else 0)
        tokens -= boosts[-1] * model.boost
    return boosts


def state_sets(bits: int) -> list[int]:
    if bits.bit_count() > 4:
        raise InputError("in a duel, a model's specials may inflict four different states at most")
    ones = [1 << place for place in range(bits.bit_length()) if bits >> place & 1]
    return sorted(map(sum, product(*((0, one) for one in ones))))


def _sides(bout: Bout, exchanges: int, ki: bool) -> tuple[_Side, _Side]:
    return (
        _side(bout.a, bout.inflictable(on_a=True), exchanges, ki, bout.rules),
        _side(bout.b, bout.inflictable(on_a=False), exchanges, ki, bout.rules),
    )


@lru_cache(maxsize=4096)
def _side(model: Profile, states: int, exchanges: int, ki: bool, rules: Rules) -> _Side:
    schedule = boost_schedule(model, exchanges, ki)
    every, most, plays = [], 0, dict.fromkeys(schedule, 0)
    for each, boosts in product(state_sets(states), plays):
        fighters = [
            fighter._replace(boosts=min(boosts, fighter.most_boosts(rules)))
            for fighter in {Fighter(model, each), Fighter(model, each).activated(rules)}
        ]
        count = max(len(legal_plays(f, max(1, f.dice(rules)), rules)) for f in fighters)
        plays[boosts] += count
        most = max(most, count)
        every += fighters if exchanges > 1 or not each else []
    every.sort(key=lambda fighter: fighter.dice(rules))
    return _Side(every[-1], every[0], 2 ** states.bit_count(), most, [plays[n] for n in schedule])


@lru_cache(maxsize=4096)
def _blows(model: Profile, enemy_wounds: int, levels: int, rules: Rules) -> _Blows:
    specials = [PLAIN_ATTACK, PLAIN_DEFENCE, *(rules.specials[key] for key in model._costs(rules))]
    blows = [
        (sl, chain(special, sl))
        for special in specials
        for sl in range(1 if special.damage_dealt == "none" else levels)
    ]
    # Damage beyond the enemy's wounds is all one result.
    spreads = (
        min(6 * len(sls), max(0, enemy_wounds + 3 * len(sls) - sum(sls))) for _, sls in blows
    )
    reach = _PLAIN_LEVELS + _widening(model)
    return _Blows(
        len(blows) + 1,
        sum(sl < reach for sl, _ in blows),
        sum(1 + min(spread, enemy_wounds) for spread in spreads),
    )
