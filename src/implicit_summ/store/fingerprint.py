"""Short digests that tell whether data and parameters are the same as before."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def fingerprint(*parts: Any) -> str:
    """Digest of anything JSON can hold, where any iterable counts as a list."""
    digest = hashlib.sha256()
    for chunk in json.JSONEncoder(sort_keys=True, default=list).iterencode(parts):
        digest.update(chunk.encode())
    return digest.hexdigest()[:16]


def stable_order(keys: Iterable[str]) -> list[str]:
    """A shuffle that depends on the keys alone, not on a seed or on the order they came in."""
    return sorted(keys, key=lambda key: hashlib.sha256(key.encode()).digest())


def files_digest(folder: Path, pattern: str = "**/*") -> str:
    """Changes with the name or the content of any file that the pattern finds."""
    digests = {}
    for path in filter(Path.is_file, folder.glob(pattern)):
        with path.open("rb") as file:
            digests[str(path.relative_to(folder))] = hashlib.file_digest(file, "sha256").hexdigest()
    return fingerprint(digests)
