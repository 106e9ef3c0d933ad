import html
from collections.abc import Iterable, Sequence, Sized
from typing import TypeVar

from ...words import printable
from ..event import Event

_Item = TypeVar("_Item")
_JUST_OVER_A_PAGE = range(21, 33)  # In rows. Set closer, they go on one.


def text(words: object) -> str:
    """Anyone's words, as markup. Everything else here takes markup."""
    return html.escape(printable(str(words)))


def tag(name: str, *inside: str) -> str:
    """`div.card` is a div of the class card."""
    element, *classes = name.split(".")
    attribute = f' class="{" ".join(classes)}"' if classes else ""
    return f"<{element}{attribute}>{''.join(inside)}</{element}>"


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "list") -> str:
    head = tag("tr", *(tag("th", each) for each in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) + "\n" for row in rows)
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", *body))


def closely(kind: str, rows: Sized) -> str:
    return kind + ".snug" * (len(rows) in _JUST_OVER_A_PAGE)


def page(event: Event, heading: str, *inside: str) -> str:
    return tag("div.page", tag("p.event", text(event.title)), tag("h1", heading), *inside)


def batches(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[at : at + size] for at in range(0, len(items), size)]
