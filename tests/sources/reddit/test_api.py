import json
import logging
import socket
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from pathlib import Path

import pytest
import reddit_server
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reddit_server import CREDENTIALS, HANG_UP, Reddit, error, serving

from implicit_summ.config.source import RedditParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Unreadable
from implicit_summ.sources.reddit import api as reddit_api
from implicit_summ.sources.reddit.records import record_message
from implicit_summ.store.cache import Cache


def posts(count):
    """Newest first, and with the best score last."""
    common = {"subreddit": "Goats", "author": "ann", "selftext": "Hay & oats.\n\nTL;DR: fed it"}
    return [
        {"id": f"p{n}", "title": f"Day {n}", "created_utc": 9000 - n, "score": n, **common}
        for n in range(count)
    ]


def reply(number, parent="t3_p0", author="bo"):
    links = {"link_id": "t3_p0", "parent_id": parent}
    return {"id": f"c{number}", "body": f"Reply {number}", "author": author, **links}


def ids(messages):
    return [message.id for message in messages]


def read(url, cache, address="reddit://goats", credentials=CREDENTIALS, **options):
    parameters = RedditParameters(oauth_url=url, reddit_url=url, **options)
    return list(reddit_api.read(address, parameters, credentials, cache))


@pytest.fixture(autouse=True)
def sleeps(monkeypatch, caplog):
    """Every wait is noted and skipped, and the machine's own settings play no part."""
    for key in ("CLIENT_ID", "CLIENT_SECRET", "USER_AGENT"):
        monkeypatch.delenv(f"REDDIT_{key}", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(logging.getLogger("implicit_summ"), "propagate", True)
    caplog.set_level(logging.INFO, "implicit_summ")
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


@pytest.fixture
def site(tmp_path):
    """Start a server, and give it with a function that reads from it."""
    with ExitStack() as servers:

        def start(count=3, comments=()):
            reddit = Reddit(posts(count), comments)
            url = servers.enter_context(serving(reddit))
            return reddit, lambda **options: read(url, tmp_path / "cache", **options)

        yield start


def test_the_api_gives_what_a_dump_gives(site, sleeps):
    replies = [reply(0), reply(1, author="[deleted]")]
    _, fetch = site(2, [*replies, reply(2, "t1_c0")])
    first, second = posts(2)
    messages = fetch()
    assert messages == [record_message(record, "") for record in (first, *replies, second)]
    assert (messages[0].text, messages[2].author, sleeps) == ("Hay & oats.", None, [])


def test_a_listing_is_paged_as_far_as_is_asked(site):
    reddit, fetch = site(400)
    assert ids(fetch(posts=250, replies="none")) == [f"p{n}" for n in range(250)]
    assert len(reddit.calls) == 3
    assert ids(fetch(posts=1, listing="top", replies="none")) == ["p399"]
    assert reddit.calls[-1][1]["t"] == "all"


def test_the_cap_on_listings_is_warned_of(site, caplog):
    _, fetch = site(1100)
    assert len(fetch(posts=1100, replies="none")) == 1000
    assert "Reddit lists at most 1000" in caplog.text


def test_more_than_32_folds_are_opened(site):
    reddit, fetch = site(1, [reply(n) for n in range(80)])
    reddit.shown = reddit.unfolded = 2
    assert ids(fetch()) == ["p0", *(f"c{n}" for n in range(80))]
    assert len(reddit.calls) > 34


def test_a_fold_is_opened_a_hundred_ids_at_a_time(site):
    reddit, fetch = site(1, [reply(n) for n in range(450)])
    assert len(fetch()) == 451
    assert [path for path, _ in reddit.calls].count("/api/morechildren") == 3


def test_a_fold_that_never_opens_ends_the_thread(site):
    reddit, fetch = site(1, [reply(n) for n in range(5)])
    reddit.shown, reddit.unfolded = 2, 0
    assert ids(fetch()) == ["p0", "c0", "c1"]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(0, 4), min_size=8, max_size=25), st.integers(1, 3), st.integers(2, 3))
