"""Summary pairs: a thread, and a summary that someone wrote of it.

They have the columns of title pairs, with the summary as `title`, so the same steps train on them.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message
from implicit_summ.core.progress import progress
from implicit_summ.corpus.duplicates import duplicate_reasons
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.corpus.own_column import cell_of
from implicit_summ.corpus.pairs import overlap_reasons
from implicit_summ.corpus.splits import assign_splits
from implicit_summ.corpus.tables import DROP_COLUMNS, PAIR_COLUMNS, of_split, sift
from implicit_summ.corpus.threads import conversations
from implicit_summ.output.rows import row_of
from implicit_summ.summaries.digest.people import names_in
from implicit_summ.summaries.digest.thread import title_of
from implicit_summ.summaries.written.brief import Brief, brief_of
from implicit_summ.summaries.written.cast import Cast
from implicit_summ.summaries.written.remarks import retold_in
from implicit_summ.summaries.written.reporting import is_reported_speech
from implicit_summ.summaries.written.trained import REMARKS, THREADS, cast_of
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.markup import to_text
from implicit_summ.text.sentences import length_of, split_sentences
from implicit_summ.text.tldr import split_tldr
from implicit_summ.text.words import words
from implicit_summ.titles.unsupported import unsupported

# For each file of summaries, those that it has for each id.
Given = Sequence[Mapping[str, Sequence[str]]]

# "Fixed" and "See above" tell nothing of a thread.
_FEWEST_WORDS = 4
_INVENTS = "a summary with names or numbers that the model would not have read"
_RETELLS_NOTHING = "a summary that keeps close to no remark"
# Remarks are learnt if this share of the sentences, in so many threads, is reported speech.
_REPORTED, _SAMPLE, _FEWEST_REPORTED = 0.4, 500, 100

_Told = tuple[Brief, Sequence[str]]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Summarised:
    """`summaries` are as people wrote them, and `messages` no longer hold them."""

    messages: list[Message]
    summaries: list[str]


def summarised_threads(
    messages: Sequence[Message], given: Given, column: str | None
) -> list[Summarised]:
    """By the files and the column, or with neither by the TL;DRs. Some have no summary."""
    if not given and column is None:
        return list(map(_by_tldr, messages))
    if column is not None and messages and all(cell_of(m, column) is None for m in messages):
        names = {name: None for message in messages for name in row_of(message)}
        raise UserError(f"--summary-column: no column '{column}'. {suggest(column, names)}")
    by_id, found = _by_id(messages, given), []
    for thread in conversations(messages):
        # A table with a row for each comment may repeat the cell, or fill it only at the end.
        cells = [cell for each in thread if column and (cell := cell_of(each, column))]
        summaries = [text for each in thread for text in by_id.get(each.id, ())]
        found.append(_without_them(thread, [*summaries, *map(to_text, cells[-1:])]))
    return found


def summary_pairs(
    threads: Sequence[Summarised], parameters: Parameters, evaluation: EvaluationTexts
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The pairs, and the threads that gave none, each with its reason."""
    names = names_in(message for thread in threads for message in thread.messages)
    score = parameters.curriculum.score
    own = [score] if score.startswith(COLUMN) else []
    rows, dropped, briefs = [], [], {}
    with progress("Shortening", len(threads), "threads") as bar:
        for thread in threads:
            bar.update()
            first = thread.messages[0]
            fit = [text for text in thread.summaries if length_of(text) >= _FEWEST_WORDS]
            brief = brief_of(thread.messages if fit else [], names)
            if not any(said.sentences for said in brief.messages):
                why = "a summary of under four words" if thread.summaries else "no summary"
                dropped.append((first.id, title_of(thread.messages), "no prose" if fit else why))
                continue
            briefs[first.id] = brief, fit
            cast = cast_of(brief, parameters.generator)
            targets = list(dict.fromkeys(map(cast.target, fit)))
            row = (first.id, first.id, first.author, first.date, targets[0], cast.source(), targets)
            cells = [cell_of(first, name.removeprefix(COLUMN)) for name in own]
            rows.append((*row, first.split, 1.0, *cells))
    pairs, unfit = sift(
        pd.DataFrame(rows, columns=PAIR_COLUMNS + own),
        duplicate_reasons,
        lambda table: overlap_reasons(table, evaluation, ["text"]),
    )
    pairs = assign_splits(pairs, parameters.split)
    reads = _what_to_read([briefs[name] for name in of_split(pairs, "train")["id"]], parameters)
    found = _each_remark(pairs, briefs) if reads == REMARKS else _each_summary(pairs)
    why = _RETELLS_NOTHING if reads == REMARKS else _INVENTS
    pairs, invented = sift(
        pd.DataFrame(found, columns=pairs.columns).assign(reads=reads),
        lambda table: [None if title else why for title in table["title"]],
    )
    others = pd.DataFrame(dropped, columns=DROP_COLUMNS, dtype="str")
    return pairs, pd.concat([others, unfit, invented], ignore_index=True)


