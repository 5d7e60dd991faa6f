"""The file that lists the posts to fetch."""

import json
import re
from pathlib import Path

from implicit_summ.core.errors import UserError

_POST = re.compile(
    r"(?:t3_)?([a-z0-9]{1,16})|\S*?(?:/comments|redd\.it)/([a-z0-9]{1,16})(?:[/?#]\S*)?",
    re.IGNORECASE | re.ASCII,
)


def read_post_ids(name: str) -> list[str]:
    """Each id once, in order. A line is an id, a post's address or a JSON object with an `id`."""
    try:
        with Path(name).open(encoding="utf-8-sig") as file:
            lines = enumerate(map(str.strip, file), start=1)
            ids = [_post_id(line, f"{name}, line {n}") for n, line in lines if line]
    except OSError as error:
        raise UserError(
            f"{name} cannot be read: {error.strerror}. Check source.reddit.post_ids."
        ) from error
    except UnicodeError as error:
        raise UserError(f"{name} is not UTF-8 text. Save it so, one post id to a line.") from error
    if not ids:
        raise UserError(f"{name} lists no posts. Put one post id on each line.")
    return list(dict.fromkeys(ids))


def _post_id(line: str, place: str) -> str:
    mistake = UserError(f"{place} names no post. Put one id, such as 1ghd5r, on each line.")
    if line.startswith("{"):
        try:
            line = str(json.loads(line)["id"] or "")
        except (ValueError, KeyError, RecursionError) as error:
            raise mistake from error
    # With a space near its end, a line would be tried again from each "/comments" in it.
    post = _POST.fullmatch(line) if len(line.split(maxsplit=1)) == 1 else None
    if not post:
        raise mistake
    return (post[1] or post[2]).lower()
