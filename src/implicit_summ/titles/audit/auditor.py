"""An estimator with the audit's rules around it: raw messages in, scores and reasons out."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from implicit_summ.config.titles import EstimatorParameters
from implicit_summ.core.errors import UserError, reporting_damage
from implicit_summ.core.message import Message
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.model_folder import model_card, read_manifest, write_manifest
from implicit_summ.text.cleaning import one_line
from implicit_summ.titles.appropriateness import folds
from implicit_summ.titles.appropriateness.folds import OutOfFold
from implicit_summ.titles.audit import first_format, reasons
from implicit_summ.titles.audit.measures import measures
from implicit_summ.titles.audit.relevance import Relevance, untrained_fit
from implicit_summ.titles.audit.result import Audit
from implicit_summ.titles.audit.sharing import Sharing
from implicit_summ.titles.audit.terms import Body, title_terms
from implicit_summ.titles.audit.titles import (
    common_tags,
    judged,
    titles_table,
    training_pairs,
    with_titles,
)
from implicit_summ.titles.audit.word_counts import WordCounts

_KIND, _ESTIMATOR, _RELEVANCE, _COUNTS = "auditor", "estimator", "fit.safetensors", "words.json"
_IDS_NAMED = 5
# The prose that it takes to judge a title. A trained estimator is too sure of itself on less.
_FEWEST_WORDS, _FEWEST_UNTRAINED = 12, 6

logger = logging.getLogger(__name__)


@dataclass
class Auditor:
    """With no `estimator`, shared words are counted. Only the first format has no `counts`.

    `tags` are those that a list puts before its subjects.
    """

    estimator: Relevance | OutOfFold | None
    counts: WordCounts | None
    tags: set[str]

    @classmethod
    def fit(
        cls,
        messages: Sequence[Message],
        parameters: EstimatorParameters,
        seed: int = 1,
        device: str = "auto",
        work: Path | None = None,
    ) -> "Auditor":
        tags = common_tags(messages)
        return _fitted(titles_table(messages, tags), tags, parameters, seed, device, work)

    @property
    def kind(self) -> str:
        if isinstance(self.estimator, OutOfFold):
            return self.estimator.kind
        return "lexical" if self.estimator else "untrained"

    def audit(self, messages: Sequence[Message], fits: Callable[..., Any] | None = None) -> Audit:
        """`fits` does the work of that method in its place."""
        tags = self.tags | common_tags(messages)
        return self._audit(messages, titles_table(messages, tags), tags, fits or self.fits)

    def fits(self, bodies: Sequence[Body], titles: Sequence[str]) -> Any:
        """For each title, how likely it is to be its body's own and not another's."""
        if isinstance(self.estimator, OutOfFold):
            texts = [body.prose_first() if self.counts else body.text for body in bodies]
            return self.estimator.score(texts, titles)
        if self.estimator:
            return self.estimator.score(bodies, titles)
        assert self.counts
        return list(map(untrained_fit, bodies, map(self.counts.telling, titles)))

    def save(self, path: Path) -> None:
        with new_folder(path) as folder:
            training: dict[str, object] = {"kind": self.kind}
            if self.counts:
                write_json(folder / _COUNTS, asdict(self.counts))
                training["pairs"] = self.counts.messages
            if isinstance(self.estimator, OutOfFold):
                self.estimator.save(folder / _ESTIMATOR)
                training = self.estimator.training
            elif self.estimator:
                self.estimator.save(folder / _RELEVANCE)
            about = "Trained by implicit-summ to judge how useful a title is for its message."
            card = model_card("Title auditor", about, command="audit", training=training)
            write_manifest(folder, _KIND, {"tags": sorted(self.tags)}, card)

    @classmethod
    def load(cls, path: Path, device: str = "auto", work: Path | None = None) -> "Auditor":
        manifest = read_manifest(path, _KIND)
        files, auditor = manifest["files"], cls(None, None, set(manifest.get("tags", ())))
        with reporting_damage(path):
            if _COUNTS in files:
                auditor.counts = counts = WordCounts(**read_json(path / _COUNTS))
                if _RELEVANCE in files:
                    auditor.estimator = Relevance.load(path / _RELEVANCE, counts)
        if _ESTIMATOR in files or not auditor.counts:
            auditor.estimator = OutOfFold.load(path / _ESTIMATOR, device, work)
        if auditor.kind == "untrained":
            logger.warning("%s had too few rows to learn from, so it counts shared words.", path)
        return auditor

    def _audit(
        self,
        messages: Sequence[Message],
        table: pd.DataFrame,
        tags: set[str],
        fits: Callable[..., Any],
    ) -> Audit:
        table = _with_fit(table, fits)
        # Messages with no body are not copies of one another.
        table["owner"] = table["body"].mask(table["empty_body"], table.index.to_series())
        written = table[~(table["empty_title"] | table["copied"])]
        sharing = Sharing(written["title"], written["owner"])

        def rescore(titles: Mapping[int, str]) -> pd.DataFrame:
            if unknown := set(titles).difference(table.index):
                raise UserError(f"The audit has no message at place {unknown.pop()!r}.")
            rows = _with_fit(with_titles(table, titles, tags), self.fits)
            taken = [uses > 1 for uses, _ in map(sharing.of, rows["title"], rows["owner"])]
            found = self._verdicts(rows, table, sharing)
            return found.assign(taken=pd.Series(taken, rows.index, bool))

        found = table[["id"]].join(self._verdicts(table, table, sharing))
        audit = Audit(messages, found.join(table["untitled_reply"]), self.kind, rescore)
        _warn(audit)
        return audit

    def _verdicts(self, rows: pd.DataFrame, table: pd.DataFrame, sharing: Sharing) -> pd.DataFrame:
        """Title, score and reasons of `rows`, which are the table's or stand in for some of it."""
        if self.counts:
            fewest = _FEWEST_WORDS if self.estimator else _FEWEST_UNTRAINED
            measured = rows.join(measures(rows, self.counts, sharing, fewest))
            found = reasons.scores_and_reasons(measured, sharing.titles)
        else:
            whole = pd.concat([table.drop(rows.index), rows]).sort_index()
            found = first_format.scores_and_reasons(whole, whole["fit"])
        return rows[["given"]].rename(columns={"given": "title"}).join(found)


