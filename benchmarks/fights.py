"""Encounters against the tests' plain Python version, and time against the combatants."""

import random
import sys
from functools import partial
from pathlib import Path

import numpy as np

import fairfight as ff
from fairfight.savage import Encounter
from measuring import check_same, race

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

import slow_fights  # noqa: E402

FIGHTS = 250_000
PLAIN_FIGHTS = 10_000  # its rate does not depend on the number
MOB = Encounter.load(ROOT / "data" / "mob.toml")


def ours(encounter: Encounter, fights: int) -> list[int]:
    outcomes = ff.simulate(encounter, fights, seed=1, workers=1)
    return [round(outcomes.chance(f"heroes_down == {down}") * fights) for down in range(5)]


def plain() -> list[int]:
    played = slow_fights.fights(MOB, PLAIN_FIGHTS, random.Random(1))
    return list(np.bincount([fight["heroes_down"] for fight in played], minlength=5))


def main() -> None:
    seconds, counts = race({"plain": plain, "ours": partial(ours, MOB, FIGHTS)}, rounds=3)
    check_same(*counts.values())
    slow, fast = PLAIN_FIGHTS / seconds["plain"], FIGHTS / seconds["ours"]
    print(f"Fights a second: plain Python {slow:,.0f}, fairfight {fast:,.0f}, {fast / slow:.1f}×")

    # Three rounds each, so that only the size changes.
    crowds = {
        f"{13 * times} combatants": MOB.replace(
            rounds=3,
            **{"heroes.count": times, "villains.1.count": times, "villains.2.count": 8 * times},
        )
        for times in (1, 2, 4)
    }
    seconds, _ = race({name: partial(ours, each, 2**15) for name, each in crowds.items()}, rounds=3)
    for name, time in seconds.items():
        print(f"{name}: {time / min(seconds.values()):.1f} times the time")


if __name__ == "__main__":
    main()
