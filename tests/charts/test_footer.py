"""What a footer keeps when it has no room for everything."""

import re

import pytest

from fairfight.charts.footer import fitted, footer_of

MATCHUP = "Duel: Ada [melee 4, wounds 6, Tough (1)] against Bo [melee 3, wounds 5]; A is active"
METHOD = "Exact, New Dawn rules"
ROUTINE = [f"Assumed: the {word} rule holds." for word in ("first", "second", "third")]
OMITTED = "Not modelled, and left out of this result: A's Fear (5), Flank."
FOOTER = footer_of(MATCHUP, METHOD, [*ROUTINE, OMITTED])


def within(letters):
    return fitted(FOOTER, lambda text: len(text) <= letters)


def test_with_room_everything_is_said_and_the_omission_first():
    said = ["Not modelled: A's Fear (5), Flank.", f"{MATCHUP}.", f"{METHOD}.", *ROUTINE]
    assert within(1000) == " ".join(said)


def test_routine_assumptions_go_first():
    assert within(180).endswith(f"{MATCHUP}. {METHOD}. 3 more assumptions: see the notes.")


@pytest.mark.parametrize("letters", range(70, 240, 10))
def test_no_word_is_cut_and_no_note_goes_unsaid(letters):
    text = within(letters)
    assert len(text) <= letters
    assert text.startswith("Not modelled: A's Fear (5)")
    assert "Flank" in text or "(5) …" in text
    assert METHOD in text
    count = re.search(r"(\d) more", text)
    assert sum(note in text for note in ROUTINE) + (int(count[1]) if count else 0) == 3
    known = " ".join([MATCHUP, METHOD, OMITTED, *ROUTINE, "more assumption assumptions see notes"])
    assert {*re.findall("[a-z]+", text.lower())} <= {*re.findall("[a-z]+", known.lower()), "note"}


FIGHT = "A skirmish: 2 × Hero against Captain, 3 × Guard; Creative Combat on"


@pytest.mark.parametrize(
    ("matchup", "short"),
    [
        (FIGHT, ["A skirmish."]),
        ("Baseline: Ada, Bo and Cy against Di, Ed", []),
        ("one is Combo at SL 4: Ada on Bo; two is Slam at SL 2: Ada on Bo", []),
    ],
)
def test_a_matchup_is_whole_or_its_heading_or_absent(matchup, short):
    footer = footer_of(matchup, "Exact")
    said = {fitted(footer, lambda text, most=most: len(text) <= most) for most in range(6, 99)}
    assert said == {"Exact.", *(f"{form} Exact." for form in [f"{matchup}.", *short])}


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("pathfinder", "Pathfinder"),
        ("risen-sun, changed", "Risen Sun, changed"),
        ("new-dawn.toml", "new-dawn.toml"),
        ("our swade", "our swade"),
    ],
)
def test_an_edition_has_its_name_and_a_users_words_keep_theirs(rules, said):
    footer = footer_of("pathfinder against Bo", f"Exact, {rules} rules", ["swade's note."])
    assert fitted(footer, bool) == f"pathfinder against Bo. Exact, {said} rules. SWADE's note."


def test_a_warning_with_no_room_is_counted_as_one():
    notes = [OMITTED, f"Left out: {'a long rule ' * 20}.", ROUTINE[0]]
    text = fitted(footer_of("", METHOD, notes), lambda text: len(text) <= 120)
    assert text.endswith("1 more warning, 1 assumption: see the notes.")
