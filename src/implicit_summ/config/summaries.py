"""The parameters of the extractive summarisers that learn from replies."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from implicit_summ.config.section import OnePath, Section


class SummarizerParameters(Section):
    """These say which summariser is trained, and how it is tested."""

    model: Literal["replies", "iqe"] = "replies"
    """The saved model is our summariser (`replies`) or the thesis's Implicit Quote Extractor."""
    compare_iqe: bool = False
    """If true, IQE is trained and tested beside our summariser, which takes minutes."""
    compare_bert: OnePath | None = None
    """PacSum is also tested on this pretrained encoder, which can take an hour on long posts."""
    references: dict[Annotated[str, Field(pattern=r"^\w+$")], OnePath | None] = {}
    """Each entry names a test set with written summaries, as in `summarizer.references.ecs=DIR`,
    and `null` leaves one out. With none, held-out replies stand in for summaries."""
    min_summary_words: NonNegativeInt = 20
    """A written summary with fewer words than this is not used."""
    hold_out_quotes: bool = False
    """If true, every thread with a quote is kept out of training, to test on."""
    stemming: bool = False
    """If true, words are stemmed when summaries are scored."""
    words: PositiveInt = 50
    """Methods are compared on summaries of this many words."""
    sentences: PositiveInt = 3
    """Methods are also compared on summaries of this many sentences."""

    def trains_iqe(self) -> bool:
        return self.model == "iqe" or self.compare_iqe


class RankerParameters(Section):
    """The ranker is the part of our summariser that learns which sentences get answered."""

    encoder: OnePath | None = None
    """This pretrained encoder matches sentences to replies. Without one, tf-idf does."""
    max_pairs: Annotated[int, Field(ge=100)] | None = 50_000
    """The ranker learns from at most this many reply pairs, or with `null` from all."""
    negatives: Literal["hard", "random"] = "random"
    """A true reply is set against random replies, or with `hard` against the replies to the most
    similar posts."""
    sift: bool = False
    """If true, the 30% of replies that match their post least are left out."""


class IqeParameters(Section):
    """These are for the Implicit Quote Extractor (Kano 2022, section 3.3.3)."""

    embedding_size: PositiveInt = 100
    """Its word vectors have this many numbers."""
    hidden_size: PositiveInt = 100
    """Each direction of its encoder is this wide."""
    vocabulary_size: PositiveInt = 30_000
    """It knows at most this many words."""
    max_sentences: PositiveInt = 30
    """It trains on this many sentences of a post or a reply. A summary may draw on all."""
    max_words: PositiveInt = 200
    """It reads this many words of a sentence."""
    max_pairs: Annotated[int, Field(ge=100)] | None = 10_000
    """It learns from at most this many reply pairs, or with `null` from all."""
    epochs: Annotated[int, Field(ge=2)] = 10
    """It trains for this many epochs, those of pre-training included."""
    batch_size: Annotated[int, Field(ge=2)] = 64
    """A batch holds this many true pairs, and as many false ones. So 32 gives the thesis's batch
    of 64."""
    learning_rate: PositiveFloat = 1e-3
    """It learns at this rate."""
    temperature: PositiveFloat = 0.1
    """This is the temperature of the Gumbel softmax. The lower it is, the nearer a pick comes to a
    single sentence."""
    max_picks: PositiveInt = 4
    """Each training step picks a random number of sentences, from one up to this."""
    masking: bool = True
    """If true, the names of people, places and organisations are replaced by their kind."""
    pretraining: bool = True
    """If true, the Predictor reads whole posts in the first epochs, with the Extractor off."""
    gumbel: bool = True
    """If false, sentences are picked by a plain softmax, as in one of the thesis's ablations."""
