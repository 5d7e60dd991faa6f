"""Mail in each of its containers. Every message here is made up."""

import base64
import gzip
import lzma
import mailbox
import tarfile
import zipfile
from email.message import EmailMessage

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

import implicit_summ
from implicit_summ import UserError
from implicit_summ.core.message import Labels, Message, Unreadable
from implicit_summ.sources.files import limits
from implicit_summ.sources.mail import mbox
from implicit_summ.sources.mail.message import parse_mail

SEPARATOR = b"From ann@example.com Mon Jan  6 07:18:00 2025\n"
FIRST = (
    b"From: Ann Lee <Ann@Example.com>\nDate: Mon, 06 Jan 2025 07:18:00 +0100\n"
    b"Subject: =?utf-8?q?Caf=C3=A9?=\n opens\nMessage-ID: <1@x>\n\nIt opens at nine.\n"
)
SECOND = (
    b"From: bo@example.com\nSubject: Re: opens\nMessage-ID: <2@x>\nIn-Reply-To: <1@x>\n"
    b"References: <0@x>\n <1@x>\n\nGood.\n\nOn Mon, 6 Jan 2025, Ann wrote:\n> It opens at nine.\n"
)
BOX = SEPARATOR + FIRST + b"\n" + SEPARATOR + SECOND
EXPECTED = [
    ("<1@x>", None, "ann@example.com", "Café opens", "It opens at nine."),
    ("<2@x>", "<1@x>", "bo@example.com", "Re: opens", "Good."),
]


def read(path, **source):
    messages = implicit_summ.read(path, **source)
    return [(m.id, m.parent_id, m.author, m.title, m.text) for m in messages]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def parse(raw, encoding="utf-8"):
    return parse_mail(raw, "id", "place", encoding)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.mbox", BOX),
        ("Inbox", BOX),
        ("2025-January.txt", BOX),
        ("lee-a.sent_items", BOX),
        ("windows.mbox", b"\xef\xbb\xbf" + BOX.replace(b"\n", b"\r\n")),
        ("blank-first.mbox", b"\n\n" + BOX),
        ("iso-dates.mbox", BOX.replace(b"Mon Jan  6 07:18:00 2025", b"2025-01-06 07:18:00")),
        ("a.txt.gz", gzip.compress(BOX)),
        ("a.mbox.xz", lzma.compress(BOX)),
        ("a.mbox.zst", zstandard.compress(BOX[:99]) + zstandard.compress(BOX[99:])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mailbox_under_any_name_and_packing(name, content, tmp_path):
    assert read(write(tmp_path, {name: content}) / name) == EXPECTED


@pytest.mark.parametrize(
    "files",
    [
        {"a.eml": FIRST, "b.EML": SECOND, ".DS_Store": b"\0", "photo.png": b"\x89PNG"},
        {"lee-a/inbox/1.": FIRST, "lee-a/sent/1.": SECOND, "LICENSE": b"Terms."},
        {".Old/cur/1:2,S": FIRST, "cur/2.host:2,": SECOND, "tmp/3": FIRST, "dovecot.txt": b"x"},
    ],
    ids=["eml", "enron", "maildir"],
)
@pytest.mark.parametrize("packing", ["", "zip", "tar.xz"])
def test_folders_of_mail_also_in_archives(files, packing, tmp_path):
    path = folder = write(tmp_path / "mail", files)
    if packing == "zip":
        with zipfile.ZipFile(path := tmp_path / "mail.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    elif packing:
        with tarfile.open(path := tmp_path / "mail.tar.xz", "w:xz") as archive:
            archive.add(folder, "mail")
    assert read(path) == EXPECTED


def test_an_outlook_message(tmp_path):
    import msgforge

    mail = msgforge.Message(
        subject="Größe", html_body="<p>Nine o'clock.</p>", to=["a@example.com"], sent=True
    )
    mail.save(tmp_path / "a.msg")
    (tmp_path / "b.msg").write_bytes(b"not one")
    assert [(title, text) for *_, title, text in read(tmp_path)] == [("Größe", "Nine o'clock.")]
    with pytest.raises(UserError, match=r"b\.msg: not an Outlook message"):
        read(tmp_path, strict=True)


def test_headers_give_the_date_and_the_ancestors():
    assert parse(FIRST).date == "2025-01-06T07:18:00+01:00"
    assert parse(SECOND).ancestor_ids == ("<0@x>", "<1@x>")
    assert parse(SECOND).quoted == "It opens at nine."


@pytest.mark.parametrize(
    ("sender", "author"),
    [
        ('"Lee, Ann (Legal)" <ann@example.com>', "ann@example.com"),
        ("ann@example.com (Ann Lee)", "ann@example.com"),
        ("ann at example.com (Ann Lee)", "ann@example.com"),
        ("@nn @end|ng |rom ex@mp|e@com (Ann Lee)", "Ann Lee"),
        ("Ann Lee", "Ann Lee"),
    ],
)
def test_the_author(sender, author):
    assert parse(f"From: {sender}\n\nx".encode()).author == author


@given(
    st.lists(st.lists(st.sampled_from(["From here on", "To: x", "", "word"])), min_size=1),
    st.integers(60, 700),
)
def test_mails_split_as_the_standard_library_wrote_them(tmp_path_factory, bodies, chunk):
    path = tmp_path_factory.mktemp("box") / "a.mbox"
    box = mailbox.mbox(path)
    for number, lines in enumerate(bodies):
        box.add(f"Subject: {number}\n\n" + "\n".join(["start", *lines, "end"]))
    box.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mbox, "_CHUNK_BYTES", chunk)
        found = list(mbox._mails(mbox.Location(path, "a")))
    assert [raw.strip() for _, raw in found] == [
        mail.as_bytes().strip() for mail in mailbox.mbox(path)
    ]
    lines = path.read_bytes().split(b"\n")
    assert [n for n, _ in found] == [n for n, x in enumerate(lines, 1) if x.startswith(b"From ")]


@pytest.mark.parametrize(
    "lines",
    [
        b"From\nSubject: b\n",
        b"From ann \n>Date: b\n",
        b"From Oslo\nTo: Rome\n",
        b"From 9:00 to 10:30 on 3 May 2024.\nAgenda: a\n",
    ],
)
def test_a_line_that_only_looks_like_a_separator_starts_no_mail(lines, tmp_path):
    assert len(read(write(tmp_path, {"a.mbox": SEPARATOR + FIRST + lines}))) == 1


def test_prose_that_starts_with_from_stays_in_its_mail(tmp_path):
    content = SEPARATOR + b"Subject: a\n\nOne.\n\nFrom now on:\nNote: two.\n>From me.\n"
    [(*_, text)] = read(write(tmp_path, {"a.mbox": content}))
    assert text == "One.\n\nFrom now on:\nNote: two.\nFrom me."


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "Grüße “da”"),
        ("windows-874", "cp874", "สวัสดี"),
        ("koi8-r", "koi8-r", "Привет"),
        ("iso-2022-jp", "iso-2022-jp", "会議"),
        ("ks_c_5601-1987", "cp949", "회의"),
        ("us-ascii", "utf-8", "café"),
        ("unknown-8bit", "utf-8", "café"),
        ("x-none", "utf-8", "café"),
        ("hex", "utf-8", "café"),
    ],
)
def test_character_sets_in_headers_and_bodies(label, codec, text):
    encoded = base64.b64encode(text.encode(codec)).decode()
    head = f"Subject: =?{label}?b?{encoded}?=\nContent-Type: text/plain; charset={label}\n\n"
    message = parse(head.encode() + text.encode(codec))
    assert (message.title, message.text) == (text, text)


