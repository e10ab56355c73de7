"""No table has two columns of one name, whatever a user calls a metric or a field."""

import csv
import json

import openpyxl
import pandas as pd
import pytest

import fairfight as ff
from fairfight import bushido
from fairfight.studies.display import sweep_shown

NAMES = ["exactly", "at_least_low", "trial", "metric", "mean", "seed", "nearest", "variant", "x"]


@ff.scenario
def named(dice, metric_name="x", **fields):
    return {metric_name: dice.roll(6) + sum(fields.values())}


def exported(table, folder):
    """The headings, which every kind of file must agree on."""
    for kind in ("csv", "json", "xlsx"):
        ff.export(table, folder / f"t.{kind}")
    headings = next(csv.reader((folder / "t.csv").read_text().splitlines()))
    assert headings == list(json.loads((folder / "t.json").read_text())["rows"][0])
    assert headings == [cell.value for cell in openpyxl.load_workbook(folder / "t.xlsx").active[1]]
    assert len(set(headings)) == len(headings)
    return headings


@pytest.mark.parametrize("name", NAMES)
def test_a_metric_of_any_name(tmp_path, name):
    outcomes, sample = ff.exact(named(name)), ff.sample(named(name), 5, seed=1)
    compared = ff.compare({"a": named(name), "b": named(name, more=1)})
    for table in (outcomes.summary(), outcomes.distribution(name), sample, compared):
        assert len(exported(table, tmp_path)) >= len(table.columns)
        assert table.reset_index().columns.is_unique
    assert outcomes.distribution(name)["exactly"].tolist() == pytest.approx([1 / 6] * 6)
    ff.export(sample, tmp_path / "s.json")
    assert json.loads((tmp_path / "s.json").read_text())["seed"] == 1


@pytest.mark.parametrize("name", ["nearest", "variant", "difference", "x"])
def test_a_field_named_as_its_metric_or_as_a_column(tmp_path, name):
    found = ff.search(named(name), name, [0, 2, 4], metric=name, target=5.5)
    assert (found.value, found.table[name].tolist()) == (2, [0, 2, 4])
    assert found.table.iloc[:, -1].tolist() == [False, True, False]
    exported(found.table, tmp_path)
    assert sweep_shown(found.table, [name])[0] == [name, f"mean {name}"]


def test_a_field_that_would_replace_a_figure_is_refused():
    with pytest.raises(ff.InputError, match="none of metric, mean"):
        ff.sweep(named(), {"mean": [1, 2]})


def test_a_command_that_varies_what_it_measures(run):
    line = ("melee 2, wounds 1", "melee 2, wounds 1", "--vary", "exchanges=1..2", "--exact")
    status, out, err = run("bushido", "duel", *line, "--metric", "exchanges")
    assert status == 0, err
    assert ["exchanges", "mean", "exchanges"] in [each.split() for each in out.splitlines()]


def test_an_export_of_any_table(tmp_path):
    table = pd.DataFrame([[1, 2, 3, 4]], pd.Index(["a"], name="name"), ["name", "name", 1, "1"])
    assert exported(table, tmp_path) == ["name_3", "name", "name_2", "1", "1_2"]


def test_a_model_called_name(tmp_path):
    models = [bushido.Profile(name=name, melee=2, wounds=1) for name in ("name", "other")]
    scores = ff.tournament(bushido.Roster(models), exchanges=1, workers=1).scores
    assert sorted(exported(scores, tmp_path)) == ["name", "name_2", "other"]
