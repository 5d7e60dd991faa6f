"""The parameters that say what is read, and how."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, model_validator

from implicit_summ.config.section import OnePath, Paths, Section, several

Format = Literal[
    "aeslc",
    "avocado",
    "csv",
    "eml",
    "emlx",
    "json",
    "jsonl",
    "loza",
    "mbox",
    "msg",
    "parquet",
    "pst",
    "slack",
    "text",
    "xlsx",
]
# What is left out unless the user asks for it.
Withheld = Literal["deleted", "spam", "drafts", "private"]


def _known_encoding(name: str) -> str:
    try:
        b"a".decode(name, errors="replace")
    except LookupError as error:
        raise ValueError("No encoding has that name. Use one like cp1252") from error
    return name


class Columns(Section):
    """The table's column for each field of a message, where its name is not a usual one."""

    id: str | None = None
    title: str | None = None
    text: str | None = None
    parent_id: str | None = None
    author: str | None = None
    date: str | None = None
    # A helpdesk's answer in the request's own row.
    reply: str | None = None
    # A helpdesk with a row for each comment.
    ticket_id: str | None = None
    role: str | None = None
    status: str | None = None
    resolution: str | None = None
    # Says whether a row is an internal note.
    private: str | None = None
    to: str | None = None
    cc: str | None = None
    author_name: str | None = None


class RedditParameters(Section):
    """For a path such as reddit://tifu. `post_ids` is a file that lists the posts to fetch."""

    listing: Literal["new", "top", "hot"] = "new"
    posts: PositiveInt = 1000
    post_ids: OnePath | None = None
    replies: Literal["top_level", "all", "none"] = "top_level"
    oauth_url: str = "https://oauth.reddit.com"
    reddit_url: str = "https://www.reddit.com"

    @model_validator(mode="after")
    def _both_addresses(self) -> Self:
        """With one of them left at Reddit, a token for one server would go to the other."""
        usual = [
            getattr(self, name) == type(self).model_fields[name].default
            for name in ("oauth_url", "reddit_url")
        ]
        if usual[0] != usual[1]:
            raise ValueError("Set both oauth_url and reddit_url, or neither")
        return self


class SourceParameters(Section):
    path: Annotated[Paths, Field(min_length=1)]
    format: Format | None = None
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8-sig"
    columns: Columns = Columns()
    # What a table's bodies are written in. By default the export or each body tells.
    markup: Literal["plain", "html", "markdown", "jira", "bbcode", "slack"] | None = None
    # Whether 01/02/2024 is in February or in January, where no date of its column settles it.
    date_order: Literal["dmy", "mdy"] | None = None
    sheet: str | None = None
    strict: bool = False
    include: Annotated[list[Withheld], BeforeValidator(several)] = []
    # A date, or a time ago such as 14d. Only the messages from then, or until then, are read.
    since: str | None = None
    until: str | None = None
    reddit: RedditParameters = RedditParameters()
