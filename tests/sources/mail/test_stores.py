"""Whole mail stores: what is left out of them, and what they may unpack to."""

import gzip
import mailbox
import os
import signal
import subprocess
import sys
from datetime import UTC, datetime

import msgforge
import pytest
from mutants import zipped

import implicit_summ
from implicit_summ import UserError
from implicit_summ.core.extras import Extra
from implicit_summ.datasets.source import SourceDataset
from implicit_summ.sources.files import limits
from implicit_summ.sources.files.scratch import scratch_folder

SEPARATOR = "From - Mon Mar 04 09:00:00 2024\n"


def mail(text, header="X-None: 1"):
    return f"{header}\nFrom: ann@example.com\nSubject: Plan\n\n{text}\n"


def box(*mails):
    return "".join(f"{SEPARATOR}{each}\n" for each in mails)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def texts(path, **source):
    return [message.text for message in implicit_summ.read(path, **source)]


def emlx(text, flags):
    plist = f"<plist><dict><key>flags</key>\n<integer>{flags}</integer></dict></plist>"
    return f"{len(mail(text).encode())}   \n{mail(text)}{plist}"


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("X-Gmail-Labels: Opened,Trash", "deleted"),
        ("X-Gmail-Labels: Bin", "deleted"),
        ("X-Gmail-Labels: [Imap]/Drafts", "drafts"),
        ("X-Gmail-Labels: =?UTF-8?Q?Wichtig,Entw=C3=BCrfe?=", "drafts"),
        ("X-Gmail-Labels: 迷惑メール,未読", "spam"),
        ("X-Mozilla-Status: 0009", "deleted"),
        ("X-Mozilla-Status2: 00200000", "deleted"),
        ("X-Evolution: 00000001-0090", "spam"),
        ("X-Status: AD", "deleted"),
        ("X-Status: T", "drafts"),
        ("X-Unsent: 1", "drafts"),
        ("X-Keywords: $Junk", "spam"),
    ],
)
def test_a_marked_mail_is_left_out_unless_it_is_asked_for(header, kind, tmp_path, caplog):
    path = write(tmp_path, {"a.mbox": box(mail("Kept."), mail("Marked.", header))}) / "a.mbox"
    assert texts(path) == ["Kept."]
    assert caplog.messages == [f"Left out mail ({kind}: 1). --include {kind} keeps it."]
    assert texts(path, include=[kind]) == ["Kept.", "Marked."]


@pytest.mark.parametrize(
    "header",
    [
        "X-Gmail-Labels: Inbox,Contracts/Drafts,Spam filter project",
        "X-Mozilla-Status: 0013",
        "X-Status: Delivered",
        "Status: RO",
        "X-Keywords: $NotJunk nonjunk",
    ],
)
def test_other_marks_leave_nothing_out(header, tmp_path):
    assert texts(write(tmp_path, {"a.mbox": box(mail("Kept.", header))})) == ["Kept."]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Trash", "deleted"),
        ("Trash.sbd/Old project", "deleted"),
        ("[Gmail].sbd/Papierkorb-1", "deleted"),
        ("Deleted Messages.mbox/mbox", "deleted"),
        ("lee-a/deleted_items/1.", "deleted"),
        ("E\u0301le\u0301ments supprime\u0301s/a.eml", "deleted"),
        ("Junk E-mail.mbox", "spam"),
        (".INBOX.Spam/cur/1:2,S", "spam"),
        (".Entw&APw-rfe/cur/1:2,", "drafts"),
        ("cur/1.host:2,ST", "deleted"),
        ("cur/1.host;2,D", "drafts"),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_or_a_file_name_marks_mail(name, kind, packed, tmp_path):
    files = {name: box(mail("Marked.")), "Inbox": box(mail("Kept."))}
    path = write(tmp_path, {"a.zip": zipped(files)} if packed else files)
    assert texts(path) == ["Kept."]
    assert sorted(texts(path, include=[kind])) == ["Kept.", "Marked."]


def test_maildir_flags_are_those_of_the_standard_library(tmp_path):
    store = mailbox.Maildir(tmp_path / "mail")
    for flags in ("", "S", "RS", "ST", "D", "F"):
        message = mailbox.MaildirMessage(mail(f"Flags {flags}."))
        message.set_subdir("cur")
        message.set_flags(flags)
        store.add(message)
    assert sorted(texts(tmp_path)) == ["Flags .", "Flags F.", "Flags RS.", "Flags S."]


