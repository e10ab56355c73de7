"""Playing a solved duel's strategies out, for a batch of trials at once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from fairfight.bushido.solver.induction import Choice, SolvedDuel
from fairfight.engine.dice.streams import Batch
from fairfight.engine.outcomes.tally import Metrics, Tally
from fairfight.engine.rows import Array, same_arrays
from fairfight.engine.tables.sampler import Picker

_MOST_KEPT_BYTES = 100 * 10**6


class _Draws(NamedTuple):
    """One exchange's plays and pools. Each array is indexed by the row that was picked."""

    plays: Picker
    pair: Array
    pools: Picker
    first_key: Array
    second_blow: Array


class Playout:
    """The mechanic of a duel."""

    batch_size = 2**16
    exact_is_quick = True

    def __init__(self, solved: SolvedDuel) -> None:
        self._solved, tables = solved, solved.tables
        self._kept, self._kept_bytes = dict[int, _Draws](), 0
        number, cell = np.indices((tables.exchanges, tables.cells)).reshape(2, -1)
        a_left, b_left = tables.a_left[cell], tables.b_left[cell]
        over = ~tables.alive[cell] | (number == tables.exchanges - 1)
        self._endings = np.flatnonzero(over & (a_left + b_left > 0))
        metrics = {
            "score": solved.scores[cell],
            "a_wins": b_left == 0,
            "b_wins": a_left == 0,
            "draw": tables.alive[cell],
            "exchanges": number + 1,
            "a_wounds_left": a_left,
            "b_wounds_left": b_left,
        }
        self._metrics = {name: column[self._endings] for name, column in metrics.items()}

    def plays_like(self, other: object) -> bool:
        def parts(playout: Playout) -> list[Array]:
            tables = playout._solved.tables
            found = [*tables.blow_rows, tables.group_of, *playout._metrics.values()]
            for _, each, mixes, _ in (c for cs in playout._solved.choices for c in cs):
                found += [
                    *mixes,
                    each.cells,
                    each.first,
                    each.second,
                    each.openings.data,
                    each.openings.indices,
                ]
            return found

        return isinstance(other, Playout) and same_arrays(parts(self), parts(other))

    def exact(self) -> Tally:
        chances = self._solved.course().endings.ravel()[self._endings]
        return Tally(self._metrics, chances, complete=True)

    def tally(self, batch: Batch) -> Tally:
        counts = np.bincount(self._play(batch), minlength=self._endings[-1] + 1)
        return Tally(self._metrics, counts[self._endings], complete=True)

    def trials(self, batch: Batch) -> Metrics:
        ending = self._endings.searchsorted(self._play(batch))
        return {name: column[ending] for name, column in self._metrics.items()}

    def _play(self, batch: Batch) -> Array:
        """Each trial's last exchange and cell, as one number."""
        tables, blows = self._solved.tables, self._blows
        going, endings = np.arange(batch.size), np.empty(batch.size, np.intp)
        status, cell = (np.full(batch.size, start) for start in tables.start)
        for number in range(tables.exchanges):
            draws = self._draws_of(number)
            played = draws.plays.pick(status * tables.cells + cell, batch, f"plays {number}", going)
            rolled = draws.pools.pick(draws.pair[played], batch, f"pools {number}", going)
            key = tables.row_key(draws.first_key[rolled], cell)
            row = blows.pick(key, batch, f"first blow {number}", going)
            cell = tables.after_blow(cell, row)
            key = tables.blow_rows.status[row] * tables.blow_count + draws.second_blow[rolled]
            row = blows.pick(tables.row_key(key, cell), batch, f"second blow {number}", going)
            cell = tables.after_blow(cell, row)
            endings[going] = number * tables.cells + cell
            alive = np.flatnonzero(tables.alive[cell])
            going, cell = going[alive], cell[alive]
            status = tables.after_exchange(number)[tables.blow_rows.status[row[alive]]]
            if not len(going):
                break
        return endings

    @cached_property
    def _blows(self) -> Picker:
        rows = self._solved.tables.blow_rows
        return Picker(rows.key, rows.chance)

    def _draws_of(self, number: int) -> _Draws:
        """A very large duel makes its later exchanges' tables anew for each batch."""
        if (draws := self._kept.get(number)) is None:
            draws = self._draws(self._solved.choices[number])
            if self._kept_bytes < _MOST_KEPT_BYTES:
                self._kept[number] = draws
                self._kept_bytes = sum(p.nbytes for d in self._kept.copy().values() for p in d)
        return draws

    def _draws(self, choices: list[Choice]) -> _Draws:
        tables, pairs_so_far = self._solved.tables, 0
        plays, pools = [], []
        for status, each, mixes, _ in choices:
            living = each.cells
            together = (mixes.rows[:, :, None] * mixes.columns[:, None, :]).reshape(len(living), -1)
            cell, pair = np.nonzero(together)
            # Only the pairs of plays that are ever made need their pools.
            used, place = np.unique(pair, return_inverse=True)
            plays.append(
                (status * tables.cells + living[cell], together[cell, pair], place + pairs_so_far)
            )
            openings = each.openings[used].tocoo()
            first, second = np.divmod(openings.col, len(each.second))
            first_key = each.status * tables.blow_count + each.first[first]
            pools.append(
                (openings.row + pairs_so_far, openings.data, first_key, each.second[second])
            )
            pairs_so_far += len(used)
        key, chance, pair = map(np.concatenate, zip(*plays, strict=True))
        pair_key, pool_chance, first_key, second = map(np.concatenate, zip(*pools, strict=True))
        order = key.argsort(kind="stable")  # a status's rounds have their cells interleaved
        return _Draws(
            Picker(key[order], chance[order]),
            pair[order],
            Picker(pair_key, pool_chance),
            first_key,
            second,
        )
