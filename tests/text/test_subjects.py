import pytest

from implicit_summ.text.sentences import first_sentence
from implicit_summ.text.subjects import is_automatic, is_forward, is_reply


@pytest.mark.parametrize(
    "subject",
    [
        "Re: a",
        "RE:a",
        " re : a",
        "Re[2]: a",
        "[list] Re: a",
        "AW: a",
        "R: a",
        "返信：a",
        "EXTERNAL: RE: a",
    ],
)
def test_reply_subjects(subject):
    assert is_reply(subject)


@pytest.mark.parametrize(
    "subject", ["Review: a", "Re-org plan", "More: a", "Fwding rules", "", "R::a", "I:\\ is full"]
)
def test_own_subjects(subject):
    assert not is_reply(subject) and not is_forward(subject)


@pytest.mark.parametrize("subject", ["Fwd: a", "I: a", "RV: a", "転送: a"])
def test_forward_subjects(subject):
    assert is_forward(subject) and not is_reply(subject)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Tell Dr. Lee, e.g. by mail. Then go.", "Tell Dr. Lee, e.g. by mail."),
        ("It costs 3.50\ntoday! Pay.", "It costs 3.50 today!"),
        ("no end", "no end"),
        ("届いた。見て。", "届いた。"),
    ],
)
def test_first_sentence(text, first):
    assert first_sentence(text) == first


@pytest.mark.parametrize(
    ("subject", "automatic"),
    [
        ("Undeliverable: Plan", True),
        ("Delivery Status Notification (Failure)", True),
        ("Undelivered Mail Returned to Sender", True),
        ("Undeliverable parcel, wrong address", False),
        ("Auto-reply not working", False),
    ],
)
def test_automatic_subjects(subject, automatic):
    assert is_automatic(subject) is automatic
