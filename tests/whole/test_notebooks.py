"""The notebooks run from top to bottom, and conclude what is true."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from places import ROOT

FOLDER = ROOT / "notebooks"
CONCLUSIONS = {
    "1-first-steps": "10,000 trials put that within 0.98 points; a million, 0.10.",  # 1.96 sd
    "2-combo-powerful-critical": "Against 20 wounds and Armour (2): critical at SL [0, 1,",
    "3-splitting-your-dice": "One more die adds",
    "4-creative-combat": "Rolling keeps the Shaken 47.2%",  # 17 of 36
    "5-pricing-a-roster": "Most over-priced: Court Duellist",  # planted in the roster
    "6-your-own-dice": "With two dice, the defender takes 0.85",  # Risk's 7161 to 8391
}


def test_every_notebook_is_listed():
    assert sorted(path.stem for path in FOLDER.glob("*.ipynb")) == list(CONCLUSIONS)


@pytest.mark.parametrize("name", CONCLUSIONS)
def test_a_notebook(name):
    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code), "clear its outputs before committing"
    assert not re.search(r"\._|fairfight\.\w", "\n".join(cell.source for cell in code))

    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": FOLDER}}).execute()
    outputs = [output for cell in code for output in cell.outputs]
    # A chart that fails as it is drawn shows an error, but does not stop the notebook.
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert CONCLUSIONS[name] in "".join(output.text for output in code[-1].outputs)
