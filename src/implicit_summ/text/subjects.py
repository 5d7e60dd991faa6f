"""What a mail client, a list or a program put into a subject."""

import re

# A list's or a helpdesk's tag, or a filter's mark on mail from outside.
_TAG = r"(?:\[[^\]]{1,60}\]|(?-i:EXT(?:ERNAL|ERN)?): )"
_COUNTER = r"\s?(?:\[\d+\]|\(\d+\))?\s?[:：]"
# Italian Outlook writes "R:" and "I:", always as capitals and with a space, unlike "R::" or "I:\".
_REPLY_MARK = (
    r"(?:re|aw|sv|antw|antwort|odp|rif|res|réf?|vs|vá|ynt|atb|bls|απ|σχετ|отв|ответ|відп|השב|رد"
    rf"|回复|答复|回覆|答覆|返信|회신|답장|(?-i:R)(?=: )){_COUNTER}"
)
_FORWARD_MARK = (
    r"(?:fwd?|wg|tr|enc|pd|vb|vl|rv|doorst|továbbítás|[iİ]lt|πρθ|пересл|הועבר"
    rf"|转发|轉寄|轉發|転送|전달|(?-i:I)(?=: )){_COUNTER}"
)
_TAGS = rf"\s*(?:{_TAG}\s*){{0,3}}"

_REPLY = re.compile(_TAGS + _REPLY_MARK, re.IGNORECASE)
_FORWARD = re.compile(rf"{_TAGS}\[?{_FORWARD_MARK}|.*\(fwd\)\s*$", re.IGNORECASE)
_LEADING_TAGS = re.compile(_TAGS)
_ALL_MARKS = re.compile(rf"(?:\s*(?:{_TAG}|{_REPLY_MARK}|{_FORWARD_MARK})){{0,20}}", re.IGNORECASE)
_REPLY_MARKS = re.compile(rf"(?:{_TAGS}(?:{_REPLY_MARK}|{_FORWARD_MARK})){{0,20}}", re.IGNORECASE)
_AUTOMATIC = re.compile(
    _TAGS + r"(?:(?:automatic reply|auto[- ]?reply|out of office auto[- ]?reply|undeliverable"
    r"|undelivered mail returned|returned mail|delivery status notification|mail delivery failed"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática)"
    r"(?:\s*(?:[:(]|$)| to sender)"
    r"|(?:out of office|accepted|tentative|not read|(?:updated )?invitation):"
    r"|.{1,60} digest, vol \d)",
    re.IGNORECASE,
)


def is_reply(subject: str) -> bool:
    return bool(_REPLY.match(subject))


def is_forward(subject: str) -> bool:
    return bool(_FORWARD.match(subject))


def is_automatic(subject: str) -> bool:
    """A bounce, an absence note, a calendar's answer or a list's digest."""
    return bool(_AUTOMATIC.match(subject))


def without_list_tags(subject: str) -> str:
    return _LEADING_TAGS.sub("", subject, count=1)


def without_marks(subject: str) -> str:
    """With no "Re:" or "Fwd:", and none of the tags before the last of them."""
    return _REPLY_MARKS.sub("", subject, count=1).strip()


def base_subject(subject: str) -> str:
    """What all mails of a thread have in common: no marks, no tags, no case and no spacing."""
    return "".join(_ALL_MARKS.sub("", subject, count=1).casefold().split())
