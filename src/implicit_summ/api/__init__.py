"""The public functions. Each imports what it needs when called, which keeps start-up quick."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message

if TYPE_CHECKING:
    from implicit_summ.summaries.extractive.summarizer import Summarizer
    from implicit_summ.summaries.written.writer import Writer
    from implicit_summ.titles.titler import Titler

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Training:
    """Where a training's model, its HTML report and its working folder are.

    A titler's `verdict` is a sentence on whether it beats the opening words of the messages, and a
    writer's on whether it beats the digest's picked sentences.
    """

    model: Path
    report: Path
    work: Path
    verdict: str = ""


def read(paths: PathLike | Iterable[PathLike], **source: Any) -> Iterator[Message]:
    """Every message in these files and folders, in order. One that is broken gives a warning.

    `source` takes the `source.*` parameters, such as `strict=True` or `columns={"text": "Note"}`.
    """
    from implicit_summ.config.presets import check
    from implicit_summ.config.source import SourceParameters
    from implicit_summ.corpus.parents import link_quoted_parents
    from implicit_summ.sources import check_paths, read_source

    checked = check(SourceParameters, {"path": as_names(paths), **source})
    check_paths(checked.path)
    return link_quoted_parents(item for item in read_source(checked) if isinstance(item, Message))


def fetch(name: str, folder: PathLike = "data/01_raw", origin: str | None = None) -> Path:
    """Download a public corpus into `folder`, or raise a `UserError` that says where to get it."""
    from implicit_summ.sources.corpora import public

    return public.fetch(name, Path(folder), origin)


def train_titler(
    paths: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    preset: str = "default",
    params: Mapping[str, Any] | None = None,
    work: PathLike | None = None,
    **source: Any,
) -> Training:
    """Run the curriculum pipeline on these files, and save the titler in the folder `out`.

    `params` changes the preset, as in `{"curriculum.budget": 2000}`; `source` is as for `read`.
    The tables, the report and the MLflow store go to `work`, by default `out` with ".work" added.
    The same call goes on after an interruption.
    """
    given = {"preset": preset, "source": {"path": as_names(paths), **source}}
    return _train("curriculum", "titler", "report", given, params or {}, out, work)


def train_summarizer(
    paths: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    preset: str = "default",
    params: Mapping[str, Any] | None = None,
    work: PathLike | None = None,
    **source: Any,
) -> Training:
    """Run the quotes pipeline on these files, and save the summariser in the folder `out`.

    The arguments are those of `train_titler`.
    """
    given = {"preset": preset, "source": {"path": as_names(paths), **source}}
    return _train("quotes", "summarizer", "summary_report", given, params or {}, out, work)


def train_auditor(
    paths: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    preset: str = "default",
    params: Mapping[str, Any] | None = None,
    work: PathLike | None = None,
    **source: Any,
) -> Training:
    """Run the audit pipeline on these files, and save the auditor in the folder `out`.

    The arguments are those of `train_titler`.
    """
    given = {"preset": preset, "source": {"path": as_names(paths), **source}}
    return _train("audit", "auditor", "audit_report", given, params or {}, out, work)


def train_writer(
    paths: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    summaries: PathLike | Iterable[PathLike] = (),
    summary_column: str | None = None,
    preset: str = "default",
    params: Mapping[str, Any] | None = None,
    work: PathLike | None = None,
    **source: Any,
) -> Training:
    """Run the writer pipeline on these files, and save the writer in the folder `out`.

    It learns from the files `summaries`, which have a thread's `id` and its `summaries` in each
    row, or from a table's `summary_column`, or with neither from TL;DRs. The other arguments are
    those of `train_titler`.
    """
    from implicit_summ.config.presets import WRITER_PRESETS

    if preset not in (*WRITER_PRESETS, *WRITER_PRESETS.values()):
        raise UserError(f"A writer has no preset '{preset}'. {suggest(preset, WRITER_PRESETS)}")
    given = {
        "preset": WRITER_PRESETS.get(preset, preset),
        "source": {"path": as_names(paths), **source},
        "writer": {"summaries": as_names(summaries), "column": summary_column},
    }
    return _train("writer", "writer", "writer_report", given, params or {}, out, work)


def load_titler(folder: PathLike | None = None, device: str = "auto") -> "Titler":
    """Open a saved titler, or with no folder the one that needs no training.

    Its `title(text)` and `titles(texts)` take raw text.
    """
    from implicit_summ.titles.titler import Titler

    return Titler.untrained() if folder is None else Titler.load(Path(folder), device)


def load_summarizer(
    folder: PathLike | None = None, device: str = "auto", *, method: str | None = None
) -> "Summarizer":
    """Open a saved summariser, or a method that needs no training. With neither, our own."""
    from implicit_summ.summaries.extractive import methods
    from implicit_summ.summaries.extractive.summarizer import Summarizer

    if folder is None:
        return Summarizer(methods.method(methods.DEFAULT if method is None else method, device))
    if method is not None:
        raise UserError("Give either --model or --method, not both.")
    return Summarizer.load(Path(folder), device)


def load_writer(
    writer: PathLike,
    device: str = "auto",
    *,
    writer_model: str | None = None,
    language: str | None = None,
    allow_remote: bool = False,
) -> "Writer":
    """Open a trained writer's folder, or a language model at its OpenAI-compatible address.

    Give the result as `writer` to `digest` or `summarize`, so that many calls share it.
    """
    from implicit_summ.summaries.written.opening import open_writer

    opened = open_writer(writer, writer_model, language, allow_remote, device)
    if opened is None:
        raise TypeError("load_writer() takes a folder or an address.")
    return opened


def _train(
    pipeline: str,
    model_entry: str,
    report_entry: str,
    given: Mapping[str, Any],
    changes: Mapping[str, Any],
    out: PathLike,
    work: PathLike | None,
) -> Training:
    from implicit_summ.api.workspace import (
        check_target,
        copy_model,
        holding,
        run_pipeline,
        with_whole_paths,
    )
    from implicit_summ.config.presets import merge, resolve
    from implicit_summ.pipelines.unused import warn_of_unused
    from implicit_summ.sources import check_paths

    parameters = resolve(merge(given, changes))
    check_paths([*parameters.source.path, *parameters.writer.summaries])
    model = Path(out).resolve()
    folder = Path(f"{model}.work" if work is None else work).resolve()
    check_target(model, folder, parameters.source.path)
    warn_of_unused(changes, [parameters], [pipeline])
    with holding(model):
        whole = with_whole_paths(parameters)
        written = run_pipeline(
            pipeline, whole, folder, lambda paths: copy_model(paths[model_entry], model)
        )
    verdict = _verdict(written, whole) if "differences" in written else ""
    return Training(model, written[report_entry], folder, verdict)


def _verdict(written: Mapping[str, Path], parameters: Mapping[str, Any]) -> str:
    import pandas as pd

    from implicit_summ.report.verdict import verdict

    examples, gaps = (pd.read_parquet(written[name]) for name in ("example_scores", "differences"))
    splits = pd.read_parquet(written["pair_scores"], columns=["split"])["split"]
    return verdict(examples, gaps, int((splits == "train").sum()), parameters)


def as_names(paths: PathLike | Iterable[PathLike]) -> list[str]:
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.fspath(path) for path in several]
