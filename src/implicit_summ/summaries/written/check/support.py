"""How far the messages bear a claim out, as the numbers that its verdict is drawn from."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from implicit_summ.summaries.written.check import acts, wording
from implicit_summ.summaries.written.check.claims import Claim
from implicit_summ.summaries.written.check.evidence import Evidence, Passage
from implicit_summ.summaries.written.check.models import Models
from implicit_summ.summaries.written.check.terms import Term, tokens_of

Table = NDArray[np.float64]

_MOST_PASSAGES, _PREMISE_WORDS = 3, 45
# A word such as "problem" counts this much of one that belongs to the thread's matter.
_LIGHT = 0.3
# Word vectors begin to tell at the first likeness, and from the second on count as this much.
_UNLIKE, _ALIKE, _SYNONYM = 0.2, 0.5, 0.8
# A thread with fewer words that tell is short.
_SHORT = 120
# With this share of its words found, a claim is all but a copy.
_CLOSELY = 0.65
_YOU = frozenset(("you", "your", "su", "tu", "sie", "ihr", "ihre", "vous", "votre", "你", "您"))


@dataclass(slots=True)
class Support:
    """`own` are the sentences that could bear the claim out, and `chosen` the few that do most."""

    own: list[Passage]
    others: list[Passage]
    # Those that show the claim's agreement or outcome, and the stems of its words for that.
    proofs: list[Passage] = field(default_factory=list)
    proven: frozenset[str] = frozenset()
    chosen: list[Passage] = field(default_factory=list)
    features: dict[str, float] = field(default_factory=dict)

    def premise(self, claim: Claim) -> str:
        """The chosen sentences, each run of them after its speaker's name."""
        parts, last = [], None
        for each in sorted(self.chosen, key=lambda each: (each.source.place, each.order)):
            subject, source = claim.subject, each.source
            name = (
                subject.name if subject and source.place in subject.places else source.said.speaker
            )
            if name and name != last and name.lower() in claim.statement.lower():
                parts.append(f"{name}:")
            parts += [word for word in each.text.split() if not word.startswith(("@", "http"))]
            last = name
        return " ".join(parts)


def candidates(claim: Claim, evidence: Evidence) -> Support:
    """Only a speaker's own words show what they said. What they did, others may tell too."""
    stems, subject = claim.reading.stems, claim.subject
    if subject is None or (claim.is_undergone and subject.is_role):
        return Support(evidence.passages(stems, evidence.sources), [])
    own = evidence.passages(stems, (evidence.sources[place] for place in sorted(subject.places)))
    rest = evidence.passages(stems, (s for s in evidence.sources if s.place not in subject.places))
    if claim.is_speech and subject.places:
        return Support(own, rest)
    names = set() if subject.is_role else {key for key in tokens_of(subject.name) if len(key) > 1}
    about = set[Passage]()
    for before, each in zip([None, *rest], rest, strict=False):
        found = tokens_of(each.text)
        follows = before in about and not {"he", "she", "his", "her"}.isdisjoint(found)
        spoken_to = (
            claim.is_owned or claim.is_undergone
        ) and each.source.place - 1 in subject.places
        if (
            follows
            or not names.isdisjoint(found)
            or (spoken_to and claim.is_undergone)
            or (spoken_to and not _YOU.isdisjoint(found))
        ):
            about.add(each)
    return Support([*own, *(p for p in rest if p in about)], [p for p in rest if p not in about])


