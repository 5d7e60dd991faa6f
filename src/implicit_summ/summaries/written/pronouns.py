"""A model that sees only stand-ins would have to guess at "he" and "she", so it writes neither."""

import re

from implicit_summ.text.sentences import split_sentences

_OPENER = re.compile(r"^(?:He|She)\b(?!/)")
_ADVERBS = r"(?: (?:also|still|just|then|now|never|already|always|only|even|\w{3,}[^ip]ly))?"
_SUBJECT = re.compile(rf"\b(?:s?he/s?he|s?he)\b(?:(['’]s)|({_ADVERBS}) ([a-z]+))?", re.IGNORECASE)
_OTHER = re.compile(r"\b(?:him/her|his/her|himself|herself|him|his|hers|her)\b", re.IGNORECASE)
# After these, "her" is not "their".
_NO_NOUN = re.compile(
    r"$|[^\w ]| (?:to|the|an?|that|about|with|for|and|in|on|at|if|how|what|by|up|out|as|of|back)\b"
)
_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_PLURALS |= {"isn": "aren", "wasn": "weren", "hasn": "haven", "doesn": "don"}
_THEIRS = {"himself": "themselves", "herself": "themselves", "hers": "theirs"}
_THEIRS |= {"him": "them", "him/her": "them", "his": "their", "his/her": "their"}


def without_gender(summary: str, person: re.Pattern[str]) -> str:
    """From the first `person` on. A sentence's opening "He" becomes the last one that opened one.

    That sentence can then be checked, and dropped, by itself.
    """
    if not (first := person.search(summary)):
        return summary
    sentences, subject = [], first[0]
    for sentence in split_sentences(summary[first.start() :]):
        subject = opening[0] if (opening := person.match(sentence)) else subject
        sentence = _SUBJECT.sub(_they, _OPENER.sub(subject, sentence))
        sentences.append(_OTHER.sub(_their, sentence))
    return summary[: first.start()] + " ".join(sentences)


def _they(found: re.Match[str]) -> str:
    rest = "'re" if found[1] else f"{found[2]} {_plural(found[3])}" if found[3] else ""
    return _as_cased("they", found[0]) + rest


def _their(found: re.Match[str]) -> str:
    is_object = _NO_NOUN.match(found.string, found.end())
    return _as_cased(_THEIRS.get(found[0].lower(), "them" if is_object else "their"), found[0])


def _plural(verb: str) -> str:
    if verb in _PLURALS:
        return _PLURALS[verb]
    verb = re.sub(r"(?<=\w\w)ies$", "y", verb)
    return re.sub(r"(?:(?<=[cs]h)|(?<=ss)|(?<=x))es$|(?<=\w\w[^su])s$", "", verb)


def _as_cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word
