"""The sections on what each special attack does to one hit."""

from collections.abc import Iterable, Iterator

import pandas as pd

from fairfight.bushido import Damage, Profile
from fairfight.bushido.rulesets.ruleset import DEFAULT_RULES, Rules
from fairfight.bushido.rulesets.special import PLAIN_ATTACK
from fairfight.charts import style
from fairfight.charts.lines import draw_lines
from fairfight.report.lab import Case, Lab
from fairfight.report.parts import Chart, Section, Table, exact_grid, only, pivoted
from fairfight.report.sentences import best, leaders, overtakes

TYPICAL_SL = 3
TARGET = Profile()
_METRICS = {"damage": "Expected damage", "killed": "Kill chance"}
_RIVALS = (None, "combo", "critical", "powerful")
_LOOKS = (PLAIN_ATTACK.name, "Combo", "Critical Strike", "Powerful", "Slam", "Force Back")
_SL = "Success Level (SL)"


def short_name(key: str | None) -> str:
    if key is None:
        return PLAIN_ATTACK.name
    return Rules.load(DEFAULT_RULES).specials[key].name.removesuffix(" Attack")


def by_sl(lab: Lab) -> Section:
    data = lab.measure(_hits(_every_attack(), "sl", range(9)), list(_METRICS))
    damage, killed = (exact_grid(only(data, metric=m), "sl", "special") for m in _METRICS)
    turn = overtakes(damage["Combo"], damage["Powerful"])
    finding = "Combo never overtakes Powerful in expected damage."
    if turn is not None:
        at_turn = damage.loc[[turn]].iloc[0]
        finding = (
            f"Combo overtakes Powerful at SL {turn}, with {at_turn['Combo']:.2f} expected damage "
            f"against {at_turn['Powerful']:.2f}."
        )
    finding += f" The likeliest killer is {leaders(killed.iloc[:7], 'at SL {}')}."
    setting = f"One hit at Strength +0 on a model with {TARGET.wounds} wounds and no Armour."
    return _both_metrics(lab, "Special attacks by Success Level", finding, setting, data, "sl")


def by_armour(lab: Lab) -> Section:
    data = lab.measure(_hits(_every_attack(), "armour", range(5)), list(_METRICS))
    damage = exact_grid(only(data, metric="damage"), "armour", "special")
    lost = damage.iloc[0] - damage.iloc[-1]
    finding = (
        f"Armour {damage.index[-1]} takes {lost[PLAIN_ATTACK.name]:.2f} expected damage off a "
        f"plain hit, and the most, {lost.max():.2f}, off {best(lost)}. "
        f"The hardest hitter is {leaders(damage, 'against Armour {}')}."
    )
    setting = f"One hit at SL {TYPICAL_SL} and Strength +0 on a model with {TARGET.wounds} wounds."
    return _both_metrics(lab, "Special attacks against Armour", finding, setting, data, "armour")


def critical_strike(lab: Lab) -> Section:
    data = lab.measure(_hits(_RIVALS, "wounds", range(1, 17)), ["killed"])
    killed = exact_grid(data, "wounds", "special")
    critical, others = killed["Critical Strike"], killed.drop(columns="Critical Strike").max(axis=1)
    turn = overtakes(critical, others)
    finding = (
        f"Critical Strike kills at least {critical.min():.1%} of the time whatever the target's "
        "wounds, and "
        + ("never leads its rivals." if turn is None else f"is the best killer from {turn} wounds.")
    )
    setting = f"One hit at SL {TYPICAL_SL} and Strength +0 on a model with no Armour."
    name, title = "kill-chance-by-wounds", "Kill chance by the target's wounds"
    ax = draw_lines(style.new_axes(), data, "wounds", "special", percent=True)
    style.finish(ax, title, "Target's wounds", "Kill chance", lab.footer(setting, DEFAULT_RULES))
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
        charts.append(_chart(lab, name, title, data, "wounds", "Wounds lost", "Chance", setting))
        tables.append(pivoted(name, title, data, "special", "wounds"))
    at_least = exact_grid(tables[-1].data, "special", "wounds")
    half, whole = at_least[TARGET.wounds // 2], at_least[TARGET.wounds]
    finding = (
        f"At SL {TYPICAL_SL}, {best(half)} is the surest way to take at least half the target's "
        f"wounds ({half.max():.1%}, against {half[PLAIN_ATTACK.name]:.1%} for a plain hit), and "
        f"{best(whole)} the likeliest to take them all ({whole.max():.1%})."
    )
    return Section("wounds", "Wound distributions", finding, setting, charts, tables)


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


def _both_metrics(
    lab: Lab, heading: str, finding: str, setting: str, data: pd.DataFrame, x: str
) -> Section:
    x_label, column = (_SL, "SL {}") if x == "sl" else ("Target's Armour", "Armour {}")
    charts: list[Chart] = []
    tables: list[Table] = []
    for metric, label in _METRICS.items():
        rows = only(data, metric=metric)
        name = f"{label.lower().replace(' ', '-')}-by-{x}"
        title = f"{label} by {column.removesuffix(' {}')}"
        charts.append(_chart(lab, name, title, rows, x, x_label, label, setting))
        tables.append(pivoted(name, title, rows, "special", x, column))
    return Section(x, heading, finding, setting, charts, tables)


def _chart(
    lab: Lab,
    name: str,
    title: str,
    rows: pd.DataFrame,
    x: str,
    x_label: str,
    y_label: str,
    setting: str,
) -> Chart:
    """Specials whose exact figures are the same share one line, as they would hide each other."""
    alike: dict[tuple[float, ...], list[str]] = {}
    for special, figures in exact_grid(rows, x, "special").items():
        alike.setdefault(tuple(figures.round(12)), []).append(str(special))
    labels = {group[0]: ", ".join(group) for group in alike.values()}
    drawn = rows[rows["special"].isin(labels)].replace({"special": labels})
    percent, looks = bool(rows["is_chance"].all()), list(map(_LOOKS.index, labels))
    ax = draw_lines(style.new_axes(), drawn, x, "special", percent=percent, looks=looks)
    footer = lab.footer(f"{setting} Immobilize is assumed to do no damage.", DEFAULT_RULES)
    return Chart.of(name, style.finish(ax, title, x_label, y_label, footer))
