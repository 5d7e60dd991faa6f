"""What a model wrote of a thread or a message, as the results hold it."""

from dataclasses import dataclass
from typing import Any

BY_A_MODEL = "written by a model"


@dataclass(frozen=True, slots=True)
class Written:
    """A sentence that a model wrote, with the ids of the messages that support it."""

    text: str
    messages: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Writing:
    """What the model named `by` wrote of a thread, less the sentences that the check `dropped`.

    Where no sentence is left, `why_not` gives the reason.
    """

    sentences: tuple[Written, ...]
    by: str
    why_not: str | None = None
    dropped: int = 0

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def record(self) -> dict[str, Any]:
        return {
            "written": [{"text": s.text, "messages": list(s.messages)} for s in self.sentences],
            "written_by": f"a model ({self.by})" if self.sentences else None,
            "not_written": self.why_not,
            "dropped_sentences": self.dropped,
        }
