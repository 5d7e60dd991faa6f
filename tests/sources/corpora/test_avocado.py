import pytest
from avocado_fixture import Item, build, write_collection
from hypothesis import given
from hypothesis import strategies as st
from table_files import brief, read

from implicit_summ import UserError
from implicit_summ.sources.corpora import avocado
from implicit_summ.sources.files import limits

A, B, C = (f"001-00000{number}-EM" for number in (1, 2, 3))
TEXT = "Subject: Lunch\r\n\r\nAt noon?\r\n\r\nOr later."
zipped_or_not = pytest.mark.parametrize("zipped", [False, True])


@zipped_or_not
def test_a_collection_gives_the_mails_and_links_of_its_mbox(zipped, sample, tmp_path, caplog):
    folder = build(sample, tmp_path, zipped)
    mails, items = read(sample), sorted(read(tmp_path), key=lambda item: (item.id[4:], item.id))
    fields = "title text author quoted parent_text automatic"
    assert brief(items, fields) == brief(mails, fields)
    item_of = {mail.id: item.id for mail, item in zip(mails, items, strict=True)}
    assert [item.parent_id for item in items] == [item_of.get(mail.parent_id) for mail in mails]
    assert any(item.parent_id for item in items)
    assert "duplicates: 1, redacted: 1" in caplog.text
    assert avocado.recognises(folder)
    assert not avocado.recognises(tmp_path)


@zipped_or_not
@pytest.mark.parametrize("prefix", ["", "../../"])
def test_an_item_is_read_from_its_fields_and_its_text(zipped, prefix, tmp_path):
    fields = {
        "subject": "Lunch today",
        "sender_address": "/O=FIRM/CN=ANN",
        "outlook_sender_name": "Ann Lee",
        "sent_date": "2001-05-06T09:00:00Z",
        "reply_to": "bob@example.org",
    }
    items = [Item(A, TEXT, fields), Item("001-000001-AT", "A file.", type="attachment")]
    write_collection(items, tmp_path, zipped, prefix)
    assert brief(read(tmp_path), "id title text author date parent_id") == [
        (A, "Lunch today", "At noon?\n\nOr later.", "Ann Lee", "2001-05-06T09:00:00+00:00", None)
    ]


@given(st.lists(st.integers(0, 4), min_size=4, max_size=4))
def test_duplicates_lead_to_their_original_and_a_ring_of_them_ends(tmp_path_factory, targets):
    names = [f"00{number}-000009-EM" for number in range(5)]
    copies = [Item(name, duplicate_of=names[n]) for name, n in zip(names, targets, strict=False)]
    items = [*copies, Item(names[4], TEXT), Item(A, TEXT, reply_to=names[0])]
    reply, _ = read(write_collection(items, tmp_path_factory.getbasetemp() / "copies"))
    end = 0
    for _ in targets:
        end = [*targets, 4][end]
    assert (reply.parent_id == names[4]) == (end == 4)


@pytest.mark.parametrize(
    "path", ["../../../note.txt", "text/../../note.txt", "{}", "text/link.txt"]
)
def test_a_path_that_leaves_the_collection_is_refused(path, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text(TEXT)
    folder = write_collection([Item(A, path=path.format(note)), Item(B, TEXT)], tmp_path / "data")
    (folder / "text" / "link.txt").symlink_to(note)
    assert brief(read(folder), "id") == ["the text's path leaves the collection", (B,)]


@zipped_or_not
def test_a_missing_or_overlong_text_costs_only_its_item(zipped, tmp_path, monkeypatch):
    monkeypatch.setattr(avocado, "MAX_TEXT_CHARACTERS", 100)
    items = [Item(A, fields={"subject": "Gone"}), Item(B, TEXT * 9), Item(C, TEXT)]
    found = read(write_collection(items, tmp_path, zipped))
    too_long = "the text is over the limit of 100 bytes"
    assert brief(found, "id") == ["the text's file is missing", too_long, (C,)]
    assert found[0].place.endswith(f"001.xml, item {A}")


def test_a_text_in_another_encoding_names_the_option(tmp_path):
    write_collection([Item(A, TEXT)], tmp_path)
    (tmp_path / "text" / "001" / f"{A}.txt").write_bytes("\nCafé".encode("cp1252"))
    assert "--encoding" in read(tmp_path)[0].reason
    assert read(tmp_path, encoding="cp1252")[0].text == "Café"


def test_a_broken_index_leaves_the_other_custodians(tmp_path):
    write_collection([Item(A, TEXT), Item(B, TEXT), Item("002-000001-EM", TEXT)], tmp_path)
    index = tmp_path / "custodians" / "001.xml"
    index.write_text(index.read_text().partition(B)[0])
    broken = "the index is broken from here to its end"
    assert brief(read(tmp_path), "id") == [(A,), broken, ("002-000001-EM",)]


def test_entities_are_refused(tmp_path):
    index = write_collection([Item(A, TEXT)], tmp_path) / "custodians" / "001.xml"
    index.write_text('<!DOCTYPE custodian [<!ENTITY e SYSTEM "note.txt">]>' + index.read_text())
    with pytest.raises(UserError, match=r"001\.xml declares XML entities"):
        read(tmp_path)


def test_a_zip_that_is_damaged_or_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    write_collection([Item(A, " " * 1_000_000)], tmp_path, zipped=True)
    with pytest.raises(UserError, match=r"001\.zip unpacks to over"):
        read(tmp_path)
    (tmp_path / "text" / "001.zip").write_text("cut")
    with pytest.raises(UserError, match=r"001\.zip is damaged"):
        read(tmp_path)
