"""How long an explorer takes from a control's change to its new chart and figures."""

import statistics
import time
from collections.abc import Iterator

import fairfight as ff
from fairfight import bushido, savage
from measuring import Row

CARD = "Prowess (1), Dodge (1), Combo Attack (0), Sweep Attack (1)"
MOVES = {
    "an exchange's explorer, with best play and re-rolls": (
        bushido.Exchange(CARD, CARD),
        [(f"{side}.melee", dice) for dice in range(4, 9) for side in "ab"],
    ),
    "a Test's explorer": (
        savage.CreativeCombat("d8", "d8", hazard="d6"),
        [(name, f"d{sides}") for sides in (4, 6, 8, 10, 12) for name in ("skill", "resist")],
    ),
}


def rows() -> Iterator[Row]:
    for name, (scenario, moves) in MOVES.items():
        explorer, times = ff.explore(scenario), []
        for control, value in moves:
            began = time.perf_counter()
            explorer._panel.controls[control].value = value
            times.append(1000 * (time.perf_counter() - began))
        measured = f"a redraw; the slowest of {len(times)} took {max(times):.0f} ms"
        yield Row(name, measured, statistics.median(times), " ms", at_most=300)
