"""The traits that a profile may carry, sorted by what fairfight does with them."""

from typing import NamedTuple


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


# Modelled, with the range of their X.
WITH_VALUE = {
    **dict.fromkeys(_names("Armour, Pierce, Sharp, Chain Weapon, Indomitable"), (0, 20)),
    **dict.fromkeys(_names("Prowess, Dodge, Feint, Adept, Unblockable"), (0, 6)),
    **dict.fromkeys(_names("Brutal, Parry, Ranged Defence"), (-5, 10)),
    "Tough": (-20, 20),
}
# Modelled, with no X.
WITHOUT_VALUE = _names(
    """Aggressive, Agile, Armour Piercing, Assassin, Defensive, Durable, Endurance, Fearless, Huge,
    Immovable, Impenetrable Defence, Intangible, Jump Up, Kata, Large, Lightning Reflexes,
    Lightweight, Medium, Reach, Sixth Sense, Slow, Soulless, Strong, Swarm, Tiny, Tireless, Weak"""
)
# They bear on a fight, so a result names them.
NOT_MODELLED = _names(
    """Bear Stands Alone, Believer, Bleed, Blood of Orochi, Bodyguard, Charging Bonus,
    Co-ordinated Attack, Cultist, Disease, Disguise, Disturb Flow, Dread, Entangling, Fear, Fire,
    In Defiance of the Gods, Insignificant, Intimidate, Kami, Kumo, Last Stand, Oni Rage, Poison,
    Protected, Rapid Fire, Regenerate, Rise, Spirit Block, Split Attack, Steadfast, Strategy,
    Terror, Trap, Vengeance, Virtue"""
)
# They bear on a fight only at times, which `ignored.py` knows, or never.
SILENT = _names(
    """Aloof, Ammo, Aware, Banzai!, Booted, Bravery, Camouflage, Cavalry, Channel, Cloudwalk,
    Command, Construct, Courage, Cowardly, Evasive, Flank, Fortune, Group, Hatred, Heal, Impetuous,
    Ki Block, Leadership, Leech, Lightfooted, Mantra, Mettle, Order, Overwhelm, Pack, Reload,
    Resistance, Sacrifice, Scout, Small, Spirit, Stupid, Tactician, Unstable, Willpower"""
)
# A model that has one of these pays for more than it shows in a duel.
BEYOND_A_DUEL = (
    *(name for name in NOT_MODELLED if name != "Insignificant"),
    *_names("Channel, Command, Heal, Leadership, Leech, Order, Tactician"),
)
MODELLED = (*WITH_VALUE, *WITHOUT_VALUE)
ALL = (*MODELLED, "Immune", *NOT_MODELLED, *SILENT)

IMMUNITIES = {
    "Agile": ("Held",),
    "Intangible": ("Held",),
    "Fearless": ("Frightened",),
    "Soulless": ("Frightened",),
    "Sixth Sense": ("Surprised", "Blind"),
}
# What Immune may name besides a ruleset's states.
MARKERS = _names(
    """Berserk, Bleed, Control, Death Sentence, Disease, Diseased, Fire, Impetuous, Poison,
    Spirit Block"""
)

SCOPES = ("Melee", "Ranged")
_POOL_SCOPES = (*SCOPES, "Attack", "Defence", "Ki", "Opposed Ki", "Move", "Size")


def scopes_for(name: str) -> tuple[str, ...]:
    return _POOL_SCOPES if name in ("Prowess", "Adept") else SCOPES


class Trait(NamedTuple):
    name: str
    scopes: tuple[str, ...] = ()
    value: int | str | None = None  # text only for a trait that is not modelled: Poison (1/2)

    def __str__(self) -> str:
        scopes = f" [{', '.join(self.scopes)}]" if self.scopes else ""
        return f"{self.name}{scopes}" + ("" if self.value is None else f" ({self.value})")

    def applies_to(self, scope: str) -> bool:
        return scope in (self.scopes or SCOPES)
