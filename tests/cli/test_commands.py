import csv
import io
import json
import shlex
import subprocess
import sys

import pytest

import fairfight as ff
from places import DATA


def test_exact_json(run):
    status, out, err = run(
        *shlex.split("bushido damage --sl 0 --special critical --exact --format json")
    )
    answer = json.loads(out)
    killed = answer.pop("metrics")["killed"]
    assert status == 0
    assert killed.pop("distribution") == pytest.approx({"0": 5 / 6, "1": 1 / 6})
    assert killed == pytest.approx({"mean": 1 / 6, "low": 1 / 6, "high": 1 / 6})
    assert answer.pop("inputs")["sl"] == 0
    assert answer.pop("notes")[0] in err
    assert answer == {
        "format": 1,
        "version": ff.__version__,
        "method": "exact",
        "trials": None,
        "seed": None,
        "rules": "new-dawn",
    }


@pytest.mark.parametrize("trials", ["20000", "20,000", "20_000", "2e4"])
def test_sampled_json(run, trials):
    answer = json.loads(
        run("savage", "creative-combat", "--trials", trials, "--seed", 0, "--format", "JSON")[1]
    )
    assert (answer["method"], answer["trials"], answer["seed"]) == ("monte-carlo", 20_000, 0)
    assert list(answer["metrics"]["result"]) == ["distribution"]
    assert answer["metrics"]["benny"]["low"] < 3 / 36 < answer["metrics"]["benny"]["high"]


@pytest.mark.parametrize(
    ("line", "metric", "expected"),
    [
        ("bushido damage --sl 3 --attacker 'strength +8' --charge", "damage", 6),
        ("bushido damage --sl 3 --target 'wounds 1' --given killed", "wounds", 1),
        (
            "bushido exchange 'melee 1' 'melee 1' --play-a 1/0 --play-b 0/1 --active b",
            "a_hits",
            15 / 36,
        ),
        ("savage trait d4 --tn 6 --extra", "success", 3 / 16),
        ("savage creative-combat --hurt", "healed", 1 / 36),
        ("savage creative-combat --outside-rounds", "foe_shaken", 1),
        ("savage creative-combat --on-raise shaken", "foe_shaken", 1),
        ("savage creative-combat --hazard d6 --choose vulnerable", "foe_falls", 7 / 72),
        ("savage creative-combat --skill d8 --resist d8 --foe-wild-card", "won", 1 - 0.562856569),
    ],
)
def test_each_flag_reaches_the_scenario(run, line, metric, expected):
    out = run(*shlex.split(line), "--exact", "--format", "csv")[1]
    means = {row["metric"]: float(row["mean"]) for row in csv.DictReader(io.StringIO(out))}
    assert means[metric] == pytest.approx(expected)


def test_a_distribution_as_csv(run):
    out = run(*shlex.split("savage trait d4 --extra --exact --format csv --distribution"))[1]
    rows = {row["total"]: float(row["at_least"]) for row in csv.DictReader(io.StringIO(out))}
    assert rows["13"] == pytest.approx(1 / 64)


@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_drawn_seed_is_reported(run, form):
    command = ["bushido", "damage", "--sl", 3, "--trials", 1000, "--format", form]
    first = run(*command)
    seed = "".join(first[1:]).split("seed ")[1].split(",")[0]
    assert run(*command, "--seed", seed) == first


def test_precision(run):
    line = "savage trait d8 --precision 0.0002 --metric success --seed 1 --format json"
    success = json.loads(run(*line.split())[1])["metrics"]["success"]
    assert 0.00019 < (success["high"] - success["low"]) / 2 <= 0.0002


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_plot(run, tmp_path, name, start):
    assert run("savage", "trait", "d8", "--exact", "--plot", tmp_path / name)[0] == 0
    assert [file.read_bytes()[: len(start)] for file in tmp_path.iterdir()] == [start]


def test_a_users_text_stays_text(run, house):
    rules = house('[specials.odd]\nname = "[red]:smile:\\u001b[2J"\nkind = "attack"')
    out = run("bushido", "damage", "--sl", 1, "--special", "odd", "--rules", rules, "--exact")[1]
    assert "[red]:smile:\\x1b[2J at SL 1" in out


