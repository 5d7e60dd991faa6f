"""`fetch convosumm` and `fetch tweetsumm`, on model-written files in the publishers' layouts."""

import functools
import http.server
import json
import shutil
import threading
from dataclasses import replace

import pytest

import implicit_summ
from implicit_summ.sources.corpora.public import CORPORA

MAILS = (
    "Subject: Draft 3: typo </s> Lee, Jo{} Note: a typo.NEWLINE_CHARIt is on page 2. "
    "</s> Sam{} Mended."
)
TWEETS = """tweet_id,author_id,inbound,created_at,text,response_tweet_id,in_response_to_tweet_id
7,Shop,False,Tue Oct 31 22:10:47 +0000 2017,"@11 Sorry,\nwhich order?",,5
6,12,True,Tue Oct 31 22:09:00 +0000 2017,Another chat,,
5,11,True,Tue Oct 31 22:08:27 +0000 2017,@Shop my hat &amp; coat are late,7,
"""
CHAT = {
    "conversation_id": "c1",
    "tweet_ids_sentence_offset": [{"tweet_id": n, "sentence_offsets": ["[0, 9]"]} for n in (5, 7)],
    "annotations": [{"abstractive": ["It is late.", "Agent asks."]}, {"abstractive": None}, {}],
}


@pytest.fixture
def mirror(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def convosumm(folder, mark=":"):
    for domain, line in (("email", MAILS.format(mark, mark)), ("nyt", "News </s> Al: No.")):
        (folder / "vanilla" / domain).mkdir(parents=True)
        for split in ("train", "val", "test"):
            (folder / f"vanilla/{domain}/{split}.source").write_text(f"{line}\n" * 2)
            (folder / f"vanilla/{domain}/{split}.target").write_text(f"Jo finds a {split}.\n" * 2)
    return folder / "vanilla"


@pytest.fixture
def tweets(tmp_path, mirror, monkeypatch):
    (files := tmp_path / "Tweetsumm/tweet_sum_data_files").mkdir(parents=True)
    for split in ("train", "valid", "test"):
        (files / f"final_{split}_tweetsum.jsonl").write_text(json.dumps(CHAT) + "\n")
    shutil.make_archive(str(tmp_path / "ids"), "gztar", tmp_path, "Tweetsumm")
    known = CORPORA["tweetsumm"]
    local = replace(known, rest=(known.rest[0], f"{mirror}/ids.tar.gz"))
    monkeypatch.setitem(CORPORA, "tweetsumm", local)
    (tmp_path / "kaggle/twcs").mkdir(parents=True)
    (tmp_path / "kaggle/sample.csv").write_text(TWEETS.splitlines()[0])
    (tmp_path / "kaggle/twcs/twcs.csv").write_text(TWEETS)
    return tmp_path / "kaggle/twcs/twcs.csv"


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("mark", [":", " <s>"])
def test_convosumms_mail_becomes_threads_with_summaries(tmp_path, mirror, mark):
    convosumm(tmp_path, mark)
    shutil.make_archive(str(tmp_path / "data"), "zip", tmp_path, "vanilla")
    folder = implicit_summ.fetch("convosumm", tmp_path / "raw", f"{mirror}/data.zip")
    assert len(list(folder.iterdir())) == 6
    found = [(m.id, m.parent_id, m.title, m.text) for m in implicit_summ.read(folder / "dev.jsonl")]
    assert found[2:] == [
        ("convosumm-dev1", None, "Draft 3: typo", "Note: a typo.\nIt is on page 2."),
        ("convosumm-dev1.1", "convosumm-dev1", "", "Mended."),
    ]
    assert rows(folder / "dev.jsonl")[0]["author"] == "Lee, Jo"
    summary = {"id": "convosumm-dev1", "summaries": ["Jo finds a val."]}
    assert rows(folder / "dev.summaries.jsonl")[1] == summary


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("test.target", "Only one.\n", "2 threads, and test.target beside it has 1"),
        ("val.source", "a b\nc d\n", "val.source, line 1 has no `</s>`"),
    ],
)
def test_another_layout_is_refused_and_leaves_nothing(tmp_path, name, content, told):
    (copy := convosumm(tmp_path) / "email").joinpath(name).write_text(content)
    with pytest.raises(implicit_summ.UserError, match=told):
        implicit_summ.fetch("convosumm", tmp_path / "raw", str(copy))
    assert not list((tmp_path / "raw").iterdir())


@pytest.mark.parametrize("form", ["file", "zip", "folder with both"])
def test_tweetsumm_joins_its_summaries_to_the_users_tweets(tmp_path, tweets, form):
    origin = tweets
    if form == "zip":
        origin = shutil.make_archive(str(tmp_path / "archive"), "zip", tmp_path / "kaggle")
    elif form != "file":
        shutil.move(tmp_path / "Tweetsumm", origin := tmp_path / "kaggle")
        (tmp_path / "ids.tar.gz").unlink()
    folder = implicit_summ.fetch("tweetsumm", tmp_path / "raw", str(origin))
    assert [
        (m.id, m.author, m.role, m.text) for m in implicit_summ.read(folder / "test.jsonl")
    ] == [
        ("tweetsumm-test0", "Customer", "customer", "@Shop my hat & coat are late"),
        ("tweetsumm-test0.1", "Agent", "agent", "@11 Sorry,\nwhich order?"),
    ]
    summary = {"id": "tweetsumm-dev0", "summaries": ["It is late. Agent asks."]}
    assert rows(folder / "dev.summaries.jsonl") == [summary]


def test_tweetsumm_says_where_its_tweets_are_and_needs_them_all(tmp_path, tweets):
    with pytest.raises(implicit_summ.UserError, match=r"kaggle\.com.*--from"):
        implicit_summ.fetch("tweetsumm", tmp_path / "raw")
    tweets.write_text(TWEETS.replace("\n5,", "\n4,"))
    with pytest.raises(implicit_summ.UserError, match="lacks 1 of TweetSumm's 2 tweets"):
        implicit_summ.fetch("tweetsumm", tmp_path / "raw", str(tweets))
