"""The scenario of a whole fight between two sides."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from fairfight.common.errors import InputError, one_of, whole_number, within, yes_or_no
from fairfight.engine.dice.streams import settle_seed
from fairfight.engine.outcomes.description import Description
from fairfight.engine.scenario import Scenario, inputs_of, store
from fairfight.savage.abilities import registry
from fairfight.savage.characters.character import Character, abilities_of, title_of
from fairfight.savage.fight.combatants import Lineup
from fairfight.savage.fight.mechanic import METRICS, Fights, tell_fight
from fairfight.savage.fight.setting import RANGES, Setting
from fairfight.savage.rulesets.ruleset import DEFAULT_RULES, Rules, RulesSource
from fairfight.savage.scenarios.encounter_file import SIDES, read_encounter
from fairfight.savage.scenarios.fight_notes import notes_on
from fairfight.savage.scenarios.labels import labels_for, tactic_in_words
from fairfight.savage.words import spelling

MOST_ROUNDS = 200
_SECONDS_A_TURN, _USUAL_ROUNDS = 3e-7, 5


@dataclass(frozen=True, init=False)
class Encounter(Scenario):
    """A whole fight between two sides. `Encounter.load` reads one from a file.

    Parameters
    ----------
    heroes, villains : list of Character
        Each is a Wild Card, or a group of like Extras.
    title : str
        A name for its results.
    creative_combat : bool
        Whether a Test's raise may roll on the table.
    rounds : int
        After this many, the fight is a draw.
    reach : int
        How many can attack one foe in melee.
    range : {"short", "medium", "long"}
        That of every ranged attack.
    metrics : list of str
        The ones to keep, jointly; by default all.
    rules : str or path
        ``pathfinder``, ``swade``, or a file of house rules.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.savage import Character, Encounter
    >>> guard = Character.parse(
    ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
    ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
    ... )
    >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
    >>> bool(ff.simulate(fight, 500, seed=1).mean("heroes_win") > 0.5)
    True
    """

    _default_trials = 100_000

    heroes: tuple[Character, ...]
    villains: tuple[Character, ...]
    title: str
    creative_combat: bool
    rounds: int
    reach: int
    range: str
    metrics: tuple[str, ...]
    rules: Rules

    def __init__(
        self,
        heroes: Sequence[Character],
        villains: Sequence[Character],
        *,
        title: str = "Encounter",
        creative_combat: bool = True,
        rounds: int = 30,
        reach: int = 5,
        range: str = "short",
        metrics: Sequence[str] = METRICS,
        rules: RulesSource = DEFAULT_RULES,
    ) -> None:
        for side, given in zip(SIDES, (heroes, villains), strict=True):
            if not (
                given
                and isinstance(given, list | tuple)
                and all(isinstance(c, Character) for c in given)
            ):
                raise InputError(f"{side} must be a list of one or more Characters")
        kept = [metrics] if isinstance(metrics, str) else metrics or METRICS
        store(
            self,
            heroes=tuple(heroes),
            villains=tuple(villains),
            title=str(title),
            creative_combat=yes_or_no("creative_combat", creative_combat),
            rounds=whole_number("the round limit", rounds, 1, MOST_ROUNDS),
            reach=whole_number("reach", reach, 1, 20),
            range=one_of("range", range, RANGES),
            metrics=tuple(one_of("metric", name, METRICS) for name in kept),
            rules=Rules.load(rules),
        )
        self._lineup()

    @classmethod
    def load(cls, file: str | os.PathLike[str], **changes: Any) -> Self:
        """Read an encounter file.

        Parameters
        ----------
        file : str or path
            A TOML file.
        **changes
            As for `replace`.

        Examples
        --------
        >>> import pathlib, tempfile
        >>> from fairfight.savage import Encounter
        >>> dice = 'attributes = "Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6"'
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     file = pathlib.Path(folder, "brawl.toml")
        ...     _ = file.write_text(f"[[heroes]]\\n{dice}\\n[[villains]]\\ncount = 2\\n{dice}")
        ...     fight = Encounter.load(file, rounds=10)
        >>> fight.title, fight.villains[0].count, fight.rounds
        ('brawl', 2, 10)
        """
        with within(str(file)):
            encounter = cls(**read_encounter(Path(file)))
        return encounter.replace(**changes)

    def log(self, seed: int | None = None) -> str:
        """One fight, told card by card and die by die.

        Parameters
        ----------
        seed : int, optional
            The same seed tells the same fight.

        Examples
        --------
        >>> from fairfight.savage import Character, Encounter
        >>> guard = Character.parse(
        ...     "Guard\\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\\n"
        ...     "Skills: Fighting d6, Taunt d6\\nParry: 5; Toughness: 5\\nGear: Spear (Str+d6)"
        ... )
        >>> fight = Encounter([guard.replace(name="Ada", wild_card=True)], [guard], rounds=5)
        >>> "Round 1" in fight.log(seed=1)
        True
        """
        seed = settle_seed(seed)
        start = [self._describe().title, f"Seed {seed}, {self.rules.name} rules", ""]
        return "\n".join(
            [*start, *map(str, self.heroes + self.villains), *tell_fight(self._lineup(), seed)]
        )

    def _with_parts(self, name: str, parts: dict[str, Any], arguments: dict[str, Any]) -> Any:
        """`heroes.tactic` changes them all; `heroes.2.tactic` or `heroes.Ada.tactic`, one."""
        if name not in SIDES:
            return super()._with_parts(name, parts, arguments)
        side = list(arguments[name])
        changes: list[dict[str, Any]] = [{} for _ in side]
        for path, value in parts.items():
            first, _, rest = path.partition(".")
            if not rest or first == "tactic":
                places, field = list(range(len(side))), path
            else:
                names = [each.name for each in side]
                places = [
                    n
                    for n, each in enumerate(names)
                    if spelling(first) in (spelling(each), str(n + 1))
                ]
                places, field = (
                    places or [names.index(one_of(f"name among the {name}", first, names))],
                    rest,
                )
            for place in places:
                changes[place][field] = value
        return [each.replace(**own) for each, own in zip(side, changes, strict=True)]

    def _lineup(self) -> Lineup:
        setting = Setting(self.rules, self.creative_combat, self.rounds, self.reach, self.range)
        everyone = [
            each for own in self.heroes + self.villains for each in (own, own.summons) if each
        ]
        unlike = tuple((each.notes, abilities_of(each)) for each in everyone)
        sides = self.heroes, self.villains
        try:
            hash((sides, unlike))
        except TypeError:  # as a user's tactic may be any callable
            return Lineup(sides, setting)
        return _lineup_for(sides, setting, unlike)

    _labels = labels_for

    def _describe(self) -> Description:
        heroes, villains = (
            ", ".join(title_of(each, tactic_in_words) for each in side)
            for side in (self.heroes, self.villains)
        )
        return Description(
            title=f"{self.title}: {heroes} against {villains}; "
            f"Creative Combat {'on' if self.creative_combat else 'off'}",
            inputs=inputs_of(self),
            rules=self.rules.name,
            notes=notes_on(self._lineup()),
            key_metrics=tuple(name for name in METRICS[:1] + METRICS[3:7] if name in self.metrics),
        )

    def _mechanic(self) -> Fights:
        return Fights(self._lineup(), self.metrics)

    def _portable_seconds(self) -> float:
        """Fights make so many small numpy calls that threads only wait for each other."""
        lineup = self._lineup()
        if registry.has_guests() or any(lineup.own_choices.values()):
            return 0
        return _SECONDS_A_TURN * lineup.nobody * min(self.rounds, _USUAL_ROUNDS)


@lru_cache(maxsize=32)
def _lineup_for(sides: tuple[tuple[Character, ...], ...], setting: Setting, _: object) -> Lineup:
    """Planning takes a moment, and checking, notes and play each need it.

    The last argument is all else that tells two equal characters apart.
    """
    return Lineup(sides, setting)


def lineup_of(encounter: Encounter) -> Lineup:
    return encounter._lineup()
