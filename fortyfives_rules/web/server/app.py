"""The web application: every route, behind the checks of who may come in."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..pages import page
from ..routing import Visit, get, no_such_page, post, see
from ..sections import SECTIONS, routes_of
from .access import AccessMiddleware
from .site import ServerSite

_THREADS = 40
# Python would otherwise ask the Windows registry, which can be wrong.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(site: ServerSite) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        async with site.closing:
            yield

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Starlette(
        routes=[
            *(route for section in SECTIONS for route in routes_of(section, site)),
            *_inviting(site),
            Mount("/static", StaticFiles(packages=[("fortyfives_rules.web", "static")])),
        ],
        middleware=[Middleware(AccessMiddleware, site=site)],
        exception_handlers={HTTPException: no_such_page},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


def _inviting(site: ServerSite) -> list[Route]:
    def invite(visit: Visit) -> Response:
        return page("invite.html", links=site.guest_links(), is_host=visit.is_host)

    def renew(visit: Visit) -> Response:
        visit.must_be_host("change the link")
        site.keys.renew_guest()
        return see("/invite")

    return [get("/invite", invite), post("/invite", renew)]
