"""What a cell says of a comment: whose side wrote it, and who may see it."""

import re

from implicit_summ.core.message import AGENT, CUSTOMER
from implicit_summ.sources.tables.columns import plain, plain_names

NOTE = "note"
AUTOMATIC_ROLES = ("system", "bot", "automation", "trigger")

_CUSTOMERS = "customer enduser user requester client contact caller reporter inbound incoming lead"
_AGENTS = "agent admin staff support supportagent operator technician outbound outgoing team"
_ROLES = dict.fromkeys(_CUSTOMERS.split(), CUSTOMER) | dict.fromkeys(_AGENTS.split(), AGENT)
# Excel writes a truth value in its user's language.
_YES = "true yes y t 1 1.0 x wahr ja vrai oui verdadero sí si verdadeiro sim vero waar истина да"
_NO = "false no n f 0 0.0 falsch nein faux non falso não onwaar nee ложь нет"
_TRUTH = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_GAPS = ("", "null", "none", "nan", "na", "n/a", "-")
# The role that yes and no stand for, in a column that asks a question.
_ANSWERS = {
    "incoming": {True: CUSTOMER, False: AGENT},
    "inbound": {True: CUSTOMER, False: AGENT},
    "isagent": {True: AGENT, False: CUSTOMER},
    "isstaff": {True: AGENT, False: CUSTOMER},
}
_NOTE = re.compile(
    r"(?:private|internal)(?:note|comment|remark|message|reply|only)?s?"
    r"|(?:work|agent|staff|admin|team)?notes?|whisper|internenotiz|noteinterne|notainterna"
)
_PUBLIC = re.compile("p[uú]bb?li|öffentlich|openbaar")
_ASKS_IF_PUBLIC = re.compile(f"{_PUBLIC.pattern}|visib|external")
_OPEN_TO_ALL = plain_names("everyone all external customer customers visible shared open unlisted")


def truth(cell: str) -> bool | None:
    return _TRUTH.get(cell.casefold())


def role_in(column: str, cell: str) -> str:
    answer = truth(cell)
    if answer is not None and plain(column) in _ANSWERS:
        return _ANSWERS[plain(column)][answer]
    return _ROLES.get(plain(cell), cell)


def names_a_note(cell: str) -> bool:
    """For a comment's kind or its writer's role, such as "Internal note"."""
    return bool(_NOTE.fullmatch(plain(cell[:40])))


def is_private(column: str, cell: str) -> bool:
    """For a column that is about privacy. A value that is not known to be harmless is private."""
    if cell.casefold() in _GAPS:
        return False
    if (answer := truth(cell)) is not None:
        return answer is not bool(_ASKS_IF_PUBLIC.search(plain(column)))
    return not (_PUBLIC.match(plain(cell)) or plain(cell) in _OPEN_TO_ALL)
