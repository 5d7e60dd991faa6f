"""Which angle brackets in a text are HTML tags, and which the writer meant to be read."""

import re

# Tags that format text. A form's or a page's tags amid prose are being talked about.
_PAIRED = re.compile(
    "[abiupsq]|em|strong|span|font|div|pre|code|blockquote|[uod]l|li|d[td]|table|thead|tbody|tfoot"
    "|t[rdht]|h[1-6]|su[bp]|del|ins|strike|kbd|small|big|center|details|summary|picture|figure"
    "|figcaption|mark|cite|o:p"
)
_ATTRIBUTE = r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)|open|nowrap|hidden)"""
_BRACKET = re.compile(rf"<(?:(/?)([a-zA-Z][\w:]*+)((?:{_ATTRIBUTE})*+)\s*+/?>|!--)?")
_CLOSING = re.compile(r"</([a-zA-Z][\w:]*+)\s*+>")


class Tags:
    """Judges the brackets in any part of one body."""

    def __init__(self, body: str) -> None:
        lower = body.lower()
        closed = filter(_PAIRED.fullmatch, set(_CLOSING.findall(lower)))
        self._paired = {name for name in closed if f"<{name}" in lower}

    def counts(self, text: str) -> tuple[int, int]:
        """How many opening brackets are markup, and how many only look like the start of a tag."""
        brackets = self._brackets(text)
        strays = (text[found.start() + 1 : found.start() + 2] for found, tag in brackets if not tag)
        return sum(tag for _, tag in brackets), sum(map(str.isalpha, strays))

    def escaped(self, text: str) -> str:
        """As HTML in which the brackets that are not markup will be shown."""
        pieces, position = [], 0
        for bracket, is_markup in self._brackets(text):
            if not is_markup:
                pieces += [text[position : bracket.start()], "&lt;"]
                position = bracket.start() + 1
        return "".join([*pieces, text[position:]])

    def _brackets(self, text: str) -> list[tuple[re.Match[str], bool]]:
        last_comment = text.rfind("-->")
        return [
            (found, found.start() < last_comment if found[0] == "<!--" else self._is_tag(found))
            for found in _BRACKET.finditer(text)
        ]

    def _is_tag(self, found: re.Match[str]) -> bool:
        name = (found[2] or "").lower()
        before = found.string[found.start() - 1 : found.start()]
        after = found.string[found.end() : found.end() + 1]
        if name in ("br", "hr"):
            # A break between spaces is somebody naming the tag.
            return "/" in found[0] or not before == after == " "
        if name in ("img", "source"):
            return bool(found[3])
        # These two need no end tag.
        return name in self._paired or (name in ("p", "li") and after.isalnum())
