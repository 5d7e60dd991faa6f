"""Sentences as IQE reads them: words and marks, with names replaced by their kind."""

from collections.abc import Sequence
from pathlib import Path

import regex

from implicit_summ.text.masking import NAME_KINDS, mask
from implicit_summ.text.names import find_names
from implicit_summ.text.words import UNSPACED

Tokens = list[list[str]]

_TOKEN = regex.compile(rf"[\w--[{UNSPACED}]]+|\S", regex.V1)
# A number would tell two texts' names apart, or tie them together, for no reason.
_TAG_NUMBER = regex.compile(rf"(?<=\b(?:{'|'.join(NAME_KINDS)}))\d+")
# spaCy refuses a very long text.
_SENTENCES_AT_ONCE = 30
_MAX_CHARACTERS = 2000


def tokenised(
    texts: Sequence[Sequence[str]],
    names_model: str | None,
    kept_names: Path | None = None,
    cluster: str | None = None,
) -> list[Tokens]:
    """For each text, the tokens of each of its sentences."""
    blocks = [
        [
            "\n".join(each[:_MAX_CHARACTERS] for each in text[start : start + _SENTENCES_AT_ONCE])
            for start in range(0, len(text), _SENTENCES_AT_ONCE)
        ]
        for text in texts
    ]
    if names_model is not None:
        flat = [block.replace("\n", " ") for of_text in blocks for block in of_text]
        found = iter(find_names(flat, names_model, kept_names, cluster))
        blocks = [
            [_TAG_NUMBER.sub("", mask(block, next(found))[0]) for block in of_text]
            for of_text in blocks
        ]
    return [
        [_TOKEN.findall(line.lower()) or [""] for block in of_text for line in block.split("\n")]
        for of_text in blocks
    ]
