"""What a result says about the question that it answers."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from fairfight.engine.outcomes.labels import Labels


@dataclasses.dataclass(frozen=True)
class Description:
    title: str
    inputs: Mapping[str, Any]
    rules: str | None = None
    notes: tuple[str, ...] = ()
    key_metrics: tuple[str, ...] = ()  # what most readers want, the chief one first
    names: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)  # in order
    labels: Labels = dataclasses.field(default_factory=Labels)

    def attrs(self, title: str) -> dict[Any, Any]:
        """For a table of exact figures: what its footer and its file's heading need."""
        about = {"rules": self.rules, "inputs": dict(self.inputs), "notes": self.notes}
        return {"title": title, "method": "exact", **about, "labels": self.labels.packed()}
