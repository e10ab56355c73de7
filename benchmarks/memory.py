"""The peak memory of the largest exact answers and duels, against the limit."""

import multiprocessing
from collections.abc import Callable, Iterator
from functools import partial

import fairfight as ff
from fairfight import bushido, savage
from fairfight.bushido.solver.room import MOST_BYTES
from measuring import Row, peak_bytes

TRICKS = "Combo Attack (0), Sweep Attack (1), Counterstrike Defence (0), Throw Attack (1)"
BLOWS = "Combo Attack (0), Powerful Attack (0), Critical Strike (0), Counterstrike Defence (0)"
REROLLS = "melee 12, Prowess [Melee] (6), Dodge (6), Feint (6)"
WIDE = f"melee 12, wounds 100, Adept (6), Brutal (10), Parry (10), {BLOWS}"


def mirror(kind: Callable[..., ff.Scenario], card: str, **options: object) -> ff.Scenario:
    return kind(card, card, **options)


exchange = partial(mirror, bushido.Exchange, boosts_a=4, boosts_b=4)
duel = partial(mirror, bushido.Duel)
WORKLOADS: dict[str, Callable[[], ff.Scenario]] = {
    "an exchange of 16 dice, with every re-roll": partial(exchange, REROLLS),
    "an exchange of 16 dice, with wide margins": partial(exchange, WIDE),
    "a sequence of 8 attacks": lambda: bushido.Sequence(
        "melee 4, wounds 40, Counterstrike Defence (0)", [f"melee 4, wounds 10, {TRICKS}"] * 8
    ),
    "an attack of 12 dice and 6 Bennies": lambda: savage.Attack("d12", "12d12", 8, 100, bennies=6),
    "a duel of 40 wounds and 100 exchanges": partial(
        duel, f"melee 5, wounds 40, {TRICKS}", exchanges=100
    ),
    "a duel of 40 wounds and 12 dice": partial(duel, f"melee 12, wounds 40, {BLOWS}", exchanges=2),
}


def peak(name: str) -> int:
    scenario = WORKLOADS[name]()
    ff.exact(scenario)
    if isinstance(scenario, bushido.Duel):
        ff.simulate(scenario, 100_000, seed=1, workers=1)
    return peak_bytes()


def rows() -> Iterator[Row]:
    for name in WORKLOADS:
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            used, most = fresh.apply(peak, [name]), MOST_BYTES
        yield Row(name, f"{used / 1e6:.0f} MB against {most / 1e6:.0f} MB", used / most, at_most=1)
