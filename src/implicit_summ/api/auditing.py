"""The public functions of the audit."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from implicit_summ.api import PathLike, read
from implicit_summ.api.runner import Runner
from implicit_summ.core.errors import UserError, suggest
from implicit_summ.core.message import Message
from implicit_summ.corpus.private import without_private

if TYPE_CHECKING:
    from implicit_summ.titles.audit.auditor import Auditor
    from implicit_summ.titles.audit.result import Audit
    from implicit_summ.titles.audit.terms import Body

_ROWS_AT_ONCE = 4096


def audit_titles(
    paths: PathLike | Iterable[PathLike],
    model: PathLike | None = None,
    *,
    estimator: str | Mapping[str, Any] | None = None,
    device: str = "auto",
    **source: Any,
) -> "Audit":
    """Score every title in these files, by a saved auditor or by one fitted to them.

    `estimator` is a kind such as "combined", or the `estimator.*` parameters. `source` is as for
    `read`.
    """
    messages, include = read(paths, **source), source.get("include", ())
    return audit_messages(messages, model, estimator=estimator, include=include, device=device)


def audit_messages(
    messages: Iterable[Message],
    model: PathLike | None = None,
    *,
    estimator: str | Mapping[str, Any] | None = None,
    include: Collection[str] = (),
    device: str = "auto",
    work: PathLike | None = None,
    cluster: str | None = None,
) -> "Audit":
    """As `audit_titles`. `work` is a folder that keeps finished folds for a later call.

    `cluster` is the address of a Dask scheduler, whose workers score by the saved `model`.
    Private notes are left out, unless `include` has "private".
    """
    from implicit_summ.config.parameters import EstimatorKind, EstimatorParameters
    from implicit_summ.config.presets import check, resolve
    from implicit_summ.titles.audit.auditor import Auditor, fit_and_audit

    messages, folds = list(without_private(messages, include)), None if work is None else Path(work)
    if model is None and cluster is not None:
        raise UserError("--cluster needs a saved auditor. Train one, and give it as --model.")
    if model is None:
        if isinstance(estimator, str) and estimator not in (kinds := get_args(EstimatorKind)):
            raise UserError(f"--estimator cannot be '{estimator}'. {suggest(estimator, kinds)}")
        given = {"kind": estimator} if isinstance(estimator, str) else estimator or {}
        parameters = check(EstimatorParameters, given)
        if isinstance(estimator, Mapping):
            from implicit_summ.pipelines.unused import warn_of_unused

            run = resolve({"source.path": "-", "estimator": given})
            warn_of_unused({"estimator": given}, [run], ["audit"])
        return fit_and_audit(messages, parameters, device=device, work=folds)
    if estimator is not None:
        raise UserError("Give either --model or --estimator, not both.")
    if cluster is None:
        return Auditor.load(Path(model), device, folds).audit(messages)
    runner = Runner(load_auditor, model, device, cluster, work)

    def fits(bodies: list["Body"], titles: list[str]) -> list[float]:
        tasks = enumerate((body.text, title) for body, title in zip(bodies, titles, strict=True))
        return [fit for _, fit in runner.apply(_fits, tasks, _ROWS_AT_ONCE)]

    audit: Audit = runner.model.audit(messages, fits)
    return audit


def _fits(auditor: "Auditor", batch: list[tuple[str, str]]) -> list[float]:
    from implicit_summ.titles.audit.terms import Body

    texts, titles = zip(*batch, strict=True)
    return list(map(float, auditor.fits(list(map(Body, texts)), titles)))


def load_auditor(folder: PathLike, device: str = "auto") -> "Auditor":
    """Open a saved auditor. Its `audit(messages)` takes a list of `Message`."""
    from implicit_summ.titles.audit.auditor import Auditor

    return Auditor.load(Path(folder), device)


def write_audit_report(
    audit: "Audit", path: PathLike, *, by: Sequence[str] = (), text: bool = True
) -> None:
    """`by` names columns to break the scores down by. Without `text`, the page quotes nothing."""
    from implicit_summ.output.pages import write_page
    from implicit_summ.report.audit import audit_report

    columns = [by] if isinstance(by, str) else by
    write_page(Path(path), audit_report(with_private_marked(audit), columns, text))


def with_private_marked(audit: "Audit") -> "Audit":
    """For a view that has no column to say it in."""
    from implicit_summ.summaries.extractive.inputs import PRIVATE

    rows = zip(audit.messages, audit.table["title"], strict=True)
    titles = [PRIVATE + title if message.private else title for message, title in rows]
    return replace(audit, table=audit.table.assign(title=titles))
