"""Words that say how a matter ended. A message must tell that as a fact."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from implicit_summ.summaries.digest.acts import Act, act_of, any_of
from implicit_summ.summaries.written.check import wording
from implicit_summ.summaries.written.check.acts import is_question
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Passage


@dataclass(frozen=True, slots=True)
class _Outcome:
    claimed: re.Pattern[str]
    shown: re.Pattern[str]


def _outcome(words: str, also: str = "(?!)") -> _Outcome:
    """`also` are further ways in which a message may tell it."""
    claimed = rf"(?<![a-z])(?:{words})(?![a-z])"
    return _Outcome(re.compile(claimed), re.compile(rf"{claimed}|(?<![a-z])(?:{also})"))


_FIXED = _outcome(
    r"fixed|resolved|solved|corrected|repaired|sorted(?= out|\W*$)|solucion(?:ad[oa]|ó)|resuelt[oa]"
    r"|resolvió|arreglad[oa]|corregid[oa]|reparad[oa]|behoben|gelöst|repariert|résolu|corrigé"
    r"|réparée?|解决了|已解决|已修复",
    r"works\b|worked|(?:is|are|'s|now) working|did the trick|all (?:good|set)|is gone"
    r"|back (?:up|to)|fixes|solves|funciona|funktioniert|fonctionne|可以\w{0,4}了",
)
_SENT = _outcome(
    r"shipped|dispatched|sent|forwarded|attached|enviad[oa]|envió|verschickt|envoyé",
    r"here (?:is|are)|on (?:its|the) way|enclosed|went out|emailed|left|adjunt",
)
_ARRIVED = _outcome(
    r"delivered|arrived|received|entregad[oa]|geliefert|livré",
    r"got\b|came\b|turned up|thanks? (?:you )?for|recibi|lleg",
)
_OUTCOMES = (
    _FIXED,
    _SENT,
    _ARRIVED,
    _outcome(
        r"refunded|reimbursed|credited|(?:issued|processed|received|got) (?:\w+ ){1,2}refund"
        r"|refund (?:was|has been) (?:issued|processed)|reembols(?:ad[oa]|ó)|erstattet|remboursé"
        r"|已退款",
        r"(?:issued|processed|sent|made|got|received)\b.{0,30}(?:refund|money)|devuelto"
        r"|(?:refund|money)\b.{0,40}(?:issued|processed|sent|arrived|through|on its way)",
    ),
    _outcome(
        r"approved|granted|authori[sz]ed|signed off|aprobad[oa]|aprobó|genehmigt|approuvé"
        r"|已批准",
        r"(?:i|we) (?:approve|accept|agree)|accepted|go ahead|fine (?:by|with)",
    ),
    _outcome(
        r"rejected|declined|denied|turned down|rechazad[oa]|abgelehnt|refusé",
        r"(?:can|will|could) not|unable|not (?:able|possible)|refuse|(?:i|we) (?:reject|decline)",
    ),
    _outcome(
        r"cancell?ed|called off|cancelad[oa]|canceló|storniert|abgesagt|annulé|已取消",
        r"(?:am|are|m|re) cancell?ing|(?:is|are) off|no (?:meeting|call)|will not (?:meet|be)",
    ),
    _outcome(r"replaced|exchanged|swapped|ersetzt"),
    _outcome(r"paid|pagad[oa]|bezahlt|payé", r"bought|purchased|charged|payment"),
    _outcome(r"signed(?! (?:up|in|out|off))|firmad[oa]|unterschrieben|signé"),
    _outcome(r"escalated", r"passed|forwarded|reported|logged|raised|escalating"),
    _outcome(r"merged|released|deployed|rolled out", r"is (?:now )?(?:out|live|available)"),
    _outcome(r"booked|reserved", r"(?:my|our) (?:booking|reservation)"),
    _outcome(r"closed|cerrad[oa]|geschlossen", r"closing"),
)
_NOT_YET = re.compile(
    r"\b(?:not|no|never|if|unless|whether|until|once|when|before|hope\w*|will|would|could|can|may"
    r"|might|must|should|needs?|wants?|wanted|please|be|being|get|getting|like|wait\w*|supposed"
    r"|expect\w*|si|será|cuando|nicht|wenn|ob|pas)\b|'ll"
)
_STILL_BROKEN = any_of(r"still|again|same|not (?:fix|work|help|solv|resolv)|sigue|noch")
_CLAUSE = re.compile(r"[,;:] |\b(?:but|and|so|because)\b")
_CONDITION = re.compile(r"\W*(?:if|once|when)\b")
# As in "a fixed width" or "the attached file".
_BEFORE_A_NOUN = re.compile(r"\b(?:an?|the|of|his|her|their|with) $")


def outcomes_of(
    claim: Claim, own: Sequence[Passage], others: Sequence[Passage]
) -> Iterator[tuple[str, Passage | None]]:
    """Each word for something done, with the sentence that shows it.

    There is none if the messages at most ask for it, promise it or deny it.
    """
    text = wording.spelled_out(claim.text)
    for outcome in () if is_question(text) else _OUTCOMES:
        done = _told(outcome.claimed, text)
        if done is None or _BEFORE_A_NOUN.search(text, 0, done.start()):
            continue
        if outcome in (_SENT, _ARRIVED) and not _in_doubt(done[0], claim, own):
            continue
        proofs = [each for each in own if _proves(outcome, each)]
        if outcome is _FIXED and not claim.is_speech:
            proofs = [each for each in proofs if not _is_undone(each, [*own, *others])]
        yield done[0], max(proofs, key=claim.shared_with, default=None)


def _told(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Where the text says that it happened, and does not only hope, ask or deny it."""
    for found in pattern.finditer(text):
        before = text[: found.start()]
        clause = before if _CONDITION.match(before) else _CLAUSE.split(before)[-1]
        if not _NOT_YET.search(" ".join(clause.split()[-8:])):
            return found
    return None


def _in_doubt(word: str, claim: Claim, passages: Sequence[Passage]) -> bool:
    """Sending and receiving are told in too many ways to ask for one, unless the word comes up."""
    root = "send" if word == "sent" else word[:5]
    comes_up = any(root in each.text.lower() for each in passages)
    return word in ("shipped", "delivered") or (comes_up and not claim.is_speech)


def _proves(outcome: _Outcome, passage: Passage) -> bool:
    text = wording.spelled_out(passage.text)
    confirms = outcome is _FIXED and _act(passage) is Act.CONFIRM
    return not is_question(text) and (confirms or _told(outcome.shown, text) is not None)


def _is_undone(proof: Passage, passages: Sequence[Passage]) -> bool:
    """Whether a later message says that what was called fixed is not."""
    later = (each for each in passages if each.source.place > proof.source.place)
    return any(
        _STILL_BROKEN.search(wording.spelled_out(each.text)) and _act(each) is Act.COMPLAIN
        for each in later
    )


def _act(passage: Passage) -> Act:
    return act_of(passage.text, passage.source.english)
