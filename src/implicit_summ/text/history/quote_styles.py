"""Rewriting of the rarer ways to quote into the usual one, before a body is read line by line."""

import re

# Flattened mail, as in table cells, has its banners in the middle of a line.
_ORIGINAL = re.compile(r"----- ?Original Message ?-----(?=(\s{0,20}+)From:)")
_FORWARDED = re.compile(r"----- Forwarded by\s")
# Some phones put no line break before the attribution.
_RUN_ON = re.compile(
    r"\.(?=(?:On|El|Am|Le) [^\n]{0,12}\d[^\n]{1,30}\d:\d\d[^\n]{1,150}:\r?$)", re.M
)
_BAR_QUOTE = re.compile(r"wrote:\s{1,4}\|")
# Emacs marks the attribution with five signs, and each quoted line with the sender's initials.
_EMACS_ATTRIBUTION = re.compile(
    r"^>>>>> ([^>\s].{0,150}?)(?:\r?\n>>>>>[\s?]{1,9}on (.{1,60}))? writes:", re.MULTILINE
)
_EMACS_QUOTE = re.compile(r"^ {2,8}\w{1,12}> ?", re.MULTILINE)


def lines_of(body: str) -> list[str]:
    """The body's lines, with each banner at the start of one and `>` as the only quote mark."""
    if "Original Message" in body:
        body = _ORIGINAL.sub(_on_a_new_line, body)
    if "Forwarded by" in body:
        body = _FORWARDED.sub(_on_a_new_line, body)
    body = _RUN_ON.sub(".\n", body)
    if "|" in body and _BAR_QUOTE.search(body):
        body = body.replace("\n|", "\n>")
    if ">" in body and ">>>>> " in body and _EMACS_ATTRIBUTION.search(body):
        body = _EMACS_ATTRIBUTION.sub(_as_gmail_writes_it, _EMACS_QUOTE.sub("> ", body))
    return body.splitlines()


def _on_a_new_line(banner: re.Match[str]) -> str:
    before = banner.string[max(0, banner.start() - 40) : banner.start()].rpartition("\n")[2]
    runs_on = banner.lastindex and "\n" not in banner[1]
    return ("\n" if before.strip("->|\t ") else "") + banner[0] + ("\n" if runs_on else "")


def _as_gmail_writes_it(attribution: re.Match[str]) -> str:
    sender, date = attribution.groups()
    # Above an answer it introduces nothing, and is left to go as a quoted line.
    if not attribution.string[attribution.end() : attribution.end() + 9].lstrip().startswith(">"):
        return attribution[0]
    return f"On {date}, {sender} wrote:" if date else f"{sender} wrote:"
