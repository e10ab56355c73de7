"""A duel of Combo against Critical Strike in plain Python, under strategies that it is given."""

import random

OFFSET = (0, 0, -3, -2, -1, -1, 0, 0, 0, 1, 1, 2, 3)
WOUNDS = 7

Play = tuple[int, int, bool]  # attack dice, defence dice, and whether it uses its special
# By exchange, side and both models' wounds: the plays, and their running chances.
Strategies = dict[tuple[int, int, int, int], tuple[list[Play], list[float]]]


def _pool(rng: random.Random, dice: int) -> tuple[int, int]:
    kept = [face for _ in range(dice) if (face := int(rng.random() * 6) + 1) > 1]
    return (max(kept) + min(len(kept) - 1, 2) if kept else 0), len(kept)


def _wounds(rng: random.Random, sl: int, combo: bool, critical: bool) -> int:
    wounds = 0
    for level in range(sl, -1, -2) if combo else (sl,):
        one, other = int(rng.random() * 6) + 1, int(rng.random() * 6) + 1
        if critical and one == other:
            return WOUNDS
        wounds += max(0, level + OFFSET[one + other])
    return wounds


def duel(rng: random.Random, strategies: Strategies, exchanges: int = 12) -> int:
    """A's wounds left, less B's."""
    left = [WOUNDS, WOUNDS]
    for number in range(exchanges):
        plays, attack, defence, dice = [], [], [], []
        for side in (0, 1):
            options, chances = strategies[number, side, left[0], left[1]]
            plays.append(play := rng.choices(options, cum_weights=chances)[0])
            (high, one), (guard, other) = _pool(rng, play[0]), _pool(rng, play[1])
            attack.append(high), defence.append(guard), dice.append(one + other)
        active = number % 2
        for side in (active, 1 - active):
            enemy, (attack_dice, _, special) = 1 - side, plays[side]
            sl = attack[side] - defence[enemy]
            if attack_dice and (sl, dice[side] - dice[enemy], side == active) > (0, 0, False):
                left[enemy] -= _wounds(rng, sl, special and side == 0, special and side == 1)
                if left[enemy] <= 0:
                    return left[0] if side == 0 else -left[1]
    return left[0] - left[1]
