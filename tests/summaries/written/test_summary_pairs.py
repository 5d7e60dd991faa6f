"""Which summaries a writer learns from."""

from dataclasses import replace

import pytest
from talks import talk, ticket

import implicit_summ
from implicit_summ import Message, UserError
from implicit_summ.config.presets import resolve
from implicit_summ.core.message import Labels
from implicit_summ.corpus.ids import with_distinct_ids
from implicit_summ.corpus.overlap import EvaluationTexts
from implicit_summ.summaries.written.pairs import summarised_threads, summary_pairs

PARAMETERS = resolve({"preset": "writer", "source.path": "-"})


def summaries(messages, given=(), column=None):
    return {
        each.messages[0].id: each.summaries for each in summarised_threads(messages, given, column)
    }


def pairs_of(messages, *given):
    messages = [replace(each, labels=Labels("train")) for each in messages]
    threads = summarised_threads(messages, given, None)
    return summary_pairs(threads, PARAMETERS, EvaluationTexts([]))


def test_a_tldr_summarises_its_own_post_and_leaves_it():
    story = "ann: I left the van open, and a fox slept in it.\n\nTL;DR: A fox took my van."
    post, reply = summarised_threads(talk(story, "bob: What a story that is."), [], None)
    assert post.summaries == ["A fox took my van."] and not reply.summaries
    assert [each.text for each in post.messages] == [story[5:].partition("\n")[0]]


@pytest.mark.parametrize("column", ["Resolution notes", "Summary"])
def test_a_column_that_is_also_read_as_a_reply_or_title_is_not_in_the_thread(column, tmp_path):
    path = tmp_path / "tickets.csv"
    path.write_text(f"id,Description,{column}\n7,The lift is stuck.,A fitter freed the lift.\n")
    (thread,) = summarised_threads(list(implicit_summ.read(path)), [], column)
    assert thread.summaries == ["A fitter freed the lift."]
    assert [(each.title, each.text) for each in thread.messages] == [("", "The lift is stuck.")]


def test_a_mistyped_column_is_named():
    with pytest.raises(UserError, match=r"no column 'Wrapups'.*Wrap-up"):
        summaries([Message("1", "Hello there.", row={"Wrap-up": "x"})], column="Wrapups")


def test_a_mails_id_is_found_with_or_without_its_brackets():
    assert summaries([Message("<a@b>", "Text.")], [{"a@b": ["One."]}]) == {"<a@b>": ["One."]}


def test_two_corpora_that_share_ids_get_their_own_summaries(caplog):
    texts = [("t0", "Lifts."), ("t1", "Doors."), ("t0", "Vans."), ("t1", "Cats.")]
    messages = list(with_distinct_ids(Message(*each) for each in texts))
    found = summaries(messages, [{"t0": ["Of lifts."]}, {"t0": ["Of vans."], "t1": ["Of cats."]}])
    assert found == {"t0": ["Of lifts."], "t0~2": ["Of vans."], "t1": [], "t1~2": []}
    assert "1 ids that several messages have" in caplog.text


def test_summaries_of_other_threads_are_refused():
    with pytest.raises(UserError, match="No id of the summaries, such as 'x'"):
        summaries(talk("ann: The lift is stuck."), [{"x": ["A lift."]}])


def test_each_summary_is_a_pair_and_every_drop_has_its_reason():
    messages = [
        *ticket("jo: The export stops halfway.", "eve: Please send the log file."),
        *talk("ann: The lift is stuck again.", key="a"),
        *talk("bob: The van needs new tyres.", key="b"),
        *talk("cy: The door of the shed is broken.", key="c"),
    ]
    given = {
        "m0": ["The customer cannot export it.", "Agent wants a log. Call 555 0199 after that."],
        "a0": ["Fixed."],
        "c0": ["We told Rita Malone about it."],
    }
    pairs, dropped = pairs_of(messages, given)
    assert list(pairs["title"]) == ["Alex cannot export it.", "Sam wants a log."]
    assert list(pairs["thread"]) == ["m0", "m0"] and pairs["id"].is_unique
    assert dict(zip(dropped["id"], dropped["reason"], strict=True)) == {
        "a0": "a summary of under four words",
        "b0": "no summary",
        "c0": "a summary with names or numbers that the model would not have read",
    }


def test_a_writer_reads_no_code_log_or_link():
    report = (
        "ann: The export stops since the update. It is described at https://wiki.example/export.\n\n"
        "```\nrows = exporter.flush(size=512)\n```\n\n"
        "2026-03-01 10:02:11 ERROR worker-3 broken pipe\n\nCould you look at the export?"
    )
    thread = talk(report, "bob: I will look at the export today.")
    pairs, _ = pairs_of(thread, {thread[0].id: ["The export stops since the update."]})
    read = " ".join(pairs["text"])
    assert "The export stops since the update." in read
    assert not [each for each in ("flush", "worker-3", "wiki.example") if each in read]
