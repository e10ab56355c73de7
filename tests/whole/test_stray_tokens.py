"""Whatever is in a file is used, named in a note, or refused."""

import copy
import csv
import json
import shutil
import tomllib

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.comments import Comment

import fairfight as ff
from fairfight import bushido, savage
from fairfight.games import GAMES
from fairfight.report.study_sections import study_plan
from fairfight.studies.game import ruleset_from
from fairfight.studies.study_file import read_study
from surface import STORED

TOKEN = "zqxj"
PLAIN = [
    ["name", "melee", "wounds", "traits", "", "specials", "cost", "size", "ki", "kata", "notes"],
    ["Ox", "3", "6", "Immune [Prone]", "Armour (2)", "Push Attack (0)", "12", "L", "2/6", "y", ""],
    ["Rat", "2", "4", "Fear (5)", "", "", "3 rice", "Tiny 30mm", "", "no", "old"],
]
TWO_ROWS = [
    ["name", "Stats", "", "Ranged", "", "", "ki feats", "unique effects", "not modelled"],
    ["", "melee", "wounds", "name", "pool", "specials", "", "", ""],
    ["Ox", "3", "6", "Bow", "2", "Push Attack (0)", "Gore, Low", "Moon-touched", "a; b"],
    ["Rat", "2", "4", "no", "1", "", "none", "-", ""],
]
MERGED = ["D3:E3", "A3:A4 B3:C3 D3:F3 G3:G4 H3:H4 I3:I4"]
TOML_ROSTER = {
    "format": 1,
    "title": "Band",
    "rules": "risen-sun",
    "profiles": {
        "Ox": "melee 3, ki 2/6, cost 12, Immune [Prone], Fear (5), Prowess [Melee] (1), Kata",
        "Rat": {"melee": 2, "wounds": 4, "traits": ["Reach"], "size": "L", "effects": "Sly"},
    },
    "models": [{"name": "Bat", "melee": 1, "wounds": 2, "feats": ["Flit"], "ranged weapon": True}],
}

FORMS = [TOKEN, f" {TOKEN}", f"{TOKEN} ", f", {TOKEN}", f" ({TOKEN})", f" [{TOKEN}]", f"\n{TOKEN}"]


@st.composite
def with_token(draw, text):
    """In place of the text, or at any point of it, most often between its words."""
    gaps = [0, len(text), *(n for n, letter in enumerate(text) if not letter.isalnum())]
    at = draw(st.none() | st.sampled_from(gaps) | st.integers(0, len(text)))
    return TOKEN if at is None else text[:at] + draw(st.sampled_from(FORMS)) + text[at:]


@st.composite
def planted_grid(draw):
    """The table lies in rows 3 and on, with room on every other side but the left."""
    layout = draw(st.integers(0, 1))
    table = [PLAIN, TWO_ROWS][layout]
    grid = [[*row, *[""] * (13 - len(row))] for row in [[], [], *table, [], [], []]]
    inside = st.tuples(st.integers(2, len(table) + 1), st.integers(0, len(table[0]) - 1))
    row, column = draw(inside | st.tuples(st.integers(0, len(grid) - 1), st.integers(0, 12)))
    grid[row][column] = draw(with_token(grid[row][column]))
    under_notes = table is PLAIN and column == 10 and row > 2
    return grid, layout, (row + 1, column + 1), ["not read: notes"] * under_notes


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from containers(each)


@st.composite
def planted_table(draw, good):
    table = copy.deepcopy(good)
    every = list(containers(table))
    places = [
        (n, key)
        for n, each in enumerate(every)
        for key in (None, *(each if isinstance(each, dict) else range(len(each))))
    ]
    number, key = draw(st.sampled_from(places))
    holder = every[number]
    if key is None and isinstance(holder, list):
        holder.append(TOKEN)
    elif key is None:
        likely = ["name", "title", "scenario", "rules", "notes", "about", "?"]
        new = draw(st.sampled_from([TOKEN, *likely]))
        values = [1, True, "melee 2", {}, [], *holder.values()] if new == TOKEN else [TOKEN]
        holder[new] = copy.deepcopy(draw(st.sampled_from(values)))
    elif isinstance(holder, dict) and draw(st.booleans()):
        holder[draw(with_token(key))] = holder.pop(key)
    else:
        holder[key] = draw(with_token(holder[key] if isinstance(holder[key], str) else ""))
    return table


