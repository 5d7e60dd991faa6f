"""Titles that took long to get, kept so that a stopped run goes on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from implicit_summ.core.version import VERSION
from implicit_summ.store import cache

# For each system, its title for each id.
Outputs = dict[str, dict[str, str]]


def kept(work: Path, key: Any, write: Callable[[], list[str]]) -> list[str]:
    return list(cache.kept(work, "style_titles", [VERSION, key], write))
