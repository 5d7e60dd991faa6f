"""A report as a file of the user's choosing."""

from collections.abc import Iterable
from pathlib import Path

from implicit_summ.output.tables import check_target, file_mistakes
from implicit_summ.store.files import write_text


def check_page(path: Path, inputs: Iterable[str] = ()) -> None:
    """The ending also keeps a slip from replacing a file of data."""
    check_target(path, inputs, (".html", ".htm"))


def write_page(path: Path, page: str) -> None:
    check_page(path)
    with file_mistakes(path):
        write_text(path, page)
