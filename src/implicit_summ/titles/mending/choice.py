"""For each poor title, the first proposal that does no harm, or else why the title stays."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from implicit_summ.core.message import Message
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.prose import prose_text
from implicit_summ.text.sentences import sentence_spans
from implicit_summ.text.words import has_words, word_count, words
from implicit_summ.titles.audit.reasons import CANNOT_JUDGE, COPIED, UNRELATED, clearly_better
from implicit_summ.titles.audit.result import Audit
from implicit_summ.titles.audit.titles import body_of, title_of
from implicit_summ.titles.mending.form import flaw, is_chatty, tokens_of
from implicit_summ.titles.mending.losses import (
    is_foreign,
    loss,
    lost_words,
    telling,
    tells_of_trouble,
)
from implicit_summ.titles.mending.prefixes import Prefixes

GOOD_ENOUGH, A_REPLY = "the title is good enough", "it is a reply with no title of its own"
LITTLE_PROSE = "the message has too little prose to go by"
TELLS_MORE = "the title tells something that its message does not"
CHATTY = "the proposal is a remark, and no title"
NO_TROUBLE = "the proposal adds words, but does not say what is wrong"
NOT_BETTER = "the proposal is not clearly better"
TAKEN = "the proposal is another message's title"
SAME_ID = "an earlier message with this id has a proposal"

# A title of at most so many words is a topic, which can stay in front of a proposal.
_TOPIC_WORDS = 4
# A proposal tells at least so many words that the old title did not.
_NEW_WORDS = 2
_GUESSED_TOPIC = regex.compile(r"^\S{1,40}(?<!Error|Exception): ")

# Takes places in the audit's messages, and gives a title for each.
Proposer = Callable[[Sequence[int]], Iterable[str]]


@dataclass(frozen=True)
class Outcome:
    """Either a new `title`, or why the old one is `kept`."""

    title: str = ""
    kept: str = ""


@dataclass(frozen=True)
class _Poor:
    """A low-scoring title. `told` is what of it a new one must tell too."""

    prefix: str
    told: str
    body: str
    is_topic: bool

    def fitted(self, new: str) -> Outcome:
        """The proposal behind what has to stay of the old title, unless it is unfit in itself."""
        if fault := flaw(new, self.body):
            return Outcome(kept=f"the proposal {fault}")
        told = telling(self.told, self.body)
        # A sentence from the message still beats "Help", but not a title that says something.
        if told and is_chatty(new, self.body):
            return Outcome(kept=CHATTY)
        # Other additions are as often a side remark as the point, and the audit cannot tell.
        added = " ".join(set(tokens_of(new)) - set(tokens_of(self.told)))
        if told and not tells_of_trouble(added, self.body):
            return Outcome(kept=NO_TROUBLE)
        if len(lost_words(new, self.prefix + self.told, self.body)) < _NEW_WORDS:
            return Outcome(kept=NOT_BETTER)
        if not (lost := loss(self.told, self.prefix + new, self.body)):
            return Outcome(self.prefix + new)
        if self.is_topic and lost_words(self.told, new, self.body) == told:
            return Outcome(f"{self.prefix}{self.told.rstrip(' .:!?')}: {new}")
        return Outcome(kept=f"the proposal {lost}")


def mend(audit: Audit, below: float, proposers: Iterable[Proposer]) -> list[Outcome]:
    """An outcome for each message. A proposer is asked only where those before it failed."""
    choice = _Choice(audit, below)
    outcomes = [Outcome(kept=choice.not_tried(place)) for place in range(len(audit.messages))]
    waiting = [place for place, outcome in enumerate(outcomes) if not outcome.kept]
    for propose in proposers:
        if not waiting:
            break
        for place, outcome in choice.judge(dict(zip(waiting, propose(waiting), strict=True))):
            # The reason that is told is that of the titler's first choice.
            if outcome.title or not outcomes[place].kept:
                outcomes[place] = outcome
        waiting = [place for place in waiting if not outcomes[place].title]
    return outcomes


def second_source(message: Message) -> str:
    """What a titler reads where its first title failed: the old title too, or a later part."""
    title, body = one_line(title_of(message)), body_of(message)
    if telling(title, body):
        return f"{title.rstrip(' .:!?')}: {body}"
    prose = prose_text(body)
    starts = [start for start, _ in sentence_spans(prose)]
    return prose[starts[1] :] if len(starts) > 1 else body


class _Choice:
    def __init__(self, audit: Audit, below: float) -> None:
        self._audit, self._below, self._rows = audit, below, audit.table.to_dict("records")
        self._titles = [one_line(title_of(message)) for message in audit.messages]
        self._prefixes = Prefixes(self._titles)
        # An export may hold a ticket twice, and that is no second use of its title.
        ids = (message.id for message in audit.messages)
        self._uses = Counter(
            shape for shape, _ in {*zip(map(_shape, self._titles), ids, strict=True)}
        )
        self._proposed: set[str] = set()
        self._changed: set[str] = set()

    def not_tried(self, place: int) -> str:
        row = self._rows[place]
        if row["untitled_reply"]:
            return A_REPLY
        if list(row["reasons"]) == [CANNOT_JUDGE]:
            return LITTLE_PROSE
        if row["score"] >= self._below:
            return GOOD_ENOUGH
        poor = self._poor(place)
        if not has_words(poor.body):
            return LITTLE_PROSE
        # No titler could know it, so none is asked.
        beyond = not poor.is_topic and lost_words(poor.told, poor.body, poor.body)
        return TELLS_MORE if beyond else ""

    def judge(self, proposals: dict[int, str]) -> Iterator[tuple[int, Outcome]]:
        sound = {}
        for place, proposal in proposals.items():
            outcome = self._poor(place).fitted(self._bare(proposal, self._titles[place]))
            if outcome.title:
                sound[place] = outcome.title
            else:
                yield place, outcome
        scores = self._audit.of_proposals(sound)["score"].to_dict() if sound else {}
        for place, title in sound.items():
            name = self._audit.messages[place].id
            if name in self._changed:
                yield place, Outcome(kept=SAME_ID)
            elif _shape(title) in self._uses or _shape(title) in self._proposed:
                yield place, Outcome(kept=TAKEN)
            elif not clearly_better(self._rows[place]["score"], scores[place]):
                yield place, Outcome(kept=NOT_BETTER)
            else:
                self._proposed.add(_shape(title))
                self._changed.add(name)
                yield place, Outcome(title)

    def _poor(self, place: int) -> _Poor:
        title, reasons = self._titles[place], self._rows[place]["reasons"]
        (prefix, rest), body = self._prefixes.split(title), body_of(self._audit.messages[place])
        # Most titles that share no word with their body are good: the body takes them as read.
        is_borrowed = COPIED in reasons or self._uses[_shape(title)] > 1
        told = "" if is_borrowed and is_foreign(rest, body) else rest
        is_short = word_count(words(told)) <= _TOPIC_WORDS
        return _Poor(prefix, told, body, is_short and UNRELATED not in reasons)

    def _bare(self, proposal: str, old: str) -> str:
        """A titler's own "iOS:" is a guess, and the writer's prefix stays in its place."""
        rest = self._prefixes.split(one_line(proposal))[1].rstrip(" .。")
        if (topic := _GUESSED_TOPIC.match(rest)) and not set(words(topic[0])) <= set(words(old)):
            rest = rest[topic.end() :]
        # "iPhone" and "setText" keep their small letter.
        first = rest.split(" ")[0]
        return rest[0].upper() + rest[1:] if first.isalpha() and first.islower() else rest


def _shape(title: str) -> str:
    return " ".join(words(title))
