"""One fight on dice that a test lists, turn by turn."""

import numpy as np

from fairfight.savage import Encounter
from fairfight.savage.fight import attacks, rounds
from fairfight.savage.fight.dice import ToldDice
from fairfight.savage.fight.state import Field


class Script:
    def __init__(self, heroes, villains, **changes):
        cast = Encounter(heroes, villains).replace(**changes)._cast()
        self.faces, self.places = [], []
        self.field = Field(
            cast, 1, ToldDice(cast, lambda _: self.faces.pop(0), lambda _: self.places.pop(0))
        )

    def __getattr__(self, state):
        return list(getattr(self.field, state)[: self.field.cast.nobody])

    def at(self, who):
        return self.field.at(np.array([0]), np.array([who]))

    def turn(self, who, *faces):
        """A turn that uses exactly these dice."""
        self.faces += faces
        rounds._step(self.field, self.at(who))
        assert self.faces == []
        return self

    def suffers(self, who, damage, *faces):
        self.faces += faces
        attacks.suffer(self.field, self.at(who), np.array([damage - 5]), np.array([False]))
        assert self.faces == []
        return self
