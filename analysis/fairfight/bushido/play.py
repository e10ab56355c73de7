"""A play: how one model spends its pool in an exchange."""

import re
from typing import NamedTuple

from fairfight.bushido.profile import Profile
from fairfight.bushido.ruleset import PLAIN_ATTACK, PLAIN_DEFENCE, Rules, Special
from fairfight.bushido.words import plain
from fairfight.engine.errors import InputError, quoted


class Play(NamedTuple):
    attack: int
    defence: int
    special: str | None = None  # its key in the ruleset

    def __str__(self) -> str:
        return f"{self.attack}/{self.defence}" + (f" {self.special}" if self.special else "")

    def special_attack(self, rules: Rules) -> Special:
        return self._special(rules, PLAIN_ATTACK)

    def special_defence(self, rules: Rules) -> Special:
        return self._special(rules, PLAIN_DEFENCE)

    def _special(self, rules: Rules, otherwise: Special) -> Special:
        special = rules.specials[self.special] if self.special else otherwise
        return special if special.kind == otherwise.kind else otherwise


def read_play(text: object, model: Profile, pool: int, rules: Rules, side: str) -> Play:
    """Read `ATTACK/DEFENCE [special]`, and check it against the card and the pool."""
    try:
        return _read(text, model, pool, rules)
    except InputError as error:
        raise InputError(f"in {side}'s play {quoted(text)}: {error}") from None


def _read(text: object, model: Profile, pool: int, rules: Rules) -> Play:
    form = r"([0-9]{1,3}) */ *([0-9]{1,3})(?![0-9/.])[ ,]*(.*)"
    match = re.fullmatch(form, plain(text)) if isinstance(text, str) else None
    if not match:
        raise InputError("expected ATTACK/DEFENCE and perhaps a special, as in 2/1 or 3/1 combo")
    play = Play(int(match[1]), int(match[2]), rules.special_key(match[3]) if match[3] else None)
    cost, paid = 0, ""
    if play.special:
        name = rules.specials[play.special].name
        costs = {rules.find_special(on_card): cost for on_card, cost in model.specials}
        if play.special not in costs:
            raise InputError(f"{name} is not on the card; add it with its cost, as in {name} (1)")
        cost = costs[play.special]
        if cost >= pool:
            raise InputError(f"{name} costs {cost} of a pool of {pool}, and one die must be left")
        paid = f", less {cost} for {name}" if cost else ""
    if (used := play.attack + play.defence) != pool - cost:
        raise InputError(f"the dice add up to {used}, not {pool - cost} (a pool of {pool}{paid})")
    return play
