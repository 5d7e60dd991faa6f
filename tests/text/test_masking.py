import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import UserError
from implicit_summ.text import names
from implicit_summ.text.identifiers import find_identifiers
from implicit_summ.text.masking import mask, mask_title, unmask
from implicit_summ.text.preparation import Preparation

KINDS = {"Ann": "Person", "Ann Lee": "Person", "Oslo": "Place", "A&B (UK)": "Org"}


def test_names_become_tags_numbered_in_order():
    masked, names = mask("Ann Lee met Ann in Oslo. Annual fee: Ann, A&B (UK).", KINDS)
    assert masked == "Person1 met Person2 in Place1. Annual fee: Person2, Org1."
    assert names == {"Person1": "Ann Lee", "Person2": "Ann", "Place1": "Oslo", "Org1": "A&B (UK)"}


def test_a_title_takes_its_bodys_numbers_and_keeps_other_names():
    names = {"Person1": "Bo", "Person2": "Ann"}
    assert mask_title("ANN and Cy visit Bo", names) == "Person2 and Cy visit Person1"


def test_a_tag_with_no_name_is_never_shown():
    assert unmask("Call Person7 in place1 today", {"Place1": "Oslo"}) == "Call in Oslo today"


PIECES = [*KINDS, "Person1", "org2", "Place10x", "é", "1", "_", "'s", ".", " ", " ", "\\1"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_unmasking_undoes_masking(text):
    assert unmask(*mask(text, KINDS)) == " ".join(text.split())


def test_spacy_masks_people_places_and_organisations():
    preparation = Preparation(50, "en_core_web_sm")
    text = "Sarah Miller flew to Paris for a meeting with Microsoft on Monday."
    [(source, names)] = preparation.sources([text])
    assert source == "Person1 flew to Place1 for a meeting with Org1 on Monday."
    assert preparation.restore(source, names) == text


def test_without_masking_a_look_alike_stays():
    assert Preparation(50).restore("Person1 report", {}) == "Person1 report"


def test_preparation_cleans_and_shortens():
    assert Preparation(3).sources(["a\u200b  b\n\nc d"]) == [("a b c", {})]


def test_a_missing_spacy_model_is_told_with_its_install_line():
    with pytest.raises(UserError, match="spacy download xx_none"):
        Preparation(50, "xx_none").sources(["text"])


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("write to it.help@example.co.uk.", "write to Email1."),
        ("call (713) 555-0100 or +44 20 7946 0958", "call Phone1 or Phone2"),
        ("see OPS-1234, #5678 and ticket 4321", "see Ticket1, Ticket2 and ticket Ticket3"),
        ("on 2025-01-06 pay 1,250,000 at 10.30", "on 2025-01-06 pay 1,250,000 at 10.30"),
    ],
)
def test_addresses_phones_and_tickets_are_masked_when_asked(text, masked):
    preparation = Preparation(50, "en_core_web_sm", ["addresses", "phones", "tickets"])
    found = find_identifiers(text, preparation.identifiers)
    assert mask(text, found)[0] == masked
    assert preparation.restore(*preparation.sources([text])[0]) == text


def test_names_found_once_are_reused_and_more_cores_find_the_same(tmp_path, monkeypatch):
    texts, kept = (
        ["Sarah Miller flew to Paris.", "no names", "We met in Berlin."],
        tmp_path / "kept",
    )
    alone = names.find_names(texts, "en_core_web_sm")
    monkeypatch.setattr(names, "_WORTH_MORE_CORES", 0)
    assert names.find_names(texts, "en_core_web_sm", kept) == alone
    assert alone[2] == {"Berlin": "Place"}
    monkeypatch.setattr(names, "_recognise", None)
    assert names.find_names(texts[::-1], "en_core_web_sm", kept) == alone[::-1]


TICKET = (
    "```\n"
    + "[INFO] copying build/assets/icon.png\n" * 40
    + "TypeError: view is undefined\n```\nThe list is empty after a restart."
)


def test_the_model_reads_the_prose_and_the_error_wherever_they_are():
    ((source, _),) = Preparation(20, prose=True).sources([TICKET])
    assert source == "TypeError: view is undefined The list is empty after a restart."
    assert Preparation(3).sources([TICKET]) == [("``` [INFO] copying", {})]


def test_a_message_of_nothing_but_code_is_read_as_it_is():
    assert Preparation(20, prose=True).sources(["```\nx = 1;\n```"]) == [("``` x = 1; ```", {})]
