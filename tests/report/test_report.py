import re
from pathlib import Path

import pandas as pd
import pytest

import fairfight as ff
from checks import figures
from fairfight.bushido.analysis.movement import unmeasured
from fairfight.bushido.rulesets.special import Special
from fairfight.common.safe_writing import MANIFEST, write_folder
from fairfight.report.bushido import decisions as bushido_decisions
from fairfight.report.savage import decisions as savage_decisions
from fairfight.report.sentences import leaders, overtakes


def test_the_page_stands_alone_and_links_every_file(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert all(source.startswith("data:") for source in re.findall(r'src="(.*?)"', page))
    linked = set(re.findall(r'href="([^#].*?)"', page))
    assert linked == {file.name for file in report.iterdir()} - {"index.html", MANIFEST}
    assert {f.stem for f in report.glob("*.png")} == {f.stem for f in report.glob("*.svg")}
    assert page.count("<table>") == len(list(report.glob("*.csv"))) + 2  # the two to play by
    assert page.count("borrows its dice pools") == 1
    assert page.count("<section") == page.count('class="finding"')
    for words in ("Seed 7", "100,000 trials", ff.__version__, "blank in the source"):
        assert words in page


def test_the_findings(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    # At SL 4, Combo is 4 + 73/36 + 14/36 and Powerful is 4 + 50/36.
    assert "Combo overtakes Powerful at SL 4, with 6.42 expected damage against 5.39" in page
    assert "Critical Strike kills at least 16.7%" in page
    assert "has no board" in page
    assert pd.read_csv(report / "worth.csv")["cost"].count() == 15 * 3
    assert "a sure Shaken for a 47.2% chance" in page


def words_of(chart):
    return " ".join(re.findall("<!-- (.*?) -->", chart.read_text(encoding="utf-8")))


def section_of(report, name):
    page = (report / "index.html").read_text(encoding="utf-8")
    return page.partition(f'<section id="{name}">')[2].partition("</section>")[0]


def test_the_first_decision_opens_on_light_armour(report):
    section = section_of(report, "sl")
    assert "Against light Armour (1), the hardest hitter is Powerful at SL 0 to 3, then" in section
    assert all("light Armour (1)" in alt for alt in re.findall('alt="(.*?)"', section)[:2])


@pytest.mark.parametrize("name", ["first", "second"])
def test_an_exchange_says_why_a_duel_differs(report, name):
    caveat = re.search('"caveat">(.*)', section_of(report, name))[1]
    # A defence comes after the enemy's blow has missed, so Prone has none to stop.
    assert "nothing is gained by Sweep Defence" in caveat
    assert 'href="#worth-evidence"' in caveat


def test_each_chart_says_its_method_and_edition_and_no_half_matchup(report):
    for chart in report.glob("*.svg"):
        words = words_of(chart)
        assert re.search("(Exact|trials).*, (New Dawn|Pathfinder) rules", words), chart.name
        assert "Captain" not in words or "3 × Guard" in words, chart.name
    assert "*Move not counted" in words_of(report / "expected-damage-by-sl.svg")


def test_the_figures_in_cells_are_those_of_the_finding(report):
    quoted = re.findall(r"[\d.]+%", re.search('"finding">(.*)', section_of(report, "dice"))[1])
    assert len(quoted) == 3
    assert set(quoted) <= set(words_of(report / "creative-combat-by-dice.svg").split())


def rows_of(page, caption):
    table = page.partition(f'aria-label="{caption}')[2].partition("</table>")[0]
    rows = [re.findall(r"<t[hd]\b.*?>(.*?)</t[hd]>", row) for row in table.split("<tr>")[1:]]
    return {row[0]: [re.sub("<.*?>", "", cell) for cell in row[1:]] for row in rows}


def test_the_best_special_at_each_success_level(report):
    rows = rows_of((report / "index.html").read_text(encoding="utf-8"), "The best special")
    # Critical Strike kills on the 6 doubles. At SL 3 Powerful must add 3 wounds, for which
    # 2d6 + 3 - Armour must reach 12: 6 rolls in 36 against Armour 1, and 1 against Armour 3.
    assert rows["3"][1::2] == ["Tie: Critical Strike and Powerful 17%", "Critical Strike 17%"]
    # Against Armour 3 Powerful rolls a bare 2d6, on which the wound chart averages 0.
    assert rows["4"][2] == "Powerful 4.0"


def test_a_special_that_only_moves_is_never_ranked(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    for caption, mover, in_part in [
        ("Expected damage by SL", "Push", "Slam"),
        ("Striking first, each special free", "Drag Defence", "Throw Defence"),
        ("Points gained", "Force Back Attack", "Throw Attack"),
    ]:
        rows = rows_of(page, caption)
        assert set(rows[mover]) == {"not measured here", ""}
        assert f"{in_part} <small>move not counted</small>" in rows
    ranked = [each for each in re.findall('"finding">(.*)', page) if "in a contest" not in each]
    assert not re.search("Push|Drag|Side Step|Force", str(ranked))
    assert "not measured here" in (report / "worth.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ({"kind": "defence", "self_moves": 2}, "not measured here"),
        ({"kind": "attack", "damage": "none", "breaks_contact": True}, "not measured here"),
        ({"kind": "attack", "enemy_moves": "d3"}, "move not counted"),
        ({"kind": "defence", "enemy_moves": 1, "inflicts": ["prone"]}, "move not counted"),
        ({"kind": "attack", "damage": "none"}, ""),
    ],
)
def test_movement_is_told_from_the_rule_and_not_the_name(rule, said):
    assert unmeasured(Special(name="Push Attack", **rule)) == said


def test_each_special_is_for_killing_or_for_holding(report):
    ground, worth = (
        pd.read_csv(report / f"{n}.csv").set_index("ability") for n in ("ground", "worth")
    )
    specials, free = ground[ground["is_special"]], worth[worth["cost"] == 0]
    assert len(specials) == 15
    assert specials["duel"].to_dict() == pytest.approx(free["gain"].to_dict(), abs=1e-6)
    # One that moves nobody and floors nobody cannot clear the zone, and a bare shove cannot kill.
    assert set(ground["for"][["Combo Attack", "Powerful Attack", "One more die"]]) == {"killing"}
    assert set(ground["for"][["Push Defence", "Slam Attack", "Throw Attack"]]) == {"holding"}


def test_the_decisions_follow_the_figures(report):
    tables = {file.stem: pd.read_csv(file) for file in report.glob("*.csv")}
    worth, hits, choices = (tables[name] for name in ("worth", "best-special", "fight-choices"))
    worth.loc[worth["cost"] == 1, "gain"] = 0.001
    worth.loc[(worth["ability"] == "Combo Attack") & (worth["cost"] == 0), "gain"] = 0.4
    hits.loc[hits["special"] == "Sweep", ["damage", "killed"]] = [99, 1]
    tables["ground"]["for"] = tables["ground"]["ability"].map({"Combo Attack": "holding"})
    attack, strongest, paid = (each.answer for each in bushido_decisions.decisions(tables))
    assert strongest.endswith("To hold a zone, Combo Attack.")
    assert attack.endswith("Sweep does the most damage at every Success Level.")
    assert strongest.startswith("Combo Attack.")
    assert paid.startswith("No.")

    choices[["verdict", "difference_low", "difference_high"]] = ["lower", -0.125, -0.01]
    choices.loc[choices["foe"] == "wild-cards", "verdict"] = "too close to call"
    choices.loc[(choices["foe"] == "wild-cards") & (choices["skill"] == "d12"), "verdict"] = (
        "higher"
    )
    choices["difference"] = -0.07
    readings = tables["fight-off-and-on"]
    readings.loc[:, ["difference", "difference_low", "verdict"]] = [-0.15, -0.2, "lower"]
    readings.loc[readings["variant"].isin(["on, hazard", "on, nothing"]), "verdict"] = "same"
    choice, tips = (each.answer for each in savage_decisions.decisions(tables))
    assert choice == (
        "Against a Wild Card: roll with Taunt d12, otherwise too close to call. "
        "Against an Extra: take Shaken. At stake: 13 wins in 100 at most. "
        "But Testing first loses to just attacking in 3 of 6 cases, by up to 7 in 100."
    )
    assert tips.startswith("Yes, to the villains, if a Setback costs a turn")
    assert "read as desertion (-15.0 in 100) or rash act (-15.0) clearly" in tips

    choices["verdict"] = "higher"
    readings["verdict"] = "too close to call"
    choice, tips = (each.answer for each in savage_decisions.decisions(tables))
    assert choice.endswith("at most. Testing first beats just attacking in 6 of 6 cases.")
    assert tips.endswith("with it.")


def test_the_tables_hold_the_reference_figures(report):
    table = pd.read_csv(report / "expected-damage-by-sl.csv").set_index(["special", "sl"])
    plain = "melee 3, wounds 6, strength +0"
    for row in figures("bushido-damage", rules="new-dawn", attacker=plain, special="combo"):
        assert table.loc[("Combo", int(row["sl"])), "exact"] == pytest.approx(float(row["damage"]))
    assert table.index.get_level_values("special").nunique() == 1 + 9
    assert pd.read_csv(report / "exchange-striking-first-cost-1.csv")["special"].nunique() == 1 + 15


def test_sampled_figures_agree_with_exact_ones(report):
    table = pd.read_csv(report / "sampled-beside-exact.csv")
    table = table[(table["exact"] > 0.01) & (table["low"] < table["high"]) & (table["exact"] != 1)]
    assert 0.92 < table["inside"].mean() < 0.98


def test_phrases_follow_the_data():
    grid = pd.DataFrame({"X": [2, 0, 1, 5], "Y": [1, 1, 1, 2]})
    assert overtakes(grid["X"], grid["Y"]) == 3
    assert overtakes(grid["Y"], grid["X"]) is None
    assert leaders(grid.iloc[1:], "at {}") == "Y at 1, then X and Y at 2, then X at 3"


OLD = {"a.csv": b"old", "stale.csv": b"old", "edited.csv": b"old", "index.html": b"old"}
NEW = {"a.csv": b"new", "b.csv": b"new", "index.html": b"new"}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_new_report_removes_only_its_own_unchanged_files(tmp_path):
    write_folder(tmp_path, OLD)
    theirs = {"notes.txt": b"mine", "edited.csv": b"mine"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_folder(tmp_path, NEW)
    assert {k: v for k, v in contents(tmp_path).items() if k != MANIFEST} == NEW | theirs


@pytest.mark.parametrize("name", ["index.html", "b.csv"])
def test_someone_elses_file_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(ff.InputError, match="not written by fairfight"):
        write_folder(tmp_path, NEW)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("after", range(4))
@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_failure_at_any_step_leaves_the_old_report(tmp_path, monkeypatch, step, after, failure):
    write_folder(tmp_path, OLD)
    before, real, calls = contents(tmp_path), getattr(Path, step), iter(range(99))

    def fails_once(*arguments):
        if next(calls) == after:
            raise failure
        return real(*arguments)

    monkeypatch.setattr(Path, step, fails_once)
    with pytest.raises((KeyboardInterrupt, ff.InputError)):
        write_folder(tmp_path, NEW)
    assert contents(tmp_path) == before


def test_a_file_in_place_of_the_folder(run, tmp_path):
    (tmp_path / "file").write_text("mine")
    status, _, err = run("report", "-o", tmp_path / "file" / "report")
    assert status == 2
    assert "is a file, not a folder" in err