def as_toml(table, gap="\n"):
    def value(each):
        if isinstance(each, dict):
            return f"{{{as_toml(each, ', ')}}}"
        return f"[{', '.join(map(value, each))}]" if isinstance(each, list) else json.dumps(each)

    return gap.join(f"{json.dumps(key)} = {value(each)}" for key, each in table.items())


def check(read, *names):
    try:
        shown = read()
    except ff.InputError:
        return
    assert any(word in shown for word in (TOKEN, *names)), shown


def roster_shown(path, **options):
    roster = ff.read_roster(path, **options)
    return " ".join([roster.title, roster.table.to_csv(), *roster.notes])


def study_shown(path):
    """What its report prints, without running anything."""
    study = read_study(path, GAMES)
    plan = study_plan(study)
    scenarios = [*study.scenarios.values()]
    words = [plan.title, plan.about, *plan.notes, *study.scenarios]
    for entry, _, grid in (*study.sweeps, *study.searches):
        words += [entry.title, entry.about, grid]
    for entry, variants in study.comparisons:
        words += [entry.title, entry.about, *variants]
        scenarios += variants.values()
    for each in scenarios:
        about = each._describe()
        words += [about.title, about.rules, about.notes, about.inputs]
    return str(words)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(STORED, tmp_path_factory.mktemp("stray") / "stored")


def save_text(grid, path, separator):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows(grid)
    return path


def stored(name):
    return tomllib.loads((STORED / name).read_text(encoding="utf-8"))


def test_the_good_files_open(folder):
    """Or else every planted one would pass, by being refused."""
    for table in (PLAIN, TWO_ROWS):
        assert list(ff.read_roster(save_text(table, folder / "r.csv", ","))) == ["Ox", "Rat"]
    (folder / "r.toml").write_text(as_toml(TOML_ROSTER))
    assert list(ff.read_roster(folder / "r.toml")) == ["Ox", "Rat", "Bat"]
    (folder / "s.toml").write_text(as_toml(stored("study.toml")))
    assert "Dike Warden" in study_shown(folder / "s.toml")


@pytest.mark.parametrize(("name", "separator"), [("r.csv", ","), ("r.tsv", "\t")])
@settings(max_examples=200)
@given(planted=planted_grid())
def test_a_text_file(folder, name, separator, planted):
    grid, _, _, names = planted
    check(lambda: roster_shown(save_text(grid, folder / name, separator)), *names)


@settings(max_examples=120)
@given(planted_grid(), st.sampled_from(["cell"] * 4 + ["comment", "sheet", "hidden"]))
def test_a_workbook(folder, planted, where):
    grid, layout, (row, column), names = planted
    book = openpyxl.Workbook()
    for line in grid if where == "cell" else [[], [], *[PLAIN, TWO_ROWS][layout]]:
        book.active.append([each or None for each in line])
    address = f"row {row}, column {chr(64 + column)}"
    if where == "comment":
        book.active.cell(row, column).comment = Comment(TOKEN, "")
    elif where != "cell":
        book.create_sheet("Other").cell(row, column, TOKEN)
        book["Other"].sheet_state = "hidden" if where == "hidden" else "visible"
    for cells in MERGED[layout].split():
        book.active.merged_cells.add(cells)  # which, as LibreOffice may, keeps what it covers
    book.save(folder / "r.xlsx")
    names = {"cell": [*names, address], "comment": [address]}.get(where, ["'Other'"])
    check(lambda: roster_shown(folder / "r.xlsx"), *names)


