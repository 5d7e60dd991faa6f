"""The parameters of a titler's training: its estimator, scores, curriculum and generator."""

from typing import Annotated, Literal, Self, get_args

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
from implicit_summ.config.section import OnePath, Section, several
from implicit_summ.core.errors import suggest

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


class EstimatorParameters(Section):
    """The estimator judges how well a title fits its message. An auditor is one."""

    kind: EstimatorKind = "lexical"
    """The estimator goes by shared words (`lexical`), by a pretrained encoder (`encoder`), by both
    (`combined`), or is the thesis's network (`attention`)."""
    folds: Annotated[int, Field(ge=1, le=20)] = 3
    """The pairs are cut into this many parts, and each part is scored by a model that did not
    train on it. With 1, a single model scores the pairs that it trained on."""
    max_pairs: Annotated[int, Field(ge=100)] | None = 50_000
    """Each fold's model trains on at most this many pairs, or with `null` on all."""
    encoder: OnePath = "sentence-transformers/all-MiniLM-L6-v2"
    """The kinds `encoder` and `combined` use the pretrained model of this name or folder."""
    embedding_size: PositiveInt = 100
    """The word vectors of the `attention` network have this many numbers."""
    hidden_size: PositiveInt = 100
    """The layers of the `attention` network are this wide."""
    vectors: OnePath | None = None
    """The `attention` network starts from this GloVe text file. Without one, it starts from
    skip-gram vectors that are trained on the pairs."""
    vocabulary_size: PositiveInt = 30_000
    """The `attention` network knows at most this many words."""
    match_features: bool = True
    """If true, the `attention` network is told which words the title and the message share."""
    max_words: PositiveInt = 300
    """The `attention` network reads this many words of a message."""
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    """The `attention` network drops this share of its units while it trains."""
    epochs: PositiveInt = 6
    """The `attention` network trains for this many epochs, and the best one is kept."""
    batch_size: PositiveInt = 32
    """A batch of the `attention` network holds this many true pairs, and as many false ones."""
    learning_rate: PositiveFloat = 1e-3
    """The `attention` network learns at this rate."""


class ScoreParameters(Section):
    """These set up the scores `entailment` and `combined`, which a curriculum can sort by."""

    entailment_model: OnePath = "cross-encoder/nli-deberta-v3-xsmall"
    """This model judges whether a message entails its title. It must have an `entailment` label."""
    entailment_tokens: Annotated[int, Field(ge=16, le=512)] = 256
    """The entailment model reads this many tokens of a pair."""
    entailment_precision: Precision = "float32"
    """The entailment model computes in this precision. `auto` is as for the generator."""
    combine: Annotated[list[Score], BeforeValidator(several), Field(min_length=2)] = [
        "appropriateness",
        "target_length",
    ]
    """The `combined` score is the mean of a pair's ranks by these scores."""

    @model_validator(mode="after")
    def _not_itself(self) -> Self:
        if "combined" in self.combine:
            raise ValueError("The combined score cannot be a part of itself")
        return self


class CurriculumParameters(Section):
    """The curriculum says which pairs a titler trains on, in what order and for how long."""

    schedule: Schedule = "one_pass"
    """The schedule says which segments of the sorted pairs each stage trains on. With `none`,
    every stage draws from all of them."""
    score: Annotated[str, AfterValidator(_known_score)] = "appropriateness"
    """Pairs are chosen and sorted by this score: `appropriateness`, `target_length`,
    `source_length`, `extraction_rate`, `entailment`, `combined`, `random`, or `column:NAME` for a
    column of your table."""
    segments: PositiveInt = 5
    """The sorted pairs are cut into this many segments, the thesis's K. Training has as many
    stages, whatever the schedule."""
    budget: PositiveInt | None = 4000
    """Training sees this many examples in all. With `null` it goes by whole epochs, and a stage
    ends with its first epoch that brings no gain."""
    max_passes: PositiveInt | None = None
    """The budget is lowered so that no pair comes more often than this."""
    max_epochs: PositiveInt = 20
    """With no budget, a stage ends after this many epochs at the latest."""
    batch_size: PositiveInt = 8
    """A training step takes this many pairs."""
    dev_examples: PositiveInt | None = 300
    """Each validation writes titles for this many development messages, or with `null` for all."""
    dev_beams: PositiveInt = 1
    """Validation searches with this many beams."""
    tolerance: Annotated[float, Field(ge=0, le=1)] = 0.0
    """A fall in development ROUGE-1 of up to this much is taken for noise, and not rolled back."""
    best_share: Annotated[float, Field(gt=0, le=1)] = 1.0
    """Only this share of the pairs, the best by the score, is trained on. If that leaves too few
    to learn from, the next best are added."""
    min_title_words: NonNegativeInt = 0
    """Pairs whose titles have fewer words than this are left out, unless too few would remain."""
    max_title_words: PositiveInt | None = None
    """Pairs whose titles have more words than this are left out, unless too few would remain."""
    each_length: bool = False
    """If true, the best share is taken among the titles of each length."""
    weighted: bool = False
    """If true, each pair's loss is weighted by the rank of its score, from 0 to 2."""

    def chooses(self) -> bool:
        return self.best_share < 1 or self.min_title_words > 0 or self.max_title_words is not None

    @model_validator(mode="after")
    def _some_length_fits(self) -> Self:
        if self.max_title_words is not None and self.max_title_words < self.min_title_words:
            raise ValueError("Set max_title_words to at least min_title_words")
        return self


class GeneratorParameters(Section):
    """The generator is the model that writes titles."""

    model: OnePath = "facebook/bart-base"
    """This is the name or the folder of a Hugging Face encoder-decoder; `transformer` or `lstm`
    for a model that is trained from scratch; or `picker`, which picks a title from the message's
    own words. `auto` is `picker` for messages that are not in English, and else t5-small under
    the preset `quick`, bart-large-cnn under `best`, and bart-base under the others."""
    learning_rate: PositiveFloat | None = None
    """The generator learns at this rate, or with `null` at the usual one for its kind."""
    precision: Precision = "auto"
    """Training steps compute in this precision. `auto` is bfloat16 on hardware that computes in
    it, and float32 elsewhere."""
    max_source_tokens: Annotated[int, Field(ge=8)] = 128
    """The generator reads this many tokens of a message, and ignores the rest."""
    prose: bool = True
    """If true, the model passes over code and logs, but for an error's own line."""
    max_title_tokens: Annotated[int, Field(ge=4)] = 32
    """A title has at most this many tokens."""
    beams: PositiveInt = 2
    """Titles are searched with this many beams. One beam is greedy search."""
    min_title_tokens: PositiveInt = 4
    """Beam search ends no title before it has this many tokens. Lower it if your titles are a word
    or two."""
    length_penalty: float = 2.0
    """The higher this is, the more beam search favours long titles."""
    frozen_embeddings: bool = False
    """If true, a pretrained model's word embeddings are not trained, which is faster."""
    frozen_share: Annotated[float, Field(ge=0, le=1)] = 0.0
    """This share of a pretrained encoder's layers, from the lowest up, is not trained."""
    dropout: bool = True
    """If false, a pretrained model trains without its dropout, which is faster."""
    int8: bool = False
    """If true, a pretrained model writes many titles on a processor with 8-bit weights, which is
    faster."""
    consensus: bool = False
    """If true, a pretrained model takes the beam that agrees most with the others, in place of the
    likeliest."""
    openings: Annotated[int, Field(ge=0, le=64)] = 0
    """A pretrained model also finishes a title from each of this many likely first tokens, and
    chooses among all by consensus."""
    scratch: ScratchParameters = ScratchParameters()