def fit_and_audit(
    messages: Sequence[Message],
    parameters: EstimatorParameters,
    seed: int = 1,
    device: str = "auto",
    work: Path | None = None,
) -> Audit:
    """As `Auditor.fit(...).audit(messages)`, but each body is read only once."""
    tags = common_tags(messages)
    table = titles_table(messages, tags)
    auditor = _fitted(table, tags, parameters, seed, device, work)
    return auditor._audit(messages, table, tags, auditor.fits)


def _fitted(
    table: pd.DataFrame,
    tags: set[str],
    parameters: EstimatorParameters,
    seed: int,
    device: str,
    work: Path | None,
) -> Auditor:
    pairs = folds.distinct(training_pairs(table))
    counted = pairs[: parameters.max_pairs]
    counts = WordCounts.of(
        [body.terms for body in counted["body"]],
        list(map(title_terms, counted["title"])),
        [body.unspaced for body in counted["body"] if body.unspaced],
    )
    estimator: Relevance | OutOfFold | None = None
    if parameters.kind != "lexical":
        texts = [body.prose_first() for body in pairs["body"]]
        trained = folds.train_out_of_fold(pairs.assign(text=texts), parameters, seed, device, work)
        estimator = trained if trained.members else None
    elif folds.can_learn(pairs, [counted]):
        estimator = Relevance.fit(counted, counts, parameters.folds, seed)
    return Auditor(estimator, counts, tags)


def _with_fit(table: pd.DataFrame, fits: Callable[..., Any]) -> pd.DataFrame:
    rows, fit = judged(table), pd.Series(np.nan, index=table.index)
    fit[rows.index] = fits(list(rows["body"]), list(rows["title"]))
    return table.assign(fit=fit)


def _warn(audit: Audit) -> None:
    if repeated := audit.repeated_ids():
        named = ", ".join(f"'{one_line(name)[:60]}'" for name in list(repeated)[:_IDS_NAMED])
        more = len(repeated) - _IDS_NAMED
        logger.warning(
            "Duplicate ids: %s%s. Each of their rows is scored.",
            *(named, f" and {more} more" if more > 0 else ""),
        )
    if audit.messages and not any(audit.table["title"]):
        logger.warning("No message has a title. In a table, name its column with --title-column.")
