"""What a trained writer reads and learns: a shortened thread, with stand-ins for its speakers."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from talks import talk, ticket

from implicit_summ import Message
from implicit_summ.summaries.digest.people import names_in, person_parts
from implicit_summ.summaries.written.brief import brief_of
from implicit_summ.summaries.written.cast import Cast
from implicit_summ.summaries.written.pronouns import without_gender
from implicit_summ.text.sentences import length_of

PEOPLE = re.compile("Alex|Sam")


def brief(messages):
    return brief_of(messages, names_in(messages))


def test_the_model_sees_no_speakers_name_and_the_reader_no_stand_in():
    cast = Cast(
        brief(
            talk(
                "Ingrid Solberg: The printer jams, so could Tobias look at it?",
                "Tobias Engel: Ingrid Solberg was right, and the roller is worn.",
            )
        )
    )
    assert cast.source() == (
        "Subject: Printer. Alex: The printer jams, so could Sam look at it? "
        "Sam: Alex was right, and the roller is worn."
    )
    target = cast.target("Ingrid's printer jams. Engel blames the roller.")
    assert target == "Alex's printer jams. Sam blames the roller."
    assert cast.restored(target) == "Ingrid's printer jams. Tobias blames the roller."


def test_someone_with_a_stand_ins_name_stays_who_they_are():
    cast = Cast(brief(talk("Sam Ruiz: Alex took the van to the garage.", "Ida Holm: Good news.")))
    assert "Alex: Jordan took the van" in cast.source()
    assert cast.restored("Alex says Jordan took it. Sam is glad.") == (
        "Sam says Alex took it. Ida is glad."
    )


def test_a_surname_that_is_a_word_stays_in_the_thread():
    cast = Cast(brief(talk("Lena Page: Page breaks are missing from the report.")))
    assert cast.source().endswith("Alex: Page breaks are missing from the report.")


def test_two_people_of_one_first_name_are_told_apart():
    cast = Cast(
        brief(talk("Ann Roy: The lift is stuck again.", "Ann Lee: I have called a fitter."))
    )
    target = cast.target("Ann R. reports the lift. Ann Lee called a fitter.")
    assert cast.restored(target) == "Ann Roy reports the lift. Ann Lee called a fitter."


def test_roles_in_a_summary_are_learnt_as_the_people_who_have_them():
    cast = Cast(brief(ticket("jo: The export stops halfway.", "eve: Please send the log file.")))
    assert "Alex (customer): The export" in cast.source()
    target = cast.target("The customer called customer service. Agent wants the log.")
    assert target == "Alex called customer service. Sam wants the log."


def test_people_with_no_name_are_called_by_their_role():
    messages = ticket("jo: The export stops halfway.", ("eve: Send the log.", {"author": None}))
    assert Cast(brief(messages)).restored("Sam asks. Alex thanks Sam.") == (
        "The agent asks. jo thanks the agent."
    )
    assert Cast(brief([Message("a", "The lift is stuck.")])).restored("Alex is stuck.") == (
        "The writer is stuck."
    )


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Ann Lee", ["Ann", "Lee"]),
        ("Lee, Ann", ["Ann", "Lee"]),
        ("Ann (Annie) Lee", ["Ann", "Lee"]),
        ("Lee, Ann B", ["Ann", "B", "Lee"]),
        ("Lee, Ann B (HR, London)", ["Ann", "B", "Lee"]),
        ("Lee, AB (Ann)", ["Ann", "Lee"]),
        ("Ann Lee/HR/Acme", ["Ann", "Lee"]),
        ("Ann_Lee", ["Ann", "Lee"]),
        ("ann lee", ["Ann", "Lee"]),
        ("ANNA LEE", ["Anna", "Lee"]),
        ("Billing Team", []),
        ("alee", []),
    ],
)
def test_a_name_has_parts_only_if_it_is_a_persons(name, parts):
    assert person_parts(name) == parts


@pytest.mark.parametrize(
    ("summary", "neutral"),
    [
        ("Alex says he is late. He also tries.", "Alex says they are late. Alex also tries."),
        (
            "Sam tells her that she still has his key.",
            "Sam tells them that they still have their key.",
        ),
        ("Alex says he doesn't use her desk.", "Alex says they don't use their desk."),
        ("Alex says she tries, and he watches.", "Alex says they try, and they watch."),
        ("I told him that she is here.", "I told him that she is here."),
    ],
)
def test_no_gender_is_guessed(summary, neutral):
    assert without_gender(summary, PEOPLE) == neutral


def test_a_private_note_never_reaches_a_writer():
    note = ("eve: Jo has not paid for months, so be careful.", {"private": True})
    said = brief(ticket("jo: The export stops halfway.", note, "eve: Please send the log file."))
    assert [each.message for each in said.messages] == ["m0", "m2"]


def test_a_long_thread_keeps_its_request_and_its_outcome():
    filler = [f"bob: The weather in town number {n} was mild for the season." for n in range(20)]
    messages = talk(
        "ann: Could you mend the printer on the second floor?",
        *filler,
        "cy: I have fixed the printer, the roller was worn.",
    )
    source = Cast(brief(messages).within(40)).source()
    assert "mend the printer" in source and "fixed the printer" in source


@given(st.lists(st.integers(3, 30), min_size=1, max_size=8), st.integers(35, 120))
def test_a_shortened_thread_fits_and_keeps_its_order(sizes, words):
    turns = [f"p{n}: Part{n} {' '.join(['matter'] * size)}." for n, size in enumerate(sizes)]
    kept = brief(talk(*turns)).within(words).messages
    assert 0 < sum(length_of(text) + 1 for said in kept for text in said.sentences) <= words
    assert [said.message for said in kept] == sorted(said.message for said in kept)
