import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, BertConfig

from implicit_summ import UserError, load_titler
from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.generator import Example
from implicit_summ.text.preparation import Preparation
from implicit_summ.titles.generators.pretrained import PretrainedGenerator
from implicit_summ.titles.titler import Titler

BATCH = [
    Example("1", "see the budget", "budget plan"),
    Example("2", "please see the new note about our picnic today", "picnic"),
    Example("3", "Person1 flew to Place1.", "Place1"),
]
SHORT = {
    "learning_rate": 0.01,
    "min_title_tokens": 1,
    "length_penalty": 0.0,
    "precision": "float32",
}
SOURCES, TARGETS = [e.source for e in BATCH], [e.target for e in BATCH]


@pytest.fixture(params=["tiny_bart", "tiny_t5"])
def parameters(request):
    model = request.getfixturevalue(request.param)
    return GeneratorParameters(model=model, max_title_tokens=12, **SHORT)


def taught(parameters):
    generator = PretrainedGenerator(parameters)
    for step in range(70):
        generator.learn(BATCH, 1.0, step)
    return generator


def test_it_learns_and_a_saved_titler_opens_here_and_in_transformers(parameters, tmp_path):
    Titler(taught(parameters), Preparation(50), {}).save(tmp_path / "model")
    texts = [SOURCES[1], " \n", "> quoted\n" + SOURCES[0]]
    assert load_titler(tmp_path / "model").titles(texts) == ["picnic", "", "budget plan"]

    model = AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "model")
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "model")
    prefix = "summarize: " if model.config.model_type == "t5" else ""
    output = model.generate(**tokenizer(prefix + SOURCES[1], return_tensors="pt"))
    assert tokenizer.decode(output[0], skip_special_tokens=True).strip() == "picnic"
    endings = {path.suffix for path in (tmp_path / "model").iterdir()}
    assert endings == {".json", ".md", ".safetensors"}


def test_it_learns_in_either_precision_and_keeps_float32_weights(tiny_bart):
    losses = []
    for precision in ("float32", "bfloat16"):
        generator = taught(GeneratorParameters(model=tiny_bart, **SHORT | {"precision": precision}))
        losses.append(generator.learn(BATCH, 1.0, 0))
        assert {weight.dtype for weight in generator.model.parameters()} == {torch.float32}
    assert losses[0] != losses[1] and max(losses) < 0.3


def test_a_titler_that_masks_takes_raw_text_and_gives_names_back(tiny_bart, tmp_path):
    generator = taught(GeneratorParameters(model=tiny_bart, **SHORT))
    Titler(generator, Preparation(50, "en_core_web_sm"), {}).save(tmp_path / "model")
    assert load_titler(tmp_path / "model").title("Sarah Miller flew to Paris.") == "Paris"


def test_a_rollback_brings_back_the_weights_and_the_optimiser(parameters, tmp_path):
    generator = PretrainedGenerator(parameters)
    generator.learn(BATCH, 1.0, 0)
    generator.save_state(tmp_path)
    expected = [generator.learn(BATCH, 1.0, seed) for seed in (1, 2, 3)]
    for resumed in (generator, PretrainedGenerator(parameters)):
        resumed.load_state(tmp_path)
        assert [resumed.learn(BATCH, 1.0, seed) for seed in (1, 2, 3)] == expected


def test_the_loss_is_transformers_own_also_in_parts_and_scales_with_weight(tiny_bart):
    generator = PretrainedGenerator(GeneratorParameters(model=tiny_bart, **SHORT), "cpu")
    inputs = generator.tokenizer(SOURCES, text_target=TARGETS, padding=True, return_tensors="pt")
    inputs["labels"][inputs["labels"] == generator.tokenizer.pad_token_id] = -100
    peer = generator.model(**inputs).loss
    generator._max_tokens = 8
    parts = list(generator._losses(BATCH))
    assert len(parts) == 3
    torch.testing.assert_close(sum(parts), peer)
    halved = [Example(e.id, e.source, e.target, 0.5) for e in BATCH]
    torch.testing.assert_close(sum(generator._losses(halved)), peer / 2)


@pytest.mark.parametrize(("beams", "penalty"), [(1, 1.0), (2, 2.0), (5, 1.0)])
def test_the_search_gives_what_transformers_own_gives(parameters, beams, penalty):
    search = {"beams": beams, "length_penalty": penalty, "min_title_tokens": 2}
    generator = PretrainedGenerator(parameters.model_copy(update=search))
    sources = [*SOURCES, "note", "our plan today", "see Person1 about the picnic budget"]
    # From titles that never end to titles that end at different steps.
    for step in range(30):
        if step % 6 == 0:
            ours = generator.generate(sources, beams)
            peer = generator.model.generate(**generator.pad(generator._encode(sources)))
            titles = generator.tokenizer.batch_decode(peer, skip_special_tokens=True)
            assert ours == [title.strip() for title in titles]
        generator.learn(BATCH, 1.0, step)


def test_a_special_token_in_a_mail_is_text(tiny_bart):
    generator = PretrainedGenerator(GeneratorParameters(model=tiny_bart))
    assert generator._encode(["a </s> b"])[0].count(generator.tokenizer.eos_token_id) == 1


def test_a_model_that_cannot_serve_is_refused(tiny_bart, tmp_path):
    BertConfig().save_pretrained(tmp_path)
    for given, told in [
        ({"model": str(tmp_path)}, "not an encoder-decoder"),
        ({"model": str(tmp_path / "none")}, "Check generator.model"),
        ({"model": tiny_bart, "max_source_tokens": 500}, "at most 128 tokens"),
    ]:
        with pytest.raises(UserError, match=told):
            PretrainedGenerator.check(GeneratorParameters(**given))
