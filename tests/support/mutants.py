"""Good files of every format, ways to damage them, and what must hold when one is read.

The property tests and benchmarks/fuzz.py share these.
"""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile
from email.message import EmailMessage
from pathlib import Path

import msgforge
import zstandard
from avocado_fixture import Item, write_collection
from table_files import ENDINGS, read, write

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.evaluation.blind_ratings import read_votes
from implicit_summ.evaluation.blind_sheet import Key
from implicit_summ.evaluation.columns import Named
from implicit_summ.evaluation.references import read_entries
from implicit_summ.evaluation.systems import read_systems
from implicit_summ.sources.reddit.post_ids import read_post_ids

SAMPLE = Path(__file__).parents[2] / "data" / "01_raw" / "sample.mbox"
KEY = Key(["old", "new"], 0, {"p1": {"id": "1", "A": "old"}, "p2": {"id": "2", "A": "new"}})
PACKERS = {".gz": gzip, ".xz": lzma, ".bz2": bz2, ".zst": zstandard}
# What the text functions look for.
PIECES = (
    *("\n", "\n\n", "\r\n", " ", "\t", "a", "Ann Lee", "1", ".", ". ", "!", ":", ",", "(", ")"),
    *("*", "-", "_", "|", '"', "<", ">", "> ", "@", "語", "\u0301\u0316", "\xa0", "\u2028", "\0"),
    *("\nFrom: Ann <a@b.org>", "\nTo: b@c.org", "\ncc:", "\nSubject: x", "\nSent: 1/2/01 9:00"),
    *("\n01/02/2001 09:00 AM", "\nOn 1 May 2024, Ann wrote:\n", "\n-----Original Message-----\n"),
    *("\n----- Forwarded by ", "\n>>>>> Ann writes:", "\n-- \n", "\n--\n", "\n```", "\nThanks,"),
    *("\n713-555-0100", "\nManager", "\nP.S. ", "\n<<a.doc>>", "\nSent from my iPhone"),
    *("\nThis mail is confidential, for the intended recipient. Delete it", "\n> x <- f(1)"),
    *("<p>", "</p>", "<br>", "<li>", "<pre>", "<blockquote>", "<script>", "<!--", "<a ", "&amp;"),
    *("TL;DR", "tldr: ", "\nEdit:", " below", "\n- ", ">!", "Re: ", "[x] ", "(fwd)", "Mr. ", "#12"),
)
_TOKENS = (
    *(piece.encode() for piece in PIECES),
    *(b"\xff", b"\xef\xbb\xbf", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\\ud83d", b";", b"../", b"/"),
    *(b"\nFrom ", b"=?utf-7?q?+2AA-?=", b"=?punycode?q?=FF?=", b"*0*=", b"<!DOCTYPE a>"),
)
_VALUES = (
    *(b"[]", b"{}", b"null", b"true", b"-1", b"0", b"1e999", b"9" * 30, b'""', b'"-1"', b'"x"'),
    *(b'"\\ud800"', b"[[1]]", b"[{}]", b'{"id": []}', b'"1e999"', b"[" * 400 + b"]" * 400),
    *(b"utf-7", b"utf-16", b"unicode_escape", b"base64", b"uuencode", b"message", b"multipart"),
)
_VALUE = re.compile(rb'"[^"\n]{0,80}"|[\w-]+')


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def good_files(folder):
    """Each file's name and bytes. `folder` is for scratch."""
    mails = re.split(rb"(?m)^(?=From )", SAMPLE.read_bytes())[1:]
    box = b"".join([mails[0], next(mail for mail in mails if b"In-Reply-To" in mail)])
    files = {"a.mbox": box, "a.eml": _mime_mail(), "a.txt": mails[1].partition(b"\n\n")[2]}
    files |= {f"a.mbox{ending}": packer.compress(box) for ending, packer in PACKERS.items()}
    files |= {"a.tar": tarred({"Größe/a.mbox": box}), "a.zip": zipped({"Größe/a.mbox": box})}
    files["a.tgz"] = gzip.compress(files["a.tar"], mtime=0)
    msgforge.Message(subject="Größe", html_body="<p>Nine.</p>", to=["a@b.org"]).save(folder / "m")
    files |= {"a.msg": (folder / "m").read_bytes(), "a.subject": b"Hi.\n\n@subject\nA\n\n@ann0\nB"}
    header = ["id", "ticket_id", "role", "date", "title", "text"]
    rows = [
        ("1", "A", "customer", "2024-05-01T09:00:00Z", "Jam", 'It <b>jams</b>,\n"again".'),
        ("2", "A", "agent", "1714560000", "Jam", "Open tray 2."),
    ]
    for ending in ENDINGS:
        files[f"a.{ending}"] = write(folder / f"a.{ending}", header, rows).read_bytes()
    return files | _json_files() | _corpora(folder) | _evaluation_files()


def _mime_mail():
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <zoe@example.org>", "Größe"
    mail["Date"] = "Mon, 6 May 2024 09:00:00 +0200"
    mail.set_content("Größe 9, \nplease.", cte="quoted-printable", params={"format": "flowed"})
    mail.add_alternative("<p>Größe 9</p><blockquote>Which?</blockquote>", "html", cte="base64")
    mail.set_boundary("inner")
    mail.add_attachment(b"x", "image", "png", filename="größe.png")
    mail.set_boundary("outer")
    return mail.as_bytes()


def _json_files():
    tree = {"type": "doc", "content": [{"type": "text", "text": "It jams."}]}
    comments = {"comments": [{"id": 7, "author": {"name": "bo"}, "body": "Fixed.", "public": True}]}
    fields = {"summary": "Jam", "description": tree, "reporter": {"id": 1}, "comment": comments}
    post = {"id": "p", "title": "A &amp; B", "selftext": "Long.\n\nTL;DR: short", "created_utc": 9}
    reply = {"id": "c", "body": "> Long.\n\nYes.", "link_id": "t3_p", "parent_id": "t3_p"}
    posts = [{"id": 1, "post_number": 1, "cooked": "<p>Jam</p>", "created_at": "3/4/24 9:00"}]
    chat = {"id": 5, "messages": [{"id": 1, "text": ["A", {"text": "b"}], "date_unixtime": "9"}]}
    return {
        "topic.json": json.dumps({"id": 9, "post_stream": {"posts": posts}}).encode(),
        "chats.json": json.dumps({"chats": {"list": [chat]}}).encode(),
        "jira.json": json.dumps({"issues": [{"key": "A-1", "fields": fields}]}, indent=1).encode(),
        "reddit.jsonl": f"{json.dumps(post)}\n{json.dumps(reply)}\n".encode(),
    }


def _corpora(folder):
    text = "Subject: Van\n\nThe van is late."
    items = [Item("001-1", text, {"sent_date": "2001-05-01"}), Item("001-2", text, {}, "001-1")]
    top = write_collection(items, folder / "avocado", zipped=True)
    paths = ("custodians/001.xml", "text/001.zip")
    loza = {
        "CorporateSingleXML/E1.xml": "<root><thread><id>E1</id><email><date>6 May 2024 09:00</date>"
        '<text><sentence id="s">Late.</sentence></text></email></thread></root>',
        "Annotations/CorporateSingle.xml": '<root><annotation email="E1"><extractive_sentences>'
        "<sentence>s</sentence></extractive_sentences></annotation></root>",
    }
    return {
        "avocado.zip": zipped({name: (top / name).read_bytes() for name in paths}),
        "loza.zip": zipped(loza),
    }


def _evaluation_files():
    return {
        "scored.csv": b"My run\nid;output;references\n1;a b;\"['a', 'b']\"\n2;c;d\n",
        "scored.json": b'{"1": {"output": "a", "references": ["a", "b"]}, "2": {"output": "c"}}',
        "sheet.csv": b"pair,text,informativeness,fluency\np1,x,1,B better\np2,y,3.0,\n",
        "key.json": json.dumps(vars(KEY), indent=1).encode(),
        "posts.txt": b't3_a1\nhttps://redd.it/b2\n{"id": "c3"}\n',
    }


def damaged(name, content, rng):
    """The file after a few changes, most often made inside its packing."""
    ending = Path(name).suffix
    if ending in (".zip", ".xlsx") and rng.random() < 0.7:
        members = unzipped(content)
        chosen = rng.choice(sorted(members))
        return zipped(members | {chosen: damaged(chosen, members[chosen], rng)})
    for _ in range(rng.randint(1, 4)):
        content = _changed(content, rng)
    return content


def _changed(content, rng):
    start = rng.randint(0, len(content))
    end, way = start + rng.randint(1, 40), rng.random()
    if way < 0.3 and (value := _VALUE.search(content, start)):
        return content[: value.start()] + rng.choice(_VALUES) + content[value.end() :]
    if way < 0.6:
        # A binary format notices a change of length at once.
        new = rng.choice([rng.randbytes(1), rng.choice(_TOKENS)])
        return content[:start] + new + content[start + len(new) :]
    if way < 0.8:
        return content[:start] + rng.choice(_TOKENS) + content[start:]
    if way < 0.97:
        return content[:start] + content[start:end] * rng.choice([0, 2, 30]) + content[end:]
    return content[:start]


def _messages(path):
    items = read(path)
    for item in items:
        if isinstance(item, Message):
            assert item.id
            # Half of a surrogate pair could be neither printed nor stored.
            "".join(_texts(item)).encode()
        else:
            assert path.name in item.place and item.reason
    return items


def _texts(message):
    for value in (getattr(message, name) for name in Message.__slots__ if name != "row"):
        yield from map(str, value if isinstance(value, tuple) else [value])


def _outputs(path):
    systems = read_systems([str(path)], Named(), "utf-8-sig")
    assert all(
        len(set(system.ids or range(len(system.outputs)))) == len(system.outputs)
        for system in systems
    )
    return systems


def _references(path):
    return read_entries(SourceParameters(path=str(path)), Named())


def _votes(path):
    votes = read_votes(str(path), KEY, "utf-8-sig")
    assert all(step in range(4) for steps in votes.values() for step in steps.values())
    return votes


def _key(path):
    key = Key.load(path)
    assert [type(name) for name in key.systems] == [str, str]
    return key


def readers_of(name):
    special = {
        "scored": [_outputs, _references],
        "sheet": [_votes],
        "key": [_key],
        "posts": [lambda path: read_post_ids(str(path))],
    }
    is_table = name in (f"a.{ending}" for ending in ENDINGS)
    return special.get(name.partition(".")[0], [_messages, _outputs] if is_table else [_messages])


def check_file(path):
    """Each of the file's readers gives sound results, or a mistake that names the file."""
    for reader in readers_of(path.name):
        try:
            reader(path)
        except UserError as error:
            assert str(error).startswith(str(path)), error
