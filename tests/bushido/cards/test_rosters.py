"""Spreadsheets and TOML files, as people save them."""

import csv
import datetime
import json
import zipfile

import openpyxl
import pytest

import fairfight as ff
from fairfight import bushido
from fairfight.bushido import Profile
from places import DATA

CLEAN = """name,melee,wounds,strength,traits,specials,cost
Ōni,3,9,1,Armour (2),Push Defence (0),14
百姓,2,4,-1,,,3
"""
MEANT = [
    Profile.parse(
        "melee 3, wounds 9, strength +1, Armour (2), Push Defence (0), cost 14", name="Ōni"
    ),
    Profile.parse("melee 2, wounds 4, strength -1, cost 3", name="百姓"),
]


@pytest.fixture
def read(tmp_path):
    def read(text, name="r.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return ff.read_roster(tmp_path / name, **options)

    return read


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("clean", "saved"),
    [
        ("", ""),
        (",", ";"),
        (",", "\t"),
        (",", " , "),
        ("\n", "\r\n"),
        ("\n", ",,\n"),
        ("\n", "\n\n,,,,,,\n"),
        ("name,", "\ufeffname,"),
        ("name,", "My warband, third draft\n\nname,"),
        ("name,", "sep=,\nname,"),
        ("name,melee,wounds", "NAME,Melee Pool,Wounds"),
        ("cost", "Rice"),
        ("cost", "Cost (Rice)"),
        ("9,1", "9,+1"),
        ("9,1", "9,'+1"),
        ("9,1", "9.0,1E+00"),
        ("-1", "−1"),
        ("-1,,", "-1,-,none"),
        ("Armour (2)", "armor 2"),
        ("Armour (2)", "Armour(2)"),
        ("Defence", "DEFENSE"),
        ("Armour (2),Push Defence (0)", ',"Push Defence (0); Armour (2)"'),
        ("3,9", "\uff13,\uff19"),
    ],
)
def test_a_sheet_as_it_is_saved(read, clean, saved):
    assert list(read(CLEAN.replace(clean, saved)).values()) == MEANT


def test_excels_unicode_text(read):
    assert list(read(CLEAN.replace(",", "\t"), "r.tsv", "utf-16").values()) == MEANT


def test_the_users_own_columns_are_named_and_ignored(read):
    roster = read("Painted?,name,Cost (old),melee,wounds,cost\nyes,Ox,99,2,8,7\n")
    assert roster["ox"] == Profile(name="Ox", melee=2, wounds=8, cost=7)
    assert roster.notes == ("Columns that are not read: Painted?, Cost (old).",)


def test_optional_columns(read):
    roster = read("name;melee;wounds;armour;ki;ki feats;cost\nOx;2;8;3;2/6;Gore, Low;7,5\n")
    ox = roster["Ox"]
    assert (ox.armour, ox.ki, ox.ki_cap, ox.cost) == (3, 2, 6, 7.5)
    assert ox.unmodelled == ("Ki feat Gore", "Ki feat Low")


def test_all_mistakes_come_at_once_with_their_places(read):
    with pytest.raises(ff.InputError) as error:
        read(CLEAN + "ōNI,,6,0,,,5\nKappa,2-3,6,0,Armuor (1),,5\nRat,1,2,0,Kata,Reach,,2\n")
    lines = str(error.value).splitlines()
    assert lines[0].endswith("r.csv: 5 mistakes:")
    expected = [
        ("row 4, column A (name)", "also in row 2"),
        ("row 4, column B (melee)", "empty"),
        ("row 5, column B (melee)", "'2-3'"),
        ("row 5, column E (traits)", "did you mean 'Armour'"),
        ("row 6", "8 cells under 7 headings"),
    ]
    for line, (place, cause) in zip(lines[1:], expected, strict=True):
        assert line.strip().startswith(place)
        assert cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row has the headings"),
        ("name,melee,wounds\n", "no profiles"),
        ("name,melee\nOx,2\n", "no heading for wounds"),
        ("name,melee,wounds,strenght\nOx,2,6,1\n", "'strenght' meant for strength"),
        ("name,melee,wounds,cost,rice\nOx,2,6,1,2\n", "both give cost"),
        ("name;melee;wounds;cost\nOx;2;6;1,500\n", "'1,500'"),
        ("name,melee,wounds\n" + "".join(f"m{n},2,6\n" for n in range(2001)), "over 2,000"),
        ("name,melee,wounds\n" + " " * 20_000_000, "limit is 20 MB"),
    ],
    ids=range(8),
)
def test_a_file_that_is_refused(read, text, cause):
    with pytest.raises(ff.InputError, match=cause):
        read(text)


def test_another_encoding_is_refused_by_name(read):
    with pytest.raises(ff.InputError, match="line 2 is not UTF-8"):
        read("name,melee,wounds\nRené,2,6\n", encoding="cp1252")


