"""One character of a catalogue as a profile."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.trait import SCOPES, Trait
from fairfight.bushido.cards.card_text import MOST_CHARACTERS
from fairfight.bushido.cards.catalogues import statistics
from fairfight.bushido.cards.catalogues.battlescribe import EMPTY_GROUP, RULE, Part
from fairfight.bushido.cards.catalogues.entries import Card
from fairfight.bushido.cards.catalogues.parts import (
    CHARACTER,
    CHARACTERISTICS,
    MELEE,
    RANGED,
    TRAITS,
    is_section,
    label,
)
from fairfight.bushido.cards.printed_card import Printed, PrintedReader
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.cards.roster import ONLY_LINKED
from fairfight.bushido.words import plain, spelling
from fairfight.common.errors import InputError, quoted


def profile_of(card: Card, reader: PrintedReader) -> Profile:
    """It has no name or cost yet. A mistake's message is the reason that it cannot be used."""
    if not card.chain:
        raise InputError("no entry gives it a weapon or a cost")
    found, values = Printed(notes=[*card.notes]), card.character.values
    effects = [p for p in card.parts if p.kind not in CHARACTERISTICS and "Feat" not in p.kind]
    own_rules = "\n".join(p.values.get("Description", "") for p in effects if not _is_gloss(p))
    fields: dict[str, Any] = {
        "melee": statistics.number(values, "Melee Pool", found),
        "wounds": statistics.wounds(values.get("Wounds", ""), found),
        **statistics.ki(values, own_rules, found),
    }
    for part in card.parts:
        if part.kind == TRAITS or (part.kind == CHARACTER and not _is_another(part, card)):
            _read(part.values.get("Traits", ""), reader, found)
    found.traits += statistics.size(values.get("Size & Base", ""), found)

    found.traits[:] = dict.fromkeys(found.traits)  # a member may repeat its unit's
    fields |= _weapons(card, reader, found)
    found.unread += _other_rules(card)
    _check_links(card, reader, found)
    found.notes += [note for part in card.parts for note in statistics.odd_values(part.values)]
    return Profile(
        traits=_merged(found),
        specials=_cheapest(found.specials),
        ranged_specials=_cheapest(found.for_shots),
        unmodelled=tuple(dict.fromkeys(found.unread)),
        _notes=tuple(dict.fromkeys(found.notes)),
        **fields,
    )


def _is_another(character: Part, card: Card) -> bool:
    """As against itself, or its unit's profile."""
    return character is not card.character and any(character is p for p in card.levels[0])


def _is_gloss(part: Part) -> bool:
    """A link to a rule explains a word that is elsewhere on the card."""
    return part.kind == RULE and part.linked


def _read(text: str, reader: PrintedReader, found: Printed, scope: str = "") -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a list of its traits has over {MOST_CHARACTERS:,} characters")
    read = reader.read(text)
    for trait in read.traits:
        # It could apply to either weapon, so a weapon's own is limited to it.
        limited = scope and registry.record(trait.name).of_a_weapon and not trait.scopes
        found.traits.append(trait._replace(scopes=(scope,)) if limited else trait)
    for special in read.for_shots:
        read.specials.remove(special)
    found.specials += read.specials
    found.for_shots += read.for_shots
    found.unread += read.unread
    found.notes += read.notes


def _weapons(card: Card, reader: PrintedReader, found: Printed) -> dict[str, Any]:
    """Of each kind, it uses the nearest that has a Strength, and any others are named."""
    melee, ranged = ([p for p in card.parts if p.kind == kind] for kind in (MELEE, RANGED))
    fields: dict[str, Any] = {}
    bow = next(filter(_has_strength, ranged), None)
    if bow and statistics.is_number(card.character.values.get("Ranged Pool", "")):
        shot = Printed(found.traits, [], found.unread, found.notes, found.for_shots)
        _read_weapon(bow, reader, shot, "Ranged")
        fields = {
            "ranged": statistics.number(card.character.values, "Ranged Pool", found),
            "ranged_strength": statistics.number(bow.values, "Ranged Weapon Strength", found),
        }
        found.for_shots += shot.specials
    found.unread += [
        f"ranged weapon {e.name}" for e in ranged if e is not bow or not fields.get("ranged")
    ]

    if not melee:
        if any("feat" not in group.lower() for group, _ in _broken_links(card)):
            raise InputError("it has no melee weapon, and links to a file that is missing")
        found.notes.append("Assumed: with no melee weapon on its card, it has Strength +0.")
        return fields
    nearest = next(filter(None, ([p for p in parts if p.kind == MELEE] for parts in card.levels)))
    blade = next(filter(_has_strength, nearest), nearest[0])
    _read_weapon(blade, reader, found, "Melee" if fields else "")
    found.unread += [f"other melee weapon {each.name}" for each in melee if each[:3] != blade[:3]]
    return fields | {"strength": statistics.number(blade.values, "Melee Weapon Strength", found)}


