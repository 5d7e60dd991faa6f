"""A loopback server that answers as Reddit's API does, for the real praw client.

To serve a Pushshift-style dump:

    python tests/support/reddit_server.py SUBMISSIONS.jsonl[.xz] COMMENTS.jsonl[.xz] --port 8765
"""

import argparse
import base64
import html
import json
import lzma
import re
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

CREDENTIALS = {"client_id": "loopback-id", "client_secret": "loopback-secret"}
# As a fault, this closes the connection with no reply.
HANG_UP = (0, None, {})


def error(status, headers=None, **more):
    return status, {"message": HTTPStatus(status).phrase, "error": status, **more}, headers or {}


def listing(children, after=None):
    data = {"after": after, "before": None, "dist": len(children), "children": children}
    return {"kind": "Listing", "data": data}


class Reddit:
    """The site's content and behaviour. A reply is its status, its JSON and further headers."""

    def __init__(self, posts, comments=(), listing_cap=1000):
        self.posts = {post["id"]: post for post in posts}
        self.comments = {comment["id"]: comment for comment in comments}
        self.children = defaultdict(list)
        for comment in self.comments.values():
            self.children[comment["parent_id"]].append(comment["id"])
        self.listing_cap = listing_cap
        # Replies shown under one parent, levels shown at once, and comments that a call unfolds.
        self.shown, self.depth, self.unfolded = 200, 10, 100
        # Subreddits that are "private", "quarantined" or "banned".
        self.closed = {}
        # Replies that replace the true ones, by the number of the call.
        self.faults = {}
        self.sign_in_faults = []
        # praw waits while the calls used are ahead of the time gone, so the window is at its end.
        self.limits = {"used": 1, "remaining": 999.0, "reset": 0}
        self.token = "token-1"
        self.calls = []
        self.user_agent = None

    def sign_in(self, authorization, form):
        if self.sign_in_faults:
            return self.sign_in_faults.pop(0)
        pair = base64.b64encode(":".join(CREDENTIALS.values()).encode()).decode()
        if authorization != f"Basic {pair}":
            return error(401)
        if form.get("grant_type") != "client_credentials":
            return 200, {"error": "unsupported_grant_type"}, {}
        grant = {"token_type": "bearer", "expires_in": 86400, "scope": "*"}
        return 200, {"access_token": self.token, **grant}, {}

    def call(self, authorization, path, query):
        if authorization != f"bearer {self.token}":
            return error(401, {"www-authenticate": 'Bearer realm="reddit", error="invalid_token"'})
        self.calls.append((path, query))
        if len(self.calls) in self.faults:
            return self.faults[len(self.calls)]
        status, content, headers = self._route(path.rstrip("/"), query)
        limits = {f"x-ratelimit-{key}": value for key, value in self.limits.items()}
        return status, content, limits | headers

    def _route(self, path, query):
        if found := re.fullmatch(r"/r/([\w+]+)/(new|top|hot)", path):
            return self._subreddit(*found.groups(), query)
        if found := re.fullmatch(r"/comments/(\w+)(?:/_/(\w+))?", path):
            return self._thread(*found.groups(), query)
        if path == "/api/morechildren":
            return self._more_children(query)
        if path == "/api/info":
            ids = [name.removeprefix("t3_") for name in query["id"].split(",")[:100]]
            shown = [post for post in ids if post in self.posts and not self._closed(post)]
            return 200, listing([self._post(post) for post in shown]), {}
        return error(404)

    def _closed(self, post):
        return self.closed.get(self.posts[post]["subreddit"].lower())

    def _subreddit(self, name, order, query):
        if reason := self.closed.get(name.lower()):
            return error(404 if reason == "banned" else 403, reason=reason)
        names = name.lower().split("+")
        posts = [post for post in self.posts.values() if post["subreddit"].lower() in names]
        if not posts:
            return error(302, {"location": f"/subreddits/search.json?q={name}"})
        key = "created_utc" if order == "new" else "score"
        posts.sort(key=lambda post: -float(post.get(key) or 0))
        ids = [post["id"] for post in posts[: self.listing_cap]]
        start = ids.index(query["after"].removeprefix("t3_")) + 1 if "after" in query else 0
        end = start + min(int(query.get("limit", 25)), 100)
        after = f"t3_{ids[end - 1]}" if end < len(ids) else None
        return 200, listing([self._post(post) for post in ids[start:end]], after), {}

    def _thread(self, post, focus, query):
        if post not in self.posts:
            return error(404)
        if reason := self._closed(post):
            return error(403, reason=reason)
        depth = min(int(query.get("depth", self.depth)), self.depth)
        things = [self._comment(focus, depth)] if focus else self._replies(f"t3_{post}", depth)
        return 200, [listing([self._post(post)]), listing(things)], {}

    def _more_children(self, query):
        ids = query["children"].split(",")
        if len(ids) > 100:
            return error(400)
        things = []
        # This call's list is flat, with each comment before its replies.
        waiting = [self._comment(one, self.depth) for one in reversed(ids[: self.unfolded])]
        while waiting:
            things.append(waiting.pop())
            if replies := things[-1]["data"].get("replies"):
                waiting.extend(reversed(replies["data"]["children"]))
                things[-1]["data"]["replies"] = ""
        if rest := ids[self.unfolded :]:
            things.append(_more(self.comments[rest[0]]["parent_id"], rest))
        return 200, {"json": {"errors": [], "data": {"things": things}}}, {}

    def _replies(self, parent, depth):
        ids = self.children.get(parent, [])
        if ids and not depth:
            return [_more(parent, [])]
        things = [self._comment(comment, depth) for comment in ids[: self.shown]]
        return things + ([_more(parent, ids[self.shown :])] if ids[self.shown :] else [])

    def _comment(self, comment, depth):
        replies = self._replies(f"t1_{comment}", depth - 1)
        more = {"name": f"t1_{comment}", "replies": listing(replies) if replies else ""}
        return {"kind": "t1", "data": self.comments[comment] | more}

    def _post(self, post):
        more = {"name": f"t3_{post}", "num_comments": len(self.children.get(f"t3_{post}", ()))}
        return {"kind": "t3", "data": more | self.posts[post]}


