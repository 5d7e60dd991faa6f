"""For each poor title, the best proposal that does no harm, or else why the title stays."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import words
from implicit_summ.titles.audit.reasons import CANNOT_JUDGE, COPIED, clearly_better
from implicit_summ.titles.audit.result import Audit
from implicit_summ.titles.audit.titles import body_of, title_of
from implicit_summ.titles.mending.losses import is_foreign, stems_of
from implicit_summ.titles.mending.poor import BEST_GRADE, LITTLE_PROSE, NOT_BETTER, Fit, Poor
from implicit_summ.titles.mending.prefixes import Prefixes
from implicit_summ.titles.mending.wording import as_in_code, as_title

GOOD_ENOUGH, A_REPLY = "the title is good enough", "it is a reply with no title of its own"
TAKEN = "the proposal is another message's title"
SAME_ID = "an earlier message with this id has a proposal"

# In shares of a proposal's words that the others have too.
_LATER_COST = 0.15
_MOST_SENTENCES = 2
_GUESSED_TOPIC = regex.compile(r"^\S{1,40}(?<!Error|Exception): ")


@dataclass(frozen=True)
class Proposer:
    """`titles` takes a text for each of some places among the audit's messages.

    It gives each one's titles, the best first. One that `looks_closer` gets only a part of a body.
    """

    titles: Callable[[Mapping[int, str]], Iterable[Sequence[str]]]
    looks_closer: bool = False


def _first_sentences(sources: Mapping[int, str]) -> Iterable[Sequence[str]]:
    return (text.split("\n\n")[:_MOST_SENTENCES] for text in sources.values())


# The writer's own sentence, for when every titler has cut it badly.
AS_WRITTEN = Proposer(_first_sentences, looks_closer=True)


@dataclass(frozen=True)
class Outcome:
    """Either a new `title`, or why the old one is `kept`."""

    title: str = ""
    kept: str = ""


@dataclass
class _Search:
    """What was proposed for one title, in order, and what may take its place."""

    poor: Poor
    proposed: list[str] = field(default_factory=list)
    fits: dict[str, Fit] = field(default_factory=dict)

    def is_done(self) -> bool:
        return any(fit.grade == BEST_GRADE for fit in self.fits.values())

    def ranked(self) -> list[Fit]:
        """By grade, and then by the titler's order and by how far the others agree."""
        stems = {new: stems_of(new, self.poor.body) for new in self.proposed}

        def rank(new: str) -> tuple[int, float]:
            fit, ours = self.fits[new], stems[new]
            shared = [2 * len(ours & other) / (len(ours) + len(other)) for other in stems.values()]
            later = _LATER_COST * self.proposed.index(new)
            return fit.grade, sum(shared) / len(shared) + fit.merit - later

        sound = sorted((new for new, fit in self.fits.items() if fit.title), key=rank, reverse=True)
        return [self.fits[new] for new in sound]


def mend(audit: Audit, below: float, proposers: Iterable[Proposer]) -> list[Outcome]:
    """An outcome for each message. A proposer is asked only where those before it fell short."""
    choice = _Choice(audit, below)
    outcomes = [Outcome(kept=choice.not_tried(place)) for place in range(len(audit.messages))]
    searches = {n: _Search(choice.poor(n)) for n, found in enumerate(outcomes) if not found.kept}
    for proposer in proposers:
        sources = {
            place: source
            for place, each in searches.items()
            if not each.is_done()
            and (source := each.poor.closer_source() if proposer.looks_closer else each.poor.body)
        }
        if sources:
            choice.judge(searches, dict(zip(sources, proposer.titles(sources), strict=True)))
    for place, search in searches.items():
        outcomes[place] = choice.settle(place, search)
    return outcomes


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
        return self.poor(place).beyond_help()

    def judge(self, searches: Mapping[int, _Search], found: Mapping[int, Sequence[str]]) -> None:
        """Add the proposals to their searches."""
        waiting: dict[int, list[str]] = {}
        for place, proposals in found.items():
            search = searches[place]
            for proposal in proposals:
                new = self._bare(proposal, self._titles[place], search.poor.body)
                if new not in search.fits:
                    search.proposed.append(new)
                    search.fits[new] = search.poor.fitted(new)
                    if search.fits[new].title:
                        waiting.setdefault(place, []).append(new)
        # The audit scores one title of a message at a time.
        while turn := {place: rest.pop() for place, rest in waiting.items() if rest}:
            titles = {place: searches[place].fits[new].title for place, new in turn.items()}
            scores = self._audit.of_proposals(titles)["score"].to_dict()
            for place, new in turn.items():
                if _shape(titles[place]) in self._uses:
                    searches[place].fits[new] = Fit(unfit=TAKEN)
                elif not clearly_better(self._rows[place]["score"], scores[place]):
                    searches[place].fits[new] = Fit(unfit=NOT_BETTER)

    def settle(self, place: int, search: _Search) -> Outcome:
        if not (ranked := search.ranked()):
            # The reason that is told is that of the titler's first choice.
            return Outcome(kept=next((fit.unfit for fit in search.fits.values()), LITTLE_PROSE))
        if (name := self._audit.messages[place].id) in self._changed:
            return Outcome(kept=SAME_ID)
        for fit in ranked:
            if _shape(fit.title) not in self._proposed:
                self._proposed.add(_shape(fit.title))
                self._changed.add(name)
                return Outcome(fit.title)
        return Outcome(kept=TAKEN)

    def poor(self, place: int) -> Poor:
        title, reasons = self._titles[place], self._rows[place]["reasons"]
        (prefix, rest), body = self._prefixes.split(title), body_of(self._audit.messages[place])
        # Most titles that share no word with their body are good: the body takes them as read.
        is_borrowed = COPIED in reasons or self._uses[_shape(title)] > 1
        told = "" if is_borrowed and is_foreign(rest, body) else rest
        return Poor(prefix, told, body)

    def _bare(self, proposal: str, old: str, body: str) -> str:
        """A titler's own "iOS:" is a guess, and the writer's prefix stays in its place."""
        rest = self._prefixes.split(one_line(proposal))[1]
        if (topic := _GUESSED_TOPIC.match(rest)) and not set(words(topic[0])) <= set(words(old)):
            rest = rest[topic.end() :]
        return as_in_code(as_title(rest, body), body)


def _shape(title: str) -> str:
    return " ".join(words(title))