def test_any_tree_comes_whole_and_each_reply_after_its_parent(steps, shown, depth):
    parents = [f"t1_c{n - back}" if 0 < back <= n else "t3_p0" for n, back in enumerate(steps)]
    reddit = Reddit(posts(1), [reply(n, parent) for n, parent in enumerate(parents)])
    reddit.shown, reddit.depth, reddit.unfolded = shown, depth, 2
    with serving(reddit) as url, tempfile.TemporaryDirectory() as cache:
        messages = read(url, Path(cache), replies="all")
    order = ids(messages)
    assert sorted(order) == sorted(["p0", *reddit.comments])
    assert all(order.index(m.parent_id) < order.index(m.id) for m in messages[1:])


@pytest.mark.parametrize(("replies", "found"), [("top_level", ["p0", "c0"]), ("none", ["p0"])])
def test_listed_posts_are_fetched_and_a_missing_one_is_named(site, tmp_path, replies, found):
    _, fetch = site(3, [reply(0), reply(1, "t1_c0")])
    listed = tmp_path / "ids.txt"
    listed.write_text('gone\nt3_p2\n\n{"id": "p1"}\n/r/goats/comments/p0/day/\np2\n')
    missing, *messages = fetch(post_ids=str(listed), replies=replies)
    assert missing == Unreadable("reddit://goats, post gone", "Reddit does not show it (not found)")
    assert ids(messages) == ["p2", "p1", *found]


@pytest.mark.parametrize(
    ("content", "told"), [("p0\na b", "line 2 names no post"), ("\n", "no posts"), (None, "read")]
)
def test_a_bad_list_of_posts_is_refused_before_any_call(site, tmp_path, content, told):
    reddit, fetch = site()
    if content:
        (tmp_path / "ids.txt").write_text(content)
    with pytest.raises(UserError, match=told):
        fetch(post_ids=str(tmp_path / "ids.txt"))
    assert not reddit.calls


def test_a_finished_fetch_is_reused_until_its_file_is_deleted(site, tmp_path, caplog):
    reddit, fetch = site()
    first, calls = fetch(), len(reddit.calls)
    assert (fetch(credentials={}), len(reddit.calls)) == (first, calls)
    (journal,) = (tmp_path / "cache").glob("*.sqlite")
    assert f"delete {journal}" in caplog.text
    journal.unlink()
    assert (fetch(), len(reddit.calls)) == (first, 2 * calls)


def test_a_fetch_of_the_first_release_goes_on_wherever_it_was_killed(site, tmp_path):
    reddit, fetch = site(3, [reply(0)])
    messages = fetch()
    (file,) = (tmp_path / "cache").glob("*.sqlite")
    entries = [{"listed": Cache(file).get("the listing")}]
    entries += [{"post": p, "records": Cache(file).get(p)["records"]} for p in ("p0", "p1", "p2")]
    whole = "".join(json.dumps(entry) + "\n" for entry in entries)
    for length in [*range(0, len(whole), 300), whole.index("\n") + 1, len(whole) - 1, len(whole)]:
        file.unlink()
        file.with_suffix(".jsonl").write_text(whole[:length])
        reddit.calls.clear()
        assert fetch() == messages
        assert len(reddit.calls) == whole[length:].count("\n")
        assert not file.with_suffix(".jsonl").exists()


def test_a_lost_connection_keeps_what_was_fetched(site):
    reddit, fetch = site()
    reddit.faults = dict.fromkeys((3, 4, 5), HANG_UP)
    with pytest.raises(UserError, match="cannot be reached"):
        fetch()
    assert ids(fetch()) == ["p0", "p1", "p2"]
    assert [path for path, _ in reddit.calls[5:]] == ["/comments/p1", "/comments/p2"]


