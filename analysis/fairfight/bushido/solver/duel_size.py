"""A duel's limits, checked from the two cards alone, before anything is built."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from fairfight.bushido.abilities.in_play import Scene, in_play
from fairfight.bushido.abilities.registry import remembered
from fairfight.bushido.abilities.values import SUPPORTING_DICE, Pool, Speed
from fairfight.bushido.cards.profile import Profile, special_costs
from fairfight.bushido.rules.blows import Bout
from fairfight.bushido.rules.duel_turn import DuelRules, boost_schedule
from fairfight.bushido.rules.fighter import MOST_POOL, Fighter, own_dice, pool_sizes, scene_of
from fairfight.bushido.rules.hit import chain
from fairfight.bushido.rules.play import Dice, dice_to_split, legal_plays
from fairfight.bushido.rules.possible_scenes import enemy_pools, own_pools, wound_levels
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, PLAIN_DEFENCE
from fairfight.bushido.solver.best_play import check_size
from fairfight.common.errors import InputError

MOST_BYTES = 10**9
_LEAST_BYTES = 300 * 10**6  # the libraries, and working arrays of a fixed size
_PLAIN_LEVELS = 9
_POOL_MOMENTS = ("attack_pool", "defence_pool", "enemy_attack_pool", "enemy_defence_pool")


class _Side(NamedTuple):
    """One model over a whole duel."""

    most_dice: int
    fewest_dice: int
    states: int  # the sets of them that it can be given
    most_plays: int
    plays: list[int]  # in each exchange, over all of those sets
    widening: int  # the most that its traits add to a margin
    rerolls: bool
    ways: int  # into which its traits may divide the rounds of one status


class _Blows(NamedTuple):
    """The different blows that one model can win."""

    kinds: int
    within_reach: int  # of its own pools
    rows: int  # about how many results their dice have


def check_duel(duel: DuelRules) -> None:
    a, b = _sides(duel)
    pool_sizes(a.most_dice, b.fewest_dice)
    pool_sizes(a.fewest_dice, b.most_dice)
    check_size(a.most_plays, b.most_plays)
    if (size := duel_bytes(duel)) > MOST_BYTES:
        raise InputError(
            f"this duel could need {size / 1e9 + 0.05:.1f} GB of memory, and the limit is "
            f"{MOST_BYTES / 1e9:g} GB; give the models fewer wounds or specials, or play fewer "
            "exchanges"
        )


def duel_bytes(duel: DuelRules) -> int:
    """The most memory that solving takes. `benchmarks/memory.py` sets it beside the real peak."""
    bout, (a, b) = duel.bout, _sides(duel)
    levels, apart = _PLAIN_LEVELS + a.widening + b.widening, 1 + duel.contact_matters
    ours, theirs = (
        _blows(model, enemy.wounds, levels, side.widening, bout.rules)
        for model, enemy, side in ((bout.a, bout.b, a), (bout.b, bout.a, b))
    )
    cells = (bout.a.wounds + 1) * (bout.b.wounds + 1)
    rounds = {
        (number % 2, *plays) for number, plays in enumerate(zip(a.plays, b.plays, strict=True))
    }
    openings = apart * sum(x * y for _, x, y in rounds) * 8 * min(levels + 2, 15) ** 2
    openings *= min(cells, a.ways * b.ways)
    dice = max(a.most_dice, b.most_dice, 0)
    rerolls = 15_000 * comb(dice + 5, 5) * (a.rerolls or b.rerolls)
    # The rest is for each pair of wounds left.
    blows = (
        a.states * b.states * (100 * (ours.kinds + theirs.kinds) + 32 * (ours.rows + theirs.rows))
    )
    if bout.sight.parts:
        blows *= _kept_for_blows(duel, on_a=True) * _kept_for_blows(duel, on_a=False)
    if "wounds" in bout.sight.parts:
        blows *= 2  # at worst, each cell has rows of its own beside the matrix
    one_round = 28 * a.most_plays * b.most_plays + 16 * ours.within_reach * theirs.within_reach
    mixes = 8 * apart * (sum(a.plays) * b.states + sum(b.plays) * a.states)
    return _LEAST_BYTES + rerolls + openings + cells * (blows + one_round + mixes)


def success_levels(duel: DuelRules) -> int:
    """No margin between two pools is this wide."""
    return _PLAIN_LEVELS + sum(side.widening for side in _sides(duel))


def _kept_for_blows(duel: DuelRules, on_a: bool) -> int:
    """How many times more states a model has, for the parts that only its abilities' blows need."""
    bout = duel.bout
    boosts = {0, *boost_schedule(bout.a if on_a else bout.b, duel.exchanges, duel.ki)}
    stands = "states" in bout.sight.parts and bout.inflictable(on_a) & bout.rules.bits(["prone"])
    return (len(boosts) if "boosts" in bout.sight.parts else 1) * (2 if stands else 1)


def state_sets(bits: int) -> list[int]:
    if bits.bit_count() > 4:
        raise InputError("in a duel, a model's specials may inflict four different states at most")
    ones = [1 << place for place in range(bits.bit_length()) if bits >> place & 1]
    return sorted(map(sum, product(*((0, one) for one in ones))))


