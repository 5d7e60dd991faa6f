from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted(Path(__file__).parents[2].glob("notebooks/*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda own: own.stem)
def test_a_notebook_runs_and_draws(path, checkout, as_a_user):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    NotebookClient(notebook, timeout=600).execute(cwd=checkout / "notebooks", env=as_a_user)
    assert any("image/png" in own.get("data", ()) for cell in code for own in cell.outputs)
