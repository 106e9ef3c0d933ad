"""The editor's page: each request is a command for the controller, and its prompt is drawn."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TypeVar
from urllib.parse import quote, quote_plus
from weakref import WeakValueDictionary

from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...cards import Card, in_words
from ...config.pipeline import base_of
from ...editor.controller import Editor
from ...editor.documents import GarbledStateError, StaleStateError
from ...editor.fields import NoSuchRuleError
from ...editor.file_text import FileBytes
from ...editor.prompts import FormPrompt, OwnGamePrompt, SavedPrompt
from ...english.rulebook import as_html
from ...prompts import Prompt
from ...templating import render
from ..limits import BODY_BYTES
from ..pages import RefusedError, page
from ..routing import Visit, get, post, see
from ..site import Site
from . import backups
from .library import CatalogLibrary

_T = TypeVar("_T")
_THREADS = 32
_MOST_TO_SEND = BODY_BYTES * 9 // 20  # An undo sends two drafts.
_AS_SENT = ("start", "show", "undo", "search", "ask", "change", "find")
_OF_FILES = ("save", "rename", "delete", "restore")
_STATUSES = {NoSuchRuleError: 404, StaleStateError: 409, GarbledStateError: 422}


def routes(site: Site) -> list[Route]:
    pages = EditorPages(site)
    handlers: dict[str, Callable[[Editor, Visit], Prompt | Response]] = {
        **{name: partial(_send, name) for name in _AS_SENT},
        **{name: partial(pages.change_files, name) for name in _OF_FILES},
        "open": _open,
        "mend": partial(_send, "open"),
        "download": _download,
        "use": pages.use,
    }
    return [
        get("/rules", lambda visit: page("editor/page.html")),
        get("/rules/sheet", pages.sheet),
        *backups.routes(site.folder / "drafts"),
        *(post(f"/rules/{name}", pages.answering(each)) for name, each in handlers.items()),
    ]


class EditorPages:
    """The server keeps no editor: each request brings its draft, and takes away the next."""

    def __init__(self, site: Site) -> None:
        self._catalog, self._library = site.catalog, CatalogLibrary(site.catalog)
        # Threads of its own, so that however many are editing, the tables keep theirs.
        self._executor = ThreadPoolExecutor(_THREADS, "editor")
        site.closing.callback(self._executor.shutdown, wait=False, cancel_futures=True)
        self._queues = WeakValueDictionary[tuple[str, str], asyncio.Lock]()
        self._saving = Lock()

    def answering(
        self, handler: Callable[[Editor, Visit], Prompt | Response]
    ) -> Callable[[Visit], Awaitable[Response]]:
        async def answer(visit: Visit) -> Response:
            editor = Editor(self._library, visit.text("draft"), is_owner=visit.is_host)
            try:
                result = await self._run(visit, "commands", partial(handler, editor, visit))
            except (NoSuchRuleError, StaleStateError, GarbledStateError) as error:
                raise RefusedError(str(error), _STATUSES[type(error)]) from None
            if job := editor.job:
                result = editor.finish(job, await self._run(visit, "jobs", job.run)) or result
            if isinstance(result, Response):
                return result
            return await self._run(visit, "commands", partial(_drawn, result, editor, visit))

        return answer

    async def _run(self, visit: Visit, queue: str, work: Callable[[], _T]) -> _T:
        """Run something in a thread. A browser waits only for what it has put in this queue."""
        async with self._queues.setdefault((visit.browser, queue), asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._executor, work)

    def sheet(self, visit: Visit) -> Response:
        rules = self._catalog.find(visit.text("game")).rules
        return HTMLResponse(as_html(rules, "editor/printing.html", back="/rules"))

    def use(self, editor: Editor, visit: Visit) -> Response:
        base = base_of(editor.draft.parent.layers)
        return see(self._catalog.page_for(visit.text("to"), editor.draft.rules, base))

    def change_files(self, command: str, editor: Editor, visit: Visit) -> Prompt:
        visit.must_be_host(f"{command} rules on this computer")
        with self._saving:
            return _send(command, editor, visit)


def _send(command: str, editor: Editor, visit: Visit) -> Prompt:
    answers: dict[str, list[str]] = {}
    for name, value in visit.fields.multi_items():
        answers.setdefault(name, []).append(value)
    return editor.send(command, answers)


def _open(editor: Editor, visit: Visit) -> Prompt:
    file = FileBytes(visit.text("name"), visit.body)
    return editor.send("open", {"name": file.name, "original": file.encoded})


def _download(editor: Editor, visit: Visit) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(editor.file_name)}"}
    return Response(editor.file_data, headers=headers, media_type="application/octet-stream")


def _drawn(prompt: Prompt, editor: Editor, visit: Visit) -> Response:
    """What static/editor.js is sent: a part of the page to redraw, and any draft to keep."""
    if prompt.id == "replace":
        return PlainTextResponse(prompt.text, 202)
    is_only_saved = isinstance(prompt, SavedPrompt) and not prompt.has_caught_up
    if isinstance(prompt, SavedPrompt):
        prompt = replace(editor.send("show"), text=prompt.text)
    facts = {"prompt": prompt, "is_host": visit.is_host, "card": Card, "in_words": in_words}
    html = render(f"editor/{prompt.id}.html", **facts)
    if prompt.id == "found":
        return JSONResponse({"found": html})
    if prompt.id != "rules":
        is_refused = prompt.is_refused if isinstance(prompt, FormPrompt) else prompt.id == "mend"
        is_refused |= isinstance(prompt, OwnGamePrompt)
        answer = {"dialog": html, "refused": is_refused}
        if prompt.id in ("spot", "found-game"):  # The replies are kept, but are no step to undo.
            answer["saved"] = editor.state
        if visit.request.url.path == "/rules/rename":  # It may be the game that is open.
            rules = render("editor/rules.html", **facts | {"prompt": editor.send("show")})
            answer |= {"page": rules, "draft": editor.state}
        return JSONResponse(answer)
    # The browser could never send such a draft back.
    if len(quote_plus(state := editor.state)) > _MOST_TO_SEND:
        raise RefusedError("these rules are too long for this editor; use a text editor", 413)
    answer = {"page": html, "draft": state, "said": prompt.text}
    return JSONResponse(answer | {"saved": state} if is_only_saved else answer)
