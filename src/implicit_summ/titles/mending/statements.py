"""What a message states, sentence by sentence, and where it says what is wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import islice, pairwise

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.pleasantries import is_pleasantry, without_greeting
from implicit_summ.text.prose import error_spans, prose_text
from implicit_summ.text.sentences import split_sentences
from implicit_summ.titles.mending.form import READ, points
from implicit_summ.titles.mending.losses import stems_of, subjects, tells_of_trouble


class Part(Enum):
    """The parts of a ticket's template."""

    FREE = ""
    OBSERVED = (
        "(?:actual|observed|current) (?:results?|behaviou?r|output)|actual|results?|summary"
        "|(?:problem |issue |bug )?description|(?:the )?problem|issue"
    )
    EXPECTED = "expected(?: (?:results?|behaviou?r|output))?"
    ASIDE = (
        "(?:test |repro |reproduction )?steps(?: to (?:reproduce|replicate)(?: (?:the )?\\w+)?)?"
        "|(?:how |code )?to (?:reproduce|replicate)|reproduc(?:e|tion)(?: steps)?|test ?case"
        "|(?:test|sample) code|(?:test )?environments?|work-?around|additional (?:info|information)"
    )


_HEADING = regex.compile(
    r"^[\W_]{0,6}(?:"
    + "|".join(f"(?P<{part.name}>{part.value})" for part in Part if part.value)
    + r")[*_ ]{0,4}(?::[*_]{0,2}|\.? *$)",
    regex.IGNORECASE | regex.MULTILINE,
)
_ITEM = regex.compile(r"^(?:[-*•#]+|\d\d?[.)]-?) ")
_MOST_SENTENCES, _FEWEST_SUBJECTS = 40, 2


@dataclass(frozen=True)
class Statement:
    text: str
    part: Part
    place: int
    stems: frozenset[str]
    is_trouble: bool


class Statements:
    def __init__(self, body: str) -> None:
        self._body = body
        body = body[:READ]
        errors = " ".join(one_line(body[start:end]) for start, end in error_spans(body))
        found = islice(_sentences(prose_text(body)), _MOST_SENTENCES)
        # An error's own line is what was observed, under whichever heading it was pasted.
        sentences = ((text, Part.OBSERVED if text in errors else part) for text, part in found)
        self.all = [
            Statement(text, part, place, stems_of(text, body), tells_of_trouble(text, body))
            for place, (text, part) in enumerate(sentences)
        ]

    def origin(self, title: str) -> Statement | None:
        """The one that the title has most words of."""
        stems = stems_of(title, self._body)
        return max(self.all, key=lambda each: len(stems & each.stems), default=None)

    def faults(self, topic: str) -> Sequence[Statement]:
        """Those that say what is wrong, the likeliest to be the fault of `topic` first."""
        about = stems_of(topic, self._body)

        def rank(each: Statement) -> tuple[bool, ...]:
            is_aside, is_observed = each.part == Part.ASIDE, each.part == Part.OBSERVED
            return points(each.text), is_aside, about.isdisjoint(each.stems), not is_observed

        faults = (
            each
            for each in self.all
            if each.is_trouble
            and each.part != Part.EXPECTED
            and len(subjects(each.text, self._body)) >= _FEWEST_SUBJECTS
        )
        return sorted(faults, key=rank)


def _sentences(prose: str) -> Iterator[tuple[str, Part]]:
    """Without headings, courtesies and the marks of a list."""
    for heading, following in pairwise([None, *_HEADING.finditer(prose), None]):
        part = Part[str(heading.lastgroup)] if heading else Part.FREE
        text = prose[heading.end() if heading else 0 : following.start() if following else None]
        for sentence in split_sentences(text):
            if not is_pleasantry(sentence):
                yield _ITEM.sub("", sentence[without_greeting(sentence) :]), part
