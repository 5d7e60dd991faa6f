"""Other ways to learn from replies: what each adds to our summariser's ROUGE-1 at 50 words.

It follows a quotes run of the same environment. The summariser's settings are chosen without
replies, on development texts, and only the signal differs between the rows. One row learns nothing
and reads each test post's own replies, which shows what a perfect guess at their words is worth.
The output holds figures only, none of the corpus's text.
"""

import argparse
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from statistics import fmean

import numpy as np
from finished_run import Run, finished_run
from quoted_sentences import quote_ranker
from summary_figures import as_json

import implicit_summ
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import FEWEST_EXAMPLES, compare
from implicit_summ.summaries.extractive.coverage import Coverage, Signal
from implicit_summ.summaries.extractive.document import Document, Vector
from implicit_summ.summaries.extractive.evaluation_sets import post_documents
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.replies.training import train_ranker
from implicit_summ.summaries.extractive.selection import summary_of
from implicit_summ.summaries.extractive.training import COVERAGE_SETTINGS
from implicit_summ.text.words import words

VARIANTS = {
    "shared words": {},
    "negatives from similar posts": {"ranker.negatives": "hard"},
    "sifted replies": {"ranker.sift": True},
    "sentence encoder": {"ranker.encoder": "sentence-transformers/all-MiniLM-L6-v2"},
}
TRUST = 0.7


@dataclass(frozen=True)
class OwnReplies:
    """`said` has the words of each post's replies."""

    said: dict[str, set[str]]

    def sentence_scores(self, document: Document) -> Vector:
        return np.zeros(len(document))

    def word_scores(self, document: Document) -> Vector:
        return np.isin(document.terms.names, list(self.said[document.id])).astype(float)


def own_replies(path: str) -> OwnReplies:
    said = defaultdict(set)
    for message in implicit_summ.read(path):
        if message.parent_id:
            said[message.parent_id].update(words(message.text))
    return OwnReplies(dict(said))


def learnt_signals(run: Run, pairs: int) -> dict[str, Signal]:
    train = fixed_subset(of_split(run.inputs, "train"), pairs)
    posts, threads, kept = post_documents(train), list(train["thread"]), run.work / "vectors.sqlite"
    signals: dict[str, Signal] = {
        variant: train_ranker(posts, threads, run.parameters(changes).ranker, kept_vectors=kept)
        for variant, changes in VARIANTS.items()
    }
    if (run.inputs["quoted"].map(len) > 0).sum() >= FEWEST_EXAMPLES:
        # So few replies would tell nothing of which words come back.
        signals["true quotes"] = replace(quote_ranker(run.inputs), echoes={})
    return signals


def rouge1(method: Coverage, documents: list[Document]) -> list[float]:
    length, rouge = Length(words=50), Rouge(stemming=False)
    return [
        rouge.rouge1(summary_of(each, method(each, length), length), each.references)
        for each in documents
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment")
    parser.add_argument("--pairs", type=int, default=2000)
    arguments = parser.parse_args()
    run, rows = finished_run(arguments.environment), []
    signals, paths = learnt_signals(run, arguments.pairs), run.parameters({}).summarizer.references
    for test_set in run.test_sets:
        settings = [Coverage(*setting) for setting in COVERAGE_SETTINGS]
        plain = max(settings, key=lambda method: fmean(rouge1(method, test_set.dev)))
        trials = {variant: (signal, test_set.test) for variant, signal in signals.items()}
        known = own_replies(paths[test_set.name])
        if answered := [each for each in test_set.test if each.id in known.said]:
            trials["the post's own replies"] = known, answered
        for variant, (signal, texts) in trials.items():
            scores = rouge1(replace(plain, replies=TRUST, signal=signal), texts)
            gain = asdict(compare(scores, rouge1(plain, texts)))
            rows.append(
                {"variant": variant, "set": test_set.name, "texts": len(texts)}
                | {"rouge1": round(fmean(scores), 4)}
                | {"gain": {key: round(gain[key], 4) for key in ("mean", "low", "high")}}
            )
    print(as_json({"rows": rows, "ran_on": [run.ran_on() | {"learnt_from": arguments.pairs}]}))


if __name__ == "__main__":
    main()
