"""Sentences that say how a matter ended."""

import re

from implicit_summ.summaries.digest.acts import UNSURE, any_of

# How firmly a sentence settles its thread.
NONE, PROGRESS, VERDICT, CLOSING = range(4)

_CASE = r"(?:ticket|issue|bug|case|request)"
_CLOSING = any_of(
    rf"^(?:closing|closed|resolving|resolved)\b"
    rf"(?! (?:(?:the|an?) (?!(?:\w+ )?{_CASE})|date|time|is |on (?!the)|soon))",
    r"(?<!on )(?<!for )(?<!of )(?<!in )(?<!by )(?<!you )(?<!before )"
    r"(?:closing|resolving|(?:have|has been|now|is) (?:closed|resolved)"
    r"|(?:will|ll|going to) (?:now )?(?:close|resolve(?= \w+ (?:\w+ )?as)))"
    rf" (?:this|it|out|as|for now|now|due|(?:the |your )?{_CASE})\b",
    r"(?<=[,.;-] )(?:so |hence |thus )?(?:closing|resolving)\W*$",
    rf"{_CASE} (?:is )?(?:now )?closed|state:(?:resolved|closed|fixed|invalid)",
    r"mark(?:ing|ed) (?:\w+ ){0,4}\W?(?:resolved|solved|closed|fixed|invalid|dup|done)",
    r"(?:verified|validated) (?:the |as |this )?fix",
    r"fix (?:is |was |has been )?(?:verified|confirmed)",
    r"^(?:tested and )?(?:verified|validated)(?:\W*$|,| (?:on|in|with|using|as|and|working)\b)",
    rf"^verified (?:the |this |that (?:the )?)?{_CASE}",
)
# These are verdicts although they hold a "not".
_REFUSAL = any_of(
    r"(?:can ?not|can'?t|could ?n[o']t|unable to|n[o']t able to|no longer)(?: \w+){0,3}? "
    r"(?:reproduced?|replicated?|repro)\b",
    r"(?:not|no longer) reproduc[ai]ble|not an? (?:\w+ )?bug\b|not our bug",
    r"(?:won't|will not|not going to|no plans? to) (?:be )?(?:fix|implement|support|address)",
    r"no longer (?:supported|maintained|valid|relevant|an issue)",
    r"(?:is|are) not supported|(?:do not|don't) (?:plan|intend|support)",
    r"(?:can ?not|can't) be fixed",
    r"no (?:response|reply|further (?:response|information))\b",
)
_VERDICT = any_of(
    rf"duplicates (?:#?\d|\w+-\d|{_CASE})",
    r"(?:duplicate of|a duplicate|dupe?|duping|as (?:invalid|duplicate)|by design)\b",
    r"(?:is|is the|it's|that's) (?:an? )?(?:expected|intended|native|normal) behaviou?r",
    r"(?:works|working|worked) as (?:designed|intended|expected)|won'?t fix",
    r"(?:^|(?:is|was|are|were|been|now|(?<!you )have|has|ve|s|i|we|already|just|be) "
    r"(?:now |already )?)"
    r"(?:fixed|resolved|solved|corrected|refunded|approved|signed|cancell?ed|replaced|restored"
    r"|rejected|declined|adopted|credited|unlocked|booked)\b(?!-| (?:width|size|point|price|an? ))",
    r"we(?: have|'ve)? (?:agreed|decided)\b|fixed (?:in|with)\b|^done\b|(?:is|are) now done",
    r"(?:behoben|erledigt|gelöst|resuelto|arreglado|corregido|corrigé|réglé)\b",
    r"\w*(?:解決しました|已解决|已修复)",
)
_PROGRESS = re.compile(
    r"(?:^|\b(?:is|was|are|were|been|now|have|has|'ve|i|we|prs?|and|just) )"
    r"(?:merged|committed|pushed|released|deployed|shipped|implemented|applied|landed)\b"
    r"|\b(?:fr|cr|tests?|review) passed\b|\bpassed (?:fr|review)\b"
    r"|\b(?:i|we)(?:'ve| have) (?:now |just )?(?:done|added|changed|removed|updated|sent)\b"
)
_FIXED = any_of(r"(?:fixed|resolved|solved|corrected|behoben|resuelto|corrigé)\b")
_REASON = any_of(r"(?:as|because|since|due to|verified|invalid|duplicate|fix\w*)\b")
_WISHED = re.compile(
    r"\b(?:will|would|could|can|must|to|may|when|after|before|expected?|needs?|said|my)\b|'ll"
)


def firmness(sentence: str) -> int:
    """NONE for what is only hoped, denied or supposed, as in "if this is fixed"."""
    text = sentence.lower().replace("’", "'")
    if (found := _CLOSING.search(text)) and not UNSURE.search(_clause_up_to(text, found)):
        return CLOSING
    if (found := _REFUSAL.search(text)) and "if " not in _clause_up_to(text, found):
        return VERDICT
    for level, pattern in ((VERDICT, _VERDICT), (PROGRESS, _PROGRESS)):
        if found := pattern.search(text):
            before = _clause_up_to(text, found)
            if not (UNSURE.search(before) or _WISHED.search(before)):
                return level
    return NONE


def says_fixed(sentence: str) -> bool:
    return firmness(sentence) >= VERDICT and _FIXED.search(sentence.lower()) is not None


def gives_a_reason(sentence: str) -> bool:
    """Whether it tells how the matter ended, and not only that it did."""
    text = sentence.lower().replace("’", "'")
    return any(pattern.search(text) for pattern in (_REFUSAL, _VERDICT, _REASON))


def _clause_up_to(text: str, found: re.Match[str]) -> str:
    """A condition reaches over its comma, and a denial does not."""
    before = text[: found.start()]
    return (
        before
        if re.search(r"\b(?:if|unless)\b", before)
        else re.split(r"[,;]", text[: found.start() + 1])[-1]
    )
