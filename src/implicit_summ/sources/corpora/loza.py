"""ECS and EPS (Loza et al. 2014): Enron mails with summaries and key sentences by people."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Labels, Message, Unreadable
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.files.xml_files import BrokenXml, elements
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.dates import mail_date

if TYPE_CHECKING:
    from lxml.etree import _Element

# Each folder of mails, and its file in the folder Annotations beside it.
_SETS = {"CorporateSingleXML": "CorporateSingle.xml", "PersonalSingleXML": "PrivateSingle.xml"}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Annotation:
    summary: str
    sentence_ids: tuple[str, ...]


def recognises(folder: Path) -> bool:
    return bool(_sets_in(folder))


def read(location: Location, source: SourceParameters) -> Iterator[Message | Unreadable]:
    folders = _sets_in(location.path)
    if not folders:
        raise UserError(
            f"{location.name} holds neither ECS nor EPS. "
            f"Give {' or '.join(_SETS)}, or the folder above them."
        )
    nowhere = 0
    for folder, file in folders.items():
        annotations = _annotations(folder.resolve().parent / "Annotations" / file, location)
        for path in sorted(folder.glob("[!.]*.xml")):
            name = location.below(path).name
            try:
                mails = [_message(t, annotations, path) for t in elements(path, name, "thread")]
            except BrokenXml as error:
                yield Unreadable(f"{name}, line {error.line}", "the XML is broken")
                continue
            if not mails:
                yield Unreadable(name, "no thread element")
            for message, lost in mails:
                nowhere += lost
                yield message
    if nowhere:
        logger.warning(
            "%s: %d ids of key sentences point to no sentence, and were left out.",
            location.name,
            nowhere,
        )


def _sets_in(folder: Path) -> dict[Path, str]:
    if (name := folder.resolve().name) in _SETS:
        return {folder: _SETS[name]}
    return {folder / name: file for name, file in _SETS.items() if (folder / name).is_dir()}


def _annotations(path: Path, corpus: Location) -> dict[str, list[_Annotation]]:
    name = f"{corpus.name}: Annotations/{path.name}"
    if not path.is_file():
        raise UserError(
            f"{name} is missing, and it holds the summaries. "
            "Keep the folder Annotations beside the folders of mails."
        )
    annotations = defaultdict(list)
    try:
        for element in elements(path, name, "annotation"):
            chosen = element.iterfind("extractive_sentences/sentence")
            annotations[element.get("email", "").casefold()].append(
                _Annotation(
                    summary=one_line(element.findtext("abstractive") or ""),
                    sentence_ids=tuple((each.text or "").strip().casefold() for each in chosen),
                )
            )
    except BrokenXml as error:
        raise UserError(f"{name}, line {error.line}: the XML is broken. Fetch it again.") from error
    return annotations


def _message(
    thread: "_Element", annotations: dict[str, list[_Annotation]], path: Path
) -> tuple[Message, int]:
    """The mail, and how many of its key sentences' ids point nowhere."""

    def field(tag: str) -> str:
        return one_line(thread.findtext(tag) or "")

    name = field("id") or path.stem
    marked = thread.findall("email/text/sentence")
    sentences = tuple(one_line(sentence.text or "") for sentence in marked)
    positions = {sentence.get("id", "").casefold(): n for n, sentence in enumerate(marked)}
    notes = annotations.get(name.casefold(), [])
    message = Message(
        id=name,
        text="\n".join(sentences),
        title=field("email/subject"),
        author=field("email/from").lower() or None,
        date=mail_date(field("email/date")),
        labels=Labels(
            split="test",
            summaries=tuple(note.summary for note in notes),
            sentences=sentences,
            key_sentences=tuple(
                tuple(sorted({positions[key] for key in note.sentence_ids if key in positions}))
                for note in notes
            ),
        ),
    )
    return message, sum(key not in positions for note in notes for key in note.sentence_ids)
