"""What all Bushido scenarios share: changing part of a profile or of a play."""

from typing import Any

from fairfight.bushido.cards.profile import FIELDS, Profile, field_named, settle_profile
from fairfight.bushido.rules.play import read_wish
from fairfight.bushido.rulesets.ruleset import Rules
from fairfight.bushido.scenarios.labels import labels_for
from fairfight.common.errors import InputError, unknown, whole_number
from fairfight.engine.scenario import Scenario

_PLAY_PARTS = ("attack", "defence", "special")


class BushidoScenario(Scenario):
    _labels = labels_for

    def _with_parts(self, name: str, parts: dict[str, Any], arguments: dict[str, Any]) -> Any:
        if isinstance(vars(self)[name], Profile):
            rules = Rules.load(arguments["rules"])
            return changed_profile(settle_profile(arguments[name], rules), parts, rules)
        if name in ("play_a", "play_b"):
            return _changed_play(arguments[name], parts, Rules.load(arguments["rules"]))
        return super()._with_parts(name, parts, arguments)


def changed_profile(profile: Profile, parts: dict[str, Any], rules: Rules) -> Profile:
    """A part is a field of `Profile.replace`, or a special with its cost (None takes it off)."""
    meanings = [field_named(part) or rules.find_special(part) or part for part in parts]
    for meaning in meanings:
        if meanings.count(meaning) > 1 or {f"{meaning}_melee", f"{meaning}_ranged"} & set(meanings):
            raise InputError(f"two of the fields {', '.join(parts)} both set {meaning}")
    for part, value in parts.items():
        if field_named(part):
            profile = profile.replace(**{part: value})
        elif key := rules.find_special(part):
            profile = profile._with_special(key, None if value == "none" else value, rules)
        else:
            raise unknown("field of a profile", part, [*FIELDS, *rules.specials])
    return profile


def _changed_play(play: str | None, parts: dict[str, Any], rules: Rules) -> str:
    """Setting one pool leaves the rest of the dice to the other."""
    for part in parts.keys() - _PLAY_PARTS:
        raise unknown("part of a play", part, _PLAY_PARTS)
    dice = {
        part: whole_number(part, parts[part], 0, 99) for part in _PLAY_PARTS[:2] if part in parts
    }
    if play is None and not dice:
        raise InputError("give the play whose special is to change, such as */1")
    wish = read_wish(play or "*/*", rules)
    if dice:
        wish = wish._replace(attack=dice.get("attack"), defence=dice.get("defence"))
    if "special" in parts:
        plain = parts["special"] in (None, "", "none")
        wish = wish._replace(special=None if plain else rules.special_key(parts["special"]))
    return str(wish)
