"""One fight on dice that a test lists, turn by turn."""

import numpy as np

from fairfight.savage import Encounter
from fairfight.savage.fight import hits, rounds
from fairfight.savage.fight.attack_tables import pair
from fairfight.savage.fight.dice import ToldDice
from fairfight.savage.fight.state import FightState


class Script:
    def __init__(self, heroes, villains, **changes):
        lineup = Encounter(heroes, villains).replace(**changes)._lineup()
        self.faces, self.places = [], []
        self.state = FightState(
            lineup, 1, ToldDice(lineup, lambda _: self.faces.pop(0), lambda _: self.places.pop(0))
        )

    def __getattr__(self, part):
        return list(getattr(self.state.condition, part)[: self.state.lineup.nobody])

    def at(self, who):
        return self.state.layout.places(np.array([0]), who)

    def play(self, who):
        rounds.play_step(self.state, self.at(who))

    def turn(self, who, *faces):
        """A turn that uses exactly these dice."""
        self.faces += faces
        self.play(who)
        assert self.faces == []
        return self

    def suffers(self, who, damage, *faces):
        self.faces += faces
        me, attacker = self.at(who), self.at(0 if who else 1)
        hits.suffer(self.state, me, attacker, pair(attacker, me), np.array([damage - 5]))
        assert self.faces == []
        return self
