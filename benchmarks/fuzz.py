"""Look for crashes, hangs and quadratic time in the readers and the text functions.

First, damaged files and random texts are read for --seconds of processor time. Then each parser
gets repetitive input at one size and at eight times that. Any finding makes the exit status 1.
"""

import argparse
import logging
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, cycle, product
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from mutants import PIECES, check_file, damaged, good_files, zipped

from implicit_summ.sources.reddit.markdown import split_quotes
from implicit_summ.text import subjects
from implicit_summ.text.cleaning import clean_paragraphs
from implicit_summ.text.html import html_to_text, looks_like_html
from implicit_summ.text.identifiers import IDENTIFIERS, find_identifiers
from implicit_summ.text.markup import to_text
from implicit_summ.text.prose import error_spans
from implicit_summ.text.quotes import split_body
from implicit_summ.text.sentences import sentence_spans
from implicit_summ.text.tldr import split_tldr
from implicit_summ.text.words import words

HANG_SECONDS, MEMORY_BYTES = 5, 4 * 2**30
# Eight times the input takes 8 times as long if time is linear, and 64 times if it is quadratic.
FACTOR, MOST_GROWTH = 8, 20
# Shorter times are mostly noise.
LEAST_SECONDS = 0.03
TEXT_SIZE, FILE_SIZE = 3_000, 30_000

_SUBJECT_TESTS = (subjects.is_reply, subjects.is_forward, subjects.is_automatic)
_SUBJECT_CUTS = (subjects.without_list_tags, subjects.without_marks, subjects.base_subject)
TEXT_FUNCTIONS: dict[str, Callable[[str], object]] = {
    "quotes": split_body,
    "html": lambda text: (looks_like_html(text), html_to_text(text)),
    "markup": to_text,
    "code": error_spans,
    "sentences": sentence_spans,
    "tldr": split_tldr,
    "subjects": lambda text: [each(text) for each in (*_SUBJECT_TESTS, *_SUBJECT_CUTS)],
    "markdown": split_quotes,
    "identifiers": partial(find_identifiers, choices=IDENTIFIERS),
    "cleaning": clean_paragraphs,
    "words": words,
}

_FROM = "From a Mon May  6 09:00:00 2024\n"
_MIXED = "Content-Type: multipart/mixed; boundary=b\n\n"
_RTF = "Content-Type: text/rtf\n\n{\\rtf1"
# A file's name, its start, what is repeated, and its end. A repeat's number stands in for "№".
FILE_PUMPS = [
    ("a.mbox", "", _FROM + "To: a\n\nx\n", ""),
    ("a.mbox", _FROM + "To: a\n\n", "From a\n", ""),
    ("a.mbox", _FROM + "To: a\n\n", ">", ""),
    ("a.eml", "", "X-№: a\n", "\nx"),
    ("a.eml", "Subject: ", "=?a?q??= ", "\n\nx"),
    ("a.eml", "Subject: ", "=?", "\n\nx"),
    ("a.eml", "References: ", "<№>", "\n\nx"),
    ("a.eml", "From: ", "a (", "\n\nx"),
    ("a.eml", "Date: ", "1 ", "\n\nx"),
    ("a.eml", 'Content-Type: text/plain; a="', ";", "\n\nx"),
    ("a.eml", "Content-Type: text/plain; charset=punycode\n\n", "9", "a"),
    ("a.eml", "Content-Type: text/plain; format=flowed\n\n", "a \n", ""),
    ("a.eml", "Content-Type: text/html\n\n<a ", "b№=c ", ">"),
    ("a.eml", "Content-Type: text/html\n\n<!--", "<a>", ""),
    ("a.eml", "Content-Type: text/html\n\n", "<b></i>", ""),
    ("a.eml", _MIXED, "--b\n\nsome words of a part\n", ""),
    ("a.eml", "To: ", 'a@b "', "\n\nx"),
    ("a.eml", "To: ", "a.b", "@\n\nx"),
    ("a.eml", "From: ", "a/ ", "<a@b.c>\n\nx"),
    ("a.eml", "To: a\n", "stray\n", "From: b\n\nx"),
    ("a.eml", _MIXED, "--b\nContent-Type: message/rfc822\n\nTo: a\n\nsome words\n", ""),
    ("a.eml", _RTF, r"{\field{\*\fldinst{HYPERLINK " + '"', ""),
    ("a.eml", _RTF + r"{\fonttbl", r"\f1\fcharset1 ", ""),
    ("a.eml", _RTF, r"{a \'e9", ""),
    ("a.mbox", "", _FROM + "From: a@b.c\nTo: a@b.c\nSubject: RE: a\n\nx №\n> y\n", ""),
    ("a.subject", "", "@ann1\n", ""),
    ("a.csv", "id,text\n", '№,"an open quote\n', ""),
    ("a.csv", "text", ",column №", "\nx"),
    ("a.csv", "text", ",", "a\nx"),
    ("a.csv", "ticket,title,text\n", "A,Jam,The printer jams again and again.\n", ""),
    ("a.jsonl", "", '{"text": "The printer jams again and again.", "key №": 1}\n', ""),
    ("a.json", '{"text": "a", "comments": [', '"The printer jams again and again.",\n', '"a"]}'),
    ("a.json", "", "[", ""),
    ("a.json", '[{"text": "', "a\n", '"}]'),
    ("reddit.jsonl", '{"id": "a", "title": "b", "selftext": "', "&amp;bot ^", '"}'),
    ("loza.zip", "<!--", "a" * 10, "--><root/>"),
    ("scored.csv", "id,output,", "1", "a\n1,a,b"),
    ("scored.csv", "id,output", ",the reference №", "\n1,a"),
    ("scored.csv", "id,output,ref\n1,a,\"['a'", "+1", ']"'),
    ("scored.json", "{", '"the id of message №": "A title for the message",\n', '"a": "b"}'),
    ("sheet.csv", "pair,informativeness,fluency\np1,1,a", "\u0301\u0316", ""),
    ("posts.txt", "", "/comments/a", " x"),
]


