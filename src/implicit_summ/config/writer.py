"""The parameters that say which summaries a writer learns from."""

from implicit_summ.config.section import Paths, Section


class WriterParameters(Section):
    """These name the summaries that a writer learns from. With neither, it learns from TL;DRs."""

    summaries: Paths = []
    """These files have a thread's `id` and its `summaries` in each row."""
    column: str | None = None
    """This column of your table has each ticket's summary, such as a wrap-up note."""
