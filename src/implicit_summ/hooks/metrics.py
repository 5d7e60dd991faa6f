"""What MLflow records of each dataset that a run saves."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
from kedro.framework.hooks import hook_impl

from implicit_summ import tracking
from implicit_summ.corpus.tables import pairs_fingerprint


def _pairs(run: tracking.Run, pairs: pd.DataFrame) -> None:
    run.log_parameters({"data_fingerprint": pairs_fingerprint(pairs)}, "data.json")
    run.log_metrics({f"pairs.{split}": n for split, n in pairs["split"].value_counts().items()})


def _dropped(run: tracking.Run, dropped: pd.DataFrame) -> None:
    run.log_metrics({"messages.dropped": len(dropped)})


def _named(prefix: str) -> Callable[[tracking.Run, dict[str, float]], None]:
    def log(run: tracking.Run, figures: dict[str, float]) -> None:
        run.log_metrics({f"{prefix}.{name}": value for name, value in figures.items()})

    return log


def _estimator(run: tracking.Run, estimator: Any) -> None:
    for epoch in estimator.history:
        figures = {f"estimator.{key}": epoch[key] for key in ("loss", "dev_f1", "dev_auroc")}
        run.log_metrics(figures, epoch["epoch"])


def _estimator_figures(run: tracking.Run, figures: dict[str, dict[str, float]]) -> None:
    for titles, values in figures.items():
        run.log_metrics({f"estimator.test.{titles}.{key}": value for key, value in values.items()})


def _means(key: str, signed_by: str | None = None) -> Callable[[tracking.Run, pd.DataFrame], None]:
    """`key` names a row. Each value of the column `signed_by` has a signature."""

    def log(run: tracking.Run, table: pd.DataFrame) -> None:
        rows = table.to_dict("records")
        run.log_metrics({key.format_map(row).replace(" ", "_"): row["mean"] for row in rows})
        for name, signed in table.groupby(signed_by) if signed_by else ():
            run.set_tag(f"signature.{name}", signed["signature"].iloc[0])

    return log


def _iqe(run: tracking.Run, record: dict[str, Any]) -> None:
    for epoch in record.get("epochs", ()):
        run.log_metrics({f"iqe.{key}": epoch[key] for key in ("loss", "dev_f1")}, epoch["epoch"])
    run.log_metrics({f"iqe.test.{key}": value for key, value in record.get("test", {}).items()})


def _plots(run: tracking.Run, plots: dict[str, str]) -> None:
    for name, text in plots.items():
        run.log_text(text, f"plots/{name}.svg")


def _study(run: tracking.Run, tables: dict[str, pd.DataFrame]) -> None:
    statuses, verdicts = list(tables["cells"]["status"]), list(tables["claims"]["verdict"])
    counts = {f"cells.{status}": statuses.count(status) for status in ("done", "failed", "not run")}
    counts |= {f"claims.{verdict}": verdicts.count(verdict) for verdict in verdicts}
    means = {
        f"rouge1.{row['arm']}": row["rouge1"]
        for table in tables.values()
        if "rouge1" in table
        for row in table.dropna(subset="rouge1").to_dict("records")
    }
    _log_named(run, counts | means)


def _log_named(run: tracking.Run, metrics: dict[str, float]) -> None:
    """MLflow takes few characters in a name, and reads one with slashes as a path."""
    defined = {key: value for key, value in metrics.items() if pd.notna(value)}
    run.log_metrics({re.sub(r"[^\w.-]", "_", key)[:250]: n for key, n in defined.items()})


def _figures(key: str, *columns: str) -> Callable[[tracking.Run, pd.DataFrame], None]:
    """A logger of these columns of a table. `key` names a row."""

    def log(run: tracking.Run, table: pd.DataFrame) -> None:
        rows = table.to_dict("records")
        _log_named(run, {f"{key.format_map(r)}.{name}": r[name] for r in rows for name in columns})

    return log


def _study_files(run: tracking.Run, files: dict[str, str]) -> None:
    for name, text in files.items():
        # It tells why a cell failed, and an error can quote a message.
        if run.is_local or not name.startswith("cells."):
            run.log_text(text, f"tables/{name}")


# These hold figures only, none of the user's text.
_TABLES = (
    "summary_results",
    "summary_differences",
    "quote_precision",
    "quotes_as_summaries",
    "rouge_by_pagerank",
    "style_variation",
    "style_results",
    "style_controls",
)
_LOGGERS: dict[str, Callable[[tracking.Run, Any], None]] = {
    "title_pairs": _pairs,
    "dropped_messages": _dropped,
    "summary_pairs": _pairs,
    "dropped_threads": _dropped,
    "corpus_counts": _named("corpus"),
    "estimator": _estimator,
    "estimator_figures": _estimator_figures,
    "audit_figures": _named("audit"),
    "digest_figures": _named("digest"),
    "results": _means("test.{system}.{references}.{metric}", "references"),
    "reply_inputs": _pairs,
    "iqe_record": _iqe,
    "summary_results": _means("test.{set}.{length}.{system}.{metric}", "set"),
    "quote_precision": _means("quote_precision.{system}"),
    "summary_plots": _plots,
    "study_tables": _study,
    "study_files": _study_files,
    "style_variation": _figures("style.{property}.{posts}", "variation", "shuffled"),
    "style_results": _figures("style.{generator}.{set}.{system}", "rouge1", "words_error"),
    "style_controls": _figures("control.{control}.{asked}", "got", "near"),
}


class MetricHooks:
    @hook_impl
    def after_dataset_saved(self, dataset_name: str, data: Any) -> None:
        if dataset_name in _LOGGERS:
            _LOGGERS[dataset_name](tracking.current(), data)
        if dataset_name in _TABLES and len(data.columns):
            tracking.current().log_text(data.to_csv(index=False), f"tables/{dataset_name}.csv")
