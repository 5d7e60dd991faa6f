"""Saved models: every format opens, damage is told, and no code of theirs runs."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from saved import outputs

from implicit_summ import UserError
from implicit_summ.store.model_folder import FORMAT_VERSION, MANIFEST

HERE = Path(__file__).parent
MODELS = sorted(file.parent for file in HERE.glob(f"format-*/*/{MANIFEST}"))
each_model = pytest.mark.parametrize(
    "model", MODELS, ids=lambda model: f"{model.parent.name}-{model.name}"
)


def change(path, **entries):
    path.write_text(json.dumps(json.loads(path.read_text()) | entries))


def test_every_format_has_its_models():
    assert {model.parent.name for model in MODELS} == {
        f"format-{n + 1}" for n in range(FORMAT_VERSION)
    }


@each_model
def test_a_released_model_still_says_the_same(model):
    then, now = json.loads((model.parent / "outputs.json").read_text())[model.name], outputs(model)
    assert now["texts"] == then["texts"]
    assert now["numbers"] == pytest.approx(then["numbers"], abs=1e-4)


@each_model
def test_a_later_format_is_refused(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "model")
    change(copy / MANIFEST, format_version=FORMAT_VERSION + 1)
    with pytest.raises(UserError, match="Upgrade implicit-summ"):
        outputs(copy)


@each_model
def test_any_file_cut_short_or_lost_is_told_or_was_not_needed(model, tmp_path):
    copy, whole = shutil.copytree(model, tmp_path / "model"), outputs(model)
    told = []
    for path in [file for file in copy.rglob("*") if file.is_file() and file.name != "README.md"]:
        content = path.read_bytes()
        for harm in (lambda file: file.write_bytes(file.read_bytes()[:40]), Path.unlink):
            harm(path)
            try:
                assert outputs(copy) == whole, path
            except UserError as error:
                told.append(str(error))
        path.write_bytes(content)
    assert told and all(str(copy) in line for line in told)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_no_code_in_a_model_folder_is_run(released, tmp_path):
    model, mark = shutil.copytree(released / "titler", tmp_path / "model"), tmp_path / "ran"
    (model / "custom_generate").mkdir()
    for script in ("mine.py", "custom_generate/generate.py"):
        (model / script).write_text(f"open({str(mark)!r}, 'w')\n")
    classes = {"AutoConfig": "mine.Config", "AutoModelForSeq2SeqLM": "mine.Model"}
    change(model / "config.json", auto_map=classes)
    change(
        model / "tokenizer_config.json", auto_map={"AutoTokenizer": ["mine.Words", "mine.Words"]}
    )
    (model / "pytorch_model.bin").write_bytes(pickle.dumps(Trap(mark)))
    assert outputs(model) == outputs(released / "titler")

    (model / "model.safetensors").unlink()
    change(model / MANIFEST, files=[])
    with pytest.raises(UserError, match="cannot be loaded"):
        outputs(model)
    shutil.copy(released / "titler/model.safetensors", model)
    change(model / "config.json", model_type="mine")
    with pytest.raises(UserError, match="cannot be loaded"):
        outputs(model)
    assert not mark.exists()


@pytest.mark.parametrize(
    "setting",
    [
        {"attn_implementation": "someone/kernel"},
        {"decoder": {"_attn_implementation_internal": "someone/kernel"}},
        {"transformers_weights": "adapter_model.bin"},
    ],
)
def test_a_setting_that_leads_to_code_is_refused(setting, released, tmp_path):
    model = shutil.copytree(released / "titler", tmp_path / "model")
    change(model / "config.json", **setting)
    with pytest.raises(UserError, match="could run code"):
        outputs(model)
