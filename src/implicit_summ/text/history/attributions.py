"""The "On Monday, Ann wrote:" lines that Gmail, Apple Mail and others put above a quoted mail."""

import re

from implicit_summ.text.history.headings import ADDRESS, CLOCK, LONGEST_LINE, Heading

_VERB = re.compile(
    r"\b(?:wrote|writes|schrieb|schreibt|a écrit|escribió|escribi(?=\?)|escreveu|ha scritto"
    r"|scrive|schreef|het volgende geschreven|geschreven|napisała?|pisze|skrev|skriver|kirjoitti"
    r"|napsala?|napísala?"
    r"|írta|a scris|yazdı|va escriure|έγραψε|написала?|написав|пишет|пише)\b(?:\((?:a|а|-а|ла)\))?"
    r"|写道|寫道|のメッセージ|(?:さん|様)?[はが]書きました|님이 작성|작성(?=:)",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:On|At|Am|Às|Le|El|En|Em|Il|Op|Den|Dne|Dňa|Dnia|W dniu|På|Pe|Στις|In a message dated"
    r"|In article|In message)\b|在|於|\d|\w{2,12}\.?, \d|\w{2,4}\.? \d"
)
_DATE = re.compile(r"\b(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d")
_NUMERIC_DATE = re.compile(r"\d[/.-]\d\d?[/.-]\d")
_QUOTING = re.compile(r"(?:Quoting|Zitat von|Citando|Selon|Citeren|Cytowanie) ")
# GroupWise: >>> Ann Lee <ann@example.com> 02/16/01 10:41AM >>>
_GROUPWISE = re.compile(
    r">>> ?(.{3,160}?) \d\d?/\w{1,3}(?:/\d{2,4})? \d\d?:\d\d[\d:]* ?\w{0,2} ?>>>"
)
_BRACKETED = re.compile(r"<[^<>]{0,80}(?:@| at )")
_UP_TO_SENDER = re.compile(
    r".*(?:\d:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\b\.?| Uhr)?(?: [A-Z]{1,2}[SDM]T| UTC)?"
    r"(?: ?[+-]\d\d:?\d\d)?|\b(?:19|20)\d\d\b|\d[/.]\d\d?[/.]\d\d)"
)
_SENDER_LEAD = re.compile(
    r"^[\s,.)-]*(?:(?:użytkownik|Użytkownik|пользователь|Quoting|Zitat von) )?"
)
_NO_NAME = re.compile(r"\b(?:as|what|the|an?|i|we|you|s?he|also|como|que|wie|was|comme)\b", re.I)
_MOST_LINES = 4


def groupwise_sender(line: str) -> str | None:
    """The sender in GroupWise's attribution, whose `>>>` are no quote marks."""
    match = _GROUPWISE.fullmatch(line) if len(line) < LONGEST_LINE else None
    return match[1] if match else None


def attribution_at(
    texts: list[str], depths: list[int], line: int, floor: int, marked: bool
) -> Heading | None:
    """The attribution that ends on `line`. `marked` says that a `>` quote follows it.

    With no marks below, all the rest would be cut on this line's word, so it needs more proof.
    """
    found = None
    joined = ""
    for start in range(line, max(floor, line - _MOST_LINES + 1) - 1, -1):
        text = texts[start].strip("- ") if texts[start].startswith("--") else texts[start]
        # Outlook for Mac puts a byte order mark first, which archives turn into a question mark.
        text = text.lstrip("\ufeff?")
        joined = f"{text} {joined}".rstrip()
        if len(joined) > LONGEST_LINE or (start < line and not text):
            break
        # A line that wraps before an address's closing bracket seems to begin with a quote mark.
        if depths[start] != depths[line] and text.count("<") <= text.count(">"):
            break
        opens = _opens(text)
        if (start == line or opens) and _is_attribution(joined, marked):
            found = Heading(start, line + 1, "attribution", _sender(joined))
            if opens and _DATE.search(joined) and not text[0].isdigit() and text[0] != "<":
                break
    return found


def _opens(text: str) -> bool:
    """Whether a line can be the first of a wrapped attribution."""
    if _OPENER.match(text) and (_DATE.search(text) or CLOCK.search(text)):
        return not text.endswith(("!", "?")) and not (text.endswith(".") and text[-2].isalpha())
    if text.startswith(("Hau idatzi du ", "Missatge de ")):
        return True
    name, bracket, _ = text.partition("<")
    return bool(bracket) and _is_name(name) and (not text.endswith(">") or '"' in name)


def _is_name(text: str) -> bool:
    words = text.split()
    return len(words) <= 1 or (len(words) <= 6 and sum(word.islower() for word in words) <= 1)


def _is_attribution(text: str, marked: bool) -> bool:
    address = ADDRESS.search(text)
    if not (marked or address or _OPENER.match(text)):
        return False
    verb, dated = _VERB.search(text), _DATE.search(text)
    if not verb:
        if marked and _QUOTING.match(text):
            return bool(address) or _is_name(text)
        # Gmail in several languages gives only the date and the sender.
        bare = (bool(_BRACKETED.search(text)) and text.rstrip(": ").endswith((">", "@"))) or marked
        timed = CLOCK.search(text) or (marked and _NUMERIC_DATE.match(text, 3))
        # Above a marked quote, an address, a day and a time tell it in any language.
        return bool(bare and address and dated and timed and (marked or _OPENER.match(text)))
    before, after = text[: verb.start()], text[verb.end() :].strip(":：-? \xa0")
    if after and verb[0] in ("wrote", "writes") and not (marked and dated):
        return False
    if marked and dated and CLOCK.search(before) and not after:
        return True
    if _OPENER.match(text) and (dated or CLOCK.search(text)):
        exact = dated and (CLOCK.search(text) or _NUMERIC_DATE.search(text))
        return bool(marked or address or exact)
    name = before.partition("<")[0].partition(" via ")[0]
    # Some write their name with no capitals.
    uncapitalised = marked and not after and len(name.split()) < 5 and not _NO_NAME.search(name)
    if name.strip() in ("I", "We", "Ich") or not (uncapitalised or _is_name(name)):
        return False
    return bool(address) or (marked and (bool(dated) or _is_name(after)))


def _sender(text: str) -> str:
    for part in _VERB.split(text):
        stamp = _UP_TO_SENDER.match(part, 0, len(part.partition("<")[0]))
        sender = _SENDER_LEAD.sub("", part[stamp.end() if stamp else 0 :]).strip(":：,- \xa0")
        if sender and sender != "you":
            return sender.replace("< ", "<")
    return ""
