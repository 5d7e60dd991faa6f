"""What an old title told, and a proposal would lose."""

import regex

from implicit_summ.text.pleas import beyond_pleas
from implicit_summ.text.prose import prose_text
from implicit_summ.text.words import word_count, words
from implicit_summ.titles.audit.terms import plain_words
from implicit_summ.titles.generators.picker.grammar import Kind, kind_of
from implicit_summ.titles.mending.form import READ, language_in, tokens_of

LOSES_WORDS, LOSES_NEGATION = "leaves out what the old title told", "leaves out a negation"
# Words that begin alike for this many letters count as forms of one word.
_STEM = 4
# A shorter body often takes its title as read, and never repeats it.
_AMPLE_WORDS = 30
_FAULT = regex.compile(
    r"fail|crash|brok|wrong|error|missing|incorrect|invalid|exception|\b(?:ignor|disappear|vanish"
    r"|freez|froz|hang(?:s|ing)|stuck|stop(?:s|ped)\b|blank\b|lost\b|loses|leak|overlap|flicker"
    r"|corrupt|truncat|cut off|cuts off|twice|too \w|out of (?:order|memory)|breaks|jam(?:s|med)\b"
    r"|undefined|unexpected|unresponsive|misaligned|misconfigured|reject|refus|denied|time[sd] out"
    r"|inconsistent|slow)"
)
_NO_FAULT = regex.compile(
    r"\b(?:(?:no|without)(?: any)? (?:error|issue|problem|crash)\w*"
    r"|without|not only|or not|not sure)\b",
    regex.IGNORECASE,
)
_TASK = regex.compile(
    r"^(?:add|support|implement|remove|allow|expose|(?:re-)?enable|improve|provide|deprecate|replace|update"
    r"|upgrade|migrate|refactor|rename|ability to|need to) \S"
    r"|(?<!\b(?:which|that|it) )\b(?:should|needs to) ",
    regex.IGNORECASE,
)
_CLITIC = regex.compile(r"\b\p{L}{1,6}n['’´]t\b|['’´]\p{L}{1,2}\b")
_ENDING = regex.compile(r"(?:ing|ed|ly|ion|[aeo]?[sn]|[aeoy])$")
# The grammar lists these with the words for a fault.
_TASKS = frozenset({"add", "support", "implement", "remove"})
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")


def loss(old: str, new: str, body: str) -> str | None:
    """What the new title lacks, as the end of a sentence about it, or None."""
    if lost_words(old, new, body):
        return LOSES_WORDS
    return LOSES_NEGATION if _loses_negation(old, new, body) else None


def telling(title: str, body: str) -> list[str]:
    """The title's words that say what it is about. The body tells their language."""
    language, found = language_in(body), beyond_pleas(plain_words(_CLITIC.sub("", title)))
    # "Test case" and "log" may be the very subject, so the kinds after wishes all count.
    return [word for word in dict.fromkeys(found) if kind_of(word, language) > Kind.WISH]


def lost_words(old: str, new: str, body: str) -> list[str]:
    """Those of the old title's telling words that `new` has in no form."""
    found = plain_words(new[:READ])
    stems, joined = {word[:_STEM] for word in found}, "".join(found)

    def is_kept(word: str) -> bool:
        if not word.isalpha():
            return word in found
        # "Table view" is still there in "TableView", but "TableViewRow" is not.
        if len(word) > 2 * _STEM:
            return _ENDING.sub("", word) in joined
        return word[:_STEM] in stems or (len(word) >= _STEM and word in joined)

    return [word for word in telling(old, body) if not is_kept(word)]


def is_foreign(old: str, body: str, fewest: int = 2) -> bool:
    """Whether an ample body has none of the title's words, if those are `fewest` or more."""
    parts = _HUMP.sub(" ", old)
    told = telling(parts, body)
    if len(told) < fewest or len(lost_words(parts, body, body)) < len(told):
        return False
    return word_count(words(prose_text(body[:READ]))) >= _AMPLE_WORDS


def stems_of(text: str, body: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in telling(_HUMP.sub(" ", text), body))


def subjects(text: str, body: str) -> list[str]:
    """The telling words but for those that only say that something is wrong."""
    return [word for word in telling(text, body) if not _FAULT.fullmatch(_ENDING.sub("", word))]


def denies(text: str, body: str) -> bool:
    return Kind.NEGATION in _kinds(_NO_FAULT.sub("", text), body)


def names_fault(text: str, body: str) -> bool:
    text = _NO_FAULT.sub("", text)
    return Kind.FAULT in _kinds(text, body) or bool(_FAULT.search(text.lower()))


def tells_of_trouble(title: str, body: str) -> bool:
    return denies(title, body) or names_fault(title, body)


def tells_of_task(title: str) -> bool:
    return bool(_TASK.search(title))


def _loses_negation(old: str, new: str, body: str) -> bool:
    """A word such as "fails" keeps what "does not work" told."""
    return denies(old, body) and not tells_of_trouble(new, body)


def _kinds(title: str, body: str) -> set[Kind]:
    language = language_in(body)
    return {kind_of(word, language) for word in set(tokens_of(title)) - _TASKS}
