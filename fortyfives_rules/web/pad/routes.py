from starlette.responses import Response
from starlette.routing import Route

from ..pages import page
from ..routing import Visit, get, post, see
from ..site import Site
from ..stored import id_of
from .beginning import Beginning
from .drawer import Drawer
from .listing import A_PAGE, listed, newest_first
from .showing import facts_of

_STALE = "This page was out of date, so that tap was not counted. Here is the pad as it stands."


def routes(site: Site) -> list[Route]:
    drawer = Drawer()

    def pads(visit: Visit) -> Response:
        if not (paths := newest_first(drawer.paths_for(visit))):
            return see("/pad/new")
        start = max(visit.number("from") or 0, 0)
        shown = [listed(drawer, path) for path in paths[start : start + A_PAGE]]
        older = start + A_PAGE if start + A_PAGE < len(paths) else None
        return page("pad/pads.html", pads=shown, older=older)

    def form(visit: Visit) -> Response:
        template = "pad/new_fields.html" if visit.text("part") else "pad/new.html"
        has_pads = bool(drawer.paths_for(visit))
        return page(template, form=Beginning(site.catalog, visit), has_pads=has_pads)

    def begin(visit: Visit) -> Response:
        drawer.check_room(visit)
        pad = drawer.begin(visit, Beginning(site.catalog, visit).keeper())
        return see(f"/pad/{id_of(pad.path)}")

    def show(visit: Visit) -> Response:
        template = "pad/board.html" if visit.text("part") else "pad/pad.html"
        with drawer.in_hand(visit) as pad:
            notice = pad.take_notice() if visit.text("part") else ""
            return page(template, notice=notice, **facts_of(pad))

    def tap(visit: Visit) -> Response:
        with drawer.in_hand(visit) as pad:
            counted = pad.tap(visit.text("tap"), visit.text("version"))
            notice = f"{pad.take_notice()} {'' if counted else _STALE}".strip()
            return page("pad/board.html", notice=notice, **facts_of(pad))

    def save(visit: Visit) -> Response:
        with drawer.in_hand(visit) as pad:
            pad.save()
            notice = "It still cannot be saved." if pad.fault else "The pad is saved."
            return page("pad/board.html", notice=notice, **facts_of(pad))

    return [
        get("/pad", pads),
        get("/pad/new", form),
        post("/pad/new", begin),
        get("/pad/{id}", show),
        post("/pad/{id}", tap),
        post("/pad/{id}/save", save),
    ]
