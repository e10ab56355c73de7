"""The sections on what each special attack does to one hit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import pandas as pd

from fairfight.bushido import Damage, Profile
from fairfight.bushido.analysis.movement import IN_PART, NOT_MEASURED
from fairfight.bushido.rulesets.ruleset import DEFAULT_RULES, Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK
from fairfight.charts import style
from fairfight.charts.lines import draw_lines
from fairfight.common.rounding import written_exactly
from fairfight.engine.running.run import exact
from fairfight.report.bushido.moves import marked, marks, measured, named, short_name
from fairfight.report.lab import Case, Lab
from fairfight.report.parts import Chart, Section, Table, exact_grid, exactly, only, pivoted, source
from fairfight.report.sentences import best, leaders, overtakes

TYPICAL_SL = 3
TARGET = Profile()
ARMOURS = {"light": 1, "heavy": 3}
_METRICS = {"damage": "Expected damage", "killed": "Kill chance"}
_RIVALS = (None, "combo", "critical", "powerful")
_LOOKS = (PLAIN_ATTACK.name, "Combo", "Critical Strike", "Powerful", "Slam", "Immobilize")
_SL = "Success Level (SL)"
_SLS = range(9)


def by_sl(lab: Lab) -> Section:
    data = lab.measure(_hits(_every_attack(), "sl", _SLS), list(_METRICS))
    damage = exact_grid(only(measured(data), metric="damage"), "sl", "special")
    turn = overtakes(damage["Combo"], damage["Powerful"])
    finding = "With no Armour, Combo never overtakes Powerful in expected damage"
    if turn is not None:
        at_turn = damage.loc[[turn]].iloc[0]
        finding = (
            f"With no Armour, Combo overtakes Powerful at SL {turn}, with {at_turn['Combo']:.2f} "
            f"expected damage against {at_turn['Powerful']:.2f}"
        )
    armoured = _against_light_and_heavy()
    light, charts = _against_light(armoured.data)
    setting = f"One hit at Strength +0 on a model with {TARGET.wounds} wounds."
    title = "Special attacks by Success Level"
    section = _both_metrics(title, f"{light} {finding}.", setting, data, "sl")
    return replace(
        section,
        charts=[*charts, *section.charts],
        tables=[armoured, *section.tables],
        caveats=[what_a_hit_leaves_out()],
    )


def _against_light(hits: pd.DataFrame) -> tuple[str, list[Chart]]:
    """The evidence for the report's first decision, in words and charts."""
    armour, charts, leading = ARMOURS["light"], [], {}
    for metric, label in _METRICS.items():
        rows = only(hits, armour=armour)
        rows = exactly(rows.assign(exact=rows[metric], is_chance=metric == "killed"))
        leading[metric] = leaders(exact_grid(rows, "sl", "special").iloc[:7], "at SL {}")
        name = f"{label.lower().replace(' ', '-')}-light-armour"
        charts.append(
            _chart(name, f"{label} by SL, with light Armour ({armour})", rows, "sl", _SL, label)
        )
    return (
        f"Against light Armour ({armour}), the hardest hitter is {leading['damage']}. "
        f"The likeliest killer is {leading['killed']}."
    ), charts


def by_armour(lab: Lab) -> Section:
    data = lab.measure(_hits(_every_attack(), "armour", range(5)), list(_METRICS))
    damage = exact_grid(only(measured(data), metric="damage"), "armour", "special")
    lost = damage.iloc[0] - damage.iloc[-1]
    finding = (
        f"Armour {damage.index[-1]} takes {lost[PLAIN_ATTACK.name]:.2f} expected damage off a "
        f"plain hit, and the most, {lost.max():.2f}, off {best(lost)}. "
        f"At SL {TYPICAL_SL} the hardest hitter is {leaders(damage, 'against Armour {}')}."
    )
    setting = f"One hit at SL {TYPICAL_SL} and Strength +0 on a model with {TARGET.wounds} wounds."
    # Said of the specials that do no damage, these would read as true of the whole section.
    lab.notes = {note: None for note in lab.notes if not note.startswith("No effect")}
    return _both_metrics("Special attacks against Armour", finding, setting, data, "armour")


def _against_light_and_heavy() -> Table:
    figures, rows = [], []
    keys = [key for key in _every_attack() if marks().get(short_name(key)) != NOT_MEASURED]
    for armour, sl in product(ARMOURS.values(), _SLS):
        row = [(f"SL {sl}, Armour {armour}", "")]
        for key in keys:
            hit = exact(Damage(sl, special=key, target=TARGET.replace(armour=armour)))
            damage, killed = (float(hit.mean(metric)) for metric in _METRICS)
            figures.append((short_name(key), sl, armour, damage, killed))
            row.append((f"{damage:.2f}", f"kills {written_exactly(killed, percent=True)}"))
        rows.append(row)
    data = pd.DataFrame(figures, columns=["special", "sl", "armour", *_METRICS])
    caption = "Exact expected damage and kill chance, against light and heavy Armour"
    return Table("best-special", caption, data, ["Hit", *map(short_name, keys)], rows)


