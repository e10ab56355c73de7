"""The one list of abilities. Ask it when you need it, and keep no copy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from fairfight.savage.abilities import (
    class_edges,
    defence,
    fear,
    melee,
    offence,
    resistance,
    riders,
    special_attacks,
    without_effect,
    wits,
)
from fairfight.savage.abilities.record import Ability, Bearing, Printed
from fairfight.savage.words import stem

# Every record at the top level of these is registered.
_THEMES = (offence, melee, special_attacks, riders, defence, resistance, fear, wits, class_edges)
_by_stem: dict[str, Ability] = {}


def _add(abilities: Iterable[Ability]) -> None:
    for ability in abilities:
        for key in {stem(name) for name in (ability.name, *ability.spellings)}:
            if key in _by_stem and _by_stem[key].modelled:
                raise ValueError(f"{ability.name} is spelt like {_by_stem[key].name}")
            _by_stem[key] = ability


_add(without_effect.RECORDS)
_add(each for theme in _THEMES for each in vars(theme).values() if type(each) is Ability)
_BUILT_IN = dict(_by_stem)


def has_guests() -> bool:
    """Whether any is `registered` now, which no other process would know."""
    return _by_stem != _BUILT_IN


@contextmanager
def registered(*abilities: Ability) -> Iterator[None]:
    """Know these too, in this process, until the block ends.

    Parameters
    ----------
    *abilities : Ability
        None may be spelt like one that has an effect already.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.savage import Attack
    >>> from fairfight.savage.abilities import Ability, registered
    >>> with registered(Ability("Sure Hand", to_hit=2)):
    ...     swing = Attack("d8", "2d6", parry=6, toughness=5, edges=["Sure Hand"])
    ...     print(round(float(ff.exact(swing).mean("hit")), 4))  # 1 - 3/8 * 3/6
    0.8125
    """
    before = dict(_by_stem)
    try:
        _add(abilities)
        _in_force.cache_clear()
        yield
    finally:
        _by_stem.clear()
        _by_stem.update(before)
        _in_force.cache_clear()


def find(name: str) -> Ability | None:
    """By any of its spellings, in any letter case, spacing or plural."""
    return _by_stem.get(stem(name))


def has_no_bearing(name: str) -> bool:
    ability = find(name)
    return ability is not None and not ability.modelled and ability.bearing is Bearing.NONE


def is_resilience(name: str) -> bool:
    """A creature loses these as it grows into a Wild Card."""
    ability = find(name)
    return ability is not None and ability.family == defence.RESILIENT.family


def every_ability() -> list[Ability]:
    return sorted(set(_by_stem.values()), key=lambda ability: ability.name)


def modelled() -> list[Ability]:
    return [ability for ability in every_ability() if ability.modelled]


def played() -> list[Ability]:
    """Those that are modelled, and those that are once they have their values."""
    return [ability for ability in every_ability() if ability.modelled or ability.takes]


def in_force(names: Iterable[str], book: str = "pathfinder") -> tuple[Ability, ...]:
    """Of the abilities with these names, those that have an effect and that no other outranks."""
    return _in_force(tuple(names), book)


@lru_cache(maxsize=256)
def _in_force(names: tuple[str, ...], book: str) -> tuple[Ability, ...]:
    known = (each for each in map(find, names) if each and each.modelled)
    return best_of((record_for(each, None, book) for each in known), book)


@lru_cache(maxsize=1024)
def record_for(ability: Ability, values: Printed | None, book: str) -> Ability:
    """The same record each time, so that two characters with one ability share it."""
    return ability.given(values, book)


def best_of(abilities: Iterable[Ability], book: str) -> tuple[Ability, ...]:
    """With what they include, and without those that are outranked."""
    held = list(abilities)
    names = {each.name for each in held}
    if included := [name for each in held for name in each.includes if name not in names]:
        held += in_force(included, book)
    best: dict[object, Ability] = {}
    for ability in held:
        kind = ability.family or ability
        if kind not in best or ability.rank > best[kind].rank:
            best[kind] = ability
    return tuple(best.values())


def outranked_by(ability: Ability, held: Iterable[Ability]) -> str | None:
    """The name of the one in force that takes this one's place."""
    kin = (each for each in held if each.family and each.family == ability.family)
    return next((each.name for each in kin if each.name != ability.name), None)
