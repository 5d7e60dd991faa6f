"""The folders in which mail programs keep mail, beside their own settings and indexes."""

from collections.abc import Iterator
from pathlib import Path

_MAILDIR = ("cur", "new")
_MAILDIR_BOOKKEEPING = ("dovecot", "courier", "maildirfolder", "subscriptions")
# Apple Mail's saved attachments, and the copies that Thunderbird makes for a desktop's search.
_COPIES = ("Attachments", ".mozmsgs")


def is_store(folder: Path) -> bool:
    """Whether all messages under it are mail, so that a JSON or text file is a setting."""

    def has(*patterns: str) -> bool:
        return any(next(folder.glob(pattern), None) for pattern in patterns)

    thunderbird = has("Mail", "ImapMail") and has("prefs.js", "times.json")
    apple = has("MailData") or (folder.suffix == ".mbox" and has("Info.plist", "mbox"))
    takeout = (folder.name == "Takeout" and has("*/*.mbox")) or (
        has("User Settings") and has("*.mbox")
    )
    return thunderbird or apple or takeout or has("msgFilterRules.dat")


def entries(folder: Path, in_store: bool) -> Iterator[Path]:
    """Any folder's files and folders by name, less those that hold no message of their own."""
    maildir = _is_maildir(folder)
    for path in sorted(folder.iterdir()):
        name = path.name
        # Maildir keeps its subfolders under hidden names, and unfinished mail in tmp.
        if (name.startswith(".") and not _is_maildir(path)) or name == "__MACOSX":
            continue
        if path.is_dir():
            if not ((maildir and name == "tmp") or (in_store and name.endswith(_COPIES))):
                yield path
        elif path.is_file() and not (maildir and name.startswith(_MAILDIR_BOOKKEEPING)):
            yield path


def holds_maildir_files(folder: Path) -> bool:
    return folder.name in _MAILDIR and _is_maildir(folder.parent)


def named_folder(path: Path) -> str:
    """The name of the mail folder that a path stands for: "Trash" for Trash/cur."""
    path = path.absolute()
    return path.parent.name if path.name in (*_MAILDIR, "mbox") else path.name


def _is_maildir(folder: Path) -> bool:
    # "new" alone is too common a name, and an archive may leave out the empty one.
    return (folder / "cur").is_dir() or all((folder / name).is_dir() for name in ("new", "tmp"))
