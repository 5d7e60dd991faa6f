"""Words that say what someone did or how a matter ended, and what a message must show for them."""

import re
from collections.abc import Iterator, Sequence

from implicit_summ.summaries.digest.acts import Act, act_of, any_of
from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Passage, Source

_ASKS = any_of(
    r"(?:please|pls|kindly|wonder\w*|let (?:me|us) know|any(?:one|body)|need|like to|want|dm"
    r"|help|(?:send|tell|give) (?:me|us)|(?:can|could|would) (?:you|we|i)|why|how|por favor|bitte)\b",
    r"\w*\W{0,3}[?？]",
)
# A claim with one of the first words needs one of the second in its speaker's messages.
_SHOWN_BY = [
    (
        any_of(r"(?:agree[sd]?|concurs|approves|accepts|endorses)\b", r"de acuerdo|stimmt zu|同意"),
        any_of(
            r"(?<!not )(?:agree|concur|accept|approv|support|second|favou?r|endors|like (?:it|th)"
            r"|(?:yes|yep|yeah|ok|okay|right|true|correct|indeed|exactly|sure|fine|good|great|too"
            r"|also|same|deal|absolutely|definitely|vale|sí|ja|oui)\b|makes? sense|works? for"
            r"|go ahead|will do|reasonable|happy|let's|lgtm|de acuerdo|perfect|einverstanden)",
            r"(?:no|not (?:\w+ ){1,2}?)(?:objection|problem)|(?<=\+)1|\w*(?:同意|赞成|没错|好的|可以)",
        ),
    ),
    (
        any_of(r"(?:disagree[sd]?|objects(?= to)|opposes|refuse[sd])\b"),
        any_of(
            r"(?:not?|never|but|however|wrong|against|rather|instead)\b|disagree|object|oppos|refus"
        ),
    ),
    (
        any_of(r"thank(?:s|ed)\b(?! to)|agradec|bedankt|remercie"),
        any_of(r"thank|thx|tnx|cheers|appreciat|grateful|gracias|agradec|danke?|merci|\w*谢"),
    ),
    (
        any_of(r"apolog|disculpa|entschuldigt"),
        any_of(r"sorry|apolog|regret|my bad|forgive|sient|sentimos|disculp|perd[oó]n|lament|leid"),
    ),
]
# Each line has the ways to say that one thing was done.
_OUTCOMES = [
    any_of(words)
    for words in (
        r"(?:fixed|resolved|solved|corrected|repaired|sorted|solucion(?:ad[oa]|ó)|resuelt[oa]"
        r"|resolvió|arreglad[oa]|corregid[oa]|behoben|gelöst|résolu|corrigé)\b|\w*(?:解决了|已解决|已修复)",
        r"(?:refunded|reimbursed|credited|reembols(?:ad[oa]|ó)|erstattet|remboursé)\b|\w*已退款",
        r"(?:approved|granted|authori[sz]ed|accepted|signed off|aprobad[oa]|aprobó|genehmigt"
        r"|approuvé)\b|\w*已批准",
        r"(?:rejected|declined|denied|refused|turned down|rechazad[oa]|abgelehnt|refusé)\b",
        r"(?:cancell?ed|called off|cancelad[oa]|canceló|storniert|abgesagt|annulé)\b|\w*已取消",
        r"(?:shipped|dispatched|sent|forwarded|attached|enviad[oa]|envió|verschickt|envoyé)\b",
        r"(?:delivered|arrived|received|entregad[oa]|geliefert|livré)\b",
        r"(?:replaced|exchanged|swapped|ersetzt)\b",
        r"(?:paid|pagad[oa]|bezahlt|payé)\b",
        r"(?:signed(?! (?:up|in|out|off))|firmad[oa]|unterschrieben|signé)\b",
        r"(?:escalated|passed (?:\w+ )?(?:on|to|along)|forwarded)\b",
        r"(?:merged|released|deployed|rolled out)\b",
        r"(?:booked|reserved)\b",
        r"(?:closed|cerrad[oa]|geschlossen)\b",
    )
]
_FIXED = _OUTCOMES[0]
_WORKS = any_of(
    r"works\b|worked|(?:is|are|'s|now) working|did the trick|all (?:good|set)|is gone|back (?:up|to)"
    r"|fixes|solves|funciona|funktioniert|fonctionne"
)
_NOT_YET = re.compile(
    r"\b(?:not|no|never|if|unless|whether|until|once|when|before|hope\w*|will|would|could|can|may"
    r"|might|must|should|needs?|wants?|wanted|please|be|being|get|getting|like|wait\w*|supposed"
    r"|expect\w*|si|será|cuando|nicht|wenn|ob|pas)\b|'ll"
)
_STILL_BROKEN = any_of(r"still|again|same|not (?:fix|work|help|solv|resolv)|sigue|noch")
_CLAUSE = re.compile(r"[,;:] |\b(?:but|and|so|because)\b")
_SILENCE = re.compile(
    r"(?:,? (?:and|but))?(?: (?:has|have|did))?(?:n['’]t| not| never| ?\b[Nn]o(?:body| one))"
    r" (?:yet |has |have )*(?:(?P<gave>replied|responded|answered"
    r"|reply|respond|answer|sent (?:them|it))|had|got|received|heard)(?: (?:them|it|back|yet|since"
    r"|an?|any|reply|answer|response|so far))*\W*$"
)


