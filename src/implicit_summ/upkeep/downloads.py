"""The pretrained models that the presets and defaults name, and fetching them ahead of time."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from implicit_summ.config.presets import resolve, with_pretrained
from implicit_summ.core.errors import UserError, suggest, user_error_behind
from implicit_summ.core.extras import require
from implicit_summ.store.hub import downloaded
from implicit_summ.summaries.extractive.methods import BERT
from implicit_summ.summaries.written.check.models import ENTAILMENT, MULTILINGUAL


@dataclass(frozen=True)
class Pretrained:
    """`loader` is transformers' class for it, or None for spaCy's model, which is a package."""

    name: str
    use: str
    loader: str | None

    def is_here(self, store: Path | None = None) -> bool:
        return (downloaded(self.name, store) if self.loader else find_spec(self.name)) is not None

    def fetch(self, store: Path | None = None) -> None:
        if self.loader is None:
            require("masking")
        try:
            if self.loader is None:
                from spacy.cli.download import download

                download(self.name)
            else:
                _download(self.name, self.loader, store)
        except (Exception, SystemExit) as error:
            where = "huggingface.co" if self.loader else "github.com"
            raise user_error_behind(error) or UserError(
                f"{self.name} could not be fetched from {where}. Check the connection."
            ) from error


def known_models() -> dict[str, Pretrained]:
    quick, usual, best, thesis = (
        with_pretrained(resolve({"preset": name, "source.path": "-"}))
        for name in ("quick", "default", "best", "thesis")
    )
    writes, judges = "AutoModelForSeq2SeqLM", "AutoModelForSequenceClassification"
    return {
        "titler": Pretrained(usual.generator.model, "train titler", writes),
        "quick": Pretrained(quick.generator.model, "the quick preset", writes),
        "best": Pretrained(best.generator.model, "the best preset", writes),
        "encoder": Pretrained(usual.estimator.encoder, "estimators on an encoder", "AutoModel"),
        "entailment": Pretrained(usual.scores.entailment_model, "the entailment score", judges),
        "thesis": Pretrained(thesis.scores.entailment_model, "the thesis's entailment", judges),
        "check": Pretrained(ENTAILMENT, "the check of written summaries", judges),
        "languages": Pretrained(MULTILINGUAL, "that check, across languages", "AutoModel"),
        "bert": Pretrained(BERT, "pacsum_bert", "AutoModel"),
        "names": Pretrained(usual.masking.model, "masking", None),
    }


def named(name: str) -> Pretrained:
    if name not in (known := known_models()):
        raise UserError(f"Unknown model '{name}'. {suggest(name, known)}")
    return known[name]


def _download(name: str, loader: str, store: Path | None) -> None:
    """Opening it fetches just the files that opening it needs."""
    import transformers

    transformers.logging.set_verbosity_error()
    for opener in (transformers.AutoTokenizer, getattr(transformers, loader)):
        opener.from_pretrained(name, cache_dir=store, trust_remote_code=False)
