"""Whether to Test, whether to roll on the table, and what each result is worth."""

from collections.abc import Sequence
from typing import Any

from fairfight.common.errors import InputError
from fairfight.common.progress import working
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.scenario import describe
from fairfight.savage import Encounter
from fairfight.savage.analysis.display import about, bars, change, in_players_words, in_points
from fairfight.savage.analysis.preparing import WIN, checked_encounter, with_tests
from fairfight.savage.rules.table import table_results
from fairfight.savage.rules.trait import SIDES
from fairfight.studies.answer import Answer
from fairfight.studies.compare import compare
from fairfight.studies.display import comparison_shown, difference_cell

_EVERY_DIE = tuple(f"d{sides}" for sides in SIDES)
ROLL, _TEST = "roll against take Shaken", "Test against just attack"


@working("comparing")
def choices(
    encounter: Encounter,
    *,
    dice: Sequence[str] = _EVERY_DIE,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """Whether to Test before attacking, and whether to roll on the table or take Shaken.

    Every hero Taunts, and Tests only one kind of foe at a time.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    dice : list of str
        The Taunt dice to try.
    trials : int, optional
        Fights for each variant; 100,000 by default.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        With a `finding`, a `table`, `notes` and `plot()`.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
    >>> found = answers.choices(fight, dice=["d8"], trials=200, seed=1)
    >>> list(found.table["choice"])
    ['roll against take Shaken', 'Test against just attack']
    """
    import pandas as pd

    base, seed = checked_encounter(encounter).replace(creative_combat=True), settle_seed(seed)
    if isinstance(dice, str) or not dice:
        raise InputError("dice is a list of one or more dice, such as ['d6', 'd10']")
    notes = ["Every hero Taunts at the given die and then attacks, whatever its own tactic's plan."]
    if not base.rules.may_take_shaken:
        notes.append("These rules do not let a tester take Shaken; here it may, for comparison.")
        base = base.replace(**{"rules.may_take_shaken": True})
    kinds = dict.fromkeys("wild-cards" if each.wild_card else "extras" for each in base.villains)

    parts = []
    for kind in kinds:
        for die in dice:
            tactic = {
                "plan": "test-then-attack",
                "skills": "Taunt",
                "tests_on": kind,
                "on_raise": "roll",
            }
            rolls = base.replace(
                **{"heroes.taunt": die}, **{f"heroes.tactic.{k}": v for k, v in tactic.items()}
            )
            variants = {
                "roll": rolls,
                ROLL: rolls.replace(**{"heroes.tactic.on_raise": "shaken"}),
                _TEST: rolls.replace(**{"heroes.tactic.plan": "attack"}),
            }
            found = compare(variants, metrics=WIN, trials=trials, seed=seed, workers=workers)
            parts.append(for_the_baseline(found).assign(foe=kind, skill=str(die)))
    table = pd.concat(parts, ignore_index=True)
    table = table[["foe", "skill", *table.columns.drop(["foe", "skill"])]]
    table.attrs["chances"] = (WIN,)
    about(table, rolls, notes).attrs["title"] = describe(base).title

    def summed_up(choice: str, lead: str) -> str:
        rows = table[table["choice"] == choice]
        better, worse = ((rows["verdict"] == verdict).sum() for verdict in ("higher", "lower"))
        top = rows.iloc[int(rows["difference"].argmax())]
        return (
            f"{lead} in {better} of {len(rows)} cases and worse in {worse}; at best, with "
            f"{top['skill']} against {top['foe']}, it moves the win chance by {change(top, table)}."
        )

    finding = summed_up(ROLL, "Rolling is clearly better than taking Shaken")
    finding += " " + summed_up(_TEST, "Testing first is clearly better than just attacking")
    cells: dict[tuple[str, str], list[Any]] = {}
    for row in table.to_dict("records"):
        own = cells.setdefault((row["foe"], row["skill"]), [(row["foe"], ""), (row["skill"], "")])
        own += [difference_cell(row, table), (row["verdict"], "")]
    shown = ["foe", "skill", ROLL, "verdict", _TEST, "verdict"], list(cells.values())
    drawn = in_players_words(in_points(table), "foe", base)
    drawn["case"] = drawn["skill"] + " against " + drawn["foe"]
    titles = "Whether to Test, and whether to roll", "Points of the heroes' win chance", "Taunt"
    return Answer(finding, table, _shown=shown, _draw=bars(table, drawn, "case", "choice", titles))


def for_the_baseline(found: Any) -> Any:
    """The comparison turned round: what the baseline gains over each other variant."""
    rows, baseline = found.iloc[1:].rename(columns={"variant": "choice"}), found.iloc[0]
    return rows.assign(
        **{end: baseline[end] for end in ("mean", "low", "high")},
        difference=-rows["difference"],
        difference_low=-rows["difference_high"],
        difference_high=-rows["difference_low"],
        verdict=rows["verdict"].replace({"higher": "lower", "lower": "higher"}),
    )


def result_worth(
    encounter: Encounter,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """The heroes' win chance if their every raise gave one result, against plain Shaken.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    trials : int, optional
        Fights for each variant; 100,000 by default.
    seed : int, optional
        The same seed gives the same answer.
    workers : int, optional
        Cores to use; all by default.

    Returns
    -------
    Answer
        With a `finding`, a `table`, `notes` and `plot()`.

    Examples
    --------
    >>> from fairfight import answers
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
    >>> found = answers.result_worth(fight, trials=200, seed=1)
    >>> "insight" in set(found.table["variant"])
    True
    """
    on, notes = with_tests(encounter)
    count, sides = on.rules.dice()
    shaken = on.replace(
        **{
            "rules.may_take_shaken": True,
            "heroes.tactic.on_raise": "shaken",
            "villains.tactic.on_raise": "shaken",
        }
    )
    variants = {"plain Shaken": shaken}
    for result in table_results(on.rules):
        totals = {f"rules.table.{name}.totals": "" for name in on.rules.table}
        totals[f"rules.table.{result}.totals"] = f"{count}-{count * sides}"
        variants[result] = shaken.replace(**totals, **{"heroes.tactic.on_raise": "roll"})
    table = compare(
        variants, metrics=[WIN, "table_rolls"], trials=trials, seed=seed, workers=workers
    )
    about(
        table, on, [*notes, "Every raise of the heroes gives the one result; villains take Shaken."]
    )

    wins = table[table["metric"] == WIN].iloc[1:].sort_values("difference", ascending=False)
    best, *_, worst = [*wins.to_dict("records"), *wins.to_dict("records")[-1:]]
    finding = (
        f"If every raise gave one result in place of Shaken, {best['variant']} would be worth the "
        f"most win chance, {change(best, table)}, and {worst['variant']} the least, "
        f"{change(worst, table)}."
    )
    titles = "Each result against plain Shaken", "Points of the heroes' win chance", "Result"
    draw = bars(table, in_players_words(in_points(wins), "variant", on), "variant", None, titles)
    return Answer(finding, table, _shown=comparison_shown(table, [WIN]), _draw=draw)
