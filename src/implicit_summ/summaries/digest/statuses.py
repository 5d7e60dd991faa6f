"""What a ticket's own status means, in the words of the usual trackers and languages."""

import re
from enum import Enum, auto


class Status(Enum):
    CLOSED = auto()
    ON_CUSTOMER = auto()
    ON_SUPPORT = auto()
    # It does not say on whom.
    WAITING = auto()
    OPEN = auto()


# The first that matches counts.
_WORDS = {
    Status.CLOSED: r"^(?:(?:closed?|resolved|solved|done|fixed|completed?|cancell?ed|rejected"
    r"|declined|merged|archived|duplicate|won'?t ?\w*|invalid|verified|released|deleted|geschlossen"
    r"|erledigt|gelöst|fertig|behoben|(?:fermé|résolu|terminé|clos)e?|hecho|listo|gesloten|opgelost"
    r"|(?:cerrad|resuelt|finalizad|chius|risolt|fechad|resolvid|concluíd)[oa])\b"
    r"|закрыт|решен|完了|解決|クローズ|已关闭|已解决|完成)",
    Status.ON_CUSTOMER: r"^pending$|needs? (?:more )?info"
    r"|(?:wait|pending|warte|attente|pendiente).*(?:customer|user|reporter|requester|client|kunde)",
    Status.ON_SUPPORT: r"(?:wait|pending).*(?:support|agent|third|vendor)|in progress|hold$"
    r"|escalated|reopened|in (?:arbeit|bearbeitung)|en (?:cours|curso|progreso)",
    Status.WAITING: r"wait|pending|warte|attente|pendiente|en espera|in attesa|保留",
}
_PATTERNS = {status: re.compile(words) for status, words in _WORDS.items()}
_UNRESOLVED = ("", "unresolved", "none", "null", "n/a", "-", "nicht erledigt", "non résolu")


def status_of(status: str | None, resolution: str | None) -> Status | None:
    """A resolution closes a ticket only where it has no status: it may have been reopened."""
    if not (said := (status or "").strip().casefold()):
        return None if (resolution or "").casefold() in _UNRESOLVED else Status.CLOSED
    return next((key for key, pattern in _PATTERNS.items() if pattern.search(said)), Status.OPEN)
