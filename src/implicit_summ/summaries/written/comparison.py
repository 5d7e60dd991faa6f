"""A writer beside the digest's picked sentences and Lead, on threads that people summarised."""

from collections.abc import Sequence
from statistics import fmean

import pandas as pd

from implicit_summ.evaluation.results import example_scores
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.summaries.digest.people import names_in
from implicit_summ.summaries.digest.thread import Setting, cut_to, digest_thread
from implicit_summ.summaries.written.brief import brief_of
from implicit_summ.summaries.written.check.checker import Checker
from implicit_summ.summaries.written.pairs import Summarised
from implicit_summ.summaries.written.writer import Writer
from implicit_summ.summaries.written.writing import writings
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.sentences import length_of

WRITER, PICKED = "writer", "picked_sentences"
# Whole sentences leave some of the limit unused, so it lies above the usual length.
_ROOM = 1.15


def compared(
    tested: Sequence[Summarised],
    others: Sequence[Summarised],
    writer: Writer,
    stemming: bool = True,
    device: str = "auto",
) -> pd.DataFrame:
    """Each system's output and scores. All get one limit, from the summaries of the `others`.

    The writer's is what a user gets: the checked sentences, or with none the picked ones.
    """
    words = round(_ROOM * fmean(length_of(text) for each in others for text in each.summaries))
    threads = [each.messages for each in tested]
    setting = Setting(words, names=names_in(message for each in threads for message in each))
    picked = [digest_thread(each, setting, True, ()).summary for each in threads]
    briefs = [brief_of(each, setting.names) for each in threads]
    written = list(writings(briefs, writer, Checker(device), words))
    outputs = {
        WRITER: [each.text or other for each, other in zip(written, picked, strict=True)],
        PICKED: picked,
        "lead": [cut_to(one_line(" ".join(m.text for m in each)), words) for each in threads],
    }
    pairs = pd.DataFrame(
        {"id": each.messages[0].id, "title": each.summaries[0], "annotations": each.summaries}
        for each in tested
    )
    scores = example_scores(pairs, outputs, Rouge(stemming))
    # A thread's first summary is no different from its others.
    scores = scores.drop(columns=list(scores.filter(regex=r"^(subject|annotations_best)\.")))
    scores.columns = scores.columns.str.replace("annotations_mean", "summaries_mean")
    checks = pd.DataFrame(
        {"kept": len(each.sentences), "dropped": each.dropped} for each in written
    )
    return scores.join(checks).assign(limit=words)
