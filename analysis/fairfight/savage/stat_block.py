"""Reading a stat block as it is pasted from a book, and each of its lines on its own."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

from fairfight.engine.errors import InputError, nearest, quoted
from fairfight.savage.harm import DamageDice, read_toughness
from fairfight.savage.trait import Die
from fairfight.savage.weapon import Weapon
from fairfight.savage.words import ATTRIBUTES, EDGES, TRAITS, known_as, spelling

MOST_CHARACTERS = 20_000

_HEADING = re.compile(
    r"""(?:^|(?<=[;.\d)]))[ \t]*
    (?P<known>attributes|skills|pace|parry|toughness|edges|hindrances|special\s+abilities
      |gear|weapons?|equipment|powers|power\s+points)\s*:
    |^[ \t]*(?!damage|range)[a-z]+(?:[ ][a-z]+)?:""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TRAIT = re.compile(
    r"[\s,;.]*(?P<name>[^\d,;]{1,60}?)\s*(?P<die>d\s*\d+(?:\s*[-+]\s*\d+)?)(?!\w)(?:\s*\(A\))?",
    re.IGNORECASE,
)
_DAMAGE = re.compile(
    r"(?<![\w+])(?<!min )(?:str(?:ength)?|\d*d\d+)\b(?:\s*\+\s*(?:\d*d\d+|str\b)|\s*[-+]\s*\d+\b)*",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?:range:?\s*)?\d+\s*/\s*\d+\s*/\s*\d+", re.IGNORECASE)
_AP = re.compile(r"\bAP:?\s*(\d{1,2})", re.IGNORECASE)
_GUN = re.compile(r"bow\b|gun|pistol|rifle", re.IGNORECASE)
_AREA = re.compile(r"template|\bcone\b|\b[SML]BT\b", re.IGNORECASE)
_NO_RULES = ("languages", "treasure", "description", "alignment", "type", "power points")
_NOTHING = re.compile(r"[\s.\-]*(none)?[\s.]*", re.IGNORECASE)


class _Unreadable(InputError):
    def __init__(self, message: str, place: int = 0) -> None:
        super().__init__(message)
        self.place = place  # in the text of one heading


def tidied(text: str) -> str:
    """Ordinary characters and whole words, on the same lines as before."""
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    text = re.sub(r"(?:\u00ad|(?<=[a-z])-)[ \t]*\n[ \t]*([a-z]+[^\s]*)", "\\1\n", text)
    return text.replace("\u00ad", "")


def read_block(block: str) -> dict[str, Any]:
    """The name, the Wild Card mark, and what `read_parts` gives."""
    if not isinstance(block, str) or len(block) > MOST_CHARACTERS:
        raise InputError(f"a stat block is text of at most {MOST_CHARACTERS:,} characters")
    text = tidied(block)
    spans = _spans(text)
    others = [name.title() for name in spans if name not in (*_READERS, *_NO_RULES)]
    spans = {heading: span for heading, span in spans.items() if heading in _READERS}
    for heading in ("attributes", "skills", "parry", "toughness"):
        if heading not in spans:
            lines = text.count("\n", 0, len(text.rstrip())) + 1
            raise InputError(
                f"expected '{heading.title()}:' in lines 1 to {lines} of the stat block"
            )

    def place(heading: str, offset: int) -> str:
        return f"line {text.count(chr(10), 0, spans[heading].start + offset) + 1} of the stat block"

    name = (
        text[: text.lower().rindex("attributes", 0, spans["attributes"].start)]
        .strip()
        .split("\n")[0]
    )
    name, marks = re.subn(r"(?i)\s*[(\[](WC|wild card)[)\]]\s*", " ", name)
    fields = read_parts({heading: text[span] for heading, span in spans.items()}, place)
    fields["unmodelled"] += others
    return (
        fields
        | ({"name": name.strip()} if name.strip() else {})
        | ({"wild_card": True} if marks else {})
    )


