"""The manual's table of abilities."""

import textwrap

from fairfight.savage.abilities.record import Bearing
from fairfight.savage.abilities.registry import every_ability, modelled

_WITHOUT_A_NOTE = {
    Bearing.NONE: "These have no bearing on a lit, dry fight with no map and no ambush",
    Bearing.IN_TOUGHNESS: "A printed Toughness already holds these",
}


def manual_table() -> str:
    """In Markdown: what is modelled, and then the names that need no note."""
    lines = ["| Edge or ability | effect | assumed | source |", "|---|---|---|---|"]
    for each in modelled():
        name = each.name + f" (or {', '.join(each.spellings)})" * bool(each.spellings)
        lines.append(f"| {name} | {each.text} | {each.assumed} | {each.source} |")
    for bearing, lead in _WITHOUT_A_NOTE.items():
        names = [
            each.name for each in every_ability() if not each.modelled and each.bearing is bearing
        ]
        lines += ["", textwrap.fill(f"{lead}: {', '.join(names)}.", 100, break_on_hyphens=False)]
    return "\n".join(lines)
