import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...editor.file_text import file_text
from ...english.rulebook import as_html
from ...templating import render
from ...words import printable, quoted
from ..catalog import RulesetCatalog
from ..pages import RefusedError, page, sentence
from ..routing import Visit, get, post, see
from ..site import Site
from . import opening, screens, searching
from .forms import form_for
from .forms.form import players_in
from .outcome import losses, outcome_of
from .rows import link
from .saving import AlreadyThereError, save, save_as_another, usual_stem
from .work import GarbledError, StrandedError, Work, work_from

_AT_ONCE = 2
_MOST_WAYS = 20
_PLACES = {"play": "/new", "score": "/pad/new", "print": "/rules/sheet"}


def routes(site: Site) -> list[Route]:
    editor, turns = Editor(site.catalog), asyncio.Semaphore(_AT_ONCE)

    def in_turn(handler: Callable[[Visit], Response]) -> Callable[[Visit], Awaitable[Response]]:
        """However many are editing, the tables keep their threads."""

        async def answer(visit: Visit) -> Response:
            async with turns:
                return await run_in_threadpool(handler, visit)

        return answer

    posts = {
        "start": editor.start,
        "show": editor.show,
        "open": editor.open,
        "mend": editor.mend,
        "search": editor.search,
        "ask": editor.ask,
        "change": editor.change,
        "use": editor.use,
        "download": editor.download,
        "save": editor.save,
    }
    return [
        get("/rules", editor.page),
        get("/rules/sheet", editor.sheet),
        *(post(f"/rules/{name}", in_turn(handler)) for name, handler in posts.items()),
    ]


class Editor:
    def __init__(self, catalog: RulesetCatalog) -> None:
        self._catalog = catalog

    def page(self, visit: Visit) -> Response:
        return page("editor/page.html")

    def sheet(self, visit: Visit) -> Response:
        rules = self._catalog.find(visit.text("game")).rules
        return HTMLResponse(as_html(rules, "editor/printing.html"))

    def start(self, visit: Visit) -> Response:
        offer = self._catalog.find(visit.text("game"))
        work = opening.started(offer, self._catalog, is_host=visit.is_host)
        verb = "Starting from" if offer.kind == "bundled" else "Opened"
        said = f"{verb} {printable(offer.rules.name)}." if visit.text("game") else ""
        return screens.whole_page(work, said, is_host=visit.is_host)

    def show(self, visit: Visit) -> Response:
        try:
            return screens.whole_page(self._work(visit), is_host=visit.is_host)
        except StrandedError as error:
            return self._opened(visit, "", error.text)
        except GarbledError as error:
            work = opening.started(self._catalog.find(""), self._catalog, is_host=visit.is_host)
            return screens.whole_page(work, sentence(error), is_host=visit.is_host)

    def open(self, visit: Visit) -> Response:
        return self._opened(visit, visit.text("name"), opening.text_of(visit.body))

    def mend(self, visit: Visit) -> Response:
        text = opening.text_of(visit.text("text").encode())
        text = opening.straightened(text) if visit.text("straighten") else text
        return self._opened(visit, visit.text("name"), text, visit.text("game"))

    def search(self, visit: Visit) -> Response:
        said = printable(visit.text("said")[: searching.LONGEST]).strip()
        rows = searching.found(self._work(visit).draft, said) if said else []
        return JSONResponse({"found": render("editor/found.html", rows=rows, said=said, link=link)})

    def ask(self, visit: Visit) -> Response:
        if (form := visit.text("form")) == "start":
            return screens.over_the_page(screens.start_screen(self._catalog))
        draft = self._work(visit).draft
        if form == "recipes":
            return screens.over_the_page(screens.recipes_screen(draft))
        if form == "trial":
            return screens.over_the_page(screens.trial_screen(draft))
        if form == "count" and (players := players_in(visit.fields)):
            return screens.over_the_page(screens.count_screen(draft, players))
        asked, ways = form_for(draft, visit.fields), _ways(visit)
        outcome = outcome_of(draft, asked, ways)
        return screens.over_the_page(screens.form_screen(draft, asked, outcome, visit.fields, ways))

    def change(self, visit: Visit) -> Response:
        work, ways = self._work(visit), _ways(visit)
        form = form_for(work.draft, visit.fields)
        outcome = outcome_of(work.draft, form, ways)
        if outcome.after is None:
            html = screens.form_screen(work.draft, form, outcome, visit.fields, ways)
            return JSONResponse({"dialog": html, "refused": True})
        done = "Nothing was changed." if outcome.after.own == work.draft.own else "Done."
        said = " ".join([done, *losses(work.draft, outcome)])
        return screens.whole_page(work._replace(draft=outcome.after), said, is_host=visit.is_host)

    def use(self, visit: Visit) -> Response:
        if (place := _PLACES.get(visit.text("to"))) is None:
            raise RefusedError("there is no such page", 404)
        return see(f"{place}?game={self._catalog.lend(self._work(visit).draft.rules)}")

    def download(self, visit: Visit) -> Response:
        work = self._work(visit)
        name = quote(f"{usual_stem(work)}.toml")
        headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
        text = file_text(work.draft, work.remarks)
        return Response(text, headers=headers, media_type="application/toml")

    def save(self, visit: Visit) -> Response:
        visit.must_be_host("save rules on this computer")
        work = self._work(visit)
        try:
            if visit.text("another"):
                saved = save_as_another(work)
            else:
                saved = save(work, self._catalog, may_replace=visit.text("sure") == "yes")
        except AlreadyThereError as question:
            return PlainTextResponse(printable(str(question)), 202)
        name = quoted(work.draft.rules.name)
        said = f"Saved as {saved.path.name}. {name} is now among your own games."
        if saved.old_file:
            said += f" The old file is kept as {saved.old_file.name}."
        return JSONResponse({"said": printable(said), "saved": saved.work.kept})

    def _work(self, visit: Visit) -> Work:
        return work_from(visit.text("draft"), self._catalog)

    def _opened(self, visit: Visit, name: str, text: str, build_on: str = "") -> Response:
        work = opening.opened(name, text, self._catalog, build_on)
        if isinstance(work, opening.Unopened):
            html = screens.mending_screen(work, self._catalog, build_on)
            return JSONResponse({"dialog": html, "refused": True})
        said = f"Opened {printable(work.draft.rules.name)}."
        return screens.whole_page(work, said, is_host=visit.is_host)


def _ways(visit: Visit) -> list[int]:
    ways = visit.fields.getlist("way")[:_MOST_WAYS]
    return [int(way) for way in ways if len(way) == 1 and way.isdecimal()]
