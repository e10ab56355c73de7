"""A duel's limits, checked from the two cards alone, before anything is built."""

from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

from fairfight.bushido.abilities.in_play import Scene, in_play
from fairfight.bushido.abilities.registry import remembered
from fairfight.bushido.abilities.state import FighterState
from fairfight.bushido.abilities.values import SUPPORTING_DICE, Pool, Speed
from fairfight.bushido.cards.profile import Profile, special_costs
from fairfight.bushido.rules.blows import Bout
from fairfight.bushido.rules.duel_turn import Duellist, DuelRules
from fairfight.bushido.rules.fighter import MOST_POOL, Fighter, own_dice, pool_sizes, scene_of
from fairfight.bushido.rules.hit import chain
from fairfight.bushido.rules.play import Dice, dice_to_split, legal_plays
from fairfight.bushido.rules.possible_scenes import enemy_pools, own_pools, wound_levels
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK, PLAIN_DEFENCE
from fairfight.bushido.solver.best_play import check_size
from fairfight.bushido.solver.reachable import reachable
from fairfight.common.errors import InputError

MOST_BYTES = 10**9
_LEAST_BYTES = 300 * 10**6  # the libraries, and working arrays of a fixed size
_PLAIN_LEVELS = 9
_POOL_MOMENTS = ("attack_pool", "defence_pool", "enemy_attack_pool", "enemy_defence_pool")


class _Side(NamedTuple):
    """One model over a whole duel."""

    most_dice: int
    fewest_dice: int
    states: int  # that it can reach
    beginnings: int  # those of them that an exchange can begin in
    most_plays: int
    plays: list[int]  # in each exchange, over all of its beginnings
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
    pairs = a.states * b.states
    blows = pairs * (100 * (ours.kinds + theirs.kinds) + 32 * (ours.rows + theirs.rows))
    if "wounds" in bout.sight.parts:
        blows *= 2  # at worst, each cell has rows of its own beside the matrix
    one_round = 28 * a.most_plays * b.most_plays + 16 * ours.within_reach * theirs.within_reach
    mixes = 8 * apart * (sum(a.plays) * b.beginnings + sum(b.plays) * a.beginnings)
    # The table of which status leads to which is gone before the others are built.
    links = 2 * (4 * pairs) ** 2 * (ours.kinds + theirs.kinds)
    return _LEAST_BYTES + rerolls + openings + max(links, cells * (blows + one_round + mixes))


def success_levels(duel: DuelRules) -> int:
    """No margin between two pools is this wide."""
    return _PLAIN_LEVELS + sum(side.widening for side in _sides(duel))


def _sides(duel: DuelRules) -> tuple[_Side, _Side]:
    # Unless an ability looks about it, a card is sized once, whichever enemies it meets.
    looks = duel.bout.sight.before_dice - {"engaged"}
    a, b = duel.models
    return (_side(a, b), _side(b, a)) if looks else (_side(a), _side(b))


def _entering(model: Duellist, state: FighterState, number: int) -> set[Fighter]:
    return set(model.either_way(state._replace(wounds=model.card.wounds), number))


def _as_seen(enemy: Duellist, bout: Bout) -> tuple[Fighter, ...]:
    """The enemy in each state that abilities can tell apart before the dice."""
    starts = product(reachable(enemy).beginnings, set(enemy.first_alike))
    looks = [part for part in FighterState._fields if part in bout.sight.before_dice]
    unlike = {
        tuple(getattr(each.state, part) for part in looks): each
        for start in starts
        for each in _entering(enemy, *start)
    }
    return tuple(each for fighter in unlike.values() for each in wound_levels(fighter, bout))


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
def _meeting(
    fighter: Fighter, rules: Rules, bout: Bout | None, enemies: tuple[Fighter, ...]
) -> tuple[set[_Answers], int]:
    """What its traits say in every way that it, as A, may meet the enemy; and its most plays."""
    pairs = product(wound_levels(fighter, bout), enemies) if bout else [(fighter, fighter)]
    contact = {False, "engaged" in in_play(fighter.profile.traits).reads_before_dice}
    answers = {_answers(scene_of(a, b, rules, engaged=met)) for a, b in pairs for met in contact}
    dice = {Dice(max(1, answer.dice.pool), answer.dice.forced) for answer in answers}
    return answers, max(len(legal_plays(fighter, each, rules)) for each in dice)


@remembered(4096)
def _side(model: Duellist, enemy: Duellist | None = None) -> _Side:
    bout = Bout(model.card, enemy.card, model.rules, duel=True) if enemy else None
    states, enemies = reachable(model), _as_seen(enemy, bout) if enemy and bout else ()
    every, most, ways = set[_Answers](), 0, 1
    plays = dict.fromkeys(model.first_alike, 0)
    for state, number in product(states.beginnings, plays):
        count = 0
        for fighter in _entering(model, state, number):
            answers, legal = _meeting(fighter, model.rules, bout, enemies)
            count = max(count, legal)
            every, ways = every | answers, max(ways, len(answers) if enemy else 1)
        plays[number] += count
        most = max(most, count)
    dice = [answer.dice.pool for answer in every]
    pools = {four for answer in every for four in answer.pools}
    rerolls = any(pool.own_rerolls or pool.enemy_rerolls for four in pools for pool in four)
    return _Side(
        max(dice),
        min(dice),
        len(states.every),
        len(states.beginnings),
        most,
        [plays[n] for n in model.first_alike],
        max(map(_widening, pools), default=0),
        rerolls or any(answer.shared_rerolls for answer in every),
        ways,
    )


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
