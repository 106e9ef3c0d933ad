"""Routes whose handlers take a `Visit`: one request, read within the limits."""

import asyncio
from collections.abc import Awaitable, Callable
from inspect import iscoroutinefunction
from typing import TypeAlias, cast
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ..config.reading.text import why_failed
from ..config.schema.written_values import whole_number
from ..errors import FortyFivesError
from ..table.seating import Person
from ..words import quoted
from . import limits
from .pages import RefusedError, refusal
from .site import Site

_FORM = "application/x-www-form-urlencoded"
_LONGEST_NUMBER = 12


class Visit:
    """One request. `fields` are those of its address, and then of its form."""

    def __init__(self, request: Request, body: bytes) -> None:
        self.request, self.body = request, body
        self.visitor: Person = request.scope["visitor"]
        self.browser, self.is_host = self.visitor
        self.is_one_phone = _is_one_phone(request)
        pairs = request.query_params.multi_items()
        if request.headers.get("content-type", "").startswith(_FORM):
            try:
                text = body.decode(errors="replace")
                pairs += parse_qsl(text, keep_blank_values=True, max_num_fields=limits.FIELDS)
            except ValueError:
                raise RefusedError(f"a form may have {limits.FIELDS:,} fields", 413) from None
        self.fields = ImmutableMultiDict[str, str](pairs)

    def part(self, name: str) -> str:
        """The part of the path that has this name in the route."""
        return str(self.request.path_params[name])

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int | None:
        """A field as a whole number, or None if it was left empty."""
        if not (text := self.text(name).strip()):
            return None
        if len(text) > _LONGEST_NUMBER or (number := whole_number(text)) is None:
            raise RefusedError(f"{quoted(text)} is not a number that can be used here")
        return number

    async def hung_up(self) -> None:
        """Returns when the browser stops waiting for the answer."""
        while (await self.request.receive())["type"] != "http.disconnect":
            pass

    def must_be_host(self, what: str) -> None:
        if not self.is_host:
            raise RefusedError(f"only the host, who started fortyfives serve, can {what}", 403)


# A plain function is given a thread, so it may read files and take its time.
Handler: TypeAlias = Callable[[Visit], Response] | Callable[[Visit], Awaitable[Response]]


def get(path: str, handler: Handler) -> Route:
    """A route for a request that changes nothing."""
    return _route(path, handler, "GET")


def post(path: str, handler: Handler, most_bytes: int = limits.BODY_BYTES) -> Route:
    return _route(path, handler, "POST", most_bytes)


def see(path: str) -> Response:
    return RedirectResponse(path, 303)


async def no_such_page(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(request, RefusedError("there is no such page", error.status_code))


def _route(path: str, handler: Handler, method: str, most_bytes: int = 0) -> Route:
    async def answer(request: Request) -> Response:
        try:
            visit = Visit(request, await _body(request, most_bytes) if method == "POST" else b"")
            if iscoroutinefunction(handler):
                return cast(Response, await handler(visit))
            return cast(Response, await asyncio.to_thread(handler, visit))
        except FortyFivesError as error:
            return refusal(request, error)
        except OSError as error:
            who = "this phone" if _is_one_phone(request) else "the host's computer"
            text = f"{who} could not do that: {why_failed(error)}"
            return refusal(request, RefusedError(text, 507))

    return Route(path, answer, methods=[method])


def _is_one_phone(request: Request) -> bool:
    site: Site = request.scope["site"]
    return site.is_one_phone


async def _body(request: Request, most: int) -> bytes:
    too_big = RefusedError(f"that is over the limit of {most // 1024:,} KiB", 413)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_big
    body = bytearray()
    try:
        async with asyncio.timeout(limits.SECONDS_TO_SEND):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_big
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("that did not all arrive; try again", 408) from None
    return bytes(body)
