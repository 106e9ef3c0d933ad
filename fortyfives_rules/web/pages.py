"""Answering a browser with a page, or with a refusal in plain words."""

import time
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from typing import Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from ..errors import FortyFivesError, RulesetError
from ..templating import environment, render, stylesheet
from ..words import as_sentence, printable


class RefusedError(FortyFivesError):
    """A request that is turned down, with the HTTP status that says how."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


@lru_cache(maxsize=16)
def qr_code(link: str) -> Markup:
    import segno  # A phone's first page has no need of it.

    drawn = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup(drawn.replace("<svg", '<svg role="img" aria-label="QR code of the link"', 1))


environment.filters["qr"] = qr_code


def content_policy() -> str:
    """The Content-Security-Policy: nothing from another host, no inline style but a sheet's."""
    sheet = b64encode(sha256(stylesheet("sheet.css").encode()).digest()).decode()
    return (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; "
        f"style-src 'self' 'sha256-{sheet}'; form-action 'self'; base-uri 'none'"
    )


def page(template: str, /, status: int = 200, **facts: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **facts), status)


def sentence(error: FortyFivesError) -> str:
    """An error as a sentence for a browser. Faults in rules come without their files' paths."""
    text = str(error)
    if isinstance(error, RulesetError):
        faults = [each.message for each in error.diagnostics if each.severity == "error"]
        text = f"these rules cannot be played: {'. '.join(faults)}"
    return as_sentence(printable(text))


def refusal(request: Request, error: FortyFivesError) -> Response:
    """A page for a person who followed a link, and a bare sentence for a script to show."""
    status = error.status if isinstance(error, RefusedError) else 400
    if "text/html" in request.headers.get("accept", ""):
        return page("refusal.html", status, text=sentence(error))
    return PlainTextResponse(sentence(error), status)


def day_of(seconds: float) -> str:
    """`5 Mar 2027`, kept on one line."""
    when = time.localtime(seconds)
    return f"{when.tm_mday} {time.strftime('%b %Y', when)}".replace(" ", "\N{NO-BREAK SPACE}")
