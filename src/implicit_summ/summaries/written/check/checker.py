"""Which sentences of a draft its thread bears out, and by which messages."""

from dataclasses import dataclass

from implicit_summ.summaries.written.brief import Brief
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import split_sentences
from implicit_summ.text.stock_words import telling_words
from implicit_summ.text.words import words
from implicit_summ.titles.unsupported import unsupported


@dataclass(frozen=True, slots=True)
class Checked:
    """`messages` are the ids of those that support it. `dropped` says why it must not be shown."""

    text: str
    messages: tuple[str, ...] = ()
    dropped: str | None = None


class Checker:
    def __init__(self, device: str = "auto") -> None:
        self._device = device

    def checked(self, brief: Brief, draft: str) -> list[Checked]:
        """One for each sentence of the draft, in its order."""
        return [_checked(brief, sentence) for sentence in split_sentences(one_line(draft))]


def _checked(brief: Brief, sentence: str) -> Checked:
    texts = [" ".join((said.speaker, *said.aliases, said.text)) for said in brief.messages]
    if lacking := unsupported(sentence, " ".join((brief.title, *texts))):
        return Checked(sentence, dropped=f"the thread lacks {lacking[0]}")
    wanted = set(telling_words(words(sentence)))
    shared = [len(wanted.intersection(words(text))) for text in texts]
    if not any(shared):
        return Checked(sentence, dropped="no message supports it")
    return Checked(sentence, (brief.messages[shared.index(max(shared))].message,))
