"""The calls that list posts and gather their replies.

They use Reddit's JSON and not praw's models. `replace_more` would open every branch to find the
top-level replies, and would lose its place in a thread when a call is refused.
"""

from collections import deque
from collections.abc import Sequence
from typing import Any

from implicit_summ.sources.reddit.client import Client, UnavailableError
from implicit_summ.sources.reddit.records import bare_id

Record = dict[str, Any]

# The most that Reddit takes or gives in one call.
BATCH = 100
_COMMENTS_AT_ONCE = 500
_KEPT = ("id", "title", "selftext", "body", "author", "created_utc", "link_id", "parent_id")


def list_posts(client: Client, subreddit: str, listing: str, wanted: int) -> list[Record]:
    posts: dict[str, Record] = {}
    query: dict[str, str | int] = {"limit": BATCH, **({"t": "all"} if listing == "top" else {})}
    while len(posts) < wanted:
        page = client.get(f"/r/{subreddit}/{listing}", **query)["data"]
        known = len(posts)
        # Posts move between pages while they are read, so one may come twice.
        posts |= {child["data"]["id"]: _kept(child["data"]) for child in page["children"]}
        if not page["after"] or len(posts) == known:
            break
        query |= {"after": page["after"], "count": len(posts)}
    return list(posts.values())[:wanted]


def find_posts(client: Client, ids: Sequence[str]) -> dict[str, Record]:
    """Those of up to `BATCH` posts that Reddit shows, by id."""
    page = client.get("/api/info", id=",".join(f"t3_{post}" for post in ids))["data"]
    return {child["data"]["id"]: _kept(child["data"]) for child in page["children"]}


def fetch_thread(client: Client, post: str, top_level: bool) -> list[Record]:
    """A post and then its replies, each after its parent."""
    query = {"limit": _COMMENTS_AT_ONCE, **({"depth": 1} if top_level else {})}
    posts, comments = client.get(f"/comments/{post}", **query)
    if not posts["data"]["children"]:
        raise UnavailableError("not found")
    thread = _Thread(f"t3_{post}", top_level)
    thread.add(comments["data"]["children"])
    while thread.folded or thread.continued:
        if thread.folded:
            _unfold(client, thread)
        else:
            _continue(client, thread, thread.continued.popleft())
    return [_kept(posts["data"]["children"][0]["data"]), *thread.comments.values()]


class _Thread:
    """The replies seen so far, and the places where Reddit has said that there are more."""

    def __init__(self, name: str, top_level: bool) -> None:
        self.name = name
        self.top_level = top_level
        self.comments: dict[str, Record] = {}
        # Ids behind "load more comments", and parents of a "continue this thread".
        self.folded: deque[str] = deque()
        self.continued: deque[str] = deque()
        self._followed: set[str] = set()

    def add(self, things: list[Record]) -> None:
        waiting = deque(things)
        while waiting:
            thing = waiting.popleft()
            data = thing["data"]
            if self.top_level and data["parent_id"] != self.name:
                continue
            if thing["kind"] != "more":
                self.comments[data["id"]] = _kept(data)
                if data.get("replies"):
                    waiting.extend(data["replies"]["data"]["children"])
            elif data["children"]:
                self.folded.extend(data["children"])
            elif data["parent_id"] not in self._followed and data["parent_id"] != self.name:
                self._followed.add(data["parent_id"])
                self.continued.append(bare_id(data["parent_id"]))


def _unfold(client: Client, thread: _Thread) -> None:
    ids = [thread.folded.popleft() for _ in range(min(BATCH, len(thread.folded)))]
    ids = [comment for comment in ids if comment not in thread.comments]
    if not ids:
        return
    query = {"link_id": thread.name, "children": ",".join(ids), "api_type": "json"}
    known = len(thread.comments)
    thread.add(client.get("/api/morechildren", **query)["json"]["data"]["things"])
    # A long reply folds some of the ids again. If it gave none, asking again would never end.
    if len(thread.comments) == known:
        asked = set(ids)
        thread.folded = deque(comment for comment in thread.folded if comment not in asked)


def _continue(client: Client, thread: _Thread, parent: str) -> None:
    path = f"/comments/{bare_id(thread.name)}/_/{parent}"
    thread.add(client.get(path, limit=_COMMENTS_AT_ONCE)[1]["data"]["children"])


def _kept(data: Record) -> Record:
    return {key: data[key] for key in _KEPT if key in data}
