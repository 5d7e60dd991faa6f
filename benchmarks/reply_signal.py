"""Ways to learn the reply signal, on development data only: ROUGE-1 at 50 words.

It follows a quotes run of the same environment. Only the signal differs between the rows.
"""

import argparse
import json
from dataclasses import asdict

from finished_run import finished_run

from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import compare
from implicit_summ.summaries.extractive.coverage import Coverage
from implicit_summ.summaries.extractive.document import Document
from implicit_summ.summaries.extractive.evaluation_sets import make_test_sets, post_documents
from implicit_summ.summaries.extractive.length import Length
from implicit_summ.summaries.extractive.replies.training import train_ranker
from implicit_summ.summaries.extractive.selection import summary_of

VARIANTS = {
    "tf-idf, random negatives": {},
    "hard negatives": {"ranker.negatives": "hard"},
    "sifted replies": {"ranker.sift": True},
    "sentence encoder": {"ranker.encoder": "sentence-transformers/all-MiniLM-L6-v2"},
}
TRUST = 0.7


def rouge1(method: Coverage, documents: list[Document]) -> list[float]:
    length, rouge = Length(words=50), Rouge(stemming=False)
    return [
        rouge.rouge1(summary_of(each, method(each, length), length), each.references)
        for each in documents
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment")
    parser.add_argument("--pairs", type=int, default=4000)
    arguments = parser.parse_args()
    run = finished_run(arguments.environment)
    train = fixed_subset(of_split(run.inputs, "train"), arguments.pairs)
    # Of two sets that choose for each other, each is also a test set.
    test_sets = make_test_sets({}, run.inputs) + (run.test_sets if len(run.test_sets) == 1 else [])
    plain = {test_set.name: rouge1(Coverage(), test_set.dev) for test_set in test_sets}
    rows = []
    for variant, changes in VARIANTS.items():
        ranker = train_ranker(
            post_documents(train),
            list(train["thread"]),
            run.parameters(changes).ranker,
            kept_vectors=run.work / "vectors.sqlite",
        )
        for test_set in test_sets:
            scores = rouge1(Coverage(replies=TRUST, signal=ranker), test_set.dev)
            gain = asdict(compare(scores, plain[test_set.name]))
            rows.append(
                {"variant": variant, "set": test_set.chosen_on, "texts": len(scores)}
                | {"rouge1": round(sum(scores) / len(scores), 4)}
                | {"gain": {key: round(gain[key], 4) for key in ("mean", "low", "high")}}
            )
    print(json.dumps({"ran_on": run.ran_on(), "pairs": len(train), "rows": rows}, indent=1))


if __name__ == "__main__":
    main()
