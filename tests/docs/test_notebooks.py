from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted(Path(__file__).parents[2].glob("notebooks/*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_draws(path, checkout, as_a_user, warm_commands):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    client = NotebookClient(notebook, timeout=600)
    client.km = client.create_kernel_manager()
    client.km.kernel_spec.argv[0] = str(warm_commands / "python")
    client.execute(cwd=checkout / "notebooks", env=as_a_user)
    assert any("image/png" in shown.get("data", ()) for cell in code for shown in cell.outputs)