def test_what_the_user_names_is_read(tmp_path):
    files = {
        "Spam.mbox": box(mail("Spam.", "X-Gmail-Labels: Spam")),
        ".Trash/cur/1:2,ST": mail("Deleted."),
        "note.eml": mail("Draft.", "X-Unsent: 1"),
        "drafts/notes.txt": "No mail.",
    }
    write(tmp_path, files)
    assert texts(tmp_path) == ["No mail."]
    named = [tmp_path / name for name in ("Spam.mbox", ".Trash", ".Trash/cur", "note.eml")]
    assert texts(named) == ["Spam.", "Deleted.", "Deleted.", "Draft."]


def test_an_unsent_outlook_message_is_a_draft(tmp_path):
    msgforge.Message(subject="A", text_body="Draft.").save(tmp_path / "a.msg")
    sent = datetime(2024, 3, 4, 9, tzinfo=UTC)
    people = {"sender": ("ann@example.com", "Lee, Ann"), "cc": ["cy@example.com"]}
    msgforge.Message("B", "", "Sent.", ["bo@example.com"], **people, sent=sent).save(
        tmp_path / "b.msg"
    )
    [found] = implicit_summ.read(tmp_path)
    assert (found.text, found.date) == ("Sent.", "2024-03-04T09:00:00+00:00")
    assert (found.author, found.author_name) == ("ann@example.com", "Ann Lee")
    assert (found.to, found.cc) == (("bo@example.com",), ("cy@example.com",))


def test_apple_mails_library(tmp_path):
    inbox = "V10/INBOX.mbox/id/Data"
    files = {
        f"{inbox}/Messages/1.emlx": emlx("Größe.", 8590195713),
        f"{inbox}/Messages/1a.emlx": emlx("Copied.", 1).replace("\n", "\r\n"),
        f"{inbox}/Messages/2.emlx": emlx("Deleted.", 0b11),
        f"{inbox}/Messages/3.partial.emlx": emlx("Draft.", 1 << 6),
        f"{inbox}/Messages/4.emlx": emlx("Junk.", 1 << 24),
        f"{inbox}/Attachments/3/2/list.csv": "text\nAn attachment.",
        "V10/MailData/notes.txt": "A setting.",
    }
    assert texts(write(tmp_path, files)) == ["Größe.", "Copied."]


@pytest.mark.parametrize(
    "files",
    [
        {
            "Mail/Local Folders/Inbox": box(mail("Kept.")),
            "prefs.js": "",
            "pkcs11.txt": "library=",
            "addons.json": '{"addons": [{"description": "An add-on."}]}',
        },
        {
            "Takeout/E-Mail/Alle.mbox": box(mail("Kept.")),
            "Takeout/E-Mail/Einstellungen/Abwesend.json": '{"subject": "Away", "body": "Away."}',
        },
    ],
    ids=["thunderbird", "takeout"],
)
def test_a_stores_settings_are_no_messages(files, tmp_path):
    assert texts(write(tmp_path, {"a.zip": zipped(files)}), strict=True) == ["Kept."]


def test_a_table_of_something_else_among_others_is_passed_over(tmp_path, caplog):
    write(tmp_path, {"a.json": '{"version": 2}', "b.csv": "text\nKept.", "c.csv": "id,age\n1,2"})
    assert texts(tmp_path) == ["Kept."]
    assert "a.json" in caplog.text and "c.csv" in caplog.text
    with pytest.raises(UserError, match="no column"):
        texts(tmp_path, strict=True)
    with pytest.raises(UserError, match="no column"):
        texts([tmp_path / "b.csv", tmp_path / "c.csv"])
    with pytest.raises(UserError, match="no column 'Note'"):
        texts(tmp_path, columns={"text": "Note"})


@pytest.mark.parametrize(
    ("content", "told"), [(b"text\nCaf\xe9", "--encoding"), (b"text,text\na,b", "two columns")]
)
def test_a_table_of_messages_that_cannot_be_read_still_stops_the_run(content, told, tmp_path):
    with pytest.raises(UserError, match=told):
        texts(write(tmp_path, {"a.csv": "text\nKept.", "b.csv": content}))


def test_a_table_that_lacks_only_a_named_column_is_not_passed_over(tmp_path):
    write(tmp_path, {"a.csv": "text,by\nKept.,ann", "b.json": "{}", "c.csv": "text\nWanted."})
    with pytest.raises(UserError, match=r"c\.csv.*no column 'by'"):
        texts(tmp_path, columns={"author": "by"})


