"""The page of `implicit-summ evaluate`: the figures, then the outputs side by side."""

import re
from typing import Any

import numpy as np

from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.scoring import Evaluation
from implicit_summ.report.page import FEW_TEST_EXAMPLES, fill
from implicit_summ.text.cleaning import visible

_ALL_SHOWN_UP_TO = 200
_EXTREMES = 20
_DRAWN = 100
_BODY_CHARACTERS = 2000
_PIECE = re.compile(r"\w+|\W+")


def evaluation_page(evaluation: Evaluation, text: bool = True) -> str:
    """Without `text` the template is given no example, so none can reach the page."""
    rouge = Rouge(evaluation.stemming)
    groups = _groups(evaluation) if text else {}
    return fill(
        "evaluation",
        count=len(evaluation.examples),
        few=len(evaluation.examples) < FEW_TEST_EXAMPLES,
        references=evaluation.references,
        signatures=evaluation.signatures,
        systems=evaluation.system_records(),
        differences=evaluation.differences,
        groups={
            heading: [_example(evaluation, place, rouge) for place in places]
            for heading, places in groups.items()
            if places
        },
    )


def _groups(evaluation: Evaluation) -> dict[str, list[int]]:
    """The places of the examples to show, under their headings."""
    count, systems = len(evaluation.examples), evaluation.systems
    if count <= _ALL_SHOWN_UP_TO:
        return {"All examples": list(range(count))}
    rouge1 = np.array([evaluation.scores[system][:, 0, 0] for system in systems])
    drawn = np.random.default_rng(0).choice(count, _DRAWN, replace=False)
    groups = {}
    if len(systems) == 1:
        groups["Highest ROUGE-1"], groups["Lowest ROUGE-1"] = _top(rouge1[0]), _top(-rouge1[0])
    else:
        for row, system in enumerate(systems):
            leads = rouge1[row] - np.delete(rouge1, row, axis=0).max(axis=0)
            groups[f"Where {system} leads most"] = [n for n in _top(leads) if leads[n] > 0]
    return groups | {f"{_DRAWN} examples at random": sorted(drawn.tolist())}


def _top(values: np.ndarray) -> list[int]:
    return [int(place) for place in np.argsort(-values, kind="stable")[:_EXTREMES]]


def _example(evaluation: Evaluation, place: int, rouge: Rouge) -> dict[str, Any]:
    example = evaluation.examples[place]
    wanted = {token for reference in example.references for token in rouge.tokenize(reference)}
    return {
        "id": visible(example.id),
        "body": visible(example.body[:_BODY_CHARACTERS]),
        "cut": len(example.body) > _BODY_CHARACTERS,
        "references": [visible(reference) for reference in example.references],
        "outputs": [
            {
                "pieces": [
                    (piece, bool(tokens := rouge.tokenize(piece)) and wanted.issuperset(tokens))
                    for piece in _PIECE.findall(visible(example.outputs[system]).strip())
                ],
                "scores": evaluation.scores[system][place, 0].tolist(),
            }
            for system in evaluation.systems
        ],
    }
