"""A mail's text, wherever its program put it, and the people and programs behind it."""

import random
import struct
from base64 import b64decode, b64encode
from email.message import EmailMessage
from pathlib import Path
from types import SimpleNamespace

import compressed_rtf
import msgforge
import pytest
from asn1crypto import cms
from hypothesis import given, settings
from hypothesis import strategies as st
from mutants import damaged

import implicit_summ
from implicit_summ.config.source import SourceParameters
from implicit_summ.sources.files.location import Location
from implicit_summ.sources.mail import mapi, outlook, parts, pst
from implicit_summ.sources.mail.marks import NO_MARKS, LeftOut
from implicit_summ.sources.mail.message import parse_mail

RTF = (
    rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fswiss\fcharset0 Arial;}{\f1\fcharset204 Arial;}}"
    rb"\f0 Caf\'e9 {\f1 \'e4\'e0} \u-10179?\u-8704? "
    rb'{\field{\*\fldinst{HYPERLINK "https://example.com"}}{\fldrslt{here}}}.\par}'
)
RTF_TEXT = "Café да 😀 here."


def parse(raw):
    return parse_mail(raw if isinstance(raw, bytes) else raw.encode(), "id", "place", "utf-8")


def with_attachment(text, content, *kind, **options):
    mail = EmailMessage()
    mail["Subject"] = "Plan"
    mail.set_content(text)
    mail.add_attachment(content, *kind, **options)
    return mail


def tnef(*attributes):
    packed = (
        struct.pack("<BII", 1, name, len(value)) + value + b"cs" for name, value in attributes
    )
    return b"\x78\x9f\x3e\x22\1\0" + b"".join(packed)


def tnef_properties(number, value):
    """A named integer and a time come first, which a reader must step over."""
    named = struct.pack("<HH16xIII", 3, 0x8001, 0, 7, 1) + struct.pack("<HH8x", 0x40, 0x39)
    wanted = struct.pack("<HHII", mapi.BINARY, number, 1, len(value)) + value
    return struct.pack("<I", 3) + named + wanted + bytes(-len(value) % 4)


def test_attached_mail_is_what_a_mail_passes_on():
    inner = EmailMessage()
    inner["From"] = "bo@example.com"
    inner.set_content("We cancel.\n\nOn 1 May 2024, Ann wrote:\n> Shall we?")
    for mail in (
        with_attachment("FYI", inner),
        with_attachment("FYI", inner.as_bytes(), "application", "octet-stream", filename="a.eml"),
        with_attachment("FYI", inner.as_bytes(), "message", "rfc822"),
    ):
        found = parse(mail.as_bytes())
        assert (found.text, found.forwarded) == ("FYI", "We cancel.")
    twice = with_attachment("See this.", with_attachment("FYI", inner))
    assert parse(twice.as_bytes()).forwarded == "FYI\n\nWe cancel."


def test_mail_wrapped_in_mail_counts_towards_the_limit_of_depth():
    raw = b"Subject: Deep\n\nDeep."
    for _ in range(60):
        raw = b"Content-Type: text/plain; name=a.eml\n\n" + raw
    assert "50 MIME parts deep" in parse(raw).reason


@pytest.mark.parametrize(
    ("content", "subtype", "name", "text"),
    [
        (RTF, "rtf", "rtf-body.rtf", RTF_TEXT),
        (RTF, "rtf", "contract.rtf", ""),
        (
            tnef((0x69007, struct.pack("<II", 1251, 0)), (0x2800C, b"\xc4\xe0.\0")),
            "ms-tnef",
            "a",
            "Да.",
        ),
        (
            tnef((0x69003, tnef_properties(0x1009, compressed_rtf.compress(RTF)))),
            "octet-stream",
            "winmail.dat",
            RTF_TEXT,
        ),
        (tnef((0x69003, tnef_properties(0x1013, b"<p>Rich.</p>"))), "ms-tnef", "a", "Rich."),
    ],
    ids=["rtf", "a file", "tnef", "tnef with rtf", "tnef with html"],
)
def test_outlooks_forms_are_read_where_there_is_no_other_text(content, subtype, name, text):
    found = [
        parse(with_attachment(plain, content, "application", subtype, filename=name).as_bytes())
        for plain in ("", "Plain.")
    ]
    assert [each.text for each in found] == [text, "Plain."]


