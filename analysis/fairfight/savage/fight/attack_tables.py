"""Every attack that a fight can see, as tables by style, footing, attacker and foe."""

from collections.abc import Callable, Hashable

import numpy as np

from fairfight.engine.rows import Array
from fairfight.savage.abilities.kinds import kinds_named, weapon_code
from fairfight.savage.characters.character import die_of, parry_with
from fairfight.savage.fight.places import Places
from fairfight.savage.fight.planning.blows import HEAVY_ARMOR, OUT_OF_REACH, Blow, Footing
from fairfight.savage.fight.planning.plans import Plans
from fairfight.savage.fight.planning.styles import blows_in_each_style
from fairfight.savage.rules.damage import DamageDice
from fairfight.savage.rules.trait import stepped
from fairfight.savage.words import TRAITS

STEPS = range(-9, 5)  # the die types by which a Trait may be down or up


class Arms:
    """Each table is flat. `pair` gives a row, to which each step of Footing adds `plane`, and
    each style but the usual one its value in `style`.
    """

    def __init__(self, plans: Plans, numbers: Array) -> None:
        """`numbers` has each combatant's place among the characters."""
        self.matchups, self._numbers, self.plane = plans.matchups, numbers, len(numbers) ** 2
        styles = blows_in_each_style(plans)
        self.style: dict[Hashable, int] = {
            name: place * len(Footing) * self.plane for place, name in enumerate(styles)
        }
        self._blows = {
            (place, *key): blow
            for place, blows in enumerate(styles.values())
            for key, blow in blows.items()
        }
        self._set_attacks(any(each.double_attacks for each in plans.lastings))
        self._set_parry()
        self._set_damage(any(each.die_steps for each in plans.lastings))
        self._set_what_can_come_up()

    def blow(self, style: Hashable, own: int, foe: int) -> Blow | None:
        """Between two characters, while the attacker is free."""
        return self._blows.get((self._place_of(style), Footing.FREE, own, foe))

    def who_has(self, style: Hashable) -> Array:
        """By combatant: whether it has a blow in this style, on any footing and at any foe."""
        has = {own for place, _, own, _ in self._blows if place == self._place_of(style)}
        return np.isin(self._numbers, list(has))

    def _place_of(self, style: Hashable) -> int:
        return self.style.get(style, -1) // (len(Footing) * self.plane)

    def _table(self, of: Callable[[Blow, int, int], object], kind: type = np.int16) -> Array:
        characters = len(self.matchups.characters) + 1
        table: Array = np.zeros((len(self.style), len(Footing), characters, characters), kind)
        for (style, footing, own, foe), blow in self._blows.items():
            table[style, footing, own, foe] = of(blow, own, foe)
        return table[:, :, self._numbers[:, None], self._numbers].ravel()

    def _of_each(self, of: Callable[[Blow], object], kind: type = np.int16) -> Array:
        return self._table(lambda blow, *_: of(blow), kind)

    def _set_attacks(self, doubles_come_and_go: bool) -> None:
        table, blows = self._of_each, self._blows.values()
        self.weapon_names = list(dict.fromkeys(blow.weapon.name for blow in blows))
        self.weapon = table(lambda blow: self.weapon_names.index(blow.weapon.name))
        self.exists = table(lambda _: True, np.bool_)
        self.weapon_code = table(lambda blow: weapon_code(blow.weapon.name), np.int64)
        self.kinds = table(lambda blow: kinds_named(*blow.kinds), np.int64)
        self.skill = table(lambda blow: TRAITS.index(blow.weapon.skill))
        self.bonus, self.cover = table(lambda b: b.bonus), table(lambda b: b.cover)
        self.hindrance = table(lambda blow: blow.hindrance)
        self.dice, self.strikes = table(lambda b: b.dice), table(lambda b: b.weapon.strikes)
        self.double_attacks = table(lambda blow: blow.double_attacks)
        self.doubles_vary = table(lambda b: b.doubles_vary or doubles_come_and_go, np.bool_)
        self.melee = table(lambda blow: blow.weapon.melee, np.bool_)
        self.harms = table(lambda blow: blow.harms, np.bool_)
        self.stopped = table(lambda blow: blow.obstacle == HEAVY_ARMOR, np.bool_)
        self.out_of_reach = table(lambda blow: blow.obstacle == OUT_OF_REACH, np.bool_)
        self.exposes = table(lambda blow: blow.exposes, np.bool_)
        riders = dict.fromkeys(rider for blow in blows for rider in blow.riders)
        self.riders = {
            rider: self._of_each(lambda blow, one=rider: one in blow.riders, np.bool_)  # type: ignore[misc]
            for rider in sorted(riders, key=lambda each: each.ailment.name)
        }

    def _set_parry(self) -> None:
        everyone, rules = self.matchups.characters, self.matchups.setting.rules

        def guard(own: int, foe: int) -> tuple[int, int]:
            """Its Parry while it faces that foe, and its shield's part in that."""
            character = everyone[own]
            blow = self.matchups.blows.get((Footing.ENGAGED, own, foe))
            if blow is None:
                return character.parry, character.shield_parry
            held = blow.weapon
            return parry_with(character, held), character.shield_parry * (not held.two_handed)

        numbers = range(len(everyone))
        guards = {(own, foe): guard(own, foe) for own in numbers for foe in numbers}
        self.against_parry = self._of_each(lambda blow: blow.against_parry, np.bool_)
        self.parry = self._table(lambda _, own, foe: guards[own, foe][0])
        self.shield_parry = self._table(lambda _, own, foe: guards[own, foe][1])
        self.needed = self._table(
            lambda b, own, foe: guards[foe, own][0] if b.against_parry else rules.target_number
        )
        self.ignores_shields = self._of_each(lambda blow: blow.weapon.ignores_shields, np.bool_)
        self.crowds_shield = self._table(
            lambda blow, own, foe: (
                rules.book == "pathfinder"
                and blow.weapon.melee
                and everyone[foe].shield_parry > 0
                and everyone[own].count > 1
                and not everyone[own].wild_card
            ),
            np.bool_,
        )
        self.anyone_passes_shields = bool(self.crowds_shield.any() or self.ignores_shields.any())
        self.parry_varies = any(
            len({guards[own, foe] for foe in self.matchups.foes_of(own)}) > 1 for own in numbers
        )

    def _set_damage(self, strength_varies: bool) -> None:
        """Where Strength can change, each weapon and wielder has a place for each step."""
        everyone, places = self.matchups.characters, dict[DamageDice, int]()

        def place(damage: DamageDice) -> int:
            return places.setdefault(damage._replace(modifier=0), len(places))

        self.damage = self._of_each(lambda blow: place(blow.damage))
        self.damage_modifier = self._of_each(lambda blow: blow.damage.modifier)
        self.toughness = self._of_each(lambda blow: blow.toughness)
        self.ap = self._of_each(lambda blow: blow.wielded.ap)
        if strength_varies:
            rows = list(dict.fromkeys((b.wielded, own) for (*_, own, _), b in self._blows.items()))
            self.wielded = self._table(
                lambda blow, own, _: rows.index((blow.wielded, own)), np.intp
            )
            damages = [
                weapon.damage_with(stepped(die_of(everyone[own], "Strength"), steps))
                for weapon, own in rows
                for steps in STEPS
            ]
            self.stepped_damage = np.array([place(each) for each in damages], np.int16)
            self.stepped_modifier = np.array([each.modifier for each in damages], np.int16)
        self.damage_dice = list(places)

    def _set_what_can_come_up(self) -> None:
        """Whether each rule can come up at all, so that other fights skip it."""
        matchups = self.matchups
        everyone = range(len(matchups.characters))
        possible = [blow for own in everyone for *_, blow in matchups.possible(own)]
        self.anyone_shoots = any(not blow.weapon.melee for blow in possible)
        pressed = [
            any(not matchups.closes(own, foe) for foe in matchups.foes_of(own))
            and any(matchups.reaches(foe, own) for foe in matchups.foes_of(own))
            for own in everyone
        ]
        self.shots_meet_melee = any(pressed)
        self.may_shoot_in_melee = np.array([*pressed, False])[self._numbers]  # by combatant
        possible += [blow for (style, *_), blow in self._blows.items() if style]
        self.anyone_exposed = any(blow.exposes for blow in possible)
        self.anyone_proof = any(not blow.harms for blow in possible)
        self.anyones_doubles_vary = bool(self.doubles_vary.any())
        self.most_dice = int((self.dice + (self.double_attacks > 0) + self.doubles_vary).max())
        self.anyone_fires_several = bool(self.dice.max() > 1)
        self.most_strikes = int(self.strikes.max())


def pair(me: Places, foe: Places) -> Array:
    """The row of these two in a flat table by combatant and combatant."""
    return np.asarray(me.who * me.layout.width + foe.who)
