"""Which sentences will a reply quote? A ranker that learns from true quotes, beside the others.

It follows a quotes run of each name. The threads with a quote are halved: one half is learnt from,
and the other is tested on. The output holds figures only, none of the corpus's text.
"""

import argparse
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from finished_run import latest_inputs
from summary_figures import as_json

from implicit_summ.config.parameters import RankerParameters
from implicit_summ.corpus.reply_inputs import HELD_OUT
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.evaluation.significance import compare
from implicit_summ.research.ran_on import ran_on
from implicit_summ.store.fingerprint import stable_order
from implicit_summ.summaries.extractive.analyses import quote_hits
from implicit_summ.summaries.extractive.document import EachDocument
from implicit_summ.summaries.extractive.evaluation_sets import post_documents
from implicit_summ.summaries.extractive.methods import METHODS
from implicit_summ.summaries.extractive.replies.ranker import Ranker
from implicit_summ.summaries.extractive.replies.training import fitted_ranker, train_ranker

LEARNT = "from true quotes"


def quote_ranker(pairs: pd.DataFrame) -> Ranker:
    """From the pairs that have a quote."""
    pairs = pairs[pairs["quoted"].map(len) > 0]
    posts = post_documents(pairs)
    quoted = zip(posts, pairs["quoted"], strict=True)
    labels = [np.isin(range(len(post)), places) for post, places in quoted]
    return fitted_ranker(posts, list(pairs["thread"]), np.concatenate(labels).astype(float))


def figures(inputs: pd.DataFrame) -> list[dict[str, Any]]:
    quoting = inputs["quoted"].map(len) > 0
    tested = inputs["thread"].isin(stable_order(inputs["thread"][quoting].unique())[1::2])
    train, test = inputs[~tested], inputs[tested & quoting].assign(split=HELD_OUT)
    parameters = RankerParameters()
    alike = fixed_subset(train, parameters.max_pairs)
    rankers = {
        LEARNT: quote_ranker(train),
        "from shared words": train_ranker(post_documents(alike), list(alike["thread"]), parameters),
    }
    hits = quote_hits(test, {name: EachDocument(each) for name, each in rankers.items()} | METHODS)
    # Replies to one post often quote the same sentence, so a thread counts once.
    hits["thread"] = hits["id"].map(test.set_index("id")["thread"])
    shares = hits.pivot_table("share", "thread", "system", sort=False)
    sizes = {"learnt_from": int((quoting & ~tested).sum()), "test_threads": len(shares)}
    rows = []
    for system, found in shares.items():
        lead = asdict(compare(shares[LEARNT], found))
        rows.append(
            {"system": system, "precision": round(found.mean(), 4), **sizes}
            | {"behind_quotes": {key: round(lead[key], 4) for key in ("mean", "low", "high")}}
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", help="the runs' `name` parameters")
    tables = {name: figures(latest_inputs(name)) for name in parser.parse_args().names}
    print(as_json(tables | {"ran_on": [ran_on()]}))


if __name__ == "__main__":
    main()