def _what_to_read(training: Sequence[_Told], parameters: Parameters) -> str:
    if parameters.writer.reads != "auto":
        return parameters.writer.reads
    reported = []
    for brief, summaries in training[:_SAMPLE]:
        cast = Cast(brief)
        speakers = set(map(cast.stand_in, brief.messages))
        sentences = (each for text in summaries for each in split_sentences(cast.target(text)))
        reported += [is_reported_speech(sentence, speakers) for sentence in sentences]
    if sum(reported) < max(_REPORTED * len(reported), _FEWEST_REPORTED):
        return THREADS
    logger.info("These summaries tell who said what, so the writer learns to retell remarks.")
    return REMARKS


def _each_remark(
    pairs: pd.DataFrame, told: Mapping[str, _Told]
) -> Iterator[dict[Hashable, object]]:
    """Each sentence that retells a remark is a pair. The test is of whole threads."""
    for pair in pairs.to_dict("records"):
        if pair["split"] == "test":
            yield pair
            continue
        brief, summaries = told[pair["id"]]
        cast = Cast(brief)
        found = dict.fromkeys(
            (source, sentence)
            for summary in summaries
            for source, sentence, is_close in retold_in(cast.target(summary), brief, cast)
            if pair["split"] == "dev" or (is_close and not unsupported(sentence, source))
        )
        for number, (source, sentence) in enumerate(found or [("", "")]):
            name = pair["id"] + f"#{number + 1}" * bool(number)
            yield pair | {"id": name, "title": sentence, "text": source, "annotations": [sentence]}


def _each_summary(pairs: pd.DataFrame) -> Iterator[dict[Hashable, object]]:
    """Each summary of a thread is a pair to train on. Elsewhere, all judge the one output."""
    for pair in pairs.to_dict("records"):
        if pair["split"] != "train":
            yield pair
            continue
        for number, summary in enumerate(pair["annotations"]):
            # Such a sentence would teach the model to invent, and what it invents is someone's.
            kept = (s for s in split_sentences(summary) if not unsupported(s, pair["text"]))
            name = pair["id"] + f"#{number + 1}" * bool(number)
            yield pair | {"id": name, "title": " ".join(kept)}


def _by_tldr(message: Message) -> Summarised:
    """A TL;DR tells of its own post, and not of the replies."""
    if message.summaries:
        return Summarised([message], list(message.summaries))
    text, summary = split_tldr(message.text)
    return Summarised([replace(message, text=text)], [summary] if summary else [])


def _by_id(messages: Sequence[Message], given: Given) -> dict[str, Sequence[str]]:
    """Where several inputs use one id, its nth use gets the summaries of the nth file with it."""
    uses, in_files = defaultdict[str, list[str]](list), defaultdict[str, list[Sequence[str]]](list)
    for name in dict.fromkeys(message.id for message in messages):
        first, mark, number = name.rpartition("~")
        uses[first if mark and number.isdigit() and first in uses else name.strip("<>")] += [name]
    for file in given:
        for name, summaries in file.items():
            in_files[name.strip("<>")].append(summaries)
    found: dict[str, Sequence[str]] = {}
    left = Counter[str]()
    for name, several in in_files.items():
        if len(ids := uses.get(name, [])) == 1:
            found[ids[0]] = [text for summaries in several for text in summaries]
        elif len(ids) == len(several):
            found |= dict(zip(ids, several, strict=True))
        else:
            left["several messages have" if ids else "no message has"] += 1
    if in_files and not found:
        raise UserError(
            f"No id of the summaries, such as '{next(iter(in_files))}', is that of one message. "
            "Use the ids that `implicit-summ digest --json` prints."
        )
    for why, number_left in left.items():
        logger.warning("Left out the summaries of %d ids that %s.", number_left, why)
    return found


def _without_them(thread: list[Message], summaries: list[str]) -> Summarised:
    """A reader may have taken the summary's column for a title, or for a reply."""
    summaries = list(filter(None, map(one_line, summaries)))
    said = [words(summary) for summary in summaries]
    kept = [
        replace(each, title="") if words(each.title) in said else each
        for each in thread
        if words(each.text) not in said
    ]
    return Summarised(kept or [replace(thread[0], text="")], summaries)