def test_a_workbook_with_a_title_and_other_sheets(tmp_path):
    rows = [["Warband"], [], *csv.reader(CLEAN.splitlines())]
    path = workbook(tmp_path / "r.xlsx", Notes=[["to do"]], Models=rows)
    assert list(ff.read_roster(path).values()) == MEANT


def test_a_workbooks_dates_and_unsaved_formulas(tmp_path):
    rows = [["name", "melee", "wounds"], ["Ox", datetime.date(2026, 2, 3), "=2*3"]]
    with pytest.raises(ff.InputError, match=r"(?s)row 2, column B.*date.*column C.*formula"):
        ff.read_roster(workbook(tmp_path / "r.xlsx", Models=rows))


@pytest.mark.parametrize("name", ["r.xlsx", "r.catz"])
def test_an_archive_that_would_unpack_past_the_limit(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.cat", " " * 21_000_000)
    with pytest.raises(ff.InputError, match="would unpack to 21 MB"):
        ff.read_roster(tmp_path / name)


def test_toml(read):
    tables = """rules = "risen-sun"
    [[profiles]]
    Name = "Ōni"
    melee = 3
    wounds = 9
    strength = "+1"
    traits = ["Armour (2)"]
    specials = "Push Defence (0)"
    rice = 14
    [[profiles]]
    name = "百姓"
    melee = 2
    wounds = 4
    strength = -1
    cost = 3"""
    roster = read(tables, "r.toml")
    assert (list(roster.values()), roster.rules.name) == (MEANT, "risen-sun")
    lines = "[profiles]\n" + "\n".join(f'"{each.name}" = "{each}"' for each in MEANT)
    assert list(read(lines, "r.toml").values()) == MEANT


def test_the_examples_agree_and_survive_an_export(tmp_path):
    roster = ff.read_roster(DATA / "roster.csv")
    assert len(roster) == 16
    assert ff.read_roster(DATA / "roster.xlsx") == roster
    for name in ("again.csv", "again.xlsx"):
        ff.export(roster.table, tmp_path / name)
        assert ff.read_roster(tmp_path / name) == roster


def test_names(read):
    roster = read(CLEAN)
    assert roster["ōni"] is roster["Oni"]
    assert "Kappa" not in roster
    assert roster.replace("Oni", melee=5)["Ōni"].melee == 5
    with pytest.raises(ff.InputError, match="did you mean 'Ōni'"):
        roster["Ōnii"]
    with pytest.raises(ff.InputError, match="two profiles are named"):
        bushido.Roster([*MEANT, MEANT[0]])


def test_the_roster_command(run):
    rows = json.loads(run("bushido", "roster", DATA / "roster.xlsx", "--format", "json")[1])["rows"]
    wanted = {"name": "Mountain Ogre", "melee": 3, "wounds": 12, "strength": 3, "cost": 20}
    assert wanted.items() <= rows[14].items()


@pytest.mark.parametrize(
    "line",
    [
        ("damage", "--sl", "2", "--attacker", "{0}", "--target", "{1}", "--exact"),
        ("exchange", "{0}", "{1}", "--exact"),
        ("exchange", "{0}", "melee 1", "--vary", "b={1};"),
        ("shot", "{0}", "{1}", "--challenge", "4", "--exact"),
        ("solve", "{0}", "{1}"),
        ("duel", "{0}", "{1}", "--exact", "--exchanges", "2"),
        ("worth", "{0}", "{1}", "--exchanges", "1"),
    ],
    ids=lambda line: line[0],
)
def test_every_command_takes_names(run, line):
    def figures(*models, more=()):
        words = (word.format(*models) for word in line)
        status, out, err = run("bushido", *words, *more, "--format", "json")
        assert status == 0, err
        found = json.loads(out)
        kept = ("mean", "value", "score")
        return found.get("metrics") or [[row.get(key) for key in kept] for row in found["rows"]]

    named = figures("marsh archer", "Gate Guard", more=("--roster", DATA / "roster.csv"))
    assert named == figures("melee 2, wounds 5, ranged 3", "melee 2, Armour (2), Reach")


def test_a_study_takes_names(run, tmp_path):
    (tmp_path / "r.csv").write_text(CLEAN, encoding="utf-8")
    study = 'roster = "r.csv"\n[scenarios.hit]\nkind = "damage"\nsl = 3\ntarget = "Oni"'
    (tmp_path / "s.toml").write_text(study)
    assert run("report", tmp_path / "s.toml", "-o", tmp_path / "out", "--trials", 100)[0] == 0
    assert "Ōni [melee 3, wounds 9" in (tmp_path / "out" / "index.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["roster", "balance"])
def test_a_result_is_never_saved_over_its_roster(run, tmp_path, command):
    (path := tmp_path / "r.csv").write_text(CLEAN, encoding="utf-8")
    assert run("bushido", command, path, "-o", path)[0] == 2
    assert path.read_text(encoding="utf-8") == CLEAN
