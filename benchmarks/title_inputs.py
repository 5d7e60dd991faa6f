"""What changes when a generator reads the prose: title_inputs.py MODEL PATH MESSAGES"""

import sys
from itertools import islice

from transformers import AutoTokenizer

import implicit_summ
from implicit_summ.config.presets import resolve
from implicit_summ.store.hub import model_location
from implicit_summ.text.preparation import Preparation
from implicit_summ.text.words import words

model, path, count = sys.argv[1:]
messages = list(islice((one for one in implicit_summ.read(path) if one.title), int(count)))
limit = resolve({"source.path": path}).generator.max_source_tokens
tokenizer, read = AutoTokenizer.from_pretrained(model_location(model)), {}
for name, prose in (("opening", False), ("prose", True)):
    prepared = Preparation(limit, prose=prose).sources(message.text for message in messages)
    tokens = tokenizer([source for source, _ in prepared], truncation=True, max_length=limit)
    read[name] = tokenizer.batch_decode(tokens["input_ids"], skip_special_tokens=True)
print(f"{sum(map(str.__ne__, *read.values()))} of {len(messages)} inputs change")
titles = [set(words(message.title)) for message in messages]
for name, sources in read.items():
    found = map(set.intersection, titles, map(words, sources))
    print(f"{name}: holds {sum(map(len, found)) / sum(map(len, titles)):.3f} of the titles' words")
