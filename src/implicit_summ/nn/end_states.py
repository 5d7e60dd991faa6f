"""The end states of LSTMs over sentences, in far fewer operations than PyTorch takes on a CPU.

The equations and the weights are those of `nn.LSTM`. Three things save the time: a word's part in
the gates is computed once however often it occurs, nothing is computed for padding, and every
tanh is taken from the cheaper sigmoid, as tanh(x) = 2 sigmoid(2x) - 1.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

# Fewer cost more calls, and more no longer stay in the processor's cache.
_SENTENCES_AT_ONCE = 1024


def end_states(
    sentences: Sequence[Sequence[int]],
    embedding: nn.Embedding,
    forwards: nn.LSTM,
    backwards: nn.LSTM,
) -> Tensor:
    """For each sentence, the last states of the two LSTMs, joined. No sentence may be empty."""
    lengths = np.array([len(sentence) for sentence in sentences])
    distinct, words = np.unique(np.concatenate(sentences), return_inverse=True)
    vectors = embedding(torch.from_numpy(distinct))
    # PyTorch's gates are input, forget, cell and output. The cell's has the tanh.
    doubled = torch.tensor([1, 1, 2, 1]).repeat_interleave(forwards.hidden_size)
    by_word, by_state = [], []
    for lstm in (forwards, backwards):
        of_input, of_state, *biases = lstm.parameters()
        by_word.append(torch.addmm(sum(biases) * doubled, vectors, of_input.T * doubled))
        by_state.append(of_state.T * doubled)

    starts, longest_first = lengths.cumsum() - lengths, np.argsort(-lengths, kind="stable")
    groups = []
    for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
        group = longest_first[first : first + _SENTENCES_AT_ONCE]
        steps = []
        for step in range(lengths[group[0]]):
            going = group[lengths[group] > step]
            ahead, behind = starts[going] + step, starts[going] + lengths[going] - 1 - step
            steps.append(torch.from_numpy(np.append(words[ahead], words[behind] + len(distinct))))
        groups.append(steps)
    weights = torch.cat(by_word), torch.stack(by_state).contiguous()
    ends: Tensor = _Recurrence.apply(*weights, groups)
    return torch.cat(list(ends), dim=1)[torch.from_numpy(longest_first.argsort())]


class _Recurrence(torch.autograd.Function):
    """Both directions at once: every tensor of states is direction by sentence by unit.

    A group is a list of steps, and a step has the rows of `by_word` that the two directions read
    in the sentences that have not ended. Those are the group's first, as it is sorted by length.
    """

    @staticmethod
    def forward(ctx: Any, by_word: Tensor, by_state: Tensor, groups: list[list[Tensor]]) -> Tensor:
        size, ends, ctx.kept = by_state.shape[1], [], []
        minus_one = by_word.new_tensor(-1)
        for steps in groups:
            state = cell = by_word.new_zeros(2, len(steps[0]) // 2, size)
            last, kept = torch.empty_like(state), []
            counts = [len(rows) // 2 for rows in steps]
            for rows, count, going_on in zip(steps, counts, [*counts[1:], 0], strict=True):
                state_before, cell_before = state[:, :count], cell[:, :count]
                gates = by_word.index_select(0, rows).view(2, count, -1)
                # Before the first word, the state is zero.
                if rows is not steps[0]:
                    gates.baddbmm_(state_before, by_state)
                let_in, forget, unscaled, let_out = gates.sigmoid_().chunk(4, dim=2)
                new = torch.add(minus_one, unscaled, alpha=2)
                cell = (forget * cell_before).addcmul_(let_in, new)
                squashed = torch.add(minus_one, (cell + cell).sigmoid_(), alpha=2)
                state = let_out * squashed
                if going_on < count:
                    last[:, going_on:count] = state[:, going_on:]
                if any(ctx.needs_input_grad):
                    kept.append((rows, gates, state_before, cell_before, new, squashed))
            ends.append(last)
            ctx.kept.append(kept)
        ctx.save_for_backward(by_word, by_state)
        return torch.cat(ends, dim=1)

    @staticmethod
    def backward(ctx: Any, to_ends: Tensor) -> tuple[Tensor, Tensor, None]:
        """A name that starts with `to_` holds the loss's gradient with respect to the rest."""
        by_word, by_state = ctx.saved_tensors
        to_by_word, to_by_state = torch.zeros_like(by_word), torch.zeros_like(by_state)
        from_gates = by_state.mT.contiguous()
        aten, of_groups = torch.ops.aten, to_ends.split(_SENTENCES_AT_ONCE, dim=1)
        zero = by_word.new_zeros(1, 1, by_state.shape[1])
        for kept, to_last in zip(ctx.kept, of_groups, strict=True):
            to_states, to_cells = to_last.clone(), torch.zeros_like(to_last)
            while kept:
                rows, gates, state_before, cell_before, new, squashed = kept.pop()
                count = len(rows) // 2
                to_state, to_cell = to_states[:, :count], to_cells[:, :count]
                let_in, forget, _, let_out = gates.chunk(4, dim=2)
                to_cell += aten.tanh_backward(to_state * let_out, squashed)
                to_gates = torch.empty_like(gates)
                to_let_in, to_forget, to_new, to_let_out = to_gates.chunk(4, dim=2)
                torch.mul(to_cell, new, out=to_let_in)
                torch.mul(to_cell, cell_before, out=to_forget)
                torch.addcmul(zero, to_cell, let_in, value=2, out=to_new)
                torch.mul(to_state, squashed, out=to_let_out)
                aten.sigmoid_backward(to_gates, gates, grad_input=to_gates)
                to_by_word.index_add_(0, rows, to_gates.flatten(0, 1))
                if kept:
                    to_by_state.baddbmm_(state_before.mT, to_gates)
                    to_state.copy_(torch.bmm(to_gates, from_gates))
                    to_cell *= forget
        return to_by_word, to_by_state, None
