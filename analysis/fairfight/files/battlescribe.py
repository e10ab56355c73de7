"""BattleScribe's XML: its files, the links between them, and the tree of entries that they make."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from fairfight.engine.errors import InputError, within
from fairfight.files.limits import opened_archive, read_bytes

MOST_FILES = 200  # beside a catalogue
_MOST_VISITS = 300_000
_MOST_DEPTH = 40
_ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")


class Part(NamedTuple):
    """A profile, in BattleScribe's sense: a character, its traits, a weapon or a feat."""

    name: str
    kind: str
    values: dict[str, str]
    source: Element
    linked: bool = False


@dataclass
class Entry:
    name: str
    cost: float
    parts: list[Part] = field(default_factory=list)
    broken_links: list[tuple[str, str]] = field(default_factory=list)  # its group's name, its own
    children: list["Entry"] = field(default_factory=list)


class Catalogue:
    def __init__(self, path: Path) -> None:
        self.root = _parsed(_xml(path))
        if self.root.tag != "catalogue":
            raise InputError("this is not a BattleScribe catalogue")
        self.own, self.missing = set(self.root.iter("profile")), list[str]()
        self._by_id: dict[str | None, Element] = {}
        self._entries: dict[Element, Entry | None] = {}
        self._visits = 0
        roots, beside = [self.root], _beside(path)
        wanted = {self.root.get("id")}
        for root in roots:
            self._by_id = {
                each.get("id"): each for each in root.iter() if each.get("id")
            } | self._by_id
            links = {each.get("targetId"): each.get("name") for each in root.iter("catalogueLink")}
            for key, name in ({root.get("gameSystemId"): None} | links).items():
                if key not in wanted and key in beside:
                    with within(beside[key].name):
                        roots.append(_parsed(_xml(beside[key])))
                elif key not in wanted and name:
                    self.missing.append(name)
                wanted.add(key)

    def entries(self) -> Iterator[Entry]:
        """Those that a warband can take come first, as only they are sure to have their cost."""
        for group in (*_ENTRIES, "sharedSelectionEntries", "sharedSelectionEntryGroups"):
            yield from filter(None, (self._entry(e, 0) for e in self.root.iterfind(f"{group}/*")))

    def _entry(self, element: Element, depth: int) -> Entry | None:
        """A link is one entry with its target. One that leads back to itself is cut."""
        if element not in self._entries:
            self._entries[element] = None
            self._count(depth)
            target = self._by_id.get(element.get("targetId"))
            both = [element] if target is None else [element, target]
            costs = [cost for each in both if (cost := _cost(each, both)) is not None]
            entry = Entry(_name(element), costs[0] if costs else 0)
            for each in both:
                self._gather(each, entry, "", (), linked=False)
                for child in (c for group in _ENTRIES for c in each.iterfind(f"{group}/*")):
                    entry.children += filter(None, [self._entry(child, depth + 1)])
            self._entries[element] = entry
        return self._entries[element]

    def _gather(
        self, holder: Element, entry: Entry, group: str, path: tuple[Element, ...], linked: bool
    ) -> None:
        if holder in path:
            return
        self._count(len(path))
        path = (*path, holder)
        entry.parts += [part_of(each, linked=linked) for each in holder.iterfind("profiles/*")]
        for each in holder.iterfind("infoGroups/*"):
            self._gather(each, entry, _name(each), path, linked)
        for link in (each for each in holder.iterfind("infoLinks/*") if each.get("type") != "rule"):
            target = self._by_id.get(link.get("targetId"))
            if target is None:
                entry.broken_links.append((group, _name(link)))
            elif target.tag == "profile":
                entry.parts.append(part_of(target, link, linked=True))
            else:
                self._gather(target, entry, group, path, linked=True)

    def _count(self, depth: int) -> None:
        self._visits += 1
        if depth > _MOST_DEPTH or self._visits > _MOST_VISITS:
            raise InputError(
                f"its links lead over {_MOST_DEPTH} deep or to over {_MOST_VISITS:,} entries, "
                "which is the limit"
            )


def part_of(profile: Element, link: Element | None = None, linked: bool = False) -> Part:
    values = {_name(each): (each.text or "").strip() for each in profile.iter("characteristic")}
    name = _name(profile)
    for change in _changes("name", [profile] if link is None else [profile, link]):
        before = "" if change.get("type") == "set" else name
        name = f"{before} {change.get('value', '')}".strip()
    return Part(name, profile.get("typeName", ""), values, profile, linked)


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _changes(what: str | None, elements: list[Element]) -> Iterator[Element]:
    """The modifiers that hold in any warband: those with no condition."""
    changes = (change for each in elements for change in each.iterfind("modifiers/modifier"))
    return (each for each in changes if each.get("field") == what and not each.findall("*/*"))


def _cost(element: Element, with_link: list[Element]) -> float | None:
    costs = element.findall("costs/cost")
    rice = [cost for cost in costs if _name(cost).lower() == "rice"] or costs[:1]
    try:
        cost = float(rice[0].get("value", ""))
        for change in _changes(rice[0].get("typeId"), with_link[::-1]):
            by = float(change.get("value", ""))
            changed = {"set": by, "increment": cost + by, "decrement": cost - by}
            cost = changed.get(change.get("type", ""), cost)
    except (IndexError, ValueError):
        return None
    return cost


def _xml(path: Path) -> bytes:
    content = read_bytes(path)
    if not path.suffix.lower().endswith("z"):
        return content
    with opened_archive(content, "zipped catalogue") as archive:
        members = [
            name
            for name in archive.namelist()
            if name.lower().endswith((".cat", ".gst")) and not name.startswith("__MACOSX")
        ]
        if len(members) != 1:
            raise InputError(f"expected one .cat file inside it, not {len(members)}")
        return archive.read(members[0])


def _parsed(content: bytes) -> Element:
    try:
        root = ElementTree.fromstring(content)
    except DefusedXmlException:
        raise InputError("it declares XML entities, which no catalogue does") from None
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"this is not valid XML: {error}") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _beside(path: Path) -> dict[str | None, Path]:
    """The other BattleScribe files of its folder, by the id that links know them by."""
    kinds, found = (".cat", ".catz", ".gst", ".gstz"), dict[str | None, Path]()
    others = sorted(p for p in path.parent.iterdir() if p.suffix.lower() in kinds and p != path)
    if len(others) > MOST_FILES:
        raise InputError(f"its folder has over {MOST_FILES} catalogues, which is the limit")
    for other in others:
        try:
            _, root = next(ElementTree.iterparse(io.BytesIO(_xml(other)), events=("start",)))
        except (ParseError, ValueError, LookupError):
            continue  # if it is needed, it is reported as missing
        found.setdefault(root.get("id"), other)
    return found
