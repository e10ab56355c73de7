"""Making an encounter ready for a question about it."""

from fairfight.common.errors import InputError
from fairfight.savage import Encounter

WIN = "heroes_win"


def checked_encounter(encounter: object) -> Encounter:
    if not isinstance(encounter, Encounter):
        raise InputError("expected an Encounter, such as Encounter.load('fight.toml')")
    return encounter.replace(metrics=())


def with_tests(encounter: Encounter) -> tuple[Encounter, list[str]]:
    """With Creative Combat on, under a tactic that does Test; and a note if that was a change."""
    encounter = checked_encounter(encounter).replace(creative_combat=True)
    if any(hero.tactic.plan not in ("attack", "support") for hero in encounter.heroes):
        return encounter, []
    note = "No hero's tactic Tests, so all were made to Test, then attack."
    return encounter.replace(**{"heroes.tactic.plan": "test-then-attack"}), [note]
