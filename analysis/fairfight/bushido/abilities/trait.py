"""A trait as a card carries it: a name, its limits in square brackets, and its X."""

from typing import NamedTuple, Protocol

SCOPES = ("Melee", "Ranged")


class Trait(NamedTuple):
    name: str
    scopes: tuple[str, ...] = ()
    value: int | str | None = None  # text only for a trait that is not modelled, such as (1/2)

    def __str__(self) -> str:
        scopes = f" [{', '.join(self.scopes)}]" if self.scopes else ""
        return f"{self.name}{scopes}" + ("" if self.value is None else f" ({self.value})")

    def applies_to(self, scope: str) -> bool:
        return scope in (self.scopes or SCOPES)


class Card(Protocol):
    """As much of a profile as abilities know."""

    @property
    def melee(self) -> int: ...
    @property
    def wounds(self) -> int: ...
    @property
    def strength(self) -> int: ...
    @property
    def traits(self) -> tuple[Trait, ...]: ...
    @property
    def specials(self) -> tuple[tuple[str, int], ...]: ...
    @property
    def unmodelled(self) -> tuple[str, ...]: ...
