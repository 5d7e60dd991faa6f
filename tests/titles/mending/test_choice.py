import pytest

from implicit_summ import Message, audit_messages
from implicit_summ.titles.mending import choice, poor
from implicit_summ.titles.mending.choice import Outcome, Proposer, mend
from implicit_summ.titles.mending.distortions import NOT_STATED
from implicit_summ.titles.mending.poor import Poor

PRINTER = "The printer on the second floor jams on every page since the new toner was put in."
INVOICE = "Invoices are sent twice to the same customer whenever the billing address changes."
GOOD = [
    ("Android: Camera preview is upside down", "The camera preview is upside down on my tablet."),
    ("Android: Keyboard hides the password field", "The keyboard hides the password field here."),
    ("Android: Map markers vanish after zooming", "All the map markers vanish after zooming in."),
]
JAMS = "Printer on the second floor jams on every page"


def outcomes(pairs, *rounds, ids="abc"):
    messages = [Message(name, text, title) for name, (title, text) in zip(ids, pairs, strict=False)]
    messages += [Message(title, text, title) for title, text in GOOD]
    proposers = [
        Proposer(lambda sources, given=given: [given[n].split("|") for n in sources])
        for given in rounds
    ]
    found = mend(audit_messages(messages), 0.5, proposers)
    assert found[len(pairs) :] == [Outcome(kept=choice.GOOD_ENOUGH)] * len(GOOD)
    return found[: len(pairs)]


def test_the_writers_prefix_stays_and_the_titlers_guess_goes():
    assert outcomes([("Android: Help", PRINTER)], [f"iOS: {JAMS}."]) == [
        Outcome(f"Android: {JAMS}")
    ]
    assert outcomes([("Android: Help", PRINTER)], [f"Android: {JAMS}"])[0].title.count(":") == 1


def test_a_further_proposal_is_tried_and_else_the_first_ones_flaw_is_told():
    plea, first = [("Help", PRINTER)], ["Printer on the second floor jams on"]
    assert outcomes(plea, first, [JAMS]) == [Outcome(JAMS)]
    assert outcomes(plea, first, ["Jams"]) == [Outcome(kept="the proposal stops in the middle")]


@pytest.mark.parametrize(
    ("proposal", "kept"),
    [
        ("Quarterly budget review moved to Tuesday", poor.NOT_BETTER),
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
    old = [("Firmware rollback bricks the Kyocera fleet", PRINTER)]
    assert outcomes(old, {}) == [Outcome(kept=poor.TELLS_MORE)]


def test_a_title_that_was_copied_from_another_message_is_replaced():
    old = [("Android: Map markers vanish after zooming", f"{PRINTER} {INVOICE}")]
    assert outcomes(old, [JAMS]) == [Outcome(f"Android: {JAMS}")]


def test_among_a_searchs_titles_the_one_that_says_what_is_wrong_wins():
    found = f"New toner for the second floor printer|Printer jams on|{JAMS}"
    assert outcomes([("Help", PRINTER)], [found]) == [Outcome(JAMS)]


def test_a_rewording_gives_way_to_a_title_in_the_writers_order():
    reworded = "Toner jams floor page of printer"
    assert outcomes([("Help", PRINTER)], [reworded], [JAMS]) == [Outcome(JAMS)]
    assert outcomes([("Help", PRINTER)], [reworded], ["Jams"]) == [Outcome(reworded)]


def test_no_further_titler_is_asked_once_a_proposal_says_what_is_wrong():
    assert outcomes([("Help", PRINTER)], [JAMS], {}) == [Outcome(JAMS)]


def test_the_second_try_reads_the_fault_and_for_a_plea_else_a_later_part():
    steps = "Steps to reproduce:\n1. Do not close the paper tray.\n2. Print a long letter.\n"
    ticket = f"{steps}\nExpected result: The paper does not crease.\n\nActual result\n\n{PRINTER}"
    assert Poor("", "Printer", ticket).closer_source().split("\n\n")[-1] == PRINTER
    assert "crease" not in Poor("", "Printer", ticket).closer_source()
    news = "The summer party is on Friday. Bring a salad along."
    assert Poor("", "Hi", news).closer_source() == "Bring a salad along."
    assert Poor("", "Summer party", news).closer_source() == ""


TRAY = f"The paper does not leave the tray. {PRINTER} We got new toner for the second floor."


@pytest.mark.parametrize(
    ("new", "title", "unfit"),
    [
        ("Paper does not leave the tray", "iOS: Printer: Paper does not leave the tray", ""),
        ("Printer jams on every page", "iOS: Printer jams on every page", ""),
        ("Printer jams when I add toner", "iOS: Printer jams when I add toner", ""),
        ("Got new toner for the second floor", "", poor.NO_TROUBLE),
        ("We have printer jams on every page", "", poor.CHATTY),
        ("Printer paper does leave the tray", "", "the proposal leaves out a negation"),
        ("Printer tray does not hold paper", "", f"the proposal {NOT_STATED}"),
    ],
)
def test_a_title_that_names_its_topic_gives_way_only_to_what_is_wrong(new, title, unfit):
    fit = Poor("iOS: ", "Problem with the printer", TRAY).fitted(new)
    assert (fit.title, fit.unfit) == (title, unfit)


@pytest.mark.parametrize(
    ("old", "why"),
    [
        ("Support duplex printing", poor.A_TASK),
        ("Christmas party photos", poor.TELLS_MORE),
        ("Kyocera problem", ""),
        ("Support", ""),
    ],
)
def test_a_task_and_a_topic_of_other_matter_are_left_alone(old, why):
    assert Poor("", old, TRAY).beyond_help() == why


def test_a_late_negation_is_the_fault_only_under_a_complaint():
    plan = f"We plan a new printer. It will stand in the hall. It takes A3. {TRAY}"
    new = "Paper does not leave the tray"
    assert Poor("", "New printer", plan).fitted(new).unfit == poor.NO_TROUBLE
    assert Poor("", "Printer bug", plan).fitted(new).title == f"Printer: {new}"


@pytest.mark.parametrize("old", ["Cannot print", "Printer crash", "The printer does not work"])
def test_a_second_fault_is_never_put_behind_the_first(old):
    ticket = "Actual result: The paper does not leave the tray."
    fit = Poor("", old, ticket).fitted("Paper does not leave the tray")
    assert fit.unfit == "the proposal leaves out what the old title told"
