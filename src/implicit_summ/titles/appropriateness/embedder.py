"""One pretrained encoder for all folds of an estimator, so that no text is encoded twice."""

import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from implicit_summ.nn.encoder import SentenceEncoder

# More than the encoder's 128 tokens can hold.
_CHARACTERS = 2000


class Embedder:
    """Loads its model when first asked. `work` keeps the vectors for later runs.

    `pinned` is the revision that a saved estimator was trained on.
    """

    def __init__(
        self, name: str, device: str = "auto", work: Path | None = None, pinned: str | None = None
    ) -> None:
        self.name, self.device, self.work, self._pinned = name, device, work, pinned

    @property
    def revision(self) -> str | None:
        return self._pinned or self._encoder.revision

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._encoder.encode([text[:_CHARACTERS] for text in texts])

    @cached_property
    def _encoder(self) -> "SentenceEncoder":
        from implicit_summ.nn.encoder import SentenceEncoder

        if self.work is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="implicit-summ-")
        folder = self.work or Path(self._scratch.name)
        return SentenceEncoder(self.name, self.device, folder / "vectors.sqlite", self._pinned)
