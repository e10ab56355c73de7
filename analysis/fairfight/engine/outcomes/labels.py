"""Metrics, fields and their values in the players' words, for charts, headings and sentences."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import pandas as pd

Words = Mapping[str, str]

_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"},
}


@dataclass(frozen=True)
class Labels:
    """A game's vocabulary. What it lacks, such as a user's own metric, is put into plain words.

    Entries read as they would within a sentence, and `{a}` in one stands for the model `a`.
    Each method starts its answer with a capital, unless `start=False`.
    """

    events: Words = field(default_factory=dict)  # yes-or-no metrics: "{b} is killed"
    amounts: Words = field(default_factory=dict)  # other metrics: "wounds to {b}"
    fields: Words = field(default_factory=dict)  # whole fields, and what follows an owner
    owners: Words = field(default_factory=dict)  # fields that have parts, other than models
    models: Words = field(default_factory=dict)  # fields that hold one: "the target"
    names: Words = field(default_factory=dict)  # of the models that have one
    choices: Words = field(default_factory=dict)  # the values of fields, and of metrics of names
    typed: tuple[str, ...] = ("name",)  # fields whose values are the user's own words

    def metric(self, metric: str, *, start: bool = True) -> str:
        """A metric, sum or condition: "B is killed", "Wounds to B"."""
        return self.said(self._phrase(metric), start=start)

    def figure(self, metric: str, chance: bool, *, start: bool = True) -> str:
        """What a table gives for it: "Chance that B is killed", "Mean wounds to B"."""
        phrase, parts = self._phrase(metric), re.findall(r"\w+|[=<>]", metric)
        if chance:
            is_clause = any(part in self.events or part in ("=", "<", ">", "in") for part in parts)
            lead = "chance that" if is_clause else "chance of"
        else:
            lead = "mean" if metric.isidentifier() and metric not in self.events else "mean of"
        is_worded = _parsed(metric) is None and "=" not in metric and " " in metric
        return self.said(phrase if is_worded else f"{lead} {phrase}", start=start)

    def field_name(self, path: str, *, start: bool = True) -> str:
        """A field that can be swept: "Success Level", "Target's Armour"."""
        if " " in path.partition(".")[0]:  # a column that has been given words already
            return self.said(path, start=start)
        parts = path.split(".")
        for end in range(len(parts), 0, -1):
            key, rest = _key(".".join(parts[:end])), parts[end:]
            if not rest and key in self.fields and key not in self.models:
                words = self.fields[key]
            elif key in self.models or (rest and key in self.owners):
                owner = f"{{{key}}}" if key in self.models else self.owners[key]
                plural = key not in self.names and self.models.get(key, owner).endswith("s")
                words = owner + ("' " if plural else "'s ") * bool(owner and rest)
                words += self._parts(rest, proper=key in self.models)
            else:
                continue
            return self.said(words, start=start, article=not start)
        return self.said(self._parts(parts, proper=False), start=start)

    def value(self, value: object, of: str = "") -> str:
        """One value `of` a field or a metric: "Second Wind", "2/1 Combo Attack"."""
        text, key = str(value), _key(of)
        if key in self.models or key.rpartition(".")[2] in self.typed:
            return text
        if text in ("True", "False"):
            return "Yes" if text == "True" else "No"
        if re.fullmatch(r"[\[(]('[\w-]+',? ?)*[\])]", text):
            return ", ".join(map(self.value, re.findall(r"[\w-]+", text))) or "None"
        if parts := re.fullmatch(r"(\S*[\d*] )?([a-z]\w*(?:-[a-z]\w*)*)", text):
            return (parts[1] or "") + self.choices.get(_key(parts[2]), _spaced(parts[2]))
        return text

    def values(self, values: Iterable[object], of: str = "") -> dict[object, str]:
        """Each value's words; or each as it is, if two would read alike."""
        words = {value: self.value(value, of) for value in values}
        return words if len({*words.values()}) == len(words) else {v: str(v) for v in words}

    def distribution(self, metric: str, chance: bool) -> tuple[str, str]:
        """The title of a metric's chart, and the label of its axis."""
        spread = f"Distribution of {self.metric(metric, start=False)}"
        return self.figure(metric, chance) if chance else spread, self.metric(metric)

    def said(self, words: str, *, start: bool = True, article: bool = True) -> str:
        """Words with their models put in. A model's own name stays as it was typed."""

        def put(words: str, models: Words) -> str:
            return re.sub(r"\{([^{}]+)\}", lambda key: models.get(key[1], key[0]), words)

        words = put(words, {key: v for key, v in self.models.items() if key not in self.names})
        words = words if article else words.removeprefix("the ")
        return put(words[:1].upper() + words[1:] if start else words, self.names)

    def shared_with(self, others: Iterable[Labels]) -> Self:
        """For several scenarios at once: a model keeps its name only if it has it in all."""
        names = dict(self.names)
        for other in others if names else ():
            names = {key: name for key, name in names.items() if other.names.get(key) == name}
        return replace(self, names=names)

    def packed(self) -> str:
        """For a table's `attrs`, which pandas copies at every step and may save as JSON."""
        return json.dumps(vars(self))

    def _parts(self, parts: list[str], proper: bool) -> str:
        """What a model has and the vocabulary lacks is an ability, and so a `proper` name."""
        if whole := self.fields.get(_key(".".join(parts))):
            return whole
        return " ".join(
            self.fields.get(_key(part), _spaced(part).title() if proper else _spaced(part))
            for part in parts
        )

    def _phrase(self, metric: str) -> str:
        if metric in self.events or metric in self.amounts:
            return self._word(metric)
        if one_name := re.fullmatch(r"(\w+)=(?!=)(.*)", metric):
            return f"{self._word(one_name[1])} is {self.value(one_name[2])}"
        if tree := _parsed(metric):
            return self._read(tree)
        return re.sub(r"\w+_\w+", lambda name: self._word(name[0]), metric)

    def _word(self, name: str) -> str:
        return self.events.get(name) or self.amounts.get(name) or _spaced(name)

    def _read(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name):
                return self._word(name)
            case ast.Constant(value=str(name)):
                return self.value(name)
            case ast.Tuple(elts=choices) | ast.List(elts=choices):
                return " or ".join(map(self._read, choices))
            case ast.BoolOp(op=joint, values=parts):
                said = (self._within(part, ast.BoolOp) for part in parts)
                return f" {_SIGNS[type(joint)]} ".join(said)
            case ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)) if " is " in self._word(name):
                return self._word(name).replace(" is ", " is not ", 1)
            case ast.UnaryOp(op=sign, operand=part):
                return ("not " if isinstance(sign, ast.Not) else "−") + self._term(part)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _SIGNS:
                in_turn = isinstance(left, ast.BinOp) and not isinstance(sign, ast.Mult)
                first = self._read(left) if in_turn else self._term(left)
                return f"{first} {_SIGNS[type(sign)]} {self._term(right)}"
            case ast.Compare(left=left, ops=signs, comparators=rest):
                first = self._read(left) if isinstance(left, ast.BinOp) else self._term(left)
                return " ".join([first, *map(self._compared, signs, rest)])
        return ast.unparse(node).replace("_", " ")

    def _compared(self, sign: ast.cmpop, right: ast.expr) -> str:
        is_name = isinstance(right, ast.Constant) and isinstance(right.value, str)
        if is_name or type(sign) not in _SIGNS:
            return f"is{' not' * isinstance(sign, ast.NotEq | ast.NotIn)} {self._read(right)}"
        return f"{_SIGNS[type(sign)]} {self._term(right)}"

    def _term(self, node: ast.expr) -> str:
        """As part of a sum, where a clause or another sum needs brackets."""
        if isinstance(node, ast.Name) and node.id in self.events:
            return f"({self._read(node)})"
        return self._within(node, ast.BoolOp, ast.BinOp, ast.Compare)

    def _within(self, node: ast.expr, *bracketed: type) -> str:
        return f"({self._read(node)})" if isinstance(node, bracketed) else self._read(node)


def labels_of(table: pd.DataFrame) -> Labels:
    """The words for a table from a sweep, a comparison or an answer."""
    return Labels(**json.loads(table.attrs.get("labels", "{}")))


def keyed(words: Words) -> dict[str, str]:
    """With keys as `Labels` looks them up, so that any spelling of a field or a value is found."""
    return {_key(key): each for key, each in words.items()}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return re.sub(r"[-\s]+", "_", name.strip().lower())


def _spaced(name: str) -> str:
    return re.sub(r"[_.]+|(?<=[a-z])-(?=[a-z])", " ", name).strip()


def _parsed(metric: str) -> ast.expr | None:
    try:
        return ast.parse(metric.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return None
