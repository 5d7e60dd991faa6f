"""Build a collection in Avocado's layout from any mbox, since the real one is licensed.

python tests/support/avocado_fixture.py MBOX OUT_FOLDER [--zipped]
"""

import argparse
import email
import email.policy
import email.utils
import mailbox
import re
import zipfile
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from xml.etree import ElementTree

from implicit_summ.text.cleaning import one_line
from implicit_summ.text.html import html_to_text


@dataclass
class Item:
    """An entry of a custodian's index. One with nothing but an id is redacted."""

    id: str
    text: str | None = None
    fields: dict[str, str] = field(default_factory=dict)
    reply_to: str | None = None
    duplicate_of: str | None = None
    path: str | None = None
    type: str = "email"


def build(mbox, out, zipped=False):
    """Write `out`/data. Mails alternate between two custodians, so that links cross over."""
    with closing(mailbox.mbox(mbox, create=False)) as box:
        # An mbox escapes the lines that start with "From ", and the library leaves them so.
        mails = [re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(key)) for key in box.iterkeys()]
    items = [
        _item(number, email.message_from_bytes(raw, policy=email.policy.default))
        for number, raw in enumerate(mails)
    ]
    by_message_id = {item.fields["messageid"]: item.id for item in items}
    by_message_id.pop("", None)
    for item in items:
        item.reply_to = by_message_id.get(item.fields["in_reply_to"])
    # The first reply reaches its parent only through a third custodian's copy.
    reply = next((item for item in items if item.reply_to), None)
    copy = Item("003-000001-EM", duplicate_of=reply.reply_to if reply else items[0].id)
    if reply:
        reply.reply_to = copy.id
    return write_collection([*items, copy, Item("003-000002-EM")], Path(out) / "data", zipped)


def write_collection(items, folder, zipped=False, prefix="../../"):
    for name in ("custodians", "text"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for custodian in sorted({item.id[:3] for item in items}):
        held = [item for item in items if item.id.startswith(custodian)]
        root = ElementTree.Element("custodian", id=custodian)
        ElementTree.SubElement(root, "items").extend(_element(item, prefix) for item in held)
        ElementTree.indent(root)
        ElementTree.ElementTree(root).write(folder / "custodians" / f"{custodian}.xml", "utf-8")
        texts = {f"{custodian}/{i.id}.txt": i.text.encode() for i in held if i.text is not None}
        if zipped:
            path = folder / "text" / f"{custodian}.zip"
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, text in texts.items():
                    archive.writestr(name, text)
        else:
            (folder / "text" / custodian).mkdir(exist_ok=True)
            for name, text in texts.items():
                (folder / "text" / name).write_bytes(text)
    return folder


def _element(item, prefix):
    element = ElementTree.Element("item", id=item.id, type=item.type)
    if item == Item(item.id):
        return element
    path = item.path or f"{prefix}text/{item.id[:3]}/{item.id}.txt"
    files, links, metadata = (
        ElementTree.SubElement(element, tag) for tag in ("files", "relationships", "metadata")
    )
    ElementTree.SubElement(files, "file", type="text", path=path)
    for relation in ("reply_to", "duplicate_of"):
        if getattr(item, relation):
            ElementTree.SubElement(links, relation, id=getattr(item, relation))
    for name, value in item.fields.items():
        if value:
            ElementTree.SubElement(metadata, "field", name=name).text = value
    return element


def _item(number, mail):
    headers = {name.lower(): one_line(str(value)) for name, value in mail.items()}
    name, address = email.utils.parseaddr(headers.get("from", ""))
    sent = mail["date"].datetime if mail["date"] else None
    top = [f"{key}: {value}\n" for key, value in headers.items() if not key.startswith("content-")]
    return Item(
        id=f"{number % 2 + 1:03d}-{number // 2 + 1:06d}-EM",
        text=f"{''.join(top)}\n{_body(mail)}",
        fields={
            "subject": headers.get("subject", ""),
            "sender_address": address,
            "outlook_sender_name": name,
            "sent_date": f"{sent.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if sent else "",
            "messageid": headers.get("message-id", ""),
            "in_reply_to": headers.get("in-reply-to", ""),
            "reply_to": address,
        },
    )


def _body(mail):
    part = mail.get_body(("plain", "html"))
    if part is None:
        return ""
    payload = part.get_payload(decode=True)
    try:
        text = payload.decode(part.get_content_charset("utf-8"), "replace")
    except LookupError:
        # Labels such as unknown-8bit name no character set.
        text = payload.decode("utf-8", "replace")
    return html_to_text(text) if part.get_content_subtype() == "html" else text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mbox", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--zipped", action="store_true", help="put the texts in text/NNN.zip")
    print(build(**vars(parser.parse_args())))
