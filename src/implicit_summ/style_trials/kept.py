"""Titles that took long to get, kept so that a stopped run goes on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from implicit_summ.core.files import read_json, write_json
from implicit_summ.core.fingerprint import fingerprint
from implicit_summ.core.version import VERSION

# For each system, its title for each id.
Outputs = dict[str, dict[str, str]]


def kept(work: Path, key: Any, write: Callable[[], list[str]]) -> list[str]:
    path = work / "style_titles" / f"{fingerprint(VERSION, key)}.json"
    if not path.exists():
        write_json(path, write())
    titles: list[str] = read_json(path)
    return titles
