"""Measure how well the writer's own words are cut out of mail, beside two other libraries.

    python benchmarks/own_words.py MAIL_CASES

MAIL_CASES holds `quagga/enron` and `discourse`. docs/own-words.md states the criteria.
"""

import argparse
import hashlib
import json
import quopri
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from implicit_summ.text.quotes import own_words, split_body

Cutter = Callable[[str], str]

# The writer's, but a cutter may keep or drop them.
OPTIONAL_SPANS = ("Body/Intro", "Body/Outro", "Body/Signature", "Body/Attachments")
# What mail programs write into a text for a picture or a link. The marks count it as the writer's.
LITTER = re.compile(r"\[IMAGE\]|\[cid:[^\]]*\]|<(?:mailto:|https?://)[^<>]*>")


@dataclass(frozen=True)
class Mail:
    name: str
    body: str
    # All above the first header; the same without the optional spans; the first quoted body.
    own: str
    required: str
    signature: str
    parent: str
    has_history: bool

    @property
    def half(self) -> str:
        return "held_out" if hashlib.sha256(self.name.encode()).digest()[0] % 2 else "development"


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", text))


def read_mail(path: Path) -> Mail:
    marked = json.loads(path.with_name(path.name + ".ann").read_text(encoding="utf-8"))
    body, spans = marked["text"], marked["denotations"]
    encoded = b"Encoding: quoted-printable" in path.read_bytes().partition(b"\nX-From:")[0]

    def decoded(text: str) -> str:
        # The marks are on the raw body; a mail reader would undo the transfer encoding.
        return quopri.decodestring(text.encode()).decode("cp1252", "replace") if encoded else text

    headers = sorted((s["start"], s["end"]) for s in spans if s["type"] == "Header")
    cut = headers[0][0] if headers else len(body)
    required = list(body[:cut])
    for span in spans:
        if span["type"].startswith(OPTIONAL_SPANS):
            for position in range(span["start"], min(cut, span["end"])):
                required[position] = " "
    signatures = [s["text"] for s in spans if s["type"] == "Body/Signature" and s["start"] < cut]
    parent_end = headers[1][0] if len(headers) > 1 else len(body)
    return Mail(
        name=path.name,
        body=decoded(body),
        own=decoded(body[:cut]),
        required=decoded("".join(required)),
        signature=decoded("\n".join(signatures)),
        parent=decoded(body[headers[0][1] : parent_end]) if headers else "",
        has_history=bool(headers),
    )


def faults(mail: Mail, output: str) -> tuple[Counter[str], Counter[str]]:
    """The writer's words that were lost, and the words that came from the history."""
    kept = words(output)
    return words(mail.required) - kept, kept - words(mail.own)


def score_quagga(mails: list[Mail], outputs: dict[str, str]) -> dict[str, float]:
    found = [faults(mail, outputs[mail.name]) for mail in mails]
    right = [not lost and not leaked for lost, leaked in found]
    signed = [mail for mail in mails if mail.signature]
    return {
        "mails": len(mails),
        "right": sum(right),
        "share_right": round(sum(right) / len(mails), 4),
        "right_but_for_litter": sum(
            not (lost - words(" ".join(LITTER.findall(mail.own))) or leaked)
            for mail, (lost, leaked) in zip(mails, found, strict=True)
        ),
        "lost_words": sum(bool(lost) for lost, _ in found),
        "kept_history": sum(bool(leaked) for _, leaked in found),
        "with_history": sum(mail.has_history for mail in mails),
        "with_history_right": sum(r and m.has_history for r, m in zip(right, mails, strict=True)),
        "with_signature": len(signed),
        "signature_cut": sum(signature_is_cut(mail, outputs[mail.name]) for mail in signed),
    }


def signature_is_cut(mail: Mail, output: str) -> bool:
    dropped = (words(mail.own) - words(output)) & words(mail.signature)
    return 2 * dropped.total() >= words(mail.signature).total()


def score_parents(mails: list[Mail]) -> dict[str, int]:
    """A parent is right when all its words are from the first quoted body."""
    given = [(mail, text) for mail in mails if (text := split_body(mail.body).parent_text)]
    right = sum(not words(text) - words(mail.parent) for mail, text in given)
    return {"given": len(given), "right": right}


def score_discourse(folder: Path, cut: Cutter) -> dict[str, object]:
    paths = sorted((folder / "emails").glob("*.txt"))
    wrong = [
        path.stem
        for path in paths
        if words(cut(path.read_text(encoding="utf-8")))
        != words(unquoted((folder / "trimmed" / path.name).read_text(encoding="utf-8")))
    ]
    same = sum(
        words(cut(path.read_text(encoding="utf-8")))
        == words((folder / "trimmed" / path.name).read_text(encoding="utf-8"))
        for path in paths
    )
    return {
        "cases": len(paths),
        "same_words": same,
        "same_own_words": len(paths) - len(wrong),
        "wrong": wrong,
    }


def unquoted(trimmed: str) -> str:
    """Discourse keeps a quote that is answered below it, and its attribution; own words do not."""
    above_quote = r"^(?:.+\n)?.*:\n+(?=>)"
    trimmed = re.sub(above_quote, "", trimmed, flags=re.MULTILINE)
    return re.sub(r"^>.*", "", trimmed, flags=re.MULTILINE)


def cutters() -> dict[str, Cutter]:
    from email_reply_parser import EmailReplyParser
    from mailparser_reply import EmailReplyParser as ManyLanguages

    parser = ManyLanguages(languages=["en", "de", "fr", "es", "it", "nl", "pl", "sv", "da", "zh"])

    def latest_reply(body: str) -> str:
        replies = parser.read(body).replies
        return replies[0].body if replies and not replies[0].headers else ""

    return {
        "implicit-summ": own_words,
        f"email-reply-parser {version('email-reply-parser')}": EmailReplyParser.parse_reply,
        f"mail-parser-reply {version('mail-parser-reply')}": latest_reply,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="the mail-cases folder")
    parser.add_argument("--out", type=Path, default=Path("results/own_words.json"))
    arguments = parser.parse_args()
    mails = [read_mail(path) for path in sorted(arguments.cases.glob("quagga/enron/*.txt"))]
    if not mails:
        parser.error(f"{arguments.cases} has no quagga/enron/*.txt")
    parts = {half: [m for m in mails if m.half == half] for half in ("development", "held_out")}
    parts["all"] = mails
    results: dict[str, dict[str, object]] = {}
    for name, cut in cutters().items():
        outputs = {mail.name: cut(mail.body) for mail in mails}
        results[name] = {
            "quagga": {half: score_quagga(part, outputs) for half, part in parts.items()},
            "discourse": score_discourse(arguments.cases / "discourse", cut),
        }
    results["implicit-summ"]["parents"] = {half: score_parents(p) for half, p in parts.items()}
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    arguments.out.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
