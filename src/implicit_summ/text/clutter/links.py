"""Links as their writer gave them, without what mail programs and filters put around them."""

import re
from base64 import urlsafe_b64decode
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

_WRAPPERS = ("safelinks.protection.", "://urldefense.", "/redir.aspx?")
_WRAPPED = re.compile(
    r"https?://(?:[\w-]{1,30}\.safelinks\.protection\.[\w.]{1,30}/|[\w.-]{1,80}/owa/redir\.aspx"
    r"|urldefense\.(?:proofpoint\.)?(?:com|us)/v(?P<version>[123])/)[^\s<>\"]*[^\s<>\".,;:!?)\]]"
)
_TARGET = re.compile(r"[?&;](?:url|URL|u)=([^&]++)")
_PROOFPOINT_3 = re.compile(r"/v3/__(.{1,4000}?)__;((?:[\w-]{4})*(?:[\w-]{2,3})?)(?:!|$)", re.ASCII)
_TAKEN_OUT = re.compile(r"\*(?:\*([\w-]))?", re.ASCII)
_RUN_LENGTHS = ascii_uppercase + ascii_lowercase + digits + "-_"
# A link that went back and forth between two firms is wrapped once by each.
_MOST_WRAPPINGS = 4

_PICTURE = re.compile(
    r"\[(?:cid:|image: |Inline image )[^\[\]\n]{0,200}+\]|\[IMAGE\]"
    r"|<image\d{3}\.\w{3,4}>"
)
# Outlook writes a link's target after its text.
_TARGET_AFTER_TEXT = re.compile(r"(?: <|<)(mailto:|tel:|https?://)([^<>\s]{1,2000}+) ?>")


def plain_links(text: str) -> str:
    """With the real link for a filter's, no marks of pictures, and no target said twice."""
    if any(wrapper in text for wrapper in _WRAPPERS):
        for _ in range(_MOST_WRAPPINGS):
            text = _WRAPPED.sub(_unwrapped, text)
    if "[" in text or "<image" in text:
        text = _PICTURE.sub(_gap, text)
    if "<http" in text or "<mailto:" in text or "<tel:" in text:
        text = _TARGET_AFTER_TEXT.sub(_said_once, text)
    return text


def _gap(picture: re.Match[str]) -> str:
    return " " if picture.string[picture.start() - 1 : picture.start()].strip() else ""


def _unwrapped(link: re.Match[str]) -> str:
    """The wrapper itself where it is cut short, and so names no target."""
    if link["version"] == "3":
        parts = _PROOFPOINT_3.search(link[0])
        return _put_back(parts[1], parts[2]) if parts else link[0]
    target = _TARGET.search(link[0])
    if not target:
        return link[0]
    escaped = target[1].replace("-", "%").replace("_", "/") if link["version"] == "2" else target[1]
    return "%20".join(unquote(escaped).split())


def _put_back(target: str, taken: str) -> str:
    """Proofpoint puts `*` for a character and `**A` for a run of two, and lists them in Base64."""
    characters = iter(urlsafe_b64decode(taken + "==").decode(errors="replace"))

    def restored(mark: re.Match[str]) -> str:
        # A run is counted in bytes.
        size, run = _RUN_LENGTHS.index(mark[1]) + 2 if mark[1] else 1, ""
        while len(run.encode()) < size and (character := next(characters, "")):
            run += character
        return run or mark[0]

    return "%20".join(_TAKEN_OUT.sub(restored, target).split())


def _said_once(link: re.Match[str]) -> str:
    scheme, target = link.groups()
    shown = link.string[max(0, link.start() - len(link[0])) : link.start()]
    address = target.rstrip("/") if scheme.startswith("http") else target.partition("?")[0]
    if shown.lower().rstrip("/'\"").endswith(address.lower()):
        return ""
    if scheme == "tel:" and shown[-1:].isdigit():
        return ""
    # A space keeps the link from sticking to the word before it.
    kept = link[0] if scheme.startswith("http") else link[0].replace(scheme, "", 1)
    return f" {kept}" if shown[-1:].isalnum() and kept[0] != " " else kept
