"""Inputs that once crashed a reader, or took quadratic time. benchmarks/fuzz.py times them."""

import gzip
import json
import tarfile
import unicodedata
import zipfile

import pytest
from mutants import KEY, tarred, zipped
from table_files import brief, read, workbook, write

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.blind_sheet import Key
from implicit_summ.evaluation.columns import Named
from implicit_summ.evaluation.references import read_entries
from implicit_summ.evaluation.systems import read_systems
from implicit_summ.output.tables import write_table
from implicit_summ.sources.files import limits, location
from implicit_summ.sources.mail import mime
from implicit_summ.sources.tables import cells, json_document, rows
from implicit_summ.text.cleaning import composed

MIXED = b"Content-Type: multipart/mixed; boundary=b\n\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("charset", "written", "text"),
    [
        ("utf-7", "a+2AA-", "a?"),
        ("punycode", "=FF", "\ufffd"),
        ("unicode_escape", r"\ud800", r"\ud800"),
    ],
)
def test_no_codec_crashes_a_mail_or_gives_half_a_character(saved, charset, written, text):
    mail = (
        f"Subject: =?{charset}?q?{written}?=\nContent-Type: text/plain; charset={charset}\n"
        f"Content-Transfer-Encoding: quoted-printable\n\n{written}"
    )
    assert brief(read(saved("a.eml", mail)), "title text") == [(text, text)]


def test_a_long_subject_is_decoded_whole_and_in_runs(saved, monkeypatch):
    runs, real = [], mime.decode_header
    monkeypatch.setattr(mime, "decode_header", lambda run: runs.append(run) or real(run))
    path = saved("a.eml", b"Subject:" + b" =?utf-8?q?=C3=A9?=" * 1200 + b"\n\nHi.")
    assert brief(read(path), "title") == [("é" * 1200,)]
    assert len(runs) == 3


@pytest.mark.parametrize(
    ("mail", "reason"),
    [
        (MIXED + b"--b\n\n" * 10_001, "the mail has more than 10,000 MIME parts"),
        (
            MIXED + b'--b\nContent-Disposition: a="' + b";" * 10_000 + b"\n\nHi.",
            "a Content-Disposition header is over the limit of 10,000 characters",
        ),
    ],
    ids=["parts", "header"],
)
def test_a_mail_past_a_limit_of_its_structure_is_skipped(saved, mail, reason):
    assert brief(read(saved("a.eml", mail))) == [reason]


def test_a_terminals_colour_codes_are_taken_out_of_a_cell(saved):
    path = saved("a.csv", "title,text\n\x1b[32mJam\x1b[0m,\x1b[1;31mError\x1b[m [5m]\n")
    assert brief(read(path), "title text") == [("Jam", "Error [5m]")]


def test_a_pile_of_accents_is_sorted_in_pieces_and_keeps_them_all():
    pile = "q" + "\u0301\u0316" * 150
    assert composed(pile) == "q" + unicodedata.normalize("NFC", "\u0301\u0316" * 50) * 3


def _tar_with(header):
    member = tarfile.TarInfo("a.txt")
    member.pax_headers = header
    return member.tobuf() + bytes(1024)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        (
            "a.tar",
            tarred({"é.txt": b"Hi."}).replace(b"15 path", b"9" * 30 + b" path"),
            "is damaged",
        ),
        ("a.tar", _tar_with({"path": "a\0.txt"}), "is damaged"),
        ("a.zip", zipped({"é.txt": b"Hi."}).replace("é".encode(), b"\xff\xff"), "is damaged"),
        ("a.zip", zipped({"xyz": b"Hi."}).replace(b"xyz", b"\0yz"), "is damaged"),
        ("a.zip", zipped({"a": b"", "a/b.txt": b"Hi."}), "cannot be unpacked"),
        ("a.zip", zipped({"a/" * 1500 + "b.txt": b"Hi."}), "holds folders over 100 deep"),
    ],
    ids=["size", "zero", "name", "no name", "clash", "depth"],
)
def test_an_archive_with_a_wrong_header_is_named(saved, name, content, told):
    with pytest.raises(UserError, match=f"{name} {told}"):
        read(saved(name, content))


