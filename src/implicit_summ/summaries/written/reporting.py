"""The wording of reported speech, as in "Sam asks if the lift works"."""

import re

from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.form import has_end

# People call every message of a customer a complaint, and every one of an agent an update.
_LOADED = re.compile(r"^(\w+) (?:is |has )?(?:complain|updat)(?:e?[sd]?|ing) (?=that )")
_AUXILIARY = "is|are|was|am|do|does|did|can|could|would|will|has|have"
_ASKS = r"^\w+ (?:is )?(?:ask|enquir|inquir|wonder|request|wants to know)\w* "
_CLUMSY = re.compile(
    # A question that was not turned round: "Sam asks is it broken", "asks which size are you".
    rf"{_ASKS}(?:that |(?:(?:wh\w+|how) )?(?:{_AUXILIARY})(?:n't)? |.*\b(?:{_AUXILIARY}) you\b)"
    r"|^\w+ (?:is |has )?(?:complain|updat)|^\w+ \w+ that (?:to |the \w+ed in )"
    r"|\b(?:I|my|please)\b|\b(\w+) \1\b"
)
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z]\w+")


def is_reported_speech(sentence: str, speakers: set[str]) -> bool:
    first, *rest = [*sentence.split()[:3], ""]
    return first in speakers and not wording.SPEECH.isdisjoint(rest)


def plainly(sentence: str, original: str) -> str | None:
    """With a neutral verb, an end mark and the original's capitals. None if it is clumsy."""
    # The model writes a curly apostrophe as bytes, and then goes astray.
    sentence = _LOADED.sub(r"\1 says ", sentence.replace("’", "'"))
    for name in _CAPITALISED.findall(original):
        if name.istitle() and name.lower() not in {*wording.COMMON, *original.split()}:
            sentence = re.sub(rf"\b{name.lower()}\b(?![.@/]\w)", name, sentence)
    if _CLUMSY.search(sentence):
        return None
    return sentence if has_end(sentence) else f"{sentence}."
