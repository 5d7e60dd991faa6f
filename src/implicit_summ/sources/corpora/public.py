"""The public corpora: where each comes from, on what terms, and how to fetch it."""

import shutil
import tempfile
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.progress import progress
from implicit_summ.sources.files.archives import is_archive, unpack
from implicit_summ.sources.files.limits import Allowance
from implicit_summ.sources.files.location import Location
from implicit_summ.store.files import new_folder

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Corpus:
    """`url` is an archive that anyone may download; without one, `about` says where to ask."""

    about: str
    url: str | None = None


CORPORA = {
    "aeslc": Corpus(
        "Enron bodies and subjects, by Zhang and Tetreault 2019. CC BY-NC-SA 4.0.",
        "https://github.com/ryanzhumich/AESLC/archive/7afc087a.tar.gz",
    ),
    "enron": Corpus(
        "The Enron mail, as released by Carnegie Mellon University. It is real people's mail.",
        "https://www.cs.cmu.edu/~enron/enron_mail_20150507.tar.gz",
    ),
    "enron-summaries": Corpus(
        "ECS and EPS, by Loza et al. 2014: cite their paper. Take the folder "
        "EmailSummarizationKeywordExtraction from them, or from the copy in "
        "https://github.com/ericzhaoze/549project."
    ),
    "avocado": Corpus(
        "The Avocado Research Email Collection needs a licence from the Linguistic Data "
        "Consortium: https://catalog.ldc.upenn.edu/LDC2015T03."
    ),
    "tifu": Corpus(
        "Reddit TIFU, by Kim et al. 2019: take the JSON file that https://github.com/ctr4si/MMN "
        "links to. Or use Reddit's API, with the path reddit://tifu."
    ),
    "reddit": Corpus(
        "Take submissions and comments with Pushshift's field names, as JSON Lines. Or use "
        "Reddit's API, with a path such as reddit://college. Reddit's terms apply."
    ),
}


def fetch(name: str, folder: Path, origin: str | None = None) -> Path:
    """Unpack a corpus into `folder / name`. `origin` is another address, or a file at hand."""
    if name not in CORPORA:
        raise UserError(f"Unknown corpus '{name}'. {suggest(name, CORPORA)}")
    target, origin = folder / name, origin or CORPORA[name].url
    if target.exists():
        raise UserError(f"{target} is already there. Remove it to fetch it again.")
    if origin is None:
        raise UserError(
            f"{name} has no open download. {CORPORA[name].about} Put the files into {target}."
        )
    with new_folder(target) as filling, tempfile.TemporaryDirectory(dir=folder) as scratch:
        if urlsplit(origin).scheme in ("http", "https"):
            path = Path(scratch, PurePosixPath(urlsplit(origin).path).name or name)
            _download(origin, path)
        elif not (path := Path(origin)).exists():
            raise UserError(f"{origin}: no such file or folder. Check the path.")
        if path.is_dir():
            shutil.copytree(path, filling, dirs_exist_ok=True, copy_function=shutil.copyfile)
        elif is_archive(archive := Location(path, path.name)):
            allowance = Allowance()
            allowance.grant(path.stat().st_size)
            unpack(archive, filling, allowance)
        else:
            shutil.copyfile(path, filling / path.name)
    return target


def _download(url: str, path: Path) -> None:
    try:
        with (
            urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as reply,
            path.open("wb") as file,
        ):
            size = int(reply.headers.get("Content-Length", 0))
            with progress("Downloading", size // 2**20, "MB") as bar:
                while chunk := reply.read(2**20):
                    file.write(chunk)
                    bar.update()
            if file.tell() < size:
                raise OSError("it ended too early")
    except (OSError, HTTPException) as error:
        raise UserError(
            f"{url} could not be downloaded ({error}). "
            "Try again, or download it yourself and give the file with --from."
        ) from error
