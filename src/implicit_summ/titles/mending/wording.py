"""From a writer's sentence to a title's wording, by leaving words out. It knows English only."""

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.mending.form import language_in
from implicit_summ.titles.unsupported.labels import with_capital

_WE = r"(?:i|we)(?:['’´](?:m|re|ve)| am| are| was| were| have)?"
_SOMEONE = (
    r"(?:(?:a |the |our |premium )?(?:customer|user|client|prospect)s?(?: has| have| is| are)?)"
)
_LEAD_IN = regex.compile(
    r"(?:[*_>\s]+"
    r"|(?:also|however|but|and|so|then|now|again|currently|actually|basically|unfortunately|please"
    r"|in other words|for example|for instance|in addition|as a result|in fact|therefore|thus"
    r"|apparently|right now|in that case|the|an?(?= \p{Ll}{2})|my|our),? "
    r"|(?:it )?(?:seems|appears|looks) (?:that|like|as if) |it seems (?!to )"
    r"|(?:problem|issue|bug) is that "
    rf"|(?:{_WE}|{_SOMEONE}) (?:also |just )?"
    r"(?:(?:noticed?|reported|reports|reporting|found|seen?|think) that"
    r"|noticed|see|think|reporting) "
    rf"|(?:{_WE}|you) (?=(?:still )?(?:(?:can|couldn)['’´]?t|(?:can ?|could )not|unable|not able) )"
    rf"|{_WE} (?:get|got|getting|receive|received|receiving) (?=(?:an? |the )?(?:error|exception))"
    r"|we (?:need|want|would like|should)(?: to)? "
    r")+",
    regex.IGNORECASE,
)
# A search that is cut short ends in the first word of the next clause.
_LOOSE_END = regex.compile(r"(?:,? (?:and|but|as|when|because|which|so|that)){0,3}[ .。:;,!]{0,9}$")
_OWNER = regex.compile(r"(?<= )(?<! of )(?:my|our) (?!own )")
_LONGEST = 400


def as_title(proposal: str, body: str) -> str:
    """So "I can't open my inbox." becomes "Can't open inbox"."""
    text = one_line(proposal)[:_LONGEST].replace("`", "")
    if language_in(body) != "en":
        return with_capital(text.rstrip(" .。"))
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    return with_capital(_OWNER.sub("", _LOOSE_END.sub("", text, 1)))


def as_in_code(title: str, body: str) -> str:
    """A generator starts with a capital even a name such as "onClick"."""
    first = title.split(" ")[0]
    small = first[:1].lower() + first[1:]
    is_name = not small.islower() and first not in body and small in body
    return small + title[len(first) :] if is_name else title
