"""The record of one Edge, Hindrance or special ability."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import get_args

from fairfight.common.errors import InputError, within
from fairfight.savage.abilities.outlook import Outlook
from fairfight.savage.abilities.reads import Read, reads_of
from fairfight.savage.abilities.situation import Effect, When, WoundsEffect

CORE = "both core books"
BESTIARY = "the core books' monstrous abilities"

# These take no function.
_PLAIN = (
    *("parry", "toughness", "extra_cards", "redraws_up_to", "ignored_wound_penalty"),
    *("immune_to_tests", "tests_against"),
)
MOMENTS: tuple[str, ...] = (*get_args(When), "wounds_suffered", *_PLAIN)


class Bearing(Enum):
    """What to make of a name that has no effect."""

    NOT_PLAYED = auto()  # it could change a fight, so a note names it
    NONE = auto()  # in a fight that is lit and dry, with no map and no ambush
    IN_TOUGHNESS = auto()  # a printed Toughness already holds it


@dataclass(frozen=True, eq=False)
class Ability:
    """One Edge, Hindrance or special ability. docs/adding-an-edge.md explains each field.

    An `Effect` is a number, or a function from a `Situation` to numbers or to yes and no.

    Examples
    --------
    >>> from fairfight.savage.abilities import Ability
    >>> bully = Ability(
    ...     "Bully", "+2 damage against a Shaken foe.", damage=lambda now: 2 * now.foe.shaken
    ... )
    >>> bully.moments
    ('damage',)
    """

    name: str
    text: str = ""  # one line for the manual
    _: KW_ONLY
    spellings: tuple[str, ...] = ()  # letter case, spacing and plurals need none
    source: str = ""
    assumed: str = ""  # what no text settles, for the manual and the notes of a result
    routine: bool = False  # an encounter's notes leave that out
    # Of a character's abilities in one family, only the one of the highest rank counts.
    family: str = ""
    rank: int = 1

    # Why it can do nothing in an encounter, with how to use it; or else what limits it there.
    idle: Callable[[Outlook], str | None] | None = None
    limits: Callable[[Outlook], Iterable[str]] | None = None

    # For a name with no effect.
    bearing: Bearing = Bearing.NOT_PLAYED
    eases_minimum_strength: bool = False  # not played, so named if a weapon is too heavy

    # The moments that are settled before a fight.
    parry: int = 0  # added where Parry is worked out, as a printed one already holds it
    toughness: int = 0  # likewise
    wound_limit: Effect = 0  # more Wounds that it can take and fight on
    ignored_wound_penalty: int = 0
    extra_cards: int = 0  # more Action Cards, of which it keeps the best
    redraws_up_to: int = 0  # it draws again on a card of this number or lower
    immune_to_tests: tuple[str, ...] = ()  # skills that cannot Test it
    tests_against: tuple[tuple[str, str], ...] = ()  # a skill, and another attribute to resist it

    # The moments of any Trait roll of its own.
    trait_roll: Effect = 0
    benny_reroll: Effect = 0

    # The moments of an attack, in order.
    double_attacks: Effect = 0  # attacks a turn that roll a second skill die
    to_hit: Effect = 0
    to_be_hit: Effect = 0  # added to an attack on it
    damage: Effect = 0
    damage_taken: Effect = 0
    ignores_second_shaken: Effect = 0  # being Shaken again is no Wound
    soak: Effect = 0
    wounds_suffered: WoundsEffect | None = None  # from a hit's Wounds after Soak, those it takes
    clear_shaken: Effect = 0

    # The moments of a Test, in order.
    test_rerolls: Effect = 0  # free ones, on a Test that it starts
    resist: Effect = 0
    distracts_tester: Effect = 0  # when it resists with a raise

    def __post_init__(self) -> None:
        """Refuse an effect that looks at what its moment cannot see, as it would never count."""
        for moment, reads in self.reads.items():
            for read in sorted(reads):
                if moment == "wound_limit" and (read.side != "me" or read.changes):
                    why = "is settled before a fight"
                elif moment == "clear_shaken" and read.side == "foe":
                    why = "is a roll with no foe"
                else:
                    continue
                seen = f"now.{read.side}.{read.field}".replace(".roll", "")
                raise InputError(f"the {moment} of {self.name} {why}, so it cannot look at {seen}")

    @cached_property
    def reads(self) -> dict[str, frozenset[Read]]:
        """What it looks at, for each moment at which it is a function."""
        found = {}
        for moment in self.moments:
            if callable(effect := getattr(self, moment)):
                with within(f"in the {moment} of {self.name}"):
                    if moment in _PLAIN:
                        raise InputError("it is settled before a fight, so it cannot be a function")
                    found[moment] = reads_of(effect, takes_wounds=moment == "wounds_suffered")
        return found

    def varies_at(self, moment: str) -> bool:
        """Whether it looks at anything there that changes during a fight."""
        return any(read.changes for read in self.reads.get(moment, ()))

    @cached_property
    def moments(self) -> tuple[str, ...]:
        """Those at which it speaks."""
        return tuple(moment for moment in MOMENTS if getattr(self, moment))

    @property
    def left_out(self) -> bool:
        """It could change a fight, and has no effect."""
        return not self.modelled and self.bearing is Bearing.NOT_PLAYED

    @property
    def modelled(self) -> bool:
        return bool(self.moments)
