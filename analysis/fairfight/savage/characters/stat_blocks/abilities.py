"""Reading a stat block's Edges, Hindrances and Special Abilities, and lines with other labels."""

import re

from fairfight.savage.characters.stat_blocks import words
from fairfight.savage.characters.stat_blocks.attacks import (
    DAMAGE,
    is_attack_name,
    opens_with_damage,
    read_attack,
)
from fairfight.savage.characters.stat_blocks.gear import read_gear
from fairfight.savage.characters.stat_blocks.reading import Reading
from fairfight.savage.characters.stat_blocks.text import Passage, flat, is_nothing, outside_brackets
from fairfight.savage.characters.stat_blocks.titles import is_mark
from fairfight.savage.characters.stat_blocks.words import stem
from fairfight.savage.words import EDGES

_EDGES = {stem(edge): edge for edge in EDGES}
_KNOWN = {*_EDGES, *words.NO_BEARING, *words.IN_TOUGHNESS, *words.NOT_PLAYED}
_IMPROVED = re.compile(r"(?i)^imp(?:roved|\.)? | ?\(imp(?:roved|\.)?\)")
_SIZE = re.compile(r"(?i)size[\s:(]*([-+]?) ?(\d{1,2})\b\)?")
_SCALE = re.compile(r"(?i)\b(?:tiny|very small|small|normal|large|huge|gargantuan)\b")
_ARMOR = re.compile(r"(?i)(?:natural |(heavy ))?armou?r\b[ (]*(?:\+? ?\d+\)?)?")
HEAVY_ARMOR = re.compile(r"(?i)(?<=[(,;]) ?heavy armou?r ?(?=[),;])")
_SAYS_HEAVY = re.compile(r"(?:^|(?<=\.))\s*Heavy\sArmou?r(?:\.|\s*$)")  # as a sentence
_NOT_ALWAYS = re.compile(r"(?i)\b(?:no|not|false|never|if|when|some|may|can|only|leaders?)\b")
# The label of an ability whose bullet was lost.
_LABEL = r"(?!(?i:damage|range|AP|ROF|reach|power points)\b)[A-Z][\w '/+()-]{0,40}:"
_LONGEST_NAME = 6  # words; more is a sentence


def is_known(name: str) -> bool:
    return stem(_bare(name)) in _KNOWN or bool(_SIZE.match(name) or _ARMOR.match(name))


def read_edges(passage: Passage, reading: Reading) -> None:
    for item in passage.items():
        _names(item, reading)


def read_abilities(passage: Passage, reading: Reading) -> None:
    bulleted = "•" in passage.text
    gaps = rf"\n(?={_LABEL})" if bulleted else rf"(?:\n|(?<=[.;]) )(?={_LABEL})"
    gaps += rf"|(?<=[.;,]) (?={_LABEL} (?:Str\b|\d*d\d))"
    for bullet in re.finditer("[^•]+", passage.text):
        for number, entry in enumerate(passage.part(*bullet.span()).split(gaps)):
            # With no bullets, a line that is only a known name is an ability of its own.
            start = 0
            for line in re.finditer(r"(?m)(?<=\n)[A-Z][^:\n.,]{2,30}$", entry.text):
                above = entry.text[start : line.start()].strip()
                if not bulleted and is_known(line[0]) and not re.search(r"\b[a-z]+$", above):
                    _entry(entry.part(start, line.start()), reading, listed=True)
                    start = line.start()
            _entry(entry.part(start), reading, listed=not (bulleted and number))


def _entry(entry: Passage, reading: Reading, *, listed: bool) -> None:
    masked = outside_brackets(entry.text)
    gap = re.search(":", masked)
    if not gap or len(masked[: gap.start()].split()) > _LONGEST_NAME:
        gap = re.search(r"\s-\s(?!\d\b)|(?<!Imp)\.\s+(?=\w)|(?<=\w)-(?=Str\b)", masked)
    if gap and len(masked[: gap.start()].split()) <= _LONGEST_NAME:
        name = entry.part(0, gap.start())
        if ":" in gap[0] or "," not in masked[: gap.start()]:
            read_line(name, entry.part(gap.end()), reading, listed=listed)
            return
    _list(entry, reading)


