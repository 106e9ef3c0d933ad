"""The socket, and the web server behind it."""

import asyncio
import errno
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ...bots import hints
from ...errors import FortyFivesError
from .. import limits
from .addresses import LOOPBACK
from .app import make_app
from .site import ServerSite, port_in_use

_EVERY_NETWORK = "0.0.0.0"
_HUNG_UP = (errno.ECONNRESET, errno.ENOTCONN, errno.ETIMEDOUT, errno.EHOSTUNREACH, errno.EPROTO)
_OPEN_FILES = 4 * limits.CONNECTIONS


def listening_socket(port: int, *, lan: bool) -> socket.socket:
    try:
        if lan:
            # Windows and macOS would let another program keep loopback, and so the host's link.
            socket.create_server((LOOPBACK, port)).close()
        return socket.create_server((_EVERY_NETWORK if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise port_in_use(port) from None
        raise FortyFivesError(f"port {port} cannot be used; choose another with --port") from None


def warm_up() -> None:
    """Load the expert, for hints. Then spare it the garbage collector, which stops every table."""
    hints.warm_up()
    gc.collect()
    gc.freeze()


class _Connection(H11Protocol):
    """A connection that is closed if it stays silent, or is one too many. uvicorn's is not."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Otherwise the body of each answer waits for its heading to be acknowledged.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if len(self.connections) > limits.CONNECTIONS:
            transport.close()
        self._watch = self.loop.call_later(limits.SECONDS_TO_SEND, self._close_if_idle, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self, last: object) -> None:
        if self.cycle is last and (last is None or self.cycle.response_complete):
            self.transport.close()
        else:
            wait = limits.SECONDS_TO_SEND
            self._watch = self.loop.call_later(wait, self._close_if_idle, self.cycle)


class Server(uvicorn.Server):
    def __init__(self, site: ServerSite) -> None:
        self._site = site
        _allow_open_files()
        config = uvicorn.Config(
            make_app(site),
            http=_Connection,
            ws="none",
            lifespan="on",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=limits.SECONDS_TO_SEND,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows's usual loop stops listening for good if a phone hangs up while it is connecting.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_log_unless_hung_up)
            runner.run(self.serve(sockets))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, since browsers that are waiting for a move would hold the server up.
        await self._site.closing.aclose()
        for connection in [*self.server_state.connections]:
            connection.transport.abort()
        await super().shutdown(sockets)


def _log_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if not (isinstance(error, OSError) and error.errno in _HUNG_UP):
        loop.default_exception_handler(context)


def _allow_open_files() -> None:
    """A Mac allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            wanted = _OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
