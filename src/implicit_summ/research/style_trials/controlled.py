"""A pretrained titler with and without style control, and how well it does as it is asked."""

import logging
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from implicit_summ.config.parameters import Parameters
from implicit_summ.config.presets import merge
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.corpus.tables import of_split, pairs_fingerprint
from implicit_summ.research.style_trials.embedded import embedded_titles
from implicit_summ.research.style_trials.sets import KNOWN, Outputs, kept
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.titles.appropriateness.scoring import pair_scores
from implicit_summ.titles.style.authors import oldest_first
from implicit_summ.titles.style.earlier import Post
from implicit_summ.titles.style.options import StyleOptions, most_words
from implicit_summ.titles.style.properties import LEVELS, style_of
from implicit_summ.titles.titler import Titler
from implicit_summ.titles.training import train_titler

SWEEP = {"words": tuple(range(2, 11)), **LEVELS}
_TRAINED_BY = {"seed", "masking", "estimator", "scores", "curriculum", "generator"}

logger = logging.getLogger(__name__)


class ControlComparison:
    """`pairs` are those of `with_sets`. Both titlers are kept in `work`."""

    def __init__(self, pairs: pd.DataFrame, parameters: Parameters, work: Path) -> None:
        self._pairs, self._work = pairs, work
        self._scored = pairs[pairs["set"].notna()]
        self._longest = most_words(parameters.generator.max_title_tokens)
        # A model that learns the controls trains on titles of any length, so both get those pairs.
        any_length = {"curriculum.each_length": True}
        self._parameters = {
            learnt: Parameters(
                **merge(parameters.model_dump(), any_length | {"style.control": learnt or "auto"})
            )
            for learnt in (False, True)
        }

    def titles(self) -> Outputs:
        scored = self._scored
        known = scored[scored["set"] == KNOWN]
        authors = [StyleOptions(author if pd.notna(author) else None) for author in scored["known"]]
        oracle = [
            StyleOptions(
                author,
                (),
                min(style.words or 0, self._longest) or None,
                style.position,
                style.abstractedness,
            )
            for author, style in zip(
                known["known"], map(style_of, known["title"], known["text"]), strict=True
            )
        ]
        systems = {
            "plain": (scored, self._write(False, scored, [StyleOptions()] * len(scored))),
            "habits in the search": (scored, self._write(False, scored, authors)),
            "author embedding": (scored, self._embedded()),
            "predicted style": (scored, self._write(True, scored, authors)),
            "oracle style": (known, self._write(True, known, oracle)),
            "most similar earlier title": (known, self._copied(known)),
        }
        return {
            system: dict(zip(posts["id"], titles, strict=True))
            for system, (posts, titles) in systems.items()
        }

    def sweep(self) -> pd.DataFrame:
        """A row for each control, value asked and post, with the value that its title has."""
        posts, rows = fixed_subset(self._scored, self._parameters[True].style.sweep_posts), []
        asks = [(control, value) for control, values in SWEEP.items() for value in values]
        asks = [(control, value) for control, value in asks if value <= self._longest]
        styles = [StyleOptions(**dict([ask])) for ask in asks for _ in range(len(posts))]  # type: ignore[arg-type]
        titles = iter(self._write(True, pd.concat([posts] * len(asks)), styles))
        for control, asked in asks:
            for text in posts["text"]:
                got = getattr(style_of(next(titles), text), control)
                rows.append({"control": control, "asked": asked, "got": got})
        return pd.DataFrame(rows).astype({"got": float})

    def _embedded(self) -> list[str]:
        parameters, posts = self._parameters[False], self._scored
        key = [self._key(False), "embedded", list(posts["id"]), parameters.evaluation.guard]
        write = partial(embedded_titles, self._pairs, posts, parameters, self._work)
        return kept(self._work, key, write)

    def _copied(self, known: pd.DataFrame) -> list[str]:
        train = oldest_first(of_split(self._pairs, "train"))
        posts = {
            author: list(map(Post.of, rows["title"], rows["text"]))
            for author, rows in train.groupby("known")
        }
        return [
            Post.of("", text).most_alike(posts[author], 1)[0][1]
            for text, author in zip(known["text"], known["known"], strict=True)
        ]

    def _write(
        self, learnt: bool, posts: pd.DataFrame, styles: Sequence[StyleOptions]
    ) -> list[str]:
        texts, guard = list(posts["text"]), self._parameters[learnt].evaluation.guard
        key = [self._key(learnt), list(posts["id"]), list(map(repr, styles)), guard]
        return kept(self._work, key, lambda: self._titler(learnt).in_styles(texts, styles, guard))

    def _key(self, learnt: bool) -> str:
        parameters = self._parameters[learnt]
        people = self._pairs[["author", "date"]].fillna("").to_numpy().tolist()
        styles = [people, parameters.style.for_training()]
        sections = parameters.model_dump(include=_TRAINED_BY)
        return fingerprint(pairs_fingerprint(self._pairs), sections, styles)

    def _titler(self, learnt: bool) -> Titler:
        parameters, pairs, work = self._parameters[learnt], self._pairs, self._work
        folder = work / "style_titlers" / self._key(learnt)
        if not folder.exists():
            logger.info(
                "The titler that %s.", "learns the controls" if learnt else "trains plainly"
            )
            inputs = model_inputs(pairs, parameters, work / "names.sqlite")
            scores, checkpoints = pair_scores(pairs, parameters, work), work / "checkpoints"
            titler, _ = train_titler(inputs, scores, parameters, checkpoints, pairs=pairs)
            titler.save(folder)
            shutil.rmtree(checkpoints / titler.training["fingerprint"])
        return Titler.load(folder, parameters.device)
