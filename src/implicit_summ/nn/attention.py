"""Decomposable Attention (Parikh et al. 2016): attend, compare, aggregate."""

import torch
from torch import Tensor, nn


def _feed_forward(inputs: int, hidden: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden),
        nn.ReLU(),
        nn.Dropout(dropout),
        nn.Linear(hidden, hidden),
        nn.ReLU(),
    )


class DecomposableAttention(nn.Module):
    """One logit for whether two sequences of vectors belong together.

    `skips_padding` pays on a processor, where a batch's sequences differ much in length.
    """

    def __init__(self, size: int, hidden: int, dropout: float, skips_padding: bool = False) -> None:
        super().__init__()
        self.skips_padding = skips_padding
        self.attend = _feed_forward(size, hidden, dropout)
        self.compare = _feed_forward(2 * size, hidden, dropout)
        self.aggregate = nn.Sequential(
            _feed_forward(2 * hidden, hidden, dropout), nn.Linear(hidden, 1)
        )

    def forward(
        self, a: Tensor, b: Tensor, a_mask: Tensor, b_mask: Tensor, bias: Tensor | None = None
    ) -> Tensor:
        """Masks are true where there is no padding. `bias` is added to the attention's logits."""
        logits = self._each(self.attend, a, a_mask) @ self._each(self.attend, b, b_mask).mT
        if bias is not None:
            logits = logits + bias
        lowest = torch.finfo(logits.dtype).min
        b_for_a = logits.masked_fill(~b_mask[:, None, :], lowest).softmax(2) @ b
        a_for_b = logits.masked_fill(~a_mask[:, :, None], lowest).softmax(1).transpose(1, 2) @ a
        sums = [self._compared(a, b_for_a, a_mask), self._compared(b, a_for_b, b_mask)]
        logit: Tensor = self.aggregate(torch.cat(sums, dim=1))
        return logit.squeeze(1)

    def _compared(self, vectors: Tensor, aligned: Tensor, mask: Tensor) -> Tensor:
        return self._each(self.compare, torch.cat([vectors, aligned], dim=2), mask).sum(1)

    def _each(self, layers: nn.Module, vectors: Tensor, mask: Tensor) -> Tensor:
        """The layers' output for each vector, and zeros for padding."""
        if not self.skips_padding or vectors.device.type != "cpu":
            masked: Tensor = layers(vectors) * mask[:, :, None]
            return masked
        places = mask.flatten().nonzero().squeeze(1)
        outputs: Tensor = layers(vectors.flatten(0, 1).index_select(0, places))
        padded = outputs.new_zeros(mask.numel(), outputs.shape[1]).index_copy_(0, places, outputs)
        return padded.unflatten(0, mask.shape)