def _more(parent, ids):
    """With ids this is "load more comments", and with none "continue this thread"."""
    first = ids[0] if ids else "_"
    data = {"count": len(ids), "id": first, "name": f"t1_{first}", "parent_id": parent}
    return {"kind": "more", "data": data | {"children": ids}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Otherwise each reply waits 40 ms between its headers and its body.
    disable_nagle_algorithm = True

    def do_GET(self):
        reddit, address = self.server.reddit, urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        query = dict(parse_qsl(address.query) + parse_qsl(form))
        reddit.user_agent = self.headers["user-agent"]
        if address.path == "/api/v1/access_token":
            status, content, headers = reddit.sign_in(self.headers["authorization"], query)
        else:
            status, content, headers = reddit.call(
                self.headers["authorization"], address.path, query
            )
        if not status:
            self.close_connection = True
            return
        is_page = isinstance(content, str)
        body = content if is_page else json.dumps(content)
        if not is_page and query.get("raw_json") != "1":
            body = html.escape(body, quote=False)
        self.send_response(status)
        self.send_header("content-type", "text/html" if is_page else "application/json")
        self.send_header("content-length", str(len(body.encode())))
        # praw asks for this when it signs in, and unless told would try the closed socket again.
        if self.close_connection:
            self.send_header("connection", "close")
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        """A line for each call would bury the tests' own output."""


@contextmanager
def serving(reddit, port=0):
    """Give the address of a running server, for both `oauth_url` and `reddit_url`."""
    with ThreadingHTTPServer(("127.0.0.1", port), _Handler) as server:
        server.reddit = reddit
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _records(path):
    with (lzma.open if path.endswith(".xz") else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def main():
    parser = argparse.ArgumentParser(description="Serve a dump as Reddit's API, on 127.0.0.1.")
    parser.add_argument("submissions")
    parser.add_argument("comments")
    parser.add_argument("--port", type=int, default=0, help="by default, any free one")
    parser.add_argument("--listing-cap", type=int, default=1000, help="Reddit's is 1000")
    options = parser.parse_args()
    reddit = Reddit(_records(options.submissions), _records(options.comments), options.listing_cap)
    with serving(reddit, options.port) as address, suppress(KeyboardInterrupt):
        login = " ".join(f"REDDIT_{key.upper()}={value}" for key, value in CREDENTIALS.items())
        print(f"{address} serves {len(reddit.posts)} posts to {login}", flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
