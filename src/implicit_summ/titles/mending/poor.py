"""A poor title, and which of a titler's proposals may take its place."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import regex

from implicit_summ.text.words import has_words, word_count, words
from implicit_summ.titles.mending.distortions import distortion
from implicit_summ.titles.mending.form import flaw, is_chatty, opens_with_occasion
from implicit_summ.titles.mending.losses import (
    denies,
    is_foreign,
    loss,
    lost_words,
    names_fault,
    stems_of,
    subjects,
    telling,
    tells_of_task,
    tells_of_trouble,
)
from implicit_summ.titles.mending.statements import Part, Statement, Statements
from implicit_summ.titles.unsupported.labels import with_capital

CHATTY = "the proposal is a remark, and no title"
NO_TROUBLE = "the proposal adds words, but does not say what is wrong or wanted"
NOT_BETTER = "the proposal is not clearly better"
LITTLE_PROSE = "the message has too little prose to go by"
TELLS_MORE = "the title tells something that its message does not"
A_TASK = "the title already says what is wanted"

# A proposal tells at least so many words that the old title did not.
_NEW_WORDS = 2
# A generator that rewords more than this often garbles.
_FAITHFUL = 0.5
BEST_GRADE = 2
# An old title of so many words can stay in front of a proposal, if it only names a topic.
_TOPIC_WORDS, _LONGEST_JOINED = 3, 18
# A fault told in so few words is too general for its message to repeat.
_FAULT_WORDS = 5
# The sentences in which a writer comes to the point.
_EARLY, _MOST_FAULTS = 2, 2
# In shares of a proposal's words that the other proposals have too.
_STEP = _WHOLE_MERIT = 0.1
_COMPLAINT = regex.compile(r"\b(?:issue|problem|bug|error)s?\b", regex.IGNORECASE)
_EDGE_MARKS = " .:!?,-–"
_FILLER = regex.compile(
    r"\W*(?:issues?|problems?|bugs?|questions?|urgent|help|please|with|about|on|in|of|has|have|an?"
    r"|the|)\W*",
    regex.IGNORECASE,
)


@dataclass(frozen=True)
class Fit:
    """Either a whole new `title`, or why the proposal is `unfit`.

    `grade` is 1 if it says what is wrong or wanted, and 2 if also much as its writer did. `merit`
    ranks those of one grade.
    """

    title: str = ""
    unfit: str = ""
    grade: int = 0
    merit: float = 0.0


@dataclass(frozen=True)
class Poor:
    """`told` is what of the old title a new one must tell too."""

    prefix: str
    told: str
    body: str

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.body)

    def beyond_help(self) -> str:
        """Why no titler need be asked, if that is so."""
        if not has_words(self.body):
            return LITTLE_PROSE
        if self._is_plea:
            return ""
        if tells_of_task(self.told):
            return A_TASK
        absent = lost_words(self.told, self.body, self.body)
        if not (self._is_topic or self._is_short_fault):
            return TELLS_MORE if absent else ""
        # The proposal would be about something else than the topic in front of it.
        is_apart = is_foreign(self.told, self.body, fewest=1)
        return TELLS_MORE if is_apart and not self._is_complaint else ""

    def closer_source(self) -> str:
        """What a titler reads where its first titles failed: the fault, or else a later part."""
        faults = [each for each in self.statements.faults(self.told) if self._is_the_fault(each)]
        chosen = sorted(faults[:_MOST_FAULTS], key=lambda each: each.place)
        later = self.statements.all[1:] if self._is_plea else []
        return "\n\n".join(each.text for each in chosen or later)

    def fitted(self, new: str) -> Fit:
        """The proposal behind what has to stay of the old title, unless it is unfit in itself."""
        if fault := flaw(new, self.body):
            return Fit(unfit=f"the proposal {fault}")
        if is_chatty(new, self.body):
            return Fit(unfit=CHATTY)
        if (origin := self.statements.origin(new)) is None:
            return Fit(unfit=LITTLE_PROSE)
        if twist := distortion(new, origin.text, self.body):
            return Fit(unfit=f"the proposal {twist}")
        is_plain = self._is_plain(new, origin)
        # Other additions are as often a side remark as the point, and the audit cannot tell.
        says_nothing = self._is_plea and not denies(self.told, self.body)
        if not is_plain and (origin.part == Part.ASIDE or not says_nothing):
            return Fit(unfit=NO_TROUBLE)
        added = lost_words(" ".join(subjects(new, self.body)), self.prefix + self.told, self.body)
        if len(added) < _NEW_WORDS:
            return Fit(unfit=NOT_BETTER)
        is_faithful = self._faithfulness(new, origin) >= _FAITHFUL
        grade, merit = is_plain + (is_plain and is_faithful), self._merit(new, origin)
        if not (lost := loss(self.told, self.prefix + new, self.body)):
            return Fit(self.prefix + new, "", grade, merit + _WHOLE_MERIT)
        joined = f"{with_capital(self._topic)}: {new}"
        # Behind one fault, a second is as often a side remark as its cause.
        can_stay = self._is_topic and is_faithful and not tells_of_trouble(self._topic, self.body)
        if can_stay and joined.count(": ") == 1 and word_count(words(joined)) <= _LONGEST_JOINED:
            return Fit(self.prefix + joined, "", grade, merit)
        return Fit(unfit=f"the proposal {lost}")

    def _is_plain(self, new: str, origin: Statement) -> bool:
        if tells_of_trouble(new, self.body):
            return self._is_the_fault(origin)
        is_wanted = origin.part == Part.EXPECTED or origin.place < _EARLY
        is_wanted &= origin.part != Part.ASIDE and (self._is_plea or not self._is_complaint)
        return is_wanted and tells_of_task(new)

    def _is_the_fault(self, statement: Statement) -> bool:
        """Further down in a wish or a piece of news, a negation is seldom what it is about."""
        is_report = any(each.part != Part.FREE for each in self.statements.all)
        is_named = self._is_plea and (is_report or names_fault(statement.text, self.body))
        is_first = statement.place < _EARLY
        return is_named or is_first or self._is_complaint or statement.part == Part.OBSERVED

    def _faithfulness(self, new: str, origin: Statement) -> float:
        """The share of its telling words that follow each other as they do in the message."""
        pairs, theirs = (set(pairwise(telling(each, self.body))) for each in (new, origin.text))
        return len(pairs & theirs) / max(len(pairs), 1)

    def _merit(self, new: str, origin: Statement) -> float:
        is_about = not stems_of(self.told, self.body).isdisjoint(origin.stems)
        costs = (origin.part == Part.ASIDE) + opens_with_occasion(new, self.body)
        return _STEP * (is_about - costs)

    @cached_property
    def _is_plea(self) -> bool:
        return not telling(self.told, self.body)

    @cached_property
    def _is_complaint(self) -> bool:
        return bool(_COMPLAINT.search(self.told)) or tells_of_trouble(self.told, self.body)

    @cached_property
    def _topic(self) -> str:
        """Of "Problem with the printer", only "printer" tells something."""
        pieces = self.told.split()
        kept = [place for place, piece in enumerate(pieces) if not _FILLER.fullmatch(piece)]
        return " ".join(pieces[kept[0] : kept[-1] + 1] if kept else pieces).strip(_EDGE_MARKS)

    @cached_property
    def _is_topic(self) -> bool:
        return self._length <= _TOPIC_WORDS

    @cached_property
    def _is_short_fault(self) -> bool:
        return self._length <= _FAULT_WORDS and tells_of_trouble(self.told, self.body)

    @cached_property
    def _length(self) -> float:
        spaced = self._topic.split()
        return len(spaced) if self._topic.isascii() else word_count(words(self._topic))
