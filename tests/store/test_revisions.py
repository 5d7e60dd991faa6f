"""An auditor on an encoder does not change when the encoder does."""

import shutil

import pytest
import tiny
from huggingface_hub import constants
from safetensors.torch import load_file, save_file

import implicit_summ
from implicit_summ import UserError
from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.nn.encoder import SentenceEncoder
from implicit_summ.store import hub
from implicit_summ.store.files import read_json, write_json
from implicit_summ.store.model_folder import MANIFEST
from implicit_summ.titles.audit.auditor import Auditor

NAME, FIRST, SECOND = "someone/encoder", "1" * 40, "2" * 40


def retrain(folder):
    weights = load_file(folder / "model.safetensors")
    changed = {name: tensor.flip(0).contiguous() for name, tensor in weights.items()}
    save_file(changed, folder / "model.safetensors", {"format": "pt"})


@pytest.fixture
def publish(tiny_bert, tmp_path, monkeypatch):
    """Make a commit the newest in Hugging Face's cache."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    home = tmp_path / "hub" / "models--someone--encoder"

    def published(commit):
        (home / "refs").mkdir(parents=True, exist_ok=True)
        (home / "refs" / "main").write_text(commit)
        return shutil.copytree(tiny_bert, home / "snapshots" / commit)

    return published


def test_an_auditor_opens_the_revision_that_it_was_trained_on(publish, topics_csv, tmp_path):
    def scores():
        texts, titles = zip(*((each.text, each.title) for each in messages[:20]), strict=True)
        return list(Auditor.load(model).estimator.score(texts, titles))

    first, model = publish(FIRST), tmp_path / "model"
    messages = list(implicit_summ.read(topics_csv))
    parameters = EstimatorParameters(kind="encoder", encoder=NAME, folds=1)
    Auditor.fit(messages, parameters).save(model)
    assert hub.take_revisions()[NAME] == FIRST
    assert FIRST in (model / "README.md").read_text()
    before = scores()
    retrain(publish(SECOND))
    assert scores() == before

    shutil.rmtree(first)
    with pytest.raises(UserError, match=f"at revision {FIRST}"):
        scores()
    # The first release recorded none, so its auditors take the one that is here.
    manifest = read_json(model / "estimator" / MANIFEST)
    del manifest["encoder_revision"]
    write_json(model / "estimator" / MANIFEST, manifest)
    assert scores() != before


def test_kept_vectors_serve_only_their_revision(publish, tmp_path):
    def vectors(kept):
        return SentenceEncoder(NAME, "cpu", tmp_path / kept).encode(tiny.TOPICS[:2]).tolist()

    publish(FIRST)
    before = vectors("kept.sqlite")
    retrain(publish(SECOND))
    assert vectors("kept.sqlite") == vectors("new.sqlite") != before


def test_an_encoder_in_a_folder_is_known_by_its_files(tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "encoder")
    revision = hub.revision_of(str(folder))
    (folder / "README.md").write_text("A remark.")
    assert hub.model_location(str(folder), revision) == str(folder)
    retrain(folder)
    with pytest.raises(UserError, match="has changed since"):
        hub.model_location(str(folder), revision)
