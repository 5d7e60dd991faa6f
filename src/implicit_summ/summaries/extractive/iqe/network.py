"""IQE's three parts: Encoder, Extractor and Predictor."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gumbel_softmax, one_hot

from implicit_summ.config.parameters import IqeParameters
from implicit_summ.nn.attention import DecomposableAttention
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.end_states import end_states

# A text: for each sentence, the numbers of its words.
Text = Sequence[Sequence[int]]

_GPU_TOKENS = 200_000
_FORGET_BIAS = 2.0


class Encoder(nn.Module):
    """A BiLSTM's two end states, as two LSTMs."""

    def __init__(self, words: int, embedding_size: int, hidden_size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, embedding_size, padding_idx=0)
        self.forwards = nn.LSTM(embedding_size, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(embedding_size, hidden_size, batch_first=True)

    def forward(self, texts: Sequence[Text]) -> tuple[Tensor, Tensor]:
        """Each text's sentence vectors, padded, and a mask that is true where a sentence is."""
        vectors = self.vectors([sentence for text in texts for sentence in text])
        counts = torch.tensor([len(text) for text in texts])
        mask = torch.arange(int(counts.max())) < counts[:, None]
        places = mask.flatten().nonzero().squeeze(1).to(vectors.device)
        padded = vectors.new_zeros(mask.numel(), vectors.shape[1]).index_copy(0, places, vectors)
        return padded.unflatten(0, mask.shape), mask.to(vectors.device)

    def vectors(self, sentences: Sequence[Sequence[int]]) -> Tensor:
        if self.embedding.weight.device.type == "cpu":
            return end_states(sentences, self.embedding, self.forwards, self.backwards)
        return self.padded_vectors(sentences, _GPU_TOKENS)

    def padded_vectors(self, sentences: Sequence[Sequence[int]], max_tokens: int) -> Tensor:
        """By PyTorch's own LSTM, which a GPU runs as one kernel."""
        batches = bounded_batches([len(sentence) for sentence in sentences], max_tokens)
        vectors = torch.cat([self._ends([sentences[row] for row in batch]) for batch in batches])
        return vectors[torch.tensor([row for batch in batches for row in batch]).argsort()]

    def _ends(self, sentences: Sequence[Sequence[int]]) -> Tensor:
        device = self.embedding.weight.device
        lengths = np.array([len(sentence) for sentence in sentences])
        # In NumPy, so that a GPU does not wait for Python's lists.
        rows, places = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
        padded = np.zeros((2, len(sentences), lengths.max()), dtype=np.int64)
        words = np.fromiter(chain.from_iterable(sentences), np.int64)
        padded[0, rows, places] = padded[1, rows, lengths[rows] - 1 - places] = words
        vectors = self.embedding(torch.from_numpy(padded).to(device))
        every = torch.arange(len(sentences), device=device)
        last = torch.from_numpy(lengths - 1).to(device)
        directions = zip((self.forwards, self.backwards), vectors, strict=True)
        return torch.cat([lstm(read)[0][every, last] for lstm, read in directions], dim=1)


class Extractor(nn.Module):
    """Picks sentences one after another. It never sees the reply."""

    def __init__(self, size: int, temperature: float, gumbel: bool) -> None:
        super().__init__()
        self.cell = nn.LSTMCell(size, size)
        self.first_input = nn.Parameter(torch.zeros(size))
        self.c = nn.Linear(size, 1, bias=False)
        self.temperature, self.gumbel = temperature, gumbel

    def forward(
        self, vectors: Tensor, mask: Tensor, count: int, distinct: bool = False
    ) -> tuple[Tensor, Tensor]:
        """The picked vectors, and each step's scores.

        Out of training there is no noise. A summary is `distinct`: no sentence is picked twice
        while another is left. The Predictor is always given picks as free as those it learnt from.
        """
        mean = vectors.sum(1) / mask.sum(1, keepdim=True)
        state, pick = (mean, torch.zeros_like(mean)), self.first_input.expand_as(mean)
        free, picks, steps = mask, [], []
        for _ in range(count):
            state = self.cell(pick, state)
            scores = self.c(torch.tanh(state[0][:, None] + vectors)).squeeze(2)
            scores = scores.masked_fill(~free, -torch.inf)
            if not self.training:
                weights = one_hot(scores.argmax(1), mask.shape[1]).to(vectors.dtype)
            elif self.gumbel:
                weights = gumbel_softmax(scores, self.temperature)
            else:
                weights = scores.softmax(1)
            if distinct:
                free = free & (weights == 0)
                free = torch.where(free.any(1, keepdim=True), free, mask)
            pick = (weights[..., None] * vectors).sum(1)
            picks.append(pick)
            steps.append(scores)
        return torch.stack(picks, dim=1), torch.stack(steps, dim=1)


class Network(nn.Module):
    def __init__(self, words: int, parameters: IqeParameters) -> None:
        super().__init__()
        size = 2 * parameters.hidden_size
        self.encoder = Encoder(words, parameters.embedding_size, parameters.hidden_size)
        self.extractor = Extractor(size, parameters.temperature, parameters.gumbel)
        self.predictor = DecomposableAttention(
            size, parameters.hidden_size, dropout=0.0, skips_padding=True
        )
        _start_wide(self)

    def forward(
        self,
        posts: Sequence[Text],
        replies: Sequence[Text],
        pairs: Sequence[tuple[int, int]],
        picks: int | None,
    ) -> Tensor:
        """For each pair of a post's and a reply's positions, a logit for its being a true one.

        With `picks` None, the Extractor is off and the Predictor reads the whole post.
        """
        vectors, mask = self.encoder([*posts, *replies])
        # Neither side keeps the padding that only the other needs.
        of_posts = slice(len(posts)), slice(max(map(len, posts)))
        of_replies = slice(len(posts), None), slice(max(map(len, replies)))
        post, post_mask = vectors[of_posts], mask[of_posts]
        reply, reply_mask = vectors[of_replies], mask[of_replies]
        if picks is not None:
            post, _ = self.extractor(post, post_mask, picks)
            post_mask = torch.ones(post.shape[:2], dtype=torch.bool, device=post.device)
        left, right = torch.tensor(pairs, device=post.device).T
        post, reply = post.index_select(0, left), reply.index_select(0, right)
        logits: Tensor = self.predictor(post, reply, post_mask[left], reply_mask[right])
        return logits


def _start_wide(network: nn.Module) -> None:
    """He's initialisation, and open forget gates.

    From PyTorch's own start, the signal fades through the layers, and the loss can stay at chance
    for all the steps that a small corpus gives.
    """
    for layer in network.modules():
        if isinstance(layer, nn.Linear) and layer.out_features > 1:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
            nn.init.zeros_(layer.bias)
        elif isinstance(layer, nn.LSTM):
            nn.init.constant_(layer.get_parameter("bias_ih_l0").data.chunk(4)[1], _FORGET_BIAS)
