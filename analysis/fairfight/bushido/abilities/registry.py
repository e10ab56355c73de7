"""Every known trait. Nothing else keeps a list of them."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar, cast

from fairfight.bushido.abilities.ability import Ability, Size
from fairfight.bushido.abilities.trait import Trait
from fairfight.bushido.words import spelling
from fairfight.common.errors import unknown

Function = TypeVar("Function", bound=Callable[..., Any])

_RECORDS: dict[str, Ability] = {}
_BY_SPELLING: dict[str, Ability] = {}
_TOKENS: dict[str, str] = {}
_CACHES: list[Any] = []


def emptied_on_change(cached: Function) -> Function:
    _CACHES.append(cached)
    return cached


def remembered(most: int) -> Callable[[Function], Function]:
    """An `lru_cache` for whatever depends on the records. It is emptied when they change."""
    return lambda function: cast(Any, emptied_on_change(lru_cache(maxsize=most)(function)))


def register(ability: Ability) -> Ability:
    words = {spelling(name): name for name in (ability.name, *ability.spellings)}
    for word in words.keys() & _BY_SPELLING.keys():
        raise ValueError(f"{words[word]} is already a name of {_BY_SPELLING[word].name}")
    _RECORDS[ability.name] = ability
    _BY_SPELLING.update(dict.fromkeys(words, ability))
    _forget()
    return ability


@contextmanager
def registered(ability: Ability) -> Iterator[Ability]:
    """Know a trait until the block ends, in this process alone.

    Parameters
    ----------
    ability : Ability
        For the while, it stands in for any record that has one of its names.

    Examples
    --------
    >>> import fairfight as ff
    >>> from fairfight.bushido import Damage
    >>> from fairfight.bushido.abilities import Ability, registered
    >>> def harmless(x, roll, at):
    ...     return roll._replace(most_wounds=0)
    >>> with registered(Ability("Protected", "takes no wounds", damage_roll_against=harmless)):
    ...     print(ff.exact(Damage(3, target="Protected")).mean("damage"))
    0.0
    """
    tables: tuple[dict[str, Any], ...] = _RECORDS, _BY_SPELLING, _TOKENS
    before = [dict(table) for table in tables]
    try:
        for old in {*filter(None, map(find, (ability.name, *ability.spellings)))}:
            del _RECORDS[old.name]
            for word in {*map(spelling, (old.name, *old.spellings))}:
                del _BY_SPELLING[word]
        _TOKENS[ability.name] = secrets.token_hex(8)
        yield register(ability)
    finally:
        for table, kept in zip(tables, before, strict=True):
            table.clear()
            table.update(kept)
        _forget()


def _forget() -> None:
    for cache in _CACHES:
        cache.cache_clear()


def tokens(traits: Iterable[Trait]) -> tuple[str, ...]:
    """Marks the traits that are not in the source, so that no kept piece outlives its record."""
    return tuple(_TOKENS[trait.name] for trait in traits if trait.name in _TOKENS)


def every() -> list[Ability]:
    return list(_RECORDS.values())


def find(name: str) -> Ability | None:
    return _BY_SPELLING.get(spelling(name))


def record(name: str) -> Ability:
    if name not in _RECORDS:
        raise unknown("trait", name, _RECORDS)
    return _RECORDS[name]


def sizes() -> dict[str, Size]:
    return {each.name: each.size for each in every() if each.size}


def usual_size() -> str:
    return next(name for name, size in sizes().items() if size.usual)


def names_by_spelling() -> dict[str, str]:
    return {word: ability.name for word, ability in _BY_SPELLING.items()}


@remembered(1)
def other_forms() -> dict[str, str]:
    return {spelling(form): each.name for each in every() for form in each.other_forms}


@remembered(1)
def trait_fields() -> dict[str, tuple[Ability, tuple[str, ...]]]:
    """What a sweep or a column may set: each field's trait, and the scope if it names one."""
    found: dict[str, tuple[Ability, tuple[str, ...]]] = {}
    for each in (each for each in every() if each.adjustable):
        key = each.name.lower().replace(" ", "_")
        found[key] = each, ()
        if "Attack" in each.scopes:
            for scope in ("Melee", "Attack", "Defence", "Ranged"):
                found[f"{key}_{scope.lower()}"] = each, (scope,)
    return found


@remembered(1)
def fields_by_spelling() -> dict[str, str]:
    return {
        spelling(name): key
        for key, (ability, scopes) in trait_fields().items()
        for name in (key, *ability.spellings * (not scopes))
    }
