"""A new generator is one class and one line of the registry."""

import json

import pandas as pd

from implicit_summ import load_titler
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.titles.checks import check_training
from implicit_summ.titles.generators import registry
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.training import train_titler


class Opening(TitleGenerator):
    """As many of the first words as the latest title that it saw had."""

    length = 1

    @classmethod
    def untrained(cls, parameters, examples, seed=0, device="auto"):
        return cls(parameters, device)

    @classmethod
    def load(cls, parameters, folder, device):
        generator = cls(parameters, device)
        generator.load_state(folder)
        return generator

    def lengths(self, sources):
        return list(map(len, sources))

    def learn(self, batch, rate_share, seed):
        self.length = len(batch[0].target.split())
        return 0.0

    def candidates(self, sources, beams, shortest=None, openings=None):
        return [[" ".join(source.split()[: shortest or self.length])] for source in sources]

    def save_state(self, folder):
        (folder / "length.json").write_text(json.dumps(self.length))

    def load_state(self, folder):
        self.length = json.loads((folder / "length.json").read_text())

    def save(self, folder):
        self.save_state(folder)

    def description(self):
        return "It copies the first words."


def test_it_trains_is_saved_opens_and_is_steered(monkeypatch, tmp_path):
    monkeypatch.setattr(registry, "Opening", Opening, raising=False)
    monkeypatch.setitem(registry.GENERATORS, "opening", f"{registry.__name__}:Opening")
    pairs = pd.DataFrame({"id": [*"abc"], "split": ["train", "train", "dev"]}).assign(
        title="lift out", text="lift out again", author="ann", date=None, weight=1.0
    )
    pairs = pairs.assign(annotations=[[]] * 3, combined=1.0)
    given = {"generator.model": "opening", "curriculum": {"budget": 8, "segments": 1}}
    parameters = resolve({"source.path": "x"} | given)
    check_training(pairs, parameters, scored=False)
    inputs = model_inputs(pairs, parameters)
    train_titler(inputs, pairs, parameters, tmp_path, pairs=pairs)[0].save(tmp_path / "model")
    titler, text = load_titler(tmp_path / "model"), "door stuck since early today"
    assert titler.title(text) == titler.title(text, author="ann") == "door stuck"
    assert titler.title(text, words=4) == "door stuck since early"
    assert "It copies the first words." in (tmp_path / "model" / "README.md").read_text()
