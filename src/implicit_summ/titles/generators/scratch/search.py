"""Beam search over a batch, from which each source leaves as soon as its title is done."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from implicit_summ.titles.generators.scratch.vocabulary import END, START

Title = list[int]
# From the sources still in the batch and their titles so far (source, beam, place), to the log
# probability of each next token (source, beam, token).
NextToken = Callable[[Tensor, Tensor], Tensor]
# Finite, so that a vocabulary of a word or two can still reach the shortest length allowed.
_REPEAT_COST = 1e4


@dataclass(frozen=True)
class Search:
    """A title's score is its log probability over its length to the power of `length_penalty`.

    That length counts the end mark; the two limits do not. One beam is greedy search.
    """

    beams: int
    min_tokens: int
    max_tokens: int
    length_penalty: float

    def run(self, next_token: NextToken, count: int, device: torch.device) -> list[list[Title]]:
        """For each source up to `beams` titles, the best first."""
        ended: list[list[tuple[float, Title]]] = [[] for _ in range(count)]
        active = torch.arange(count, device=device)
        best = torch.full((count,), -torch.inf, device=device)
        finished = torch.zeros(count, dtype=torch.long, device=device)
        titles = torch.full((count, 1, 1), START, device=device)
        scores = torch.zeros(count, 1, device=device)
        while len(active):
            following = self._allowed(next_token(active, titles), titles)
            totals = (scores[..., None] + following).flatten(1)
            # Enough candidates that a full set goes on even if every beam's best is the end.
            scores, picks = totals.topk(min(2 * self.beams, totals.shape[1]))
            parents, tokens = picks // following.shape[2], picks % following.shape[2]
            rows = torch.arange(len(active), device=device)[:, None]
            weight = titles.shape[2] ** self.length_penalty

            ends = scores.masked_fill(tokens != END, -torch.inf)[:, : self.beams] / weight
            finished += ends.isfinite().sum(1)
            # Read in one go, since every single read waits for a GPU.
            at, ranks = ends.isfinite().nonzero().T
            done = (active[at], ends[at, ranks], titles[at, parents[at, ranks], 1:])
            for source, score, title in zip(*(each.tolist() for each in done), strict=True):
                ended[source].append((score, title))
            best = best.maximum(ends.amax(1))

            scores = scores.masked_fill(tokens == END, -torch.inf)
            scores, kept = scores.topk(min(self.beams, scores.shape[1]))
            titles = torch.cat([titles[rows, parents[rows, kept]], tokens[rows, kept, None]], dim=2)
            # Unlikely titles that end early must not stop a likelier one that is still growing.
            hopeful = (finished < self.beams) | (scores[:, 0] / weight > best)
            going = hopeful & scores[:, 0].isfinite()
            active, best, finished = active[going], best[going], finished[going]
            titles, scores = titles[going], scores[going]
        ranked = (sorted(found, key=lambda scored: -scored[0]) for found in ended)
        return [[title for _, title in found[: self.beams]] for found in ranked]

    def _allowed(self, following: Tensor, titles: Tensor) -> Tensor:
        written = titles.shape[2] - 1
        costs = torch.zeros_like(following)
        # No token comes twice running, and no three tokens come twice.
        costs.scatter_(2, titles[..., -1:], _REPEAT_COST)
        if written >= 3:
            again = (titles.unfold(2, 2, 1)[:, :, :-1] == titles[:, :, None, -2:]).all(3)
            costs.scatter_(2, titles[..., 2:].masked_fill(~again, START), _REPEAT_COST)
        # Padding, the unknown word and the start mark.
        costs[..., :END] = torch.inf
        if written >= self.max_tokens:
            costs[..., END + 1 :] = torch.inf
        elif written < self.min_tokens:
            costs[..., END] = torch.inf
        return following - costs