def _sides(duel: DuelRules) -> tuple[_Side, _Side]:
    bout = duel.bout
    # Unless an ability looks about it, a card is sized once, whichever enemies it meets.
    looks = bout.sight.before_dice - {"engaged"}
    a, b = (
        _side(
            model,
            bout.inflictable(on_a),
            duel.exchanges,
            duel.ki,
            bout.rules,
            Bout(model, enemy, bout.rules, duel=True) if looks else None,
        )
        for model, enemy, on_a in ((bout.a, bout.b, True), (bout.b, bout.a, False))
    )
    return a, b


def _entering(model: Profile, states: int, boosts: int, rules: Rules) -> set[Fighter]:
    fighter = Fighter.of(model, states)
    return {each.boosted(boosts, rules) for each in (fighter, fighter.activated(rules))}


def _scenes(
    fighter: Fighter, bout: Bout | None, exchanges: int, ki: bool, rules: Rules
) -> Iterator[Scene]:
    """Every way that the fighter, as A, may meet its enemy."""
    own, enemies = [fighter], [fighter]
    if bout:
        looks, own = bout.sight.before_dice, wound_levels(fighter, bout)
        states = state_sets(bout.inflictable(on_a=False) if "states" in looks else 0)
        boosts = set(boost_schedule(bout.b, exchanges, ki and "boosts" in looks))
        entering = {
            each for at in product(states, boosts) for each in _entering(bout.b, *at, rules)
        }
        enemies = [each for enemy in entering for each in wound_levels(enemy, bout)]
    contact = {False, "engaged" in in_play(fighter.profile.traits).reads_before_dice}
    return (scene_of(a, b, rules, engaged=met) for a, b, met in product(own, enemies, contact))


class _Answers(NamedTuple):
    """What a model's traits say before the dice are rolled."""

    dice: Dice
    speed: Speed
    pools: frozenset[tuple[Pool, ...]]  # its own two and the enemy's, at each size
    shared_rerolls: int


def _answers(scene: Scene) -> _Answers:
    speaks = any(scene.voices(0, name) for name in _POOL_MOMENTS)
    sizes = range(MOST_POOL + 1) if speaks else ()
    return _Answers(
        dice_to_split(scene, 0, own_dice(scene, 0)),
        scene.ask(0, "initiative", Speed()),
        frozenset((*own_pools(scene, 0, dice), *enemy_pools(scene, 0, dice)) for dice in sizes),
        scene.ask(0, "shared_rerolls", 0),
    )


@remembered(4096)
def _side(
    model: Profile, states: int, exchanges: int, ki: bool, rules: Rules, bout: Bout | None
) -> _Side:
    schedule = boost_schedule(model, exchanges, ki)
    every, dice, most, ways = set[_Answers](), list[int](), 0, 1
    plays = dict.fromkeys(schedule, 0)
    for each, boosts in product(state_sets(states), plays):
        count = 0
        for fighter in _entering(model, each, boosts, rules):
            answers = set(map(_answers, _scenes(fighter, bout, exchanges, ki, rules)))
            for pool, forced in {answer.dice for answer in answers}:
                count = max(count, len(legal_plays(fighter, Dice(max(1, pool), forced), rules)))
                dice += [pool] * (exchanges > 1 or not each)
            every, ways = every | answers, max(ways, len(answers) if bout else 1)
        plays[boosts] += count
        most = max(most, count)
    pools = {four for answer in every for four in answer.pools}
    rerolls = any(pool.own_rerolls or pool.enemy_rerolls for four in pools for pool in four)
    return _Side(
        max(dice),
        min(dice),
        2 ** states.bit_count(),
        most,
        [plays[n] for n in schedule],
        max(map(_widening, pools), default=0) + _widening_of_shots(model, rules),
        rerolls or any(answer.shared_rerolls for answer in every),
        ways,
    )


def _widening_of_shots(model: Profile, rules: Rules) -> int:
    """No duel needs this room. But the width numbers its blows, so a seed's dice depend on it."""
    if not (limited := tuple(trait for trait in model.traits if "Ranged" in trait.scopes)):
        return 0
    shooter = Fighter.of(replace(model, traits=limited))
    return _widening((scene_of(shooter, shooter, rules, "Ranged").ask(0, "ranged_pool", Pool(1)),))


def _widening(pools: tuple[Pool, ...]) -> int:
    support = max(pool.supporting for pool in pools) - SUPPORTING_DICE
    return max(0, support) + sum(abs(pool.bonus) for pool in pools)


@lru_cache(maxsize=4096)
def _blows(model: Profile, enemy_wounds: int, levels: int, widening: int, rules: Rules) -> _Blows:
    specials = [
        PLAIN_ATTACK,
        PLAIN_DEFENCE,
        *(rules.specials[key] for key in special_costs(model, rules)),
    ]
    blows = [
        (sl, chain(special, sl))
        for special in specials
        for sl in range(1 if special.damage_dealt == "none" else levels)
    ]
    # Damage beyond the enemy's wounds is all one result.
    spreads = (
        min(6 * len(sls), max(0, enemy_wounds + 3 * len(sls) - sum(sls))) for _, sls in blows
    )
    reach = _PLAIN_LEVELS + widening
    return _Blows(
        len(blows) + 1,
        sum(sl < reach for sl, _ in blows),
        sum(1 + min(spread, enemy_wounds) for spread in spreads),
    )
