"""Finding which lines of a body are quoted, and the headings that introduce them."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate

from implicit_summ.text.fences import fenced_spans
from implicit_summ.text.history.attributions import attribution_at, groupwise_sender
from implicit_summ.text.history.banners import banner_at
from implicit_summ.text.history.header_blocks import field_of, fields_at
from implicit_summ.text.history.headings import Heading, text_above, text_below
from implicit_summ.text.history.lotus_notes import columns_at
from implicit_summ.text.history.pasted import is_pasted_header, is_shown_text

_COLUMN_TO = re.compile(r"[\s|]To:\s")
_COMMAND = re.compile(
    r">(?:>>)? +(?:[\w.$@:\[\]]{1,60}+(?:\(|[ \xa0?]{0,9}<-| = )"
    r"|(?:import|from|def|for|if) .*[:(]|import \w)"
)
_PROSE = re.compile(r"[> ]++(?:[A-Za-z',]++ ){4}")
# An mbox's escaped "From ", and a comparison that happens to begin a line.
_NO_QUOTE = re.compile(r">From |>=|> ?[$€£]?\d++(?![.)/:])")
# The narrowest width at which clients wrap quoted text.
_WRAP = 68


class Lines:
    """A body's lines. `texts` are stripped of quote marks and spaces, `depths` count the marks."""

    def __init__(self, raw: list[str], mail: bool = True) -> None:
        self.raw, self.mail = raw, mail
        self._quotes = mail
        self.texts = [line.strip() for line in raw]
        self.depths = [0] * len(raw)
        body = "\n".join(self.texts)
        lines = enumerate(self.texts if body.startswith(">") or "\n>" in body else ())
        marked = [i for i, text in lines if text and text[0] == ">"]
        self.has_marks = bool(marked)
        for i in marked:
            text = self.texts[i]
            if not (text.endswith(">>>") and groupwise_sender(text)):
                self.texts[i] = text.lstrip("> \t\xa0")
                self.depths[i] = text.count(">", 0, len(text) - len(self.texts[i]))
        self._fenced = self._unmark_fences() if "```" in body else set()

    def headings(self) -> Iterator[Heading]:
        """Each heading, top to bottom and at any depth. A banner and its fields make one."""
        texts = self.texts
        floor = resume = 0
        in_mail = self.mail
        for line, text in enumerate(texts):
            # Nearly every line of prose stops at this check.
            if not text or not (
                ":" in text
                or text[0] in "-_=*#—[<"
                or text[-1] == ">"
                or "：" in text
                or "his line" in text
            ):
                continue
            if line < resume or line in self._fenced:
                continue
            heading, resume = self._heading_at(line, floor)
            if heading:
                floor = resume = heading.end
                # Below a real heading all is mail, whatever holds it.
                if in_mail := in_mail or not is_pasted_header(texts, self.depths, heading):
                    yield heading

    def opens_marked_quote(self, heading: Heading) -> bool:
        below = text_below(self.texts, heading.end)
        return below is not None and self.depths[below] > self.depths[heading.start]

    def marked_runs(self, start: int, end: int, introduced: bool) -> Iterator[tuple[int, int]]:
        """The stretches of `>` quotes between two lines. A heading `introduced` the first."""
        line = start
        while self.has_marks and line < end:
            if not self.depths[line]:
                introduced = introduced and not self.texts[line]
                line += 1
                continue
            first = line
            while line < end and (self.depths[line] or self._spills(line, end)):
                line += 1
            if introduced or not self._is_content(first, line):
                # Who quotes once in this way means the same by the marks below.
                self._quotes = True
                yield first, line

    def _heading_at(self, line: int, floor: int) -> tuple[Heading | None, int]:
        texts = self.texts
        text = texts[line]
        if banner := banner_at(texts, line):
            return self._with_fields(banner), line
        if text[0] == ">":
            return Heading(line, line + 1, "attribution", groupwise_sender(text) or ""), line
        resume = line
        if field_of(text):
            heading, resume = fields_at(texts, line, floor, bannered=False)
            if heading:
                return self._with_letterhead(heading, floor), resume
        if "To:" in text and (_COLUMN_TO.search(text) or text.startswith("To:")):
            return columns_at(texts, line, floor), resume
        if (
            text[-1] in ":："
            or text.endswith("wrote ----")
            or (text[0].isdigit() and text[-1] == ">")
        ):
            below = text_below(texts, line + 1)
            marked = below is not None and self.depths[below] > self.depths[line]
            return attribution_at(texts, self.depths, line, floor, marked), resume
        return None, resume

    def _with_fields(self, banner: Heading) -> Heading:
        below = text_below(self.texts, banner.end)
        if below is None or not field_of(self.texts[below]):
            return banner
        # In flattened mail the fields and the text share a line, which is better left as text.
        if self.texts[below].find(" Subject:") > 0:
            return banner
        block, _ = fields_at(self.texts, below, banner.end, bannered=True)
        return block._replace(start=banner.start, forwarded=banner.forwarded) if block else banner

    def _with_letterhead(self, heading: Heading, floor: int) -> Heading:
        """Lotus Notes may put the company's name above "From:", at the same indent."""
        above = text_above(self.texts, heading.start, floor, reach=2)
        if above is None or not self.texts[heading.start].startswith("From:"):
            return heading
        block = self.raw[above : heading.start + 1]
        if len(self.texts[above]) < 50 and all(line.startswith("\t") for line in block):
            return heading._replace(start=above)
        return heading

    def _spills(self, line: int, end: int) -> bool:
        """Whether an unmarked line is the end of a quoted one that a client wrapped again."""
        text, above = self.texts[line], self.raw[line - 1].rstrip()
        if not text or len(above) + len(text.partition(" ")[0]) < _WRAP:
            return False
        below = line + 1
        while below < min(end, line + 4) and self.texts[below] and not self.depths[below]:
            below += 1
        enclosed = below < len(self.depths) and self.depths[below] > 0
        if above.endswith(("?", "!", ".", ":")):
            return enclosed and above[-1] == "." and len(text.split()) < 3 and text[-1].isalpha()
        return enclosed

    def _is_content(self, start: int, end: int) -> bool:
        shown = not self._quotes and is_shown_text(self.texts, self.depths, start, end)
        return shown or self._is_typed(start, end)

    def _is_typed(self, start: int, end: int) -> bool:
        """Whether the writer typed these marks, as the prompts of an R or Python session."""
        run = self.raw[start:end]
        if len(run) == 1 and _NO_QUOTE.match(run[0]):
            return True
        # No prompt is doubled, and no session begins with an empty one.
        if not self.texts[start] or any(depth not in (0, 1, 3) for depth in self.depths[start:end]):
            return False
        commands = [bool(_COMMAND.match(line.lstrip())) for line in run]
        return any(commands) and not any(
            _PROSE.match(line.lstrip())
            for line, code in zip(run, commands, strict=True)
            if not code
        )

    def _unmark_fences(self) -> set[int]:
        """What stands between a pair of ``` lines is code, whatever it looks like."""
        ends = list(accumulate(len(line) + 1 for line in self.raw))
        blocks = fenced_spans("\n".join(self.raw))
        fenced = {i for start, end in blocks for i in range(bisect(ends, start), bisect(ends, end))}
        for i in fenced:
            self.depths[i] = 0
        return fenced