def _spans(text: str) -> dict[str, slice]:
    """Each heading's text. A heading that comes again starts a variant, which is left out."""
    spans: dict[str, slice] = {}
    current, start = None, 0
    for match in _HEADING.finditer(text):
        heading = " ".join(match[0].lower().rstrip(":").split()).removeprefix("special ")
        if (
            not match["known"] or heading.startswith(("weapon", "power"))
        ) and current == "abilities":
            continue  # an ability whose bullet was lost
        if not match["known"] and not (spans or current):
            continue  # a description, above the Attributes
        if current:
            spans[current] = slice(start, match.start())
        if heading in spans and match["known"]:
            return spans
        current, start = heading, match.end()
    return spans | ({current: slice(start, len(text))} if current else {})


def read_parts(parts: dict[str, str], place: Callable[[str, int], str]) -> dict[str, Any]:
    """A character's fields, from the text after each heading."""
    fields: dict[str, Any] = {"traits": {}, "edges": [], "weapons": [], "unmodelled": []}
    for heading, text in parts.items():
        try:
            _READERS[heading](text, fields)
        except InputError as error:
            start = getattr(error, "place", len(text) - len(text.lstrip()))
            raise InputError(f"{place(heading, start)}: {error}") from None
    return fields


def _traits(text: str, fields: dict[str, Any]) -> None:
    place = 0
    while not _NOTHING.fullmatch(text, place):
        match = _TRAIT.match(text, place)
        place = len(text) - len(text[place:].lstrip(" \n\t,;."))
        name = " ".join(match["name"].split()) if match else ""
        known = known_as(name, TRAITS)
        # "Athletics Fighting d8" has lost a die.
        if not match or (
            not known and any(known_as(word, TRAITS) for word in re.sub(r"\(.*", "", name).split())
        ):
            line = text[place:].split("\n")[0]
            raise _Unreadable(
                f"expected a name and its die, as in Fighting d8, not {quoted(line)}", place
            )
        try:
            die = Die.parse(re.sub(r"\s", "", match["die"]), f"the die of {name}")
        except InputError as error:
            raise _Unreadable(str(error), place) from None
        if known in fields["traits"]:
            raise _Unreadable(f"{known} is given twice", place)
        if known:
            fields["traits"][known] = die
        elif close := nearest(name, TRAITS, likeness=0.8):
            raise _Unreadable(f"unknown trait {quoted(name)}; did you mean {close!r}?", place)
        place = match.end()


def _attributes(text: str, fields: dict[str, Any]) -> None:
    _traits(text, fields)
    if missing := [name for name in ATTRIBUTES if name not in fields["traits"]]:
        raise InputError(f"expected a die for {', '.join(missing)}")


def _parry(text: str, fields: dict[str, Any]) -> None:
    if not (match := re.match(r"\s*(\d{1,2})(?![\d/-]|\.\d)", text)):
        raise InputError(f"expected a number for Parry, not {quoted(text.strip())}")
    fields["parry"] = int(match[1])


def _toughness(text: str, fields: dict[str, Any]) -> None:
    match = re.match(r"\s*\d+(\s*\([^()]*\)|(?![ \t]*[\w(/-]|\.\d))", text)
    fields["toughness"], fields["armor"] = read_toughness(match[0] if match else text.strip())


def _listed(text: str) -> Iterator[str]:
    """The items of a list. A bracket ends one, so that a comma may be missing after it."""
    for item in re.findall(r"[^,;()]+(?:\((?:[^()]|\([^()]*\))*\))?", " ".join(text.split())):
        if not _NOTHING.fullmatch(item):
            yield item.strip(" .")


