"""What programs add below a message: "Sent from my phone", list footers and legal disclaimers."""

import re

from implicit_summ.text.history.headings import is_rule

_DEVICE = (
    r"(?:iphone|ipad|ipod|android|blackberry|samsung|galaxy|huawei|xperia|htc|nokia|pixel|windows"
    r"|outlook|yahoo|gmail|proton ?mail|airmail|mailbox|sparrow|k-9|(?:smart|cell ?)?phone|mobile?"
    r"|cell|tablet|mobilgerät|handy|móvil|celular|téléphone|telefon)"
)
_SENT_FROM = re.compile(
    r"[\[(*_]?(?:sent (?:from|via|with|using)|get(?= outlook for)|(?:gesendet )?von meinem"
    r"|diese nachricht wurde von|envoyé (?:de|depuis|à partir)|enviado (?:desde|do|de|a partir)"
    r"|inviato da\w*|(?:verzonden|verstuurd) (?:vanaf|met)|wysłan[eo] z|sendt fra|skickat från"
    r"|lähetetty|odesláno z|отправлено (?:с|из))"
    rf"(?: [\w&-]++){{0,3}} {_DEVICE}[^\s,<]*+(?: (?!(?:is|are|but|it|and|the)\b)[^\s,<]++){{0,5}}"
    r"(?: ?<[^<>]*+>|,? (?:please |so )?(?:excuse|pardon|forgive|sorry)\b.*)?",
    re.IGNORECASE,
)
_ADDED_LINE = re.compile(
    r"Get your FREE download of MSN Explorer at \S+"
    r"|(?:Virus-free|Libre de virus|Virenfrei)\. ?www.*"
    r"|(?:\w+ ){0,3}Outlook (?:for|para|für|pour|per|voor) (?:Android|iOS)(?: \w+)?(?: ?<[^<>]*>)"
    r"|(?:P |\W+)?(?i:please consider the environment before printing|antes de imprimir este"
    r"|bitte denken sie an die umwelt|pensez à l.environnement avant d.imprimer)[^.]{0,80}\W*"
)
# These count only below a separator: "To unsubscribe, ..." is also an answer in a helpdesk.
_LIST_FOOTER = re.compile(
    r"^(?:\S+(?: \S+){0,4} mailing list(?: -- .*)?$|to unsubscribe\b.*(?:@|http|:$|\n.*(?:@|http))"
    r"|you (?:received|are receiving) this (?:message |e-?mail )?because|do you yahoo!\?"
    r"|reply to this email directly|get your (?:free download of msn|private, free e-?mail)"
    r"|an? [\w -]{1,50} was scrubbed\.\.\.|your use of yahoo! groups)"
    r"|\A.{0,90}\b(?:msn|hotmail)\b.{0,90}\s?http://[\w.]*(?:msn|hotmail)\.com",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_FOOTER = 12

_NOTICE_START = re.compile(
    r"\W{0,80}+(?:(?:\w+ ){0,3}(?:notice|note|disclaimer|warning|caution|important"
    r"|confiden[tc]ial\w*|nota|aviso|advertencia|hinweis|avertissement)"
    r"\W*(?:$|[:.*-])|(?:this|the|any|if you) |diese |der inhalt |ce |cet |este |esta "
    r"|questo |la informaci|el contenido |el presente |les informations |as? informaç"
    r"|questa |le informazioni |dit |deze |de informatie |ta wiadomość|niniejsz)",
    re.IGNORECASE,
)
_LEGAL = re.compile(
    r"confiden[tc]|privileged|prohibited|unauthori[sz]ed|property of|sole use|solely|liability"
    r"|use only|intended (?:only|for|recipient)|disclos|disclaimer|virus"
    r"|notify (?:the sender|us)|delete"
    r"|vertraulich|nicht gestattet|interdit|prohibid|riservat|vertrouwelijk|poufn|uitsluitend"
    r"|privilegiad|privada|exclusiv[aeo]|divulga|autorizad"
)
# Only a disclaimer speaks to a reader whom the mail was not meant for.
_WRONG_READER = re.compile(
    r"intended\s+recipient|addressee|received?\s+(?:this|it)\b[^.]{0,50}(?:in\s+error|by\s+mistake)"
    r"|individual\s+or\s+entity|irrtümlich|richtige\s+adressat|par\s+erreur|destinataires?"
    r"|por\s+error|por\s+engano|per\s+errore|destinat[aá]ri|geadresseerde|adresat"
)
_WRONG_READER_CLUES = (
    *("recipient", "dressee", "adres", "erreur", "error", "mistake", "entity", "irrtüm"),
    *("destinat", "engano"),
)
_TITLES = ("notice", "disclaimer", "footer", "statement", "aviso", "legal", "hinweis")
# In characters, and in lines.
_SHORTEST_NOTICE, _LONGEST_NOTICE = 60, 60


def footer_start(texts: list[str], end: int) -> int:
    """Where the footer that ends the stripped lines `texts[:end]` begins; `end` if none does."""
    last = texts[end - 1]
    if len(last) < 120 and (_SENT_FROM.fullmatch(last) or _ADDED_LINE.fullmatch(last)):
        return end - 1
    return min(_list_footer(texts, end), _disclaimer(texts, end))


def _list_footer(texts: list[str], end: int) -> int:
    for line in range(end - 2, max(0, end - _LONGEST_FOOTER) - 1, -1):
        text = texts[line]
        if text and text[0] in "-_=*~—" and (is_rule(text) or " next part " in text):
            below = [text[:200] for text in texts[line + 1 : end] if text]
            return line if _LIST_FOOTER.search("\n".join(below[:3])) else end
    return end


def _disclaimer(texts: list[str], end: int) -> int:
    top = max(0, end - _LONGEST_NOTICE)
    start = bottom = end
    # Most mail stops here, which is several times quicker than the patterns.
    ending = " ".join(texts[top:end]).lower()
    if len(ending) < _SHORTEST_NOTICE or not any(map(ending.__contains__, _WRONG_READER_CLUES)):
        return end
    while bottom > top:
        first = bottom
        while first > top and texts[first - 1]:
            first -= 1
        paragraph = " ".join(texts[first:bottom]).lower()
        if paragraph and not is_rule(paragraph):
            if not (_LEGAL.search(paragraph) or _WRONG_READER.search(paragraph)):
                break
            opening = next(
                (i for i in range(first, bottom) if _opens_notice(texts, i, bottom)), None
            )
            if opening is not None:
                notice = " ".join(texts[opening:end]).lower()
                if _WRONG_READER.search(notice) and len(set(_LEGAL.findall(notice))) > 1:
                    start = opening
                    break
        bottom = first - 1
    # A title such as "Confidentiality Notice" may stand above it, as a paragraph of its own.
    if start < end:
        above = next((i for i in range(start - 1, max(0, start - 3) - 1, -1) if texts[i]), None)
        if above is not None and _is_title(texts[above]):
            return above
    return start


def _is_title(text: str) -> bool:
    words = text.strip("*-=_: ").lower().split()
    return 0 < len(words) <= 4 and words[-1] in _TITLES


def _opens_notice(texts: list[str], line: int, bottom: int) -> bool:
    """A notice begins a line, and is legal from its first sentence; the writer's prose is not."""
    if not _NOTICE_START.match(texts[line]):
        return False
    opening = " ".join(texts[line : min(bottom, line + 4)])[:400].lower()
    sentence = opening.partition(". ")[0]
    return bool(_LEGAL.search(sentence) or _WRONG_READER.search(sentence))
