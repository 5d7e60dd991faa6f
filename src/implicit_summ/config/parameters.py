"""A run's parameters, section by section. The defaults of the models are the `plain` preset.

The sentence under each parameter goes into docs/reference.md.
"""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from implicit_summ.config.digest import DigestParameters
from implicit_summ.config.section import OnePath, Paths, Section
from implicit_summ.config.source import SourceParameters
from implicit_summ.config.study import StudyParameters
from implicit_summ.config.style import StyleParameters
from implicit_summ.config.summaries import IqeParameters, RankerParameters, SummarizerParameters
from implicit_summ.config.titles import COLUMN as COLUMN
from implicit_summ.config.titles import (
    CurriculumParameters,
    EstimatorParameters,
    GeneratorParameters,
    ScoreParameters,
)
from implicit_summ.config.titles import EstimatorKind as EstimatorKind
from implicit_summ.config.writer import WriterParameters

Share = Annotated[float, Field(gt=0, lt=0.5)]
Device = Literal["auto", "cpu", "cuda", "mps"]


class PairParameters(Section):
    """These say which messages become pairs to learn from."""

    filter: bool = True
    """If true, near-duplicates and automatic mail are dropped, and list tags are stripped. Turn it
    off for a corpus that its makers have filtered: only exact copies are then dropped."""
    near_duplicate: Annotated[float, Field(gt=0, le=1)] = 0.8
    """Two messages count as the same from this Jaccard index of their phrases."""
    post_words_over: NonNegativeInt = 50
    """A post must have more words than this to make a reply pair."""
    reply_words_over: NonNegativeInt = 25
    """A reply must have more words than this to make a reply pair."""
    exclude: Paths = []
    """No text of the evaluation sets at these paths is trained on."""
    exclude_if_present: Paths = []
    """These are like `pairs.exclude`, but a missing one gives a warning in place of an error."""


class SplitParameters(Section):
    """These cut a corpus that has no split of its own. A thread stays in one part."""

    dev_share: Share = 0.1
    """This share is kept for development, on which every choice is made."""
    test_share: Share = 0.1
    """This share is kept for the test."""


class MaskingParameters(Section):
    """Masking replaces names by tags before a generator reads a text, and puts them back after."""

    enabled: bool = False
    """If true, the names of people, places and organisations are masked for the generator."""
    model: OnePath = "en_core_web_sm"
    """This spaCy model finds the names, also for IQE."""
    addresses: bool = False
    """If true, addresses are masked too."""
    phones: bool = False
    """If true, phone numbers are masked too."""
    tickets: bool = False
    """If true, ticket numbers are masked too."""

    def identifiers(self) -> list[str]:
        return [choice for choice in ("addresses", "phones", "tickets") if getattr(self, choice)]


class EvaluationParameters(Section):
    """These say how a trained model is tested."""

    test_examples: PositiveInt | None = 2000
    """At most this many test messages are scored, or with `null` all."""
    stemming: bool = True
    """If true, words are stemmed when titles are scored."""
    guard: bool = True
    """If true, the titles that users get are scored. If false, the generator's own are, as in the
    papers, even those with a name or number that their message lacks."""


class Parameters(Section):
    """These concern the whole run."""

    preset: str = "default"
    """This preset gives every parameter that you do not set."""
    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
    """The run keeps its files in folders of this name, which one run at a time can use. Unless you
    set it, it is the name of the first path."""
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    """This seeds the training. Splits and evaluation do not depend on it."""
    minutes: PositiveFloat | None = None
    """The run is fitted to about this many minutes. For a titler, that replaces
    `curriculum.budget`."""
    device: Device = "auto"
    """Networks run on this device. `auto` takes a GPU if there is one."""
    cluster: str | None = None
    """The Dask scheduler at this address gets a study's cells, and the masking of names."""
    send_reports: bool = False
    """If true, reports also go to a tracking server on another machine. They quote your
    messages."""
    language: str | None = "en"
    """Messages in another language than this give a warning, and `null` turns that off."""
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
    digest: DigestParameters = DigestParameters()
    writer: WriterParameters = WriterParameters()
    study: StudyParameters = StudyParameters()
