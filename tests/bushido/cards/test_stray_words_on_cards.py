"""Whatever is in a catalogue or a typed profile is used, named in a note, or refused."""

import random
from xml.etree import ElementTree

import pytest

import fairfight as ff
from catalogue_xml import (
    character,
    entry,
    group,
    least,
    modifier,
    modifier_group,
    part,
    reader,
    traits,
    weapon,
)
from fairfight.bushido import Damage, Profile

STRAYS = ("Zorble", "Zorble (2)", "qux", "77", "#?")
NUMBERS = {"Melee Boost": "3", "Ranged Boost": "", "Move": "4", "Move Boost": "2", "Ki": "2"}
NUMBERS |= {"Ki Boost": "", "Ki Cap": "6"}
BOW = {"Ranged Weapon Strength": "+1", "Range Bands": "3/6/9", "Traits": "Pierce (1)"}
BOW |= {"Specials": "", "Unique Effects": ""}
GOOD = [
    entry(
        "Pilot",
        character("Pilot", ranged="3", **NUMBERS),
        traits("Armour (2), Scout, Prowess [Melee]:(1), Immune [Prone]"),
        part("Sling", "Ranged Weapon", BOW),
        cost=12,
        more=group("Melee Weapon", weapon("+1", "Slam Attack (1), Push Defence (0)", "Reach")),
    ),
    entry(
        "Crew",
        weapon(),
        inside=entry("Rower", character("Rower", **NUMBERS), cost=5, more=least(1)),
        more=f'<infoGroups><infoGroup name="Traits"><profiles>{traits("Kata")}</profiles>'
        "</infoGroup></infoGroups>",
    ),
]
HOLDERS = ("selectionEntry", "selectionEntryGroup", "infoGroup")
ADDITIONS = [
    (["characteristics"], '<characteristic name="{}">yes</characteristic>'),
    (["characteristics"], '<characteristic name="Lore">{}</characteristic>'),
    (HOLDERS, f"<profiles>{part('{}', 'Relic', {'Text': 'It glows.'})}</profiles>"),
    (HOLDERS, f"<profiles>{traits('{}')}</profiles>"),
    (HOLDERS, f"<profiles>{weapon().replace('Oar', '{}')}</profiles>"),
    (HOLDERS, '<rules><rule name="{}"><description>It glows.</description></rule></rules>'),
    (HOLDERS, '<rules><rule name="{}" hidden="true"/></rules>'),
    (HOLDERS, '<infoLinks><infoLink name="{}" type="rule" targetId="lost"/></infoLinks>'),
    (HOLDERS, '<infoLinks><infoLink name="{}" type="profile" targetId="lost"/></infoLinks>'),
    (HOLDERS, '<infoGroups><infoGroup name="{}"/></infoGroups>'),
    (HOLDERS[:2], '<entryLinks><entryLink name="{}" targetId="lost"/></entryLinks>'),
    (HOLDERS[:2], group("{}")),
    (HOLDERS[:2], f"<selectionEntries>{entry('{}', cost=2)}</selectionEntries>"),
    (HOLDERS[:1], '<costs><cost name="{}" value="3"/></costs>'),
    ([*HOLDERS, "profile"], modifier("set", "{}", "1")),
    ([*HOLDERS, "profile"], modifier_group(modifier("{}", "id of Wounds", "1"))),
    (HOLDERS[:1], modifier("set", "rice", "{} or so")),
]


def plant(root, stray, chance):
    """Returns the characteristic that it went into, if it went into one."""
    if chance.random() < 0.5:
        cell = chance.choice(list(root.iter("characteristic")))
        words = (cell.text or "").split()
        words.insert(chance.randint(0, len(words)), chance.choice(["{}", ", {},"]).format(stray))
        cell.text = " ".join(words)
        return cell
    tags, text = chance.choice(ADDITIONS)
    holder = chance.choice([each for each in root.iter() if each.tag in tags])
    holder.append(ElementTree.fromstring(text.replace("{}", stray)))
    return None


def everything_said(roster):
    return " ".join([*roster.notes, *(f"{each} {each.unmodelled}" for each in roster.values())])


@pytest.mark.parametrize("seed", range(4))
def test_a_stray_word_anywhere_in_a_catalogue(tmp_path, seed):
    read, chance = reader(tmp_path), random.Random(seed)
    clean = read(*GOOD)
    assert clean.notes == ("Costs are before any theme or discount.",)
    assert not any(each.unmodelled for each in clean.values())
    for _ in range(100):
        root, stray = ElementTree.fromstring(f"<all>{''.join(GOOD)}</all>"), chance.choice(STRAYS)
        cell = plant(root, stray, chance)
        text = "".join(ElementTree.tostring(each, encoding="unicode") for each in root)
        said = everything_said(read(text))
        # A weapon or its effect is named as a whole, and a number may be a blank cell's value.
        is_effect = cell is not None and cell.get("name") == "Unique Effects"
        is_value = cell is not None and cell.text == "77" and "Boost" in cell.get("name")
        wanted = "unique effect of Sling" if is_effect else stray.split()[0]
        is_set_aside = "ranged weapon Sling" in said or "other melee weapon Oar" in said
        assert is_value or is_set_aside or wanted in said, text


TYPED = (
    "melee 4 , wounds 7 , ki 2/6 , cost 12 , Prowess [Melee] (1) , Immune [Prone] , Kata , "
    "Poison (1/2) , Scout , Combo Attack (0)"
)


@pytest.mark.parametrize("stray", [*STRAYS, "[Zorble]", "(Zorble)"])
def test_a_stray_word_anywhere_in_a_typed_profile(stray):
    words = TYPED.split()
    for place in range(len(words) + 1):
        text = " ".join([*words[:place], stray, *words[place:]])
        try:
            result = ff.exact(Damage(1, attacker=Profile.parse(text)))
        except ff.InputError:
            continue
        assert stray.strip("[()]") in str(result), text
