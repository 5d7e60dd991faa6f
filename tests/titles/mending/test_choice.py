import pytest

from implicit_summ import Message, audit_messages
from implicit_summ.titles.mending import choice
from implicit_summ.titles.mending.choice import Outcome, mend

PRINTER = "The printer on the second floor jams on every page since the new toner was put in."
INVOICE = "Invoices are sent twice to the same customer whenever the billing address changes."
GOOD = [
    ("Android: Camera preview is upside down", "The camera preview is upside down on my tablet."),
    ("Android: Keyboard hides the password field", "The keyboard hides the password field here."),
    ("Android: Map markers vanish after zooming", "All the map markers vanish after zooming in."),
]
JAMS = "Printer on the second floor jams on every page"


def outcomes(poor, *rounds, ids="abc"):
    messages = [Message(name, text, title) for name, (title, text) in zip(ids, poor, strict=False)]
    messages += [Message(title, text, title) for title, text in GOOD]
    proposers = [lambda places, given=given: [given[n] for n in places] for given in rounds]
    found = mend(audit_messages(messages), 0.5, proposers)
    assert found[len(poor) :] == [Outcome(kept=choice.GOOD_ENOUGH)] * len(GOOD)
    return found[: len(poor)]


def test_the_writers_prefix_stays_and_the_titlers_guess_goes():
    assert outcomes([("Android: Help", PRINTER)], [f"iOS: {JAMS}."]) == [
        Outcome(f"Android: {JAMS}")
    ]
    assert outcomes([("Android: Help", PRINTER)], [f"Android: {JAMS}"])[0].title.count(":") == 1


def test_a_further_proposal_is_tried_and_else_the_first_ones_flaw_is_told():
    poor, first = [("Help", PRINTER)], ["Printer on the second floor jams on"]
    assert outcomes(poor, first, [JAMS]) == [Outcome(JAMS)]
    assert outcomes(poor, first, ["Jams"]) == [Outcome(kept="the proposal stops in the middle")]


@pytest.mark.parametrize(
    ("proposal", "kept"),
    [
        ("Quarterly budget review moved to Tuesday", choice.NOT_BETTER),
        ("Android: Camera preview is upside down", choice.TAKEN),
    ],
)
def test_a_proposal_must_fit_and_be_nobody_elses(proposal, kept):
    assert outcomes([("Android: Help", PRINTER)], [proposal]) == [Outcome(kept=kept)]


def test_two_messages_never_get_one_title_nor_one_id_two():
    twins = [("Help", PRINTER), ("Urgent", PRINTER + " Again.")]
    assert outcomes(twins, [JAMS, JAMS]) == [Outcome(JAMS), Outcome(kept=choice.TAKEN)]
    found = outcomes(twins, [JAMS, "Printer jams since the new toner"], ids="aa")
    assert found == [Outcome(JAMS), Outcome(kept=choice.SAME_ID)]


def test_a_title_that_tells_more_than_its_body_reaches_no_titler():
    poor = [("Firmware rollback bricks the Kyocera fleet", PRINTER)]
    assert outcomes(poor, {}) == [Outcome(kept=choice.TELLS_MORE)]


def test_a_title_that_was_copied_from_another_message_is_replaced():
    poor = [("Android: Map markers vanish after zooming", f"{PRINTER} {INVOICE}")]
    assert outcomes(poor, [JAMS]) == [Outcome(f"Android: {JAMS}")]


def test_the_second_try_reads_a_telling_title_too_and_else_a_later_part():
    body = f"{INVOICE} {PRINTER}"
    assert choice.second_source(Message("1", body, "Billing bug!")) == f"Billing bug: {body}"
    assert choice.second_source(Message("1", body, "Help")) == PRINTER


@pytest.mark.parametrize(
    ("new", "outcome"),
    [
        (
            "Paper does not leave the tray",
            Outcome("iOS: Printer bug: Paper does not leave the tray"),
        ),
        ("Printer fails on every page", Outcome("iOS: Printer fails on every page")),
        ("New toner on the second floor", Outcome(kept=choice.NO_TROUBLE)),
        ("Printer bug: New toner on the second floor", Outcome(kept=choice.NO_TROUBLE)),
        ("My printer fails on every page", Outcome(kept=choice.CHATTY)),
    ],
)
def test_a_title_that_names_its_topic_gives_way_only_to_what_is_wrong(new, outcome):
    assert choice._Poor("iOS: ", "Printer bug", PRINTER, is_topic=True).fitted(new) == outcome
