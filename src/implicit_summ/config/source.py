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
Markup = Literal["plain", "html", "markdown", "jira", "bbcode", "slack"]
# What is left out unless the user asks for it.
Withheld = Literal["deleted", "spam", "drafts", "private"]


def _known_encoding(name: str) -> str:
    try:
        b"a".decode(name, errors="replace")
    except LookupError as error:
        raise ValueError("No encoding has that name. Use one like cp1252") from error
    return name


class Columns(Section):
    """These name a table's column for each field, where its name is not a usual one."""

    id: str | None = None
    """This column has each message's id."""
    title: str | None = None
    """This column has the title or subject."""
    text: str | None = None
    """This column has the message's text."""
    parent_id: str | None = None
    """This column has the id of the message that a row answers."""
    author: str | None = None
    """This column has the author."""
    date: str | None = None
    """This column has the date."""
    reply: str | None = None
    """This column has a helpdesk's answer, in the request's own row."""
    ticket_id: str | None = None
    """This column has the ticket's id, in an export with a row for each comment."""
    role: str | None = None
    """This column says whether a customer or an agent wrote the row."""
    status: str | None = None
    """This column has the ticket's status."""
    resolution: str | None = None
    """This column says how the ticket was resolved."""
    private: str | None = None
    """This column says whether a row is an internal note."""
    to: str | None = None
    """This column has the recipients."""
    cc: str | None = None
    """This column has those who got a copy."""
    author_name: str | None = None
    """This column has the author's name, where `author` is an address or an id."""


class RedditParameters(Section):
    """These are for a path such as `reddit://tifu`."""

    listing: Literal["new", "top", "hot"] = "new"
    """Posts are taken from this listing of the subreddit."""
    posts: PositiveInt = 1000
    """At most this many posts are fetched."""
    post_ids: OnePath | None = None
    """This file lists the posts to fetch, in place of a listing."""
    replies: Literal["top_level", "all", "none"] = "top_level"
    """These replies are fetched with each post."""
    oauth_url: str = "https://oauth.reddit.com"
    """Requests go to this address. Change it together with `reddit_url`, or not at all."""
    reddit_url: str = "https://www.reddit.com"
    """The access token is asked for at this address."""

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
    """These say what is read, and how."""

    path: Annotated[Paths, Field(min_length=1)]
    """These files, folders, archives or `reddit://NAME` addresses are read."""
    format: Format | None = None
    """Every file is read in this format. With `null`, each file tells its own."""
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8-sig"
    """Text that does not state its own encoding is read in this one."""
    columns: Columns = Columns()
    markup: Markup | None = None
    """A table's bodies are written in this markup. With `null`, the export or each body tells."""
    date_order: Literal["dmy", "mdy"] | None = None
    """This says whether 01/02/2024 is in February or in January, where no date of its column
    settles it."""
    sheet: str | None = None
    """This sheet of a workbook is read."""
    strict: bool = False
    """If true, a broken message stops the run. Otherwise it is skipped and counted."""
    include: Annotated[list[Withheld], BeforeValidator(several)] = []
    """These kinds of message are read, although they are left out by default."""
    since: str | None = None
    """Only the messages from this date on are read. A time ago, such as `14d`, also works."""
    until: str | None = None
    """Only the messages until this date, or this time ago, are read."""
    reddit: RedditParameters = RedditParameters()