def read_line(label: Passage, rule: Passage, reading: Reading, *, listed: bool = False) -> None:
    """A name and its text. `listed` is true of one that is surely among the Special Abilities."""
    name = str(label)
    kind = stem(_bare(name))
    if kind in words.LIST_LINES:
        _describe_bracket(label, reading)
        if "(" in name or len(list(rule.items())) > 1 or is_known(str(rule)) or "(" in rule.text:
            _list(rule, reading)
        elif not is_nothing(rule.text):
            reading.unmodelled.append(f"{name} ({rule})")
    elif kind in words.POWER_LINES:
        if not is_nothing(rule.text):
            powers = re.sub(r"(?i)[.;,]? power points:? \d+$", "", str(rule))
            reading.unmodelled.append(name)
            reading.notes.append(f"It casts none of its {name}: {powers}.")
    elif kind in words.STARTING_LINES and re.match(r"\d", str(rule)) and len(str(rule)) < 40:
        reading.starts_with.append(f"{name}: {rule}")
    elif kind in ("rank", "typ") and is_mark(str(rule)):
        reading.values["wild_card"] = True
    elif kind in words.PLAIN_LINES:
        _describe_bracket(label, reading)
        if re.search(r"[^\W\d]", rule.text):
            reading.describe(rule)
    elif _is_gear(name, rule, listed):
        _describe_bracket(label, reading)
        prefix = "Shield " * (kind == "shield" and not words.SHIELD.search(rule.text))
        read_gear(rule._replace(text=prefix + rule.text), reading)
    else:
        _ability(label, rule, reading, listed=listed)


def _is_gear(name: str, rule: Passage, listed: bool) -> bool:
    kind = stem(_bare(name))
    if kind in ("armor", "shield"):
        worn = kind == "shield" or not listed or re.search(r"(?i)\((?:armou?r|\+\d)", rule.text)
        return bool(worn) and not re.search(r"\d", name) and not HEAVY_ARMOR.search(name)
    return kind in words.GEAR_LINES and not opens_with_damage(rule.text)


def _list(passage: Passage, reading: Reading) -> None:
    """Abilities, Edges, Hindrances and attacks, each with at most a bracket for its text."""
    if opens := re.match(rf"(?ix)([^,(:]+?)\s+(?={DAMAGE.pattern}|range\W*\d)", passage.text[:200]):
        label = passage.part(0, opens.end(1))
        if len(str(label).split()) <= 3 and is_attack_name(str(label)):
            _ability(label, passage.part(opens.end()), reading, listed=True)
            return
    for item in passage.items():
        lead = re.match(r"(?i)\s*(?:and\s+)?(?:(?:are|is|have|has)\s+)?", item.text)
        item = item.part(lead.end() if lead else 0)
        _ability(item, item.part(len(item.text)), reading, listed=True)


def _ability(label: Passage, rule: Passage, reading: Reading, *, listed: bool) -> None:
    name = str(label)
    if size := _SIZE.match(f"{name}: {rule}"):
        _size(size, label, rule, reading)
        return
    if armor := _ARMOR.match(name):
        if armor[1] or HEAVY_ARMOR.search(name) or _SAYS_HEAVY.search(rule.text):
            reading.values["heavy_armor"] = True
            rule = _without(_SAYS_HEAVY, rule)
        reading.armor += [name] * bool(re.search(r"\d", f"{name} {str(rule)[:3]}"))
        if not is_nothing(_ARMOR.sub("", name)):
            reading.unmodelled.append(name)
    elif stem(name) == "gargantuan":
        reading.gargantuan = True
        rule = _without(_SAYS_HEAVY, rule)
    elif is_mark(name) and _NOT_ALWAYS.search(rule.text):
        reading.notes.append(f'"{name}: {rule}" was not taken as the Wild Card mark.')
        return
    elif is_mark(name):
        reading.values["wild_card"] = True
        rule = _without(re.compile(r"(?i)^\W*(?:yes|true)\W*$"), rule)
    elif _attack(label, rule, reading, listed=listed):
        return
    else:
        _names(label, reading)
    reading.describe(rule)


def _without(read: re.Pattern[str], rule: Passage) -> Passage:
    return rule._replace(text=read.sub(lambda found: "\n" * found[0].count("\n"), rule.text))


