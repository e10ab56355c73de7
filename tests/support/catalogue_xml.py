"""The pieces of invented BattleScribe catalogues."""

from itertools import count
from xml.sax.saxutils import escape

import fairfight as ff

IDS = count()


def part(name, kind, values, key=None, more=""):
    cells = "".join(
        f'<characteristic name="{escape(k)}" typeId="id of {escape(k)}">{escape(v)}'
        "</characteristic>"
        for k, v in values.items()
    )
    return (
        f'<profile id="{key or next(IDS)}" name="{name}" typeName="{kind}">'
        f"{more}<characteristics>{cells}</characteristics></profile>"
    )


def character(name, melee="3", wounds="6 OOOOO O", ranged="0", key=None, more="", **others):
    values = {"Melee Pool": melee, "Ranged Pool": ranged, "Wounds": wounds}
    return part(
        name, "Character Profile", values | {"Size & Base": "Small 30mm"} | others, key, more
    )


def traits(text, name="Traits", more=""):
    return part(name, "Character Traits", {"Traits": text}, more=more)


def weapon(strength="+1", specials="", own="", kind="Melee", key=None):
    values = {f"{kind} Weapon Strength": strength, "Traits": own, "Specials": specials}
    return part("Oar", f"{kind} Weapon", values, key)


def entry(name, *parts, cost=None, inside="", links="", key=None, more="", hidden=False):
    costs = "" if cost is None else f"<costs>{rice(cost)}</costs>"
    return (
        f'<selectionEntry id="{key or next(IDS)}" name="{name}" hidden="{str(hidden).lower()}">'
        f"{more}<profiles>{''.join(parts)}</profiles>"
        f"<infoLinks>{links}</infoLinks><selectionEntries>{inside}</selectionEntries>{costs}"
        "</selectionEntry>"
    )


def model(name, *parts, cost=10.0, **card):
    return entry(name, character(name, **card), *(parts or [weapon()]), cost=cost)


def catalogue(entries="", more="", key="own"):
    return (
        f'<catalogue xmlns="http://www.battlescribe.net/schema/catalogueSchema" id="{key}" '
        f'name="River Clan"><selectionEntries>{entries}</selectionEntries>{more}</catalogue>'
    )


def rice(cost):
    return f'<cost name=" Rice" typeId="rice" value="{cost}"/>'


def group(name, *parts, inside="", more=""):
    return (
        f'<selectionEntryGroups><selectionEntryGroup id="{next(IDS)}" name="{name}">{more}'
        f"<profiles>{''.join(parts)}</profiles><selectionEntries>{inside}</selectionEntries>"
        "</selectionEntryGroup></selectionEntryGroups>"
    )


def least(number):
    return (
        f'<constraints><constraint id="{next(IDS)}" field="selections" scope="parent" type="min" '
        f'value="{number}"/></constraints>'
    )


def condition(kind="atLeast", of="theme"):
    return f'<conditions><condition type="{kind}" value="1" childId="{of}"/></conditions>'


def modifier(kind, field, value, guard=""):
    return (
        f'<modifiers><modifier type="{kind}" field="{field}" value="{value}">{guard}</modifier>'
        "</modifiers>"
    )


def modifier_group(modifiers, guard=""):
    return f"<modifierGroups><modifierGroup>{guard}{modifiers}</modifierGroup></modifierGroups>"


def reader(tmp_path):
    def read(*entries, more="", **options):
        (tmp_path / "clan.cat").write_text(catalogue("".join(entries), more), encoding="utf-8")
        return ff.read_roster(tmp_path / "clan.cat", **options)

    return read
