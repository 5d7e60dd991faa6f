"""A mail's bytes as text, by the character set that they state."""

import codecs
from functools import lru_cache

import webencodings

from implicit_summ.sources.files.location import marked_encoding
from implicit_summ.text.cleaning import encodable

# ASCII is written blindly, and the rest are no character sets. Punycode takes quadratic time.
_SAYS_NOTHING = ("ascii", "punycode", "unicode-escape", "raw-unicode-escape")
# The WHATWG's decoders know more characters than Python's codecs of the same name.
_WIDER = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
_JIS = ("iso2022_jp_ext", "euc_jp")
# The Windows code pages that Python does not know by their number.
_CODE_PAGES = {
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
    **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    **{1200: "utf-16le", 1201: "utf-16be", 10000: "macintosh", 20127: "cp1252", 20866: "koi8-r"},
    **{20932: "euc-jp", 20936: "gbk", 21866: "koi8-u", 38598: "iso-8859-8", 50225: "iso-2022-kr"},
    **{51932: "euc-jp", 51936: "gbk", 51949: "euc-kr", 52936: "hz", 54936: "gbk", 65000: "utf-7"},
}


def decode(content: bytes, label: str | None, otherwise: str) -> str:
    """`otherwise` is for a label that is missing, or that says nothing, as "unknown-8bit"."""
    codec = marked_encoding(content) or codec_of(label) or otherwise
    # UTF-7 can spell half of a surrogate pair.
    return encodable(content.decode(codec, "nec_row" if codec in _JIS else "replace"))


def code_page_label(number: int) -> str:
    return _CODE_PAGES.get(number, f"cp{number}")


@lru_cache(maxsize=256)
def codec_of(label: str | None) -> str | None:
    """Mail programs name a narrow set and use a wider one, which the WHATWG's labels record."""
    label = (label or "ascii").partition("*")[0]
    try:
        name = codecs.lookup(label).name
        b"a".decode(name, errors="replace")
    except (LookupError, ValueError):
        name = None
    if name in _SAYS_NOTHING:
        return None
    known = webencodings.lookup(encodable(label)) or webencodings.lookup(name or "")
    # Browsers refuse a few sets, such as ISO-2022-KR, that mail still uses.
    if known and known.name not in ("replacement", "x-user-defined"):
        name = known.codec_info.name
    return _WIDER.get(name or "", name)


def _nec_row(error: UnicodeError) -> tuple[str, int]:
    """Japanese Windows writes signs such as ① in row 13 of JIS, as the set's later edition does."""
    assert isinstance(error, UnicodeDecodeError)
    pair = bytes(byte | 0x80 for byte in error.object[error.start : error.start + 2])
    if len(pair) == 2 and pair[0] == 0xAD:
        return pair.decode("euc_jis_2004", "replace")[0], error.start + 2
    return "\ufffd", error.end


codecs.register_error("nec_row", _nec_row)
