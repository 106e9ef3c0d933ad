import time
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from ..errors import FortyFivesError, RulesetError
from ..templating import environment, render
from ..words import capital, printable
from .invitation import qr_code
from .refusals import RefusedError

environment.filters["qr"] = qr_code


def page(template: str, /, status: int = 200, **facts: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **facts), status)


def sentence(error: FortyFivesError) -> str:
    """A rules file's faults come without their files' paths."""
    text = str(error)
    if isinstance(error, RulesetError):
        faults = [each.message for each in error.diagnostics if each.severity == "error"]
        text = f"these rules cannot be played: {'. '.join(faults)}"
    text = capital(printable(text))
    return text if text.endswith((".", "?")) else f"{text}."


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
