"""The web application. It speaks MLflow's protocol, and no answer tells of this machine."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from implicit_summ.core.errors import UserError
from implicit_summ.serving import rows
from implicit_summ.serving.batching import Batcher

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
MAX_BYTES = 64_000_000
_REQUEST_SECONDS, _DRAINING_SECONDS = 1800, 2
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(?::\d{1,5})?")
_CODES = {404: "ENDPOINT_NOT_FOUND", 500: "INTERNAL_ERROR", 504: "DEADLINE_EXCEEDED"}

logger = logging.getLogger(__name__)


def host_name(header: str) -> str | None:
    """The name in a Host header, without its port."""
    found = _HOST.fullmatch(header.lower())
    return found and found[1].removesuffix(".")


def application(endpoints: Mapping[str, Batcher], allowed: Collection[str] = ()) -> Starlette:
    """`endpoints` are by their path. `allowed` are host names beside the loopback ones."""

    async def check_host(request: Request, go_on: Callable[..., Awaitable[Response]]) -> Response:
        # A web page can point a name of its own at 127.0.0.1, but it cannot send another Host.
        if host_name(request.headers.get("host", "")) not in (*LOOPBACK, *allowed):
            return _refusal(
                400, "This Host is not served. Start the server with --allow-host NAME."
            )
        return await go_on(request)

    def no_route(request: Request, error: Any) -> Response:
        return _refusal(error.status_code, f"Use POST {' or '.join(endpoints)}, or GET /ping.")

    routes = [Route(path, lambda _: Response("\n")) for path in ("/ping", "/health")]
    for path, batcher in endpoints.items():
        routes.append(Route(path, partial(_respond, batcher), methods=["POST"]))
    return Starlette(
        routes=routes,
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=check_host)],
        exception_handlers={HTTPException: no_route},
    )


async def _respond(batcher: Batcher, request: Request) -> Response:
    try:
        checked, bare = await run_in_threadpool(_checked, batcher, await _body(request))
    except UserError as mistake:
        return _refusal(400, str(mistake))
    except ClientDisconnect:
        return _refusal(400, "The body was cut short. Send it again.")
    try:
        async with asyncio.timeout(_REQUEST_SECONDS):
            records = await asyncio.wrap_future(batcher.submit(checked))
        return JSONResponse(records[0] if bare else {"predictions": records})
    except TimeoutError:
        return _refusal(504, "The answer took over 30 minutes. Send fewer rows at a time.")
    except Exception:
        logger.exception("A request failed.")
        return _refusal(500, "The server failed on this request. Its log tells why.")


def _checked(batcher: Batcher, body: bytes) -> tuple[list[Any], bool]:
    """The rows, and whether the body is itself the only one, as a thread may be."""
    request = rows.parsed(body)
    bare = "messages" in request and "messages" in batcher.answerer.row.model_fields
    return batcher.answerer.checked([request] if bare else rows.rows_of(request)), bare


async def _body(request: Request) -> bytes:
    # A web page can send a form or plain text to any address unasked, but not JSON.
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    body, chunks = bytearray(), request.stream()
    if kind != "application/json":
        mistake = "Send JSON, with the header Content-Type: application/json."
    else:
        mistake = f"A body has at most {MAX_BYTES // 1_000_000} MB. Send its rows in parts."
        if int(request.headers.get("content-length", 0)) <= MAX_BYTES:
            async for chunk in chunks:
                body += chunk
                if len(body) > MAX_BYTES:
                    break
            else:
                return bytes(body)
    # A client that is still sending would see a broken connection, and not the answer.
    with suppress(TimeoutError):
        async with asyncio.timeout(_DRAINING_SECONDS):
            async for _ in chunks:
                pass
    raise UserError(mistake)


def _refusal(status: int, message: str) -> Response:
    code = _CODES.get(status, "BAD_REQUEST")
    return JSONResponse({"error_code": code, "message": message}, status)
