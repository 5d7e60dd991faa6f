"""Whether a question mark ends a question.

An archive that keeps only ASCII has a "?" for each accent, curly quote and fixed space. In such a
message, only a sentence that is built like a question counts as one.
"""

import re

# A mark before a closing quote ends someone else's question.
_MARK = re.compile(r"[?？؟][?!.！\s]*(?:[:;]-?[)(DP]|[^\w\s\"”’')]{1,3})?$|[吗嗎]。?$|か。$")
_LOST = re.compile(r"[^\W\d]\?[^\W\d]{1,12}(?![\w=])|\? \?|[,:;]\s?\?|(?:^|\s)\?\w[^?\n]{0,80}\w\?")
_VERB = r"(?:is|are|was|were|do|does|did|can|could|would|will|should|shall|have|has|am)(?:n['?]t)?"
_FORM = re.compile(
    rf"(?:^|: |^(?:so|but|and|or|also),? )(?:wh(?:at|y|ich|o|ere)|how|any\w*|{_VERB})\b"
    rf"|[,;] (?:so |but |and |or )?(?:what|why|how|{_VERB} "
    r"(?:i|you|we|it|this|that|there|the|any\w*|some\w*|they))\b|\b(?:right|thoughts|ideas)\?",
    re.IGNORECASE,
)
_LOOK_BACK = 20


def has_lost_characters(text: str) -> bool:
    return "?" in text and _LOST.search(text) is not None


def is_question(sentence: str, garbled: bool = False) -> bool:
    """`garbled` says that its message has lost characters."""
    if not (_MARK.search(sentence[-_LOOK_BACK:]) or sentence.startswith("¿")):
        return False
    doubtful = garbled or sentence.endswith((".?", "?."))
    return not doubtful or _FORM.search(sentence) is not None
