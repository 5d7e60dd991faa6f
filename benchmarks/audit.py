"""Does `audit` tell real titles from useless ones? Prints AUROCs for each corpus.

Messages of a corpus's latest tenth are audited among earlier ones, in one file. Each of them is
there several times: with its real title, another message's, a stock plea, and its title's two
commonest and two rarest words. The audit is not told which is which.

With --speed it times each program on the corpus's first threads instead.
"""

import argparse
import json
import random
import resource
import subprocess
import tempfile
from collections import Counter
from itertools import islice, product
from pathlib import Path

import regex
from sklearn.metrics import roc_auc_score

import implicit_summ
from implicit_summ.text.subjects import is_forward, is_reply, without_list_tags
from implicit_summ.text.words import word_count, words

CONTEXT, TESTED, TIMED = 4000, 500, 20_000
# A shorter title would be its own two commonest or rarest words.
FEWEST_WORDS = 3
HAN_PAIR = regex.compile(r"\p{Han}{2}")
# Model-written. Their parts are combined, so that few pleas repeat.
PLEAS = {
    "en": (
        ["", "Urgent", "Strange", "Another", "Big", "Newbie", "Simple", "Serious"],
        ["help", "problem", "question", "issue", "error", "help needed", "it does not work"],
        ["", "please", "again", "- any ideas?", "thanks"],
    ),
    "es": (
        ["", "Urgente:", "Hola,", "Novato:", "Socorro,", "Buenas,", "Por favor", "De nuevo"],
        ["ayuda", "problema", "pregunta", "duda", "consulta", "error", "no funciona"],
        ["", "por favor", "urgente", "- ¿alguna idea?", "gracias"],
    ),
    "zh": (
        ["", "紧急", "急！", "新手", "各位大佬，", "大家好，", "小白", "麻烦大家"],
        ["求助", "请教一个问题", "有个问题", "帮帮忙", "出错了", "求解答", "怎么办"],
        ["", "，谢谢", "，在线等", "！！", "，很急"],
    ),
}
COMPARED = [
    ("real", "plea"),
    ("real", "shuffled"),
    ("real", "commonest"),
    ("rarest", "commonest"),
    ("real", "commonest_held"),
    ("rarest_held", "commonest_held"),
]


def posts_of(path: Path) -> list[tuple[str, str]]:
    """The title and text of each thread's first message, earliest first. One for each text."""
    posts = [
        message
        for message in implicit_summ.read(path)
        if not (message.parent_id or is_reply(message.title) or is_forward(message.title))
        and words(message.title)
        and words(message.text)
    ]
    posts.sort(key=lambda message: message.date or "")
    return list({post.text: (post.title, post.text) for post in posts}.values())


def units(text: str) -> list[str]:
    """Its distinct words. Two Chinese characters side by side stand for a word."""
    spaced = [word for word in words(text) if word_count([word]) == 1]
    return list(dict.fromkeys(spaced + HAN_PAIR.findall(text, overlapped=True)))


def cuts(title: str, text: str, counts: Counter[str]) -> dict[str, str]:
    """A "held" cut is of longer words that the body holds, so that overlap cannot tell."""
    every, in_body, found = units(without_list_tags(title)), set(units(text)), {}
    held = [word for word in every if word in in_body and (len(word) > 3 or HAN_PAIR.match(word))]
    for suffix, offered in (("", every), ("_held", held)):
        if len(offered) >= FEWEST_WORDS:
            ranked = sorted(offered, key=counts.__getitem__)
            for kind, chosen in (("rarest", ranked[:2]), ("commonest", ranked[-2:])):
                found[kind + suffix] = " ".join(word for word in offered if word in chosen)
    return found


def trial(posts: list[tuple[str, str]], language: str) -> list[dict[str, str]]:
    """The rows to audit. A tested row's id is its kind and its message's number."""
    rng, cut = random.Random(0), len(posts) * 9 // 10
    earlier = posts[:cut][-CONTEXT:]
    tested = rng.sample(posts[cut:], min(TESTED, len(posts) - cut))
    counts = Counter(word for post in earlier + tested for word in units(" ".join(post)))
    space = "" if language == "zh" else " "
    pleas = [space.join(parts).strip().capitalize() for parts in product(*PLEAS[language])]
    rows = [(f"earlier-{number}", *post) for number, post in enumerate(earlier)]
    for number, (title, text) in enumerate(tested):
        titles = {"real": title, "shuffled": tested[number - 1][0], "plea": rng.choice(pleas)}
        titles |= cuts(title, text, counts)
        rows += [(f"{kind}-{number}", written, text) for kind, written in titles.items()]
    return [dict(zip(("id", "title", "text"), row, strict=True)) for row in rows]


def aurocs(scores: dict[str, float]) -> dict[str, float]:
    """Each comparison is over the messages that have both kinds of title."""
    figures = {}
    for better, worse in COMPARED:
        numbers = [key.split("-")[1] for key in scores if key.startswith(f"{worse}-")]
        found = [scores[f"{kind}-{number}"] for kind in (better, worse) for number in numbers]
        true = [place < len(numbers) for place in range(len(found))]
        figures[f"{better} / {worse}"] = round(float(roc_auc_score(true, found)), 3)
    return figures


def audited(program: str, lines: list[str]) -> tuple[dict[str, float], float]:
    """For these JSON Lines, each id's score, and the processor seconds of the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run([program, "audit", path, "--json"], stdout=-1, check=True)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return {row["id"]: row["score"] for row in map(json.loads, done.stdout.splitlines())}, seconds


def speeds(path: Path, programs: list[str]) -> None:
    """The rows of a JSON Lines file go in as they are, so reading their markup is timed too."""
    with path.open(encoding="utf-8") as file:
        opening = (line.strip() for line in file if not json.loads(line).get("parent_id"))
        lines = list(islice(opening, TIMED))
    first = 0.0
    for program in programs:
        seconds = audited(program, lines)[1]
        first = first or seconds
        figures = {"seconds": round(seconds, 1), "times_as_fast": round(first / seconds, 2)}
        print(json.dumps({"program": program, "rows": len(lines), **figures}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--language", choices=PLEAS, default="en")
    parser.add_argument("--programs", nargs="+", default=["implicit-summ"])
    parser.add_argument("--design", action="store_true", help="leave the latest tenth unseen")
    parser.add_argument("--speed", action="store_true", help="compare with the first program's")
    arguments = parser.parse_args()
    if arguments.speed:
        speeds(arguments.path, arguments.programs)
        return
    posts = posts_of(arguments.path)
    rows = trial(posts[: len(posts) * 9 // 10] if arguments.design else posts, arguments.language)
    for program in arguments.programs:
        scores, seconds = audited(program, list(map(json.dumps, rows)))
        tested = sum(name.startswith("real") for name in scores)
        sizes = {"rows": len(rows), "tested": tested, "seconds": round(seconds, 1)}
        print(json.dumps({"program": program, **aurocs(scores), **sizes}), flush=True)


if __name__ == "__main__":
    main()
