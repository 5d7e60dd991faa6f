"""Answers such as "[Ann] No.", typed into a quoted mail that has no quote marks."""

import re
from typing import NamedTuple

_BELOW = re.compile(
    r"[ (](?:below|in-?line|interspersed|embedded|in (?:red|blue|green|bold|caps)|unten|im text"
    r"|ci-dessous|abajo|entre líneas|sotto|abaixo|hieronder)\b"
)
_NAME = r"[^\W\d_][\w .,'-]{0,40}+"
_TAG = re.compile(
    rf"\[(?P<square>{_NAME}):?\]:?|^[\s*>-]*+(?:<(?P<angled>{_NAME})>|(?P<bare>{_NAME})(?::|>++))"
)
_WORD = re.compile(r"[^\W\d_]+")
# Mail programs wrap between these widths. A line outside them was ended by its writer.
_NARROWEST, _WIDEST = 55, 80
_LONGEST_NOTE, _LONGEST_QUESTION = 400, 20


class Answer(NamedTuple):
    question: str
    text: str


def points_below(note: str) -> bool:
    """Whether the writer says that their answers are in the quote."""
    return _BELOW.search(" " + note.lower().replace("\n", " ")) is not None


def may_hold_answers(raw: list[str], note: str) -> bool:
    return "]" in "".join(raw) or points_below(note[:_LONGEST_NOTE])


def typed_answers(
    raw: list[str], note: str, names: list[str], parent_author: str
) -> tuple[list[Answer], list[str]]:
    """The answers in the lines of a quoted mail, and the lines without them.

    `note` is what the writer says above the quote, and `names` are those that they go by.
    "Ann:" may as well be the earlier writer turning to Ann, so it needs a note that points below.
    """
    announced = points_below(note[:_LONGEST_NOTE])
    tags = set().union(*map(_tags, names)) - _tags(parent_author)
    answers: list[Answer] = []
    rest: list[str] = []
    asked = line = 0
    while line < len(raw):
        tag = _writers_tag(raw[line], tags, announced)
        asked = max(asked, len(rest) - _LONGEST_QUESTION)
        question = _last_paragraph([*rest[asked:], raw[line][: tag.start()]]) if tag else ""
        if tag is None or not (answers or _is_answerable(question, tag)):
            rest.append(raw[line])
            line += 1
            continue
        end = line + 1
        while end < len(raw) and _goes_on(raw[end - 1][tag.end() * (end == line + 1) :], raw, end):
            end += 1
        rest.append(raw[line][: tag.start()])
        text = "\n".join([raw[line][tag.end() :], *raw[line + 1 : end]]).strip()
        answers += [Answer(question, text)] if text else []
        asked, line = len(rest), end
    return answers, rest


def _tags(name: str) -> set[str]:
    """The ways to sign as "Lee, Ann <ann@example.com>": either name, both, or the initials."""
    words = _WORD.findall((name.partition("<")[0] or name).partition("@")[0].lower())[:4]
    orders = (words, words[::-1], words[:1] + words[-1:])
    initials = ["".join(word[0] for word in order) for order in orders]
    return {tag for tag in (*words, *map("".join, orders[:2]), *initials) if len(tag) > 1}


def _writers_tag(line: str, tags: set[str], announced: bool) -> re.Match[str] | None:
    for tag in _TAG.finditer(line):
        name = tag[tag.lastgroup or 0]
        # Within a sentence, Outlook's tag marks a correction, and the rest is not the writer's.
        before, after = line[max(0, tag.start() - 9) : tag.start()], line[tag.end() : tag.end() + 9]
        if before.rstrip()[-1:] not in ".?!:" and after.lstrip()[:1].islower():
            continue
        if "".join(_WORD.findall(name.lower())) in tags and (announced or tag["square"]):
            return tag
    return None


def _is_answerable(question: str, tag: re.Match[str]) -> bool:
    """A mail that opens with "Ann:" only greets her."""
    return not tag["bare"] or bool(question and tag.string[tag.end() :].strip())


def _last_paragraph(lines: list[str]) -> str:
    return "\n".join(line.strip() for line in lines).strip().rpartition("\n\n")[2]


def _goes_on(answered: str, raw: list[str], line: int) -> bool:
    """Whether the line belongs to the answer that reaches to the one above it."""
    text, above = raw[line].strip(), raw[line - 1].rstrip()
    if not text or _TAG.match(text):
        return False
    if not answered.strip() or text[0].islower():
        return True
    last = line + 1 == len(raw) or not raw[line + 1].strip()
    wrapped = _NARROWEST <= len(above) <= _WIDEST and (last or above[-1] not in ".?!")
    return wrapped and not (above[-1] in ".?!" and text[-1] == "?")
