"""One character of a catalogue as a profile."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from fairfight.bushido import traits
from fairfight.bushido.card_text import MOST_CHARACTERS, STATISTICS
from fairfight.bushido.printed_card import Printed, PrintedReader, as_digits, corrected
from fairfight.bushido.profile import Profile
from fairfight.bushido.traits import Trait
from fairfight.bushido.words import plain, spelling
from fairfight.engine.errors import InputError, quoted
from fairfight.files.battlescribe import Part

_SIZES = {spelling(name): name for name in ("Tiny", "Small", "Medium", "Large", "Huge")}
# These could apply to either weapon, so a weapon's own are limited to it.
_OF_A_WEAPON = ("Armour Piercing", "Assassin", "Brutal", "Pierce", "Sharp", "Strong", "Weak")
_NO_RULES = ("Character Types", "Character Traits", "Melee Weapon", "Ranged Weapon")


class Card(NamedTuple):
    character: Part
    levels: list[list[Part]]  # its own parts, then those of each unit that holds it
    broken_links: list[tuple[str, str]]
    cost: float | None
    cost_is_shared: bool = False
    attached: bool = True


def is_character(part: Part) -> bool:
    return "Melee Pool" in part.values


def profile_of(card: Card, name: str, reader: PrintedReader) -> Profile:
    """A mistake's message is the reason that the character cannot be used."""
    if not card.attached:
        raise InputError("no entry gives it a weapon or a cost")
    found, values = Printed(), card.character.values
    fields: dict[str, Any] = {
        "melee": _number(values, "Melee Pool", found),
        "wounds": _wounds(values.get("Wounds", ""), found),
        **_ki(values),
    }
    for parts in card.levels:
        lists = [p for p in parts if p.kind == "Character Traits" or _has_traits(p, card)]
        _read(lists[0].values.get("Traits", "") if lists else "", reader, found)
        found.unread += ["second list of traits"] * (len({p.values["Traits"] for p in lists}) > 1)
    size = corrected(values.get("Size & Base", "").partition(" ")[0], _SIZES)
    found.traits += [Trait(size)] if size and size != "Small" else []

    found.traits[:] = dict.fromkeys(found.traits)  # a member may repeat its unit's
    fields |= _weapons(card, reader, found)
    found.unread += _other_rules(card)
    if card.cost_is_shared:
        found.notes.append("Assumed: it costs an equal share of its unit's Rice.")
    return Profile(
        name=name,
        cost=card.cost,
        traits=_merged(found),
        specials=_cheapest(found.specials),
        unmodelled=tuple(dict.fromkeys(found.unread)),
        _notes=tuple(dict.fromkeys(found.notes)),
        **fields,
    )


def _has_traits(part: Part, card: Card) -> bool:
    is_own = card.character.name.startswith(part.name) or part.source is card.character.source
    return is_character(part) and "Traits" in part.values and is_own


def _read(text: str, reader: PrintedReader, found: Printed, scope: str = "") -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a list of its traits has over {MOST_CHARACTERS:,} characters")
    read = reader.read(text)
    for trait in read.traits:
        limited = scope and trait.name in _OF_A_WEAPON and not trait.scopes
        found.traits.append(trait._replace(scopes=(scope,)) if limited else trait)
    found.specials += read.specials
    found.unread += read.unread
    found.notes += read.notes


def _weapons(card: Card, reader: PrintedReader, found: Printed) -> dict[str, Any]:
    """Of each kind, it uses the first that has a Strength, and any others are named."""
    melee, ranged = (_nearest(card, f"{kind} Weapon") for kind in ("Melee", "Ranged"))
    fields: dict[str, Any] = {}
    bow = next((each for each in ranged if _is_number(each, "Ranged Weapon Strength")), None)
    if bow and _is_number(card.character, "Ranged Pool"):
        shot = Printed(found.traits, [], found.unread, found.notes)
        _read(_weapon_text(bow), reader, shot, "Ranged")
        fields = {
            "ranged": _number(card.character.values, "Ranged Pool", found),
            "ranged_strength": _number(bow.values, "Ranged Weapon Strength", found),
            "ranged_specials": _cheapest(shot.specials),
        }
    found.unread += [
        f"ranged weapon {e.name}" for e in ranged if e is not bow or not fields.get("ranged")
    ]

    if not melee:
        if any("feat" not in group.lower() for group, _ in card.broken_links):
            raise InputError("it has no melee weapon, and links to a file that is missing")
        found.notes.append("Assumed: with no melee weapon on its card, it has Strength +0.")
        return fields
    blade = next((each for each in melee if _is_number(each, "Melee Weapon Strength")), melee[0])
    _read(_weapon_text(blade), reader, found, "Melee" if fields else "")
    found.unread += [f"other melee weapon {each.name}" for each in melee if each is not blade]
    if plain(blade.values.get("Unique Effects", "")).strip("-"):
        found.unread.append(f"unique effect of {blade.name}")
    return fields | {"strength": _number(blade.values, "Melee Weapon Strength", found)}


