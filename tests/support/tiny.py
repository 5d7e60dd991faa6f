"""Models with random weights, and a table so easy that they can learn it."""

import csv
import random
from functools import cache
from pathlib import Path

import implicit_summ

SAMPLE = Path(__file__).parents[2] / "data" / "01_raw" / "sample.mbox"
TOPICS = ["budget", "picnic", "server", "invoice", "travel", "hiring", "parking", "audit"]
FILLER = ["please", "see", "the", "note", "about", "our", "new", "plan", "today", "thanks"]
PARAMS = {
    "generator.learning_rate": 0.01,
    "generator.precision": "float32",
    "generator.max_source_tokens": 32,
    "generator.max_title_tokens": 6,
    "generator.min_title_tokens": 1,
    "generator.length_penalty": 0.0,
    "curriculum.budget": 120,
    "curriculum.segments": 3,
}


def topics(path):
    """Each title is the one topic word of its body."""
    rng = random.Random(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title", "text"])
        for number in range(200):
            topic = rng.choice(TOPICS)
            text = " ".join([topic, *rng.choices(FILLER, k=rng.randint(4, 9))])
            writer.writerow([f"{number:03d}", topic, text])
    return path


@cache
def tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
    from transformers import PreTrainedTokenizerFast

    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    core = Tokenizer(models.BPE())
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    core.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=500,
        special_tokens=list(special.values()),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
    )
    texts = [message.text for message in implicit_summ.read(SAMPLE)][:10]
    core.train_from_iterator([*texts, *[" ".join(TOPICS + FILLER)] * 100], trainer)
    core.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return PreTrainedTokenizerFast(tokenizer_object=core, **special)


def bart(folder):
    from transformers import BartConfig, BartForConditionalGeneration

    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = BartConfig(
        vocab_size=len(tokenizer()),
        d_model=32,
        max_position_embeddings=128,
        init_std=0.1,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    return _saved(BartForConditionalGeneration, config, folder)


def t5(folder):
    from transformers import T5Config, T5ForConditionalGeneration

    config = T5Config(
        vocab_size=len(tokenizer()),
        **{"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2},
        **{"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 1},
        task_specific_params={"summarization": {"prefix": "summarize: "}},
    )
    return _saved(T5ForConditionalGeneration, config, folder)


def bert(folder):
    from transformers import BertConfig, BertModel

    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    return _saved(
        BertModel, BertConfig(vocab_size=len(tokenizer()), hidden_size=32, **sizes), folder
    )


def judge(folder):
    """It finds that everything follows, which leaves the check to its rules."""
    import torch
    from transformers import BertConfig, BertForSequenceClassification

    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    labels = dict(enumerate(["contradiction", "entailment", "neutral"]))
    config = BertConfig(vocab_size=len(tokenizer()), hidden_size=32, id2label=labels, **sizes)
    config.label2id = {label: place for place, label in labels.items()}
    model = BertForSequenceClassification.from_pretrained(
        _saved(BertForSequenceClassification, config, folder)
    )
    model.classifier.bias.data = torch.tensor([0.0, 9.0, 0.0])
    model.save_pretrained(folder)
    return str(folder)


def hub(folder):
    names = {
        "facebook/bart-base": bart,
        "google-t5/t5-small": t5,
        "sentence-transformers/all-MiniLM-L6-v2": bert,
        "cross-encoder/nli-deberta-v3-xsmall": judge,
    }
    for name, make in names.items():
        model, commit = folder / f"models--{name.replace('/', '--')}", "0" * 40
        saved = make(model / "snapshots" / commit)
        if make in (bart, t5):
            _teach_a_title(saved)
        (model / "refs").mkdir()
        (model / "refs" / "main").write_text(commit)
    return folder


def _teach_a_title(folder):
    """With random weights, every search would run to its limit, and then be tried again wider."""
    import torch
    from transformers import AutoModelForSeq2SeqLM

    model = AutoModelForSeq2SeqLM.from_pretrained(folder)
    optimiser = torch.optim.Adam(model.parameters(), 0.02)
    labels = tokenizer()(["please see our new plan today"] * 4, return_tensors="pt")["input_ids"]
    for _ in range(40):
        model(torch.randint(3, len(tokenizer()), (4, 24)), labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    model.save_pretrained(folder)


def _saved(model_class, config, folder):
    import torch

    torch.manual_seed(0)
    model_class(config).save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return str(folder)
