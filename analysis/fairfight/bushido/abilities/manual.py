"""The manual's tables of traits, from the records."""

from fairfight.bushido.abilities import registry
from fairfight.bushido.abilities.ability import Ability
from fairfight.bushido.abilities.needs import ALWAYS


def manual_table() -> str:
    """Markdown: what each modelled trait does, with its X, and when each of the others is named."""
    lines = ["| trait | X | effect |", "|---|---|---|"]
    unplayed: dict[str, list[str]] = {}
    for each in registry.every():
        if each.modelled:
            lines.append(_row(each))
        if need := each.unplayed_part if each.modelled else each.needs or ALWAYS:
            unplayed.setdefault(need.words, []).append(each.name)
    lines += ["", "| not modelled | named beside a result |", "|---|---|"]
    lines += [f"| {', '.join(sorted(names))} | {words} |" for words, names in unplayed.items()]
    return "\n".join(lines)


def _row(ability: Ability) -> str:
    limits = f"{ability.x[0]} to {ability.x[-1]} " if ability.x else ""
    return f"| {ability.name}{' [state]' * ability.names_states} | {limits}| {ability.text} |"
