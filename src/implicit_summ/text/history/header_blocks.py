"""The From, To and Subject blocks that Outlook, Lotus Notes and others put above a quoted mail."""

import re

from implicit_summ.text.history.headings import ADDRESS, CLOCK, Heading, is_rule, text_above
from implicit_summ.text.history.lotus_notes import sender_above, without_time

_LABELS = {
    "from": "from|author|von|de|da|van|od|fra|från|frá|lähettäjä|feladó|de la|kimden|от|від|από"
    "|发件人|寄件者|差出人|送信者|보낸 사람",
    "to": "to|an|à|a|para|aan|do|til|till|komu|vastaanottaja|címzett|către|kime|кому|προς"
    "|收件人|收件者|宛先|받는 사람",
    "subject": "subject|subj|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|temat|emne|ämne"
    "|aihe|předmět|predmet|tárgy|subiect|konu|тема|θέμα|主题|主旨|件名|제목",
    "date": "sent|date|gesendet|datum|envoyé|envoyé le|enviado|enviado el|enviada|enviada em|fecha"
    "|data|inviato|verzonden|wysłano|wysłane|sendt|dato|skickat|lähetetty|odesláno|elküldve|trimis"
    "|tarih|отправлено|дата|надіслано|στάλθηκε"
    "|发送时间|日期|寄件日期|送信日時|日付|日時|보낸 날짜",
    "cc": "cc|bcc|kopie|kopia|kopi|copie|dw|копия|抄送",
    "other": "reply-to|reply to|antwort an|répondre à|risposta|responder a|sent by|importance"
    "|sensitivity|priority|attachments|organization|newsgroups|sender|received|return-path"
    "|message-id|in-reply-to|references|mime-version|content-type|content-transfer-encoding"
    "|content-disposition|x-mailer",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split("|")}
_LONGEST_LABEL = 30

_RECIPIENTS = re.compile(r"[@;,/<>]")
_MEMO = re.compile(r"\b(?:memo|memorandum)\b", re.IGNORECASE)


def field_of(text: str) -> tuple[str, str] | None:
    """The kind and value of a header line, in any of the languages."""
    colon = text.find(":", 0, _LONGEST_LABEL)
    if colon < 0:
        colon = text.find("：", 0, _LONGEST_LABEL)
    # Gmail renders Outlook's bold labels as *From:*.
    kind = _KINDS.get(text[:colon].strip("* \xa0").lower()) if colon > 0 else None
    return (kind, text[colon + 1 :].lstrip("*").strip()) if kind else None


def recipients(block: list[str]) -> list[str]:
    """The first few people on a header's "To:" line."""
    fields = filter(None, map(field_of, block))
    return next((value for kind, value in fields if kind == "to"), "")[:200].split(";")[:3]


def fields_at(
    texts: list[str], line: int, floor: int, bannered: bool
) -> tuple[Heading | None, int]:
    """The header block whose first field is on `line`, if it is one, and where its fields end."""
    fields, end = _read_fields(texts, line)
    start, author = line, without_time(fields.get("from", ""))
    if "to" in fields and not author:
        start, author = sender_above(texts, line, floor)
    if not (bannered or _is_mail(texts, start, end, fields, author)):
        return None, end
    above = text_above(texts, start, floor)
    if above is not None and is_rule(texts[above]):
        start = above
    return Heading(start, end, "fields", author.strip(), fields.get("subject", "")), end


def _read_fields(texts: list[str], start: int) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    kind, end, blanks, wrapped = "", start, 0, 0
    for line in range(start, len(texts)):
        text = texts[line]
        addressed = "from" in fields or "to" in fields
        complete = addressed and "subject" in fields
        if not text:
            blanks += 1
            if complete or not addressed or blanks > 3:
                break
        elif field := field_of(text):
            if field[0] in fields and field[0] in ("from", "subject"):
                break
            if wrapped and kind in ("from", "subject"):
                fields[kind] = " ".join([fields[kind], *filter(None, texts[end:line])])
            kind, end, blanks, wrapped = field[0], line + 1, 0, 0
            fields.setdefault(*field)
        elif text.startswith("Please respond to") and not complete:
            end = line + 1
        else:
            wrapped += 1
            listing = kind in ("to", "cc") and _RECIPIENTS.search(text)
            if blanks or (wrapped > 2 and not listing and not _RECIPIENTS.search(texts[line - 1])):
                break
    # The last field may be wrapped too: a full line, then one more before the empty line.
    alone = end + 1 < len(texts) and texts[end] and not texts[end + 1]
    if alone and 60 < len(texts[end - 1]) < 80 and not texts[end].endswith((",", ":")):
        fields[kind] += " " + texts[end]
        end += 1
    return fields, end


def _is_mail(texts: list[str], start: int, end: int, fields: dict[str, str], author: str) -> bool:
    """Tell a mail's header from a memo, a form or an itinerary, which use the same labels."""
    if not (author or "to" in fields):
        return False
    block = "\n".join(texts[start:end])
    if "subject" not in fields:
        sent = ADDRESS.search(author) or ("Sent:" in block and "to" in fields)
        return bool(author and sent and CLOCK.search(fields.get("date", "")))
    if not author:
        return "cc" in fields and bool(ADDRESS.search(block))
    if ADDRESS.search(block) or CLOCK.search(block):
        return True
    above = text_above(texts, start, 0, reach=8)
    memo = above is None or _MEMO.search(texts[above]) or texts[start][:2].isupper()
    return not memo and ("to" in fields or "date" in fields)
