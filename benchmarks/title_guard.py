"""How often the guard changes a title, and how well --words is met: title_guard.py MODEL PATH N"""

import sys
from itertools import islice

import implicit_summ
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.text.words import words

model, path, count = sys.argv[1:]
messages = list(islice((one for one in implicit_summ.read(path) if one.title), int(count)))
titler, texts = implicit_summ.load_titler(model), [message.text for message in messages]
references = [list(message.annotations) or [message.title] for message in messages]
titles = {guard: titler.titles(texts, cut=False, guard=guard) for guard in (False, True)}
changed = [pair for pair in zip(*titles.values(), strict=True) if pair[0] != pair[1]]
for before, after in changed:
    print(f"{before}  ->  {after}")
print(f"The guard changed {len(changed)} of {len(texts)} titles.")
for guard, written in titles.items():
    print(f"ROUGE-1 with guard={guard}: {Rouge().mean_rouge1(written, references):.3f}")
for length in (2, 8):
    written = titler.titles(texts[:10], cut=False, words=length)
    near = sum(abs(len(words(title)) - length) <= 1 for title in written)
    print(f"--words {length}: {near} of {len(written)} are within one word.", written)