@settings(max_examples=300)
@given(planted_table(TOML_ROSTER), st.sampled_from([None, "new-dawn"]))
def test_a_toml_roster(folder, table, rules):
    (folder / "r.toml").write_text(as_toml(table))
    keys = [key for each in containers(table) if isinstance(each, dict) for key in each]
    unread = [f"not read: {key}" for key in keys]
    check(lambda: roster_shown(folder / "r.toml", rules=rules), *unread)


@pytest.mark.parametrize("name", ["bushido-rules.toml", "savage-rules.toml"])
@settings(max_examples=200)
@given(data=st.data())
def test_a_ruleset(folder, name, data):
    kind = type(ruleset_from(stored(name), name, GAMES))
    (folder / "rules.toml").write_text(as_toml(data.draw(planted_table(stored(name)))))
    check(lambda: kind.load(folder / "rules.toml").model_dump_json())


@settings(max_examples=100)
@given(planted_table(stored("study.toml")))
def test_a_study(folder, table):
    (folder / "s.toml").write_text(as_toml(table))
    check(lambda: study_shown(folder / "s.toml"))


def test_a_new_key_in_each_table_of_a_study(folder):
    """Most draws above are refused. These are the ones that a table of names might let by."""
    for number, each in enumerate(containers(stored("study.toml"))):
        for value in [{}, *list(each.values())[:1]] if isinstance(each, dict) else []:
            table = stored("study.toml")
            list(containers(table))[number][TOKEN] = value
            (folder / "s.toml").write_text(as_toml(table))
            check(lambda: study_shown(folder / "s.toml"))


def test_what_a_study_leaves_unused_is_on_its_page(run, tmp_path):
    (tmp_path / "r.csv").write_text("name,melee,wounds,painted\nOx,3,6,yes")
    (tmp_path / "s.toml").write_text(
        'roster = "r.csv"\nprofiles.spare = "melee 2"\nrules.old = "risen-sun"\n'
        '[scenarios.hit]\nkind = "damage"\nsl = 3\n[scenarios.hit.later]'
    )
    assert run("report", tmp_path / "s.toml", "-o", tmp_path / "out", "--trials", 100)[0] == 0
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert all(each in page for each in ("rules.old, profiles.spare", "for later", "read: painted"))


@pytest.mark.parametrize("card", [f"Immune [Prone] ({TOKEN})", f"cost [{TOKEN}] 3"])
def test_a_profiles_spare_brackets(card):
    assert TOKEN in " ".join(ff.exact(bushido.Damage(1, target=card)).notes)


@pytest.mark.parametrize(
    "read",
    [
        ff.read_roster,
        lambda path: read_study(path, GAMES),
        savage.Encounter.load,
        lambda path: bushido.Damage(1, rules=path),
    ],
)
@pytest.mark.parametrize(
    "lines",
    [
        "Ferryman = “melee 3”",
        'a = "melee 3”',
        "a = \u2018melee 3\u2019",
        "“Gate Guard” = 3",
        'a = ["x", „y“]',
        'a = """one”””\nb = 1',
        'a = """one”””\nb = """two"""',
    ],
)
def test_curly_quotes_are_named(tmp_path, read, lines):
    (tmp_path / "f.toml").write_text(f'title = "The “best” band"\n{lines}\n', encoding="utf-8")
    with pytest.raises(ff.InputError, match="line 2 has curly quotes"):
        read(tmp_path / "f.toml")


@pytest.mark.parametrize("lines", ['title = "“Best”"\na = b', 'title = "Ox\u2019s" band'])
def test_curly_quotes_within_text_get_no_blame(tmp_path, lines):
    (tmp_path / "f.toml").write_text(lines, encoding="utf-8")
    with pytest.raises(ff.InputError, match=r"not valid TOML: [^(]*\(at line"):
        ff.read_roster(tmp_path / "f.toml")
