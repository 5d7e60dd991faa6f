"""The Transformer and the LSTM, on the best device present."""

import json

import pytest
import torch
from click.testing import CliRunner

import implicit_summ
from implicit_summ import UserError, load_titler
from implicit_summ.cli.title import title as title_command
from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.config.presets import resolve
from implicit_summ.core.generator import Example
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.splits import assign_splits
from implicit_summ.corpus.tables import message_table, of_split
from implicit_summ.store.model_folder import MANIFEST
from implicit_summ.text.preparation import Preparation
from implicit_summ.titles.curriculum.schedules import SCHEDULES
from implicit_summ.titles.generators.registry import generator_class
from implicit_summ.titles.titler import Titler
from implicit_summ.titles.training import train_titler

BATCH = [
    Example("1", "see: the budget plan", "Budget plan"),
    Example("2", "please see the new note about our picnic today", "picnic"),
    Example("3", "Person1 flew to Place1.", "Person1: Place1"),
]
SOURCES, TARGETS = [e.source for e in BATCH], [e.target for e in BATCH]
SIZES = {"hidden_size": 32, "embedding_size": 16, "layers": 1, "feedforward_size": 32}
TINY = {
    "learning_rate": 0.01,
    "precision": "float32",
    "max_title_tokens": 6,
    "min_title_tokens": 1,
    "length_penalty": 0.0,
    "scratch": SIZES,
}


@pytest.fixture(params=["transformer", "lstm"])
def model(request):
    return request.param


def taught(model, steps=40, batch=BATCH, **changes):
    generator = generator_class(model).untrained(
        GeneratorParameters(model=model, **TINY | changes), batch
    )
    for step in range(steps):
        generator.learn(batch, 1.0, step)
    return generator


def topics(topics_csv, model, **curriculum):
    """The arguments of `train_titler`, and the test pairs."""
    given = {"generator": TINY | {"model": model}, "curriculum": {"segments": 3} | curriculum}
    parameters = resolve(given | {"source.path": topics_csv, "preset": "plain"})
    pairs, _ = title_pairs(message_table(implicit_summ.read(topics_csv)))
    pairs = assign_splits(pairs, parameters.split)
    scores = pairs.assign(appropriateness=pairs["text"].str.len())
    return (model_inputs(pairs, parameters), scores, parameters), of_split(pairs, "test")


@pytest.mark.parametrize("schedule", ["none", "noise_annealing"])
def test_it_learns_the_topics_and_the_command_opens_it(model, schedule, topics_csv, tmp_path):
    arguments, test = topics(topics_csv, model, budget=900, schedule=schedule)
    train_titler(*arguments, tmp_path / "work")[0].save(tmp_path / "model")
    result = CliRunner().invoke(
        title_command, [str(topics_csv), "--model", str(tmp_path / "model"), "--json"]
    )
    titles = {line["id"]: line["title"] for line in map(json.loads, result.stdout.splitlines())}
    assert (test["id"].map(titles) == test["title"]).mean() >= 0.9
    files = {path.name for path in (tmp_path / "model").iterdir()}
    assert files == {"README.md", MANIFEST, "model.safetensors", "vocabulary.json"}
    card = (tmp_path / "model" / "README.md").read_text()
    assert model in card.lower() and "from scratch" in card and "only 8 words" in card
    assert "fine-tuned" not in card and "transformers" not in card


