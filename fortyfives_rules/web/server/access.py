"""The middleware that decides who may come in, and adds the security headers to every answer."""

from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..limits import Rates
from ..pages import RefusedError, content_policy, refusal
from .site import ServerSite

_HEADERS = {
    "content-security-policy": f"{content_policy()}; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "fortyfives": "yes",  # By which a page tells our answer from a proxy's page of error.
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_SENT = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
_A_YEAR = 365 * 24 * 3600
_STATIC = "/static/"
_NO_LINK = "this game is private; ask the host for the link, or point your camera at their QR code"


class AccessMiddleware:
    def __init__(self, app: ASGIApp, site: ServerSite) -> None:
        self._app, self._site, self._rates = app, site, Rates()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        is_static = scope["path"].startswith(_STATIC)

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = b"cache-control", b"no-cache" if is_static else b"no-store"
                message["headers"] = [*message["headers"], *_SENT, caching]
            await send(message)

        visitor = self._site.keys.visitor(request.cookies.get(self._site.cookie, ""))
        address = request.client.host if request.client else ""
        who = visitor.device if visitor else self._stranger(request, address)
        try:
            with self._rates.request(who):
                self._check_where_from(request)
                if "\0" in scope["path"]:  # No file can be looked for by such a name.
                    raise RefusedError("there is no such page", 404)
                answer = self._app
                if "key" in request.query_params and request.method == "GET":
                    answer = self._let_in(request, is_in=visitor is not None)
                elif visitor is None and not is_static:
                    raise RefusedError(_NO_LINK, 403)
                if visitor and (ours := scope["server"][0]) != address:
                    self._site.addresses.reached.add(ours)
                scope["visitor"], scope["site"] = visitor, self._site
                await answer(scope, receive, guarded)
        except RefusedError as error:
            await refusal(request, error)(scope, receive, guarded)

    def _stranger(self, request: Request, address: str) -> str:
        """Whose rate limit a request with no cookie counts against.

        Behind a proxy all have one address, so those with a link are counted apart from the rest.
        """
        is_invited = self._site.keys.is_key(request.query_params.get("key", ""))
        return f"{address}, invited" if is_invited else address

    def _check_where_from(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self._site.addresses.is_ours(host):
            raise RefusedError("this server does not go by that name; use the link it printed", 421)
        origin = request.headers.get("origin")
        only_reads = request.method in ("GET", "HEAD")
        if not (self._site.addresses.is_our_page(origin, host) or (only_reads and origin is None)):
            raise RefusedError("that came from another site's page, so it is refused", 403)

    def _let_in(self, request: Request, *, is_in: bool) -> Response:
        """Trade the link's key for a cookie, and take it out of the address bar."""
        old = request.cookies.get(self._site.cookie, "")
        cookie = self._site.keys.cookie_for(request.query_params["key"], old)
        if cookie is None and not is_in:
            raise RefusedError("that link no longer works; ask the host for the new one", 403)
        rest = urlencode([each for each in request.query_params.multi_items() if each[0] != "key"])
        path = quote("/" + request.scope["path"].lstrip("/\\"))
        response = RedirectResponse(f"{path}?{rest}" if rest else path, 303)
        response.set_cookie(
            self._site.cookie,
            cookie or old,
            _A_YEAR,
            httponly=True,
            samesite="lax",
            secure=bool(self._site.addresses.public),
        )
        return response
