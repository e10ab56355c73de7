"""A BattleScribe catalogue as a roster: each character with its traits, weapons and cost."""

from collections.abc import Iterator
from pathlib import Path

from fairfight.bushido.printed_card import PrintedReader
from fairfight.bushido.profile import Profile
from fairfight.bushido.roster import MOST_PROFILES, Roster, name_key
from fairfight.bushido.ruleset import Rules
from fairfight.engine.errors import InputError
from fairfight.files.battlescribe import Catalogue, Entry, Part, part_of
from fairfight.files.catalogue_cards import Card, is_character, profile_of

EDITION = "risen-sun"


def read_catalogue(path: Path, rules: Rules | None, ronin: bool) -> Roster:
    rules, catalogue = rules or Rules.load(EDITION), Catalogue(path)
    reader, names = PrintedReader(rules), set[str]()
    profiles, skipped, left_out = list[Profile](), dict[str, str](), 0
    for card in _cards(catalogue):
        if not ronin and card.character.source not in catalogue.own:
            left_out += 1
            continue
        if len(names) == MOST_PROFILES:
            raise InputError(f"it has over {MOST_PROFILES:,} profiles, which is the limit")
        name = _unused(card.character.name or "Unnamed", names)
        try:
            profiles.append(profile_of(card, name, reader))
        except InputError as error:
            skipped[name] = str(error)
    if not profiles:
        reasons = "".join(f"\n  {name}: {reason}" for name, reason in skipped.items())
        raise InputError(f"it holds no character profile of its own that can be used{reasons}")
    notes = ["Costs are before any theme or discount."]
    notes += [f"The {left_out} Ronin that it links to are left out."] * bool(left_out)
    notes += [
        f"{name} is linked to, but is not beside the catalogue or cannot be read."
        for name in catalogue.missing
    ]
    title = catalogue.root.get("name") or path.stem
    return Roster(profiles, title=title, rules=rules, skipped=skipped, notes=notes)


def _unused(name: str, taken: set[str]) -> str:
    """Names repeat in a catalogue, so later ones are numbered."""
    free, number = name, 1
    while name_key(free) in taken:
        number += 1
        free = f"{name} ({number})"
    taken.add(name_key(free))
    return free


def _cards(catalogue: Catalogue) -> Iterator[Card]:
    """Each character once, from the first entry that holds it."""
    seen, visited = set[tuple[object, str]](), set[int]()
    for top in catalogue.entries():
        for card in _cards_in([top], visited):
            if (key := (card.character.source, card.character.name)) not in seen:
                seen.add(key)
                yield card
    sources = {source for source, _ in seen}
    for part in map(part_of, catalogue.root.iterfind("sharedProfiles/*")):
        if is_character(part) and part.source not in sources:
            yield Card(part, [], [], None, attached=False)


def _cards_in(chain: list[Entry], visited: set[int]) -> Iterator[Card]:
    """`chain` runs from an entry out to the units that hold it."""
    entry = chain[0]
    if id(entry) not in visited:
        visited.add(id(entry))
        for character in _characters(entry):
            yield _card(character, chain)
        for child in entry.children:
            yield from _cards_in([child, *chain], visited)


def _characters(entry: Entry) -> list[Part]:
    """Beside its own, a link to another character is only for reference."""
    found = list(filter(is_character, entry.parts))
    return [each for each in found if not each.linked] or found


def _card(character: Part, chain: list[Entry]) -> Card:
    def is_its_own(entry: Entry) -> bool:
        """A unit's parts are its members'; a summoner's are not those of what it summons."""
        names = [each.name for each in _characters(entry)]
        return not names or any(map(character.name.startswith, names))

    entry, units = chain[0], chain[1:]
    units = units[: next((n for n, unit in enumerate(units) if not is_its_own(unit)), None)]
    others = {
        each.name
        for holder in (entry, *units, *(child for unit in units for child in unit.children))
        for each in _characters(holder)
        if not character.name.startswith(each.name)
    }
    levels = [[p for p in each.parts if p.name not in others] for each in (entry, *units)]
    if not any(part.kind == "Melee Weapon" for parts in levels for part in parts):
        held = (part for child in entry.children if not _characters(child) for part in child.parts)
        levels.append([part for part in held if part.kind in ("Melee Weapon", "Ranged Weapon")])
    broken = [link for each in (entry, *units) for link in each.broken_links]
    return Card(character, levels, broken, *_cost(character, entry, units))


def _cost(character: Part, entry: Entry, units: list[Entry]) -> tuple[float | None, bool]:
    """Its Rice, and whether that includes a share of its unit's."""
    # "Kami" may hold the profile, and "Kami A" and "Kami B" the cost of each.
    copies = {each.cost for each in entry.children if each.name.startswith(character.name)}
    cost, shared = entry.cost or (copies.pop() if len(copies) == 1 else 0), False
    for unit in (each for each in units if each.cost and not (entry.cost and _characters(each))):
        members = max(1, sum(bool(_characters(child)) for child in unit.children))
        cost, shared = cost + unit.cost / members, shared or members > 1
    return (cost if cost > 0 else None), shared
