"""How many Extras of a kind give the heroes a chosen win chance."""

from fairfight.common.errors import InputError, one_of
from fairfight.common.progress import working
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.running.run import simulate, trial_range
from fairfight.savage import Encounter
from fairfight.savage.analysis.fair_number import is_near, room_for
from fairfight.savage.analysis.preparing import WIN, checked_encounter
from fairfight.studies.answer import Answer
from fairfight.studies.display import sweep_shown
from fairfight.studies.plots import plot_sweep
from fairfight.studies.search import read_target, search

_SCOUTING_TRIALS = 2000


@working("searching")
def even_fight(
    encounter: Encounter,
    *,
    extras: str | None = None,
    win_chance: float | str = 0.5,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How many Extras of a kind bring the heroes nearest to a win chance.

    Parameters
    ----------
    encounter : Encounter
        The fight to ask about.
    extras : str, optional
        The name of the villains to count, if there are several kinds. Wild Cards will do too.
    win_chance : float or str
        Such as ``0.5`` or ``"75%"``.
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
    >>> found = answers.even_fight(fight, win_chance=0.7, trials=200, seed=1)
    >>> "number of Guard" in found.table
    True
    """
    encounter, seed = checked_encounter(encounter), settle_seed(seed)
    trial_range(trials, None, None, None)
    kinds = {each.name: n for n, each in enumerate(encounter.villains, 1)}
    usual = [name for name, n in kinds.items() if not encounter.villains[n - 1].wild_card] or kinds
    if extras is None and len(usual) != 1:
        raise InputError(f"name the Extras to count: {', '.join(usual)}")
    name = next(iter(usual)) if extras is None else one_of("kind of Extra", extras, kinds)
    field, goal = f"villains.{kinds[name]}.count", read_target(win_chance, encounter, WIN)
    room = room_for(encounter, kinds[name] - 1)

    # A quick look finds a number that is plainly too many; every number up to it is then tried.
    most = 1
    while most < room:
        crowd = encounter.replace(**{field: most})
        if simulate(crowd, _SCOUTING_TRIALS, seed=seed, workers=workers).mean(WIN).high < goal:
            break
        most = min(room, most + 1 + most // 4)
    counts = range(1, min(room, most + 1) + 1)
    found = search(
        encounter, field, counts, metric=WIN, target=goal, trials=trials, seed=seed, workers=workers
    )
    label = f"number of {name}"
    table = found.table.rename(columns={field: label})
    finding = found.finding.replace(
        f"{field} = {found.value} brings {WIN}",
        f"{found.value} × {name} brings the heroes' win chance",
    )
    if found.value == 1 and found.mean < goal and not is_near(found.mean, goal):
        finding = f"One {name} is already too many. {finding}"
    return Answer(
        finding,
        table,
        _shown=sweep_shown(table, [WIN]),
        _draw=lambda ax, footer: plot_sweep(table, WIN, ax, footer=footer),
    )
