"""What a user's program can lean on, as plain data.

`python tests/release/surface.py FILE` records it, for a release.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import shlex
import sys
from pathlib import Path
from unittest import mock

import typer

STORED = Path(__file__).parent / "format-1"
MODULES = ("fairfight", "fairfight.bushido", "fairfight.savage", "fairfight.answers")

_DUEL = "'melee 2, wounds 2, Sweep Attack (0)' 'melee 2, wounds 1' --exchanges 2"
_FIGHT = "savage encounter encounter.toml --trials 200 --seed 1"
_QUESTIONS = ("switching-on", "variety", "choices", "result-worth")
LINES = (
    "bushido damage --sl 2 --special slam --exact",
    "bushido damage --sl 2 --trials 100 --seed 1",
    "bushido damage --sl 2 --vary target.armour=0..1",
    "bushido damage --sl 2 --vary sl=0..2 --metric wounds --nearest 1",
    "bushido damage --sl 2 --versus risen-sun",
    "bushido exchange 'melee 2' 'melee 1' --exact",
    "bushido shot 'ranged 2' 'melee 2' --challenge 4 --exact",
    "bushido solve 'melee 2' 'melee 1'",
    f"bushido duel {_DUEL} --exact",
    f"bushido duel {_DUEL} --strategy",
    f"bushido worth {_DUEL}",
    "bushido roster roster.csv",
    "bushido balance roster.csv --exchanges 2 --workers 1",
    "bushido balance roster.csv --exchanges 2 --workers 1 --versus risen-sun",
    "savage trait d8 --exact",
    "savage creative-combat --skill d8 --resist d6 --exact",
    "savage creative-combat --hazard d6 --exact",
    "savage attack --skill d8 --damage 2d6 --parry 5 --toughness 6 --exact",
    _FIGHT,
    *(f"{_FIGHT} --ask {question}" for question in _QUESTIONS),
    f"{_FIGHT} --ask even-fight --extras Mudlark",
)


def parameters(function):
    """Each as its name, kind and default. A default that is no plain value is only noted."""

    def default(value):
        if value is inspect.Parameter.empty:
            return "required"
        return repr(value) if isinstance(value, bool | int | float | str | None) else "optional"

    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [f"{p.name} {p.kind.name} {default(p.default)}" for p in listed if p.name[0] != "_"]


def names():
    """Every public name, method and field, with the parameters of those that are called."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing, place = getattr(module, name), f"{module.__name__}.{name}"
            found[place] = parameters(thing) if callable(thing) else []
            if inspect.isclass(thing):
                found |= {f"{place}.{part}": taken for part, taken in _parts(thing).items()}
    return found


def _parts(kind):
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    inherited = {
        name for base in kind.__mro__ if base.__module__ == "builtins" for name in vars(base)
    }
    return {
        name: parameters(part) if inspect.isroutine(part := getattr(kind, name, None)) else []
        for name in sorted({*dir(kind), *fields} - inherited)
        if name[0] != "_"
    }


