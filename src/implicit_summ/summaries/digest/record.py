"""A digest's records: its threads, and their points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from implicit_summ.core.message import Message
from implicit_summ.sources.period import Period
from implicit_summ.summaries.digest.state import State
from implicit_summ.summaries.written_text import Writing

Kind = Literal["topic", "request", "answer", "outcome", "other"]
STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True, slots=True)
class Point:
    """`text` is the text of the message with the id `message`, from `start` to `end`."""

    kind: Kind
    text: str
    message: str
    author: str | None
    date: str | None
    start: int
    end: int
    # It was written in the period that was asked for.
    new: bool = False
    private: bool = False
    # The rest is for a request. An open one is still owed an answer.
    answered_by: str | None = None
    open: bool = False
    deadline: str | None = None

    def record(self) -> dict[str, Any]:
        left_out = () if self.kind == "request" else ("answered_by", "open", "deadline")
        return {key: getattr(self, key) for key in self.__slots__ if key not in left_out}


@dataclass(frozen=True, slots=True)
class Background:
    """The main sentence of a mail that the thread holds only as a quote, or as a forward."""

    kind: Literal["quoted", "forwarded"]
    text: str
    author: str | None


@dataclass(frozen=True, slots=True)
class Thread:
    """`messages` are the thread's own, in the order they were written."""

    id: str
    title: str
    people: list[str]
    first: str | None
    last: str | None
    messages: list[Message]
    state: State
    summary: str
    points: list[Point]
    waiting_on: list[str] = field(default_factory=list)
    waiting_since: str | None = None
    # Whose requests are open.
    asked_by: list[str] = field(default_factory=list)
    # The export's own words, such as "Closed, Fixed".
    status: str | None = None
    background: Background | None = None
    # All that one program sent, folded into one entry.
    automatic: bool = False
    # Only with a writer. If it has sentences, they are the `summary`.
    writing: Writing | None = None

    def record(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__slots__ if key != "writing"} | {
            "messages": len(self.messages),
            "points": [point.record() for point in self.points],
            "background": self.background and asdict(self.background),
            **(self.writing.record() if self.writing else {}),
        }


@dataclass(frozen=True)
class Digest:
    """The threads, most urgent first. `names` has the name to show for each person in them."""

    threads: list[Thread]
    names: dict[str, str]
    messages_read: int
    me: list[str] = field(default_factory=list)
    period: Period = field(default_factory=Period)
    # What a reader should know of how it was made.
    notes: list[str] = field(default_factory=list)
    # The name of the model that was asked to write the summaries.
    writer: str | None = None

    def __iter__(self) -> Iterator[Thread]:
        return iter(self.threads)

    def __len__(self) -> int:
        return len(self.threads)

    def records(self) -> list[dict[str, Any]]:
        """What `--json` prints."""
        return [thread.record() for thread in self.threads]

    def figures(self) -> dict[str, int]:
        states = Counter(thread.state for thread in self.threads)
        return {state: states[state] for state in STATES} | {
            "threads": len(self.threads),
            "messages": sum(len(thread.messages) for thread in self.threads),
            "open_requests": sum(point.open for each in self.threads for point in each.points),
            "automatic_senders": sum(thread.automatic for thread in self.threads),
        }
