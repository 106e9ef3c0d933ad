from starlette.routing import Route

from ..site import Site


def routes(site: Site) -> list[Route]:
    return []
