from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import Message
from implicit_summ.corpus.private import without_private

SECRET = "This customer is a suspected fraudster, so stall the refund."
THREAD = [
    Message("1", "I want a refund."),
    Message("2", SECRET, parent_id="1", private=True),
    Message("3", "Agreed.", parent_id="2", private=True),
    Message("4", "Soon.", parent_id="3", quoted="Agreed.", inline_quotes=((0, "Agreed."),)),
    Message("5", "What?", parent_id="4", quoted=f"Soon.\n{SECRET}", forwarded=SECRET),
    Message("6", "Sorry.", parent_id="1", quoted="I want a refund."),
]


@given(st.permutations(THREAD))
def test_notes_and_quotes_of_them_go_in_any_order_of_rows(messages):
    kept = list(without_private(messages))
    assert [each.id for each in kept] == [each.id for each in messages if not each.private]
    assert {each.id: each.parent_id for each in kept} == {"1": None, "4": "1", "5": "4", "6": "1"}
    assert "fraudster" not in repr(kept)
    assert "Agreed" not in repr(kept)
    assert THREAD[5] in kept


def test_notes_are_counted_or_kept_when_asked(caplog):
    assert list(without_private(THREAD, ["private"])) == THREAD
    assert not caplog.text
    assert len(list(without_private(THREAD))) == 4
    assert "Left out 2 private notes" in caplog.text


def test_notes_that_answer_each_other_in_a_circle_leave_no_parent():
    notes = [Message(a, "x", parent_id=b, private=True) for a, b in ("ab", "ba")]
    [kept] = without_private([Message("c", "Hi.", parent_id="a"), *notes])
    assert (kept.parent_id, kept.ancestor_ids) == (None, ("a",))


def test_mail_does_not_wait_for_a_parent_that_may_never_come():
    mails = iter([Message("<b@x>", "Yes.", parent_id="<a@x>"), Message("<c@x>", "No.")])
    assert next(without_private(mails)).id == "<b@x>"
    assert next(mails).id == "<c@x>"
