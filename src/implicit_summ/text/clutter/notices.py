"""What filters, archives and signing programs write into a message, above or amid its text."""

import re
from collections.abc import Callable
from itertools import chain, pairwise

from implicit_summ.text.clutter.links import plain_links
from implicit_summ.text.clutter.meetings import may_hold_meeting, without_meetings
from implicit_summ.text.fences import fenced_spans

_SIGNED = re.compile(
    r"^-----BEGIN PGP SIGNED MESSAGE-----[ \r]*\n(?:\w{1,20}: .*\n)*+", re.MULTILINE
)
_ARMOUR = re.compile(
    r"^(?:- )?-----BEGIN PGP (?:SIGNATURE|MESSAGE|PUBLIC KEY BLOCK)-----[ \r]*\n"
    r"(?:(?:\w{1,20}: .*+|[\w+/=]*+[ \r]*+)\n)*+(?:(?:- )?-----END PGP [A-Z ]{1,20}-----)?",
    re.MULTILINE,
)
_DASH_ESCAPE = re.compile(r"^- (?=-|From )", re.MULTILINE)

# Pipermail's note is known by its form, whatever the language: a rule, a line that ends in dots,
# a few fields, and the link to the attachment.
_SCRUBBED = re.compile(
    r"^(?:-{5,20} [^\n-]{2,40} -{5,20} *\n)?.{5,120}(?:\.\.\.|…) *\n"
    r"(?:[^\n:]{1,20}: ?.{0,200}\n){0,5}(?i:url) ?: ?<?https?://\S{1,200}/attachments/\d{8}/\S*",
    re.MULTILINE,
)
_PART_REMOVED = re.compile(
    r"\[\[(?:[^\[\]\n]{0,30} HTML[^\[\]\n]{0,30}|alternative \w+ version deleted"
    r"|elided \w+ spam)\]\]|\[Non-text portions of this message have been removed\]"
)

# Some list archives leave this header at the top of the text.
_STRAY_COPY_LINE = re.compile(r"\A[Cc]c:(?=[^\n]{0,200}\w@\w)[^\n]*+\n\n")

_LABEL = (
    r"(?:caution|warning|attention|notice|alert|external(?: e-?mail| sender| message)?|ext|achtung"
    r"|vorsicht|warnung|externe? (?:e-?mail|nachricht)|extern|avertissement|precaución|atención"
    r"|aviso|advertencia|correo externo|attenzione|atenção|cuidado|let op|uwaga)"
)
_FROM_OUTSIDE = (
    r"(?:this|the|diese|ce|cet|este|esta|questa|questo|deze|dit|ta) [^.\n]{0,20}"
    r"(?:mail|message|nachricht|courriel|correo|mensaje|messaggio|mensagem|bericht|wiadomość)"
    r"[^.]{0,50}\b(?:outside|extern|außerhalb|ausserhalb|extérieur|fuera|estern|fora|buiten|spoza)"
    r"[^.!]{0,80}+[.!]"
)
_ADVICE = (
    r"(?=[^.!]{0,80}\b(?:click|caution|careful|phishing|suspicious|klick|öffnen sie|cliquez|clic"
    r"|cliqu|klik|open(?:ing)? (?:any )?(?:links|attachments)))"
    r"(?:do not|don.t|never|please|use|exercise|be|think|only|avoid|if|report|klicken|öffnen"
    r"|bitte|ne|n.ouvrez|no|non|não|klik|open|nie)\b"
    r"(?![^.!]{0,200}\b(?:I|my)\b)[^.!]{0,250}+(?:[.!]|\Z)"
)
_GAP = r"[\s*\[\]:!|>⚠️–—-]{0,40}+"
_OUTSIDE_BANNER = re.compile(
    rf"{_GAP}(?:(?:{_LABEL}\b{_GAP}){{1,3}}(?:{_FROM_OUTSIDE}|(?<=[\s\]:]){_ADVICE}"
    rf"(?<=safe\.))|{_FROM_OUTSIDE}{_GAP}{_ADVICE}"
    rf"|(?:{_LABEL}{_GAP})?external (?:e-?mail|sender)[*\]]*+(?:[:.! -]{{1,4}}{_ADVICE}|:? *$)"
    r"|(?<=\[)external\]|(?:(?:you|some people who received this message) don.t often get"
    r"|sie erhalten nicht (?:oft|häufig)) [^\n]{1,150}\s(?:why this is important|wichtig ist)"
    rf"(?: at)? ?(?:<?http\S+)? ?\]?)(?:{_GAP}{_ADVICE}){{0,3}}[*\] ]*+",
    re.IGNORECASE | re.MULTILINE,
)
_PROOFPOINT_BANNER = re.compile(
    r"ZjQcmQRYFpfptBannerStart.{0,2000}?ZjQcmQRYFpfptBannerEnd", re.DOTALL
)
_SHORTEST_BANNER, _LONGEST_BANNER = 50, 400


def unsigned(body: str) -> str:
    """The text of a mail that is signed in line, as it was typed."""
    return _outside_fences(body, _unsigned) if "-----BEGIN PGP " in body else body


def without_notices(text: str) -> str:
    return _outside_fences(text, _without_notices)


def why_no_text(body: str) -> str:
    """The cause, if the body only stands for a text that cannot be read."""
    if "-----BEGIN PGP MESSAGE-----" in body:
        return "it is encrypted with PGP"
    return "the list's archive removed its text" if _SCRUBBED.search(body.replace("\r", "")) else ""


def _outside_fences(text: str, change: Callable[[str], str]) -> str:
    if "```" not in text:
        return change(text)
    edges = [0, *chain.from_iterable(fenced_spans(text)), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def _unsigned(body: str) -> str:
    body, signed = _SIGNED.subn("", body)
    return _ARMOUR.sub("", _DASH_ESCAPE.sub("", body) if signed else body)


def _without_notices(text: str) -> str:
    if "/attachments/" in text:
        text = _SCRUBBED.sub("", text)
    if "]" in text:
        text = _PART_REMOVED.sub("", text)
    if text.startswith(("cc:", "Cc:")):
        text = _STRAY_COPY_LINE.sub("", text)
    if "ZjQcmQRYF" in text:
        text = _PROOFPOINT_BANNER.sub("", text)
    text = plain_links(text)
    if may_hold_meeting(text):
        text = without_meetings(text)
    return _without_outside_banner(text)


def _without_outside_banner(text: str) -> str:
    """The warning against a sender from outside, which opens the text or is its last paragraph."""
    # Microsoft's tip on a new sender and the firm's own warning may both be there.
    for _ in range(2):
        if not (banner := _OUTSIDE_BANNER.match(text)):
            break
        text = text[banner.end() :]
    above, gap, last = text.rstrip().rpartition("\n\n")
    if gap and _SHORTEST_BANNER < len(last) < _LONGEST_BANNER and not above.rstrip().endswith(":"):
        return above if _OUTSIDE_BANNER.fullmatch(last) else text
    return text
