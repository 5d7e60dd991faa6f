"""Word vectors to start from: skip-gram on the corpus, or a GloVe file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from implicit_summ.core.errors import UserError
from implicit_summ.core.extras import require


def skip_gram(
    texts: Sequence[Sequence[str]], vocabulary: Sequence[str], size: int, seed: int
) -> NDArray[np.float32]:
    """One row for each word of the vocabulary, all of which occur in the texts."""
    require("vectors")
    from gensim.models import Word2Vec

    known = set(vocabulary)
    texts = [[word for word in text if word in known] for text in texts]
    # More than one worker gives other vectors in every run.
    model = Word2Vec(texts, vector_size=size, sg=1, min_count=1, workers=1, seed=seed)
    return np.stack([model.wv[word] for word in vocabulary])


def glove(
    path: Path, vocabulary: Sequence[str], size: int, seed: int, section: str = "estimator"
) -> NDArray[np.float32]:
    """One row for each word of the vocabulary. A word that the file lacks starts at random.

    `section` is the group of parameters that a mistake's mend names.
    """
    rows = {word: row for row, word in enumerate(vocabulary)}
    vectors = np.random.default_rng(seed).normal(0, 0.1, (len(rows), size)).astype(np.float32)
    try:
        with path.open(encoding="utf-8") as file:
            width = len(file.readline().split()) - 1
            if width != size:
                raise UserError(
                    f"{path} holds vectors of {width} numbers. "
                    f"Set {section}.embedding_size={width}."
                )
            file.seek(0)
            for line in file:
                # A few of GloVe's words hold spaces.
                word, *numbers = line.rstrip().rsplit(" ", size)
                if word in rows:
                    vectors[rows.pop(word)] = np.array(numbers, dtype=np.float32)
    except (OSError, ValueError) as error:
        raise UserError(
            f"{path} cannot be read as GloVe vectors ({error}). "
            f"Set {section}.vectors to an unpacked GloVe text file."
        ) from error
    return vectors
