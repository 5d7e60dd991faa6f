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
_FAULT = regex.compile(r"fail|crash|brok|wrong|error|miss|incorrect|invalid|exception")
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


def is_foreign(old: str, body: str) -> bool:
    """Whether an ample body has not one of the title's words."""
    parts = _HUMP.sub(" ", old)
    told = telling(parts, body)
    if len(told) < 2 or len(lost_words(parts, body, body)) < len(told):
        return False
    return word_count(words(prose_text(body[:READ]))) >= _AMPLE_WORDS


def tells_of_trouble(title: str, body: str) -> bool:
    denies = not _kinds(title, body).isdisjoint((Kind.NEGATION, Kind.FAULT))
    return denies or bool(_FAULT.search(title.lower()))


def _loses_negation(old: str, new: str, body: str) -> bool:
    """A word such as "fails" keeps what "does not work" told."""
    return Kind.NEGATION in _kinds(old, body) and not tells_of_trouble(new, body)


def _kinds(title: str, body: str) -> set[Kind]:
    language = language_in(body)
    return {kind_of(word, language) for word in set(tokens_of(title)) - _TASKS}
