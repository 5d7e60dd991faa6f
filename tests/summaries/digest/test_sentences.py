import re

import pytest

from implicit_summ.summaries.digest import outcomes
from implicit_summ.summaries.digest.deadlines import deadline_in
from implicit_summ.summaries.digest.requests import request_model
from implicit_summ.summaries.digest.spans import point_spans


@pytest.mark.parametrize(
    ("request_", "deadline"),
    [
        ("Please send it by Friday.", "by Friday"),
        (
            "Sign it no later than 5 pm on Tuesday, March 12, please.",
            "no later than 5 pm on Tuesday, March 12",
        ),
        ("Can you reply before the end of the day?", "before the end of the day"),
        ("Please confirm within two working days.", "within two working days"),
        ("Can you sign it today?", "today"),
        ("Bitte bis Freitag antworten.", "bis Freitag"),
        ("Can you send today's agenda?", None),
        ("Did you see him today?", None),
        ("Can you review the draft by Mark?", None),
        ("Could you sort them by month?", None),
    ],
)
def test_a_deadline_is_given_as_written(request_, deadline):
    assert deadline_in(request_) == deadline


@pytest.mark.parametrize(
    ("sentence", "firmness"),
    [
        ("Verified the fix in 2.1.", outcomes.CLOSING),
        ("Closing as a duplicate of 12.", outcomes.CLOSING),
        ("I cannot reproduce this.", outcomes.VERDICT),
        ("Your order has been refunded.", outcomes.VERDICT),
        ("The patch was merged.", outcomes.PROGRESS),
        ("Closing the window loses the text.", outcomes.NONE),
        ("If this is fixed, tell me.", outcomes.NONE),
        ("It will be fixed in May.", outcomes.NONE),
        ("This has not been resolved.", outcomes.NONE),
        ("We filter out duplicates.", outcomes.NONE),
        ("The column has a fixed width.", outcomes.NONE),
    ],
)
def test_only_what_has_happened_is_an_outcome(sentence, firmness):
    assert outcomes.firmness(sentence) == firmness


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Hi Ann,\n\nThe lift is out.\n\nThanks,\nBob", ["The lift is out."]),
        ("@shop hey, my order is late. ^JK", ["my order is late."]),
        ("It fails here.\n\n```\nx = f(1);\n```", ["It fails here."]),
        ("Verified the fix on:\n\nPixel 7\nAndroid 14", ["Verified the fix"]),
        (
            "It takes ?weights? and ?subset? as given.",
            ["It takes ?weights? and ?subset? as given."],
        ),
        ("When Ti.Map opens, it hangs.", ["When Ti.Map opens, it hangs."]),
        ("OK for me", ["OK for me"]),
    ],
)
def test_a_point_is_a_sentence_without_its_trimmings(text, points):
    assert [text[start:end] for start, end in point_spans(text)] == points


def test_a_very_long_sentence_stays_whole():
    text = "We tried " + ", ".join(f"the setting number {n}" for n in range(40)) + " in vain."
    assert point_spans(text) == [(0, len(text))]


def test_the_request_model_holds_only_common_words():
    model = request_model()
    held = {word for name in model.weights if name[0] != "=" for word in name.split()}
    assert held - model.common == {"^", "$", "_"}
    assert all(re.fullmatch(r"[a-z']+|[?!,:]", word) for word in model.common)
    assert model.chance("Send me the figures.") > 0.5 > model.chance("I sent him the figures.")
