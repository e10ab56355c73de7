"""BattleScribe's modifiers: those with no condition hold in any warband, and so are applied."""

import operator
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,20})?")
_SUMS = {
    "increment": operator.add,
    "decrement": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
}
_COMPARISONS = {
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
}
_CONDITIONS = ("conditions/*", "conditionGroups/*")


def number_in(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text.strip()) else None


class Modifiers:
    """Those of a target, and then of the link to it. `unused` are the ones yet to be applied."""

    def __init__(self, *elements: Element) -> None:
        self._elements = elements
        self._all = [found for each in elements for found in _modifiers(each, ())]
        self.unused = dict.fromkeys(each for each, guards in self._all if not guards)

    @property
    def conditional(self) -> list[Element]:
        return [each for each, guards in self._all if guards]

    @property
    def depends_on(self) -> set[str]:
        """The ids of the entries that their conditions count."""
        guards = {guard for _, guards in self._all for guard in guards}
        tests = (each for guard in guards for each in _conditions(guard))
        return {test.get("childId", "") for each in tests for test in each.iter("condition")}

    def applied(self, text: str, *fields: str | None) -> str:
        for each in [each for each in self.unused if each.get("field", "") in fields]:
            if (changed := _changed(text, each)) is not None:
                text = changed
                del self.unused[each]
        return text

    def hidden(self) -> bool:
        """In a warband with nothing else in it, as a theme may swap one profile for another."""
        hidden = any(_is_true(each.get("hidden")) for each in self._elements)
        for each, guards in self._all:
            if each.get("field") == "hidden" and each.get("type") == "set":
                self.unused.pop(each, None)
                if all(map(_holds, guards)):
                    hidden = _is_true(each.get("value"))
        return hidden


def _is_true(text: str | None) -> bool:
    return (text or "").strip().lower() in ("true", "1")


def _modifiers(
    holder: Element, guards: tuple[Element, ...]
) -> Iterator[tuple[Element, tuple[Element, ...]]]:
    """Each modifier, with whichever of it and its groups have a condition or a repeat."""
    for each in (*holder.iterfind("modifiers/*"), *holder.iterfind("modifierGroups/*")):
        guarded = _conditions(each) or each.findall("repeats/*")
        own = (*guards, each) if guarded else guards
        yield from [(each, own)] if each.tag == "modifier" else _modifiers(each, own)


def _conditions(holder: Element) -> list[Element]:
    return [each for path in _CONDITIONS for each in holder.iterfind(path)]


def _holds(test: Element) -> bool:
    """Whether it holds when every count is 0. A test of anything but a count does not."""
    if test.tag == "condition":
        compare, value = _COMPARISONS.get(test.get("type", "")), number_in(test.get("value", ""))
        return bool(compare and value is not None and compare(0, value))
    results: Iterable[bool] = map(_holds, _conditions(test))
    is_either = test.tag == "conditionGroup" and test.get("type") == "or"
    return not test.findall("repeats/*") and (any(results) if is_either else all(results))


def _changed(text: str, modifier: Element) -> str | None:
    kind, value, join = modifier.get("type"), modifier.get("value", ""), modifier.get("join", " ")
    if kind in ("set", "append", "prepend"):
        words = {"set": [value], "append": [text, value], "prepend": [value, text]}[kind]
        return join.join(filter(None, words)).strip()
    # Wounds are a number and then a box for each.
    start, by = number_in(re.sub("(?i) [o ]*$", "", text) or "0"), number_in(value)
    if kind not in _SUMS or start is None or by is None or (kind, by) == ("divide", 0):
        return None
    return f"{_SUMS[kind](start, by):.10g}"
