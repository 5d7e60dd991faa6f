import numpy as np
import pytest

from implicit_summ.research.study.cell import Outcome
from implicit_summ.research.study.grid import plan_cells


@pytest.fixture(scope="session")
def cells_of():
    def plan(*blocks, **given):
        study = {"blocks": list(blocks)}
        return plan_cells(
            {"source": {"path": "mail.mbox"}, "study": study} | {"preset": "plain"} | given
        )

    return plan


@pytest.fixture(scope="session")
def finished():
    """An outcome with made-up scores: the same for all three metrics, and a best stage."""

    def make(cell, scores, peak=1):
        text = " ".join(str(round(score * 10_000)) for score in scores)
        record = {
            "data": "d",
            "precision": "float32",
            "examples": len(scores),
            "examples_seen": 100,
            "training_seconds": 60,
            "title_words": 3.0,
            "dev_rouge1": 0.5,
            "rounds": [{"stage": n, "dev_rouge1": 0.5 * (n >= peak)} for n in range(1, 6)],
            "means": {"subject.rouge1": float(np.mean(scores))},
            "scores": {f"subject.rouge{kind}": text for kind in "12L"},
        }
        return Outcome(cell, "key", record)

    return make
