"""The analyses of Kano 2022, section 3.4: do methods find quotes, and are quotes summaries?"""

from collections.abc import Mapping
from dataclasses import asdict
from statistics import fmean

import pandas as pd

from implicit_summ.corpus.reply_inputs import HELD_OUT
from implicit_summ.evaluation.rouge import METRICS, Rouge
from implicit_summ.evaluation.significance import estimate
from implicit_summ.summaries.extractive.baselines import random
from implicit_summ.summaries.extractive.document import Scorer
from implicit_summ.summaries.extractive.evaluation_sets import EvaluationSet, post_documents
from implicit_summ.summaries.extractive.graphs import textrank
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.selection import select, summaries_by, summary_of

_AT = 3


def quote_hits(inputs: pd.DataFrame, methods: Mapping[str, Scorer]) -> pd.DataFrame:
    """For each method and pair, the share of its three sentences that the reply quotes."""
    # Nothing was trained or chosen on these threads.
    pairs = inputs[inputs["split"].isin(["test", HELD_OUT]) & (inputs["quoted"].map(len) > 0)]
    length, rows = Length(_AT), []
    documents = post_documents(pairs)
    for system, scorer in methods.items() if documents else ():
        scored = zip(documents, scorer(documents, length), pairs["quoted"], strict=True)
        rows += [
            (system, document.id, len(select(document, scores, length).keys() & set(quoted)) / _AT)
            for document, scores, quoted in scored
        ]
    return pd.DataFrame(rows, columns=["system", "id", "share"])


def quote_precision(hits: pd.DataFrame) -> pd.DataFrame:
    """Table 3.5."""
    rows = [
        {"system": system, **asdict(estimate(of_system["share"])), "pairs": len(of_system)}
        for system, of_system in hits.groupby("system", sort=False)
    ]
    return pd.DataFrame(rows, columns=["system", "mean", "low", "high", "pairs"])


def quotes_as_summaries(inputs: pd.DataFrame, rouge: Rouge) -> pd.DataFrame:
    """Table 3.6: a quote against its post's written summary, beside as many other sentences.

    Nothing here is trained, so every split counts.
    """
    pairs = inputs[inputs["quoted"].map(len).between(1, _AT) & (inputs["summaries"].map(len) > 0)]
    rows = []
    for document, quoted, summaries in zip(
        post_documents(pairs), pairs["quoted"], pairs["summaries"], strict=True
    ):
        length = Length(len(quoted))
        outputs = {
            "quote": " ".join(document.sentences[place] for place in quoted),
            "textrank": summary_of(document, textrank(document, length), length),
            "random": summary_of(document, random(document, length), length),
        }
        for system, output in outputs.items():
            figures = {
                name: fmean(values) for name, values in rouge.each(output, list(summaries)).items()
            }
            rows.append({"sentences": len(quoted), "system": system, **figures})
    groups = pd.DataFrame(rows, columns=["sentences", "system", *METRICS]).groupby(
        ["sentences", "system"]
    )
    return groups.mean().assign(pairs=groups.size()).reset_index()


def rouge_by_pagerank(
    test_set: EvaluationSet, methods: Mapping[str, Scorer], rouge: Rouge
) -> pd.DataFrame:
    """Figure 3.3: one-sentence summaries, by the text's highest PageRank rounded to a tenth."""
    length = Length(1)
    highest = [round(float(textrank(document, length).max()), 1) for document in test_set.test]
    rows = [
        (system, top, rouge.rouge1(summary, document.references))
        for system, scorer in methods.items()
        for document, summary, top in zip(
            test_set.test, summaries_by(scorer, test_set.test, length), highest, strict=True
        )
    ]
    groups = pd.DataFrame(rows, columns=["system", "pagerank", "rouge1"]).groupby(
        ["system", "pagerank"], sort=False
    )
    table = groups["rouge1"].agg(rouge1="mean", error="sem", texts="size").reset_index()
    return table.assign(set=test_set.name).sort_values("pagerank", kind="stable", ignore_index=True)
