"""Time against ten times the trials, the sweep's points or the combatants."""

from collections.abc import Callable, Iterator
from functools import partial

import exact
import fairfight as ff
from measuring import Row, race
from playouts import MOB
from sampling import CLASH


def trials(times: int) -> object:
    return ff.simulate(CLASH, 20_000_000 * times, seed=1, workers=1)


def points(times: int) -> object:
    return exact.sweep(exact.GRID | {"b.armour": range(4), "b.wounds": range(4, 4 + times)})


def combatants(times: int) -> object:
    """Six or sixty, in the same proportions, and for three rounds so that only the size changes."""
    crowd = MOB.replace(
        rounds=3,
        heroes=[MOB.heroes[0].replace(count=times), MOB.heroes[2].replace(count=times)],
        villains=[MOB.villains[1].replace(count=4 * times)],
    )
    return ff.simulate(crowd, 2**17, seed=1, workers=1)


WORKLOADS: dict[str, Callable[[int], object]] = {
    "ten times the trials, from 20 million": trials,
    "ten times the sweep's points, from 100": points,
    "ten times the combatants, from 6": combatants,
}


def rows() -> Iterator[Row]:
    for name, work in WORKLOADS.items():
        seconds, _ = race({"few": partial(work, 1), "many": partial(work, 10)}, 7, exact.forget)
        few, many = seconds.values()
        most = 13 if work is combatants else 12
        yield Row(name, f"{many:.2f} s against {few:.2f} s", many / few, at_most=most)
