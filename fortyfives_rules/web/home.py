from starlette.responses import Response
from starlette.routing import Route

from .pages import page
from .site import Site
from .visit import Visit, get


def routes(site: Site) -> list[Route]:
    def home(visit: Visit) -> Response:
        return page("page.html")

    return [get("/", home)]
