"""The mechanic of an encounter: many fights at once, or one with its log."""

import numpy as np

from fairfight.common.errors import OutOfReach
from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.tally import Metrics, Tally
from fairfight.engine.rows import Array
from fairfight.savage.fight import mortality, rounds
from fairfight.savage.fight.combatants import HEROES, VILLAINS, Lineup
from fairfight.savage.fight.dice import DiceTables, TableDice, ToldDice
from fairfight.savage.fight.state import FightState

_LARGEST_BATCH = 2**18
METRICS = (
    *("heroes_win", "villains_win", "draw", "rounds", "hero_wounds", "heroes_down"),
    *("bennies_spent", "table_rolls"),
)


class Fights:
    exact_is_quick = False

    def __init__(self, lineup: Lineup, metrics: tuple[str, ...]) -> None:
        self._lineup, self._metrics, self._tables = lineup, metrics, DiceTables(lineup)
        # Large, as a pass makes as many numpy calls for the last few fights as for thousands.
        self.batch_size = _LARGEST_BATCH
        if lineup.width > 16:  # each combatant, and each one's count of Tests, takes memory
            self.batch_size >>= 2 + (lineup.testers // 16).bit_length()

    def plays_like(self, other: object) -> bool:
        def parts(lineup: Lineup) -> tuple[object, ...]:
            return (
                lineup.characters,
                lineup.abilities,
                lineup.side.tolist(),
                lineup.setting[1:],
                hash(lineup.rules),
            )

        return isinstance(other, Fights) and parts(self._lineup) == parts(other._lineup)

    def exact(self) -> Tally:
        raise OutOfReach("the exact method is out of reach for an encounter; sample it")

    def tally(self, batch: Batch) -> Tally:
        return Tally.of(self.trials(batch))

    def trials(self, batch: Batch) -> Metrics:
        return self._kept(self._played(batch, tallied=False))

    def by_character(self, batch: Batch) -> tuple[Metrics, dict[str, Array]]:
        """The same fights, and what befell each combatant, by fight and combatant."""
        state = self._played(batch, tallied=True)
        metrics = self._kept(state)
        mortality.aftermath(state)
        found = state.tallies | {"falls": state.tallies["falls"] > 0, "dies": state.condition.dead}
        return metrics, {
            k: state.layout.grid(each)[:-1, : batch.size].T for k, each in found.items()
        }

    def _played(self, batch: Batch, tallied: bool) -> FightState:
        dice = TableDice(self._lineup, self._tables, batch)
        state = FightState(self._lineup, batch.size, dice, tallied)
        rounds.play(state)
        return state

    def _kept(self, state: FightState) -> Metrics:
        metrics = measure(state)
        return {name: metrics[name] for name in self._metrics}


def measure(state: FightState) -> Metrics:
    return {
        "heroes_win": state.standing(VILLAINS) == 0,
        "villains_win": state.standing(HEROES) == 0,
        "draw": ~state.over,
        "rounds": state.rounds,
        "hero_wounds": state.hero_wounds,
        "heroes_down": (state.lineup.counts & ~state.lineup.villain).sum() - state.standing(HEROES),
        "bennies_spent": state.bennies_spent,
        "table_rolls": state.table_rolls,
    }


def tell_fight(lineup: Lineup, seed: int) -> list[str]:
    random = np.random.Generator(Batch(seed, 0, 1).stream("log"))
    dice = ToldDice(
        lineup,
        lambda sides: int(random.integers(sides)) + 1,
        lambda left: int(random.integers(left)),
    )
    state = FightState(lineup, 1, dice)
    rounds.play(state)
    winners = "The heroes win" if state.standing(HEROES)[0] else "The villains win"
    ending = f"{winners} in round {state.round}." if state.over[0] else "The round limit: a draw."
    return [*(state.lines or ()), "", ending]
