"""The traits that a profile may carry, sorted by what fairfight does with them."""

from typing import NamedTuple

# Modelled, with the range of their X.
WITH_VALUE = {"Armour": (0, 20), "Tough": (-20, 20)}
# Modelled, with no X.
WITHOUT_VALUE = ("Lightning Reflexes", "Reach", "Slow", "Strong", "Weak")


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


# They bear on a fight, so a result names them.
NOT_MODELLED = _names(
    """Adept, Aggressive, Agile, Armour Piercing, Assassin, Bear Stands Alone, Bleed,
    Blood of Orochi, Bodyguard, Brutal, Chain Weapon, Charging Bonus, Co-ordinated Attack,
    Defensive, Disease, Dodge, Dread, Durable, Endurance, Entangling, Fear, Feint, Fire, Immovable,
    Immune, Impenetrable Defence, In Defiance of the Gods, Indomitable, Intangible, Intimidate,
    Jump Up, Kami, Kata, Kumo, Last Stand, Oni Rage, Parry, Pierce, Poison, Protected, Prowess,
    Regenerate, Rise, Sharp, Split Attack, Strategy, Terror, Unblockable, Vengeance, Virtue"""
)
# They have no bearing on the dice of a melee.
SILENT = _names(
    """Aloof, Ammo, Aware, Banzai!, Believer, Booted, Bravery, Camouflage, Cavalry, Channel,
    Cloudwalk, Command, Construct, Courage, Cowardly, Cultist, Disguise, Disturb Flow, Evasive,
    Fearless, Flank, Fortune, Group, Hatred, Heal, Huge, Impetuous, Insignificant, Ki Block, Large,
    Leadership, Leech, Lightfooted, Lightweight, Mantra, Medium, Mettle, Order, Overwhelm, Pack,
    Ranged Defence, Rapid Fire, Reload, Resistance, Sacrifice, Scout, Sixth Sense, Small, Soulless,
    Spirit, Steadfast, Stupid, Swarm, Tactician, Tiny, Tireless, Trap, Unstable, Willpower"""
)
MODELLED = (*WITH_VALUE, *WITHOUT_VALUE)
ALL = (*MODELLED, *NOT_MODELLED, *SILENT)
SCOPES = ("Melee", "Ranged")


class Trait(NamedTuple):
    name: str
    scopes: tuple[str, ...] = ()
    value: int | str | None = None  # text only for a trait that is not modelled: Poison (1/2)

    def __str__(self) -> str:
        scopes = f" [{', '.join(self.scopes)}]" if self.scopes else ""
        return f"{self.name}{scopes}" + ("" if self.value is None else f" ({self.value})")

    def applies_to(self, scope: str) -> bool:
        return not self.scopes or scope in self.scopes
