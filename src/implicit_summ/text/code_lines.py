"""What one line looks like, taken alone. Only its shape is judged, so any language will do."""

import re
from functools import lru_cache

from implicit_summ.text.code_patterns import EXPRESSION, OUTPUT, STATEMENT

# One letter each, so that a text's lines can be searched as a string.
BLANK = " "
PROSE = "p"  # A run of words.
SHORT = "s"  # Too few words to tell.
CODE = "C"  # Code or a program's output, whatever stands beside it.
ODD = "o"  # More signs than words, or a comment: code if it stands beside code.
DENSE = "d"  # Signs with hardly a word: code, unless a sentence wraps around it.
VERSION = "v"  # A name and its version: several make a listing.
FIGURES = "f"  # A row of numbers: several make a table.
LINK = "L"  # An address with a label at most.

# No more of a line is judged, which also bounds the work of every pattern below.
_JUDGED = 400

# Most lines of most mail open with five words, or have nothing but words: no more is asked.
_PLAIN_WORD = r"[A-Za-z\xc0-\xff][a-z\xdf-\xff'’]*+[,.]?"
_OPENS_WITH_WORDS = re.compile(rf"(?!checking )(?:{_PLAIN_WORD}  ?){{4}}{_PLAIN_WORD}(?!\S)")
_ONLY_WORDS = re.compile(
    r"(?!Execution |Segmentation |Exception |\S*(?:Error|Exception)$|[A-Z]{6} )"
    r"[A-Z][A-Za-z'-]*+[,.!?]*+(?: ++[(\"]?[A-Za-z&][A-Za-z'-]*+[,.!?)\"]*+)*+"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_STRING = re.compile(r"""(["'])(?:(?<=[(=,:\[+].)|(?<=[=,:+] .)).*?\1""")
_COMMENT = re.compile(r" (?://|#++) .*")
_LETTER = r"(?:[^\W\d_]++|[\u0300-\u036f\u0591-\u065f\u0900-\u0dff])"
_WORD = rf"""[(\["'“‘„«¿¡*_]*+{_LETTER}++(?:['’/-]{_LETTER}++)*+[)\]"'”’“»*_.,;:!?…،।]*+"""
_WORDS = re.compile(rf"(?<!\S){_WORD}(?!\S)")
_CLAUSE = re.compile(rf"(?<!\S)(?:{_WORD} {{1,2}}){{3}}{_WORD}(?!\S)")
# Thai, Lao, Burmese, Khmer, kana and Han, which put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_URL = re.compile(r"(?:\b(?:https?|ftp|file)://|\bwww\.)[!-~]+")
_BULLET = re.compile(r"(?:[-*•]|\d\d?[.)]|\[\d\d?\]:?) +")
# Not a price, a time, a date or a telephone number.
_VERSION = re.compile(
    r"(?=\d)(?<![\d$€£.,])(?!\d{3}\.\d{3}\.\d{4}|\d\d?\.\d\d?\.(?:19|20)\d\d\b)"
    r"\d{1,3}+\.(?:\d{1,2}\.\d|\d(?![\d%]| ?(?i:[mbk]i?l|[ck]?m\b|kg)))"
)
_PLATFORM = re.compile(
    r"\b(?=[A-Za-z]++(?: [Xx])? ?\d)(?i:iOS|Android|Windows|Win|iPhone|iPad|Nexus|Galaxy|Pixel"
    r"|Ubuntu|Xcode|macOS|OS ?X|Chrome|Firefox|Safari) ?\d"
)
_PLATFORM_LABEL = re.compile(
    r"(?i:devices?|os|platforms?|browser|sdk|cli|environment|version|simulator|emulator) ?[:=]"
)
# Small words make a sentence of a line that names a version, but for those that label one.
_SMALL_WORD = re.compile(r"(?<= )(?!version|build|running|device|simulator)[a-zà-ÿ']{2,}(?= |$)")
_SETTING = re.compile(r"[a-z][\w.]*+ {3,}\S")
_NUMBER = re.compile(r"(?<!\S)[-+(<$€£]*+\.?\d[\d.,]*+(?:e[-+]?\d+)?[%)]?(?!\S)|\bNA\b")
_PHONE = re.compile(r"\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\+\d\d? ?[(\d]|^\W*(?i:tel|fax|phone|mobile?)\b")
_COLUMNS = re.compile(r"\S(?: {3,}+| *+\t\s*+| \| )(?=\S)")
_SIGNS = re.compile(r"[={}<>\\|_^~]|\w[(\[]|[a-z]\.[a-z]{2}|\w/\w+/|::|\$[a-z]|^[)\]]")
_OPERATOR = re.compile(r"\w\(|[\w ]=[\w \"']|\|>| \| |\w\[|\$\{?[a-z]|\)\)|[a-z]/\w+/\w")
_SENTENCE_END = re.compile(r"[^\W\d_]{2}[.!?]|.?.?[。！？]")
_SENTENCE_ENDS = re.compile(r"[^\W\d_][.!?](?!\S)|[。！？]")
_MAY_BE_LISTED = re.compile(r"\.\d|[\t:]|   |\d \d")
_DIGIT = re.compile(r"\d")


def kind_of(line: str) -> str:
    text = line.strip()
    if not text:
        return BLANK
    if _OPENS_WITH_WORDS.match(text):
        return PROSE
    if _ONLY_WORDS.fullmatch(text):
        return PROSE if text.count(" ") > (0 if text[-1] in ".!?" else 2) else SHORT
    if len(text) > _JUDGED:
        text = f"{text[: _JUDGED - 20]} {text[-19:]}"
    return _kind_with_signs(text)


# Logs, code and footers repeat their lines.
@lru_cache(maxsize=2**13)
def _kind_with_signs(text: str) -> str:
    if "\x1b" in text:
        text = _COLOUR.sub("", text) or text
    if text[0] == "?":
        # A list's archive writes this for each space that does not break.
        text = text.lstrip("? ") or text
    if OUTPUT.match(text):
        return CODE
    if text[0] not in ">+#|":
        return _kind_of_words(text)
    # A prompt looks like a quote mark, and a comment like a heading, so what follows decides.
    rest = text.lstrip(">+#| \t") or text
    kind = CODE if OUTPUT.match(rest) else _kind_of_words(rest)
    if STATEMENT.match(text):
        return CODE
    return ODD if kind == SHORT or (kind == PROSE and text[0] in "+#") else kind


def is_mostly_prose(text: str) -> bool:
    """Whether preformatted text is a letter, as it is where a client wraps a whole mail so."""
    kinds = [(kind_of(line), len(line.strip())) for line in text.split("\n")]
    prose = sum(size for kind, size in kinds if kind == PROSE)
    other = sum(size for kind, size in kinds if kind not in (PROSE, SHORT))
    return prose > 2 * other and 400 * len(_SENTENCE_ENDS.findall(text)) > prose


def _kind_of_words(text: str) -> str:
    bullet = _BULLET.match(text)
    item = text[bullet.end() :] if bullet else text
    if ("://" in item or "www." in item) and _is_link(item):
        return LINK
    if STATEMENT.match(text) or (bullet and OUTPUT.match(item)):
        return CODE
    bare = _COMMENT.sub("", _STRING.sub("0", item) if '"' in item or "'" in item else item).rstrip()
    unspaced = 0 if bare.isascii() else len(_UNSPACED.findall(bare))
    has_clause = unspaced > 3 or _CLAUSE.search(bare) is not None
    has_digit = _DIGIT.search(item) is not None
    if has_clause and not (has_digit and _MAY_BE_LISTED.search(item)):
        return PROSE
    if not has_clause and not bullet and EXPRESSION.match(bare):
        return CODE
    words = len(_WORDS.findall(bare)) + unspaced // 2
    if words > 1 and _SENTENCE_END.fullmatch(bare[-3:]):
        return PROSE
    if has_digit and _is_row(item, has_clause):
        return FIGURES
    if not has_clause and _SETTING.match(item):
        return VERSION
    if words < 12 and unspaced < 8 and (kind := _as_version(item, has_digit)):
        return kind
    if has_clause or (words > 3 and 2 * words > len(bare.split())):
        return PROSE
    if not _SIGNS.search(item):
        return SHORT
    is_dense = 3 * words <= len(bare.split()) and not bullet and _OPERATOR.search(item)
    return DENSE if is_dense else ODD


def _as_version(text: str, has_digit: bool) -> str | None:
    versions = len(_VERSION.findall(text)) if has_digit and "." in text else 0
    if not (versions or _PLATFORM_LABEL.match(text) or (has_digit and _PLATFORM.search(text))):
        return None
    small = _SMALL_WORD.findall(text)
    # As in "Fixed in 2.1".
    if len(small) > 2 or (small and text.split()[1] == small[0] and text[0].isupper()):
        return None if ":" in text.split()[0] else PROSE
    return CODE if versions > 2 and not small else VERSION


def _is_link(text: str) -> bool:
    label = _URL.sub("", text).strip(" <>()[].,")
    words = len(label.split()) + len(_UNSPACED.findall(label)) // 2
    return not words or (words <= 3 and label.endswith((":", "：", "-")))


def _is_row(text: str, has_clause: bool) -> bool:
    numbers = len(_NUMBER.findall(text))
    if numbers < (3 if has_clause else 1) or _PHONE.search(text):
        return False
    return (numbers > 2 and 2 * numbers > len(text.split())) or len(_COLUMNS.findall(text)) > 1
