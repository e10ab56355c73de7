"""A notebook's cells run in this process, after a reader has changed its inputs."""

import io
from contextlib import chdir, redirect_stdout
from types import SimpleNamespace

import nbformat
from matplotlib import pyplot

from places import ROOT

FOLDER = ROOT / "notebooks"


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def edited(number, **inputs):
    """The notebook's variables, with `said`, the text of its answer, and its number of `charts`."""
    (path,) = FOLDER.glob(f"{number}-*.ipynb")
    first, answer, *rest = code_cells(nbformat.read(path, as_version=4))
    names = {"__name__": "__main__"}
    pyplot.close("all")
    with chdir(FOLDER):
        exec(first.source, names)
        assert inputs.keys() <= names.keys(), "not among the notebook's inputs"
        names |= inputs
        with redirect_stdout(io.StringIO()) as said:
            exec(answer.source, names)
        for cell in rest:
            exec(cell.source, names)
    return SimpleNamespace(**names, said=said.getvalue(), charts=len(pyplot.get_fignums()))
