import numpy as np
import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from implicit_summ.nn.entailment import EntailmentModel
from implicit_summ.summaries.written.check.models import Pretrained


@pytest.fixture(scope="module")
def deberta(tokenizer, tmp_path_factory):
    config = DebertaV2Config(
        vocab_size=len(tokenizer),
        hidden_size=32,
        pooler_hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.3,
        relative_attention=True,
        position_buckets=32,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        id2label={0: "contradiction", 1: "entailment", 2: "neutral"},
        label2id={"contradiction": 0, "entailment": 1, "neutral": 2},
    )
    torch.manual_seed(0)
    network, folder = DebertaV2ForSequenceClassification(config), tmp_path_factory.mktemp("deberta")
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder), network.eval()


def peers(network, tokenizer, pair):
    with torch.no_grad():
        return network(**tokenizer(*pair, return_tensors="pt")).logits.softmax(1)[0].numpy()


@pytest.mark.parametrize("repeats", [1, 4, 12])
def test_leaving_out_far_distances_changes_no_result(deberta, tokenizer, repeats):
    folder, network = deberta
    pair = ("the budget is late " * repeats, "travel plan")
    [(_, chances)] = EntailmentModel(folder, 128, "cpu").chances([pair])
    assert chances[0] == pytest.approx(peers(network, tokenizer, pair), abs=1e-5)


def test_the_check_gets_entailment_and_contradiction_in_its_own_order(deberta, tokenizer):
    folder, network = deberta
    pairs = [("picnic", "budget"), ("the budget is late today", "our new travel plan")]
    expected = [peers(network, tokenizer, pair)[[1, 0]] for pair in pairs]
    assert np.allclose(Pretrained("cpu", folder).judged(pairs), expected, atol=1e-5)