def test_what_an_opaque_signature_wraps_is_read():
    raw = (Path(__file__).parent / "signed.eml").read_bytes()
    assert parse(raw).text == "Please renew the parking permit before April."


@pytest.mark.parametrize(
    ("kind", "content", "told"),
    [
        (
            "application/pkcs7-mime",
            cms.ContentInfo({"content_type": "enveloped_data"}).dump(),
            "text encrypted with S/MIME",
        ),
        ("application/pkcs7-mime", b"\x30\x05abc", "a damaged S/MIME part"),
        ("application/ms-tnef", tnef((0x2800C, b"Cut."))[:-4], "a damaged winmail.dat"),
        ("application/vnd.ms-outlook; name=a.msg", b"", "an attached Outlook .msg file"),
    ],
)
def test_what_cannot_be_read_is_named(kind, content, told, caplog):
    head = f"Subject: Plan\nContent-Type: {kind}\nContent-Transfer-Encoding: base64\n\n"
    assert parse(head.encode() + b64encode(content)).title == "Plan"
    assert caplog.messages == [f"place holds {told}, which cannot be read."]


@pytest.mark.parametrize(
    ("plain", "html", "wins"),
    [
        ("This message needs an HTML viewer.", "Invoice 42 is overdue.", "html"),
        ("Im Browser lesen: https://example.com/a", "Die Rechnung ist fällig.", "html"),
        ("Our news...", " ".join(f"word{n}" for n in range(40)), "html"),
        ("The HTML page is *blank*.", "The HTML page is blank.", "plain"),
    ],
)
def test_a_plain_part_that_is_only_a_stub_gives_way(plain, html, wins):
    mail = EmailMessage()
    mail.set_content(plain)
    mail.add_alternative(f"<p>{html}</p>", subtype="html")
    assert parse(mail.as_bytes()).text == {"plain": plain, "html": html}[wins]


