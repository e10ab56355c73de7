"""Names for a table's columns. Users name metrics and fields, so any name may be taken."""

from collections.abc import Container, Iterable
from itertools import chain, count


def free_name(taken: Container[object], *wanted: str) -> str:
    """The first of the wanted names that is not taken, or else the last with a number."""
    numbered = (f"{wanted[-1]}_{number}" for number in count(2))
    return next(name for name in chain(wanted, numbered) if name not in taken)


def distinct_names(names: Iterable[object]) -> list[str]:
    """The first of each name keeps it."""
    texts, seen = list(map(str, names)), set[str]()
    taken = set(texts)
    for place, text in enumerate(texts):
        if text in seen:
            texts[place] = free_name(taken, text)
            taken.add(texts[place])
        seen.add(text)
    return texts
