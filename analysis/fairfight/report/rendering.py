"""Filling a page's template, with users' text kept as text."""

import base64

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


def template(name: str) -> Template:
    templates = Environment(
        loader=PackageLoader("fairfight.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return templates.get_template(name)
