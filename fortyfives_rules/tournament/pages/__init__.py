"""Pages for the hall, as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files

from ...english import rulebook
from ...templating import render, stylesheet
from ..event import Event
from ..terms import Format, Page, TournamentError
from . import bracket, cards, seating, sheets
from .markup import tag


def printout(event: Event, pages: Sequence[Page] = (), only_round: int | None = None) -> str:
    is_knockout = event.format is Format.KNOCKOUT
    if Page.BRACKET in pages and not is_knockout:
        raise TournamentError("only a knockout has a bracket")
    if only_round is not None:
        rounds = [event.round(only_round)]
    else:
        rounds = [each for each in event.rounds if each.waiting] or event.rounds
    makers = {
        Page.BY_NAME: lambda: seating.by_name(event, rounds),
        Page.BY_TABLE: lambda: seating.by_table(event, rounds),
        Page.TABLE_NUMBERS: lambda: seating.table_numbers(event),
        Page.CARDS: lambda: cards.cards(event),
        Page.SCORE_SHEETS: lambda: sheets.score_sheets(event),
        Page.STANDINGS: lambda: sheets.standings_page(event),
        Page.BRACKET: lambda: bracket.bracket_pages(event) if is_knockout else [],
        Page.RULES: lambda: [tag("div.rules", rulebook.as_html(event.rules, "rules.html"))],
    }
    body = "\n".join(each for page in dict.fromkeys(pages or Page) for each in makers[page]())
    return render(
        "styled.html", title=event.title, body=body, css=stylesheet("sheet.css") + hall_style()
    )


def hall_style() -> str:
    return files(__name__).joinpath("hall.css").read_text(encoding="utf-8")
