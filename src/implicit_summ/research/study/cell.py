"""A cell of the grid: one training run, and what is known of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from implicit_summ.config.parameters import COLUMN, Parameters
from implicit_summ.store.fingerprint import fingerprint

# What a finished cell leaves, as `records.make_record` writes it.
Record = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """`blocks` are all that ask for the cell. `settings` are what `keys.settings_of` gives."""

    parameters: Parameters
    settings: dict[str, Any]
    split: str
    blocks: tuple[str, ...]
    label: str | None = None
    against: str | None = None

    @property
    def corpus(self) -> str:
        return self.parameters.name

    @property
    def corpus_key(self) -> str:
        """The same for cells that read the same files in the same way."""
        return fingerprint(self.parameters.model_dump(include={"name", "source", "pairs", "split"}))

    @property
    def pairs_key(self) -> str:
        """As `corpus_key`, but pairs that carry a column of the user's to sort by stand apart."""
        return self.corpus_key + (
            self.score if self.score and self.score.startswith(COLUMN) else ""
        )

    @property
    def generator(self) -> str:
        return Path(self.parameters.generator.model).name

    @property
    def schedule(self) -> str:
        return self.parameters.curriculum.schedule

    @property
    def score(self) -> str | None:
        """None where it makes no difference."""
        return self.settings.get("curriculum.score")

    @property
    def segments(self) -> int:
        return self.parameters.curriculum.segments

    @property
    def arm(self) -> str:
        """The name that it shares with its other seeds."""
        stages, split = f"K{self.segments}", self.split == "dev" and "dev"
        parts = (self.corpus, self.generator, self.schedule, self.score, stages, self.label, split)
        return "/".join(part for part in parts if isinstance(part, str))

    @property
    def name(self) -> str:
        return f"{self.arm}/seed{self.parameters.seed}"


@dataclass(frozen=True)
class Outcome:
    """`key` is None while the cell's data is unknown. `note` says why it failed or is waiting."""

    cell: Cell
    key: str | None
    record: Record | None = None
    failed: bool = False
    note: str = ""

    @property
    def status(self) -> Literal["done", "failed", "not run"]:
        return "done" if self.record else "failed" if self.failed else "not run"