@pytest.mark.parametrize(
    ("schedule", "budget"), [*((name, 48) for name in SCHEDULES), ("one_pass", None)]
)
def test_a_resumed_run_ends_with_the_same_weights(model, schedule, budget, topics_csv, tmp_path):
    arguments, _ = topics(topics_csv, model, schedule=schedule, budget=budget, max_epochs=2)

    def interrupt(rounds):
        if len(rounds) == 2:
            raise KeyboardInterrupt

    unbroken, expected = train_titler(*arguments, tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        train_titler(*arguments, tmp_path / "broken", interrupt)
    resumed, rounds = train_titler(*arguments, tmp_path / "broken")
    assert [done.losses for done in rounds] == [done.losses for done in expected]
    weights = zip(*(t.generator.model.parameters() for t in (unbroken, resumed)), strict=True)
    assert all(first.equal(second) for first, second in weights)


def test_a_rollback_brings_back_the_weights_and_the_optimiser(model, tmp_path):
    generator = taught(model, steps=1)
    generator.save_state(tmp_path)
    expected = [generator.learn(BATCH, 1.0, seed) for seed in (1, 2, 3)]
    generator.load_state(tmp_path)
    assert [generator.learn(BATCH, 1.0, seed) for seed in (1, 2, 3)] == expected


def test_the_defaults_are_the_thesis_sizes_and_optimiser(model):
    generator = generator_class(model).untrained(GeneratorParameters(model=model), BATCH)
    memory, _ = generator._read(generator._encode(SOURCES))
    assert memory.shape[2] == 256
    assert generator.model.embedding.embedding_dim == {"lstm": 300, "transformer": 256}[model]
    settings = generator.learner.optimiser.defaults
    assert (settings["lr"], settings["weight_decay"]) == (0.0007, 0)


def test_the_loss_owes_nothing_to_padding_and_scales_with_weight(model):
    generator = taught(model, steps=0)
    generator.model.eval()
    (whole,) = generator._losses(BATCH)
    weighted = [Example(e.id, e.source, e.target, w) for e, w in zip(BATCH, (0, 2, 0), strict=True)]
    (second_doubled,) = generator._losses(weighted)
    generator._max_tokens = 1
    parts = list(generator._losses(BATCH))
    assert len(parts) == 3
    torch.testing.assert_close(sum(parts), whole)
    # The longest source comes first.
    torch.testing.assert_close(2 * parts[0], second_doubled)


def test_a_state_owes_nothing_to_other_beams_or_to_later_tokens(model):
    generator = taught(model, steps=0)
    network, read = generator.model.eval(), generator._read(generator._encode(SOURCES))
    titles = torch.randint(generator.vocabulary.title_size, (3, 2, 5), device=generator.device)
    alone = network.decode(titles[:, 1:, :3], *read)
    torch.testing.assert_close(network.decode(titles, *read)[:, 1:, :3], alone, atol=1e-3, rtol=0)


def test_it_learns_in_either_precision(model):
    generators = [taught(model, precision=precision) for precision in ("float32", "bfloat16")]
    assert [generator.generate(SOURCES, 3) for generator in generators] == [TARGETS, TARGETS]
    assert len({generator.learn(BATCH, 1.0, 0) for generator in generators}) == 2


def test_titles_keep_the_asked_lengths_in_a_batch_as_alone(model):
    generator = taught(model, batch=BATCH[:2], min_title_tokens=3, max_title_tokens=4)
    sources = [*SOURCES[:2], "", "words never seen"]
    titles = generator.generate(sources, 4)
    assert {len(title.split()) for title in titles} <= {3, 4}
    assert titles == [generator.generate([source], 4)[0] for source in sources]
    assert generator.generate(SOURCES[:2], 1) == TARGETS[:2]
    assert generator.generate([], 4) == []


def test_a_title_that_was_learnt_as_unknown_gets_known_words(model):
    generator = taught(model, batch=[*BATCH[:2], Example("3", "note", "Zanzibar")])
    for beams in (1, 3):
        written = generator.generate(["note"], beams)[0].split()
        assert written and set(written) <= {"Budget", "plan", "picnic"}


def test_a_titler_that_masks_gives_names_back(model, tmp_path):
    Titler(taught(model, batch=BATCH * 2), Preparation(50, "en_core_web_sm"), {}).save(
        tmp_path / "model"
    )
    titler = load_titler(tmp_path / "model")
    assert titler.title("Sarah Miller flew to Paris.") == "Sarah Miller: Paris"


def test_the_lstm_starts_from_a_glove_file_that_its_folder_does_not_need(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("other 1 2\nbudget 0.5 -0.25\n")
    generator = taught("lstm", 0, BATCH * 2, scratch=SIZES | {"embedding_size": 2, "vectors": path})
    generator.check(generator.parameters)
    Titler(generator, Preparation(50), {}).save(tmp_path / "model")
    path.unlink()
    opened = load_titler(tmp_path / "model").generator
    assert opened.model.embedding.weight[opened._encode(["Budget"])[0][0]].tolist() == [0.5, -0.25]
    assert "`glove.txt`" in (tmp_path / "model" / "README.md").read_text()


def test_a_generator_that_cannot_serve_is_refused(tmp_path):
    (tmp_path / "glove.txt").write_text("budget 1 2\n")
    for name, own, told in [
        ("transformer", {"heads": 3}, "scratch.heads to a divisor"),
        ("lstm", {"vectors": tmp_path / "none"}, "Set generator.scratch.vectors"),
        ("lstm", {"vectors": tmp_path / "glove.txt"}, "Set generator.scratch.embedding_size=2"),
        ("LSTM", {}, "Set generator.model=lstm"),
        (tmp_path / "none", {}, "Check generator.model"),
    ]:
        with pytest.raises(UserError, match=told):
            generator_class(str(name)).check(GeneratorParameters(model=name, scratch=own))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("model.safetensors", "cut short"),
        ("vocabulary.json", "{"),
        ("vocabulary.json", '{"title_words": ["one"], "other_words": []}'),
    ],
)
def test_a_damaged_folder_is_refused(name, content, tmp_path):
    Titler(taught("transformer", steps=0), Preparation(50), {}).save(tmp_path / "model")
    (tmp_path / "model" / name).write_text(content)
    with pytest.raises(UserError, match="is damaged"):
        load_titler(tmp_path / "model")
