"""Learn titles and summaries from mailboxes, tickets and forums that have no written summaries."""

from implicit_summ.api import (
    Training,
    fetch,
    load_summarizer,
    load_titler,
    load_writer,
    read,
    train_auditor,
    train_summarizer,
    train_titler,
    train_writer,
)
from implicit_summ.api.auditing import (
    audit_messages,
    audit_titles,
    load_auditor,
    write_audit_report,
)
from implicit_summ.api.digest import digest, write_digest
from implicit_summ.api.evaluation import evaluate, export_blind, tally_blind
from implicit_summ.api.operations import doctor, download_models, prune
from implicit_summ.api.styles import author_profiles, title_style
from implicit_summ.api.summarizing import summarize, summarize_messages
from implicit_summ.api.titling import mend_titles, title_messages
from implicit_summ.core.environment import set_defaults
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.core.version import VERSION as __version__
from implicit_summ.serving.export import export_model

__all__ = [
    "Message",
    "Training",
    "UserError",
    "__version__",
    "audit_messages",
    "audit_titles",
    "author_profiles",
    "digest",
    "doctor",
    "download_models",
    "evaluate",
    "export_blind",
    "export_model",
    "fetch",
    "load_auditor",
    "load_summarizer",
    "load_titler",
    "load_writer",
    "mend_titles",
    "prune",
    "read",
    "summarize",
    "summarize_messages",
    "tally_blind",
    "title_messages",
    "title_style",
    "train_auditor",
    "train_summarizer",
    "train_titler",
    "train_writer",
    "write_audit_report",
    "write_digest",
]

set_defaults()