def test_unlabelled_legacy_bytes_are_read_with_a_warning_that_names_the_option(tmp_path, caplog):
    old = b"Subject: caf\xe9\nContent-Type: text/plain; charset=unknown-8bit\n\nna\xefve\n\n"
    path = write(tmp_path, {"a.mbox": SEPARATOR + old + BOX})
    assert read(path)[1:] == EXPECTED
    assert "--encoding" in caplog.text
    assert read(path, encoding="cp1252")[0][3:] == ("café", "naïve")


def test_the_body_is_the_plain_part_or_else_the_html_and_never_an_attachment():
    both, html = EmailMessage(), EmailMessage()
    both.set_content("Plain.")
    both.add_alternative("<p>Rich.</p>", subtype="html")
    html.set_content("<div>Rich &amp; new.<blockquote>Old.</blockquote></div>", subtype="html")
    for mail in (both, html):
        mail.add_attachment("Attached.", filename="a.txt")
    assert [parse(mail.as_bytes()).text for mail in (both, html)] == ["Plain.", "Rich & new."]


def test_flowed_lines_are_joined():
    head = b"Content-Type: text/plain; format=flowed; delsp=yes\n\n"
    assert parse(head + b"A long  \nli \nne.\n-- \nAnn").text == "A long line."


@pytest.mark.parametrize(
    ("header", "automatic"),
    [
        ("Auto-Submitted: auto-replied", True),
        ("Auto-Submitted: no", False),
        ("From: No-Reply@example.com", True),
        ("From: noreen@example.com", False),
        ("Precedence: bulk", True),
        ("Precedence: bulk\nList-Post: <mailto:a@example.com>", False),
    ],
)
def test_automatic_mail_is_marked(header, automatic):
    assert parse(f"{header}\n\nx".encode()).automatic is automatic


