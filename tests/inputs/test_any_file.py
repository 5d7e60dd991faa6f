"""Whatever a file holds, reading it gives sound results or a mistake that names it."""

import csv
import json
import random
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mutants import KEY, check_file, damaged, good_files, readers_of, tarred, zipped
from table_files import brief, read

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.evaluation.blind_ratings import read_votes
from implicit_summ.evaluation.blind_sheet import STEPS
from implicit_summ.evaluation.columns import Named
from implicit_summ.evaluation.references import read_entries
from implicit_summ.evaluation.systems import read_systems
from implicit_summ.sources.mail.mime import Mail
from implicit_summ.sources.reddit.post_ids import read_post_ids

WORD = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=8)
PHRASE = st.lists(WORD, min_size=1, max_size=20).map(" ".join)
CELL = st.text('ab ,;|\t"\n語', max_size=12).map(lambda text: f"x{text}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


@pytest.fixture(scope="module")
def files(folder):
    return good_files(folder)


def test_the_files_are_good_before_they_are_damaged(files, folder):
    for name, content in files.items():
        (folder / name).write_bytes(content)
        found = readers_of(name)[0](folder / name)
        assert found, name
        assert not isinstance(found, list) or Unreadable not in map(type, found), name


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_a_damaged_file_of_each_format(files, folder, seed):
    rng = random.Random(seed)
    for name, content in files.items():
        (folder / name).write_bytes(damaged(name, content, rng))
        check_file(folder / name)


@settings(max_examples=25)
@given(st.binary(max_size=200), st.integers(0, 60))
def test_any_bytes_after_the_start_of_each_format(files, folder, noise, kept):
    for name, content in files.items():
        (folder / name).write_bytes(content[:kept] + noise)
        check_file(folder / name)


@given(PHRASE, PHRASE, st.sampled_from(["8bit", "base64", "quoted-printable"]))
def test_a_mail_comes_back_as_the_standard_library_wrote_it(subject, body, transfer):
    written = EmailMessage()
    written["Subject"] = subject
    written.set_content(body, cte=transfer)
    written.add_attachment("Not this.", filename="note.txt")
    mail = Mail(written.as_bytes(), "utf-8")
    # The library's folding can lose a space between two encoded words.
    assert mail.header("subject").replace(" ", "") == subject.replace(" ", "")
    assert mail.content().text.strip() == body


@given(st.lists(st.sampled_from(["..", "", ".", "a"]), max_size=4), st.booleans())
def test_an_archives_file_is_found_under_any_name(folder, above, as_zip):
    path = folder / ("any.zip" if as_zip else "any.tar")
    path.write_bytes((zipped if as_zip else tarred)({"/".join([*above, "b.txt"]): b"Hi."}))
    inside = "/".join([str(path), *["a"] * above.count("a"), "b.txt"])
    assert brief(read(path), "id text") == [(inside, "Hi.")]


@given(
    st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t|"), st.booleans()
)
def test_outputs_and_references_come_back_in_order(folder, rows, delimiter, titled):
    path = folder / "run.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerows([["My run"]] * titled + [["id", "output", "reference"]])
        writer.writerows([number, *row] for number, row in enumerate(rows))
    (system,) = read_systems([str(path)], Named(), "utf-8")
    entries = read_entries(SourceParameters(path=str(path)), Named())
    assert system.ids == [entry.id for entry in entries] == list(map(str, range(len(rows))))
    assert system.outputs == [output for output, _ in rows]
    assert [entry.by_kind["references"] for entry in entries] == [[own] for _, own in rows]


@given(st.integers(0, 3), st.sampled_from(["{n}", " {n}.0", "{words}", "{n} = {words}"]))
def test_a_rating_is_turned_round_where_the_second_system_is_a(folder, step, form):
    rating = form.format(n=step + 1, words=STEPS[step].upper())
    path = folder / "rated.csv"
    path.write_text(f"pair,informativeness,fluency\np2,,{rating}\np1,,{rating}\n")
    assert read_votes(str(path), KEY, "utf-8")["fluency"] == {"p1": step, "p2": 3 - step}


@given(st.lists(st.text("abz019", min_size=1, max_size=7), min_size=1), st.integers(0, 3))
def test_post_ids_come_once_each_and_in_order(folder, ids, form):
    forms = (str, "t3_{}".format, "/r/a/comments/{}/b/".format, lambda id: json.dumps({"id": id}))
    (folder / "ids.txt").write_text("\n".join(map(forms[form], ids)))
    assert read_post_ids(str(folder / "ids.txt")) == list(dict.fromkeys(ids))
