"""Every pairing's duel."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from fairfight.bushido.analysis.prices.duellists import duellists
from fairfight.bushido.analysis.prices.fights import Fight, Terms, Workshop
from fairfight.bushido.analysis.prices.pairing_notes import gathered
from fairfight.bushido.cards.profile import Profile
from fairfight.bushido.cards.roster import Roster
from fairfight.common.errors import InputError
from fairfight.common.progress import progress_bar
from fairfight.engine.rows import Array

FEW_FIGHTERS = 30  # unlike ones, for all their pairings to be solved unasked


class Entrants(NamedTuple):
    models: list[Profile]
    terms: Terms
    notes: list[str]


class Pairings(NamedTuple):
    """Square tables, with a row's model against a column's."""

    scores: Array
    draws: Array
    notes: list[str]
    solved: int

    def among(self, kept: list[bool]) -> "Pairings":
        own = np.ix_(kept, kept)
        return self._replace(scores=self.scores[own], draws=self.draws[own])


def entrants(roster: Roster, terms: Terms) -> Entrants:
    """The models that are within a duel's limits, and a note on each of the others."""
    fighters, notes = _by_name(roster.values(), terms), []
    for name, fighter in list(fighters.items()):
        if why := _limit_passed(terms, fighter, fighter):
            notes.append(f"Skipped {name}: {why}.".replace("A's ", "its "))
            del fighters[name]
    pairs, refused = list(combinations(sorted(set(fighters.values()), key=str), 2)), {}
    with progress_bar(len(pairs), "checks") as bar:
        for a, b in pairs:
            if why := _limit_passed(terms, a, b):
                refused[a, b] = why
            bar.update()
    models, notes = _field(roster, fighters, refused, notes)
    if terms.ki is True and not any(model.boost and model.ki and model.ki_cap for model in models):
        raise InputError("no model can spend Ki; give the roster the columns ki, ki cap and boost")
    return Entrants(models, terms, notes)


def _by_name(models: Collection[Profile], terms: Terms) -> dict[str, Profile]:
    fighters = duellists(models, terms.rules, terms.ki)
    return {model.name: each for model, each in zip(models, fighters, strict=True)}


def _limit_passed(terms: Terms, a: Profile, b: Profile) -> str:
    try:
        terms.duel(a, b)
    except InputError as error:
        return str(error)
    return ""


def _field(
    roster: Roster,
    fighters: dict[str, Profile],
    refused: dict[tuple[Profile, Profile], str],
    notes: list[str],
) -> tuple[list[Profile], list[str]]:
    """Of two models that pass a limit together, the one in more such pairs goes, or the larger."""
    names, notes = {each: name for name, each in reversed(fighters.items())}, list(notes)
    while refused:
        counts = Counter(each for pair in refused for each in pair)
        worst = max(counts, key=lambda each: (counts[each], each.melee * each.wounds))
        (a, b), why = next(each for each in refused.items() if worst in each[0])
        why = f"against {names[b if a == worst else a]}, {why}"
        notes += [f"Skipped {name}: {why}." for name, each in fighters.items() if each == worst]
        fighters = {name: each for name, each in fighters.items() if each != worst}
        refused = {pair: why for pair, why in refused.items() if worst not in pair}
    if len(fighters) < 2:
        raise InputError(" ".join([f"{roster.title}: a tournament needs two models.", *notes]))
    return [model for model in roster.values() if model.name in fighters], notes


def solve_pairings(roster: Roster, field: Entrants, shop: Workshop) -> tuple[Entrants, Pairings]:
    """A duel may outgrow its estimate as it is solved, so the field may be smaller afterwards."""
    fighters, terms = _by_name(field.models, field.terms), field.terms
    # In an order of their own, so that a pairing is the same piece in any roster.
    listed = sorted(set(fighters.values()), key=str)
    every = list(combinations_with_replacement(range(len(listed)), 2))
    found = shop.fought(terms, [Fight(True, (listed[a], listed[b])) for a, b in every], "pairings")
    pieces = dict(zip(every, found, strict=True))
    refused = {
        (listed[a], listed[b]): p["refused"] for (a, b), p in pieces.items() if "refused" in p
    }
    models, notes = _field(roster, fighters, refused, field.notes)
    places = [listed.index(fighters[model.name]) for model in models]
    left = set(places)
    pieces = {pair: piece for pair, piece in pieces.items() if left.issuperset(pair)}

    scores, draws = np.zeros((2, len(listed), len(listed)))
    for (a, b), piece in pieces.items():
        scores[b, a], scores[a, b] = 1 - piece["score"], piece["score"]
        draws[a, b] = draws[b, a] = piece["draw"]
    own = np.ix_(places, places)
    said = gathered(
        Counter(note for each in pieces.values() for note in each["notes"]), len(pieces)
    )
    return Entrants(models, terms, notes), Pairings(scores[own], draws[own], said, len(pieces))


def is_small(roster: Roster, terms: Terms) -> bool:
    return len(set(_by_name(roster.values(), terms).values())) <= FEW_FIGHTERS
