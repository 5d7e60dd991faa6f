"""Requests to one server: where they may go, what they carry, and when they are tried again."""

import json
import logging
import math
import os
import time
import weakref
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING, Any

from implicit_summ.chat.address import ALLOW, KEY, Address, is_local
from implicit_summ.core.errors import UserError, user_error_behind
from implicit_summ.text.cleaning import one_line

if TYPE_CHECKING:
    import httpx2
    import openai

TIMEOUT = "IMPLICIT_SUMM_TIMEOUT"

_USUAL_TIMEOUT, _CONNECT_SECONDS = 300.0, 10.0
# How long a server may be busy or loading, and the longest of the pauses that we choose.
_PATIENCE, _LONGEST_PAUSE = 300.0, 15.0
_BUSY, _PASSING, _TRIES = (429, 503), (408, 500, 502, 504), 3
_REASON_LENGTH, _SHORTEST_KEY = 200, 8
# The library adds others, which describe this machine or come from OpenAI's own variables.
_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length"}

logger = logging.getLogger(__name__)


class RequestError(Exception):
    """The server is there, but did not answer this request. `status` is None if it sent none."""

    def __init__(self, reason: str, status: int | None = None, said: str = "") -> None:
        super().__init__(f"{reason}: {said[:_REASON_LENGTH].rstrip('.')}" if said else reason)
        self.status, self.said = status, said


