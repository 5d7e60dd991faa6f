"""What a titler knows of its authors: their latest posts, and a predictor of their next style."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path

import pandas as pd

from implicit_summ.config.style import StyleParameters
from implicit_summ.core.errors import damage_told
from implicit_summ.core.message import Message
from implicit_summ.core.progress import progress
from implicit_summ.store.files import read_json, write_compact_json
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import has_words, words
from implicit_summ.titles.style.authors import author_key, author_keys, times_of
from implicit_summ.titles.style.history import Index, Post
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.style.prediction import Predictor, features, usual_style
from implicit_summ.titles.style.privacy import pseudonym
from implicit_summ.titles.style.properties import PROPERTIES, Style, style_of
from implicit_summ.titles.style.request import Request

FILE = "styles.json"
# With fewer, a predictor has not seen that people differ, and would ignore a newcomer's examples.
_FEW_AUTHORS = 5


@dataclass
class Styles:
    """`authors` goes by pseudonym. There is no `predictor` if nobody wrote twice."""

    parameters: StyleParameters
    salt: str
    index: Index
    usual: dict[str, float]
    authors: dict[str, list[Post]]
    predictor: Predictor | None = None
    # The examples last given, with their posts: one call gives the same for every body.
    _examples: tuple[Sequence[str | Message], list[Post]] = field(default=((), []), repr=False)

    @classmethod
    def fit(
        cls, train: pd.DataFrame, parameters: StyleParameters, keeps: Callable[[str], bool] = bool
    ) -> tuple["Styles", dict[str, Request]]:
        """Also gives, by id, each pair's own style with titles that its author wrote before it.

        `keeps` tells whether a title may be kept.
        """
        # Pairs with no date count as the earliest, in the order given.
        train = train.loc[times_of(train).sort_values(kind="stable", na_position="first").index]
        texts, keys = list(train["text"]), author_keys(train)
        styles = list(map(style_of, train["title"], texts))
        salt, index = fingerprint(list(train["id"]), list(train["title"])), Index.of(texts)
        model = cls(parameters, salt, index, usual_style(styles), {})
        posts: defaultdict[str, list[Post]] = defaultdict(list)
        requests, rows, outcomes = {}, [], []
        with progress("Learning styles", len(train), "pairs") as bar:
            for pair, title, text, key, style in zip(
                train["id"], train["title"], texts, keys, styles, strict=True
            ):
                earlier = [] if pd.isna(key) else posts[key][-parameters.history :]
                ranked = index.ranked(text, earlier)
                requests[pair] = Request(style, model._titles(ranked))
                if earlier:
                    rows.append(features(text, earlier, ranked, model.usual))
                    outcomes.append(style)
                if pd.notna(key):
                    posts[key].append(
                        index.post(title if keeps(title) else "", style, index.terms(text))
                    )
                bar.update()
        model.authors = {pseudonym(k, salt): own[-parameters.history :] for k, own in posts.items()}
        model.predictor = Predictor.fit(rows, outcomes) if rows else None
        return model, requests

    def posts_of(self, author: str | None) -> list[Post]:
        """Oldest first. An author that the training did not meet has none."""
        key = author_key(author)
        return [] if key is None else self.authors.get(pseudonym(key, self.salt), [])

    def request(self, body: str, voice: StyleOptions) -> Request:
        if (known := self._examples)[0] != tuple(voice.examples):
            known = self._examples = (tuple(voice.examples), self._posts(voice.examples))
        earlier = [*self.posts_of(voice.author), *known[1]]
        if not earlier:
            return Request(Style(voice.words, voice.position, voice.abstractedness))
        ranked = self.index.ranked(body, earlier)
        if self.predictor is None or (voice.examples and len(self.authors) < _FEW_AUTHORS):
            predicted = Style(int(pd.Series([post.style.words for post in earlier]).median()))
        else:
            row = features(body, earlier, ranked, self.usual)
            predicted = self.predictor.predict(row, self.parameters.certainty)
        asked = {name: getattr(voice, name) for name in PROPERTIES}
        given = {name: value for name, value in asked.items() if value is not None}
        return Request(Style(**asdict(predicted) | given), self._titles(ranked))

    def save(self, folder: Path) -> None:
        authors = {
            name: [[post.title, astuple(post.style), sorted(post.terms)] for post in posts]
            for name, posts in sorted(self.authors.items())
        }
        content = {
            "parameters": self.parameters.for_training(),
            "salt": self.salt,
            "counts": sorted(self.index.counts.items()),
            "posts": self.index.posts,
            "usual": self.usual,
            "authors": authors,
            "predictor": self.predictor and asdict(self.predictor),
        }
        write_compact_json(folder / FILE, content)

    @classmethod
    def load(cls, folder: Path) -> "Styles":
        with damage_told(folder / FILE):
            saved = read_json(folder / FILE)
            index = Index(dict(saved["counts"]), saved["posts"])
            authors = {
                name: [index.post(title, Style(*own), frozenset(ts)) for title, own, ts in posts]
                for name, posts in saved["authors"].items()
            }
            predictor = saved["predictor"] and Predictor(**saved["predictor"])
            parameters = StyleParameters(**saved["parameters"])
            return cls(parameters, saved["salt"], index, saved["usual"], authors, predictor)

    def _titles(self, ranked: Sequence[tuple[float, Post]]) -> tuple[tuple[float, str], ...]:
        found: dict[str, float] = {}
        for likeness, post in ranked:
            if post.title and len(found) < self.parameters.earlier_titles:
                found.setdefault(post.title, likeness)
        return tuple((likeness, title) for title, likeness in found.items())

    def _posts(self, examples: Sequence[str | Message]) -> list[Post]:
        posts = []
        for example in examples[-self.parameters.history :]:
            title, body = (
                (example, "") if isinstance(example, str) else (example.title, example.text)
            )
            if has_words(title):
                # With no body, only its length is known, and the title stands for its subject.
                style = style_of(title, body) if body else Style(len(words(title)))
                posts.append(
                    self.index.post(one_line(title), style, self.index.terms(body or title))
                )
        return posts
