import random

from implicit_summ.corpus.boilerplate import Boilerplate

MOTTO = "Visit our stand number {} at the spring fair."
NEWS = ["The plant closes for good in May.", "All staff move to the site in Leeds."]


def fresh(seed):
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("abcdefghij", k=6)) for _ in range(12)) + "."


def learned(messages):
    boilerplate = Boilerplate()
    for sentences, author, thread in messages:
        boilerplate.add(sentences, author, thread)
    return boilerplate


def test_a_senders_footer_is_theirs_alone_whatever_its_numbers():
    found = learned(([fresh(n), MOTTO.format(n)], "ann", n) for n in range(3))
    assert found.holds(MOTTO.format(99).upper(), "ann")
    assert not found.holds(MOTTO.format(1), "bob")
    assert not found.holds(fresh(1), "ann")


def test_what_several_senders_repeat_is_everyones():
    found = learned(([fresh(n), MOTTO.format(n)], f"p{n % 3}", n) for n in range(9))
    assert found.holds(MOTTO.format(1), "newcomer")


def test_a_footer_or_a_banner_on_everyones_mail_needs_no_authors():
    banner = "This came through the contact form."
    found = learned(([banner, fresh(n), MOTTO.format(n)], None, n) for n in range(10))
    assert found.holds(banner, None) and found.holds(MOTTO.format(1), None)


def test_repeats_within_one_thread_do_not_count():
    found = learned(([fresh(n), NEWS[0]], "ann", "one") for n in range(20))
    assert not found.holds(NEWS[0], "ann")


def test_copies_and_mail_merges_keep_their_content():
    copies = [(NEWS, "ann", n) for n in range(30)]
    merged = [([f"Dear Professor {fresh(n)[:6]},", *NEWS], "ann", n) for n in range(30, 60)]
    resent = [([fresh(n)[:34], *NEWS], "ann", n) for n in range(60, 63)]
    found = learned(copies + merged + resent)
    assert not any(found.holds(sentence, "ann") for sentence in NEWS)


def test_a_fault_that_many_report_in_the_same_words_is_content():
    opening, pasted = "My parcel has not arrived yet.", "Error 12: the card was refused."
    reports = [([opening, fresh(n), pasted], f"p{n}", n) for n in range(40)]
    found = learned(reports + [([fresh(n)], f"p{n}", n) for n in range(40, 70)])
    assert not found.holds(opening, "p1") and not found.holds(pasted, "p1")


def test_it_learns_on_after_a_question():
    found = learned([])
    assert not found.holds(MOTTO, "ann")
    for n in range(3):
        found.add([fresh(n), MOTTO], "ann", n)
    assert found.holds(MOTTO, "ann")
