"""The lines, such as "-----Original Message-----", that announce a quoted or forwarded mail."""

import re

from implicit_summ.text.history.headings import LONGEST_LINE, Heading

_BANNER = re.compile(
    r"\*?[-_=]{2,}+ *+(?:(?P<forward>forwarded|weitergeleitete nachricht|message transféré"
    r"|mensaje reenviado|mensagem encaminhada|messaggio inoltrato|doorgestuurd bericht"
    r"|wiadomość przekazana|przekazana wiadomość|vidarebefordrat|videresendt|пересылаемое"
    r"|転送(?:された)?メッセージ|转发的?邮件|轉寄的?郵件|전달된 메시지"
    r"|inline attachment follows|begin forwarded|original appointment)"
    r"|original ?(?:message|mail|e-?mail|text|nachricht|meddelande)|reply (?:separator|message)"
    r"|ursprüngliche (?:nachricht|mail)|original-nachricht|message d.origine"
    r"|(?:message|mail) original"
    r"|mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht"
    r"|origineel bericht|oryginalna wiadomość|wiadomość oryginalna|ursprungligt meddelande"
    r"|opprinnelig melding|oprindelig meddelelse|alkuperäinen viesti|původní (?:zpráva|e-mail)"
    r"|исходное сообщение|原始邮件|原始郵件|元のメッセージ|オリジナルメッセージ|원본 메시지)",
    re.IGNORECASE,
)
_FORWARD_LINES = frozenset(
    {
        "begin forwarded message:",
        "anfang der weitergeleiteten nachricht:",
        "début du message réexpédié :",
        "début du message transféré :",
        "inicio del mensaje reenviado:",
        "início da mensagem encaminhada:",
        "inizio messaggio inoltrato:",
        "begin doorgestuurd bericht:",
        "転送されたメッセージ:",
        "początek przekazywanej wiadomości:",
    }
)

# A helpdesk puts this first in its mail, so in a reply it is where the history starts.
_REPLY_ABOVE = re.compile(
    r"(?:please )?(?:(?:type|write|enter|add) (?:your )?(?:reply |response |comments? )?"
    r"|reply |respond )(?:only )?above this line(?: to [\w ]{1,40})?\W*"
    r"|[-_=*#—\[<]++[\w ,'’#-]{0,60}(?:above this line|(?:oberhalb|über) dieser (?:zeile|linie)"
    r"|au-dessus de cette ligne|(?:encima|arriba) de esta línea|acima desta linha"
    r"|sopra (?:a |di )?questa (?:linea|riga)|boven deze (?:lijn|regel))[\w .]{0,40}[-_=*#—\]>]++",
    re.IGNORECASE,
)


def banner_at(texts: list[str], line: int) -> Heading | None:
    """A line such as "-----Original Message-----" or "Begin forwarded message:"."""
    text = texts[line]
    if text[-1] == ":" and text.lower().replace("\xa0", " ") in _FORWARD_LINES:
        return Heading(line, line + 1, "banner", forwarded=True)
    if text[0].isalnum() and "his line" not in text:
        return None
    match = _BANNER.match(text)
    if not match:
        framed = text[-1] in "-_=*#—]>" and " " in text
        above = (framed or "his line" in text) and _REPLY_ABOVE.fullmatch(text[:LONGEST_LINE])
        return Heading(line, line + 1, "attribution") if above else None
    end = line + 1
    if not text.endswith(("--", "--*", "__", "==")):
        # Lotus Notes wraps "Forwarded by ..." before its closing dashes.
        ends = [
            i + 1 for i in range(end, min(end + 2, len(texts))) if texts[i].endswith(("--", "__"))
        ]
        if ends and texts[end]:
            end = ends[0]
        elif not text.startswith("----"):
            return None
    return Heading(line, end, "banner", forwarded=bool(match["forward"]))
