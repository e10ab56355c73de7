"""The built-in rulesets, by the names that players know."""

import re

EDITIONS = {
    "new-dawn": "New Dawn",
    "risen-sun": "Risen Sun",
    "pathfinder": "Pathfinder",
    "swade": "SWADE",
}
_KEY = "|".join(EDITIONS)
# Only a ruleset's whole name, so that a user's own rules and models keep theirs.
_AS_RULES = re.compile(rf"(?:(?<=, )|(?<=\()|(?<=the ))(?:{_KEY})(?=(?:, changed)? rules\b)")
_LEADING = re.compile(rf"^(?:{_KEY})(?= |'s )")


def editions_named(text: str, *, note: bool = False) -> str:
    """A ruleset's own notes start with its key."""
    for key in [_AS_RULES, *[_LEADING] * note]:
        text = key.sub(lambda found: EDITIONS[found[0]], text)
    return text
