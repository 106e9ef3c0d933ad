"""Rendering the Jinja templates in `templates/` and, for the server, `web/templates/`."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from .cards import COLOURS, in_symbols
from .words import capital, counted, listed, printable

environment = Environment(
    loader=ChoiceLoader(
        [PackageLoader(__package__, "templates"), PackageLoader(__package__, "web/templates")]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters |= {
    "capital": capital,
    "counted": counted,
    "listed": listed,
    "printable": printable,
    "in_symbols": in_symbols,
    "colour": lambda card: COLOURS.get(card.suit, "joker"),
}


def render(template: str, /, **facts: object) -> str:
    return environment.get_template(template).render(facts)


@cache
def stylesheet(name: str) -> str:
    """The CSS that a page carries inside it, so that the page needs no other file."""
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


environment.globals["stylesheet"] = stylesheet