class Connection:
    def __init__(self, address: Address, allow_remote: bool) -> None:
        local = is_local(address.host)
        if not (local or allow_remote):
            raise UserError(
                f"{address.origin} is not a loopback address, so nothing was sent to it. For a "
                f"server on this machine, use 127.0.0.1. {ALLOW}"
            )
        self.address, self._key, self._timeout = address, address.key(), _timeout()
        self._told_of_waiting = False
        import httpx2
        import openai

        timeout = httpx2.Timeout(self._timeout, connect=_CONNECT_SECONDS)
        try:
            base = httpx2.URL(address.origin + address.path)
            http = httpx2.Client(
                # With a transport of its own, the client takes no proxy from the environment.
                transport=httpx2.HTTPTransport() if local else None,
                event_hooks={"request": [_Guard(address, self._key, allow_remote)]},
                follow_redirects=True,
                max_redirects=5,
            )
        except (httpx2.InvalidURL, ValueError, ImportError, OSError):
            # The library's own words would repeat a proxy's address, with its password.
            raise UserError(
                f"No connection to {address.origin} can be set up. Check the address, and the "
                "variables HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from None
        weakref.finalize(self, http.close)
        # The library never gets the key, so it cannot log it.
        self._client = openai.OpenAI(
            base_url=base,
            api_key="unused",
            http_client=http,
            timeout=timeout,
            max_retries=0,
        )

    def send(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """The JSON object that answers a GET, or with a `body` a POST."""
        import openai

        waited, pause, failures = 0.0, 0.5, 0
        while True:
            try:
                return self._once(path, body)
            except openai.APIStatusError as error:
                status, asked = error.status_code, _retry_after(error.response)
                failure = self._failure(error)
                failures += status not in _BUSY
                if status not in _BUSY and (status not in _PASSING or failures == _TRIES):
                    raise failure from None
                if waited + max(asked, pause) > _PATIENCE:
                    raise UserError(
                        f"{self.address.origin} is still busy ({failure}). Give the same command "
                        "again later. The answers so far are kept."
                    ) from None
                if status in _BUSY and not self._told_of_waiting:
                    self._told_of_waiting = True
                    logger.warning("Waiting for %s (%s).", self.address.origin, failure)
            except openai.APIConnectionError as error:
                asked, failures = 0.0, failures + 1
                self._raise_unless_dropped(error.__cause__, is_last=failures == _TRIES)
            time.sleep(max(asked, pause))
            waited, pause = waited + max(asked, pause), min(2 * pause, _LONGEST_PAUSE)

    def peek(self, path: str) -> dict[str, Any]:
        """A GET that only some servers know. Whatever another answers counts as nothing."""
        import openai

        try:
            return self._once(path, None)
        except (openai.APIStatusError, RequestError):
            return {}
        except openai.APIConnectionError as error:
            raise self._unreachable(error.__cause__) from None

    def without_key(self, text: str) -> str:
        """Some servers repeat it. A very short one is no secret, and could be part of any word."""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_KEY else text

    def _shown(self, said: object) -> str:
        return one_line(self.without_key(str(said)))

    def _once(self, path: str, body: dict[str, Any] | None) -> dict[str, Any]:
        import httpx2

        url = self.address.origin + path
        response = (
            self._client.get(url, cast_to=httpx2.Response)
            if body is None
            else self._client.post(url, body=body, cast_to=httpx2.Response)
        )
        try:
            found = json.loads(response.content)
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict):
            raise RequestError("the answer is not the protocol's JSON", response.status_code)
        return found

    def _failure(self, error: "openai.APIStatusError") -> RequestError:
        origin, status, body = self.address.origin, error.status_code, error.body
        if status == 401:
            raise UserError(
                f"{origin} does not accept the key. Check the environment variable {KEY}."
                if self._key
                else f"{origin} needs a key. Put it into the environment variable {KEY}."
            ) from None
        if isinstance(body, dict):
            body = body.get("message") or body.get("detail") or body.get("error")
        said = "" if not body or str(body).lstrip().startswith("<") else self._shown(body)
        failure = RequestError(f"status {status}", status, said)
        if status == 402 or error.code == "insufficient_quota":
            raise UserError(f"{origin} has no credit left for you ({failure}).") from None
        return failure

    def _raise_unless_dropped(self, cause: BaseException | None, is_last: bool) -> None:
        """Only a connection that broke midway is worth another try."""
        import httpx2

        if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout):
            raise RequestError(
                f"no answer came in {self._timeout:g} seconds, the limit that {TIMEOUT} sets"
            ) from None
        if not isinstance(cause, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
            raise self._unreachable(cause) from None
        if is_last:
            raise RequestError("the connection broke", said=self._shown(cause)) from None

    def _unreachable(self, cause: BaseException | None) -> UserError:
        why = self._shown(cause)[:_REASON_LENGTH].rstrip(".") or type(cause).__name__
        return user_error_behind(cause) or UserError(
            f"{self.address.origin} cannot be reached ({why}). Start the language model's "
            "server, or check the address."
        )


class _Guard:
    """It sees every request before its connection is made, also each one after a redirect."""

    def __init__(self, address: Address, key: str, allow_remote: bool) -> None:
        self._address, self._key, self._allow_remote = address, key, allow_remote

    def __call__(self, request: "httpx2.Request") -> None:
        url, origin = request.url, self._address.origin
        if not (self._allow_remote or is_local(url.host)):
            raise UserError(f"{origin} redirects to {url.host}, which was not followed. {ALLOW}")
        if self._address.scheme == "https" and url.scheme != "https":
            raise UserError(
                f"{origin} redirects to an address without encryption. Mend the server."
            )
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers["User-Agent"] = "implicit-summ"
        if self._key and self._address.is_origin_of(url.scheme, url.host, url.port):
            request.headers["Authorization"] = f"Bearer {self._key}"


def _timeout() -> float:
    try:
        seconds = float(os.environ.get(TIMEOUT) or _USUAL_TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < 1e6:
        raise UserError(f"{TIMEOUT} must be a number of seconds, such as 600.")
    return seconds


def _retry_after(response: "httpx2.Response") -> float:
    """The header holds seconds or a date."""
    given = response.headers.get("Retry-After", "")
    if given.replace(".", "", 1).isdecimal():
        return float(given)
    date = parsedate_tz(given)
    return mktime_tz(date) - time.time() if date else 0.0
