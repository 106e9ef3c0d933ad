"""From the choices on a form to a table."""

from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ...bots import LEVELS
from ...bots.readiness import expert_installed, require_expert
from ...engine.game import Game
from ...errors import RulesetError
from ...records.seats import HUMAN, Seats
from ...rules.ruleset import Rules
from ...table.new_or_resumed import new_room, secret_seed
from ...table.room import Room
from ...table.seating import USUAL_BOT, named_seats
from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from ..pages import RefusedError, page, sentence
from ..routing import Visit, see
from ..site import Site
from .booking import Booking
from .hall import Hall
from .taps import chosen_pace

_ME = "me"


def form(site: Site, visit: Visit) -> Response:
    offer, fault = site.catalog.find(visit.text("game")), ""
    try:
        rules = offer.for_players(visit.number("players"))
    except RulesetError as error:
        rules, fault = offer.rules, sentence(error)
    return page(
        "table/new.html",
        offers=site.catalog.offers(offer),
        offer=offer,
        rules=rules,
        fault=fault,
        counts=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
        others=HUMAN if visit.text("others") else USUAL_BOT,
        has_expert=expert_installed(),
    )


async def begin(site: Site, hall: Hall, visit: Visit) -> Response:
    pace = chosen_pace(visit)
    rules, seats, holders = await run_in_threadpool(_chosen, site, visit)

    def book(path: Path) -> tuple[Booking, Room]:
        room = new_room(Game(rules, secret_seed()), seats)
        assert room.saving.file is not None
        hints = bool(visit.text("hints"))
        return Booking(path, room.saving.file.path, visit.browser, holders, pace, hints), room

    return see(f"/table/{(await hall.set_up(book)).booking.id}")


def _chosen(site: Site, visit: Visit) -> tuple[Rules, Seats, list[str]]:
    rules = site.catalog.find(visit.text("game")).for_players(visit.number("players"))
    chosen = visit.fields.getlist("seat") or [_ME, *[USUAL_BOT] * (rules.players - 1)]
    if len(chosen) != rules.players or _ME in chosen[1:] or not {*chosen} <= {_ME, HUMAN, *LEVELS}:
        raise RefusedError(f"choose from the list for each of the {rules.players} seats")
    played_by = [HUMAN if player == _ME else player for player in chosen]
    if HUMAN not in played_by:
        raise RefusedError("a table needs at least one person")
    if "expert" in played_by:
        require_expert()
    name = visit.text("name").strip() if _ME in chosen else ""
    seats = named_seats(played_by, {0: name} if name else {})
    return rules, seats, [visit.browser if player == _ME else "" for player in chosen]
