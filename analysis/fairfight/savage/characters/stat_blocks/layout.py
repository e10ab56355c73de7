"""Cutting a stat block into its labelled sections, and finding where it ends."""

import re
from typing import NamedTuple

from fairfight.savage.characters.stat_blocks import words
from fairfight.savage.characters.stat_blocks.abilities import is_known
from fairfight.savage.characters.stat_blocks.attacks import is_attack_name, opens_with_damage
from fairfight.savage.characters.stat_blocks.text import Passage, flat, is_nothing, outside_brackets
from fairfight.savage.characters.stat_blocks.titles import (
    ATTRIBUTES_LINE,
    find_title,
    is_title,
    is_variant,
    unmarked,
)
from fairfight.savage.words import stem

OTHER = "other"  # the kind of a section that is read by its own label, as an ability is
_KINDS = {
    "attributes": "attributes?",
    "skills": "skills?",
    "pace": "pace",
    "parry": "parry",
    "toughness": "toughness",
    "edges": "edges?",
    "hindrances": "hind(?:e)?rances?",
    "gear": "gear|equipment|weapons?",
    "abilities": r"(?:(?:special|common|monstrous)\s*)?abilit(?:y|ies)|special(?:s|\s+rules)?",
    OTHER: r"(?:innate\s+)?powers|power\s+points|ancestry|class\s+abilities|languages?|treasure"
    r"|charisma|armou?r|size|type|bennies|attacks",
}
_NUMBERS = ("pace", "parry", "toughness")
_LABEL = re.compile(
    rf"(?<![^\W\d])(?P<name>{'|'.join(f'(?P<{kind}>{label})' for kind, label in _KINDS.items())})"
    r"(?![^\W\d])(?:(?P<bracket> ?\([^()\n]{1,40}\))?(?P<colon> ?:)| ?[-=.](?=\s))?",
    re.IGNORECASE,
)
_LINE = re.compile(r"(?m)^(?=.)")
_OTHER_LABEL = re.compile(r"([^\W\d][\w '/+,-]{0,40}(?:\([^()\n]*\))?) ?:")


class Section(NamedTuple):
    kind: str
    label: Passage
    body: Passage


class Layout(NamedTuple):
    head: list[Passage]  # the name and description: what no section holds
    sections: list[Section]
    rest: Passage  # variants, or more blocks


class _Mark(NamedTuple):
    kind: str
    start: int
    name: slice
    body: int


def lay_out(block: Passage) -> Layout:
    scan = _Scan(block.text)
    end = scan.run()
    marks = [mark for mark in scan.marks if mark.start < end]
    head, sections = [block.part(0, marks[0].start if marks else end)], []
    above = True
    for mark, stop in zip(marks, [*(each.start for each in marks[1:]), end], strict=False):
        above &= mark.kind != "attributes"
        body = block.part(mark.body, stop)
        # The name or a description may follow a section that stands above the Attributes.
        if above and (cut := _end_above(mark.kind, body.text)) is not None:
            head.append(body.part(cut))
            body = body.part(0, cut)
        sections.append(Section(mark.kind, block.part(mark.name.start, mark.name.stop), body))
    return Layout(head, sections, block.part(end))


def _end_above(kind: str, body: str) -> int | None:
    if kind == "abilities":
        return find_title(body)
    line_end = re.search(r"(?<=\S)(?<![,(])\n(?=[^a-z])" if kind == OTHER else r"\.\n|\S\n\n", body)
    return line_end.end() if line_end else None