def _nearest(card: Card, kind: str) -> list[Part]:
    return next(filter(None, ([p for p in parts if p.kind == kind] for parts in card.levels)), [])


def _weapon_text(weapon: Part) -> str:
    """As one list, since traits turn up among the specials."""
    return "\n".join(weapon.values.get(key, "") for key in ("Traits", "Specials"))


def _other_rules(card: Card) -> Iterator[str]:
    for part in (part for parts in card.levels for part in parts):
        if "Ki Feat" in part.kind:
            yield f"Ki feat {part.values.get('Name') or part.name}"
        elif part.kind not in _NO_RULES and not is_character(part):
            unnamed = part.name.startswith("Unique Effect") or part.name in card.character.name
            yield "unique effect" if unnamed else f"unique effect {part.name}"
    for group, name in card.broken_links:
        yield f"Ki feat {name}" if "feat" in group.lower() else name


def _is_number(part: Part, key: str) -> bool:
    return bool(re.fullmatch(r"[-+]? ?[0-9]{1,9}", as_digits(plain(part.values.get(key, "")))))


def _number(values: dict[str, str], key: str, found: Printed) -> int:
    text = plain(values.get(key, ""))
    if not re.fullmatch(r"[-+]? ?[0-9]{1,9}", digits := as_digits(text)):
        raise InputError(f"its {key} is {f'{quoted(text)}, not a number' if text else 'blank'}")
    if digits != text:
        found.notes.append(f"Its {key} {quoted(text)} is read as {digits}.")
    return int(digits.replace(" ", ""))


def _wounds(text: str, found: Printed) -> int:
    """`6 OOOOO O` is the number and then a box for each wound."""
    text = plain(text)
    if not (match := re.fullmatch(r"([0-9]{0,3})([Oo0 ]*)", text)) or not text:
        return _number({"Wounds": text}, "Wounds", found)
    boxes = len(match[2].replace(" ", ""))
    wounds = int(match[1] or boxes)
    if boxes not in (0, wounds):
        # In "1O OOOOO OOOOO", the first O is a 0.
        wounds *= 10 if match[2][0] != " " and boxes - 1 in (0, 10 * wounds) else 1
        found.notes.append(f"Its Wounds {quoted(text)} is read as {wounds}.")
    return wounds


def _ki(values: dict[str, str]) -> dict[str, int]:
    """Only a duel with Ki needs these, so a model with Ki X just never boosts."""

    def number(key: str, otherwise: int = 0) -> int:
        text = as_digits(plain(values.get(key, "")))
        return int(text) if re.fullmatch("[0-9]{1,2}", text) else otherwise

    ki, cap = number("Ki"), number("Ki Cap", otherwise=STATISTICS["ki_cap"][1])
    return {"ki": ki, "ki_cap": cap, "boost": number("Melee Boost")} if ki and cap else {}


def _cheapest(specials: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return tuple(dict(sorted(specials, reverse=True)).items())


def _merged(found: Printed) -> tuple[Trait, ...]:
    """A trait on both the model and its weapon counts once, at the higher value."""
    kept: list[Trait] = []
    given = list(dict.fromkeys(found.traits))
    for trait in (each for each in given if each.name not in traits.MODELLED):
        kept.append(trait)
    for trait in sorted(
        set(given) - set(kept), key=lambda t: (-int(t.value or 0), t.scopes, t.name)
    ):
        own = trait.scopes or traits.SCOPES
        left = tuple(
            s for s in own if not any(k.name == trait.name and k.applies_to(s) for k in kept)
        )
        kept += [trait if left == own else trait._replace(scopes=left)] * bool(left)
    for trait in (each for each in found.traits if each.name in traits.WITH_VALUE):
        twins = [each for each in found.traits if each.name == trait.name]
        if any(
            sum(t.applies_to(scope) for t in twins) > 1 for scope in trait.scopes or traits.SCOPES
        ):
            found.notes.append(f"Assumed: {trait.name} is on its card twice, and does not add up.")
    return tuple(kept)
