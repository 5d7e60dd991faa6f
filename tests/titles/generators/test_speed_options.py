import pytest
import torch

from implicit_summ import UserError, load_titler
from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.generator import Example
from implicit_summ.text.preparation import Preparation
from implicit_summ.titles.generators.consensus import most_agreed
from implicit_summ.titles.generators.pretrained import PretrainedGenerator
from implicit_summ.titles.titler import Titler

BATCH = [
    Example("1", "see the budget", "budget plan"),
    Example("2", "please see the new note about our picnic today", "picnic"),
    Example("3", "our server is new", "the new server today"),
]
SOURCES, TARGETS = [e.source for e in BATCH], [e.target for e in BATCH]
SHORT = {
    "learning_rate": 0.01,
    "min_title_tokens": 1,
    "length_penalty": 0.0,
    "precision": "float32",
}


@pytest.fixture(params=["tiny_bart", "tiny_t5"])
def model(request):
    return request.getfixturevalue(request.param)


def taught(steps, **given):
    generator = PretrainedGenerator(GeneratorParameters(**SHORT | given), "cpu")
    for step in range(steps):
        generator.learn(BATCH, 1.0, step)
    return generator


def weights(generator):
    return {name: weight.clone() for name, weight in generator.model.named_parameters()}


def test_frozen_weights_stay_and_the_others_learn_and_resume(model, tmp_path):
    given = {"model": model, "frozen_embeddings": True, "frozen_share": 1.0}
    before, generator = weights(taught(0, **given)), taught(2, **given)
    moved = {name for name, own in weights(generator).items() if not own.equal(before[name])}
    assert moved and all("decoder." in name and "embed_" not in name for name in moved)
    generator.save_state(tmp_path)
    resumed = taught(0, **given)
    resumed.load_state(tmp_path)
    assert resumed.learn(BATCH, 1.0, 5) == generator.learn(BATCH, 1.0, 5)


def test_half_of_an_encoder_is_its_lower_layers():
    from transformers import T5Config, T5ForConditionalGeneration

    from implicit_summ.titles.generators.lighter import lighten

    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_heads": 2, "vocab_size": 9}
    model = T5ForConditionalGeneration(T5Config(num_layers=4, **sizes))
    lighten(model, GeneratorParameters(frozen_share=0.5))
    learning = [{w.requires_grad for w in layer.parameters()} for layer in model.encoder.block]
    assert learning == [{False}, {False}, {True}, {True}]


def test_without_dropout_the_seed_makes_no_difference(model):
    for dropout in (True, False):
        losses = {taught(0, model=model, dropout=dropout).learn(BATCH, 1.0, n) for n in (1, 2)}
        assert len(losses) == 1 + dropout


def test_int8_writes_what_torch_writes_and_leaves_the_weights_alone(tiny_bart):
    generator = taught(70, model=tiny_bart, int8=True)
    before = weights(generator)
    assert generator.generate(SOURCES, 1) == generator.generate(SOURCES, 3) == TARGETS
    assert generator._int8 is not None
    torch.testing.assert_close(weights(generator), before, rtol=0, atol=0)


@pytest.mark.parametrize(("shortest", "longest"), [(7, 8), (3, 4)])
def test_int8_keeps_to_the_same_lengths(tiny_bart, shortest, longest):
    generator = taught(70, model=tiny_bart, min_title_tokens=shortest, max_title_tokens=longest)
    sources = generator._encode(SOURCES)
    generator.model.eval()
    # Only torch's titles hold the decoder's first token and the end.
    lengths = [len(own[0]) - 2 for own in generator._in_torch(sources, 2)]
    assert [len(own[0]) for own in generator._in_int8(sources, 2)] == lengths == [longest - 1] * 3


def test_the_int8_copy_follows_training_and_rollbacks(tiny_bart, tmp_path):
    generator = taught(1, model=tiny_bart, int8=True)
    generator.save_state(tmp_path)
    early = generator.generate(SOURCES, 1)
    for step in range(70):
        generator.learn(BATCH, 1.0, step)
    assert generator.generate(SOURCES, 1) == TARGETS != early
    generator.load_state(tmp_path)
    assert generator.generate(SOURCES, 1) == early


def test_a_saved_titler_carries_its_int8_copy(tiny_bart, tmp_path):
    Titler(taught(70, model=tiny_bart, int8=True), Preparation(50), {}).save(tmp_path / "model")
    assert load_titler(tmp_path / "model", "cpu").titles(SOURCES) == TARGETS
    (tmp_path / "model" / "int8" / "model.bin").write_bytes(b"")
    with pytest.raises(UserError, match="damaged"):
        load_titler(tmp_path / "model", "cpu").titles(SOURCES)


def test_the_title_that_agrees_most_by_hand():
    assert most_agreed(["Hello", "Gas prices", "Gas price report", "Gas price", ""]) == "Gas prices"
    assert most_agreed(["one", "two"]) == "one"


def test_consensus_chooses_among_the_beams_that_transformers_finds(model):
    generator = taught(12, model=model, beams=4, consensus=True, max_title_tokens=8)
    inputs = generator.pad(generator._encode(SOURCES))
    found = generator.model.eval().generate(**inputs, num_return_sequences=4).split(4)
    titles = [generator.tokenizer.batch_decode(own, skip_special_tokens=True) for own in found]
    assert generator.generate(SOURCES, 4) == [most_agreed(own).strip() for own in titles]


def test_openings_are_the_likeliest_first_tokens_finished_greedily(model):
    generator = taught(40, model=model, openings=3, max_title_tokens=8)
    found = generator.candidates(SOURCES, 2)
    assert [own[2] for own in found] == generator.generate(SOURCES, 1)
    assert all(len(own) == 5 and len(set(own[2:])) > 1 for own in found)
    assert generator.generate(SOURCES, 2) == list(
        map(most_agreed, generator.candidates(SOURCES, 2))
    )


def test_int8_has_openings_too(tiny_bart):
    generator = taught(70, model=tiny_bart, int8=True, openings=3)
    found = generator.candidates(SOURCES, 2)
    assert [own[:3:2] for own in found] == [[title, title] for title in TARGETS]
    assert all(len(own) == 5 and len(set(own)) > 1 for own in found)


def test_frozen_weights_rounded_once_give_autocasts_loss(tiny_bart):
    generator = taught(1, model=tiny_bart, frozen_embeddings=True, precision="bfloat16")
    generator.model.eval()
    assert list(generator._rounded) == ["lm_head.weight"]
    loss, generator._rounded = sum(generator._losses(BATCH)), {}
    assert loss == sum(generator._losses(BATCH))
