"""Titles that took long to get, kept so that a stopped run goes on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from implicit_summ.core.version import VERSION
from implicit_summ.store.files import kept_json
from implicit_summ.store.fingerprint import fingerprint

# For each system, its title for each id.
Outputs = dict[str, dict[str, str]]


def kept(work: Path, key: Any, write: Callable[[], list[str]]) -> list[str]:
    return list(kept_json(work / "style_titles" / f"{fingerprint(VERSION, key)}.json", write))
