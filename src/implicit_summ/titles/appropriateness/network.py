"""The estimator's network: Decomposable Attention over the words of a body and a title."""

import torch
from torch import Tensor, nn

from implicit_summ.config.parameters import EstimatorParameters
from implicit_summ.nn.attention import DecomposableAttention
from implicit_summ.titles.appropriateness.vocabulary import PADDING

_FEATURES = 6


class Network(nn.Module):
    """With `match_features`, each word also knows if the other text holds it, and how rare it is.

    Vectors learnt from one mailbox cannot tell that, least of all for names.
    """

    rarities: Tensor

    def __init__(self, rarities: Tensor, parameters: EstimatorParameters) -> None:
        super().__init__()
        size, hidden = parameters.embedding_size, parameters.hidden_size
        self.embedding = nn.Embedding(len(rarities), size, padding_idx=PADDING)
        self.projection = nn.Linear(size, hidden, bias=False)
        self.attention = DecomposableAttention(hidden, hidden, parameters.dropout)
        self.match_features = parameters.match_features
        if self.match_features:
            self.register_buffer("rarities", rarities, persistent=False)
            self.feature_projection = nn.Linear(_FEATURES, hidden, bias=False)
            self.match_bias = nn.Parameter(torch.tensor([2.0, 2.0]))

    def forward(self, bodies: Tensor, titles: Tensor) -> Tensor:
        """Both are padded batches of what `Vocabulary.encode` gives."""
        body_mask, title_mask = bodies[..., 0] != PADDING, titles[..., 0] != PADDING
        body, title, bias = self._embed(bodies), self._embed(titles), None
        if self.match_features:
            same = bodies[:, :, None, 1:] == titles[:, None, :, 1:]
            same = (same & (body_mask[:, :, None] & title_mask[:, None, :])[..., None]).float()
            body = body + self._features(bodies, same.amax(2))
            title = title + self._features(titles, same.amax(1))
            bias = same @ self.match_bias
        logits: Tensor = self.attention(body, title, body_mask, title_mask, bias)
        return logits

    def _embed(self, texts: Tensor) -> Tensor:
        vectors: Tensor = self.projection(self.embedding(texts[..., 0]))
        return vectors

    def _features(self, texts: Tensor, matched: Tensor) -> Tensor:
        rarity = self.rarities[texts[..., 0]][..., None]
        place = torch.arange(texts.shape[1], device=texts.device)
        earliness = (1 / (1 + place / 10))[None, :, None].expand_as(rarity)
        features = torch.cat([matched, matched * rarity, rarity, earliness], dim=2)
        vectors: Tensor = self.feature_projection(features)
        return vectors
