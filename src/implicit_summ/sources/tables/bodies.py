"""Whether a table's bodies are mail, and what markup they are in, as its first rows tell."""

import re
from collections import Counter
from dataclasses import dataclass

from implicit_summ.sources.tables.exporters import ANY_OTHER
from implicit_summ.sources.tables.fields import Cells, Shape
from implicit_summ.text.markup import Markup, markup_of
from implicit_summ.text.subjects import is_reply

_OF_A_HELPDESK = {"ticket_id", "role", "status", "resolution", "reply", "comments"}
_SIGN_OF_MAIL = re.compile(r"^-- $|wrote:$|^-+ ?Original Message|^>.*\n>", re.MULTILINE)
# The share of the first rows that settles what the bodies are, and the fewest that can.
_TELLING_SHARE, _FEWEST_TELLING = 0.1, 5


@dataclass(frozen=True)
class Bodies:
    """What holds for all of a table's bodies."""

    file: str
    # The user's word for the markup, which counts for more than the exporter's.
    markup: Markup | None
    # What most of the first rows are in. It holds for a body that shows no sign of any.
    usual_markup: Markup | None
    mail: bool
    # Without links, the mail quoted under a body counts as its parent.
    has_links: bool


def bodies_of(file: str, shape: Shape, sample: list[Cells], markup: Markup | None) -> Bodies:
    layout, exporter = shape.layout, shape.exporter
    mail = exporter.mail
    if exporter is ANY_OTHER and layout.keys().isdisjoint(_OF_A_HELPDESK):
        mail = "to" in layout or _is_telling(sum(map(_looks_like_mail, sample)), sample)
    usual = None if mail or exporter is not ANY_OTHER else _usual_markup(sample)
    return Bodies(file, markup, usual, mail, has_links="parent_id" in layout)


def _looks_like_mail(cells: Cells) -> bool:
    is_message_id = cells.get("id", "").startswith("<") and "@" in cells["id"]
    start = cells.get("text", "")[:20_000]
    return is_message_id or is_reply(cells.get("title", "")) or bool(_SIGN_OF_MAIL.search(start))


def _usual_markup(sample: list[Cells]) -> Markup | None:
    """Jira's lighter signs, such as *bold*, prove nothing in one body. Its other bodies do."""
    found = Counter(markup_of(cells.get("text", "")[:20_000]) for cells in sample)
    is_most = 2 * found["jira"] > found.total() - found["plain"]
    return "jira" if is_most and _is_telling(found["jira"], sample) else None


def _is_telling(count: int, sample: list[Cells]) -> bool:
    return count >= max(_FEWEST_TELLING, _TELLING_SHARE * len(sample))
