"""The mechanic of an encounter: many fights at once, or one with its log."""

import numpy as np

from fairfight.common.errors import OutOfReach
from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.tally import Metrics, Tally
from fairfight.savage.fight import rounds
from fairfight.savage.fight.combatants import HEROES, VILLAINS, Cast
from fairfight.savage.fight.dice import DiceTables, TableDice, ToldDice
from fairfight.savage.fight.state import Field

_BATCH_CELLS = 2**21
METRICS = (
    *("heroes_win", "villains_win", "draw", "rounds", "hero_wounds", "heroes_down"),
    *("bennies_spent", "table_rolls"),
)


class Fights:
    exact_is_quick = False

    def __init__(self, cast: Cast, metrics: tuple[str, ...]) -> None:
        self._cast, self._metrics, self._tables = cast, metrics, DiceTables(cast)
        # Large, as a step makes as many numpy calls for the last few fights as for thousands.
        self.batch_size = min(2**17, _BATCH_CELLS // cast.width // (1 + cast.testers // 32))

    def plays_like(self, other: object) -> bool:
        def parts(cast: Cast) -> tuple[object, ...]:
            return cast.characters, cast.side.tolist(), cast.setting[1:], hash(cast.rules)

        return isinstance(other, Fights) and parts(self._cast) == parts(other._cast)

    def exact(self) -> Tally:
        raise OutOfReach("the exact method is out of reach for an encounter; sample it")

    def tally(self, batch: Batch) -> Tally:
        return Tally.of(self.trials(batch))

    def trials(self, batch: Batch) -> Metrics:
        field = Field(self._cast, batch.size, TableDice(self._cast, self._tables, batch))
        rounds.play(field)
        metrics = measure(field)
        return {name: metrics[name] for name in self._metrics}


def measure(field: Field) -> Metrics:
    return {
        "heroes_win": field.standing[:, VILLAINS] == 0,
        "villains_win": field.standing[:, HEROES] == 0,
        "draw": ~field.over,
        "rounds": field.rounds,
        "hero_wounds": field.hero_wounds,
        "heroes_down": (field.cast.side == HEROES).sum() - field.standing[:, HEROES],
        "bennies_spent": field.bennies_spent,
        "table_rolls": field.table_rolls,
    }


def tell_fight(cast: Cast, seed: int) -> list[str]:
    random = np.random.Generator(Batch(seed, 0, 1).stream("log"))
    dice = ToldDice(
        cast, lambda sides: int(random.integers(sides)) + 1, lambda left: int(random.integers(left))
    )
    field = Field(cast, 1, dice)
    rounds.play(field)
    winners = "The heroes win" if field.standing[0, HEROES] else "The villains win"
    ending = f"{winners} in round {field.round}." if field.over[0] else "The round limit: a draw."
    return [*(field.lines or ()), "", ending]
