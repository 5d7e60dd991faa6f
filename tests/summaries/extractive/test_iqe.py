import numpy as np
import pytest
import torch

from implicit_summ.config.parameters import IqeParameters
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.iqe import training
from implicit_summ.summaries.extractive.iqe.network import Encoder, Extractor
from implicit_summ.summaries.extractive.iqe.tokens import tokenised
from implicit_summ.summaries.extractive.iqe.training import Epoch, Pairs, extractor_is_on, train_iqe
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.summarizer import Summarizer

SMALL = {"embedding_size": 16, "hidden_size": 16, "batch_size": 32, "learning_rate": 0.004}


def pairs_of(made):
    posts = tokenised([sentences for sentences, _, _ in made], None)
    replies = tokenised([[reply] for _, _, reply in made], None)
    return Pairs(posts, replies, list(map(str, range(len(made)))))


@pytest.fixture(scope="module")
def model(planted, tmp_path_factory):
    train, dev = pairs_of(planted(1500, 0)), pairs_of(planted(200, 1))
    models, _ = train_iqe(train, dev, IqeParameters(**SMALL), tmp_path_factory.mktemp("iqe"))
    return models[-1]


def test_it_finds_the_answered_sentence_without_seeing_the_reply(model, planted):
    test = planted(200, 2)
    scores = model([Document(sentences) for sentences, _, _ in test], Length(1))
    hits = [scored.argmax() == place for scored, (_, place, _) in zip(scores, test, strict=True)]
    assert np.mean(hits) > 0.9
    assert training.reply_figures(model, pairs_of(test))["f1"] > 0.85


def test_it_reads_past_the_thirtieth_sentence(model):
    text = ["see budget budgets note today."] * 50 + ["please picnics urgent picnic plan."]
    assert model([Document(text)], Length(1))[0].argmax() == 50


def test_a_saved_model_gives_the_same_scores(model, planted, tmp_path):
    summarizer, text = Summarizer(model, {"model": "iqe"}), " ".join(planted(1, 3)[0][0])
    summarizer.save(tmp_path / "model")
    assert Summarizer.load(tmp_path / "model").summarize(text) == summarizer.summarize(text)


def test_an_interrupted_training_ends_with_the_same_weights(planted, tmp_path, monkeypatch):
    data = pairs_of(planted(100, 0)), pairs_of(planted(20, 1)), IqeParameters(**SMALL, epochs=4)
    _, whole = train_iqe(*data, tmp_path / "whole")
    epochs, epoch = [], training._epoch

    def interrupted_once(*arguments):
        epochs.append(1)
        if len(epochs) == 4:
            raise KeyboardInterrupt
        return epoch(*arguments)

    monkeypatch.setattr(training, "_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train_iqe(*data, tmp_path / "resumed")
    assert (train_iqe(*data, tmp_path / "resumed")[1], len(epochs)) == (whole, 5)
    assert len({path.read_bytes() for path in tmp_path.glob("*/4/model.safetensors")}) == 1


def test_the_encoder_gives_a_bilstms_two_end_states():
    torch.manual_seed(0)
    encoder, peer = Encoder(10, 4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    peer.load_state_dict(
        encoder.forwards.state_dict()
        | {f"{name}_reverse": weight for name, weight in encoder.backwards.state_dict().items()}
    )
    vectors, mask = encoder([[[2, 3], [4, 5, 6, 7]], [[8]]])
    assert mask.tolist() == [[True, True], [True, False]]
    for vector, sentence in zip(vectors[mask], ([2, 3], [4, 5, 6, 7], [8]), strict=True):
        _, (ends, _) = peer(encoder.embedding(torch.tensor(sentence)))
        assert torch.allclose(vector, ends.flatten(), atol=1e-6)


@pytest.mark.parametrize(("gumbel", "low", "high"), [(True, 0.85, 1), (False, 0.25, 0.5)])
def test_gumbel_noise_makes_a_pick_nearly_one_sentence(gumbel, low, high):
    torch.manual_seed(0)
    vectors, mask = torch.eye(4).expand(500, 4, 4), torch.ones(500, 4, dtype=torch.bool)
    extractor = Extractor(4, 0.1, gumbel)
    assert low < extractor(vectors, mask, 1)[0].amax(2).mean() < high
    picks, _ = extractor.eval()(vectors[:1], mask[:1], 4, distinct=True)
    assert picks.sum(1).tolist() == [[1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("f1s", "pretraining", "on"),
    [
        ([], False, True),
        ([], True, False),
        ([0.6, 0.7], True, False),
        ([0.67, 0.3], True, False),
        ([0.6, 0.7, 0.702], True, True),
        ([0.5, 0.6, 0.7, 0.8, 0.9], True, True),
    ],
)
def test_pretraining_ends_when_the_f1_levels_off_or_at_half_time(f1s, pretraining, on):
    history = [Epoch(number, False, 0, f1, f1) for number, f1 in enumerate(f1s, 1)]
    assert extractor_is_on(history, IqeParameters(pretraining=pretraining)) == on


def test_masking_replaces_names_by_their_kind():
    text = [["Susan Clark flew to Paris.", "It rained."]]
    assert tokenised(text, "en_core_web_sm") == [
        [["person", "flew", "to", "place", "."], ["it", "rained", "."]]
    ]
    assert tokenised(text, None)[0][0] == ["susan", "clark", "flew", "to", "paris", "."]


def test_the_gpus_way_to_encode_gives_the_processors_vectors():
    torch.manual_seed(0)
    encoder, sentences = Encoder(10, 4, 3), [[2, 3], [4, 5, 6, 7], [8], [9, 2, 2]]
    torch.testing.assert_close(encoder.padded_vectors(sentences, 6), encoder.vectors(sentences))