def test_a_zip_of_too_many_files_is_refused_before_they_are_listed(saved, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    path = saved("a.zip", zipped({"a.txt": b"Hi.", "b.txt": b"Ho."}))
    assert brief(read(path), "text") == [("Hi.",), ("Ho.",)]
    monkeypatch.setattr(limits, "MAX_ARCHIVE_FILES", 1)
    monkeypatch.delattr(zipfile, "ZipFile")
    with pytest.raises(UserError, match="holds over 1 files"):
        read(path)


def test_the_headers_of_a_tgz_count_towards_its_expansion(saved, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    with pytest.raises(UserError, match="unpacks to over 200 times"):
        read(saved("a.tgz", gzip.compress(_tar_with({"comment": "a" * 10**6}))))


def test_each_copy_of_a_parquet_cell_counts_towards_its_expansion(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    with pytest.raises(UserError, match="unpacks to over 200 times"):
        read(write(tmp_path / "a.parquet", ["text"], [("a" * 10_000,)] * 500))


def test_too_many_columns_are_refused_by_every_reader_of_tables(saved):
    path = saved("a.csv", "id,text" + "," * limits.MAX_COLUMNS + "\n1,Hi.\n")
    for reader in (read, lambda path: read_systems([str(path)], Named(), "utf-8")):
        with pytest.raises(UserError, match="line 1: over 16,384 columns"):
            reader(path)


def test_columns_are_matched_again_only_for_a_key_that_holds_a_field(saved, monkeypatch):
    calls, real = [], rows.find_columns
    monkeypatch.setattr(rows, "ROWS_THAT_NAME_THE_KEYS", 1)
    monkeypatch.setattr(rows, "find_columns", lambda *given: calls.append(1) or real(*given))
    records = [*({"text": "Hi.", f"own {n}": 1} for n in range(50)), {"text": "Hi.", "title": "T"}]
    assert read(saved("a.jsonl", "\n".join(map(json.dumps, records))))[-1].title == "T"
    assert len(calls) == 2


def test_a_reddit_post_has_the_limit_of_any_cell(saved, monkeypatch):
    monkeypatch.setattr(cells, "MAX_TEXT_CHARACTERS", 50)
    path = saved("a.jsonl", json.dumps({"id": "a", "title": "T", "selftext": "a" * 51}))
    assert brief(read(path)) == [f"a cell is {limits.TOO_LONG}"]


def test_a_formula_with_no_value_is_not_taken_for_a_reddit_post(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Posts=[["id", "title", "selftext"], ["a", "T", "=A1"]])
    assert brief(read(path)) == ["a formula has no stored value"]


@pytest.mark.parametrize(
    ("name", "module", "space"), [("a.json", json_document, "\n"), ("a.jsonl", location, " ")]
)
def test_the_limit_on_a_record_is_exact(saved, monkeypatch, name, module, space):
    record = "{" + space * 50 + '"text": "Hi."}' + "\n" * (space == " ")
    monkeypatch.setattr(module, "MAX_MESSAGE_BYTES", len(record))
    assert brief(read(saved(name, record)), "text") == [("Hi.",)]
    with pytest.raises(UserError, match="which is the limit"):
        read(saved(name, record.replace("Hi", "Hey")))


def test_a_cell_that_only_starts_as_a_list_is_one_reference(saved):
    cell = "['a', " + "-" * 20_000 + "1]"
    source = SourceParameters(path=str(saved("a.csv", f'id,ref\n1,"{cell}"\n')))
    assert read_entries(source, Named())[0].by_kind == {"references": [cell]}


@pytest.mark.parametrize(
    "content",
    ["[" * 5000, json.dumps(vars(KEY), indent=1).replace('"new"\n ]', '"new", "new"]')],
    ids=["deep", "three"],
)
def test_a_wrong_key_is_named(saved, content):
    with pytest.raises(UserError, match="is not a key"):
        Key.load(saved("key.json", content))


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_a_value_too_deep_to_write_is_named_and_leaves_no_file(tmp_path, ending):
    with pytest.raises(UserError, match="nested too deeply"):
        write_table(tmp_path / f"a.{ending}", [{"a": json.loads("[" * 700 + "]" * 700)}])
    assert not list(tmp_path.iterdir())


def test_unix_times_in_any_unit_order_a_ticket(saved):
    table = "ticket,date,text\nA,1714560002.5,third\nA,1714560001000,second\nA,2024-05-01,first\n"
    assert brief(read(saved("a.csv", table)), "id") == [("A#3",), ("A#2",), ("A",)]