@pytest.mark.parametrize("line", ["X-Folder: Inbox\nand archive", "Comments : a"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_bad_header_line_does_not_end_the_headers(line, end):
    found = parse(f"To: bo@example.com\n{line}\nSubject: Ice\n\nIt is icy.".replace("\n", end))
    assert (found.title, found.text) == ("Ice", "It is icy.")


def test_many_encrypted_mails_are_counted(tmp_path, caplog):
    armour = "-----BEGIN PGP MESSAGE-----\n\nhQEMA1\n-----END PGP MESSAGE-----"
    mail = f"From ann Mon Mar  4 10:00:00 2024\nSubject: A\n\n{armour}\n\n"
    (tmp_path / "a.mbox").write_text(mail * 8)
    assert [each.text for each in implicit_summ.read(tmp_path / "a.mbox")] == [""] * 8
    assert ["encrypted with PGP" in line for line in caplog.messages] == [True] * 5 + [False]
    assert caplog.messages[-1].startswith("8 messages in all")


def test_the_subject_tells_outlooks_forward_from_its_reply():
    body = "FYI\n\nFrom: Bo\nSent: Monday, March 4, 2024 9:00 AM\nTo: Ann\nSubject: A\n\nWe cancel."
    found = [parse(f"Subject: {mark}: A\n\n{body}").forwarded for mark in ("FW", "RE")]
    assert found == ["We cancel.", ""]


def test_a_body_right_below_the_headers_stays_the_body():
    assert parse("Subject: Ice\nIt is icy.\n\nMind it.").text == "It is icy.\n\nMind it."


def test_an_mbox_saved_as_eml_gives_each_mail(tmp_path):
    mail = "From ann Mon Mar  4 10:00:00 2024\nSubject: A\n\n{}\n\n"
    (tmp_path / "a.eml").write_text(mail.format("One.") + mail.format("Two."))
    assert [each.text for each in implicit_summ.read(tmp_path / "a.eml")] == ["One.", "Two."]


LINES = [b"To: a", b"A:b: c", b"Subject:", b" more", b"\tmore", b"", b"Text \xe9", b"From a"]


@given(st.lists(st.sampled_from(LINES), min_size=1), st.sampled_from([b"\n", b"\r\n"]))
def test_the_quick_way_through_a_mail_agrees_with_the_standard_library(lines, end):
    raw = end.join(lines) + end
    theirs = parts._by_library(raw, None)
    if not theirs.defects:
        ours = parts.parsed(raw)
        assert (list(ours.raw_items()), ours.content) == (list(theirs.raw_items()), theirs.content)


@pytest.mark.parametrize(
    ("label", "content", "text"),
    [
        ("iso-2022-jp", b"\x1b$B-!2q5D\x1b(I6\x1b(B", "①会議ｶ"),
        ("euc-jp", b"\xad\xa1\xb2\xf1", "①会"),
        ("x-sjis", "①".encode("cp932"), "①"),
        ("gb2312", "镕𠀀".encode("gb18030"), "镕𠀀"),
        ("x-gbk", "镕".encode("gbk"), "镕"),
        ("iso-8859-9", b"\x93\xfe\x94", "“ş”"),
        ("tis-620", b"\x80\xa1", "€ก"),
        ("iso-2022-kr", "회의".encode("iso-2022-kr"), "회의"),
        ("latin1", "é".encode("utf-8-sig"), "é"),
    ],
)
def test_a_label_means_what_it_does_to_a_browser(label, content, text):
    assert parse(f"Content-Type: text/plain; charset={label}\n\n".encode() + content).text == text


@pytest.mark.parametrize(
    ("page", "text"),
    [(950, "會議"), (874, "สวัสดี"), (932, "①会議"), (936, "镕会议"), (28592, "Łódź")],
)
def test_outlooks_code_pages(page, text, tmp_path):
    content = text.encode("iso-8859-2" if page == 28592 else f"cp{page}")
    stated = {mapi.MESSAGE_CODE_PAGE: (3, struct.pack("<I", page))}
    item = mapi.Item(stated | dict.fromkeys((0x37, mapi.BODY), (mapi.STRING8, content)), "utf-8")
    found = outlook.item_message(item, "a", NO_MARKS, ())
    assert (found.title, found.text) == (text, text)
    msgforge.Message(subject=text, text_body=text, html_body="<p>a</p>").save(
        path := tmp_path / "a.msg"
    )
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 65001), struct.pack("<I", page)))
    assert [(each.title, each.text) for each in implicit_summ.read(path)] == [(text, text)]


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_no_damaged_part_crashes_the_reader(seed):
    signed = b64decode((Path(__file__).parent / "signed.eml").read_bytes().partition(b"\n\n")[2])
    packed = tnef((0x69003, tnef_properties(0x1009, compressed_rtf.compress(RTF, False))))
    for subtype, content in {"rtf": RTF, "ms-tnef": packed, "pkcs7-mime": signed}.items():
        head = f"Content-Type: application/{subtype}\nContent-Transfer-Encoding: base64\n\n"
        found = parse(head.encode() + b64encode(damaged("a", content, random.Random(seed))))
        assert found.text.encode().decode() == found.text


def stored(properties, **more):
    """What libpff gives for an item."""
    entries = [
        SimpleNamespace(entry_type=number, value_type=mapi.UNICODE, data=text.encode("utf-16-le"))
        for number, text in properties.items()
    ]
    record = SimpleNamespace(entries=entries)
    return SimpleNamespace(number_of_record_sets=1, get_record_set=lambda _: record, **more)


def stored_folder(name, identifier, mails=(), folders=()):
    parts = {"recipients": None, "attachments": [stored({0x3705: "\5"})]}
    items = [stored({0x1A: kind, 0x37: "\1\5RE: A", 0x1000: name}, **parts) for kind in mails]
    return SimpleNamespace(
        name=name,
        identifier=identifier,
        number_of_sub_messages=len(items),
        get_sub_message=items.__getitem__,
        sub_folders=folders,
    )


def test_a_data_files_folders_classes_and_attached_mail(caplog):
    folders = [
        stored_folder("Inbox", 2, ["IPM.Note", "IPM.Contact"]),
        stored_folder("In a rare language", 3, [], [stored_folder("Old", 4, ["IPM.Note"])]),
        stored_folder("Junk Email", 5, ["IPM.Note"]),
    ]
    store = SimpleNamespace(
        message_store=stored({0x35E3: "entry\3\0"}), root_folder=stored_folder(None, 1, [], folders)
    )
    place = Location(Path("a.pst"), "a.pst")
    mail, *rest = pst._Store(store, place, SourceParameters(path="a.pst")).mails()
    assert (mail.id, mail.title, mail.text) == ("a.pst/Inbox/1", "RE: A", "Inbox")
    assert rest == [LeftOut("deleted"), LeftOut("spam")]
    assert "a.pst/Inbox/1 holds an attached mail, which cannot be read" in caplog.text


