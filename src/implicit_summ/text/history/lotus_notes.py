"""What Lotus Notes does differently: a sender with no label, and headers laid out in columns."""

import re

from implicit_summ.text.history.headings import CLOCK, LONGEST_LINE, Heading, text_above, text_below

_TIME = re.compile(r"(?:\bon )?\b\d{1,4}[/.-]\d\d?[/.-]\d{2,4}\s+\d\d?:\d\d[\d:]*+(?: ?\w++){0,2}$")
_SUBJECT = re.compile(r"(?:^|\s)Subject:")
_LONGEST_NAME = 80
_LONGEST_SUBJECT = 100


def without_time(sender: str) -> str:
    """The name in "Ann Lee on 01/23/2001 05:26 PM"."""
    sender = sender[:LONGEST_LINE]
    return (_TIME.sub("", sender) if CLOCK.search(sender) else sender).strip()


def sender_above(texts: list[str], line: int, floor: int) -> tuple[int, str]:
    """Where the sender and the time above "To:" begin, and the sender. Empty if there are none."""
    above = text_above(texts, line, floor, reach=8)
    if above is not None:
        for reply_to in range(above, max(floor, above - 1) - 1, -1):
            if texts[reply_to].startswith("Please respond to"):
                above = text_above(texts, reply_to, floor)
    if above is None:
        return line, ""
    for start in range(above, max(floor, above - 2) - 1, -1):
        if len(texts[start]) > LONGEST_LINE:
            break
        joined = " ".join(texts[start : above + 1])
        if time := _TIME.search(joined):
            return _named(texts, start, floor, joined[: time.start()].strip())
    return line, ""


def _named(texts: list[str], time: int, floor: int, beside: str) -> tuple[int, str]:
    if beside and not beside.startswith(("<", "Sent by:")):
        return time, beside
    name = time - 1
    while name > floor and (texts[name] == texts[time] or texts[name].startswith("Sent by:")):
        name -= 1
    if name < floor or not 0 < len(texts[name]) < _LONGEST_NAME:
        return time, beside
    # One of the templates repeats the name and the time.
    start = name
    while start > floor and texts[start - 1] in (texts[name], texts[time]):
        start -= 1
    return start, f"{texts[name]} {beside}" if beside.startswith("<") else texts[name]


def columns_at(texts: list[str], line: int, floor: int) -> Heading | None:
    """A header whose "To:" stands to the right of the sender, in a table or all in one line."""
    if _SUBJECT.search(texts[line]):
        return _in_one_line(texts[line], line)
    below = range(line + 1, min(len(texts), line + 25))
    subject = next((i for i in below if "Subject:" in texts[i]), None)
    if subject is None or not all(_is_cell(text) for text in texts[line:subject] if text):
        return None
    start, end = line, subject + 1
    while start > max(floor, line - 4) and _is_cell(texts[start - 1]):
        start -= 1
    # The sender's column may be the longer one, with the time below an empty line.
    time = text_below(texts, end, reach=3)
    if time is not None and len(texts[time]) < 25 and _TIME.search(texts[time]):
        end = time
    while end < min(len(texts), subject + 8) and _is_cell(texts[end]):
        end += 1
    block = " ".join(texts[start:end])
    if not (CLOCK.search(block) and "cc:" in block):
        return None
    # The columns are too mixed to name the sender and the subject, so this gives no parent.
    return Heading(start, end, "banner")


def _in_one_line(text: str, line: int) -> Heading | None:
    sender, _, rest = text.partition("To:")
    if len(sender) > 150 or not CLOCK.search(sender) or "cc:" not in rest:
        return None
    author, title = without_time(sender.strip()), rest.partition("Subject:")[2].strip()
    # A long subject has the mail's text run into it.
    if author == sender.strip() or len(title) > _LONGEST_SUBJECT:
        return Heading(line, line + 1, "banner")
    return Heading(line, line + 1, "fields", author.removeprefix("From:").strip(), title)


def _is_cell(text: str) -> bool:
    narrow = len(text) < 45 or " " not in text
    return bool(text) and (
        narrow or "   " in text or text[0] == "|" or ("," in text and "@" in text)
    )
