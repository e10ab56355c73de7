"""The sections on specials in a full exchange."""

from collections.abc import Iterator

import pandas as pd

from fairfight.bushido import Exchange
from fairfight.bushido.analysis.movement import NOT_MEASURED, draw_special_bars
from fairfight.bushido.rulesets.ruleset import DEFAULT_RULES, Rules
from fairfight.charts import style
from fairfight.charts.lines import draw_lines
from fairfight.engine.running.run import exact
from fairfight.report.bushido.moves import marked, marks, measured
from fairfight.report.lab import Case, Lab
from fairfight.report.parts import Chart, Section, exact_grid, only, pivoted, source
from fairfight.report.sentences import best, listed

_PLAIN = "Plain play"
_COSTS = {"free": 0, "costs 1 die": 1}
_NET = "wounds_to_b - wounds_to_a"
_TIE = 1e-9
_QUESTIONS = {
    "net wounds": _NET,
    "damage dealt": "damage_to_b",
    "wounds dealt": "wounds_to_b",
    "wounds taken": "wounds_to_a",
    "kills": "b_killed",
    "is killed": "a_killed",
    "enemy Prone": "b_prone",
    "enemy Held": "b_held",
    "inches enemy moves": "b_moved",
    "enemy loses blow": "b_lost_blow",
}


def combo_chains(lab: Lab) -> Section:
    def combo(dice: int) -> Case:
        attacker = f"melee {dice}, Combo Attack (0)"
        exchange = Exchange(attacker, "melee 2", play_a=f"{dice}/0 combo", play_b="0/2")
        return {"attack_dice": dice}, exchange

    lengths = {rolls: f"rolls_to_b == {rolls}" for rolls in range(6)}
    data = lab.measure(map(combo, range(1, 6)), lengths, column="damage_rolls")
    chances = exact_grid(data, "damage_rolls", "attack_dice")
    chains = chances.iloc[2:].sum()
    finding = (
        f"Against 2 defence dice, a Combo chains into a second Damage Roll in {chains[2]:.1%} of "
        f"exchanges with 2 attack dice and {chains[4]:.1%} with 4; even then it runs to four "
        f"rolls or more in {chances.iloc[4:].sum()[4]:.1%}."
    )
    against = "A Combo Attack against 2 defence dice."
    setting = f"{against} A miss has no Damage Roll."
    name, title = "combo-chain-lengths", "Length of a Combo chain"
    ax = draw_lines(
        style.page_axes(),
        data,
        "damage_rolls",
        "attack_dice",
        percent=True,
        legend_title="Attack dice",
    )
    style.finish(ax, title, "Damage Rolls", "Chance", source(against, DEFAULT_RULES, data))
    table = pivoted(name, title, data, "attack_dice", "damage_rolls", "Chain of {}")
    return Section("combo", "Combo chains", finding, setting, [Chart.of(name, ax)], [table])


def striking_first(lab: Lab) -> Section:
    return _specials(lab, "first", active="a")


def striking_second(lab: Lab) -> Section:
    return _specials(lab, "second", active="b")


def _specials(lab: Lab, order: str, active: str) -> Section:
    data = lab.measure(_plays(active), _QUESTIONS)
    plain = only(data, special=_PLAIN, metric="net wounds").iloc[0]
    net = only(data, metric="net wounds")
    gain = exact_grid(measured(net[net["special"] != _PLAIN]), "special", "cost") - plain["exact"]
    free, paid = (gain[cost] for cost in _COSTS)
    finding = (
        f"In one exchange at a fixed split, striking {order}, {best(free)} gains the most over a "
        f"plain play: {free.max():+.2f} net wounds when free. At a cost of one die, "
        f"{(paid > _TIE).sum() or 'none'} of the {len(paid)} specials measured beat a plain play; "
        f"the best is {best(paid)} ({paid.max():+.2f})."
    )
    setting = (
        f"Two models with Melee 4 and 6 wounds both split 2/2, and the special's user strikes "
        f"{order}. A die of cost comes from attack or defence, whichever leaves more net wounds. "
        "Net wounds are those dealt less those taken. Other splits give other figures. "
        f"Specials that only move a model are {NOT_MEASURED}."
    )
    name = f"exchange-striking-{order}"
    tables = [
        marked(
            pivoted(
                f"{name}-cost-{dice}",
                f"Striking {order}, each special {'free' if dice == 0 else 'costing 1 die'}",
                pd.concat([only(data, special=_PLAIN), only(data, cost=cost)]),
                "play",
                "metric",
            )
        )
        for cost, dice in _COSTS.items()
    ]
    ranking = dict.fromkeys([*free.sort_values().index[::-1], *only(net, cost="free")["special"]])
    ranked = pd.concat([only(net, special=each) for each in ranking])
    # The plain play's exact figure is the baseline, so each bar keeps its own interval.
    ranked[["mean", "low", "high"]] -= plain["exact"]
    ax = draw_special_bars(style.page_axes(), ranked, "special", marks())
    footer = source("One exchange against a 2/2 split; both Melee 4, 6 wounds.", DEFAULT_RULES, net)
    title = f"Each special against a plain play, striking {order}"
    style.finish(ax, title, "Net wounds gained", "", footer)
    heading = f"Specials in an exchange, striking {order}"
    charts, caveats = [Chart.of(name, ax)], [_unlike_a_duel(free)]
    return Section(order, heading, finding, setting, charts, tables, (), caveats, see_also="worth")


def _unlike_a_duel(free: pd.Series) -> str:
    specials = Rules.load(DEFAULT_RULES).specials.values()
    idle = [each.name for each in specials if each.inflicts and abs(free[each.name]) < _TIE]
    return (
        "One exchange is not a duel, which is the better guide to what a special is worth. Here "
        "Prone or Held counts only by the blow that it stops"
        + (f", so nothing is gained by {listed(idle)}" if idle else "")
        + ". In a duel a Prone enemy is still weaker in the next exchange, and you choose your "
        "split and pay for a special only when it helps."
    )


def _plays(active: str) -> Iterator[Case]:
    def against_even_split(card: str, play: str) -> Exchange:
        return Exchange(f"melee 4, {card}", "melee 4", play_a=play, play_b="2/2", active=active)

    yield {"special": _PLAIN, "cost": "", "play": _PLAIN}, against_even_split("", "2/2")
    for key, special in Rules.load(DEFAULT_RULES).specials.items():
        for cost, dice in _COSTS.items():
            card = f"{special.name} ({dice})"
            chosen = against_even_split(card, f"2/{2 - dice} {key}")
            if dice:
                other = against_even_split(card, f"{2 - dice}/2 {key}")
                chosen = max(chosen, other, key=lambda way: exact(way).mean(_NET))
            split = f" ({str(chosen.play_a).split()[0]})" if dice else ""
            yield {"special": special.name, "cost": cost, "play": special.name + split}, chosen
