"""The web application: every route, behind the checks of who may come in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from .access import AccessMiddleware
from .editor.backups import routes as backup_routes
from .editor.routes import routes as editor_routes
from .home import routes as home_routes
from .pad.routes import routes as pad_routes
from .pages import RefusedError, refusal
from .site import Site
from .table.registry import TableRegistry
from .table.routes import routes as table_routes

_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class _Assets(StaticFiles):
    """Static files with fixed types. Python would ask the Windows registry, which can be wrong."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if media_type := _MEDIA_TYPES.get(PurePosixPath(path).suffix):
            response.headers["content-type"] = media_type
        return response


def make_app(site: Site) -> Starlette:
    registry = TableRegistry(site.folder / "tables")
    site.closing.push_async_callback(registry.close)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with site.closing:
            yield

    app = Starlette(
        routes=[
            *table_routes(site, registry),
            *home_routes(site, registry),
            *editor_routes(site),
            *backup_routes(site.folder / "drafts"),
            *pad_routes(site),
            Mount("/static", _Assets(packages=[("fortyfives_rules.web", "static")])),
        ],
        middleware=[Middleware(AccessMiddleware, site=site)],
        exception_handlers={HTTPException: _no_such_page},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


def _no_such_page(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(request, RefusedError("there is no such page", error.status_code))