def test_a_429_is_waited_out(site, sleeps):
    reddit, fetch = site()
    reddit.sign_in_faults = [error(429)]
    reddit.faults = {1: error(429, {"retry-after": 7}), 3: error(429, {"x-ratelimit-reset": 90})}
    assert (len(fetch()), sleeps) == (3, [60, 7, 90])


def test_a_used_up_allowance_is_waited_out(site, sleeps):
    reddit, fetch = site(1)
    reddit.limits = {"used": 1000, "remaining": 0.0, "reset": 300}
    assert (len(fetch()), sleeps) == (1, [pytest.approx(300, abs=60)])


def test_credentials_come_from_the_environment_where_missing(site, monkeypatch):
    reddit, fetch = site()
    monkeypatch.setenv("REDDIT_CLIENT_ID", "overruled")
    monkeypatch.setenv("REDDIT_CLIENT_SECRET", CREDENTIALS["client_secret"])
    monkeypatch.setenv("REDDIT_USER_AGENT", "goat-study by ann")
    assert len(fetch(credentials={"client_id": CREDENTIALS["client_id"]})) == 3
    assert reddit.user_agent.startswith("goat-study by ann")


@pytest.mark.parametrize(
    ("state", "options", "told"),
    [
        ({}, {"credentials": {"client_id": "a"}}, "set REDDIT_CLIENT_SECRET"),
        ({}, {"credentials": CREDENTIALS | {"client_id": "a"}}, "refused the credentials"),
        ({}, {"credentials": CREDENTIALS | {"user_agent": "me"}}, "too short"),
        ({}, {"address": "reddit://sheep"}, r"r/sheep \(not found\)"),
        ({}, {"address": "reddit://../api"}, "names no subreddit"),
        ({"closed": {"goats": "private"}}, {}, r"r/goats \(private\)"),
        ({"closed": {"goats": "banned"}}, {}, r"r/goats \(banned\)"),
        ({"faults": dict.fromkeys(range(9), error(429))}, {}, "too many requests"),
        ({"faults": dict.fromkeys(range(9), error(503))}, {}, "HTTP 503"),
        ({"faults": {2: (403, "<p>Blocked</p>", {})}}, {}, "blocks this client"),
        ({"faults": {1: (400, "<p>Bad request</p>", {})}}, {}, r"as Reddit's API does \(HTTP 400"),
        ({"faults": {1: (400, [1], {})}}, {}, "does not answer as Reddit"),
        ({"faults": {1: (200, "<p>Hotel wifi</p>", {})}}, {}, "does not answer as Reddit"),
        ({"sign_in_faults": [(200, "<p>Hotel wifi</p>", {})]}, {}, "does not answer as Reddit"),
        ({"sign_in_faults": [HANG_UP] * 3}, {}, "Check the connection"),
    ],
)
def test_a_failure_is_told_without_the_secret(site, caplog, state, options, told):
    reddit, fetch = site()
    vars(reddit).update(state)
    with pytest.raises(UserError, match=told) as raised:
        fetch(**options)
    shown = "".join(traceback.format_exception(raised.value)) + caplog.text
    assert CREDENTIALS["client_secret"] not in shown


def test_a_server_that_does_not_listen_is_told(tmp_path):
    with socket.socket() as held, pytest.raises(UserError, match="cannot be reached"):
        held.bind(("127.0.0.1", 0))
        read(f"http://127.0.0.1:{held.getsockname()[1]}", tmp_path)


def test_the_server_runs_as_a_command_on_a_dump(tmp_path):
    files = {tmp_path / "posts.jsonl": posts(1)[0], tmp_path / "comments.jsonl": reply(0)}
    for path, record in files.items():
        path.write_text(json.dumps(record))
    command = [sys.executable, reddit_server.__file__, *files]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert ids(read(server.stdout.readline().split()[0], tmp_path)) == ["p0", "c0"]
        finally:
            server.terminate()
