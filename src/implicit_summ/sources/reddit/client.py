"""One signed-in connection to Reddit's API, whose failures are told in the user's terms."""

import logging
import os
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from implicit_summ.config.source import RedditParameters
from implicit_summ.core.errors import UserError
from implicit_summ.core.version import VERSION

if TYPE_CHECKING:
    from requests import Response

_USER_AGENT = f"python:implicit-summ:{VERSION}"
_SHORTEST_USER_AGENT = 7
_WAITS_FOR_A_CALL = 5
# Reddit counts calls over ten minutes, so no wait need be longer.
_LONGEST_WAIT = 600
_USUAL_WAIT = 60
_RESUMES = "what was fetched is kept"
_WHERE = "under reddit: in conf/local/credentials.yml, or"

logger = logging.getLogger(__name__)


class UnavailableError(Exception):
    """Reddit has no such subreddit or post, or does not show it. The message says which."""


class Client:
    """praw signs in, renews the token, paces the calls and repeats those that a server drops."""

    def __init__(self, parameters: RedditParameters, credentials: Mapping[str, str]) -> None:
        settings = _settings(credentials)
        import praw

        self._address = parameters.oauth_url
        self._reddit = praw.Reddit(
            client_id=settings["client_id"],
            client_secret=settings["client_secret"],
            user_agent=settings["user_agent"],
            oauth_url=parameters.oauth_url,
            reddit_url=parameters.reddit_url.rstrip("/"),
            check_for_updates=False,
            check_for_async=False,
        )
        # A praw.ini may hold the user's own login, which reading has no need of.
        self._reddit.read_only = True

    def get(self, path: str, **query: str | int) -> Any:
        """The reply's JSON. praw's errors hold the request, secret and all, so none is chained."""
        from praw.exceptions import RedditAPIException
        from prawcore import exceptions

        for waits in range(_WAITS_FOR_A_CALL + 1):
            try:
                return self._reddit.request(method="GET", path=path, params=query)
            except exceptions.RequestException as error:
                cause = type(error.original_exception).__name__
                raise UserError(
                    f"Reddit cannot be reached at {self._address} ({cause}). "
                    f"Check the connection and run again: {_RESUMES}."
                ) from None
            except exceptions.Redirect:
                # An unknown subreddit leads to the search for one.
                raise UnavailableError("not found") from None
            except (exceptions.NotFound, exceptions.Forbidden) as error:
                raise self._refusal(error.response) from None
            except exceptions.UnavailableForLegalReasons:
                raise UnavailableError("withheld for legal reasons") from None
            except (exceptions.ResponseException, exceptions.OAuthException) as error:
                if error.response.status_code != 429:
                    signing_in = isinstance(error, exceptions.OAuthException)
                    raise self._failure(401 if signing_in else error.response.status_code) from None
                if waits < _WAITS_FOR_A_CALL:
                    _wait(error.response)
            except RedditAPIException:
                # This is praw's word for a 400 whose body is not Reddit's usual one.
                raise self._failure(400) from None
            except (ValueError, KeyError, TypeError, AttributeError):
                # praw reads the reply to its sign-in without checking its shape.
                raise self._failure(200) from None
        raise UserError(
            "Reddit keeps answering that there are too many requests. Stop other programs that "
            f"use this client_id, and run again later: {_RESUMES}."
        )

    def _refusal(self, response: "Response") -> Exception:
        try:
            reason = response.json().get("reason")
        except ValueError:
            # A web page with 403 turns away the client, whatever it asks for.
            if response.status_code == 403:
                return self._failure(403)
            reason = None
        return UnavailableError(
            reason or ("private" if response.status_code == 403 else "not found")
        )

    def _failure(self, status: int) -> UserError:
        if status == 401:
            return UserError(
                "Reddit refused the credentials. Check client_id and client_secret "
                f"{_WHERE} REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET."
            )
        if status == 403:
            return UserError(
                "Reddit blocks this client (HTTP 403). Check that your app has API access, "
                f"and name it in user_agent {_WHERE} in REDDIT_USER_AGENT."
            )
        if status >= 500:
            return UserError(f"Reddit is failing (HTTP {status}). Run again later: {_RESUMES}.")
        return UserError(
            f"{self._address} does not answer as Reddit's API does (HTTP {status}). "
            "Check source.reddit.oauth_url and source.reddit.reddit_url, and any proxy."
        )


def _settings(credentials: Mapping[str, str]) -> dict[str, str]:
    settings = {}
    for key, default in (("client_id", ""), ("client_secret", ""), ("user_agent", _USER_AGENT)):
        variable = f"REDDIT_{key.upper()}"
        # YAML makes a number of an id that is all digits.
        value = str(credentials.get(key) or os.environ.get(variable) or default).strip()
        if not value:
            raise UserError(
                f"Reddit needs a {key}. Make an app at https://www.reddit.com/prefs/apps, "
                f"then put {key} {_WHERE} set {variable}."
            )
        if not (value.isascii() and value.isprintable()):
            raise UserError(f"Reddit's {key} must be plain ASCII. Mend it {_WHERE} in {variable}.")
        settings[key] = value
    if len(settings["user_agent"]) < _SHORTEST_USER_AGENT:
        raise UserError(f"Reddit's user_agent is too short. Use one like '{_USER_AGENT}'.")
    return settings


def _wait(response: "Response") -> None:
    """praw paces calls by Reddit's count, but gives up when another program has used it up."""
    told = response.headers.get("retry-after") or response.headers.get("x-ratelimit-reset", "")
    seconds = min(max(int(told), 1), _LONGEST_WAIT) if told.isdecimal() else _USUAL_WAIT
    logger.info("Reddit's rate limit is reached. Waiting %d s.", seconds)
    time.sleep(seconds)
