from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from talks import talk, ticket

import implicit_summ
from implicit_summ import Message, UserError, digest
from implicit_summ.text.sentences import length_of

MAREN = "maren@larkfield.example"
SENTENCES = [
    *("Hi Bob,", "Thanks!", "Can you send the logs by Friday?", "The export fails. 😀", "No."),
    *("I will look into it.", "Closing as fixed.", "It still fails.", "```\nx = 1;\n```", "\n\n"),
    *(
        "请问怎么导出？",
        "- ",
        "https://example.com/a",
        "?",
        "\x1b[31m",
        "The disk of host 4 is full.",
    ),
]
TURNS = st.tuples(
    st.sampled_from(["ann", "bob", "Cy Young", None]),
    st.lists(st.sampled_from(SENTENCES) | st.text(max_size=12), max_size=6).map(" ".join),
    st.sampled_from([None, "customer", "agent"]),
    st.integers(0, 6),
    st.booleans(),
)


@given(st.lists(TURNS, min_size=1, max_size=7), st.integers(1, 60))
def test_every_point_is_its_messages_own_words_and_the_summary_fits(turns, words):
    messages = {
        str(n): Message(str(n), text, "", str(parent), author, role=role, automatic=bot and n > 3)
        for n, (author, text, role, parent, bot) in enumerate(turns)
    }
    made = digest(messages.values(), words=words)
    left_out = messages.keys() - {message.id for thread in made for message in thread.messages}
    assert not [key for key in left_out if "The export fails." in messages[key].text]
    for thread in made:
        assert length_of(thread.summary) <= words
        assert len({(point.message, point.start) for point in thread.points}) == len(thread.points)
        assert thread.state == "waiting" or not (
            thread.waiting_on or any(p.open for p in thread.points)
        )
        for point in thread.points:
            source = messages[point.message]
            assert point.text == source.text[point.start : point.end] != ""
            assert point.author == source.author
            assert not source.automatic


def test_a_fixed_ticket_has_its_topic_answer_and_outcome():
    [record] = digest(
        ticket(
            "jo: Hello,\n\nThe printer jams on every second page.\n\n```\nE42: feed();\n```",
            ("bot: This ticket has been assigned to the hardware queue.", {"automatic": True}),
            "sam: The pick-up roller in tray two is worn out.",
            "sam: Verified the fix with a new roller.",
        )
    ).records()
    assert [(point["kind"], point["text"]) for point in record["points"]] == [
        ("topic", "The printer jams on every second page."),
        ("answer", "The pick-up roller in tray two is worn out."),
        ("outcome", "Verified the fix with a new roller."),
    ]
    assert record["summary"] == (
        "jo: The printer jams on every second page. sam: The pick-up roller in tray two is worn "
        "out. Verified the fix with a new roller."
    )
    assert [record[key] for key in ("id", "title", "people", "messages", "state")] == [
        *("m0", "Printer", ["jo", "sam"], 4, "closed")
    ]
    assert (record["first"][:10], record["last"][:10]) == ("2024-03-01", "2024-03-04")


def test_what_is_said_twice_is_one_point_and_a_copy_one_message():
    sent = talk("ann: Can you sign the lease?", "ann: Can you sign the lease?", to=("bob",))
    [thread] = digest([*sent, replace(sent[0], id="copy")])
    assert len(thread.messages) == 2
    assert [point.text for point in thread.points] == ["Can you sign the lease?"]


@pytest.mark.parametrize("quoted", [0, 1, 2])
def test_of_like_sentences_the_quoted_one_is_chosen(quoted):
    like = [
        "The boiler under the library leaks slowly.",
        "The lamp over the staircase flickers badly.",
        "The gate beside the garden sticks often.",
    ]
    post = " ".join(["ann: The works in the north wing are late.", *like])
    reply = ("bob: A fitter comes tomorrow at nine.", {"inline_quotes": ((0, like[quoted]),)})
    [thread] = digest(talk(post, reply, title="Works"), words=25)
    assert [point.text for point in thread.points if point.text in like] == [like[quoted]]


def test_a_private_note_is_left_out_or_else_marked():
    note = ("sam: This customer has claimed three refunds already.", {"private": True})
    messages = ticket("jo: I want a refund for my order.", note)
    assert "three refunds" not in repr(digest(messages).threads)
    [thread] = digest(messages, include=["private"])
    assert "sam (private): This customer" in thread.summary
    assert [point.private for point in thread.points] == [False, True]


@pytest.fixture(scope="module")
def threads(root):
    return list(implicit_summ.read(root / "data/01_raw/sample-threads.mbox"))


@pytest.mark.parametrize("me", [MAREN, MAREN.upper(), "maren holt"])
def test_what_waits_on_me_comes_first_and_the_longest_wait_before_that(threads, me):
    made = digest(threads, me=me)
    assert [(thread.title[:10], thread.waiting_on) for thread in made][:3] == [
        ("Quote for ", [MAREN]),
        ("Cracked fo", [MAREN]),
        ("Brake pads", ["ingrid@larkfield.example"]),
    ]
    newsletter = made.threads[-1]
    assert (newsletter.automatic, len(newsletter.messages), newsletter.points) == (True, 3, [])


def test_a_mistyped_me_is_refused(threads):
    with pytest.raises(UserError, match=f"Did you mean '{MAREN}'"):
        digest(threads, me="marne@larkfield.example")


def test_since_keeps_the_context_and_marks_what_is_new(threads):
    quote, newsletter = digest(threads, since="2025-03-08")
    assert [point.new for point in quote.points] == [False] * (len(quote.points) - 1) + [True]
    assert len(newsletter.messages) == 1


def test_until_gives_a_thread_as_it_stood():
    messages = ticket("jo: The printer jams.", "sam: Closing as fixed.", status="Closed")
    [thread] = digest(messages, since="2d", until="2024-03-01")
    assert (thread.state, len(thread.messages)) == ("waiting", 1)


def test_the_digest_says_when_its_rules_are_for_another_language(caplog):
    made = digest(talk("ann: Der Drucker ist kaputt und ich kann nicht drucken."))
    assert "not in English" in made.notes[0]
    assert "not in English" in caplog.text


def test_a_summariser_is_asked_only_about_messages_with_no_reply(released, monkeypatch):
    asked = []
    scorer = implicit_summ.load_summarizer(released / "summarizer").scorer
    real = type(scorer).__call__

    def spy(self, documents, length):
        asked.extend(document.sentences[0] for document in documents)
        return real(self, documents, length)

    monkeypatch.setattr(type(scorer), "__call__", spy)
    digest(
        talk("ann: The van is late. It left at six.", "bob: The road is shut. We wait."),
        model=released / "summarizer",
    )
    assert asked == ["The road is shut."]


def test_a_recipient_is_known_by_the_name_in_the_header(tmp_path):
    (tmp_path / "a.eml").write_text(
        'From: ann@example.com\nTo: Bob Ray <br@example.com>, "Dunn, Cy" <cd@example.com>\n'
        "Subject: Launch\n\nCy, could you write the press release?\n"
    )
    made = digest(tmp_path / "a.eml", me="Cy Dunn")
    assert made.threads[0].waiting_on == made.me == ["cd@example.com"]


def test_several_processes_give_the_same_digest(threads, monkeypatch):
    alone = digest(threads, me=MAREN)
    monkeypatch.setattr("implicit_summ.summaries.digest.bulk.MANY_MESSAGES", 1)
    assert digest(threads, me=MAREN) == alone
