"""The parameters that say which summaries a writer learns from."""

from typing import Literal

from implicit_summ.config.section import Paths, Section


class WriterParameters(Section):
    """These name the summaries that a writer learns from. With neither, it learns from TL;DRs."""

    summaries: Paths = []
    """These files have a thread's `id` and its `summaries` in each row."""
    column: str | None = None
    """This column of your table has each ticket's summary, such as a wrap-up note."""
    reads: Literal["auto", "threads", "remarks"] = "auto"
    """The writer summarises whole `threads`, or retells single `remarks`. With `auto` it is remarks
    where the summaries tell who said what, as in "Sam asks for the log"."""