def critical_strike(lab: Lab) -> Section:
    data = lab.measure(_hits(_RIVALS, "wounds", range(1, 17)), ["killed"])
    killed = exact_grid(data, "wounds", "special")
    critical, others = killed["Critical Strike"], killed.drop(columns="Critical Strike").max(axis=1)
    turn = overtakes(critical, others)
    finding = (
        f"Critical Strike kills at least {critical.min():.1%} of the time whatever the target's "
        "wounds, and "
        + (
            "never leads its rivals."
            if turn is None
            else f"at SL {TYPICAL_SL} is the best killer from {turn} wounds up."
        )
    )
    setting = f"One hit at SL {TYPICAL_SL} and Strength +0 on a model with no Armour."
    name, title = "kill-chance-by-wounds", "Kill chance by the target's wounds"
    ax = draw_lines(style.page_axes(), data, "wounds", "special", percent=True)
    style.finish(ax, title, "Target's wounds", "Kill chance", source(setting, DEFAULT_RULES, data))
    table = pivoted(name, title, data, "wounds", "special")
    return Section("critical", "Critical Strike", finding, setting, [Chart.of(name, ax)], [table])


def wound_distributions(lab: Lab) -> Section:
    cases = [
        ({"special": short_name(key)}, Damage(TYPICAL_SL, special=key)) for key in _every_attack()
    ]
    setting = f"One hit at SL {TYPICAL_SL} and Strength +0 on a model with {TARGET.wounds} wounds."
    charts, tables = [], []
    for words, sign in (("exactly", "=="), ("at least", ">=")):
        questions = {wounds: f"wounds {sign} {wounds}" for wounds in range(TARGET.wounds + 1)}
        data = lab.measure(cases, questions, column="wounds")
        name, title = f"wounds-{words.replace(' ', '-')}", f"Chance of {words} this many wounds"
        charts.append(
            _chart(name, f"{title} at SL {TYPICAL_SL}", data, "wounds", "Wounds lost", "Chance")
        )
        tables.append(marked(pivoted(name, title, data, "special", "wounds")))
    at_least = exact_grid(measured(tables[-1].data), "special", "wounds")
    half, whole = at_least[TARGET.wounds // 2], at_least[TARGET.wounds]
    finding = (
        f"At SL {TYPICAL_SL}, {best(half)} is the surest way to take at least half the target's "
        f"wounds ({half.max():.1%}, against {half[PLAIN_ATTACK.name]:.1%} for a plain hit), and "
        f"{best(whole)} the likeliest to take them all ({whole.max():.1%})."
    )
    return Section("wounds", "How many wounds a hit takes", finding, setting, charts, tables)


def _every_attack() -> list[str | None]:
    specials = Rules.load(DEFAULT_RULES).specials
    return [None, *(key for key, special in specials.items() if special.kind == "attack")]


def _hits(specials: Iterable[str | None], field: str, values: Iterable[int]) -> Iterator[Case]:
    for key in specials:
        for value in values:
            if field == "sl":
                hit = Damage(value, special=key, target=TARGET)
            else:
                hit = Damage(TYPICAL_SL, special=key, target=TARGET.replace(**{field: value}))
            yield {"special": short_name(key), field: value}, hit


def _both_metrics(heading: str, finding: str, setting: str, data: pd.DataFrame, x: str) -> Section:
    x_label, column = (_SL, "SL {}") if x == "sl" else ("Target's Armour", "Armour {}")
    charts: list[Chart] = []
    tables: list[Table] = []
    for metric, label in _METRICS.items():
        rows = only(data, metric=metric)
        name = f"{label.lower().replace(' ', '-')}-by-{x}"
        title = f"{label} by {'SL, with no Armour' if x == 'sl' else f'Armour, at SL {TYPICAL_SL}'}"
        charts.append(_chart(name, title, rows, x, x_label, label))
        tables.append(marked(pivoted(name, title, rows, "special", x, column)))
    return Section(x, heading, finding, setting, charts, tables)


def what_a_hit_leaves_out() -> str:
    return (
        "Only wounds count, and not a move or being Prone or Held. "
        f"{_only_movers()} only move a model: {NOT_MEASURED}."
    )


def _only_movers() -> str:
    return named(NOT_MEASURED, map(short_name, _every_attack()))


def _chart(name: str, title: str, rows: pd.DataFrame, x: str, x_label: str, y_label: str) -> Chart:
    """Specials whose exact figures are the same share one line, as they would hide each other."""
    alike: dict[tuple[float, ...], list[str]] = {}
    for special, figures in exact_grid(measured(rows), x, "special").items():
        alike.setdefault(tuple(figures.round(12)), []).append(str(special))
    labels = {
        group[0]: ", ".join(each + "*" * (marks().get(each) == IN_PART) for each in group)
        for group in alike.values()
    }
    drawn = rows[rows["special"].isin(labels)].replace({"special": labels})
    percent, looks = bool(rows["is_chance"].all()), list(map(_LOOKS.index, labels))
    ax = draw_lines(style.page_axes(), drawn, x, "special", percent=percent, looks=looks)
    footer = source(
        f"{_only_movers()}: {NOT_MEASURED}. *{IN_PART.capitalize()}.", DEFAULT_RULES, rows
    )
    return Chart.of(name, style.finish(ax, title, x_label, y_label, footer))