def _edge(name: str, fields: dict[str, Any]) -> None:
    base, improved = re.subn(r"(?i)^imp(roved|\.)? |\s*\(imp(roved|\.)?\)", "", name)
    if known := known_as(f"Improved {base}" if improved else base, EDGES):
        fields["edges"].append(known)
        return
    # An Edge that is not modelled may still hold one that is: improved, or after a lost comma.
    parts = [edge for edge in EDGES if re.search(rf"(?i)\b{edge}\b", base.replace("-", " "))]
    rest = spelling(re.sub(r"(?i)\b(" + "|".join(parts) + r")\b", "", base.replace("-", " ")))
    if parts and not rest:
        fields["edges"] += parts
    if improved or rest or not parts:
        fields["unmodelled"].append(name)


def _edges(text: str, fields: dict[str, Any]) -> None:
    for name in _listed(text):
        _edge(name, fields)


def _weapon(name: str, notes: str, fields: dict[str, Any]) -> bool:
    notes = re.sub(r"(?i)min\.? str\.? d\d+", "", notes)
    if not (damage := _DAMAGE.search(notes)):
        return False
    if _AREA.search(notes):  # it makes no roll against Parry
        fields["unmodelled"].append(name)
        return True
    dice, ap, skill = DamageDice.parse(damage[0]), _AP.search(notes), "Fighting"
    if _RANGE.search(notes) or (_GUN.search(name) and not dice.strength):
        skill = "Shooting" if _GUN.search(name) or not dice.strength else "Athletics"
    fields["weapons"].append(Weapon(name, dice, int(ap[1]) if ap else 0, skill))
    rest = _AP.sub("", _RANGE.sub("", notes.replace(damage[0], "", 1)))
    if rest := " ".join(re.sub(r"(?i)damage:?|parry\s*[-+]\d|[,;.]", " ", rest).split()):
        fields["unmodelled"].append(f"{name}'s {rest[:60]}")
    return True


def _gear(text: str, fields: dict[str, Any]) -> None:
    if text.count("(") != text.count(")"):
        raise InputError("expected each bracket in the gear to be closed")
    others = []
    for item in _listed(text):
        name, _, notes = item.removeprefix("and ").partition("(")
        if bare := re.search(r"(?i)\s(str\s*\+.*|\d+d\d+[-+\d ]*)$", name):  # as in Sword Str+d8
            name, notes = name[: bare.start()], f"{bare[1]} {notes}"
        if not _weapon(name.strip(" .:"), notes.removesuffix(")"), fields) and not notes:
            others.append(name)
    if others and not fields["weapons"]:
        fields["unmodelled"].append(f"{', '.join(others)[:80]} (no damage is given, as in Str+d8)")


def _abilities(text: str, fields: dict[str, Any]) -> None:
    bullets = r"[•▪■●◆]|(?:^|(?<=\s))\*|^[ \t]*-(?=\s)|^(?=[ \t]*[A-Z][\w /+()-]{0,30}:)"
    for ability in re.split(bullets, text, flags=re.MULTILINE):
        name, _, rule = (" ".join(part.split()) for part in ability.partition(":"))
        if size := re.match(r"(?i)size\W*?([-+]?) ?(\d{1,2})\b", f"{name} {rule}"):
            fields["size"] = int(size[1] + size[2])
        elif re.match(r"(?i)str\b|\d*d\d|damage|range", rule) and _weapon(name, rule, fields):
            continue
        elif not (
            _NOTHING.fullmatch(name) or re.match(r"(?i)armou?r\b", name)
        ):  # it is in Toughness
            _edge(name.strip(" ."), fields)


_READERS: dict[str, Callable[[str, dict[str, Any]], object]] = {
    "attributes": _attributes,
    "skills": _traits,
    "pace": lambda text, fields: None,
    "parry": _parry,
    "toughness": _toughness,
    "edges": _edges,
    "hindrances": lambda text, fields: fields["unmodelled"].extend(_listed(text)),
    **dict.fromkeys(("gear", "weapon", "weapons", "equipment"), _gear),
    "abilities": _abilities,
}
