import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from table_files import ENDINGS, brief, read, write

from implicit_summ import UserError
from implicit_summ.sources.files import limits
from implicit_summ.sources.tables import cells, delimited, json_document

HEADER = ["id", "title", "text"]
ROWS = [("007", "Café", 'Open at nine, or ten; ask "Zoë".\nThanks a lot'), ("8", "Two", "a|b")]
every_format = pytest.mark.parametrize("ending", ENDINGS)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="t.csv", **source):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name, **source)

    return save


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@every_format
def test_a_plain_table_needs_no_options_even_when_compressed(ending, tmp_path, saved):
    path = write(tmp_path / f"t.{ending}", HEADER, ROWS)
    assert brief(read(path)) == ROWS
    assert brief(saved(gzip.compress(path.read_bytes()), f"t.{ending}.gz")) == ROWS


@every_format
def test_cells_that_look_like_numbers_or_gaps_stay_text(ending, tmp_path):
    rows = [(word,) * 3 for word in ("null", "NA", "None", "007", "NaN", "N/A", "1e5", "1.50")]
    assert brief(read(write(tmp_path / f"t.{ending}", HEADER, rows))) == rows


@pytest.mark.parametrize("ending", ["xlsx", "parquet"])
def test_a_whole_number_gains_no_decimals(ending, tmp_path):
    path = write(tmp_path / f"t.{ending}", ["id", "text"], [(7.0, "a"), (1.5, "b")])
    assert brief(read(path), "id") == [("7",), ("1.5",)]


def test_a_parent_that_pandas_wrote_as_a_float_is_found(saved):
    assert brief(saved("id,parent_id,text\n1,,a\n2,1.0,b\n"), "parent_id") == [(None,), ("1",)]


@pytest.mark.parametrize(
    "header",
    [
        "Message-ID,Subject,Body",
        "Issue key,Summary,Description",
        "number,short_description,description",
        "Ticket ID,Ticket Subject,Ticket Description",
        " ID , TITLE , Text ",
    ],
)
def test_usual_column_names_are_recognised(header, saved):
    assert brief(saved(f"{header}\n{as_csv(ROWS)}")) == ROWS


@every_format
def test_other_names_are_mapped_and_a_mistaken_one_is_told(ending, tmp_path):
    path = write(tmp_path / f"t.{ending}", ["Nr.", "Betreff", "Inhalt"], ROWS)
    assert brief(read(path, columns={"id": "nr", "title": "Betreff", "text": "inhalt"})) == ROWS
    with pytest.raises(UserError, match=r"'Inhalt'.*--text-column"):
        read(path)
    with pytest.raises(UserError, match="Did you mean 'Inhalt'"):
        read(path, columns={"text": "Inhlat"})


def test_a_mapped_column_serves_no_second_field(saved):
    assert brief(saved("summary,answer\na,b\n", columns={"text": "answer"})) == [("1", "a", "b")]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", ["", "Tickets, May 2024\r\n\r\n", "sep=;\r\n", "Description\r\n"])
def test_excels_csv_is_as_the_clean_file(delimiter, above, saved):
    rows = [["ID", "Title", "Text", ""], [""] * 4, [*ROWS[0], ""], [], [*ROWS[1], ""], [""] * 4]
    assert brief(saved(f"\ufeff{above}{as_csv(rows, delimiter=delimiter)}")) == ROWS


def test_a_cell_with_a_usual_word_is_not_taken_for_the_header(saved):
    with pytest.raises(UserError, match=r"line 1: .*'kind', 'words'"):
        saved(",kind,words\n0,question,hello\n1,comment,there\n")


def test_one_column_keeps_its_commas(saved):
    assert brief(saved("text\nyes, and no\nfine\n"), "text") == [("yes, and no",), ("fine",)]


def test_joined_files_may_repeat_the_header(saved):
    assert brief(saved("".join(f"\ufeff{as_csv([HEADER, row])}" for row in ROWS))) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "mac-roman"])
def test_a_legacy_encoding_names_the_option_that_mends_it(encoding, saved):
    content = as_csv([HEADER, *ROWS]).encode(encoding)
    with pytest.raises(UserError, match=r"t\.csv.* not utf-8 .*--encoding"):
        saved(content)
    assert brief(saved(content, encoding=encoding)) == ROWS


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2,b,one, two", "more cells than columns"),
        ("Total: 2", "only one cell"),
        ('2,b,"never closed', "a quotation mark is out of place"),
        ('2,b,"first line\nsaid "no" there\nlast line"', "a quotation mark is out of place"),
    ],
)
def test_a_broken_row_costs_only_itself(row, reason, saved):
    items = saved(f'id,title,text\n1,a,"two\nlines"\n{row}\n3,c,fine\n4,d,"fine, too"\n')
    assert brief(items, "id") == [("1",), reason, ("3",), ("4",)]
    assert items[1].place.endswith("t.csv, line 4")


def test_quotes_that_never_close_are_refused_not_read_over_and_over(saved):
    with pytest.raises(UserError, match="too many quotation marks"):
        saved("id,title,text\n" + 'x",y,"z\n' * 300)


def test_tsv_without_quoting_keeps_its_quotation_marks(saved):
    items = saved('id\ttext\n1\t"No" he said\n2\t"open\n3\tend\n', "t.tsv")
    assert brief(items, "text") == [('"No" he said',), ('"open',), ("end",)]


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_an_overlong_cell_is_skipped(ending, tmp_path, monkeypatch):
    for module in (cells, delimited):
        monkeypatch.setattr(module, "MAX_TEXT_CHARACTERS", 50)
    path = write(tmp_path / f"t.{ending}", ["id", "text"], [("1", "x" * 51), ("2", "ok")])
    assert brief(read(path), "id") == ["a cell is over the limit of 10,000,000 characters", ("2",)]


