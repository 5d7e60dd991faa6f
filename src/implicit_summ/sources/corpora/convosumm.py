"""ConvoSumm's mail threads (Fabbri et al. 2021).

Each line of a split's `.source` is a thread, and the same line of its `.target` is the summary. In
a thread, `</s>` follows the subject and each mail. A mail starts with its sender's name, up to a
`<s>` or else a colon.
"""

import re
from pathlib import Path

from implicit_summ.core.errors import UserError
from implicit_summ.sources.corpora.summarised import Post, Summarised, write_split
from implicit_summ.sources.files.location import Location

_SPLITS = {"train": "train", "dev": "val", "test": "test"}
_BETWEEN_MAILS = "</s>"
_AFTER_SENDER = re.compile("<s>|</S>")
_LINE_END = re.compile(" ?NEWLINE_CHAR ?")
_SUBJECT = re.compile(r"^\s*subject\s*:", re.IGNORECASE)


def convert(copy: Path, folder: Path) -> None:
    for split, published in _SPLITS.items():
        source = _source(copy, published)
        target = source.with_name(source.name.replace(".source", ".target"))
        name = str(source.relative_to(copy))
        threads, summaries = _lines(source), _lines(target) if target.is_file() else []
        if not threads or len(threads) != len(summaries):
            raise UserError(
                f"{name} has {len(threads)} threads, and {target.name} beside it has "
                f"{len(summaries)} summaries. Download both again."
            )
        pairs = enumerate(zip(threads, summaries, strict=True), 1)
        found = [_thread(*pair, f"{name}, line {number}") for number, pair in pairs]
        write_split(folder, "convosumm", split, found)


def _source(copy: Path, split: str) -> Path:
    """The download has three more domains, and each also with only its arguments left."""
    every = [path for path in copy.rglob(f"*{split}.source*") if not path.name.startswith(".")]
    names = {path: str(path.relative_to(copy)).lower() for path in every}
    mail = [path for path in every if "email" in names[path] or len(every) == 1]
    if not mail:
        raise UserError(
            f"This copy of ConvoSumm has no {split}.source of the mail threads. "
            "Give --from the folder `vanilla`, or its folder `email`."
        )
    return min(mail, key=lambda path: ("vanilla" not in names[path], len(names[path]), path))


def _lines(path: Path) -> list[str]:
    return list(Location(path, path.name).lines("utf-8-sig", newline="\n"))


def _thread(line: str, summary: str, place: str) -> Summarised:
    subject, *mails = line.split(_BETWEEN_MAILS)
    posts = []
    for mail in filter(str.strip, mails):
        parts = _AFTER_SENDER.split(mail, maxsplit=1)
        sender, *text = parts if len(parts) == 2 else mail.split(":", 1)
        if not text:
            raise UserError(f"{place} has a mail with no sender. Give --from the folder `vanilla`.")
        posts.append(Post(_text(sender).removesuffix(":").strip(), _text(text[0])))
    if not posts:
        raise UserError(f"{place} has no `</s>` between mails. Give --from the folder `vanilla`.")
    return Summarised(_text(_SUBJECT.sub("", subject)), posts, [*filter(None, [_text(summary)])])


def _text(written: str) -> str:
    return _LINE_END.sub("\n", written).strip()
