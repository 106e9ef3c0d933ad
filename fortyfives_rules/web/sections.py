"""The site's routes, section by section, so that a phone loads one only when it is wanted."""

from importlib import import_module

from starlette.routing import Route

from .site import Site

# Each module that has a `routes`, with the first parts of its paths.
SECTIONS = {
    ".table.routes": ("table", "new", "matches"),
    ".home": ("", "tables"),
    ".editor.routes": ("rules",),
    ".pad.routes": ("pad",),
    ".links": ("link", "send"),
    ".learning": ("learn",),
    ".record": ("record",),
}


def routes_of(section: str, site: Site) -> list[Route]:
    routes: list[Route] = import_module(section, __package__).routes(site)
    return routes
