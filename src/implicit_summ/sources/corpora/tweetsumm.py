"""TweetSumm's support chats (Feigenblat et al. 2021).

Its own files hold the summaries and the tweets' ids. The tweets are in Kaggle's `twcs.csv`.
"""

import csv
import html
import json
from pathlib import Path

from implicit_summ.core.errors import UserError
from implicit_summ.sources.corpora.summarised import Post, Summarised, write_split
from implicit_summ.sources.files.location import Location

# One of the files that the authors publish.
SUMMARIES = "final_train_tweetsum.jsonl"

_SPLITS = {"train": "train", "dev": "valid", "test": "test"}
_COLUMNS = ("tweet_id", "inbound", "text")
_MEND = "Give --from the whole of Kaggle's twcs.csv, or the zip that holds it."

# The ids of a chat's tweets, and its summaries.
_Chat = tuple[list[str], list[str]]


def convert(copy: Path, folder: Path) -> None:
    splits = {split: _chats(copy, published) for split, published in _SPLITS.items()}
    wanted = {tweet for chats in splits.values() for tweets, _ in chats for tweet in tweets}
    posts = _posts(copy, wanted)
    for split, chats in splits.items():
        threads = (Summarised("", [posts[n] for n in ids], summaries) for ids, summaries in chats)
        write_split(folder, "tweetsumm", split, threads)


def _chats(copy: Path, split: str) -> list[_Chat]:
    name = f"final_{split}_tweetsum.jsonl"
    if (path := min(copy.rglob(name), default=None)) is None:
        raise UserError(f"This copy of TweetSumm has no {name}. Download it again.")
    chats = []
    for number, line in enumerate(Location(path, name).lines("utf-8-sig"), 1):
        if not line.strip():
            continue
        try:
            chat = json.loads(line)
            ids = [str(tweet["tweet_id"]) for tweet in chat["tweet_ids_sentence_offset"]]
            # Some annotators only picked sentences.
            written = (" ".join(each.get("abstractive") or ()) for each in chat["annotations"])
            chats.append((ids, [summary.strip() for summary in written if summary.strip()]))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UserError(f"{name}, line {number} is damaged. Download it again.") from error
    return chats


def _posts(copy: Path, wanted: set[str]) -> dict[str, Post]:
    """Kaggle's zip also has a small sample, so the largest table is the one."""
    tables = [path for path in copy.rglob("*.csv*") if path.is_file()]
    if (path := max(tables, key=lambda table: table.stat().st_size, default=None)) is None:
        raise UserError(f"This copy has no tweets. {_MEND}")
    rows = csv.DictReader(Location(path, path.name).lines("utf-8-sig", newline=""))
    posts = {}
    try:
        if not set(_COLUMNS) <= set(rows.fieldnames or ()):
            raise UserError(f"{path.name} lacks the columns {', '.join(_COLUMNS)}. {_MEND}")
        for row in rows:
            if row["tweet_id"] in wanted and row["text"] is not None:
                role = "agent" if row["inbound"].lower() == "false" else "customer"
                posts[row["tweet_id"]] = Post(role.title(), html.unescape(row["text"]), role)
    except csv.Error as error:
        raise UserError(f"{path.name}, line {rows.line_num} is damaged. {_MEND}") from error
    if missing := len(wanted) - len(posts):
        raise UserError(f"{path.name} lacks {missing} of TweetSumm's {len(wanted)} tweets. {_MEND}")
    return posts