def _attack(label: Passage, rule: Passage, reading: Reading, *, listed: bool) -> bool:
    name = str(label)
    if is_known(name):
        return False
    if (bracket := re.fullmatch(r"([^(]+)\((.*)\)", name)) and DAMAGE.search(bracket[2]):
        name, rule = flat(bracket[1]), label._replace(text=f"{bracket[2]}. {rule.text}")
    # "Chieftain: Great axe (Str+d10), Frenzy" is someone else.
    doubtful = not listed or re.match(r"(?:\S+ ){1,3}\(", str(rule))
    if doubtful and not (is_attack_name(name) or opens_with_damage(rule.text)):
        return False
    return read_attack(name, rule, reading, carried=False)


def _size(size: re.Match[str], label: Passage, rule: Passage, reading: Reading) -> None:
    name, number = str(label), int(size[1] + size[2])
    if reading.values.get("size", number) != number:
        reading.notes.append(f"Size is given twice: {number} counts, not {reading.values['size']}.")
    reading.values["size"] = number
    if size.end() > len(name):  # as in "Size: 2 (Large)"
        label, rule = rule._replace(text=size.string[size.end() :]), rule._replace(text="")
    else:
        label = label._replace(text=name[size.end() :])
    if "gargantuan" in label.text.lower() or stem(rule.text.split(".")[0]) == "gargantuan":
        reading.gargantuan = True
        rule = _without(_SAYS_HEAVY, _without(re.compile(r"(?i)^\s*gargantuan\s*(?:\.|$)"), rule))
    if HEAVY_ARMOR.search(label.text):
        reading.values["heavy_armor"] = True
    if not is_nothing(_SCALE.sub("", HEAVY_ARMOR.sub("", label.text))):
        reading.describe(label)
    reading.describe(rule)


def _names(item: Passage, reading: Reading) -> None:
    """One name, or several that have lost the commas between them."""
    name = re.sub("^and ", "", str(item))
    if stem(name) in words.NO_BEARING:
        return
    if is_mark(name):
        reading.values["wild_card"] = True
    elif family := words.NO_BEARING_FAMILY.fullmatch(_bare(name)):
        if stem(family[1] or family[2]) not in words.FAMILY_MEMBERS or "(" in name:
            reading.describe(item)
    elif parts := _known_names(re.sub(r"/| and (?:are )?", " ", _bare(name)).split()):
        for part in parts[:-1]:
            _name(item._replace(text=part), reading)
        brackets = "".join(name.partition(" (" if " (" in name else "(")[1:])
        _name(item._replace(text=parts[-1] + brackets), reading)
    elif len(lines := list(item.split("\n"))) > 1 and any(is_known(str(x)) for x in lines):
        for line in lines:
            _names(line, reading)
    elif len(_bare(name).split()) > _LONGEST_NAME:
        reading.describe(item)
    elif not is_nothing(name):
        reading.unmodelled.append(name)


def _known_names(run: list[str]) -> list[str]:
    """The known names that these words spell, if that is all they spell."""
    names = []
    while run:
        for length in range(min(len(run), 4), 0, -1):
            if stem(_IMPROVED.sub("", name := " ".join(run[:length]))) in _KNOWN:
                break
        else:
            return []
        names.append(name)
        run = run[length:]
    return names


def _name(item: Passage, reading: Reading) -> None:
    name = str(item)
    base, improved = _IMPROVED.subn("", name)
    kind = stem(_bare(base))
    if edge := _EDGES.get(f"improved{kind}" if improved else kind):
        reading.edges.append(edge)
        if stem(base) != kind:
            reading.notes.append(f'The bracket in "{name}" was not used.')
    elif kind in words.NO_BEARING and not improved:
        _describe_bracket(item, reading)
    elif kind in words.IN_TOUGHNESS and not improved:
        reading.in_toughness.append(_bare(name))
        _describe_bracket(item, reading)
    else:
        # The improved form of an Edge that is played holds the plain one.
        reading.edges += [_EDGES[kind]] if kind in _EDGES else []
        reading.unmodelled.append(name)


def _bare(name: str) -> str:
    return flat(name.partition("(")[0])


def _describe_bracket(item: Passage, reading: Reading) -> None:
    inside = item.text.partition("(")[2]
    if re.search(r"[^\W\d]", re.sub(r"(?i)\b(?:minor|major|pace|d\d+)\b", "", inside)):
        reading.describe(item._replace(text=flat(inside).removesuffix(")")))