def weigh(claim: Claim, support: Support, evidence: Evidence, models: Models | None) -> None:
    """Choose its sentences and set its features. With no `models`, only equal words match."""
    terms = [term for term in claim.reading.terms if term.word != claim.verb or not claim.is_speech]
    terms = list({term.stem: term for term in terms if term.stem not in support.proven}.values())
    own, others = support.own, support.others
    matches = _matches(terms, [*own, *others], models)
    mine, theirs = matches[: len(own)], matches[len(own) :]
    worth = np.array([1 if term.telling else _LIGHT for term in terms])
    weights = worth * [evidence.rarity(term.stem) for term in terms]
    rows = _chosen(support, mine, weights, claim)
    support.chosen = [own[row] for row in rows]
    telling = np.array([term.telling for term in terms], dtype=bool)
    chosen, anywhere, elsewhere = (_best(each) for each in (mine[rows], mine, theirs))
    whole = weights.sum() + 0.5
    best, rival = ((each @ weights).max(initial=0) for each in (mine, theirs))
    pairs = _pairs(claim.reading.terms)
    my_pairs, their_pairs = (
        len(pairs & {pair for each in side for pair in _pairs(each.reading.terms)})
        for side in (own, others)
    )
    sizes = [sum(len(each.reading.terms) for each in side) + 5 for side in (own, others)]
    places = claim.subject.places if claim.subject else frozenset()
    roles = {evidence.sources[place].said.role for place in places}
    read = sum(len(each.reading.terms) for each in support.chosen)
    support.features = {
        # Where a speaker said little, what was not found is surely not there.
        "read": min(3 * (read + 5) / sizes[0], 1) if sum(sizes) < _SHORT else 0,
        "uncovered": (1 - chosen) @ telling / max(telling.sum(), 1),
        "covered_by_one": best / whole,
        "covered_by_speaker": anywhere @ weights / whole,
        "found": math.log1p(np.maximum(anywhere, elsewhere) @ telling),
        "missing": math.log1p((1 - np.maximum(anywhere, elsewhere)) @ telling),
        "stray": _stray(terms, np.maximum(anywhere, elsewhere)),
        "pairs": math.log1p(my_pairs),
        "lead": (best - rival) / whole,
        "rival": rival / whole,
        "only_speaker": math.log1p(np.maximum(anywhere - elsewhere, 0) @ worth),
        "only_others": math.log1p(np.maximum(elsewhere - anywhere, 0) @ worth),
        "others_pairs": math.log1p(their_pairs),
        "asks_unasked": claim.asks and not any(map(acts.asks, support.chosen)),
        "replies_first": claim.verb in wording.REPLIES and places == {0},
        "out_of_role": (claim.verb in wording.COMPLAINS and roles == {"agent"})
        or (claim.verb in wording.ADVISES and roles == {"customer"}),
        **_denials(claim, support, chosen @ weights / whole),
    }


def add_judgement(support: Support, entailed: float, contradicted: float) -> None:
    features = support.features
    covered, doubt = features["covered_by_one"], (1 - entailed) * features["read"]
    support.features |= {
        "entailed": entailed,
        "entailed_nowhere": doubt * features["uncovered"],
        "entailed_elsewhere": doubt * max(-features["lead"], 0),
        "entailed_odds": _odds(entailed),
        "contradicted": contradicted,
        "contradicted_odds": _odds(contradicted),
        "contradicted_closely": contradicted * covered,
    }


def _stray(terms: Sequence[Term], found: Table) -> int:
    """The most telling words of any one clause of which the thread has none."""
    clauses = defaultdict[int, list[float]](list)
    for term, match in zip(terms, found, strict=True):
        clauses[term.clause] += [match] if term.telling else []
    return max((len(each) for each in clauses.values() if sum(each) < 0.5), default=0)


def _odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3)) / 5


def _best(matches: Table) -> Table:
    return matches.max(0, initial=0)


def _pairs(terms: Sequence[Term]) -> set[tuple[str, str]]:
    return set(pairwise(term.stem for term in terms))


