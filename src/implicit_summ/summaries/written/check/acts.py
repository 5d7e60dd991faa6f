"""Asking, agreeing, thanking and keeping silent: what a message must show for each."""

import re
from collections.abc import Sequence

from implicit_summ.summaries.digest.acts import any_of
from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Passage, Source

_ASKS = any_of(
    r"(?:please|pls|kindly|wonder\w*|let (?:me|us) know|any(?:one|body)|need|like to|want|dm|help"
    r"|(?:send|tell|give) (?:me|us)|(?:can|could|would) (?:you|we|i)|why|how|por favor|bitte)\b",
    r"\w*(?:\W{0,3}[?？]|请)",
)
_GOOD = r"(?:ok|okay|right|true|correct|fine|good|great|reasonable|perfect|excellent|fair|happy)"
_AGREES = any_of(
    r"(?:agree[sd]?|concurs|approves|accepts|endorses)\b|de acuerdo|stimmt zu", r"同意"
)
_AGREEMENT = any_of(
    r"(?:agree|concur|accept|approv|favou?r|endors|makes? sense|works? for|go ahead|will do|let's)",
    r"(?:i|we)(?:'d| would| \w+ly| also| too)? (?:support|second|like|love|vote|think so)\b",
    r"(?:yes|yep|yeah|indeed|exactly|absolutely|definitely|me too|lgtm|vale|sí|ja|oui)\b",
    rf"^(?:sure|deal|same|{_GOOD})\b|{_GOOD} (?:idea|point|plan|catch|suggestion|by|with|to me)",
    rf"(?:is|are|am|s|re|m|be|sounds?|looks?|seems?) (?:\w+ly |quite |very |all )?{_GOOD}\b",
    r"(?:no|not (?:\w+ ){1,2}?) ?(?:objection|problem)|(?<=\+)1",
    r"de acuerdo|perfecto|einverstanden|d'accord|\w*(?:同意|赞成|没错|好的|可以)",
)
# A claim with one of the first words needs one of the second in its speaker's messages.
_SHOWN_BY = {
    _AGREES: _AGREEMENT,
    any_of(r"(?:disagree[sd]?|objects(?= to)|opposes|refuse[sd])\b"): any_of(
        r"(?:not?|never|but|however|wrong|against|rather|instead|too)\b|disagree|object|oppos|refus"
    ),
    any_of(r"thank(?:s|ed)\b(?! to\b)|agradec|bedankt|remercie"): any_of(
        r"thank|thx|tnx|cheers|appreciat|grateful|gracias|agradec|dank|merci|\w*谢"
    ),
    any_of(r"apolog|disculpa|entschuldigt"): any_of(
        r"sorry|apolog|regret|my bad|forgive|sient|sentimos|disculp|perd[oó]n|lament|leid|désol",
        r"entschuldig|\w*(?:抱歉|对不起)",
    ),
}
_DOUBT = re.compile(r"\b(?:not|never|if|whether|unless|no|nicht|pas)\b|不")
_SILENCE = re.compile(
    r"(?:,? (?:and|but))?(?: (?:has|have|did))?(?:n['’]t| not| never| ?\b[Nn]o(?:body| one))"
    r" (?:yet |has |have )*(?:(?P<gave>replied|responded|answered|reply|respond|answer"
    r"|sent (?:them|it))|had|got|received|heard)"
    r"(?: (?:them|it|back|yet|since|an?|any|reply|answer|response|so far))*\W*$"
)
_NO_ANSWER = any_of(
    r"(?:not?|never|nobody) (?:\w+ ){0,2}(?:repl|respon|answer|hear|receiv|got|had|sen)|waiting"
)
_ONLY_ASKS = re.compile(r"^\W*(?:please|kindly|if)\b|[?？]\W*$", re.IGNORECASE)


def asks(passage: Passage) -> bool:
    return _ASKS.search(passage.text.lower()) is not None


def is_question(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))


def takes_a_wish_for_a_fact(claim: Claim, passages: Sequence[Passage]) -> bool:
    """Whether it states outright what these sentences only ask, beg or suppose."""
    reports = any(term.word in wording.SPEECH or term.supposed for term in claim.reading.terms)
    if claim.subject or reports or _ONLY_ASKS.search(claim.text):
        return False
    return all(_ONLY_ASKS.search(each.text) for each in passages)


def showing(claim: Claim, passages: Sequence[Passage]) -> list[Passage] | None:
    """Those that show the speaker's agreement, thanks or apology. None where none is claimed."""
    if claim.subject is None or claim.is_owned:
        return None
    opening = " ".join(wording.spelled_out(claim.rest).split()[:3])
    for claimed, shown in _SHOWN_BY.items():
        if (found := claimed.search(opening)) and not _DOUBT.search(opening, 0, found.start()):
            if claimed is _AGREES:
                return list(filter(_agrees, passages))
            return [each for each in passages if shown.search(wording.spelled_out(each.text))]
    return None


def silence_in(claim: Claim, sources: Sequence[Source]) -> int:
    """The length of an ending like "has not replied", if the last message bears that out."""
    if not (silence := _SILENCE.search(claim.text)):
        return 0
    last = sources[-1]
    by_subject = claim.subject is not None and last.place in claim.subject.places
    fits = claim.subject is None or by_subject != bool(silence["gave"])
    return len(silence[0]) if fits and any(map(asks, last.passages)) else 0


def claims_silence(claim: Claim) -> bool:
    return _SILENCE.search(claim.text) is not None


def tells_of_silence(passage: Passage) -> bool:
    return _NO_ANSWER.search(wording.spelled_out(passage.text)) is not None


def _agrees(passage: Passage) -> bool:
    text = wording.spelled_out(passage.text).strip()
    return not is_question(text) and any(
        not _DOUBT.search(text[: found.start()].rpartition(",")[2][-30:])
        for found in _AGREEMENT.finditer(text)
    )
