"""A finished audit, and the rows that it keeps."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from implicit_summ.core.errors import UserError
from implicit_summ.core.message import Message
from implicit_summ.output.rows import row_of
from implicit_summ.titles.audit.reasons import BAD_BELOW, CANNOT_JUDGE, COPIED, REASONS, UNRELATED


@dataclass(frozen=True)
class Audit:
    """`table` has a row for each message, in their order.

    Its columns are id, title, score, reasons and untitled_reply. `estimator` is the kind that
    scored them, or "untrained".
    """

    messages: Sequence[Message]
    table: pd.DataFrame
    estimator: str
    _rescore: Callable[[Mapping[int, str]], pd.DataFrame] = field(repr=False, compare=False)

    @property
    def titles(self) -> pd.DataFrame:
        """The table without the replies that have no title of their own."""
        return self.table[~self.table["untitled_reply"]]

    @property
    def in_doubt(self) -> "pd.Series[bool]":
        """Which `titles` have nothing against them but a body that says too little."""
        thin = self.titles["reasons"].map(lambda reasons: CANNOT_JUDGE in reasons).astype(bool)
        return thin & (self.titles["score"] >= BAD_BELOW)

    @property
    def unconfirmed(self) -> "pd.Series[bool]":
        """Which `titles` are bad only because their body does not bear them out."""
        # A reply seldom repeats its thread's subject.
        only = ([UNRELATED], [UNRELATED, COPIED])
        return self.titles["reasons"].map(only.__contains__).astype(bool)

    def worst(self, count: int) -> pd.DataFrame:
        """Titles that are bad in themselves come first, since many an `unconfirmed` one is sound.

        Those in doubt come after all others.
        """
        may_be_sound = self.unconfirmed | (self.titles["score"] >= BAD_BELOW)
        ranked = self.titles.assign(group=may_be_sound.astype(int) + self.in_doubt)
        return ranked.sort_values(["group", "score"]).drop(columns="group").head(count)

    def of_proposals(self, titles: Mapping[int, str]) -> pd.DataFrame:
        """Title, score and reasons, as if each alone stood over the message at its place.

        `taken` tells whether a message with another body has that title already.
        """
        return self._rescore(titles)

    def repeated_ids(self) -> dict[str, int]:
        return {name: count for name, count in Counter(self.table["id"]).items() if count > 1}

    def reason_counts(self) -> dict[str, int]:
        counts = Counter(reason for reasons in self.titles["reasons"] for reason in reasons)
        return {reason: counts[reason] for reason in REASONS if counts[reason]}

    def figures(self) -> dict[str, float]:
        scores = self.titles["score"]
        return {
            "titles": len(scores),
            "bad": int((scores < BAD_BELOW).sum()),
            "mean_score": float(scores.mean()) if len(scores) else 0.0,
        }

    def records(self, text: bool = True) -> Iterator[dict[str, Any]]:
        """Without `text`, a message's number in the input stands for its id and title."""
        table, columns = self.table.assign(row=self.table.index + 1), record_keys(text)
        for row in zip(*(table[name].tolist() for name in columns), strict=True):
            yield dict(zip(columns, row, strict=True))

    def best(self, share: float | None, above: float | None) -> "pd.Series[float]":
        """The scores of the titles that `kept` keeps."""
        check_keeping(share, above)
        scores = self.titles["score"].sort_values(ascending=False, kind="stable")
        if share is None:
            return scores[scores > above]
        return scores.head(math.ceil(round(share * len(scores), 6)))

    def kept(
        self, *, share: float | None = None, above: float | None = None
    ) -> list[Mapping[str, Any]]:
        """The user's own rows for the best share of the titles, or for those above a score.

        They stay in their order. A reply with no title of its own goes with what it answers.
        """
        chosen = set(self.best(share, above).index)
        owners, rows, seen = self._owners(), [], set()
        for place, message in enumerate(self.messages):
            # A ticket and its answer can be one row.
            key = id(message if message.row is None else message.row)
            if owners[place] in chosen and key not in seen:
                seen.add(key)
                rows.append(row_of(message))
        return rows

    def _owners(self) -> dict[int, int | None]:
        """For each message, the place of the titled one at the top of its chain of replies."""
        untitled = self.table["untitled_reply"].tolist()
        first: dict[str, int] = {}
        for place, message in reversed(list(enumerate(self.messages))):
            first[message.id] = place
        # With a repeated id, a reply answers the nearest message before it.
        latest, parents = dict(first), {}
        for place, message in enumerate(self.messages):
            if untitled[place]:
                links = (message.parent_id or "", *reversed(message.ancestor_ids))
                parents[place] = next((latest[link] for link in links if link in latest), None)
            latest[message.id] = place
        owners: dict[int, int | None] = {n: n for n in range(len(untitled)) if n not in parents}
        for start in parents:
            chain: list[int] = []
            step: int | None = start
            while step is not None and step not in owners:
                # Set at once, so that a circle of replies ends.
                owners[step] = None
                chain.append(step)
                step = parents[step]
            owners |= dict.fromkeys(chain, None if step is None else owners[step])
        return owners


def record_keys(text: bool) -> list[str]:
    return [*(["id", "title"] if text else ["row"]), "score", "reasons"]


def check_keeping(share: float | None, above: float | None) -> None:
    if (share is None) == (above is None):
        raise UserError("Give either a share to keep (--keep) or a score (--keep-above).")
    if share is not None and not 0 < share <= 1:
        raise UserError(f"--keep {share:g} is not a share. Write it as 0.8 or 80%.")
    if above is not None and not 0 <= above <= 1:
        raise UserError(f"--keep-above {above:g} is not a score. Give one from 0 to 1.")