class Hang(BaseException):
    """Not an `Exception`, so that no reader takes it for a damaged file."""


def _interrupt(*_: object) -> None:
    raise Hang


def seconds_of(work: Callable[[], object]) -> float:
    # While a timer runs, the clock of the whole process moves only in coarse ticks.
    started = time.thread_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - started


def fuzz(seconds: float, rng: random.Random, folder: Path, keep: Path) -> int:
    """How many different faults were found. The first input of each is kept."""
    files = good_files(folder)
    faults: set[tuple[str, ...]] = set()
    names, end = cycle([*files, *TEXT_FUNCTIONS]), time.process_time() + seconds
    for number in count():
        if time.process_time() > end:
            break
        if (name := next(names)) in files:
            content = damaged(name, files[name], rng)
            (folder / name).write_bytes(content)
            work = partial(check_file, folder / name)
        else:
            text = "".join(rng.choices(PIECES, k=rng.randint(1, 60)))
            content, work = text.encode(), partial(TEXT_FUNCTIONS[name], text)
        try:
            seconds_of(work)
        except (Exception, Hang) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            fault = (name, type(error).__name__, f"{Path(last.filename).name}:{last.lineno}")
            if fault not in faults:
                faults.add(fault)
                kept = keep / str(number) / name
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_bytes(content)
                print(kept, *fault[1:], ascii(str(error))[:120], flush=True)
    print(f"{number:,} inputs, {len(faults)} crashes or hangs")
    return len(faults)


def pumped(start: str, unit: str, end: str, size: int) -> str:
    return start + "".join(unit.replace("№", str(n)) for n in range(size // len(unit))) + end


Pump = tuple[str, tuple[str, ...], Callable[[int], Callable[[], object]]]


def pumps(rng: random.Random, folder: Path) -> Iterator[Pump]:
    """A parser's name, a shape of input, and what makes its work for a multiple of the size."""

    def text_work(name: str, shape: tuple[str, str, str], times: int) -> Callable[[], object]:
        return partial(TEXT_FUNCTIONS[name], pumped(*shape, TEXT_SIZE * times))

    def file_work(name: str, shape: tuple[str, str, str], times: int) -> Callable[[], object]:
        content = pumped(*shape, FILE_SIZE * times).encode()
        if name == "loza.zip":
            parts = ("CorporateSingleXML/E1.xml", "Annotations/CorporateSingle.xml")
            content = zipped(dict.fromkeys(parts, content))
        (folder / name).write_bytes(content)
        return partial(check_file, folder / name)

    def some(most: int) -> str:
        return "".join(rng.choices(PIECES, k=rng.randint(1, most)))

    shapes = [("a", piece, "a") for piece in PIECES]
    shapes += [(some(3), some(3), some(2)) for _ in range(100)]
    for name, shape in product(TEXT_FUNCTIONS, shapes):
        yield name, shape, partial(text_work, name, shape)
    for name, start, unit, end in FILE_PUMPS:
        yield name, (start, unit, end), partial(file_work, name, (start, unit, end))


def growth_of(work: Callable[[int], Callable[[], object]]) -> tuple[float, float]:
    """The ratio of the two times, and the longer one."""
    with suppress(Hang):
        # The first call may import a library.
        small = min(seconds_of(work(1)) for _ in range(2))
        large = seconds_of(work(FACTOR))
        return large / small, large
    return float("inf"), HANG_SECONDS


def check_growth(rng: random.Random, folder: Path) -> int:
    """Print each parser's slowest input, and all that grow too fast. Return how many do."""
    slowest: dict[str, tuple[float, float, tuple[str, ...]]] = {}
    tried = too_fast = 0
    for name, shape, work in pumps(rng, folder):
        tried += 1
        ratio, seconds = growth_of(work)
        if ratio > MOST_GROWTH and LEAST_SECONDS < seconds < HANG_SECONDS:
            ratio, seconds = min((ratio, seconds), growth_of(work))
        if ratio > MOST_GROWTH and seconds > LEAST_SECONDS:
            too_fast += 1
            print(f"GROWS {name}: {ratio:.0f} times, {seconds:.2f} s, {shape!a}", flush=True)
        slowest[name] = max(slowest.get(name, (0, 0, ())), (seconds, ratio, shape))
    for name, (seconds, ratio, shape) in slowest.items():
        print(f"{name:13} {ratio:5.1f} times {seconds:6.3f} s  {ascii(shape)[:70]}")
    print(f"{tried:,} repetitive inputs, {too_fast} that grow over {MOST_GROWTH} times")
    return too_fast


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of fuzzing")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["fuzz", "growth"])
    parser.add_argument("--keep", type=Path, default=Path("data/fuzz"), help="for failing inputs")
    options = parser.parse_args()
    logging.disable()
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGVTALRM, _interrupt)
    findings = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.only != "growth":
            findings += fuzz(options.seconds, random.Random(options.seed), folder, options.keep)
        if options.only != "fuzz":
            findings += check_growth(random.Random(options.seed), folder)
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
