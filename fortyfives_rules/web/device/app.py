"""The phone app's web application, which is handed each request and has no socket."""

import asyncio
import logging
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.routing import Router
from starlette.types import ASGIApp, Message

from ...records.autosave import matches_folder
from ...table.seating import Person
from ..catalog import RulesetCatalog
from ..pages import RefusedError, refusal
from ..routing import no_such_page
from ..sections import SECTIONS, routes_of
from ..site import Site

_OWNER = Person("phone", is_host=True)
_SECTIONS = SECTIONS | {".device.backup": ("backup",)}
_FAULT = "something went wrong, which is a fault in the app; nothing that was saved is lost"


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    unfinished: str  # The address of the latest table with a match to finish, if there is one.


class DeviceApp:
    """Answers the worker's requests. `address` is where the app is on the web, for its links."""

    def __init__(self, address: str) -> None:
        self.site = Site(RulesetCatalog(), matches_folder().with_name("phone"), address)
        self._router, self._unloaded = Router(redirect_slashes=False), dict(_SECTIONS)
        self._app: ASGIApp = ExceptionMiddleware(self._router, {HTTPException: no_such_page})
        self._hung_up: dict[int, asyncio.Event] = {}

    async def answer(
        self, id: int, method: str, address: str, headers: Mapping[str, str], body: memoryview
    ) -> Answer:
        path, _, query = address.partition("?")
        scope = {
            "type": "http",
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "app": self,
            "site": self.site,
            "visitor": _OWNER,
        }
        hung_up = self._hung_up[id] = asyncio.Event()
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]
        sent: list[Message] = []

        async def receive() -> Message:
            if unread:
                return unread.pop()
            await hung_up.wait()
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            self._load(unquote(path).split("/")[1])
            await self._app(scope, receive, send)
        except Exception:
            logging.exception("%s failed", path)
            await refusal(Request(scope), RefusedError(_FAULT, 500))(scope, receive, send)
        finally:
            del self._hung_up[id]
        start, *parts = sent
        return Answer(
            start["status"],
            [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]],
            b"".join(part["body"] for part in parts),
            next((f"/table/{it.id}" for it in reversed(self.site.tables.in_play)), ""),
        )

    def hang_up(self, id: int) -> None:
        """The page no longer wants the answer to this request."""
        if id in self._hung_up:
            self._hung_up[id].set()

    def _load(self, first_part: str) -> None:
        for section in [it for it, parts in self._unloaded.items() if first_part in parts]:
            self._router.routes += routes_of(section, self.site)
            del self._unloaded[section]
