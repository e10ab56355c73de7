import json
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import openpyxl
import pandas as pd
import pytest

import fairfight as ff
from fairfight.games import GAMES
from fairfight.studies.study_file import read_study
from places import DATA

STUDIES = [file for file in sorted(DATA.glob("*.toml")) if "[scenarios." in file.read_text()]
NAMES = ["<script>", "=1+1", "[red]", "$x^$", "../up", "_x", "{=2}"]


@pytest.mark.parametrize("study", STUDIES, ids=lambda path: path.stem)
def test_an_example_study_runs_from_any_folder(study, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("report", study, "--trials", 1000)[0] == 0
    assert 'class="finding"' in Path("report/index.html").read_text(encoding="utf-8")


def test_a_studys_figures(run, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "mine.toml").write_text(
        'extends = "new-dawn"\nspecials.combo.chain_step = 1'
    )
    (tmp_path / "study.toml").write_text("""
        Seed = 0
        Trials = 2e4
        [Scenarios.Hit]
        Kind = "Damage"
        SL = 3
        special = "combo"
        [[Sweeps]]
        Scenario = "hit"
        vary = { rules = ["new-dawn", 'rules\\mine.toml'], SL = "2..3" }
        metrics = "rolls"
        [[comparisons]]
        scenario = "hit"
        method = "monte-carlo"
        variants = { Printed = {}, Tighter = { rules.specials.combo.chain_step = 4 } }
        metrics = ["rolls"]
    """)
    assert run("report", tmp_path / "study.toml", "-o", tmp_path / "out")[0] == 0
    assert list(pd.read_csv(tmp_path / "out" / "sweep-1.csv")["mean"]) == [2, 2, 3, 4]
    row = pd.read_csv(tmp_path / "out" / "comparison-1.csv").iloc[1]
    assert list(row[["variant", "difference", "trials", "seed"]]) == ["Tighter", -1, 20_000, 0]


def test_every_mistake_is_reported_once_and_nothing_is_written(run, tmp_path):
    (tmp_path / "study.toml").write_text("""
        titel = "x"
        trials = 0
        rules.lost = "missing.toml"
        rules.loop = { extends = "new-dawn", specials.combo.chain_step = 0 }
        profiles = { hero = "meele 4", ogre = "wounds 9" }
        scenarios.one = { kind = "exchange", a = "hero", b = "ogre" }
        scenarios.two = { kind = "duel", a = "ogr", b = "ogre" }
        scenarios.three = { kind = "damage", sl = 3, traget = "ogre" }
        scenarios.hit = { kind = "damage", sl = 3 }
        sweeps = [
          { scenario = "one", vary.b.wounds = "4..9" },
          { scenario = "hit", vary.target.wounds = "0..9", metrics = ["kiled"] },
          { scenario = "hti", vary.sl = [1] },
        ]
        comparisons = [{ scenario = "hit", variants = { a = { sl = -1 }, b = { special = "x" } } }]
        searches = [{ scenario = "hit", vary.sl = "1..4", metric = "killed", target = "lots" }]
    """)
    status, _, err = run("report", tmp_path / "study.toml", "-o", tmp_path / "out")
    expected = [
        "did you mean 'title'",
        "trials must be from 1",
        "missing.toml: cannot read it",
        "rules.loop: specials.combo.chain_step",
        "profiles.hero: in the profile 'meele 4'",
        "scenarios.two: unknown profile 'ogr'; did you mean 'ogre'",
        "scenarios.three: unknown key 'traget'",
        "sweep 2: at target.wounds = 0",
        "sweep 2: unknown metric 'kiled'",
        "sweep 3: unknown scenario 'hti'",
        "comparison 1, variant 'a'",
        "comparison 1, variant 'b'",
        "search 1: the target",
    ]
    assert (status, (tmp_path / "out").exists()) == (2, False)
    for words, line in zip(expected, err.splitlines()[1:], strict=True):
        assert words in line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew_idea = 1", "format 2, newer than"),
        ("", "nothing to run"),
        ("scenarios = 3", "valid dictionary"),
        ('scenarios.a = { kind = "duel", a = "", b = "", habit_a = "print(1)" }', "ATTACK/DEFENCE"),
        ('scenarios.a = { kind = "damage", sl = "3" }', "whole number"),
        ('scenarios.a = { kind = "damage", sl = 3, rules = "pathfinder" }', "a bushido ruleset"),
        (
            'scenarios.a = { kind = "sequence", target = "", steps = [{ atacker = "" }] }',
            "'attacker'",
        ),
    ],
)
def test_a_bad_study(text, message, tmp_path):
    (tmp_path / "study.toml").write_text(text)
    with pytest.raises(ff.InputError, match=message):
        read_study(tmp_path / "study.toml", GAMES)


