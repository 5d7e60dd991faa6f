"""Every parameter with its type. The defaults here are the `plain` preset."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from implicit_summ.config.scratch import ScratchParameters
from implicit_summ.config.section import OnePath, Paths, Section, as_list
from implicit_summ.config.source import SourceParameters
from implicit_summ.config.study import StudyParameters
from implicit_summ.config.style import StyleParameters
from implicit_summ.core.errors import suggest

Share = Annotated[float, Field(gt=0, lt=0.5)]
Device = Literal["auto", "cpu", "cuda", "mps"]
Precision = Literal["auto", "float32", "bfloat16"]
Schedule = Literal["one_pass", "baby_step", "noise_annealing", "filtering", "none"]
Score = Literal[
    "appropriateness",
    "target_length",
    "source_length",
    "extraction_rate",
    "entailment",
    "combined",
    "random",
]
EstimatorKind = Literal["lexical", "encoder", "combined", "attention"]
# A score of this form is one of the user's own columns.
COLUMN = "column:"


def _known_score(name: str) -> str:
    if name not in get_args(Score) and not (name.startswith(COLUMN) and name != COLUMN):
        raise ValueError(
            f"{suggest(name, get_args(Score))} For a column of your own, write {COLUMN}NAME"
        )
    return name


class PairParameters(Section):
    # Off for a corpus that its makers have filtered: only exact copies are then dropped.
    filter: bool = True
    near_duplicate: Annotated[float, Field(gt=0, le=1)] = 0.8
    post_words_over: NonNegativeInt = 50
    reply_words_over: NonNegativeInt = 25
    exclude: Paths = []
    exclude_if_present: Paths = []


class SplitParameters(Section):
    dev_share: Share = 0.1
    test_share: Share = 0.1


class MaskingParameters(Section):
    enabled: bool = False
    model: OnePath = "en_core_web_sm"
    addresses: bool = False
    phones: bool = False
    tickets: bool = False

    def identifiers(self) -> list[str]:
        return [choice for choice in ("addresses", "phones", "tickets") if getattr(self, choice)]


class EstimatorParameters(Section):
    kind: EstimatorKind = "lexical"
    folds: Annotated[int, Field(ge=1, le=20)] = 3
    max_pairs: Annotated[int, Field(ge=100)] | None = 50_000
    encoder: OnePath = "sentence-transformers/all-MiniLM-L6-v2"
    # The rest are for the thesis's network.
    embedding_size: PositiveInt = 100
    hidden_size: PositiveInt = 100
    vectors: OnePath | None = None
    vocabulary_size: PositiveInt = 30_000
    match_features: bool = True
    max_words: PositiveInt = 300
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    epochs: PositiveInt = 6
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 1e-3

    @model_validator(mode="before")
    @classmethod
    def _network_if_set_up(cls, given: Any) -> Any:
        """Whoever sets one of the network's parameters means the thesis's estimator."""
        own = cls.model_fields.keys() - {"kind", "folds", "max_pairs", "encoder"}
        meant = isinstance(given, dict) and "kind" not in given and not own.isdisjoint(given)
        return {"kind": "attention", "folds": 1} | given if meant else given


class ScoreParameters(Section):
    entailment_model: OnePath = "cross-encoder/nli-deberta-v3-xsmall"
    entailment_tokens: Annotated[int, Field(ge=16, le=512)] = 256
    entailment_precision: Precision = "float32"
    combine: Annotated[list[Score], BeforeValidator(as_list), Field(min_length=2)] = [
        "appropriateness",
        "target_length",
    ]

    @model_validator(mode="after")
    def _not_itself(self) -> Self:
        if "combined" in self.combine:
            raise ValueError("The combined score cannot be a part of itself")
        return self


class CurriculumParameters(Section):
    schedule: Schedule = "one_pass"
    score: Annotated[str, AfterValidator(_known_score)] = "appropriateness"
    segments: PositiveInt = 5
    budget: PositiveInt | None = 4000
    max_epochs: PositiveInt = 20
    batch_size: PositiveInt = 8
    dev_examples: PositiveInt | None = 300
    dev_beams: PositiveInt = 1
    # A fall in development ROUGE-1 of up to this much is taken for noise, and not rolled back.
    tolerance: Annotated[float, Field(ge=0, le=1)] = 0.0
    # Which pairs are trained on at all.
    best_share: Annotated[float, Field(gt=0, le=1)] = 1.0
    min_title_words: NonNegativeInt = 0
    max_title_words: PositiveInt | None = None
    each_length: bool = False
    weighted: bool = False

    def chooses(self) -> bool:
        return self.best_share < 1 or self.min_title_words > 0 or self.max_title_words is not None

    @model_validator(mode="after")
    def _some_length_fits(self) -> Self:
        if self.max_title_words is not None and self.max_title_words < self.min_title_words:
            raise ValueError("Set max_title_words to at least min_title_words")
        return self


class GeneratorParameters(Section):
    model: OnePath = "facebook/bart-base"
    learning_rate: PositiveFloat | None = None
    precision: Precision = "auto"
    max_source_tokens: Annotated[int, Field(ge=8)] = 128
    max_title_tokens: Annotated[int, Field(ge=4)] = 32
    beams: PositiveInt = 2
    # Beam search prefers short titles. These two work against that.
    min_title_tokens: PositiveInt = 4
    length_penalty: float = 2.0
    # For a pretrained model. A saved titler that states none of these was trained without them.
    frozen_embeddings: bool = False
    frozen_share: Annotated[float, Field(ge=0, le=1)] = 0.0
    dropout: bool = True
    int8: bool = False
    consensus: bool = False
    openings: Annotated[int, Field(ge=0, le=64)] = 0
    scratch: ScratchParameters = ScratchParameters()


class IqeParameters(Section):
    """Kano 2022, section 3.3.3. The last three are the switches of its ablations."""

    embedding_size: PositiveInt = 100
    hidden_size: PositiveInt = 100
    vocabulary_size: PositiveInt = 30_000
    max_sentences: PositiveInt = 30
    max_words: PositiveInt = 200
    max_pairs: Annotated[int, Field(ge=100)] | None = 10_000
    epochs: Annotated[int, Field(ge=2)] = 10
    batch_size: Annotated[int, Field(ge=2)] = 64
    learning_rate: PositiveFloat = 1e-3
    temperature: PositiveFloat = 0.1
    max_picks: PositiveInt = 4
    masking: bool = True
    pretraining: bool = True
    gumbel: bool = True


class RankerParameters(Section):
    encoder: OnePath | None = None
    max_pairs: Annotated[int, Field(ge=100)] | None = 50_000
    negatives: Literal["hard", "random"] = "random"
    sift: bool = False


class SummarizerParameters(Section):
    model: Literal["replies", "iqe"] = "replies"
    # Two comparisons that take long: IQE beside the other model, and PacSum on this encoder.
    compare_iqe: bool = False
    compare_bert: OnePath | None = None
    # Messages with written summaries, by a name for each set. Null leaves one out.
    references: dict[Annotated[str, Field(pattern=r"^\w+$")], OnePath | None] = {}
    min_summary_words: NonNegativeInt = 20
    hold_out_quotes: bool = False
    stemming: bool = False
    words: PositiveInt = 50
    sentences: PositiveInt = 3

    def trains_iqe(self) -> bool:
        return self.model == "iqe" or self.compare_iqe


class EvaluationParameters(Section):
    test_examples: PositiveInt | None = 2000
    stemming: bool = True


class Parameters(Section):
    preset: str = "default"
    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    minutes: PositiveFloat | None = None
    device: Device = "auto"
    # The address of a Dask scheduler, for a study's cells and for masking.
    cluster: str | None = None
    # Reports quote messages, so a tracking server on another machine gets them only if asked.
    send_reports: bool = False
    language: str | None = "en"
    source: SourceParameters
    pairs: PairParameters = PairParameters()
    split: SplitParameters = SplitParameters()
    masking: MaskingParameters = MaskingParameters()
    estimator: EstimatorParameters = EstimatorParameters()
    scores: ScoreParameters = ScoreParameters()
    curriculum: CurriculumParameters = CurriculumParameters()
    generator: GeneratorParameters = GeneratorParameters()
    summarizer: SummarizerParameters = SummarizerParameters()
    ranker: RankerParameters = RankerParameters()
    iqe: IqeParameters = IqeParameters()
    evaluation: EvaluationParameters = EvaluationParameters()
    style: StyleParameters = StyleParameters()
    study: StudyParameters = StudyParameters()
