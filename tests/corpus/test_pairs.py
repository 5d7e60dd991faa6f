from collections import Counter

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import implicit_summ
from implicit_summ import Message
from implicit_summ.config.parameters import SplitParameters
from implicit_summ.core.message import Labels
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.splits import assign_splits, fixed_subset
from implicit_summ.corpus.tables import message_table
from implicit_summ.corpus.threads import thread_ids


def reasons(*messages):
    pairs, dropped = title_pairs(message_table(messages))
    assert len(pairs) + len(dropped) == len(messages)
    return dict(zip(dropped["id"], dropped["reason"], strict=True))


def test_every_dropped_message_has_its_reason():
    assert reasons(
        Message("1", "The plan is ready.", "Plan"),
        Message("2", "Good.", "RE: Plan"),
        Message("3", "See below.", "Fwd: Plan"),
        Message("4", "No subject here.", " "),
        Message("5", " ... ", "Empty"),
        Message("6", "the plan\nis READY", "Plan again"),
        Message("1", "Another text.", "Same id"),
    ) == {
        "2": "a reply's subject",
        "3": "a forward's subject",
        "4": "no title",
        "5": "no words in the body",
        "6": "repeats a body",
        "1": "repeats an id",
    }


def test_a_given_test_set_stays_whole_and_leaks_nowhere():
    splits = ["train", "dev", "test", "test"]
    messages = [
        Message(str(n), "Same body", "T", labels=Labels(split)) for n, split in enumerate(splits)
    ]
    assert reasons(*messages) == dict.fromkeys("01", "repeats a body of the test set")


def test_threads_survive_missing_parents_and_cycles():
    messages = [
        Message("a", ""),
        Message("b", "", parent_id="lost", ancestor_ids=("a", "lost")),
        Message("c", "", parent_id="lost"),
        Message("x", "", parent_id="y"),
        Message("y", "", parent_id="x"),
        Message("z", "", parent_id="z"),
    ]
    assert thread_ids(message_table(messages)) == ["a", "a", "a", "x", "x", "z"]


def pairs_in(threads):
    ids = [str(number) for number in range(len(threads))]
    return pd.DataFrame({"id": ids, "thread": list(map(str, threads)), "split": None})


@given(st.lists(st.integers(0, 40), min_size=1, max_size=150))
def test_a_thread_stays_on_one_side_in_any_order_of_the_file(threads):
    pairs = pairs_in(threads)
    split = assign_splits(pairs, SplitParameters())
    assert (split.groupby("thread")["split"].nunique() == 1).all()
    assert split.equals(assign_splits(pairs[::-1], SplitParameters())[::-1])


def test_the_shares_hold_and_a_huge_thread_goes_to_training():
    split = assign_splits(pairs_in([*range(100), *["huge"] * 100]), SplitParameters())
    assert Counter(split["split"]) == {"train": 160, "dev": 20, "test": 20}


def test_a_fixed_subset_does_not_depend_on_the_order():
    pairs = pairs_in(range(50))
    assert set(fixed_subset(pairs, 5)["id"]) == set(fixed_subset(pairs[::-1], 5)["id"])
    assert len(fixed_subset(pairs, None)) == 50


def test_the_sample_serves_every_pipeline(sample):
    messages = {message.id: message for message in implicit_summ.read(sample)}
    replies = [message for message in messages.values() if message.parent_id]
    posts = [message for message in messages.values() if not message.parent_id]
    assert (len(posts), len(replies)) == (216, 84)
    assert all(reply.parent_id in messages and "wrote:" not in reply.text for reply in replies)
    assert min(len(post.text.split()) for post in posts) > 50
    assert min(len(reply.text.split()) for reply in replies) > 25
    by_author = Counter(post.author for post in posts)
    assert (len(by_author), sum(count <= 4 for count in by_author.values())) == (12, 4)
    assert sample.read_text().count("X-Sample-Subject: bad") == 43