def test_names_stay_text_and_choose_no_path(run, tmp_path):
    lines = [f'title = "{NAMES[0]}"', "trials = 100"]
    lines += [f'profiles."{name}" = "wounds {n}"' for n, name in enumerate(NAMES, 1)]
    lines += [f'scenarios."../s" = {{ kind = "damage", sl = 3, target = "{NAMES[3]}" }}']
    variants = ", ".join(f'"{name}" = {{ target = "{name}" }}' for name in NAMES)
    lines += [
        f'comparisons = [{{ scenario = "../s", metrics = "killed", variants = {{ {variants} }} }}]'
    ]
    grid = 'scenario = "../s", metrics = "killed", vary.sl = [1, 2]'
    grid += f", vary.target = {json.dumps(NAMES)}"
    lines += [f'sweeps = [{{ {grid} }}, {{ {grid}, chart = "lines" }}]']
    (tmp_path / "study.toml").write_text("\n".join(lines))
    out = tmp_path / "out"
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        assert (
            run("report", tmp_path / "study.toml", "-o", out, "--tables", "csv,json,XLSX")[0] == 0
        )

    assert {path.name for path in tmp_path.iterdir()} == {"study.toml", "out"}
    page = (out / "index.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    for chart in ("comparison-1-chart-1", "sweep-1-chart-1", "sweep-2-chart-1"):
        drawn = "".join(ElementTree.parse(out / f"{chart}.svg").getroot().itertext())
        assert [name for name in NAMES if name not in drawn] == []
    cells = openpyxl.load_workbook(out / "comparison-1.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in NAMES]
    rows = json.loads((out / "comparison-1.json").read_text())["rows"]
    assert [row["variant"] for row in rows] == NAMES
    assert list(pd.read_csv(out / "comparison-1.csv")["variant"])[:3] == [
        "<script>",
        "'=1+1",
        "[red]",
    ]


@pytest.mark.parametrize(("name", "read"), [("t.csv", pd.read_csv), ("t.xlsx", pd.read_excel)])
def test_any_table_is_exported_with_its_index(name, read, tmp_path):
    from fairfight import savage

    ff.export(ff.exact(savage.TraitRoll("d4-3", extra=True)).distribution("total"), tmp_path / name)
    assert list(read(tmp_path / name).iloc[0][["total", "exactly"]]) == pytest.approx([-2, 0.25])


def test_a_long_seed_survives_a_spreadsheet(tmp_path):
    from fairfight import savage

    table = ff.sweep(savage.TraitRoll("d4"), {"tn": [4]}, trials=10, seed=2**64 - 1)
    ff.export(table, tmp_path / "t.xlsx")
    assert pd.read_excel(tmp_path / "t.xlsx", dtype=str)["seed"][0] == str(2**64 - 1)


def test_an_encounter_in_a_study(run, tmp_path):
    (tmp_path / "fight.toml").write_bytes((DATA / "duel.toml").read_bytes())
    (tmp_path / "study.toml").write_text("""
        trials = 200
        scenarios.fight = { kind = "encounter", file = "fight.toml", rounds = 1 }
        sweeps = [{ scenario = "fight", vary.villains.count = "1..2", metrics = "rounds" }]
    """)
    assert run("report", tmp_path / "study.toml", "-o", tmp_path / "out")[0] == 0
    assert list(pd.read_csv(tmp_path / "out" / "sweep-1.csv")["mean"]) == [1, 1]
