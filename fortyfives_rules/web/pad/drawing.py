"""A pad's page, as one browser sees it."""

from secrets import token_hex
from typing import NamedTuple

from starlette.responses import Response

from ...pad import remarks
from ...pad.names import Names
from ...pad.sheet import Mark, Sheet
from ..pages import page
from ..routing import Visit
from .open_pad import OpenPad
from .registry import address_of, is_owner


class _Side(NamedTuple):
    name: str
    score: int
    change: int  # In the last hand.
    deals: bool
    won: bool


def drawn(visit: Visit, pad: OpenPad, notice: str = "", *, is_whole_page: bool = False) -> Response:
    with pad.locked(who := visit.browser) as controller:
        sheet, names, title = controller.sheet, controller.pad.names, controller.pad.title
        prompt, news, mark = controller.prompt_for(who), controller.news_for(who), pad.mark(who)
    deal = [*remarks.whose_deal(sheet, names)]
    spoken = [*_news(sheet, names, with_winner=True), f"Scores: {remarks.scores(sheet, names)}."]
    response = page(
        "pad/pad.html" if is_whole_page else "pad/board.html",
        address=address_of(pad.path),
        notice=f"{news} {notice}".strip(),
        title=title or sheet.rules.name,
        mark=mark,
        page_id=token_hex(8),
        is_owner=is_owner(visit, pad.path),
        is_one_phone=visit.is_one_phone,
        fault=pad.fault,
        sides=_sides(sheet, names),
        goal=remarks.goal(sheet.rules),
        deal=deal,
        # The prompt names a match's winner, unless it is naming the winner of the series.
        news=_news(sheet, names, with_winner=prompt.id != "won" or sheet.ends_a_series),
        spoken=" ".join([*spoken, *deal]),
        rows=remarks.rows(sheet, names),
        earlier=remarks.earlier_matches(sheet, names),
        prompt=prompt,
    )
    response.headers["mark"] = mark
    return response


def _sides(sheet: Sheet, names: Names) -> list[_Side]:
    rules, standing, last = sheet.rules, sheet.standing, sheet.last_counted()
    changes = last.points() if last else [0] * rules.sides
    dealing = rules.table.teams.side(standing.dealer) if sheet.series_winner is None else None
    return [
        _Side(names.side(side), score, changes[side], side == dealing, side == sheet.winner)
        for side, score in enumerate(standing.scores)
    ]


def _news(sheet: Sheet, names: Names, *, with_winner: bool) -> list[str]:
    news = [*remarks.about_last_hand(sheet, names, with_winner=with_winner)]
    if sheet.entries and sheet.entries[-1] is Mark.REDEAL:
        news = ["All passed, so the hand was thrown in."]
    elif sheet.entries and sheet.entries[-1] is Mark.THROWN_IN:
        news = ["The hand was thrown in, so the same dealer deals again."]
    if any(sheet.wins):
        news += remarks.series(sheet, names)
    return [*news, *remarks.duties(sheet, names)]