def _has_strength(weapon: Part) -> bool:
    return statistics.is_number(weapon.values.get(f"{weapon.kind} Strength", ""))


def _read_weapon(weapon: Part, reader: PrintedReader, found: Printed, scope: str) -> None:
    # As one list, since traits turn up among the specials.
    text = "\n".join(weapon.values.get(key, "") for key in ("Traits", "Specials"))
    _read(text, reader, found, scope)
    if plain(weapon.values.get("Unique Effects", "")).strip("-"):
        found.unread.append(f"unique effect of {weapon.name}")


def _broken_links(card: Card) -> list[tuple[str, str]]:
    return [link for each in card.holders for link in each.broken_links]


def _other_rules(card: Card) -> Iterator[str]:
    for part in card.parts:
        if part.kind == CHARACTER and _is_another(part, card):
            yield f"other profile {part.name}"
        elif part.kind in CHARACTERISTICS:
            for key, text in part.values.items():
                if key not in CHARACTERISTICS[part.kind] and plain(text).strip("-"):
                    yield f"{key} {quoted(text)}"
        elif "Ki Feat" in part.kind:
            yield f"Ki feat {part.values.get('Name') or part.name}"
        elif part.kind == EMPTY_GROUP:
            yield from [label(part)] * (not is_section(part.name))
        elif not _is_gloss(part):
            unnamed = part.name.startswith("Unique Effect") or part.name in card.character.name
            yield "unique effect" if unnamed else f"unique effect {part.name}"
        yield from part.unread
    for group, name in _broken_links(card):
        yield f"Ki feat {name}" if "feat" in group.lower() else name
    yield from (words for each in card.holders for words in each.unread)


def _check_links(card: Card, reader: PrintedReader, found: Printed) -> None:
    """The card's own words are played. A link to a rule that they lack is most often a slip."""
    on_card = [card.text, *map(str, found.traits), *(name for name, _ in found.specials)]
    words, strays = plain(", ".join(on_card)).casefold(), list[str]()
    for part in filter(_is_gloss, card.parts):
        name = re.split(r"[\[(]", part.name)[0]
        explains_a_feat = re.search("(?i)feat|effect", part.group) or any(
            each.group == part.group and each.values.get("Unique Effects") for each in card.parts
        )
        if _is_among(name, words) or (explains_a_feat and name.startswith("Terrain")):
            continue
        if not reader.knows(name):
            found.unread.append(label(part))
        elif not explains_a_feat:
            strays.append(part.name)
    if strays:
        found.notes.append(f"{ONLY_LINKED}{', '.join(dict.fromkeys(strays))}.")


def _is_among(name: str, words: str) -> bool:
    """As whole words, so that Fear is not found in Fearless."""
    letters = r"[ -]?".join(spelling(name))
    return bool(letters and re.search(rf"(?<![a-z]){letters}s?(?![a-z])", words))


def _cheapest(specials: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return tuple(dict(sorted(specials, reverse=True)).items())


def _merged(found: Printed) -> tuple[Trait, ...]:
    """A trait on both the model and its weapon counts once, at the higher value."""
    kept: list[Trait] = []
    given = list(dict.fromkeys(found.traits))
    for trait in (each for each in given if not registry.record(each.name).adjustable):
        kept.append(trait)
    for trait in sorted(
        set(given) - set(kept), key=lambda t: (-int(t.value or 0), t.scopes, t.name)
    ):
        own = trait.scopes or SCOPES
        left = tuple(
            s for s in own if not any(k.name == trait.name and k.applies_to(s) for k in kept)
        )
        kept += [trait if left == own else trait._replace(scopes=left)] * bool(left)
    for trait in (each for each in found.traits if registry.record(each.name).x):
        twins = [each for each in found.traits if each.name == trait.name]
        if any(sum(t.applies_to(scope) for t in twins) > 1 for scope in trait.scopes or SCOPES):
            found.notes.append(f"Assumed: {trait.name} is on its card twice, and does not add up.")
    return tuple(kept)
