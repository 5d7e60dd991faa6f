"""The public corpora: where each comes from, on what terms, and how to fetch it."""

import shutil
import tempfile
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.progress import progress
from implicit_summ.sources.corpora import convosumm, tweetsumm
from implicit_summ.sources.files.archives import is_archive, unpack
from implicit_summ.sources.files.limits import Allowance
from implicit_summ.sources.files.location import Location
from implicit_summ.store.files import new_folder

_TIMEOUT_SECONDS = 60
_BY_HAND = "download it yourself and give the file with --from"
_BOTH = "unpack it yourself into one folder with your own copy, and give that with --from"


@dataclass(frozen=True)
class Corpus:
    """`url` is an archive that anyone may download; without one, `about` says where to ask.

    `convert` turns the publisher's files, in its first folder, into ours in its second.
    `rest` names a file that a user's own copy may lack, and an archive that has it.
    """

    about: str
    url: str | None = None
    convert: Callable[[Path, Path], None] | None = None
    rest: tuple[str, str] | None = None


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
    "convosumm": Corpus(
        "Mail threads with summaries, by Fabbri et al. 2021. CC BY-SA 4.0. --from also takes the "
        "folder `vanilla` from the Google Drive that https://github.com/Yale-LILY/ConvoSumm names.",
        "https://github.com/Yale-LILY/ConvoSumm/raw/3e5567addb27cdea56c95661663d4cc7c18a02cc"
        "/data/vanilla-20230109T143631Z-001.zip",
        convosumm.convert,
    ),
    "tweetsumm": Corpus(
        "Support chats with summaries, by Feigenblat et al. 2021. CDLA-Sharing-1.0. Its tweets "
        "need an account, and have terms of their own: take twcs.csv from "
        "https://www.kaggle.com/datasets/thoughtvector/customer-support-on-twitter.",
        convert=tweetsumm.convert,
        rest=(tweetsumm.SUMMARIES, "https://github.com/guyfe/Tweetsumm/archive/4903b0f2.tar.gz"),
    ),
}


def fetch(name: str, folder: Path, origin: str | None = None) -> Path:
    """Unpack a corpus into `folder / name`. `origin` is another address, or a file at hand."""
    if name not in CORPORA:
        raise UserError(f"Unknown corpus '{name}'. {suggest(name, CORPORA)}")
    corpus, target = CORPORA[name], folder / name
    if target.exists():
        raise UserError(f"{target} is already there. Remove it to fetch it again.")
    if (origin := origin or corpus.url) is None:
        mend = "Give that file with --from." if corpus.convert else f"Put the files into {target}."
        raise UserError(f"{name} has no open download. {corpus.about} {mend}")
    with new_folder(target) as filling, tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = Path(tempfile.mkdtemp(dir=scratch)) if corpus.convert else filling
        _bring(origin, copy, Path(scratch))
        if corpus.rest and not any(copy.rglob(corpus.rest[0])):
            _bring(corpus.rest[1], copy, Path(scratch), _BOTH)
        if corpus.convert:
            corpus.convert(copy, filling)
    return target


def _bring(origin: str, into: Path, scratch: Path, mend: str = _BY_HAND) -> None:
    """Fill the folder from an address, an archive, a folder or a file."""
    if urlsplit(origin).scheme in ("http", "https"):
        name = PurePosixPath(urlsplit(origin).path).name or "corpus"
        _download(origin, path := Path(tempfile.mkdtemp(dir=scratch), name), mend)
    elif not (path := Path(origin)).exists():
        raise UserError(f"{origin}: no such file or folder. Check the path.")
    if path.is_dir():
        shutil.copytree(path, into, dirs_exist_ok=True, copy_function=shutil.copyfile)
    elif is_archive(archive := Location(path, path.name)):
        allowance = Allowance()
        allowance.grant(path.stat().st_size)
        unpack(archive, into, allowance)
    else:
        shutil.copyfile(path, into / path.name)


def _download(url: str, path: Path, mend: str) -> None:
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
            f"{url} could not be downloaded ({error}). Try again, or {mend}."
        ) from error