def nested(depth):
    heads = [f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth)]
    return "".join([*heads, "\nDeep.\n"]).encode()


def test_a_broken_mail_is_named_and_skipped_or_with_strict_stops(tmp_path, caplog):
    assert parse(nested(limits.MAX_MIME_DEPTH)).text == "Deep."
    content = SEPARATOR + FIRST + SEPARATOR + nested(5000) + SEPARATOR + SECOND
    path = write(tmp_path, {"a.mbox": content})
    assert read(path) == EXPECTED
    assert "a.mbox, line 9: the mail nests more than 50" in caplog.text
    with pytest.raises(UserError, match=r"line 9.*--strict"):
        read(path, strict=True)


def test_a_mail_past_the_size_limit_is_skipped(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("implicit_summ.sources.mail.message.MAX_MESSAGE_BYTES", 1000)
    path = write(tmp_path, {"a.mbox": SEPARATOR + FIRST + b"x" * 2000 + b"\n" + BOX})
    assert read(path) == EXPECTED
    assert "over the limit" in caplog.text


@given(st.lists(st.sampled_from([*(BOX + nested(2)).splitlines(True), b"\xff", b"=?a?b?=?="])))
def test_no_jumble_of_lines_crashes_the_parser(lines):
    assert isinstance(parse(b"".join(lines)), Message | Unreadable)


@pytest.mark.parametrize("name", ["a.mbox.gz", "a.mbox.xz", "a.mbox.zst", "a.zip"])
def test_a_cut_or_overblown_archive_is_refused(name, tmp_path, monkeypatch):
    path, content = tmp_path / name, BOX + b"x" * 3_000_000
    if name == "a.zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.mbox", content)
    else:
        packers = {".gz": gzip, ".xz": lzma, ".zst": zstandard}
        path.write_bytes(packers[path.suffix].compress(content))
    with monkeypatch.context() as patch, pytest.raises(UserError, match="200 times its size"):
        patch.setattr(limits, "FREE_EXPANSION_BYTES", 1000)
        read(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(UserError, match="damaged"):
        read(path)


def test_an_archives_names_cannot_leave_its_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(f"../..{tmp_path}/out.mbox", BOX)
    assert read(tmp_path / "a.zip") == EXPECTED
    assert not (tmp_path / "out.mbox").exists()


def test_aeslc_keeps_its_split_and_annotations(tmp_path):
    files = {
        "dev/lee_1.subject": b"Body.\n\n@subject\nOwn\n\n@ann0\none\n\n@ann1\ntwo",
        "a.txt": b"x",
    }
    [message] = implicit_summ.read(write(tmp_path, files), format="aeslc")
    assert message == Message("lee_1", "Body.", "Own", labels=Labels("dev", ("one", "two")))


@pytest.mark.parametrize(
    ("name", "told"), [("a.mbox", "not an mbox"), ("a.olm", "no reader knows the ending")]
)
def test_a_file_of_another_kind_is_told(name, told, tmp_path):
    with pytest.raises(UserError, match=told):
        read(write(tmp_path, {name: b"Some notes.\n"}) / name)


def test_a_mail_with_no_headers_is_skipped_and_not_joined_to_the_one_before(tmp_path, caplog):
    content = SEPARATOR + FIRST + SEPARATOR + b"\nOnly a body.\n" + SEPARATOR + SECOND
    assert read(write(tmp_path, {"a.mbox": content})) == EXPECTED
    assert "line 9: not a mail" in caplog.text


def test_an_address_before_the_id_is_not_the_parent():
    header = b'In-Reply-To: Message from Joe <joe@example.com> of "1 Jan 2001" <1@x>\n\nx'
    assert parse(header).parent_id == "<1@x>"


def test_files_beside_a_maildirs_folders_are_read(tmp_path):
    assert read(write(tmp_path, {"a.mbox": SEPARATOR + FIRST, "cur/2": SECOND})) == EXPECTED


def test_a_given_format_passes_over_a_folders_other_files(tmp_path):
    files = {"a/mbox": BOX, "a/table_of_contents": b"\0", "meta.json": b'{"version": 2}'}
    assert read(write(tmp_path, files), format="mbox") == EXPECTED


def test_a_table_with_no_ending_is_told_by_its_columns(tmp_path):
    path = write(tmp_path, {"export": b"id,title,text\n1,A,x\n"}) / "export"
    assert read(path) == [("1", None, None, "A", "x")]


def test_a_file_name_that_is_not_text_still_gives_an_id(tmp_path):
    assert mbox.Location(tmp_path, "caf\udce9.txt").name == "caf\\xe9.txt"
