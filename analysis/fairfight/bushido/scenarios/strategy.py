"""How the best split changes as wounds fall."""

import pandas as pd
from matplotlib.axes import Axes

from fairfight.bushido.solver.best_play import mix_in_words
from fairfight.bushido.solver.induction import SolvedDuel
from fairfight.charts import style
from fairfight.charts.heat_map import draw_heat_map
from fairfight.common.errors import InputError
from fairfight.common.rounding import Shown
from fairfight.engine.outcomes.description import Description
from fairfight.engine.outcomes.labels import labels_of


def strategy_table(solved: SolvedDuel, exchange: int, about: Description) -> pd.DataFrame:
    arena = solved.arena
    clear = [
        choice
        for status, choice in solved.choices[exchange - 1].items()
        if arena.statuses[status][:2] == (0, 0)
    ]
    if not clear:
        raise InputError(f"exchange {exchange} never starts with both models free of states")
    each, mixes, scores = clear[0]  # in contact, if they can be
    cells = zip(arena.a_left[arena.alive].tolist(), arena.b_left[arena.alive].tolist(), strict=True)
    table = pd.DataFrame(
        {
            "side": "ab"[side],
            "a_wounds": a_left,
            "b_wounds": b_left,
            "play": str(play),
            "attack": play.attack,
            "defence": play.defence,
            "chance": chance,
            "score": scores[cell],
        }
        for cell, (a_left, b_left) in reversed(list(enumerate(cells)))
        for side in (0, 1)
        for play, chance in zip(each.plays[side], mixes[side][cell].tolist(), strict=True)
        if chance
    )
    table.attrs = about.attrs(f"Exchange {exchange}, with no states. {about.title}")
    return table


def plot_strategy(table: pd.DataFrame, ax: Axes, footer: bool = True) -> Axes:
    own = table[table["side"] == "a"]
    cells = (
        own.assign(mean=own["attack"] * own["chance"])
        .groupby(["a_wounds", "b_wounds"], as_index=False)[["mean"]]
        .sum()
    )
    said = labels_of(table).said
    texts, label = [f"{dice:.1f}" for dice in cells["mean"]], said("{a}'s attack dice, on average")
    draw_heat_map(ax, cells, "b_wounds", "a_wounds", texts, percent=False, label=label)
    source = style.source(table.attrs) * footer
    return style.finish(ax, label, said("{b}'s wounds left"), said("{a}'s wounds left"), source)


def strategy_rows(table: pd.DataFrame) -> Shown:
    rows = []
    for _, cell in table.groupby(["a_wounds", "b_wounds"], sort=False):
        mixes = (cell[cell["side"] == side][["play", "chance"]] for side in "ab")
        words = [mix_in_words(tuple(mix.itertuples(index=False))) for mix in mixes]
        first = cell.iloc[0]
        texts = [str(first["a_wounds"]), str(first["b_wounds"]), *words, f"{first['score']:.3f}"]
        rows.append([(text, "") for text in texts])
    return ["A's wounds", "B's wounds", "A plays", "B plays", "A's score"], rows
