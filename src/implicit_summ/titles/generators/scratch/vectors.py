"""The word vectors that the LSTM starts from."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from implicit_summ.config.scratch import ScratchParameters
from implicit_summ.nn.vectors import glove, skip_gram

logger = logging.getLogger(__name__)


def first_vectors(
    texts: Sequence[Sequence[str]], words: Sequence[str], parameters: ScratchParameters, seed: int
) -> NDArray[np.float32]:
    if parameters.vectors is not None:
        return read_glove(Path(parameters.vectors), words, parameters.embedding_size, seed)
    logger.info("Training skip-gram vectors for %d words.", len(words))
    lower = [[token.lower() for token in text] for text in texts]
    vectors = skip_gram(lower, words, parameters.embedding_size, seed)
    # From a small corpus they come out short and nearly parallel, and an LSTM would learn slowly.
    vectors -= vectors.mean(0)
    return vectors / (vectors.std() or 1)


def read_glove(path: Path, words: Sequence[str], size: int, seed: int) -> NDArray[np.float32]:
    return glove(path, words, size, seed, "generator.scratch")
