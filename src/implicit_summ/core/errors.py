"""The error that a user can mend."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from implicit_summ.core.terminal import codes_shown

# The mend for anything in a run's `data/work`.
REDO = "Delete it, and the next run makes it anew."
# safetensors, Arrow and SQLite give these words, and no error number.
_NO_ROOM = (*map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)), "disk is full")
_NOT_DAMAGE = (
    *map(os.strerror, (errno.EACCES, errno.EIO, errno.EMFILE, errno.ENOMEM)),
    "out of memory",
)
_IN_THE_WAY = (errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EACCES, errno.EROFS)
_REASON_LENGTH = 200


class UserError(Exception):
    """A mistake in the input or the parameters, told in one line with its mend."""

    def __init__(self, message: str) -> None:
        super().__init__(codes_shown(" ".join(message.splitlines())))


class DamageError(UserError):
    """Something saved is not as it was written."""


def suggest(given: str, known: Iterable[str]) -> str:
    """Name the nearest of the known words, or all of them when none is near."""
    names = list(known)
    near = get_close_matches(given, names, n=1, cutoff=0.7)
    return f"Did you mean '{near[0]}'?" if near else f"Use one of: {', '.join(names)}."


def user_error_behind(error: BaseException | None) -> UserError | None:
    """Find what the user can mend in a chain of errors: Kedro wraps what a dataset raises."""
    cause = error
    while cause is not None and not isinstance(cause, UserError):
        cause = cause.__cause__
    return cause or _no_room(error) or _blocked(error)


@contextmanager
def reporting_damage(
    path: Path, mend: str = "Copy the model again, or train it anew."
) -> Iterator[None]:
    """Around the opening of something saved. Its libraries each fail in their own way."""
    try:
        yield
    except (UserError, MemoryError, ImportError):
        raise
    except Exception as error:
        why = f"{type(error).__name__}: {error}"[:_REASON_LENGTH]
        if any(words in str(error) for words in _NOT_DAMAGE):
            raise UserError(f"{path} cannot be opened now ({why}).") from error
        raise DamageError(f"{path} is damaged ({why}). {mend}") from error


def _no_room(error: BaseException | None) -> UserError | None:
    """Tidying up after a full disk can fail too, so the errors being handled also count."""
    while error is not None:
        if said := next((words for words in _NO_ROOM if words in str(error)), None):
            return UserError(
                f"A file could not be written ({said}). What was saved before is whole. Make "
                "room, as with `implicit-summ prune`, and give the same command again."
            )
        error = error.__cause__ or error.__context__
    return None


def _blocked(error: BaseException | None) -> UserError | None:
    while error is not None:
        if isinstance(error, OSError) and error.errno in _IN_THE_WAY and error.filename:
            return UserError(
                f"{error.filename2 or error.filename} cannot be used: {error.strerror}. Move what "
                "is in its way, or check its permissions, and give the same command again."
            )
        error = error.__cause__
    return None
