"""What a model wrote, without its reasoning, its Markdown and its talk to the reader."""

import re
from dataclasses import dataclass

from implicit_summ.text.cleaning import clean, visible
from implicit_summ.text.markup.markdown import markdown_to_text
from implicit_summ.text.sentences import split_sentences

_THOUGHT = r"think|thinking|thought|reasoning"
_THOUGHT_END = re.compile(rf"</(?:{_THOUGHT})>|\[/THINK\]|<\|channel\|>final<\|message\|>")
_THOUGHT_START = re.compile(rf"<(?:{_THOUGHT})>|\[THINK\]|<\|channel\|>analysis")
# A server can ignore the limit of tokens.
_CHARACTERS_READ = 20_000
_FENCE = re.compile(r"^[ \t]*+```.*+$", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*.!?。]+\*\*:?")
_BULLET = re.compile(r"^(?:[-*+•–>]|\d\d?[.)])\s+")
_ASSENT = r"(?:sure|certainly|of course|okay|ok|absolutely)[,.!]"
_THING = r"summary|title|subject(?: line)?|tl;?dr"
_LABEL = re.compile(
    rf"(?:{_ASSENT}\s*+)?(?:"
    rf"(?:here(?: is|['’]s| are)|below is)\b[^:.\n]{{0,80}}"
    rf"\b(?:{_THING}|sentences)\b[^:.\n]{{0,120}}[:.]"
    rf"|(?:(?:a|the|short|brief|thread|new|suggested|in) ){{0,3}}(?:{_THING}|zusammenfassung|résumé"
    r"|resumen|resumo|riassunto|samenvatting|titel|betreff|titre|objet|título|asunto|要約|摘要|件名)"
    rf"(?: of the \w+)? ?(?:[:：]|$))\s*+|{_ASSENT}$",
    re.IGNORECASE,
)
_TO_THE_READER = re.compile(
    r"\(?(?:(?:please )?let me know|i hope th|hope th|would you like|feel free to|word count"
    r"|\d+ words\W*$|as an ai\b|(?:i['’]m sorry|sorry|i apologi[sz]e), (?:but )?i ca)"
    r"|i (?:cannot|can['’]t|am unable to) (?:help|assist|summari[sz]e|provide|fulfill|comply)",
    re.IGNORECASE,
)
# The prompt's question, said again.
_ECHO = re.compile(r"The (?:main issue|outcome)(?: \w\w th\w+ conversation)? (?:is|was) that (\w)")
_ENDED = re.compile(r"[.!?…。！？؟।][\"”’'»)\]」』]*$")
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "'": "'"}


@dataclass(frozen=True)
class Answer:
    """`cut` says that the model was stopped before it had finished."""

    text: str
    cut: bool = False

    def lines(self) -> list[str]:
        """Plain text, with no heading, bullet or words of introduction."""
        written = _FENCE.sub("", visible(self.text[:_CHARACTERS_READ])).splitlines()
        written = [line.strip() for line in written if line.strip()]
        prose = [line for line in written if not _HEADING.fullmatch(line)] or written
        lines = [_plain(line) for line in prose]
        # In any language, a line that ends in a colon only announces what follows.
        lines = [line for line in lines if line and not line.endswith((":", "："))]
        return [line for line in lines if not _TO_THE_READER.match(line)]

    def sentences(self) -> list[str]:
        """Only whole ones, and each once."""
        lines: list[str] = []
        for line in self.lines():
            if lines and line[0].islower() and not _ENDED.search(lines[-1]):
                lines[-1] += f" {line}"
            else:
                lines.append(line)
        found = [each for line in lines for each in split_sentences(line)]
        # A cut can also fall after the point of "3.5".
        if self.cut and found and (not _ENDED.search(found[-1]) or found[-1][-2:-1].isdigit()):
            found.pop()
        found = [_ECHO.sub(lambda echo: echo[1].upper(), each) for each in found]
        whole = (_with_an_end(each) for each in found if not _TO_THE_READER.match(each))
        return list(dict.fromkeys(each for each in whole if any(map(str.isalpha, each))))


def without_reasoning(text: str) -> str:
    """A template can open the thought itself, and a cut can leave it open."""
    return _THOUGHT_START.split(_THOUGHT_END.split(text)[-1])[0].strip()


def _plain(line: str) -> str:
    line = clean(markdown_to_text(_BULLET.sub("", line))).replace("\n", " ")
    while label := _LABEL.match(line):
        line = line[label.end() :]
    closing = _QUOTES.get(line[:1])
    if closing and line.find(closing, 1) in (len(line) - 1, -1):
        line = line[1:].removesuffix(closing)
    return line.strip()


def _with_an_end(sentence: str) -> str:
    """The items of a list have none."""
    return sentence if _ENDED.search(sentence) else f"{sentence.rstrip(',;')}."
