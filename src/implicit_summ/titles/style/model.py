"""What a titler knows of its authors: figures on their latest titles, and none of their text."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd

from implicit_summ.config.style import StyleParameters
from implicit_summ.core.errors import reporting_damage
from implicit_summ.core.message import Message
from implicit_summ.store.files import read_json, write_compact_json
from implicit_summ.store.fingerprint import fingerprint
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.words import has_words, words
from implicit_summ.titles.style.authors import author_key, author_keys, oldest_first
from implicit_summ.titles.style.earlier import Post
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.style.properties import LEVELS, Style, style_of
from implicit_summ.titles.style.request import Request

FILE = "styles.json"
# A known author counts as having written this many titles of the usual length too.
_PRIOR_POSTS = 2


@dataclass
class Styles:
    """`authors` goes by pseudonym. `usual_words` is the length of a title in general."""

    parameters: StyleParameters
    salt: str
    usual_words: float
    authors: dict[str, list[Style]]

    @classmethod
    def fit(cls, train: pd.DataFrame, parameters: StyleParameters) -> "Styles":
        train = oldest_first(train)
        salt = fingerprint(list(train["id"]), list(train["title"]))
        posts: defaultdict[str, list[Style]] = defaultdict(list)
        for key, title, text in zip(author_keys(train), train["title"], train["text"], strict=True):
            if pd.notna(key):
                posts[_pseudonym(key, salt)].append(style_of(title, text).rounded())
        latest = {name: styles[-parameters.history :] for name, styles in posts.items()}
        return cls(parameters, salt, median(len(words(title)) for title in train["title"]), latest)

    @property
    def learnt(self) -> bool:
        """Whether the generator was trained to read a request. If not, only its search obeys."""
        return self.parameters.control is True

    def posts_of(self, author: str | None) -> list[Style]:
        """Oldest first. An author that the training did not meet has none."""
        key = author_key(author)
        return [] if key is None else self.authors.get(_pseudonym(key, self.salt), [])

    def request(self, body: str, options: StyleOptions) -> Request:
        """What is asked for takes the place of the author's habit."""
        examples = _titles_and_bodies(options.examples[-self.parameters.history :])
        # With no body, only a title's length is known.
        shown = [
            style_of(title, text).rounded() if text else Style(len(words(title)))
            for title, text in examples
        ]
        earlier = [*self.posts_of(options.author), *shown]
        if not earlier:
            return Request(options.style(), firm=options.style() != Style())
        # Examples are chosen to be typical, so they are taken at their word.
        styles = earlier if shown else [*earlier, *[Style()] * _PRIOR_POSTS]
        length = max(round(median(style.words or self.usual_words for style in styles)), 1)
        habit = {name: self._habit(styles, name) if self.learnt else None for name in LEVELS}
        asked = {
            name: value for name, value in asdict(options.style()).items() if value is not None
        }
        count = self.parameters.earlier_titles if self.learnt else 0
        posts = [Post.of(title, text or title) for title, text in examples] if count else []
        figures: dict[str, Any] = {"words": length} | habit | asked
        return Request(
            Style(**figures),
            Post.of("", body).most_alike(posts, count),
            firm=bool(asked) or self._habit(styles, "words") is not None,
        )

    def save(self, folder: Path) -> None:
        content = {
            "parameters": self.parameters.for_training(),
            "salt": self.salt,
            "usual_words": self.usual_words,
            "habits": {name: [*map(astuple, self.authors[name])] for name in sorted(self.authors)},
        }
        write_compact_json(folder / FILE, content)

    @classmethod
    def load(cls, folder: Path, format_version: int) -> "Styles":
        with reporting_damage(folder / FILE):
            saved = read_json(folder / FILE)
            if format_version == 1:
                # Its generator always learnt the controls. Its posts' titles and words stay behind.
                saved["parameters"]["control"], saved["usual_words"] = True, saved["usual"]["words"]
                saved["habits"] = {
                    name: [style for _, style, _ in posts]
                    for name, posts in saved["authors"].items()
                }
            authors = {
                name: [Style(*figures).rounded() for figures in posts]
                for name, posts in saved["habits"].items()
            }
            parameters = StyleParameters(**saved["parameters"])
            return cls(parameters, saved["salt"], saved["usual_words"], authors)

    def _habit(self, styles: Sequence[Style], name: str) -> float | None:
        """The value that enough of the titles have, if there is one."""
        value, count = Counter(getattr(style, name) for style in styles).most_common(1)[0]
        return value if count >= self.parameters.certainty * len(styles) else None


def _pseudonym(author: str, salt: str) -> str:
    return hashlib.blake2b(author.encode(), digest_size=12, key=salt.encode()).hexdigest()


def _titles_and_bodies(examples: Sequence[str | Message]) -> list[tuple[str, str]]:
    pairs = ((one, "") if isinstance(one, str) else (one.title, one.text) for one in examples)
    return [(one_line(title), body) for title, body in pairs if has_words(title)]
