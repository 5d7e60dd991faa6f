"""A subreddit, or a list of posts, from Reddit's API. A fetch resumes, and is then reused."""

import hashlib
import json
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache as once
from pathlib import Path
from typing import Any

from implicit_summ.config.source import RedditParameters
from implicit_summ.core.errors import UserError, reporting_damage
from implicit_summ.core.message import Message, Unreadable
from implicit_summ.core.progress import progress
from implicit_summ.sources.reddit.calls import BATCH, Record, fetch_thread, find_posts, list_posts
from implicit_summ.sources.reddit.client import Client, UnavailableError
from implicit_summ.sources.reddit.post_ids import read_post_ids
from implicit_summ.sources.reddit.records import record_message
from implicit_summ.store.cache import Cache
from implicit_summ.store.lock import locked

SCHEME = "reddit://"
LISTING_CAP = 1000
# No post has this id.
_LISTED = "the listing"
_ADDRESS = re.compile(rf"{SCHEME}(?:r/)?(\w{{2,24}}(?:\+\w{{2,24}})*)/?", re.ASCII)

logger = logging.getLogger(__name__)


def read(
    address: str, parameters: RedditParameters, credentials: Mapping[str, str], cache: Path
) -> Iterator[Message | Unreadable]:
    """Each post, followed by its replies. Only what `cache` lacks needs Reddit or credentials."""
    subreddit = _subreddit(address)
    ids = read_post_ids(parameters.post_ids) if parameters.post_ids else None
    file = cache / _file_name(subreddit, ids, parameters)
    fetched = Cache(file)
    try:
        # A second run of the same fetch waits here, and then reuses the first one's work.
        with locked(file.with_suffix(".lock")):
            _take_over(file.with_suffix(".jsonl"), fetched)
            connect = once(lambda: Client(parameters, credentials))
            ids = _complete(fetched, connect, subreddit, ids, parameters)
    except OSError as error:
        raise UserError(
            f"{cache} cannot hold what is fetched from Reddit: {error.strerror}. "
            "Check the folder and the free space."
        ) from error
    for post in ids:
        entry, place = fetched.get(post), f"{address}, post {post}"
        if "missing" in entry:
            yield Unreadable(place, f"Reddit does not show it ({entry['missing']})")
        for record in entry.get("records", ()):
            yield record_message(record, place)


def _take_over(released: Path, fetched: Cache) -> None:
    """The first release kept a fetch as JSON Lines, in which a kill could cut the last line."""
    if released.exists():
        with reporting_damage(released, "Delete it to fetch afresh."), released.open("rb") as file:
            entries = (json.loads(line) for line in file if line.endswith(b"\n"))
            found = {entry.get("post", _LISTED): entry.get("listed", entry) for entry in entries}
        fetched.put(found)
        released.unlink()


def _complete(
    fetched: Cache,
    connect: Callable[[], Client],
    subreddit: str,
    ids: list[str] | None,
    parameters: RedditParameters,
) -> list[str]:
    """The posts' ids. The listing is kept first, so that a resumed fetch keeps to its posts."""
    listed: list[Record] = []
    if ids is None:
        if not (listed := fetched.get(_LISTED)):
            listed = _listing(connect(), subreddit, parameters)
            fetched.put({_LISTED: listed})
        ids = [post["id"] for post in listed]
    left = [post for post in ids if fetched.get(post) is None]
    if not left:
        logger.info(
            "Reusing %d posts fetched from Reddit. To fetch afresh, delete %s.",
            len(ids),
            fetched.file,
        )
        return ids
    done = len(ids) - len(left)
    verb = "Resuming: fetching" if done else "Fetching"
    logger.info("%s %d posts from Reddit into %s.", verb, len(left), fetched.file)
    with progress("Reddit", len(ids), "posts", done) as bar:
        for entry in _entries(connect, left, listed, parameters.replies):
            fetched.put({entry["post"]: entry})
            bar.update()
    return ids


def _entries(
    connect: Callable[[], Client], ids: list[str], listed: list[Record], replies: str
) -> Iterator[dict[str, Any]]:
    if replies != "none":
        for post in ids:
            try:
                records = fetch_thread(connect(), post, replies == "top_level")
            except UnavailableError as error:
                yield {"post": post, "missing": str(error)}
            else:
                yield {"post": post, "records": records}
        return
    in_listing = {post["id"]: post for post in listed}
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        try:
            found = in_listing or find_posts(connect(), batch)
        except UnavailableError:
            found = {}
        for post in batch:
            result = {"records": [found[post]]} if post in found else {"missing": "not found"}
            yield {"post": post, **result}


def _listing(client: Client, subreddit: str, parameters: RedditParameters) -> list[Record]:
    try:
        posts = list_posts(client, subreddit, parameters.listing, parameters.posts)
    except UnavailableError as error:
        raise UserError(
            f"Reddit does not show r/{subreddit} ({error}). "
            "Check the name: only a public subreddit can be read."
        ) from None
    if not posts:
        raise UserError(f"Reddit lists no posts in r/{subreddit}. Check the name.")
    if parameters.posts > max(LISTING_CAP, len(posts)):
        logger.warning(
            "r/%s gave %d of the %d posts asked for: Reddit lists at most %d. "
            "For more, read a dump or name the posts in source.reddit.post_ids.",
            subreddit,
            len(posts),
            parameters.posts,
            LISTING_CAP,
        )
    return posts


def _subreddit(address: str) -> str:
    found = _ADDRESS.fullmatch(address)
    if not found:
        raise UserError(f"{address} names no subreddit. Write it like {SCHEME}tifu.")
    return found[1].lower()


def _file_name(subreddit: str, ids: list[str] | None, parameters: RedditParameters) -> str:
    """Whatever changes the result changes the name. So does the server: a mock is not Reddit."""
    posts = ids or f"{subreddit} {parameters.listing} {parameters.posts}"
    request = json.dumps([parameters.oauth_url, parameters.replies, posts])
    return f"{subreddit[:50]}-{hashlib.sha256(request.encode()).hexdigest()[:12]}.sqlite"