class _Scan:
    """Decides, from the top down, which words are labels."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.masked = outside_brackets(text)
        self.marks: list[_Mark] = []
        self.seen: set[str] = set()
        self.labels = list(_LABEL.finditer(text))
        # Where a label is printed with a colon, the bare word is only a word.
        blocks = [each.start() for each in ATTRIBUTES_LINE.finditer(text)]
        end = blocks[1] if blocks[1:] else len(text)
        self.with_colon = {
            _key(x) for x in self.labels if x["colon"] and x.start() < end and not _is_loose(x)
        }
        self.name = unmarked(text.strip().partition("\n")[0][:200])[0]

    def run(self) -> int:
        """Mark the sections, and give the place where the block ends."""
        lines = {line.start(): None for line in _LINE.finditer(self.text)}
        labels = {self._start(label): label for label in self.labels}
        for place in sorted({*lines, *labels}):
            if self.marks and place < self.marks[-1].body:
                continue
            label = labels.get(place)
            if label and self._is_label(label, place in lines):
                if _kind(label) != OTHER and _key(label) in self.seen:
                    return self._end_before(place)
                if _kind(label) == "attributes":  # lists above them may come again
                    self.seen &= {"skills", *_NUMBERS}
                self.seen.add(_key(label))
                name = slice(label.start(), label.end("bracket" if label["bracket"] else "name"))
                self.marks.append(_Mark(_kind(label), place, name, label.end()))
            elif place in lines and self._begins_variant(place):
                return place
            elif place in lines:
                self._mark_line(place)
        return len(self.text)

    @property
    def kind(self) -> str | None:
        return self.marks[-1].kind if self.marks else None

    def _body(self, place: int) -> str:
        return self.text[self.marks[-1].body if self.marks else 0 : place]

    def _in_bracket(self, place: int) -> bool:
        return self.masked[place] != self.text[place]

    def _line(self, place: int) -> str:
        return self.text[place : place + 400].partition("\n")[0]

    def _start(self, label: re.Match[str]) -> int:
        """With its bullet, if it has one."""
        return label.start() - next(
            (len(lead) for lead in ("• ", "•") if self.text.endswith(lead, 0, label.start())), 0
        )

    def _is_label(self, label: re.Match[str], starts_line: bool) -> bool:
        kind, place, after = _kind(label), self._start(label), self.text[label.end() :][:200]
        again = _key(label) in self.seen
        if _is_loose(label) and (again or kind in self.with_colon):
            return False
        if kind == "attributes":
            return bool(re.match(r"(?i)\W*(?:ag|sm|sp|st|vi)\w*\W*d?\d", after)) or bool(
                label["colon"] and (not again or (starts_line and place == label.start()))
            )
        if self._in_bracket(place) and not (starts_line and label["colon"] and not again):
            return False
        if kind in _NUMBERS and again:  # only a variant's own line of them
            line = self._line(place).lower()
            return starts_line and (
                ("parry" in line and "toughness" in line and bool(re.match(r"\s*\d", after)))
                or (place == label.start() and kind != "pace" and bool(label["colon"]))
            )
        if self.kind == "abilities":
            if kind == OTHER or stem(label["name"]) == "weapon":
                return False
            if again and place < label.start():
                return False
        if not label["colon"]:
            return not again and self._is_bare_label(label, starts_line, after)
        if starts_line:
            return True
        if again or (kind not in _NUMBERS and "attributes" not in self.seen):
            return False
        if place < label.start() or re.search(r"[;,.\d)] ?$", self.text[max(0, place - 2) : place]):
            return True
        # On one line, a block has nothing but a capital to show where a section starts.
        return (
            "attributes" in self.seen
            and self.kind != "abilities"
            and label["name"][0].isupper()
            and kind != OTHER
            and not _is_loose(label)
            and stem(label["name"]) != "weapon"
        )

    def _is_label_at(self, place: int) -> bool:
        label = _LABEL.match(self.text, place)
        return bool(label and self._is_label(label, starts_line=False))

    def _is_bare_label(self, label: re.Match[str], starts_line: bool, after: str) -> bool:
        kind, place = _kind(label), self._start(label)
        if _key(label) in self.with_colon:
            return False
        if kind in _NUMBERS:
            follows = self.kind in (*_NUMBERS, "attributes", "skills", OTHER)
            return bool(re.match(r"\s*\d", after)) and (starts_line or follows)
        line = after.partition("\n")[0]
        if not starts_line:
            return (
                self.kind in (*_NUMBERS, "attributes")
                and kind != OTHER
                and label["name"][0].isupper()
            )
        if "attributes" not in self.seen:
            return kind == "abilities" and not line
        above = self.text[:place].rstrip(" \f\n")[-1:]
        if label["name"][0].islower() and (above == "," or self.kind == "abilities"):
            return False
        if not line:
            return True
        if kind == OTHER or stem(label["name"]) == "special":
            return stem(label["name"]) not in ("armor", "special", "typ") and above != ","
        if re.match(r"[\w ]{1,20}:", line) and kind not in ("skills", "abilities"):
            return False  # an ability such as Gear Teeth
        return above != "," and not (self.kind == "abilities" and place < label.start())

    def _begins_variant(self, place: int) -> bool:
        if not {"parry", "toughness", "skills"} <= self.seen or self._in_bracket(place):
            return False
        if self.text.endswith("•\n", 0, place):
            return False
        line = self._line(place)
        if not (label := _OTHER_LABEL.match(line)):
            finished = self.text[max(0, place - 3) : place].rstrip("\f\n").endswith(".")
            return (
                (finished or self.text.endswith("\n\n", 0, place))
                and is_title(line)
                and is_variant(flat(line), "", self.name)
            )
        name, rule = flat(label[1]), self.text[place + label.end() :][:300]
        lines = words.GEAR_LINES | words.LIST_LINES | words.POWER_LINES | words.PLAIN_LINES
        if stem(name.partition("(")[0]) in lines or is_known(name) or is_attack_name(name):
            return False
        if words.NEVER_ORDINARY.search(name) or words.SELDOM_ORDINARY.search(name):
            return False
        rule = re.split(r"\.\s*\n|•|\n[^\n]{0,40}:", rule)[0]
        return not opens_with_damage(rule) and is_variant(name, flat(rule), self.name)

    def _mark_line(self, place: int) -> None:
        """Mark a line with a label of its own, or abilities whose heading was lost."""
        if self.kind == "abilities" or self._in_bracket(place):
            return
        if (self.kind in _NUMBERS and is_nothing(self._body(place))) or (
            self.kind == "attributes" and not re.search(r"(?i)\bvi\w*\W*d?\d", self._body(place))
        ):
            return  # the section is not finished
        line = self._line(place)
        if line.startswith("•"):
            is_list = self.kind not in _NUMBERS and is_nothing(self._body(place).partition("•")[0])
            if self.kind == OTHER and is_list:
                name = stem(self.text[self.marks[-1].name].partition("(")[0])
                is_list = name in words.GEAR_LINES | words.LIST_LINES | words.POWER_LINES
            if "toughness" in self.seen and not is_list:
                self.marks.append(_Mark("abilities", place, slice(place, place), place))
        elif label := _OTHER_LABEL.match(line):
            rule = line[label.end() :]
            if "attributes" not in self.seen:
                own = stem(label[1].partition("(")[0]) in words.LIST_LINES
            elif self.kind in ("attributes", "skills"):
                own = not re.match(r"(?i) ?d\d", rule) and not re.search(r"\d", label[1])
            else:
                own = not (self.kind == "gear" and opens_with_damage(rule))
            # In "Quick Gear: Axe", a list has run on into the next label.
            runs_on = any(
                each["colon"] and self._is_label_at(place + each.start())
                for each in _LABEL.finditer(label[0], 1)
            )
            if own and not runs_on:
                span = slice(place, place + label.end(1))
                self.marks.append(_Mark(OTHER, place, span, place + label.end()))

    def _end_before(self, place: int) -> int:
        """Where the variant or block with a label at `place` starts: at its title, if any."""
        start = next(mark.body for mark in reversed(self.marks) if mark.kind != OTHER)
        title = find_title(self.text[start:place])
        return place if title is None else start + title


def _kind(label: re.Match[str]) -> str:
    return next(kind for kind in _KINDS if label[kind])


def _is_loose(label: re.Match[str]) -> bool:
    """A label that books do not print, which gives way to the one that they do."""
    loose = ("attribute", "skill", "edge", "hindrance", "ability", "abilities", "special")
    return label["name"].lower() in loose


def _key(label: re.Match[str]) -> str:
    """What may not come twice: Weapons may follow Gear, and Common Abilities the special ones."""
    kind, name = _kind(label), stem(label["name"])
    return name if kind in ("gear", OTHER) or name.startswith("common") else kind