PLAYS = "--play-a 2/1 --play-b 2/1"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bushido damage --sl 3 --special comob", "did you mean 'combo'"),
        ("bushido damage --sl 3 --target 'Armuor (2)'", "did you mean 'Armour'"),
        ("bushido damage --sl 3 --attacker 'meele 5'", "did you mean 'melee'"),
        ("bushido damage --sl 3 --attacker 'Comb Attack (1)'", "did you mean 'Combo Attack'"),
        ("bushido damage --sl 3 --attacker 'Combo Attack'", "as in Combo Attack (1)"),
        ("bushido damage --sl 3 --attacker 'melee 3, melee 4'", "melee is given twice"),
        ("bushido damage --sl 3 --target 'Armour 1, Armor 2'", "Armour is given twice"),
        ("bushido damage --sl 3 --target 'wounds 2-3'", "needs one whole number"),
        ("bushido damage --sl 3 --target 'wounds 6,5'", "cannot read '5'"),
        ("bushido damage --sl 3 --target 'wounds 0'", "wounds must be from 1 to 100"),
        ("bushido damage --sl 3 --attacker 'Strong (2)'", "takes no number"),
        ("bushido damage --sl 3 --attacker 'Strong [Mele]'", "did you mean 'Melee'"),
        ("bushido damage --sl -1", "SL must be from 0 to 50"),
        ("bushido damage --sl 3 --trials 0", "trials must be from 1"),
        ("bushido damage --sl 3 --trials 1e13", "trials must be from 1"),
        ("bushido damage --sl 3 --workers 0", "workers must be from 1"),
        ("bushido damage --sl 3 --seed -1", "seed must be from 0"),
        ("bushido damage --sl 3 --precision 0", "above 0"),
        ("bushido damage --sl 3 --precision nan", "above 0"),
        ("bushido damage --sl 3 --exact --trials 5", "does not go with --trials"),
        ("bushido damage --sl 3 --trials 1e12 --metric kiled", "did you mean 'killed'"),
        ("bushido damage --sl 3 --exact --metric kiled", "did you mean 'killed'"),
        ("bushido damage --sl 3 --rules new-dwan", "did you mean 'new-dawn'"),
        ("bushido damage --sl 3 --rules missing.toml", "missing.toml: cannot read it"),
        ("bushido damage --sl 3 --plot chart.doc", ".png"),
        (f"bushido exchange 'melee 4' '' {PLAYS}", "A's play '2/1': the dice add up to 3, not 4"),
        (f"bushido exchange 'melee 13' '' {PLAYS}", "melee must be from 0 to 12"),
        (
            "bushido exchange '' '' --play-a 2/1 --play-b '2/1 combo'",
            "Combo Attack is not on the card",
        ),
        (
            "bushido exchange 'Push Attack (1)' '' --play-a '2/1 push' --play-b 2/1",
            "less 1 for Push",
        ),
        (
            "bushido exchange 'Push Attack (3)' '' --play-a '0/0 push' --play-b 2/1",
            "one die must be left",
        ),
        ("bushido exchange '' '' --play-a 2-1 --play-b 2/1", "ATTACK/DEFENCE"),
        (f"bushido exchange '' '' {PLAYS} --charge --engaged", "cannot charge"),
        ("bushido exchange '' '' --states-a prnoe", "did you mean 'prone'"),
        ("bushido exchange '' '' --boosts-a 4", "at most double its Melee"),
        ("bushido exchange '' '' --boosts-a 1 --states-a surprised", "not at all if Surprised"),
        ("bushido exchange 'melee 12' '' --boosts-a 5", "17 dice, and the limit is 16"),
        ("bushido exchange '' '' --wounds-taken-b 6", "from 0 to 5"),
        (
            "bushido exchange 'Push Attack (0)' '' --play-a 'even push' --states-a prone",
            "a Prone model",
        ),
        ("bushido damage --sl 3 --special dual", "in the risen-sun rules, not new-dawn"),
        ("bushido shot 'ranged 3' ''", "either its challenge number, or a range"),
        ("bushido duel '' 'wounds 41'", "from 1 to 40"),
        ("bushido duel '' '' --ki", "neither model can spend Ki"),
        ("bushido duel '' '' --habit-a 'always combo'", "not on the card"),
        ("bushido duel '' '' --log --trials 5", "--log does not go with --trials"),
        ("bushido damage --sl 3 --vary target.armuor=0..4", "did you mean 'armour'"),
        ("bushido damage --sl 3 --vary target.wounds=0..4", "at target.wounds = 0"),
        ("bushido damage --sl 3 --vary sl=0..99999999999", "over 10,000 points"),
        ("bushido damage --sl 3 --vary sl=5..1", "holds no values"),
        ("bushido damage --sl 3 --vary sl", "FIELD=VALUES"),
        ("bushido damage --sl 3 --vary sl=1..2 --metric killed --nearest 25", "from 0% to 100%"),
        ("bushido damage --sl 3 --versus pathfinder", "unknown bushido ruleset"),
        ("rules new-dwan", "did you mean 'new-dawn'"),
        ("savage attack --skill d8 --damage 2d1 --parry 4 --toughness 5", "an acing d1 never ends"),
        (
            "savage attack --skill d8 --damage Str+d6 --parry 4 --toughness 5",
            "write the Strength die",
        ),
        ("savage attack --skill d8 --damage d6 --parry 4 --toughness '5 (9)'", "from 0 to 5"),
        ("savage encounter missing.toml", "missing.toml: cannot read it"),
        ("savage trait d7x", "cannot read the die 'd7x'"),
        ("savage trait d1", "cannot read the die 'd1'"),
        ("savage creative-combat --skill d8", "give both"),
        ("savage creative-combat --on-raise shake", "did you mean 'shaken'"),
    ],
)
def test_a_mistake_gets_one_message_and_status_2(run, line, message):
    status, out, err = run(*shlex.split(line))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_an_exact_answer_as_json_loads_no_heavy_library():
    line = "-X importtime -m fairfight bushido damage --sl 3 --exact --format json"
    done = subprocess.run(
        [sys.executable, *line.split()], capture_output=True, text=True, check=True
    )
    loaded = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"pandas", "scipy", "matplotlib"}


