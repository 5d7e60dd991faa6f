"""A digest and summaries with a writer, in every output. The writer says what it is told to."""

import csv
import json
from dataclasses import dataclass, field

import pytest
from click.testing import CliRunner
from talks import talk, ticket

import implicit_summ
from implicit_summ import UserError, digest, write_digest
from implicit_summ.cli.main import main
from implicit_summ.summaries.written import writing
from implicit_summ.summaries.written.writer import Passage

pytestmark = pytest.mark.usefixtures("checked_by_a_stand_in")

EXPORT = ticket(
    "Jo Marsh: I cannot export my orders since the update.",
    "Eve Holm: Could you send us the log from the settings page?",
    title="Export",
)
PROBLEM, ASKED = "Jo cannot export orders since the update.", "Eve asks Jo to send the log."
INVENTED = "Eve refunded 500 euros to Karl."


@dataclass
class Told:
    said: list[str]
    name: str = "parrot"
    seen: list = field(default_factory=list)

    def passages(self, briefs, words):
        self.seen += briefs
        return iter([[Passage(self.said)] * bool(self.said)] * len(briefs))


def record(*drafts, **options):
    return digest(EXPORT, writer=Told(list(drafts)), **options).records()[0]


def test_each_sentence_has_its_messages_and_the_rest_is_the_digests_own():
    plain, written = digest(EXPORT).records()[0], record(f"{PROBLEM} {INVENTED} {ASKED}")
    assert written["summary"] == f"{PROBLEM} {ASKED}"
    assert written["written"] == [
        {"text": PROBLEM, "messages": ["m0"]},
        {"text": ASKED, "messages": ["m1"]},
    ]
    assert (written["written_by"], written["dropped_sentences"]) == ("a model (parrot)", 1)
    assert "written" not in plain
    assert {key: written[key] for key in plain} == plain | {"summary": written["summary"]}


@pytest.mark.parametrize(
    ("drafts", "words", "why"),
    [
        ([INVENTED], None, writing.UNSUPPORTED),
        ([], None, writing.NO_DRAFT),
        ([PROBLEM], 5, writing.TOO_LONG),
    ],
)
def test_with_nothing_left_the_picked_points_stand_and_the_record_says_why(drafts, words, why):
    found = record(*drafts, words=words)
    assert found["summary"] == digest(EXPORT, words=words).records()[0]["summary"]
    assert (found["written"], found["written_by"], found["not_written"]) == ([], None, why)


def test_a_draft_that_loses_nothing_is_preferred():
    assert record(f"{PROBLEM} {INVENTED}", f"{PROBLEM} {ASKED}")["summary"] == f"{PROBLEM} {ASKED}"


def test_whole_sentences_fit_the_number_of_words():
    assert record(f"{PROBLEM} {ASKED}", words=10)["summary"] == PROBLEM


def test_a_note_stays_from_the_writer_even_when_the_digest_shows_it():
    note = ticket("jo: Hello.", ("eve: Jo has not paid for months.", {"private": True}))[1]
    writer = Told([PROBLEM])
    digest([EXPORT[0], note], writer=writer, include=["private"])
    assert [said.message for said in writer.seen[0].messages] == ["m0"]


def test_a_programs_mail_is_not_given_to_the_writer():
    writer = Told([PROBLEM])
    (thread,) = digest(talk("bot: Your code is 1234.", automatic=True), writer=writer)
    assert not writer.seen and not thread.record()["written"]


def test_every_file_marks_the_written_text(tmp_path):
    made = digest(EXPORT, writer=Told([f"{PROBLEM} {ASKED}"]))
    for ending in ("md", "html", "csv"):
        write_digest(made, tmp_path / f"digest.{ending}")
    markdown = (tmp_path / "digest.md").read_text()
    assert f"*Summary, written by a model:* {PROBLEM} \\[1\\] {ASKED} \\[2\\]" in markdown
    assert f"{ASKED}</a> <em>written by a model</em>" in (tmp_path / "digest.html").read_text()
    (row,) = csv.DictReader((tmp_path / "digest.csv").read_text("utf-8-sig").splitlines(True))
    assert (row["written_by"], row["written_from"]) == ("a model (parrot)", "1: m0\n2: m1")


def test_summarize_writes_of_a_thread_or_of_each_message():
    writer = Told([f"{PROBLEM} {ASKED}"])
    whole = implicit_summ.summarize(EXPORT, writer=writer)
    assert str(whole) == f"{PROBLEM} {ASKED} [written by a model]"
    assert implicit_summ.summarize(EXPORT, writer=writer, sentences=1).summary == PROBLEM
    first, _ = implicit_summ.summarize_messages(EXPORT, writer=Told([PROBLEM]))
    assert first.record()["written"] == [{"text": PROBLEM, "messages": ["m0"]}]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"language": "German"}, "--language is for a language model"),
        ({"writer": "jo:secret@localhost:1"}, "^The writer's address cannot hold a name"),
        ({"writer": "no-such-folder"}, "no saved model here"),
        ({"writer": Told([]), "ratio": 0.5}, "--ratio is for picked sentences"),
    ],
)
def test_a_mistake_is_named(options, told):
    with pytest.raises(UserError, match=told):
        implicit_summ.summarize("The lift is stuck.", **options)


def test_the_commands_mark_what_they_print(tmp_path, monkeypatch):
    from implicit_summ.summaries.written import opening

    monkeypatch.setattr(opening, "open_writer", lambda *_: Told([PROBLEM]))
    path = tmp_path / "one.jsonl"
    path.write_text(json.dumps({"id": "1", "author": "Jo", "text": EXPORT[0].text}))
    for command in ("digest", "summarize"):
        done = CliRunner().invoke(main, [command, str(path), "--writer", "any"])
        assert f"{PROBLEM} [written by a model]" in done.stdout
        done = CliRunner().invoke(main, [command, str(path), "--writer", "any", "--json"])
        assert json.loads(done.stdout)["written_by"] == "a model (parrot)"


def test_a_sentence_starts_with_a_capital_unless_it_starts_with_a_name():
    shown = record("since the update Jo cannot export orders.")["summary"]
    assert shown == "Since the update Jo cannot export orders."
    thread = ticket("Jo Marsh: npm cannot install the package since the update.", title="Install")
    (told,) = digest(thread, writer=Told(["npm cannot install the package."]))
    assert told.summary == "npm cannot install the package."