def asks(passage: Passage) -> bool:
    return _ASKS.search(passage.text.lower()) is not None


def showing(claim: Claim, passages: Sequence[Passage]) -> list[Passage] | None:
    """Those that show the speaker's agreement, thanks or apology. None where none is claimed."""
    if claim.subject is None or claim.is_owned:
        return None
    opening = " ".join(wording.spelled_out(claim.rest).split()[:3])
    for claimed, shown in _SHOWN_BY:
        if (found := claimed.search(opening)) and not _NOT_YET.search(opening, 0, found.start()):
            return [each for each in passages if _shows(shown, each, claimed is _SHOWN_BY[0][0])]
    return None


def _shows(shown: re.Pattern[str], passage: Passage, agreement: bool) -> bool:
    text = wording.spelled_out(passage.text)
    return shown.search(text) is not None and not (agreement and _is_question(text))


def outcomes_of(
    claim: Claim, passages: Sequence[Passage], others: Sequence[Passage]
) -> Iterator[tuple[str, Passage | None]]:
    """Each word for something done, with the sentence that shows it.

    There is none if the messages at most ask for it, promise it or deny it.
    """
    text = wording.spelled_out(claim.text)
    for outcome in () if _is_question(text) else _OUTCOMES:
        if (done := _told(outcome, text)) is None or not _is_predicate(text, done):
            continue
        if outcome is not _FIXED and not _concerns(outcome, claim, passages, done[0]):
            continue
        proofs = [each for each in passages if _proves(outcome, each)]
        if not proofs or (
            outcome is _FIXED and _is_undone(claim, proofs[-1], [*passages, *others])
        ):
            yield done[0], None
        else:
            yield done[0], max(proofs, key=lambda p: len(p.reading.stems & claim.reading.stems))


def silence_in(claim: Claim, sources: Sequence[Source]) -> int:
    """The length of an ending like "has not replied", if the last message bears that out."""
    if not (silence := _SILENCE.search(claim.text)):
        return 0
    last = sources[-1]
    by_subject = claim.subject is not None and last.place in claim.subject.places
    fits = claim.subject is None or by_subject != bool(silence["gave"])
    return len(silence[0]) if fits and any(map(asks, last.passages)) else 0


def _told(outcome: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Where the text says that it happened, and does not only hope, ask or deny it."""
    for found in outcome.finditer(text):
        before = text[: found.start()]
        clause = before if re.match(r"\W*(?:if|once|when)\b", before) else _CLAUSE.split(before)[-1]
        if not _NOT_YET.search(" ".join(clause.split()[-8:])):
            return found
    return None


def _is_predicate(text: str, found: re.Match[str]) -> bool:
    """Not so in "a fixed width" or "the attached file"."""
    return re.search(r"\b(?:an?|the|of|his|her|their|with) $", text[: found.start()]) is None


def _concerns(
    outcome: re.Pattern[str], claim: Claim, passages: Sequence[Passage], word: str
) -> bool:
    """Sending and receiving are told in too many ways to ask for one, unless they are in doubt."""
    if outcome not in _OUTCOMES[5:7] or word in ("shipped", "delivered"):
        return True
    root = {"sent": "send"}.get(word, word[:5])
    return not claim.is_speech and any(root in each.text.lower() for each in passages)


def _proves(outcome: re.Pattern[str], passage: Passage) -> bool:
    text = wording.spelled_out(passage.text)
    if _is_question(text):
        return False
    if outcome is _FIXED and (_told(_WORKS, text) or _act(passage) is Act.CONFIRM):
        return True
    return any(_told(way, text) for way in (outcome, *_ALSO.get(outcome, ())))


_ALSO = {
    _OUTCOMES[1]: [
        any_of(
            r"(?:issued|processed|sent|made|got|received)\b.{0,30}(?:refund|money)",
            r"refund\b.{0,40}(?:issued|processed|sent|arrived|through|on its way)",
        )
    ],
    _OUTCOMES[2]: [any_of(r"(?:i|we) (?:approve|accept|agree)|go ahead|approval|fine (?:by|with)")],
    _OUTCOMES[3]: [any_of(r"(?:can|will|could) not|unable|not (?:able|possible)|(?:i|we) reject")],
    _OUTCOMES[5]: [any_of(r"here (?:is|are)|on (?:its|the) way|enclosed|went out|emailed|left")],
    _OUTCOMES[6]: [any_of(r"got\b|came\b|turned up|thanks? (?:you )?for")],
    _OUTCOMES[4]: [
        any_of(
            r"(?:am|are|'m|'re) cancell?ing|(?:is|are) off|no (?:meeting|call)|will not (?:meet|be)"
        )
    ],
    _OUTCOMES[8]: [any_of(r"bought|purchased|charged|payment")],
    _OUTCOMES[10]: [any_of(r"reported|shared|logged|raised|fed|sent")],
    _OUTCOMES[13]: [any_of(r"closing")],
}


def _is_undone(claim: Claim, proof: Passage, passages: Sequence[Passage]) -> bool:
    """Someone called it fixed, and a later message says that it is not."""
    later = (each for each in passages if each.source.place > proof.source.place)
    return not claim.is_speech and any(
        _act(each) is Act.COMPLAIN and _STILL_BROKEN.search(wording.spelled_out(each.text))
        for each in later
    )


def _act(passage: Passage) -> Act:
    return act_of(passage.text, passage.source.english)


def _is_question(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))