LIST = "List-Post: <mailto:dev@example.org>\n"


@pytest.mark.parametrize(
    ("headers", "author", "name"),
    [
        ('From: "Lee, Ann (Legal)" <ann@example.com>', "ann@example.com", "Ann Lee"),
        ("From: =?utf-8?q?van_Dijk=2C_Zo=C3=AB?= <z@example.com>", "z@example.com", "Zoë van Dijk"),
        (
            'From: "Ann Lee, Head of Sales" <a@example.com>',
            "a@example.com",
            "Ann Lee, Head of Sales",
        ),
        ('From: "Acme, Inc." <a@example.com>', "a@example.com", "Acme, Inc."),
        ('From: "a@example.com" <a@example.com>', "a@example.com", None),
        ("From: ann at example.com (Ann Lee)", "ann@example.com", "Ann Lee"),
        (
            "From: a@example.com\nX-From: Lee, Ann K. </O=ACME/CN=ALEE>",
            "a@example.com",
            "Ann K. Lee",
        ),
        ("From: a@example.com\nX-From: Ann Lee/HOU/ACME@ACME", "a@example.com", "Ann Lee"),
        (
            f"{LIST}From: 'Ann Lee' via Dev <dev@example.org>\nX-Original-Sender: ann@example.com",
            "ann@example.com",
            "Ann Lee",
        ),
        (
            f"{LIST}From: Ann Lee via D <dev@example.org>\nReply-To: dev@example.org,a@example.com",
            "a@example.com",
            "Ann Lee",
        ),
        (f"{LIST}From: Ann Lee via Dev <dev@example.org>", "Ann Lee", "Ann Lee"),
        ("From: Ann via groups.io <ann=example.com@groups.io>", "ann@example.com", "Ann"),
        ("From: ann@example.com.INVALID", "ann@example.com", None),
        ("From: Ann via Docs <d@example.org>\nReply-To: a@example.com", "d@example.org", "Ann"),
    ],
)
def test_the_sender(headers, author, name):
    found = parse(f"{headers}\n\nx")
    assert (found.author, found.author_name) == (author, name)


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ('"Lee, A@B" <Ann@example.com>,\n bo@example.com', ("ann@example.com", "bo@example.com")),
        ("Team: 'bo@example.com' <bo@example.com>;", ("bo@example.com",)),
        ("undisclosed-recipients:;", ()),
        ("Lee, Ann; Bo Berg", ("Lee, Ann", "Bo Berg")),
    ],
)
def test_the_recipients(written, people):
    found = parse(f"To: {written}\nCc: {written}\n\nx")
    assert found.to == found.cc == people


LEAVE = "List-Unsubscribe: <https://example.com/u>"
LONG = "The spring range is in the shop now. " * 20


@pytest.mark.parametrize(
    ("headers", "body", "automatic"),
    [
        (LEAVE, "x", True),
        (f"{LEAVE}\nList-Post: NO", "x", True),
        (f"{LIST}{LEAVE}", "x", False),
        (f"{LEAVE}\nIn-Reply-To: <1@x>", "x", False),
        ("X-Mailer: MailChimp Mailer", "x", True),
        ('From: "stale[bot]" <a@example.com>', "x", True),
        ("From: build-alerts@example.com", "x", True),
        ("From: abbot@example.com", "x", False),
        ("Subject: Automatic reply: Plan", "x", True),
        ("Subject: News", f"{LONG}\nTo unsubscribe, click here.", True),
        ("Subject: News", f"{LONG}\nI tried to unsubscribe, but the link is dead.", False),
        ("Subject: [dev] Plan", f"{LONG}\nTo unsubscribe, send a mail.", False),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_newsletters_and_bots_are_automatic(headers, body, automatic):
    assert parse(f"{headers}\n\n{body}").automatic is automatic
