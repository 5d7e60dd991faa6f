"""Run `implicit-summ read` just within and just past each limit, with memory and time capped.

Prints a Markdown table, with processor time and peak memory. The exit status is 1 if an input
within a limit is not read, or one past it is not turned away by a message that names the limit.
"""

import argparse
import gzip
import io
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from implicit_summ.sources.files import limits

MEMORY_BYTES, SECONDS, SLOW_SECONDS = 4 * 2**30, 60, 1200
MB = 2**20
PROSE = "The van is late again, so the parts for the blue frames will come on Monday.\n"
RECORD = b'{"text": "The van is late."}\n'
FROM = b"From ann Mon May  6 09:00:00 2024\n"
MIXED = b"Subject: Van\nContent-Type: multipart/mixed; boundary=b\n\n"


def repeated(unit: bytes, size: int) -> bytes:
    return (unit * (size // len(unit) + 1))[:size]


def prose(over: int, line_end: str = "\n") -> bytes:
    return repeated(PROSE.replace("\n", line_end).encode(), limits.MAX_TEXT_CHARACTERS + over)


def zipped(members: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


# Each of these makes a file. `over` is 0 for one at the limit, and 1 for one past it.


def large_mail(over: int) -> bytes:
    top = MIXED + b"--b\n\nThe van is late.\n--b\nContent-Type: image/png\n\n"
    return top + repeated(b"A" * 76 + b"\n", limits.MAX_MESSAGE_BYTES + over - len(top))


def nested_mail(over: int) -> bytes:
    level = b"Content-Type: multipart/mixed; boundary=b%d.\n\n--b%d.\n"
    return b"".join(level % (n, n) for n in range(limits.MAX_MIME_DEPTH + over)) + b"\nDeep."


def long_header(over: int) -> bytes:
    value = b'text/plain; a="'.ljust(limits.MAX_MIME_HEADER + over, b";")
    return b"Content-Type: " + value + b"\n\nThe van is late."


def avocado(over: int) -> bytes:
    files = b'<files><file type="text" path="text/1/a"/></files>'
    index = b'<items><item id="1" type="email">%s</item></items>' % files
    return zipped({"custodians/1.xml": index, "text/1/a": b"\n" + prose(over - 1)})


def long_record(over: int, space: bytes) -> bytes:
    top = b'{"text": "The van is late.",' + space[-1:]
    end = b'"a": 1}' if space.endswith(b"\n") else b'"a": 1}\n'
    return top + repeated(space, limits.MAX_MESSAGE_BYTES + over - len(top + end)) + end


def padding(over: int, beside: int) -> bytes:
    return repeated(b" " * MB + b"\n", limits.FREE_EXPANSION_BYTES + over - beside)


def padded_records(over: int) -> bytes:
    record = b" " * (MB - len(RECORD)) + RECORD
    return gzip.compress(repeated(record, limits.FREE_EXPANSION_BYTES + over), 6)


def padded_zip(over: int) -> bytes:
    return zipped({"a.jsonl": RECORD, ".padding": padding(over, len(RECORD))})


def large_zip(over: int) -> bytes:
    """Noise sets the archive's size, and it is large enough for the ratio to count."""
    members = {"a.jsonl": RECORD, ".noise": random.Random(0).randbytes(3 * MB // 2)}
    # Deflate packs zeros about 1,030 to 1.
    ratio = limits.MAX_EXPANSION + (2 if over else -2)
    zeros = len(members[".noise"]) * (ratio - 1) / (1 - ratio / 1030)
    return zipped(members | {".padding": bytes(int(zeros))})


def blank_lines(over: int, files: int) -> bytes:
    """Past the limit, the files are too much together. Each of several is within it."""
    size = (limits.FREE_EXPANSION_BYTES * 9 // 10 if files > 1 else 300 * MB) if over else 1000
    packed = gzip.compress(b"text\nThe van is late.\n" + b"\n" * size, 6)
    return packed if files == 1 else zipped({f"{n}.csv.gz": packed for n in range(files)})


def padded_tar(over: int) -> bytes:
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz", compresslevel=6) as archive:
        for name, content in {"a.jsonl": RECORD, ".padding": padding(over * MB, MB // 2)}.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def padded_workbook(over: int) -> bytes:
    import openpyxl

    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["A2"] = "text", "The van is late."
    book.save(stream)
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        parts = sum(part.file_size for part in archive.infolist())
        archive.writestr("padding", padding(over, parts))
    return stream.getvalue()


def repeating_parquet(over: int) -> bytes:
    import pyarrow.parquet

    rows = limits.FREE_EXPANSION_BYTES // MB + (1 if over else -1)
    table = pyarrow.table({"text": ["The van is late."] * rows, "padding": ["a" * MB] * rows})
    pyarrow.parquet.write_table(table, stream := io.BytesIO(), write_batch_size=rows)
    return stream.getvalue()


def many_files(over: int) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.jsonl", RECORD)
        if over:
            # Only the list of files is read, so it need not point to different ones.
            archive.filelist *= limits.MAX_ARCHIVE_FILES + over
        else:
            for number in range(limits.MAX_ARCHIVE_FILES - 1):
                archive.writestr(f".padding/{number // 1000}/{number}", b"")
    return stream.getvalue()


def nested_zip(over: int) -> bytes:
    content = zipped({"a.jsonl": RECORD})
    for _ in range(limits.MAX_ARCHIVE_DEPTH + over - 1):
        content = zipped({"a.zip": content})
    return content


def wide_table(over: int) -> bytes:
    names = "".join(f",c{number}" for number in range(limits.MAX_COLUMNS + over - 1))
    return f"text{names}\nThe van is late.\n".encode()


class Case(NamedTuple):
    limit: str
    file: str
    make: Callable[[int], bytes]
    # What the message must say past the limit.
    told: str
    slow_within: bool = False


_TEXT, _RATIO = "10,000,000 characters", "200 times its size"
CASES = [
    Case("mail", "a.eml", large_mail, "200 MB"),
    Case("mail", "a.mbox", lambda over: FROM + large_mail(over), "200 MB"),
    Case("text", "a.eml", lambda over: b"Subject: Van\n\n" + prose(over), _TEXT),
    Case("text", "a.txt", prose, _TEXT),
    Case("text", "a.csv", lambda over: b'id,text\n1,"%s"\n' % prose(over, " "), _TEXT),
    Case(
        "text",
        "reddit.jsonl",
        lambda over: b'{"id": "a", "title": "Van", "selftext": "%s"}\n' % prose(over, " "),
        _TEXT,
    ),
    Case("text", "avocado.zip", avocado, "10,000,000 bytes"),
    Case("MIME depth", "a.eml", nested_mail, "50 MIME parts deep"),
    Case(
        "MIME parts",
        "a.eml",
        lambda over: MIXED + b"--b\n\nA part.\n" * (limits.MAX_MIME_PARTS + over) + b"--b--\n",
        "10,000 MIME parts",
    ),
    Case("MIME header", "a.eml", long_header, "10,000 characters"),
    Case("line", "a.jsonl", partial(long_record, space=b" "), "200 MB"),
    Case("JSON object", "a.json", partial(long_record, space=b" " * 99 + b"\n"), "200 MB"),
    Case("columns", "a.csv", wide_table, "16,384 columns"),
    Case(
        "256 MB",
        "a.jsonl.gz",
        padded_records,
        _RATIO,
    ),
    Case("256 MB", "a.csv.gz", partial(blank_lines, files=1), _RATIO),
    Case("256 MB", "twenty.zip", partial(blank_lines, files=20), _RATIO),
    Case("256 MB", "a.zip", padded_zip, _RATIO),
    Case("256 MB", "a.tgz", padded_tar, _RATIO),
    Case("256 MB", "a.xlsx", padded_workbook, _RATIO),
    Case("256 MB", "a.parquet", repeating_parquet, _RATIO),
    Case("200 times", "a.zip", large_zip, _RATIO),
    Case("files", "a.zip", many_files, "2,000,000 files", slow_within=True),
    Case("archive depth", "a.zip", nested_zip, "within 3 archives"),
    Case(
        "folder depth",
        "a.zip",
        lambda over: zipped({"a/" * (limits.MAX_FOLDER_DEPTH + over) + "a.jsonl": RECORD}),
        "100 deep",
    ),
]


def _cap(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def attempt(case: Case, over: int) -> tuple[bool, str]:
    """Whether the command did as it should, and the table's cell."""
    with tempfile.TemporaryDirectory() as folder:
        path, out, log = (Path(folder, name) for name in (case.file, "out", "log"))
        # A child's peak memory starts from its parent's, so this process must stay small.
        maker = multiprocessing.get_context("fork").Process(
            target=lambda: path.write_bytes(case.make(over))
        )
        maker.start()
        maker.join()
        command = [Path(sys.executable).with_name("implicit-summ"), "read", path]
        cap = partial(_cap, SLOW_SECONDS if case.slow_within and not over else SECONDS)
        with out.open("wb") as stdout, log.open("wb") as stderr:
            child = subprocess.Popen(command, stdout=stdout, stderr=stderr, preexec_fn=cap)
            _, status, usage = os.wait4(child.pid, 0)
        code, told = os.waitstatus_to_exitcode(status), log.read_text()
        outcomes = {0: "read" if out.stat().st_size else "skipped", 2: "refused"}
    outcome = outcomes.get(code, f"exit status {code}")
    if over:
        right = outcome in ("skipped", "refused") and case.told in told
    else:
        # A table with no authors or dates gets a warning, which is not about a limit.
        right = outcome == "read" and "limit" not in told
    peak = usage.ru_maxrss // (MB if sys.platform == "darwin" else 1024)
    cell = f"{outcome}, {usage.ru_utime + usage.ru_stime:.1f} s, {peak:,} MB"
    return right, cell if right else f"WRONG: {cell}: {told[-200:]!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", action="store_true", help="also unpack two million files")
    parser.add_argument("--only", choices=sorted({case.limit for case in CASES}), nargs="+")
    options = parser.parse_args()
    print("| Limit | File | Within | Past |\n|---|---|---|---|")
    failed = False
    for case in CASES:
        if options.only and case.limit not in options.only:
            continue
        left_out = case.slow_within and not options.slow
        results = [(True, "not run") if left_out else attempt(case, 0), attempt(case, 1)]
        failed |= not all(right for right, _ in results)
        print(f"| {case.limit} | {case.file} | {results[0][1]} | {results[1][1]} |", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