def test_two_columns_of_one_name_are_refused(saved):
    with pytest.raises(UserError, match="two columns are called 'text'"):
        saved("id,text,text\n1,a,b\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [("t.csv", ""), ("t.csv", "id,text\n"), ("t.jsonl", "\n"), ("t.json", '{"tickets": []}')],
)
def test_an_empty_table_has_no_messages(name, content, saved):
    assert saved(content, name) == []


@pytest.mark.parametrize("name", ["t.jsonl", "t.json"])
def test_json_lines_skips_a_broken_line_and_keeps_numbers_as_written(name, saved):
    lines = [
        '{"id": 1.50, "text": "a"},',
        '{"id": 2, "te',
        "",
        "[1]",
        '{"id": 3, "Body": "\\ud83d"}',
    ]
    items = saved("\n".join([*lines, '{"id": 4, "text": {"x": 1}}', '{"x": 1}']), name)
    assert brief(items, "id text") == [
        *[("1.50", "a"), "not a JSON object", "not a JSON object", ("3", "?")],
        *["a cell is not text", "no id, title or text"],
    ]
    assert items[1].place.endswith("line 2")


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "pages",
    [
        lambda records: [{"tickets": records, "users": [{"name": "a"}], "next_page": None}],
        lambda records: [{"message": "ok", "data": {"items": records}}],
        lambda records: [{"anything": records}],
        lambda records: [records[:1], records[1:]],
        lambda records: [{"result": [record]} for record in records],
        lambda records: [record | {"labels": [{"description": "bug"}]} for record in records],
    ],
)
def test_json_records_are_found_wherever_an_api_puts_them(pages, indent, saved):
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    content = "\n".join(json.dumps(page, indent=indent) for page in pages(records))
    assert brief(saved(content, "t.json")) == ROWS


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("t.json", '[\n{"text": "a"},\n{"text": b}\n]', "line 3: this is not JSON"),
        ("t.json", '[{"text": "a"}', "not JSON"),
        ("t.json", '[{"text": "a', "not JSON"),
        ("t.json", "[" * 5000, "Nested too deeply"),
        ("t.json", '{"a": [{"text": "x"}], "b": [{"text": "y"}]}', "several lists"),
        ("t.jsonl", '[{"text": "a"}]', "--format"),
        ("t.parquet", "id,text\n", "not Parquet"),
        ("t.xlsx", "id,text\n", "not an XLSX workbook"),
    ],
    ids=lambda value: value[:25],
)
def test_a_broken_file_is_named_with_its_cause(name, content, told, saved):
    with pytest.raises(UserError, match=f"{name}.*{told}"):
        saved(content, name)


def test_an_inner_key_is_mapped_with_dots(saved):
    items = saved('{"post": {"words": "hi"}}', "t.jsonl", columns={"text": "post.words"})
    assert brief(items, "text") == [("hi",)]


@every_format
def test_a_reddit_dump_goes_to_reddits_reader_unless_columns_are_mapped(ending, tmp_path):
    header = ["id", "title", "selftext", "body", "parent_id", "link_id"]
    rows = [("p", "A &amp; B", "Story", None, None, None), ("c", None, None, "Ha", "t3_p", "t3_p")]
    path = write(tmp_path / f"t.{ending}", header, rows)
    assert brief(read(path), "title text parent_id") == [("A & B", "Story", None), ("", "Ha", "p")]
    assert read(path, columns={"text": "body"})[1].parent_id == "t3_p"


CELLS = st.text("ab7 ,;|\t\"'\n\\é[]{}", min_size=1, max_size=12).map(lambda s: f"{s}.".strip())


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(ENDINGS))
def test_any_id_and_title_come_back(tmp_path_factory, rows, ending):
    path = tmp_path_factory.getbasetemp() / f"any.{ending}"
    items = read(write(path, HEADER, [(*row, "x") for row in rows]))
    assert brief(items, "id title") == [(name, " ".join(title.split())) for name, title in rows]


@given(st.lists(CELLS, max_size=5), st.integers(1, 40))
def test_json_is_the_same_through_a_window_of_any_size(tmp_path_factory, ids, size):
    path = write(tmp_path_factory.getbasetemp() / "w.json", HEADER, [(t, "", "x") for t in ids])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_document, "_PIECE_CHARACTERS", size)
        assert [message.id for message in read(path)] == ids


@given(st.text('a1,;\t"\n{}[]: ', max_size=30), st.sampled_from(["csv", "json", "jsonl"]))
def test_noise_gives_messages_or_a_one_line_error(tmp_path_factory, noise, ending):
    path = tmp_path_factory.getbasetemp() / f"noise.{ending}"
    path.write_text({"csv": "id,text\n", "json": '[{"text":', "jsonl": '{"text":'}[ending] + noise)
    try:
        assert all(brief(read(path), "id"))
    except UserError as error:
        assert str(error).startswith(str(path))


def test_parquet_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    monkeypatch.setattr(limits, "MAX_EXPANSION", 2)
    with pytest.raises(UserError, match="unpacks to over"):
        read(write(tmp_path / "t.parquet", ["text"], [("x" * 100_000,)]))
