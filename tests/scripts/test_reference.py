import importlib.util
from pathlib import Path

import pytest

from implicit_summ.cli.main import main
from implicit_summ.config.presets import dotted, resolve

SCRIPT = Path(__file__).parents[2] / "scripts" / "reference.py"


@pytest.fixture(scope="module")
def reference():
    spec = importlib.util.spec_from_file_location("reference", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_it_has_every_command_and_parameter_with_the_presets_values(reference):
    page = reference.page()
    assert not [name for name in main.commands if f"### implicit-summ {name}" not in page]
    names = dotted(resolve({"source.path": "x"}).model_dump())
    assert not [name for name in names if f"\n| `{name}` |" not in page]
    assert "| `generator.max_source_tokens` | `96` | The generator reads" in page
    assert "| `generator.max_source_tokens` | `128` | `96` | `96` | `128` | `512` |" in page


def test_the_check_fails_on_drift_and_on_a_parameter_with_no_sentence(
    reference, tmp_path, monkeypatch
):
    page, text = tmp_path / "reference.md", ["| `seed` | `1` | This seeds. |"]
    monkeypatch.setattr(reference, "page", lambda: text[0])
    reference.main([f"--page={page}"])
    reference.main([f"--page={page}", "--check"])
    text[0] = f"| `seed` | `2` | {reference.NO_SENTENCE} |"
    with pytest.raises(SystemExit, match="out of date"):
        reference.main([f"--page={page}", "--check"])
    assert "`1`" in page.read_text()
    with pytest.raises(SystemExit, match="these parameters: seed"):
        reference.main([f"--page={page}"])
