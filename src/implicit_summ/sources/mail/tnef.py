"""winmail.dat, into which Outlook packs a mail in Rich Text (MS-OXTNEF)."""

import io

from implicit_summ.sources.mail import mapi

_SIGNATURE = b"\x78\x9f\x3e\x22"
_BODY, _CODE_PAGE, _PROPERTIES = 0x800C, 0x9007, 0x9003
_MESSAGE_LEVEL, _FIRST_NAMED, _MULTIPLE, _OBJECT = 1, 0x8000, 0x1000, 0x000D
_FIXED_SIZES = {0x0048: 16} | dict.fromkeys((0x0005, 0x0006, 0x0007, 0x0014, 0x0040), 8)


class _Stream(io.BytesIO):
    def take(self, size: int) -> bytes:
        if len(content := self.read(size)) < size:
            raise mapi.UnreadPart("a damaged winmail.dat")
        return content

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def sized(self) -> bytes:
        """A value after its length, and padded to a multiple of four."""
        content = self.take(self.number())
        self.read(-len(content) % 4)
        return content


def body(content: bytes, encoding: str) -> str:
    if not content.startswith(_SIGNATURE):
        raise mapi.UnreadPart("a damaged winmail.dat")
    stream, item = _Stream(content[6:]), mapi.Item({}, encoding)
    # The mail's own attributes come before those of its attachments.
    while stream.read(1) == bytes([_MESSAGE_LEVEL]):
        name, value = stream.number() & 0xFFFF, stream.take(stream.number())
        stream.take(2)  # A checksum.
        if name == _BODY:
            item.properties[mapi.BODY] = (mapi.STRING8, value)
        elif name == _CODE_PAGE:
            item.properties[mapi.MESSAGE_CODE_PAGE] = (mapi.BINARY, value)
        elif name == _PROPERTIES:
            item.properties |= _properties(_Stream(value))
    return item.body()


def _properties(stream: _Stream) -> dict[int, tuple[int, bytes]]:
    found = {}
    for _ in range(stream.number()):
        kind, number = stream.number(2), stream.number(2)
        if number >= _FIRST_NAMED:
            stream.take(16)  # The set that the name belongs to, and then a string or a number.
            stream.sized() if stream.number() else stream.number()
        single = kind & ~_MULTIPLE
        varies = single in (mapi.STRING8, mapi.UNICODE, mapi.BINARY, _OBJECT)
        for _ in range(stream.number() if varies or kind & _MULTIPLE else 1):
            value = stream.sized() if varies else stream.take(_FIXED_SIZES.get(single, 4))
            found[number] = (single, value)
    return found
