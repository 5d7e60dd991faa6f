"""The parameters of the digest pipeline."""

from typing import Annotated

from pydantic import BeforeValidator, PositiveInt

from implicit_summ.config.section import OnePath, Section, as_list


class DigestParameters(Section):
    """These say which threads the digest pipeline tells of, and for whom."""

    since: str | None = None
    """Only threads with a message from this date on, or from a time ago such as `14d`, are told of.
    Unlike `source.since`, it keeps their earlier messages."""
    until: str | None = None
    """The threads are told of as they stood at this date."""
    me: Annotated[list[str], BeforeValidator(as_list)] = []
    """What waits on this address, or on any of a list of them, comes first."""
    words: PositiveInt | None = None
    """A thread's summary has at most this many words, or with `null` as many as the command's."""
    model: OnePath | None = None
    """This saved summariser helps to choose from the messages that have no reply yet."""
    writer: OnePath | None = None
    """This trained writer, or the language model at this address on your machine, writes each
    thread's summary."""
    writer_model: str | None = None
    """This model is asked at that address, where the server has several."""