def results():
    """An example of each public class, and of each table that Python gives."""
    import fairfight as ff
    from fairfight import answers, bushido, savage

    hit, small = bushido.Damage(2), ("melee 2, wounds 2", "melee 2, wounds 2")
    outcomes, roster = ff.simulate(hit, 100, seed=1), ff.read_roster(STORED / "roster.csv")
    fight = savage.Encounter.load(STORED / "encounter.toml")
    played, solution = ff.tournament(roster, exchanges=2, workers=1), bushido.solve(*small)
    sequence, duel = bushido.Sequence("melee 2", ["melee 2"]), bushido.Duel(*small, exchanges=2)
    return {
        "Answer": answers.variety(fight, trials=200, seed=1),
        "Attack": savage.Attack("d8", "2d6", 5, 6),
        "Character": fight.heroes[0],
        "CreativeCombat": savage.CreativeCombat("d8", "d6"),
        "Damage": hit,
        "Duel": duel,
        "Encounter": fight,
        "Estimate": outcomes.mean("wounds"),
        "Exchange": bushido.Exchange(*small),
        "Explorer": ff.explore(bushido.Exchange(*small)),
        "Nearest": ff.search(hit, "sl", range(2), metric="wounds", target=1),
        "Outcomes": outcomes,
        "Profile": roster["Dike Warden"],
        "Roster": roster,
        "Sequence": sequence,
        "Shot": bushido.Shot("ranged 2", "melee 2", challenge=4),
        "Solution": solution,
        "Tactic": fight.heroes[0].tactic,
        "Tournament": played,
        "TraitRoll": savage.TraitRoll("d8"),
        "Duel.strategy()": duel.strategy(),
        "Outcomes.distribution()": outcomes.distribution("wounds"),
        "Outcomes.summary()": outcomes.summary(),
        "Roster.table": roster.table,
        "Solution.plays": solution.plays,
        "Tournament.table": played.table,
        "Tournament.upsets": played.upsets,
        "compare()": ff.compare({"one": hit, "other": hit.replace(sl=3)}),
        "sample(Sequence)": ff.sample(sequence, 10, seed=1),
        "sweep()": ff.sweep(hit, {"sl": [1, 2]}),
        "worth()": bushido.worth(*small, exchanges=1),
    }


def attributes():
    """An object's public attributes; a table's index, columns and `attrs`."""
    import pandas as pd

    def of(thing):
        if isinstance(thing, pd.DataFrame):
            index = [f"index.{name}" for name in thing.index.names if name]
            return [*index, *thing.columns, *(f"attrs.{key}" for key in thing.attrs)]
        return [name for name in dir(thing) if name[0] != "_" and not hasattr(0.0, name)]

    return {name: of(thing) for name, thing in results().items()}


def commands():
    """Every command's arguments in order, and each spelling of its flags with its default."""
    from fairfight.cli.app import app

    def walk(command, path):
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        flags = {
            flag: ("switch" if p.is_flag else "values" if p.multiple else "value")
            + (" required" if p.required else f" {getattr(p.default, 'value', p.default)}")
            for p in command.params
            if p not in arguments
            for flag in (*p.opts, *p.secondary_opts)
        }
        yield (
            path,
            {"arguments": [p.name + " required" * p.required for p in arguments], "flags": flags},
        )
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk(inner, f"{path} {name}")

    return dict(walk(typer.main.get_command(app), "fairfight"))


def printed(line):
    from fairfight.cli import main

    out, err, argv = io.StringIO(), io.StringIO(), ["fairfight", *shlex.split(line)]
    with (
        contextlib.chdir(STORED),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(sys, "argv", argv),
        contextlib.suppress(SystemExit),
    ):
        main()
    assert out.getvalue(), err.getvalue()
    return out.getvalue()


def output(line):
    """The keys of a command's JSON as dotted paths, its plain inputs, and its CSV's columns."""

    def paths(value, above=""):
        if isinstance(value, list):
            for each in value:
                yield from paths(each, above)
        elif isinstance(value, dict) and not above.endswith("distribution."):
            for key, each in value.items():
                yield above + key
                yield from paths(each, f"{above}{key}.")

    result = json.loads(printed(f"{line} --format json"))
    return {
        "json": sorted(set(paths(result))),
        "inputs": {k: v for k, v in result["inputs"].items() if not isinstance(v, list | dict)},
        "csv": printed(f"{line} --format csv").splitlines()[0].split(","),
    }


if __name__ == "__main__":
    surface = {
        "names": names(),
        "attributes": attributes(),
        "commands": commands(),
        "outputs": {line: output(line) for line in LINES},
    }
    parts = (
        f' "{part}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(each)}" for key, each in entries.items())
        + "\n }"
        for part, entries in surface.items()
    )
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