def _matches(terms: Sequence[Term], passages: Sequence[Passage], models: Models | None) -> Table:
    """For each sentence and each term, 1 if it has that word, and less for a like one."""
    rows = [[term.stem in each.reading.stems for term in terms] for each in passages]
    matches = np.array(rows, dtype=float).reshape(len(passages), len(terms))
    words = sorted({term.word for each in passages for term in each.reading.terms})
    if models is None or not terms or not words:
        return matches
    likeness = models.word_vectors(words) @ models.word_vectors([term.word for term in terms]).T
    likeness = _SYNONYM * np.clip((likeness - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)
    column = {word: place for place, word in enumerate(words)}
    for row, each in zip(matches, passages, strict=True):
        np.maximum(
            row, _best(likeness[[column[term.word] for term in each.reading.terms]]), out=row
        )
    return matches


def _chosen(support: Support, matches: Table, weights: Table, claim: Claim) -> list[int]:
    """The sentence that covers most of the claim, then those that add most to it."""
    passages = support.own
    asking = claim.asks
    sizes = np.array([len(each.text.split()) for each in passages])
    # Among equals, a sentence of the claim's own kind comes first, and a title or greeting last.
    fit = [
        0.1 * (asking and acts.asks(each))
        - 0.1 * (not asking and each.text.endswith("?"))
        + 0.05 * (each.reading.denies == claim.reading.denies)
        - 0.1 * (each.order < 0 or size < 4)
        for each, size in zip(passages, sizes, strict=True)
    ]
    rows = list(dict.fromkeys(map(passages.index, support.proofs)))
    rows = rows or [int(np.argmax(matches @ weights + fit))]
    while len(rows) < _MOST_PASSAGES:
        gains = np.maximum(matches - _best(matches[rows]), 0) @ weights
        gains[sizes + sizes[rows].sum() > _PREMISE_WORDS] = 0
        if gains.max() < max(0.3, 0.1 * weights.sum()):
            break
        rows.append(int(np.argmax(gains + np.where(gains > 0, fit, -1))))
    return rows


def _denials(claim: Claim, support: Support, covered: float) -> dict[str, float]:
    """Whether the claim and its sentences deny the same words."""
    reading, chosen = claim.reading, [each.reading for each in support.chosen]

    def stems(passages: Sequence[Passage], denied: bool) -> dict[str, int]:
        terms = (term for each in passages for term in each.reading.terms)
        found = sorted((t for t in terms if bool(t.denied) == denied), key=lambda t: -t.denied)
        return {term.stem: term.denied for term in found if denied or not term.supposed}

    denied, affirmed = stems(support.chosen, True), stems(support.chosen, False)
    ever_denied, ever_affirmed = stems(support.own, True), stems(support.own, False)
    if reading.denies:
        mine = [term for term in reading.terms if term.denied]
        heads = [term for term in mine if term.denied == 1]
        return {
            "denied_too": max((1 / t.denied for t in mine if t.stem in denied), default=0),
            "denied_somewhere": max(
                ((t.denied * ever_denied[t.stem]) ** -0.5 for t in mine if t.stem in ever_denied),
                default=0,
            ),
            "affirmed": any(t.stem in affirmed and t.stem not in ever_denied for t in heads),
            "flatly": covered > _CLOSELY
            and not any(each.negative for each in chosen)
            and any(t.stem in affirmed and not t.supposed for t in heads),
            "denies_speech": any(term.word in wording.SPEECH for term in heads),
            "best_denies": any(each.denies for each in chosen[:1]),
            "speaker_denies": any(each.reading.denies for each in support.own),
            "closely_affirmed": covered * (not any(each.negative for each in chosen)),
        }
    lost = {
        t.stem: 1 / denied[t.stem] for t in reading.terms if t.stem in denied and not t.supposed
    }
    plain = not reading.negative
    return {
        "lost": plain * max(lost.values(), default=0),
        "flatly": plain
        and covered > _CLOSELY
        and any(lost[s] == 1 and s not in affirmed for s in lost),
        "lost_words": plain * math.log1p(len(lost)),
        "lost_for_good": plain * max((lost[s] for s in lost if s not in ever_affirmed), default=0),
        "lost_but_negative": (not plain) * max(lost.values(), default=0),
        "denied_somewhere": plain * any(ever_denied.get(t.stem) == 1 for t in reading.terms),
        "best_denies": plain * any(each.denies for each in chosen[:1]),
        "closely_denied": plain * covered * any(each.denies for each in chosen[:1]),
    }
