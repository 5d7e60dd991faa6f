import pytest
from talks import talk, ticket

from implicit_summ import digest

ASK = "ann: Can you send me the March budget?"
JAMS = "jo: The printer jams on every second page."
TO_BOB = {"to": ("bob",)}
AWAY = ("bob: I am away until Monday.", {"automatic": True})

CASES = {
    "a question": (talk(ASK, **TO_BOB), "waiting", ["bob"]),
    "a request with no question mark": (
        talk("ann: Please sign the lease by Friday.", **TO_BOB),
        *("waiting", ["bob"]),
    ),
    "a proposal": (talk("ann: Let's meet on Tuesday to discuss it.", **TO_BOB), "waiting", ["bob"]),
    "a question to a list": (talk("ann: How do I build it on Windows?"), "waiting", []),
    "a report to a list": (talk("ann: The build crashes on Windows."), "waiting", []),
    "news": (talk("ann: The canteen closes at two today.", **TO_BOB), "info", []),
    "a courtesy": (
        talk("ann: Please find the budget attached. Call me if you have questions.", **TO_BOB),
        *("info", []),
    ),
    "an announcement": (
        talk("ann: Please join us in the hall at ten.", to=tuple(map(str, range(40)))),
        *("info", []),
    ),
    "one of the recipients by name": (
        talk("ann: Cy, can you book the room?", to=("bob", "cy.young@example.com")),
        *("waiting", ["cy.young@example.com"]),
    ),
    "an answer": (talk(ASK, "bob: The budget is attached."), "answered", []),
    "an attachment alone": (talk(ASK, "bob: "), "answered", []),
    "thanks": (talk(ASK, "bob: The budget is attached.", "ann: Thanks!"), "answered", []),
    "an automatic reply": (talk(ASK, AWAY, **TO_BOB), "waiting", ["bob"]),
    "a nudge": (talk(ASK, "ann: Any news on this?", **TO_BOB), "waiting", ["bob"]),
    "a promise": (talk(ASK, "bob: I will look into it."), "waiting", ["bob"]),
    "a question back": (talk(ASK, "bob: Which department do you mean?"), "waiting", ["ann"]),
    "that answered": (
        talk(ASK, "bob: Which department do you mean?", "ann: I mean sales.", **TO_BOB),
        *("waiting", ["bob"]),
    ),
    "withdrawn": (talk(ASK, "ann: Never mind, I found it.", **TO_BOB), "closed", []),
    "a bystander": (talk("ann: Why does it crash?", "cy: Same problem here."), "waiting", []),
    "a new ticket": (ticket(JAMS), "waiting", []),
    "advice": (ticket(JAMS, "sam: Please try thinner paper."), "answered", []),
    "logs wanted": (ticket(JAMS, "sam: Please send us the logs."), "waiting", ["jo"]),
    "logs sent": (
        ticket(JAMS, "sam: Please send us the logs.", "jo: The logs are attached."),
        *("waiting", ["sam"]),
    ),
    "a customer's thanks": (
        ticket(JAMS, "sam: Use thinner paper.", "jo: Thanks a lot, I will try that tomorrow."),
        *("answered", []),
    ),
    "it works": (ticket(JAMS, "sam: Use thinner paper.", "jo: That fixed it."), "closed", []),
    "it does not": (
        ticket(JAMS, "sam: This is fixed in 2.1.", "jo: Thanks, but it still jams."),
        *("waiting", ["sam"]),
    ),
    "closed in words": (
        ticket(JAMS, "sam: Which model is it?", "sam: Closing as there was no reply."),
        *("closed", []),
    ),
    "thanks after closing": (
        ticket(JAMS, "sam: Verified the fix in 2.1.", "jo: Thank you!"),
        *("closed", []),
    ),
    "closed by status": (ticket(JAMS, "sam: Which model is it?", status="Solved"), "closed", []),
    "closed by resolution": (ticket(JAMS, resolution="Duplicate"), "closed", []),
    "unresolved": (ticket(JAMS, resolution="Unresolved"), "waiting", []),
    "reopened": (
        ticket(JAMS, "sam: Closing as fixed.", status="Reopened", resolution="Fixed"),
        *("waiting", ["sam"]),
    ),
    "pending": (ticket(JAMS, "sam: Use thinner paper.", status="Pending"), "waiting", ["jo"]),
    "a private note": (
        ticket(JAMS, ("sam: The rollers are worn out.", {"private": True})),
        *("waiting", []),
    ),
    "an absence with no header": (
        talk(ASK, "bob: I am currently out of the office until Monday.", **TO_BOB),
        *("waiting", ["bob"]),
    ),
    "a yes that is still to be done": (
        talk(ASK, "bob: Sure, I'll send it tomorrow."),
        "waiting",
        ["bob"],
    ),
    "talk that the asker does not get": (
        talk(ASK, ("bob: This came in from Ann today.", {"to": ("cy",)}), **TO_BOB),
        *("waiting", ["bob"]),
    ),
    "one of two tasks done": (
        talk(
            "ann: Bob, can you book the room? Cy, can you print the slides?",
            "bob: Done.",
            to=("bob", "cy"),
        ),
        *("waiting", ["cy"]),
    ),
    "a short answer that also asks": (
        talk(
            "ann: What is the budget?",
            "bob: It is 5,000 euros. Can you send the receipts?",
            "ann: They are attached.",
        ),
        *("answered", []),
    ),
    "a mention": (talk("ann: @bob can you review my patch?"), "waiting", ["bob"]),
    "a question as the subject": (
        talk("ann: ", title="Can you call me?", **TO_BOB),
        "waiting",
        ["bob"],
    ),
    "a rhetorical question": (talk("ann: Guess what? We won the tender.", **TO_BOB), "info", []),
    "still being resolved": (
        ticket(JAMS, "sam: We are working on resolving this issue."),
        "waiting",
        ["sam"],
    ),
    "awaiting": (
        ticket(JAMS, "sam: Use thinner paper.", status="Awaiting reply"),
        "waiting",
        ["jo"],
    ),
    "a status that only starts like one": (
        ticket(JAMS, status="Completeness check"),
        "waiting",
        [],
    ),
    "not solved, in French": (
        ticket(JAMS, "sam: Changez le papier.", "jo: Ce n'est pas résolu."),
        *("waiting", ["sam"]),
    ),
    "a lost accent": (talk("ann: We met M?ller at the caf? by the lake.", **TO_BOB), "info", []),
    "a question beside one": (
        talk("ann: M?ller is late. Can you ring him?", **TO_BOB),
        "waiting",
        ["bob"],
    ),
    "a confirmed fault": (ticket(JAMS, "sam: I can reproduce this."), "waiting", ["sam"]),
    "a task beside a courtesy": (
        talk("ann: Please review and let me know if you have any questions.", **TO_BOB),
        *("waiting", ["bob"]),
    ),
    "a plan": (talk("ann: I will forward it for your review on Monday.", **TO_BOB), "info", []),
    "fixed": (
        talk("ann: The build crashes.", "bob: Thanks, now fixed in the trunk."),
        "closed",
        [],
    ),
    "closed below a list": (
        ticket(JAMS, "sam: Verified using:\nMac 14\n\nClosing ticket"),
        "closed",
        [],
    ),
    "a lost degree sign": (talk("ann: The sign is left off the N 51?.", **TO_BOB), "info", []),
    "German": (talk("ann: Kannst du mir die Zahlen schicken?", **TO_BOB), "waiting", ["bob"]),
    "Japanese": (talk("ann: 請求書を送っていただけますか。", **TO_BOB), "waiting", ["bob"]),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("include", [(), ("private",)])
def test_where_a_thread_stands(name, include):
    messages, state, waiting_on = CASES[name]
    [thread] = digest(messages, include=include)
    assert (thread.state, thread.waiting_on) == (state, waiting_on)


def requests(messages):
    [thread] = digest(messages)
    return {p.text: (p.answered_by, p.open) for p in thread.points if p.kind == "request"}


ROOM, LEASE = "Can you book the large room for Tuesday?", "Has the landlord signed the lease?"


def test_a_quote_tells_which_request_is_answered():
    reply = ("bob: Yes, last week.", {"inline_quotes": ((0, LEASE),)})
    found = requests(talk(f"ann: {ROOM} {LEASE}", reply, **TO_BOB))
    assert found == {ROOM: (None, True), LEASE: ("m1", False)}


def test_so_do_the_words_that_a_reply_takes_up():
    found = requests(talk(f"ann: {ROOM} {LEASE}", "bob: The large room is ours.", **TO_BOB))
    assert found == {ROOM: ("m1", False), LEASE: (None, True)}


def test_an_answer_to_ones_own_question_does_not_answer_anothers():
    test, count = "Cy, can you test that batch?", "Bob, how many of the batch are sold?"
    messages = talk(f"ann: {test} {count}", "bob: We sold 64 of that batch.", to=("bob", "cy"))
    assert requests(messages) == {test: (None, True), count: ("m1", False)}


def test_a_reply_on_another_branch_answers_nothing():
    messages = talk(
        "ann: The office moves in May.",
        (f"bob: {ROOM}", {"to": ("ann",)}),
        ("cy: The new office has a better view of the river.", {"parent_id": "m0"}),
    )
    assert requests(messages) == {ROOM: (None, True)}


def test_an_open_request_is_a_point_although_the_summary_has_no_room():
    [thread] = digest(talk(f"ann: {ROOM} {LEASE}", **TO_BOB), words=3)
    assert [point.text for point in thread.points if point.open] == [ROOM, LEASE]
    assert len(thread.summary.split()) == 3


def test_like_requests_are_all_kept_also_when_their_writer_repeats_them():
    approve = "Could you please approve it by Friday?"
    firms = ["Acme has billed us for the roof", "Globex wants its rent", "Initech sent a reminder"]
    mails = [talk(f"ann: {firm}. {approve}", key=firm, **TO_BOB)[0] for firm in firms]
    assert [thread.state for thread in digest(mails)] == ["waiting"] * 3
    reports = [f"Can you send me the report for {month}?" for month in ("March", "April")]
    assert list(requests(talk("ann: " + " ".join(reports), **TO_BOB))) == reports
