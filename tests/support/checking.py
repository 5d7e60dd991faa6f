"""A stand-in for the models behind the check of written sentences, and threads to try it on."""

import zlib

import numpy as np

from implicit_summ.summaries.written.brief import Brief, Said
from implicit_summ.summaries.written.check.terms import reading_of
from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.words import words
from implicit_summ.titles.unsupported.lexicon import Lexicon

ORDINARY = "export exporting invoices refund restarting nothing shipping money parcel printer logs"


class StandIn:
    """Give it to `Checker` as `models`. It knows no synonyms, but for those in its `dictionary`."""

    lexicon = Lexicon([*ORDINARY.split(), "Carlos"])

    def __init__(self, dictionary=None):
        self.dictionary, self.pairs, self.encoded = dictionary or {}, [], []

    def judged(self, pairs):
        self.pairs += pairs
        return [self._judged(*(reading_of(text, True) for text in pair)) for pair in pairs]

    def word_vectors(self, found):
        return np.zeros((len(found), 1), np.float32)

    def meanings(self, sentences):
        self.encoded += sentences
        vectors = np.full((len(sentences), 997), 1e-6, np.float32)
        for vector, sentence in zip(vectors, sentences, strict=True):
            english = " ".join(self.dictionary.get(word, word) for word in words(sentence))
            for stem in reading_of(english, True).stems:
                vector[zlib.crc32(stem.encode()) % len(vector)] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _judged(self, premise, hypothesis):
        if any(term.telling and term.stem not in premise.stems for term in hypothesis.terms):
            return 0.01, 0.01
        denied, claimed = ({t.stem for t in r.terms if t.denied} for r in (premise, hypothesis))
        return (0.99, 0.0) if bool(denied & hypothesis.stems) == bool(claimed) else (0.0, 0.99)


def brief(*lines, title=""):
    """Each line is "Name: text" or "Name (role): text". The messages are m0, m1 and so on."""
    messages, rank = [], 0
    for place, line in enumerate(lines):
        who, text = line.split(": ", 1)
        name, _, role = who.rstrip(")").partition(" (")
        sentences = tuple(split_sentences(text))
        ranks = tuple(range(rank, rank := rank + len(sentences)))
        first = name.partition(" ")[0]
        messages.append(Said(f"m{place}", first, text, sentences, ranks, (name,), role or None))
    return Brief(title, tuple(messages))
