"""What a Savage Worlds player or Game Master comes to decide, from the report's tables."""

import math
from collections.abc import Mapping

import pandas as pd

from fairfight.common.rounding import Cell, written
from fairfight.report.parts import Decision, Guide, only
from fairfight.report.sentences import as_title, listed
from fairfight.savage.analysis.choices import ROLL
from fairfight.savage.analysis.preparing import WIN

_GAME = "Savage Worlds"
_FOES = {"wild-cards": "a Wild Card", "extras": "an Extra"}
_ROLL, _TAKE, _CLOSE = "roll", "take Shaken", "too close to call"
_ADVICE = {"higher": _ROLL, "lower": _TAKE}
_SLIGHT = 0.05  # of win chance


def decisions(tables: Mapping[str, pd.DataFrame]) -> list[Decision]:
    return [
        Decision(
            "Take Shaken, or roll on the table?",
            f"{_shaken_or_roll(tables)} {_whether_to_test(tables['fight-choices'])}",
            "fight-choices",
            game=_GAME,
        ),
        Decision(
            "Does Creative Combat tip a fight?",
            _tips_a_fight(tables["fight-off-and-on"]),
            "fight-off-and-on",
            "Both answers come from one skirmish.",
            _GAME,
        ),
    ]


def _advice(choices: pd.DataFrame, foe: str) -> str:
    """The better course against this foe, and for which Taunt dice if not for all."""
    dice: dict[str, list[str]] = {}
    for row in only(choices, choice=ROLL, foe=foe).to_dict("records"):
        dice.setdefault(_ADVICE.get(row["verdict"], _CLOSE), []).append(row["skill"])
    if len(dice) == 1:
        return next(iter(dice))
    clear = [f"{do} with Taunt {' or '.join(own)}" for do, own in dice.items() if do != _CLOSE]
    return ", ".join([*clear, *[f"otherwise {_CLOSE}"] * (_CLOSE in dice)])


def _shaken_by_a_roll(tables: Mapping[str, pd.DataFrame]) -> float:
    row = only(tables["shaken-or-roll"], effect="Foe Shaken", choice="Roll, unhurt")
    return float(row["exact"].iloc[0])


def _shaken_or_roll(tables: Mapping[str, pd.DataFrame]) -> str:
    advice = {name: _advice(tables["fight-choices"], foe) for foe, name in _FOES.items()}
    if set(advice.values()) == {_CLOSE}:
        return (
            f"{_CLOSE.capitalize()} for winning the fight. Take Shaken if you need it now: a roll "
            f"gives it {_shaken_by_a_roll(tables):.0%} of the time."
        )
    ends = only(tables["fight-choices"], choice=ROLL)[["difference_low", "difference_high"]]
    most = math.ceil(100 * ends.abs().to_numpy().max())
    said = [f"Against {foe}: {words}." for foe, words in advice.items()]
    return " ".join([*said, f"At stake: {most} wins in 100 at most."])


def _whether_to_test(choices: pd.DataFrame) -> str:
    cases = choices[choices["choice"] != ROLL]
    lost, won = (only(cases, verdict=verdict) for verdict in ("lower", "higher"))
    if len(lost):
        return (
            f"But Testing first loses to just attacking in {len(lost)} of {len(cases)} cases, "
            f"by up to {-100 * lost['difference'].min():.0f} in 100."
        )
    if len(won):
        return f"Testing first beats just attacking in {len(won)} of {len(cases)} cases."
    return f"Testing first or just attacking is {_CLOSE}."


def _tips_a_fight(variants: pd.DataFrame) -> str:
    off, on, *others = only(variants, metric=WIN).to_dict("records")
    if max(-on["difference_low"], on["difference_high"]) < _SLIGHT:
        verdict = "Hardly"
    else:
        towards = {"higher": "Yes, to the heroes", "lower": "Yes, to the villains"}
        verdict = towards.get(on["verdict"], _CLOSE.capitalize())
    answer = (
        f"{verdict}, if a Setback costs a turn: the heroes win {off['mean']:.0%} without it and "
        f"{on['mean']:.0%} with it."
    )
    clear = [row for row in others if row["verdict"] in _ADVICE]
    readings = [
        f"{as_title(row['variant'].removeprefix('on, ')).lower()} "
        f"({100 * row['difference']:+.1f}{' in 100' * (row is clear[0])})"
        for row in clear
    ]
    if clear:
        answer += f" A Setback read as {listed(readings, 'or')} clearly moves that chance."
    return answer


def guide(tables: Mapping[str, pd.DataFrame]) -> Guide:
    choices, rows = tables["fight-choices"], []
    for foe, name in _FOES.items():
        own = only(choices, choice=ROLL, foe=foe)
        low, high = 100 * own["difference_low"].min(), 100 * own["difference_high"].max()
        figure, span = written(low, low, high)
        why = f"rolling adds {span or figure} points of win chance"
        rows.append(_row(f"The foe is {name}", _advice(choices, foe), why))
    rolled = _shaken_by_a_roll(tables)
    falls = only(tables["cliff"], agility="d6", state="Distracted")["exact"].iloc[0]
    rows += [
        _row(
            "You need the foe Shaken now", _TAKE, f"a roll Shakes it only {rolled:.0%} of the time"
        ),
        _row("The foe is already Shaken", _ROLL, f"{1 - rolled:.0%} of rolls give something new"),
        _row(
            "Only a fall will do, at a cliff's edge",
            _ROLL,
            f"a Distracted Extra with Agility d6 falls {falls:.0%} of the time",
        ),
    ]
    return Guide(
        "Take Shaken, or roll on the Creative Combat table?",
        ["On a raise, when", "Your choice"],
        rows,
        "Win chances are from one skirmish, where a Setback costs the foe a turn. A Setback is "
        "the Game Master's call, and a milder or harsher one could change the choice.",
        ["fight-choices", "choice", "cliff"],
    )


def _row(when: str, advice: str, why: str) -> list[Cell]:
    return [(when, ""), (advice[0].upper() + advice[1:], why)]
