"""XML without entities: a few lines of them can fill the memory, or name a file to be read."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING
from xml.parsers import expat

from implicit_summ.core.errors import UserError

if TYPE_CHECKING:
    from lxml.etree import _Element


class BrokenXml(Exception):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


class _ReachedRoot(Exception):
    pass


def refuse_entities(stream: IO[bytes], name: str) -> None:
    """Read up to the root element, above which any entity is declared."""

    def refuse(*_: object) -> None:
        raise UserError(f"{name} declares XML entities, which are not read. Remove its DOCTYPE.")

    def stop(*_: object) -> None:
        raise _ReachedRoot

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    # What is no XML at all is for the real parser to report.
    with suppress(_ReachedRoot, expat.ExpatError, ValueError, LookupError):
        # expat starts an unfinished comment again for each piece, so the pieces must grow.
        size = 2048
        while piece := stream.read(size):
            parser.Parse(piece)
            size = min(2 * size, 2**20)


def elements(path: Path, name: str, tag: str) -> Iterator["_Element"]:
    """Each element with this tag. It is emptied when the next one is asked for."""
    from lxml import etree

    with path.open("rb") as stream:
        refuse_entities(stream, name)
        stream.seek(0)
        try:
            for _, element in etree.iterparse(
                stream, tag=tag, resolve_entities=False, no_network=True, huge_tree=True
            ):
                yield element
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise BrokenXml(max(error.lineno or 1, 1)) from error