def rows(run, line):
    status, out, err = run(*shlex.split(line), "--format", "json")
    assert status == 0, err
    return json.loads(out)


def test_vary(run):
    answer = rows(run, "savage trait d4 --vary die=d4,d6 --vary extra=true,false --metric success")
    assert (answer["method"], answer["trials"]) == ("exact", None)
    assert [row["mean"] for row in answer["rows"]] == pytest.approx([0.25, 0.625, 0.5, 0.75])
    assert rows(run, "savage trait d4 --vary tn=2..8 --trials 500 --seed 3")["seed"] == 3


def test_versus(run):
    answer = rows(run, "bushido damage --sl 1 --special combo --versus risen-sun --metric rolls")
    assert [(row["variant"], row["verdict"]) for row in answer["rows"]] == [
        ("new-dawn", "baseline"),
        ("risen-sun", "higher"),
    ]
    assert answer["rows"][1]["difference"] == pytest.approx(1)


def test_a_printed_ruleset_is_one_to_start_from(run, tmp_path):
    (tmp_path / "copy.toml").write_text(run("rules", "risen-sun")[1])
    line = f"bushido duel '' '' --rules risen-sun --versus {tmp_path / 'copy.toml'} --trials 1000"
    assert {row["verdict"] for row in rows(run, line)["rows"]} == {"baseline", "same"}


@pytest.mark.parametrize(
    "line", ["solve '' ''", "worth '' '' --exchanges 2", "duel '' '' --strategy"]
)
def test_a_table_of_best_play_is_printed_saved_and_drawn(run, line, tmp_path):
    files = ["--plot", tmp_path / "chart.png", "-o", tmp_path / "table.json"]
    assert run("bushido", *shlex.split(line), *files)[0] == 0
    assert json.loads((tmp_path / "table.json").read_text()) == rows(run, f"bushido {line}")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_attack(run):
    line = "savage attack --skill d10 --damage 2d6 --parry 5 --toughness '8 (2)' --ap 3"
    line += " --extra --exact"
    wounds = rows(run, line)["metrics"]["wounds"]["distribution"]
    assert 1 - wounds["0"] == pytest.approx(0.4 * 11 / 36 + 0.2 * 861 / 1296)


MOB = DATA / "mob.toml"


def test_an_encounters_flags(run):
    answer = rows(run, f"savage encounter '{MOB}' --trials 200 --no-creative-combat --rules swade")
    assert (answer["rules"], answer["metrics"]["table_rolls"]["mean"]) == ("swade", 0)
    told = run("savage", "encounter", MOB, "--log", "--seed", 1)
    assert told == run("savage", "encounter", MOB, "--log", "--seed", 1)
    assert " draws the " in told[1]
    assert "Wild Die" in told[1]
