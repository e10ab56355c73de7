"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page, "sh")
    for line in block.replace("\\\n", "").splitlines()
    if line.startswith("fairfight ")
]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_succeeds(line, run):
    status, out, err = run(*shlex.split(line)[1:])
    assert status == 0, err
    assert out


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_a_pages_python_runs(page):
    names = {"__name__": "example"}
    exec("\n".join(blocks(page, "python")), names)
    assert "ff" in names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_house_rule_example(run):
    [text] = blocks(ROOT / "docs" / "house-rules.md", "toml")
    Path("house.toml").write_text(text)
    line = "bushido damage --sl 2 --special whirlwind --rules house.toml --exact --format json"
    metrics = json.loads(run(*line.split())[1])["metrics"]
    assert (metrics["rolls"]["mean"], metrics["dizzy"]["mean"]) == (3, 1)
