"""What each character of a catalogue costs. One whose Rice also buys an unlike card has no cost."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from fairfight.bushido.cards.catalogues.battlescribe import Entry
from fairfight.bushido.cards.catalogues.entries import Card, Holding, is_copy
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.cards.roster import LEFT_UNPRICED
from fairfight.bushido.words import spelling

_FORM = re.compile(r"(?i)(.+?)(?: - |, |: | ?\(| (?=\w+ form\b)).*")


@dataclass
class Price:
    cost: float = 0
    notes: list[str] = field(default_factory=list)


def prices(cards: Mapping[Card, Profile | None]) -> dict[Card, Price]:
    """A card with no profile cannot be used, but may still be what another's Rice buys."""
    found = {card: Price(_own_cost(card)) for card in cards}
    bought = defaultdict[Holding, list[Card]](list)
    for card in cards:
        for payer in _payers(card):
            bought[payer].append(card)
    shared = list[tuple[float, list[Card]]]()
    for payer, group in bought.items():
        if not _are_alike(group, cards):
            shared.append((payer.cost, group))
            continue
        heads = _heads(payer, group)
        for card in group:
            found[card].cost += payer.cost / heads
            if heads > 1:
                found[card].notes.append("Assumed: it costs an equal share of its unit's Rice.")
    shared += _forms({card: found[card].cost or _paid(card) for card in cards}, cards)
    for cost, group in _joined(shared):
        names = ", ".join(dict.fromkeys(card.character.name for card in group))
        for card in group:
            found[card] = Price(0, [f"{LEFT_UNPRICED}one cost of {cost:g} Rice buys {names}."])
    for price in found.values():
        if price.cost <= 0 and not price.notes:
            given = f"a cost of {price.cost:g}" if price.cost else "no single cost"
            price.notes.append(f"{LEFT_UNPRICED}the catalogue gives it {given}.")
    return found


def _own_cost(card: Card) -> float:
    """`Kami` may hold the profile, and `Kami A` and `Kami B` the cost of each."""
    if not card.chain:
        return 0
    holding = card.chain[0]
    copies = [*holding.copies, *holding.members]
    if holding.cost:
        copies = [each for each in holding.copies if each.least]
    costs = {each.cost for each in copies if each.name.startswith(card.character.name)}
    return costs.pop() if len(costs) == 1 else 0


def _payers(card: Card) -> Iterator[Holding]:
    """The entries whose cost goes towards it. What has a cost is not in its summoner's."""
    is_paid = bool(_own_cost(card))
    for holding in (each for each in card.chain if each.cost):
        if holding is not card.chain[0] and holding.characters and is_paid:
            return
        is_paid = True
        yield holding


def _paid(card: Card) -> float:
    return sum(each.cost for each in _payers(card))


def _fighter(profile: Profile | None) -> Profile | None:
    return profile and replace(profile, name="")


def _are_alike(group: list[Card], profiles: Mapping[Card, Profile | None]) -> bool:
    """Hidden profiles of one name are one model, as different warbands see it."""
    is_one = len({(card.chain[0], card.character.name) for card in group}) == 1
    if is_one and all(card.character.hidden for card in group):
        return True
    return len({_fighter(profiles[card]) for card in group}) == 1


def _heads(payer: Holding, group: list[Card]) -> int:
    """How many models its cost buys."""
    members = {card.chain[0].entry for card in group} - {payer.entry}
    members |= {each for each in payer.copies if each.least}
    if not members:
        return len({card.character.name for card in group})

    @cache
    def beneath(entry: Entry) -> int:
        """A group of models may ask for more of them than they do themselves."""
        counts = [beneath(c) + max(1, c.least) * (c in members) for c in entry.children]
        is_of_models = entry.is_group and entry not in members and counts and all(counts)
        return max(sum(counts), entry.least) if is_of_models else sum(counts)

    return max(beneath(payer.entry), sum(max(1, each.least) for each in members))


def _forms(
    costs: Mapping[Card, float], profiles: Mapping[Card, Profile | None]
) -> Iterator[tuple[float, list[Card]]]:
    """Each priced card with a form or companion that is in an entry of its own."""
    priced = {card: cost for card, cost in costs.items() if cost > 0}
    names = {card.character.name for card in priced}
    by_stem, bringing = defaultdict[str, list[Card]](list), defaultdict[object, list[Card]](list)
    for card in priced:
        for stem in _stems(card):
            by_stem[stem].append(card)
        for mark in _marks_of_owner(card):
            bringing[mark].append(card)
    for card, cost in costs.items():
        name = card.character.name
        kin = [each for stem in _stems(card) for each in by_stem[stem] if each is not card]
        if cost > 0:
            is_form = card.hidden or re.search(r"(?i)\bform\b", name)
            owners = [each for each in kin if is_form and priced[each] == cost]
        else:
            owners = [*kin, *(each for mark in _marks_of_free(card) for each in bringing[mark])]
            if name in names:  # a reference to a card that is sold, unless it is like none of them
                twins = [each for each in priced if each.character.name == name]
                is_same = any(each.character.values == card.character.values for each in twins)
                owners = [] if is_same else owners
            elif not owners:
                owners = [each for each in priced if _mention(each, card) or _mention(card, each)]
        for owner in dict.fromkeys(owners):
            if not (is_copy(name, owner.character.name) and _are_alike([owner, card], profiles)):
                yield priced[owner], [owner, card]


def _stems(card: Card) -> list[str]:
    """`Kuoto - Fox Form` and `Kuoto (Human)` are both Kuoto."""
    names = [card.character.name, *(each.entry.name for each in card.chain[:1])]
    stems = (spelling(match[1] if (match := _FORM.fullmatch(n)) else n) for n in names)
    return list(filter(None, stems))


def _marks_of_owner(card: Card) -> Iterator[object]:
    """Its own ids, the names of the entries that come with it, and the profiles that it shows."""
    for holding in card.holders:
        yield from holding.entry.ids
        yield from (each.name for each in holding.taken - {holding.entry})
    yield from (part.source for part in card.parts)


def _marks_of_free(card: Card) -> list[object]:
    """It is shown only once its owner is taken, or its owner lists it or links to it."""
    ids = sorted(key for each in card.chain for key in each.entry.depends_on)
    return [*ids, card.character.name, card.character.source]


def _mention(card: Card, of: Card) -> bool:
    name = of.character.name
    return bool(name and name in card.text and re.search(rf"\b{re.escape(name)}\b", card.text))


def _joined(groups: list[tuple[float, list[Card]]]) -> list[tuple[float, list[Card]]]:
    """One group for each card that is paid for, which comes first in it."""
    joined = dict[Card, tuple[float, list[Card]]]()
    for cost, group in groups:
        joined.setdefault(group[0], (cost, []))[1].extend(group)
    return list(joined.values())
