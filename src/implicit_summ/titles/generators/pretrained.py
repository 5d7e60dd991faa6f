"""Any Hugging Face encoder-decoder as a generator."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import SafetensorError
from torch.func import functional_call
from torch.nn.functional import cross_entropy, pad
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig
from transformers.utils import logging as transformers_logging

from implicit_summ.config.parameters import GeneratorParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.generator import Example
from implicit_summ.core.progress import progress
from implicit_summ.nn.batching import bounded_batches
from implicit_summ.nn.learner import Learner
from implicit_summ.store.hub import model_location, revision_of
from implicit_summ.titles.generators import int8
from implicit_summ.titles.generators.base import TitleGenerator
from implicit_summ.titles.generators.lighter import lighten, rounded_frozen_weights
from implicit_summ.titles.generators.search import beam_search, by_opening
from implicit_summ.titles.unsupported.lexicon import whole_words

# T5's weights are about ten times as large as BART's, and need steps to match.
_T5_RATE, _USUAL_RATE = 5e-4, 5e-5
# A larger batch goes through the model in parts, which bounds the memory. A GPU has room for more.
_CPU_TOKENS, _GPU_TOKENS = 2048, 8192
IGNORED = -100
_WEIGHTS, _INT8_FOLDER = "model.safetensors", "int8"
_REPEATED_TOKENS = 3
_SPECIAL_TOKENS = ("bos", "eos", "pad", "decoder_start", "forced_bos", "forced_eos")

logger = logging.getLogger(__name__)
# bart-large-cnn's configuration draws this advice, though its first token is forced already.
logging.getLogger("transformers.generation.configuration_utils").addFilter(
    lambda record: "includes `forced_bos_token_id" not in record.getMessage()
)


class PretrainedGenerator(TitleGenerator):
    """`folder` holds fine-tuned weights; without it they are those of `parameters.model`."""

    library, most_passes = "transformers", 3

    def __init__(
        self, parameters: GeneratorParameters, device: str = "auto", folder: Path | None = None
    ) -> None:
        super().__init__(parameters, device)
        self.by_consensus = parameters.consensus or parameters.openings > 0
        self._max_tokens = _CPU_TOKENS if self.device.type == "cpu" else _GPU_TOKENS
        transformers_logging.disable_progress_bar()
        origin = model_location(parameters.model if folder is None else str(folder))
        # transformers would follow an index, or an adapter, to any other file.
        if folder and (
            not (folder / _WEIGHTS).exists() or (folder / "adapter_config.json").exists()
        ):
            raise UserError(f"The model '{folder}' cannot be loaded: it must be {_WEIGHTS} alone.")
        try:
            self.tokenizer: Any = AutoTokenizer.from_pretrained(origin, trust_remote_code=False)
            self.model: Any = AutoModelForSeq2SeqLM.from_pretrained(
                origin,
                dtype=torch.float32,
                trust_remote_code=False,
                use_safetensors=None if folder is None else True,
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise UserError(f"The model '{origin}' cannot be loaded: {error}") from error
        self.model.to(self.device)
        tasks = getattr(self.model.config, "task_specific_params", None) or {}
        self._prefix = tasks.get("summarization", {}).get("prefix", "")
        # A checkpoint's own settings are for its old task, such as summaries of 56 tokens or more.
        old = self.model.generation_config
        self.model.generation_config = GenerationConfig(
            **{f"{name}_token_id": getattr(old, f"{name}_token_id") for name in _SPECIAL_TOKENS},
            max_new_tokens=parameters.max_title_tokens,
            no_repeat_ngram_size=_REPEATED_TOKENS,
            **self._search(parameters.beams),
        )
        self._convertible = parameters.int8 and self.model.config.model_type in int8.MODEL_TYPES
        # The 8-bit copy of the weights as they are now, and the folder of a saved one.
        self._int8: int8.Int8Model | None = None
        self._saved_int8 = folder and folder / _INT8_FOLDER
        self._rounded: dict[str, torch.Tensor] = {}

    @classmethod
    def check(cls, parameters: GeneratorParameters) -> None:
        try:
            origin = model_location(parameters.model)
            config = AutoConfig.from_pretrained(origin, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise UserError(
                f"The model '{parameters.model}' is neither a model's folder nor one that could "
                "be fetched from huggingface.co. Check generator.model and the connection."
            ) from error
        if not config.is_encoder_decoder:
            raise UserError(
                f"The model '{parameters.model}' is not an encoder-decoder. "
                "Set generator.model to one such as facebook/bart-base."
            )
        positions = getattr(config, "max_position_embeddings", None)
        if positions and max(parameters.max_source_tokens, parameters.max_title_tokens) > positions:
            raise UserError(
                f"The model '{parameters.model}' reads at most {positions} tokens. "
                "Lower generator.max_source_tokens or generator.max_title_tokens."
            )
        if not Path(origin).is_dir():
            logger.info("%s will be downloaded from huggingface.co, once.", origin)

    @classmethod
    def untrained(
        cls,
        parameters: GeneratorParameters,
        examples: Sequence[Example],
        seed: int = 0,
        device: str = "auto",
    ) -> Self:
        return cls(parameters, device)

    @classmethod
    def load(cls, parameters: GeneratorParameters, folder: Path, device: str) -> Self:
        return cls(parameters, device, folder)

    def description(self) -> str:
        return (
            f"`{self.parameters.model}`, fine-tuned. `from_pretrained` opens it too, but leaves "
            "out the preparation of the text and the check of what it writes."
        )

    def origin(self) -> dict[str, Any]:
        return {"base_revision": revision_of(self.parameters.model)}

    def known_words(self) -> list[str]:
        numbers = self.tokenizer.get_vocab()
        return whole_words(sorted(numbers, key=numbers.get))

    @cached_property
    def learner(self) -> Learner:
        usual = _T5_RATE if "t5" in self.model.config.model_type else _USUAL_RATE
        lighten(self.model, self.parameters)
        if self.precision == "bfloat16":
            self._rounded = rounded_frozen_weights(self.model)
        return Learner(self.model, self.parameters.learning_rate or usual)

    def lengths(self, sources: Sequence[str]) -> list[int]:
        return [len(ids) for ids in self._encode(sources)] if sources else []

    def learn(self, batch: Sequence[Example], rate_share: float, seed: int) -> float:
        self._int8 = self._saved_int8 = None
        return self.learner.step(self._losses(batch), rate_share, seed)

    @torch.no_grad()
    def candidates(
        self,
        sources: Sequence[str],
        beams: int,
        shortest: int | None = None,
        openings: int | None = None,
    ) -> list[list[str]]:
        self.model.eval()
        outputs: list[list[str]] = [[] for _ in sources]
        search = (
            self._in_int8 if self._convertible and self.device.type == "cpu" else self._in_torch
        )
        if openings is None:
            openings = self.parameters.openings if beams > 1 else 0
        # Each beam also holds its own title's tokens, however short the source is.
        sizes = [length + self.parameters.max_title_tokens for length in self.lengths(sources)]
        with progress("Writing titles", len(sources), "titles") as bar:
            for batch in bounded_batches(sizes, 8 * self._max_tokens // max(beams, openings, 2)):
                encoded = self._encode([sources[row] for row in batch])
                generated = search(encoded, beams, shortest, openings)
                for row, tokens in zip(batch, generated, strict=True):
                    titles = self.tokenizer.batch_decode(tokens, skip_special_tokens=True)
                    outputs[row] = [title.strip() for title in titles]
                bar.update(len(batch))
        return outputs

    def save_state(self, folder: Path) -> None:
        self.learner.save(folder)

    def load_state(self, folder: Path) -> None:
        self._int8 = self._saved_int8 = None
        self.learner.load(folder)

    def save(self, folder: Path) -> None:
        """Write what `from_pretrained` opens."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        if self._convertible:
            int8.export(self.model, self.tokenizer, folder / _INT8_FOLDER)

    def pad(self, sources: list[list[int]]) -> Any:
        """The model's inputs, as long as the longest of them."""
        return self.tokenizer.pad({"input_ids": sources}, return_tensors="pt").to(self.device)

    def pad_titles(self, titles: list[list[int]]) -> torch.Tensor:
        rows = [torch.tensor(ids) for ids in titles]
        return pad_sequence(rows, batch_first=True, padding_value=IGNORED).to(self.device)

    def _in_torch(
        self,
        sources: list[list[int]],
        beams: int,
        shortest: int | None = None,
        openings: int = 0,
    ) -> list[Any]:
        inputs, search = self.pad(sources), self._search(beams, shortest)
        found = self.model.generate(
            **inputs, **search, num_return_sequences=beams, custom_generate=beam_search
        ).split(beams)
        if not openings:
            return list(found)
        others = by_opening(self.model, inputs, openings, search["min_new_tokens"]).split(openings)
        return [[*best.tolist(), *more.tolist()] for best, more in zip(found, others, strict=True)]

    def _in_int8(
        self,
        sources: list[list[int]],
        beams: int,
        shortest: int | None = None,
        openings: int = 0,
    ) -> list[Any]:
        config, search = self.model.generation_config, self._search(beams, shortest)
        marker, forced_end = config.forced_bos_token_id, config.forced_eos_token_id is not None
        if self._int8 is None and self._saved_int8 is not None:
            self._int8 = int8.Int8Model(self._saved_int8, self.tokenizer, marker)
        elif self._int8 is None:
            self._int8 = int8.Int8Model.of(self.model, self.tokenizer, marker)
        longest = self.parameters.max_title_tokens - forced_end
        limits = {
            "length_penalty": search["length_penalty"],
            "min_decoding_length": min(search["min_new_tokens"], longest),
            "max_decoding_length": longest,
            "no_repeat_ngram_size": _REPEATED_TOKENS,
        }
        found = self._int8.search(sources, beam_size=beams, num_hypotheses=beams, **limits)
        if not openings:
            return found
        others = self._int8.search(
            sources, beam_size=1, num_hypotheses=openings, return_alternatives=True, **limits
        )
        return [best + more for best, more in zip(found, others, strict=True)]

    def _search(self, beams: int, shortest: int | None = None) -> dict[str, Any]:
        # BART's first token is a marker, not part of the title.
        marker = self.model.generation_config.forced_bos_token_id is not None
        wide = beams > 1
        return {
            "num_beams": beams,
            "min_new_tokens": marker
            + ((shortest or self.parameters.min_title_tokens) if wide else 1),
            "length_penalty": self.parameters.length_penalty if wide else 1.0,
            # What `beam_search` does, so that a saved model gives the same in transformers.
            "early_stopping": wide,
        }

    def _encode(self, sources: Sequence[str]) -> list[list[int]]:
        texts = [self._prefix + source for source in sources]
        return self._token_ids(self.parameters.max_source_tokens, text=texts)

    def _token_ids(self, limit: int, **texts: list[str]) -> list[list[int]]:
        # A "</s>" or "<mask>" in a mail is text, not an order to the model.
        encoded = self.tokenizer(
            **texts, truncation=True, max_length=limit, split_special_tokens=True
        )
        ids: list[list[int]] = encoded["input_ids"]
        return ids

    def _losses(self, batch: Sequence[Example]) -> Iterator[torch.Tensor]:
        """Parts that add up to the batch's weighted loss per title token."""
        sources = self._encode([example.source for example in batch])
        titles = [example.target for example in batch]
        targets = self._token_ids(self.parameters.max_title_tokens, text_target=titles)
        tokens = sum(map(len, targets))
        for part in bounded_batches([len(ids) for ids in sources], self._max_tokens):
            labels = self.pad_titles([targets[row] for row in part])
            inputs = self.pad([sources[row] for row in part])
            written = labels != IGNORED
            logits = self._logits(inputs, labels, written)
            losses = cross_entropy(logits, labels[written], reduction="none")
            weights = torch.tensor([batch[row].weight for row in part], device=self.device)
            yield (losses * weights[:, None].expand_as(labels)[written]).sum() / tokens

    def _logits(self, inputs: Any, labels: torch.Tensor, written: torch.Tensor) -> torch.Tensor:
        """A row for each title token. The output layer is the widest, so it gets no padding."""
        start, filler = self.model.config.decoder_start_token_id, self.tokenizer.pad_token_id
        before = pad(labels.masked_fill(~written, filler)[:, :-1], (1, 0), value=start)
        output_layer = self.model.get_output_embeddings()
        with (
            output_layer.register_forward_pre_hook(lambda _, given: given[0][written]),
            # The weights stay float32, so small updates are not rounded away.
            torch.autocast(self.device.type, torch.bfloat16, self.precision == "bfloat16"),
        ):
            arguments = {**inputs, "decoder_input_ids": before, "use_cache": False}
            output = functional_call(self.model, self._rounded, (), arguments, tie_weights=False)
        logits: torch.Tensor = output.logits.float()
        return logits
