"""The hand-written recurrence and the unpadded attention, with PyTorch's own layers as the peer."""

import random

import pytest
import torch

from implicit_summ.nn.attention import DecomposableAttention
from implicit_summ.nn.end_states import end_states


def with_gradients(outputs, weights):
    torch.manual_seed(1)
    return outputs, torch.autograd.grad((outputs * torch.randn_like(outputs)).sum(), weights)


@pytest.mark.parametrize(("count", "longest"), [(1, 1), (3, 1), (7, 40), (1024, 1), (1100, 2)])
def test_states_and_gradients_are_those_of_pytorchs_lstm(count, longest):
    torch.manual_seed(count)
    rng = random.Random(count)
    sentences = [rng.choices(range(12), k=rng.randint(1, longest)) for _ in range(count)]
    layers = torch.nn.ModuleList(
        [torch.nn.Embedding(12, 4), torch.nn.LSTM(4, 3), torch.nn.LSTM(4, 3)]
    ).double()
    embedding, forwards, backwards = layers

    def by_peer(sentence):
        vectors = embedding(torch.tensor(sentence))
        return torch.cat([forwards(vectors)[0][-1], backwards(vectors.flip(0))[0][-1]])

    weights = list(layers.parameters())
    expected = with_gradients(torch.stack(list(map(by_peer, sentences))), weights)
    torch.testing.assert_close(with_gradients(end_states(sentences, *layers), weights), expected)
    with torch.no_grad():
        torch.testing.assert_close(end_states(sentences, *layers), expected[0])


def test_skipping_the_padding_changes_no_logit_and_no_gradient():
    torch.manual_seed(0)
    attention = DecomposableAttention(4, 5, dropout=0.0)
    a, b = torch.randn(3, 6, 4, requires_grad=True), torch.randn(3, 2, 4, requires_grad=True)
    masks = torch.arange(6) < torch.tensor([[6], [1], [3]]), torch.arange(2) < torch.ones(3, 1)
    weights = [a, b, *attention.parameters()]
    expected = with_gradients(attention(a, b, *masks), weights)
    attention.skips_padding = True
    torch.testing.assert_close(with_gradients(attention(a, b, *masks), weights), expected)
