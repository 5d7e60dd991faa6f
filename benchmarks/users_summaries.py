"""ROUGE of `summarize` as a user calls it, on raw text, for corpora with written summaries.

    python benchmarks/users_summaries.py data/01_raw/enron-summaries/*SingleXML

Whole sentences leave some words unused, so the exact cut is also shown at the length that they use.
"""

import sys
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer

import implicit_summ

LENGTHS = ({"sentences": 3}, {"words": 50}, *({"words": n, "exact": True} for n in (50, 47)))
SCORER = RougeScorer(["rouge1"])

for path in sys.argv[1:]:
    mails = [mail for mail in implicit_summ.read(path) if mail.summaries]
    for length in LENGTHS:
        made = [str(implicit_summ.summarize(m.text, title=m.title, **length)) for m in mails]
        scores = [
            mean(SCORER.score(written, summary)["rouge1"].fmeasure for written in mail.summaries)
            for mail, summary in zip(mails, made, strict=True)
        ]
        words = mean(len(summary.split()) for summary in made)
        print(f"{path}, {length}: ROUGE-1 {mean(scores):.4f}, {words:.1f} words, {len(made)} mails")
