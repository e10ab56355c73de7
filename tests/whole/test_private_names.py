"""No module reads another's private names."""

import ast

import pytest

from places import ROOT

# These are public in the standard library, in spite of their underscore.
STANDARD = {"_asdict", "_exit", "_field_defaults", "_fields", "_make", "_replace"}


def foreign_names(source):
    nodes, own = list(ast.walk(ast.parse(source))), set(STANDARD)
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                own.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                own.add(name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                own.add(name)
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - own
    read |= {each.name for n in nodes if isinstance(n, ast.ImportFrom) for each in n.names}
    return {name for name in read if name.startswith("_") and not name.endswith("__")}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("model._has('Kata')", {"_has"}),
        ("from cards import _read", {"_read"}),
        ("class Card:\n    _name = ''\ncard._name, row._replace(), card.__doc__", set()),
    ],
)
def test_a_read_is_seen(source, found):
    assert foreign_names(source) == found


def test_no_module_reads_anothers():
    found = {
        str(path.relative_to(ROOT)): names
        for path in (ROOT / "analysis").rglob("*.py")
        if (names := foreign_names(path.read_text(encoding="utf-8")))
    }
    assert found == {}
