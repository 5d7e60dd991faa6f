"""Show what `read` changes in a seeded sample of a corpus, for a person or a model to judge.

    python benchmarks/reading_sample.py CORPUS [--seed N] [--command PATH]

CORPUS is a folder of mboxes or of AESLC's files, or JSON Lines. For each message it prints the
stretches that were cut, shortened, and the two ends of what was kept, where boilerplate would be.
"""

import argparse
import email
import json
import lzma
import random
import re
import subprocess
import tempfile
from difflib import SequenceMatcher
from pathlib import Path

SIZE = 50
SEPARATOR = re.compile(rb"^(?=From .*\d{4}\r?$)", re.MULTILINE)


def drawn(corpus: Path, draw: random.Random) -> list[tuple[str, bytes, str]]:
    """For each message: the suffix of a file that holds it, that file, and its raw body."""
    if corpus.is_file():
        with (lzma.open if corpus.suffix == ".xz" else open)(corpus, "rb") as file:
            rows = [json.loads(line) for line in draw.sample(list(file), SIZE)]
        bodies = [row.get("text") or row.get("selftext") or row.get("body") or "" for row in rows]
        return [
            (".jsonl", json.dumps(row).encode() + b"\n", body)
            for row, body in zip(rows, bodies, strict=True)
        ]
    files = sorted(corpus.iterdir())
    if files[0].suffix == ".subject":
        raws = [file.read_bytes() for file in draw.sample(files, SIZE)]
        return [(".subject", raw, raw.decode().partition("@subject")[0]) for raw in raws]
    chosen = draw.choices(files, [file.stat().st_size for file in files], k=SIZE)
    raws = [draw.choice(SEPARATOR.split(file.read_bytes())[1:]) for file in chosen]
    bodies = [email.message_from_bytes(raw).get_payload(decode=True) or b"" for raw in raws]
    return [
        (".mbox", raw, body.decode(errors="replace"))
        for raw, body in zip(raws, bodies, strict=True)
    ]


def texts_read(command: str, messages: list[tuple[str, bytes, str]]) -> list[str]:
    """The sample is one file where it can be, since a reader judges a table by all its rows."""
    suffix = messages[0][0]
    contents = [content for _, content, _ in messages]
    with tempfile.TemporaryDirectory() as folder:
        for number, content in enumerate(
            contents if suffix == ".subject" else [b"".join(contents)]
        ):
            Path(folder, f"{number:02}{suffix}").write_bytes(content)
        output = subprocess.run([command, "read", folder], capture_output=True, check=True).stdout
    rows = map(json.loads, output.splitlines())
    return [row["text"] for row in rows if not row["id"].endswith("#reply")]


def shortened(words: list[str], width: int) -> str:
    text = " ".join(words)
    return text if len(text) <= 2 * width else f"{text[:width]} … {text[-width:]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--command", default="implicit-summ")
    arguments = parser.parse_args()
    messages = drawn(arguments.corpus, random.Random(arguments.seed))
    texts = texts_read(arguments.command, messages)
    for number, ((_, _, body), text) in enumerate(zip(messages, texts, strict=True)):
        raw, kept = body.split(), text.split()
        changes = SequenceMatcher(None, raw[:3000], kept[:3000], autojunk=False).get_opcodes()
        cuts = [raw[a:b] for kind, a, b, _, _ in changes if kind != "equal" and b - a > 2]
        shown = " | ".join(shortened(cut, 45) for cut in cuts[:3])
        print(number, "KEPT", shortened(kept, 60), *(["CUT", shown] if cuts else []))


if __name__ == "__main__":
    main()
