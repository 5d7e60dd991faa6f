"""Tellols et al.'s author embedding, on a pretrained model.

The paper joins it to every input word. A pretrained model's width is fixed, so here it is added.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, cast

import pandas as pd
import torch

from implicit_summ.config.parameters import GeneratorParameters, Parameters
from implicit_summ.core.generator import Example
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.titles.appropriateness.scoring import pair_scores
from implicit_summ.titles.generators.pretrained import PretrainedGenerator
from implicit_summ.titles.generators.scratch.tagged import tagged
from implicit_summ.titles.training import train_titler

# An author is met a few times, and a word's vector has been met millions of times. At the model's
# own rate, the author's would stay near zero. Adam makes much of a rare gradient, so at a hundred
# times that rate, one post makes the vector as large as a word's, and it drowns the text.
_BOOST = 10


class AuthorGenerator(PretrainedGenerator):
    """A source that `tagged` has not marked is by `author`. All unknown authors share number 0."""

    author = 0

    @classmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        # The 8-bit copy has no place for an author.
        made = cls(parameters.model_copy(update={"int8": False}), device)
        authors = max(int(example.source.partition("\t")[0]) for example in examples) + 1
        # From zero, so that it starts as the plain model does.
        vectors = torch.zeros(authors, made.model.config.d_model, device=made.device)
        made.model.register_parameter("authors", torch.nn.Parameter(vectors))
        made.model.get_encoder().register_forward_pre_hook(made._with_authors, with_kwargs=True)
        return made

    def pad(self, sources: list[list[int]]) -> Any:
        numbers = torch.tensor([ids[0] for ids in sources], device=self.device)
        # The choice of pairs may have left a known author with none.
        self._batch = numbers.where(numbers < len(self.model.authors), 0)
        return super().pad([ids[1:] for ids in sources])

    def _encode(self, sources: Sequence[str]) -> list[list[int]]:
        parts = [source.rpartition("\t") for source in sources]
        texts = super()._encode([text for _, _, text in parts])
        return [[int(part[0] or self.author), *ids] for part, ids in zip(parts, texts, strict=True)]

    def _with_authors(self, encoder: Any, given: Any, named: dict[str, Any]) -> tuple[Any, Any]:
        words = encoder.embed_tokens(named["input_ids"])
        authors = _BOOST * self.model.authors[self._batch, None]
        return given, named | {"input_ids": None, "inputs_embeds": words + authors}


def embedded_titles(
    pairs: pd.DataFrame, posts: pd.DataFrame, parameters: Parameters, work: Path
) -> list[str]:
    """Train on the pairs of `with_sets`, and write a title for each of the posts."""
    numbers = pd.Series(pd.factorize(pairs["known"], sort=True)[0] + 1, index=pairs["id"])
    inputs, checkpoints = (
        model_inputs(pairs, parameters, work / "names.sqlite"),
        work / "checkpoints",
    )
    marked = zip(numbers[inputs["id"]], inputs["source"], strict=True)
    inputs = inputs.assign(source=[tagged([number], source) for number, source in marked])
    scores = pair_scores(pairs, parameters, work)
    titler, _ = train_titler(
        inputs, scores, parameters, checkpoints, pairs=pairs, kind=AuthorGenerator
    )
    titles: dict[str, str] = {}
    for number, own in posts.groupby(numbers[posts["id"]].to_numpy()):
        cast(AuthorGenerator, titler.generator).author = cast(int, number)
        written = titler.titles(own["text"], cut=False, guard=parameters.evaluation.guard)
        titles |= dict(zip(own["id"], written, strict=True))
    shutil.rmtree(checkpoints / titler.training["fingerprint"])
    return [titles[name] for name in posts["id"]]
