"""The pages that send rules as a link, and that open one."""

from threading import Lock

from starlette.responses import Response
from starlette.routing import Route

from ..config.pipeline import base_of
from ..editor.sharing import SentRules, make_link
from ..english import rulebook
from .editor.library import CatalogLibrary
from .pages import page
from .routing import Visit, get, post, see
from .site import Site

_LONGEST_QR = 1200  # Letters. A code for more is too fine to be read from a phone's screen.


def routes(site: Site) -> list[Route]:
    library, saving = CatalogLibrary(site.catalog), Lock()

    def send(visit: Visit) -> Response:
        offer = site.catalog.find(visit.text("game"))
        base = offer.base or base_of(offer.resolve({}).layers)
        link = in_code = make_link(offer.rules, base, site.first_page)
        if len(link) > _LONGEST_QR:
            in_code = make_link(offer.rules, base, site.first_page, with_examples=False)
        return page(
            "link/send.html",
            offer=offer,
            offers=site.catalog.offers(offer),
            link=link,
            in_code=in_code if len(in_code) <= _LONGEST_QR else "",
            is_one_phone=site.is_one_phone,
        )

    def show(visit: Visit, said: str = "") -> Response:
        sent = SentRules(visit.text("link"), library)
        return page(
            "link/sent.html",
            link=visit.text("link"),
            sent=sent,
            base=rulebook.bundled_game(sent.base).name,
            summary=rulebook.summary(sent.rules),
            is_host=visit.is_host,
            said=said,
        )

    def use(visit: Visit) -> Response:
        sent = SentRules(visit.text("link"), library)
        return see(site.catalog.page_for(visit.text("to"), sent.rules, sent.base))

    def keep(visit: Visit) -> Response:
        visit.must_be_host("keep rules on this computer")
        with saving:
            sent, said = SentRules(visit.text("link"), library), ""
            old = sent.namesake if visit.text("replace") and visit.text("sure") else None
            if old and old.path and not sent.kept_as:
                said = f"Your earlier game’s file is kept as {sent.replace(old.path)}."
            elif not sent.kept_as:
                sent.keep()
        return show(visit, said)

    return [
        get("/send", send),
        get("/link", lambda visit: page("link/page.html")),
        post("/link", show),
        post("/link/use", use),
        post("/link/keep", keep),
    ]