def test_a_data_file_names_the_extra_that_it_needs(tmp_path, monkeypatch):
    monkeypatch.setattr(Extra, "present", False)
    with pytest.raises(UserError, match="pip install 'libpff-python"):
        texts(write(tmp_path, {"a.pst": b"!BDN"}))


BLANKS = gzip.compress(b"text\nRead.\n" + b"\n" * 600_000)


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv.gz": gzip.compress(b"text\nRead.\n" + b"\n" * 2_000_000)},
        {"a.zip": zipped({f"{number}.csv.gz": BLANKS for number in range(2)})},
        {"a.zip": zipped({f"{n}.zip": zipped({"a.csv": gzip.decompress(BLANKS)}) for n in "12"})},
    ],
    ids=["gzip", "zip of gzips", "zip of zips"],
)
def test_one_allowance_refuses_an_input_before_any_of_it_is_read(files, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1_000_000)
    with pytest.raises(UserError, match="200 times its size"):
        next(implicit_summ.read(write(tmp_path, files)))


def test_the_files_of_a_folder_share_an_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1_000_000)
    padded = gzip.compress(box(mail("Read." + " " * 600_000)).encode())
    assert texts(write(tmp_path, {"a.mbox.gz": padded})) == ["Read."]
    with pytest.raises(UserError, match=r"b\.mbox\.gz unpacks"):
        texts(write(tmp_path, {"b.mbox.gz": padded}))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_removes_what_was_unpacked(number, tmp_path):
    write(tmp_path, {"a.zip": zipped({"a.mbox": box(mail("One."), mail("Two."))})})
    (scratch := tmp_path / "scratch").mkdir()
    program = (
        "import os, signal, sys, implicit_summ\n"
        f"signal.signal({int(number)}, signal.SIG_DFL)\n"
        "for _ in implicit_summ.read(sys.argv[1]):\n"
        "    print(len(os.listdir(os.environ['TMPDIR'])), flush=True)\n"
        f"    signal.raise_signal({int(number)})"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "a.zip"],
        env=os.environ | {"TMPDIR": str(scratch)},
        capture_output=True,
    )
    assert (done.returncode, done.stdout, list(scratch.iterdir())) == (-number, b"1\n", [])


def test_a_programs_own_handlers_stay():
    def handler(*_):
        raise SystemExit

    before = signal.signal(signal.SIGTERM, handler), signal.getsignal(signal.SIGHUP)
    try:
        with scratch_folder() as folder:
            assert signal.getsignal(signal.SIGTERM) is handler
            assert folder.stat().st_mode & 0o777 == 0o700
        assert signal.getsignal(signal.SIGHUP) is before[1]
    finally:
        signal.signal(signal.SIGTERM, before[0])


def test_a_period_keeps_the_links_within_it_and_counts_the_undated(tmp_path, caplog):
    asked = "Could you send the plans for the new wing to the builder?"
    quote = (
        f"Sent.\n\n-----Original Message-----\nFrom: Ann\nSent: Monday\nSubject: Plan\n\n{asked}"
    )
    mails = [
        mail("Early.", "Date: 3 Mar 2024 23:30 +0000"),
        mail(asked, "Date: 3 Mar 2024 23:30 -0100"),
        mail(quote, "Date: 5 Mar 2024 23:59 +0000"),
        mail("Late.", "Date: 6 Mar 2024 00:00 +0000"),
        mail("Undated."),
    ]
    path = write(tmp_path, {"a.mbox": box(*mails)}) / "a.mbox"
    found = implicit_summ.read(path, since="2024-03-04", until="2024-03-05")
    assert [(each.id, each.parent_id) for each in found] == [("2", None), ("3", "2")]
    assert "Left out 1 messages with no date" in caplog.text


@pytest.mark.parametrize(("include", "count"), [([], 1), (["private"], 2)])
def test_training_gets_private_notes_only_when_asked(include, count, tmp_path):
    write(tmp_path, {"a.csv": "ticket_id,public,text\n1,true,A refund.\n1,false,A fraudster."})
    dataset = SourceDataset(path=str(tmp_path), source={"path": ["a.csv"], "include": include})
    assert [each.text for each in dataset.load()] == ["A refund.", "A fraudster."][:count]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Café, €5."),
        ("a.txt", "title\ttext\nA\tCafé, €5."),
        ("a.eml", mail("Café, €5.", "Content-Type: text/plain; charset=latin1")),
    ],
)
def test_a_byte_order_mark_counts_for_more_than_a_label(encoding, name, content, tmp_path):
    path = write(tmp_path, {name: content.encode(encoding)}) / name
    assert texts(path, encoding="cp1252") == ["Café, €5."]
