"""Every attack that a fight can see, as tables by footing, attacker and foe."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.characters.character import Character, parry_with
from fairfight.savage.fight.blows import Blow, Footing, blow_of
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.setting import Setting
from fairfight.savage.fight.weapon_choice import choose_weapons
from fairfight.savage.words import TRAITS


class Arms:
    """Each table is flat. `pair` gives a row, to which each step of Footing adds `plane`.

    A character's number is its place in `characters`, which has a group of Extras once.
    """

    def __init__(self, sides: Sequence[Sequence[Character]], width: int, setting: Setting) -> None:
        self.characters = everyone = [each for side in sides for each in side]
        self._heroes, self.plane = len(sides[0]), width * width
        self._blows: dict[tuple[Footing, int, int], Blow] = {}
        for own, attacker in enumerate(everyone):
            for other in self.foes_of(own):
                free, engaged = choose_weapons(attacker, everyone[other], setting)
                for footing in Footing:
                    weapon = free if footing == Footing.FREE else engaged
                    self._blows[footing, own, other] = blow_of(
                        attacker, weapon, everyone[other], footing, setting
                    )
        numbers = [number for number, each in enumerate(everyone) for _ in range(each.count)]
        self._numbers = np.array(numbers + [len(everyone)] * (width - len(numbers)))
        self._set_tables(setting)

    def foes_of(self, own: int) -> range:
        return (
            range(self._heroes, len(self.characters)) if own < self._heroes else range(self._heroes)
        )

    def possible(self, own: int) -> Iterator[tuple[Footing, int, Blow]]:
        """Each blow that this character may come to strike, with its footing and foe."""
        closing = [foe for foe in self.foes_of(own) if self._closes(foe, own)]
        for foe in self.foes_of(own):
            footings = [Footing.FREE]
            if not self._closes(own, foe):
                footings += [Footing.ENGAGED] * (foe in closing)
                others = sum(self.characters[each].count for each in closing) - (foe in closing)
                if others and not self._blows[Footing.BESET, own, foe].weapon.melee:
                    footings.append(Footing.BESET)
            yield from ((footing, foe, self._blows[footing, own, foe]) for footing in footings)

    def _closes(self, own: int, foe: int) -> bool:
        return self._blows[Footing.FREE, own, foe].weapon.melee

    def _table(self, of: Callable[[Blow, int, int], int], kind: type = np.int16) -> Array:
        table: Array = np.zeros((len(Footing), *[len(self.characters) + 1] * 2), kind)
        for (footing, own, foe), blow in self._blows.items():
            table[footing, own, foe] = of(blow, own, foe)
        return table[:, self._numbers[:, None], self._numbers].ravel()

    def _set_tables(self, setting: Setting) -> None:
        def table(of: Callable[[Blow], int], kind: type = np.int16) -> Array:
            return self._table(lambda blow, *_: of(blow), kind)

        def parry(own: int, foe: int) -> int:
            held = self._blows[Footing.ENGAGED, own, foe].weapon
            return parry_with(self.characters[own], held)

        blows, usual = self._blows.values(), setting.rules.target_number
        self.weapon_names = list(dict.fromkeys(blow.weapon.name for blow in blows))
        self.weapon = table(lambda blow: self.weapon_names.index(blow.weapon.name))
        self.damage_dice = list(dict.fromkeys(blow.damage._replace(modifier=0) for blow in blows))
        self.damage = table(lambda blow: self.damage_dice.index(blow.damage._replace(modifier=0)))
        self.damage_modifier = table(lambda blow: blow.damage.modifier)
        self.skill = table(lambda blow: TRAITS.index(blow.weapon.skill))
        self.bonus, self.toughness = table(lambda b: b.bonus), table(lambda b: b.toughness)
        self.double_attacks = table(lambda blow: blow.double_attacks)
        self.doubles_vary = table(lambda blow: blow.doubles_vary, np.bool_)
        self.melee = table(lambda blow: blow.weapon.melee, np.bool_)
        self.against_parry = table(lambda blow: blow.against_parry, np.bool_)
        self.harms = table(lambda blow: blow.harms, np.bool_)
        self.exposes = table(lambda blow: blow.exposes, np.bool_)
        self.parry = self._table(lambda _, own, foe: parry(own, foe))  # while it faces that foe
        self.needed = self._table(lambda b, own, foe: parry(foe, own) if b.against_parry else usual)

        # Whether each rule can come up at all, so that other fights skip it.
        everyone = range(len(self.characters))
        possible = [each for own in everyone for each in self.possible(own)]
        self.anyone_shoots = any(not blow.weapon.melee for *_, blow in possible)
        pressed = [
            any(not self._closes(own, foe) for foe in self.foes_of(own))
            and any(self._closes(foe, own) for foe in self.foes_of(own))
            for own in everyone
        ]
        self.shots_meet_melee = any(pressed)
        self.may_shoot_in_melee = np.array([*pressed, False])[self._numbers]  # by combatant
        self.anyone_exposed = any(blow.exposes for *_, blow in possible)
        self.anyones_doubles_vary = any(blow.doubles_vary for blow in blows)
        self.anyone_proof = any(not blow.harms for *_, blow in possible)
        self.parry_varies = any(
            len({parry(own, foe) for foe in self.foes_of(own)}) > 1 for own in everyone
        )


def pair(me: Places, foe: Places) -> Array:
    """The row of these two in a flat table by combatant and combatant."""
    return np.asarray((me.who << me.shift) + foe.who)
