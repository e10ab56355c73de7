"""Exchanges as a competent icepool user would write them. Each gives the mean wounds to B and A.

Whatever recurs is memoised, and dice are collapsed as early as the rules allow. In those with
re-rolls, A plays 3/2 and B plays 2/3, and each has 7 wounds, Dodge (1), Feint (1) and Prowess.
"""

from functools import cache

from icepool import Die, d6
from icepool import map as map_dice

OFFSET = {2: -3, 3: -2, 4: -1, 5: -1, 6: 0, 7: 0, 8: 0, 9: 1, 10: 1, 11: 2, 12: 3}
WOUNDS = 7
OWN, ENEMY = max, min

Roll = tuple[int, ...]


def _result(roll: Roll) -> tuple[int, int]:
    kept = [die for die in roll if die > 1]
    return (max(kept) + min(len(kept) - 1, 2) if kept else 0), len(kept)


@cache
def _choose(roll: Roll, choosers: tuple) -> tuple[tuple[float, ...], list[Roll]]:
    """The expected result, and the rolls that follow the first chooser's re-roll of one die."""
    if not choosers:
        return _result(roll), [roll]
    options = []
    for place in [None, *map(roll.index, sorted(set(roll)))]:
        rest = roll if place is None else roll[:place] + roll[place + 1 :]
        rolls = [roll] if place is None else [tuple(sorted((*rest, new))) for new in range(1, 7)]
        ends = [_choose(each, choosers[1:])[0] for each in rolls]
        worth = tuple(round(sum(part) / len(ends), 11) for part in zip(*ends, strict=True))
        options.append((worth, rolls))
    return choosers[0](options, key=lambda option: option[0])


@cache
def _ending(roll: Roll, choosers: tuple) -> Die:
    if not choosers:
        return Die([_result(roll)])
    return Die([_ending(each, choosers[1:]) for each in _choose(roll, choosers)[1]])


def _blows(a_lead: int, b_lead: int, more_dice: int) -> tuple[int, int]:
    """Each side's SL, or -1 for a miss."""
    a_hits, b_hits = (a_lead, more_dice) >= (0, 0), (b_lead, -more_dice) > (0, 0)
    return a_lead if a_hits else -1, b_lead if b_hits else -1


@cache
def _wounds(sl: int) -> Die:
    return (2 @ d6).map(OFFSET).map(lambda offset: 0 if sl < 0 else sl + offset).clip(0, WOUNDS)


def _means(blows: Die) -> tuple[float, float]:
    def strike(a_sl: int, b_sl: int) -> Die:
        return map_dice(lambda b, a: (b, a * (b < WOUNDS)), _wounds(a_sl), _wounds(b_sl))

    both = blows.map(strike, star=True)
    return float(both.marginals[0].mean()), float(both.marginals[1].mean())


def prowess_by_pool() -> tuple[float, float]:
    """With Prowess [Attack] (1) and [Defence] (1), the four pools are independent."""

    def pool(dice: int, *choosers: object) -> Die:
        return d6.pool(dice).expand().map(lambda roll: _ending(roll, choosers), star=False)

    def lead(attack: Die, defence: Die) -> Die:
        return map_dice(lambda a, d: (a[0] - d[0], a[1] - d[1]), attack, defence, star=False)

    a = lead(pool(3, ENEMY, OWN), pool(3, OWN, ENEMY))
    b = lead(pool(2, OWN, ENEMY), pool(2, ENEMY, OWN))
    return _means(map_dice(lambda a, b: _blows(a[0], b[0], a[1] - b[1]), a, b, star=False))


def prowess_in_melee() -> tuple[float, float]:
    """With Prowess [Melee] (1), a model's two pools share a re-roll."""

    @cache
    def after(roll: Roll, choosers: tuple) -> Die:
        return _ending(roll, choosers).simplify()

    def model(attack: int, defence: int, has_initiative: bool) -> Die:
        later = () if has_initiative else (ENEMY,)

        def pool(dice: int) -> Die:
            rolls = d6.pool(dice).expand()
            if not has_initiative:
                return rolls
            return rolls.map(lambda roll: Die(_choose(roll, (ENEMY,))[1]), star=False)

        def share(one: Roll, other: Roll) -> Die:
            def worth(way: tuple) -> tuple[float, ...]:
                ends = _choose(one, way[0])[0], _choose(other, way[1])[0]
                return tuple(round(a + d, 9) for a, d in zip(*ends, strict=True))

            way = max([(later, (OWN, *later)), ((OWN, *later), later)], key=worth)
            return both(after(one, way[0]), after(other, way[1]))

        return map_dice(share, pool(attack), pool(defence), star=False)

    @cache
    def both(attack: Die, defence: Die) -> Die:
        return map_dice(lambda a, d: (a[0], d[0], a[1] + d[1]), attack, defence, star=False)

    def blows(a: Roll, b: Roll) -> tuple[int, int]:
        return _blows(a[0] - b[1], b[0] - a[1], a[2] - b[2])

    return _means(map_dice(blows, model(3, 2, True), model(2, 3, False), star=False))


@cache
def _plain_pool(dice: int) -> Die:
    return d6.pool(dice).expand().map(_result, star=False)


@cache
def _plain_blows(a_attack: int, b_attack: int) -> Die:
    def lead(attack: int) -> Die:
        pools = _plain_pool(attack), _plain_pool(1)
        return map_dice(lambda a, d: (a[0] - d[0], a[1] - d[1]), *pools, star=False)

    leads = lead(a_attack), lead(b_attack)
    return map_dice(lambda a, b: _blows(a[0], b[0], a[1] - b[1]), *leads, star=False)


@cache
def _combo(sl: int, armour: int) -> Die:
    if sl < 0:
        return Die([0])
    roll = (2 @ d6 - armour).map(lambda total: max(0, sl + OFFSET[max(total, 2)]))
    return roll + _combo(sl - 2, armour)


@cache
def _critical(sl: int) -> Die:
    return map_dice(lambda x, y: 6 if x == y else min(6, max(0, sl + OFFSET[x + y])), d6, d6)


@cache
def _both_blows(a_sl: int, b_sl: int, armour: int, wounds: int) -> Die:
    to_a = _critical(b_sl) if b_sl >= 0 else Die([0])
    to_b = _combo(a_sl, armour).clip(0, wounds)
    return map_dice(lambda b, a: (b, a * (b < wounds)), to_b, to_a)


def combo_against_critical(a_melee: int, b_melee: int, armour: int, wounds: int) -> list[float]:
    """Each keeps one die for defence. The Armour and wounds are B's; A has 6."""
    blows = _plain_blows(a_melee - 1, b_melee - 1)
    both = blows.map(lambda a_sl, b_sl: _both_blows(a_sl, b_sl, armour, wounds), star=True)
    return [float(both.marginals[side].mean()) for side in (0, 1)]
