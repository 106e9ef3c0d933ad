"""The pages that lead to a table: the form for a new match, and the host's saved matches."""

import asyncio
from contextlib import suppress
from pathlib import Path

from starlette.responses import Response

from ...bots import LEVELS
from ...bots.readiness import expert_installed, require_expert
from ...engine.game import Game
from ...english.narration import Narrator
from ...errors import RecordError, RulesetError
from ...records.autosave import saved_matches
from ...records.reading import read_record
from ...records.seats import HUMAN, Seats
from ...rules.ruleset import Rules
from ...table.controller import secret_seed
from ...table.match import LiveMatch
from ...table.match_files import new_match, resumed_match
from ...table.playback import PACES
from ...table.seating import USUAL_BOT, must_seat_a_person, named_seats, playable_seats
from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from ..pages import RefusedError, day_of, page, sentence
from ..routing import Visit, see
from ..site import Site
from ..stored import id_of
from .registry import NewTable, TableRegistry
from .served_table import TableRecord
from .timer import SECONDS

_ME = "me"
_ON_A_PAGE = 12
_OPEN = "open the saved matches"


def form(site: Site, visit: Visit) -> Response:
    offer, fault = site.catalog.find(visit.text("game")), ""
    try:
        rules = offer.for_players(visit.number("players"))
    except RulesetError as error:
        rules, fault = offer.rules, sentence(error)
    return page(
        "table/new.html",
        offers=site.catalog.offers(offer),
        faulty=site.catalog.faulty(),
        offer=offer,
        rules=rules,
        fault=fault,
        counts=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
        others=HUMAN if visit.text("others") else USUAL_BOT,
        timers=() if site.is_one_phone else SECONDS,
        is_one_phone=site.is_one_phone,
        has_expert=expert_installed(),
    )


async def begin(site: Site, registry: TableRegistry, visit: Visit) -> Response:
    pace, hints, timer = chosen_pace(visit), bool(visit.text("hints")), chosen_timer(visit)
    rules, seats, holders = await asyncio.to_thread(_chosen, site, visit)
    record = TableRecord(
        match="", set_by=visit.browser, holders=holders, pace=pace, hints=hints, timer=timer
    )
    record.is_one_screen = site.is_one_phone
    table = await registry.add(
        lambda: NewTable(record, new_match(Game(rules, secret_seed()), seats))
    )
    return see(f"/table/{table.id}")


def chosen_pace(visit: Visit) -> str:
    if (pace := visit.text("pace") or "normal") not in PACES:
        raise RefusedError("choose a pace from the list")
    return pace


def chosen_timer(visit: Visit) -> int:
    if (seconds := visit.number("timer") or 0) not in SECONDS:
        raise RefusedError("choose a time from the list")
    return seconds


def _chosen(site: Site, visit: Visit) -> tuple[Rules, Seats, list[str]]:
    rules = site.catalog.find(visit.text("game")).for_players(visit.number("players"))
    chosen = visit.fields.getlist("seat") or [_ME, *[USUAL_BOT] * (rules.players - 1)]
    if len(chosen) != rules.players or _ME in chosen[1:] or not {*chosen} <= {_ME, HUMAN, *LEVELS}:
        raise RefusedError(f"choose from the list for each of the {rules.players} seats")
    played_by = [HUMAN if player == _ME else player for player in chosen]
    must_seat_a_person(played_by)
    if "expert" in played_by:
        require_expert()
    names = {0: visit.text("name")} if _ME in chosen else {}
    if site.is_one_phone:
        names |= {n: visit.text(f"name{n}") for n, it in enumerate(chosen) if it == HUMAN}
    seats = named_seats(played_by, {seat: it.strip() for seat, it in names.items() if it.strip()})
    return rules, seats, [visit.browser if player == _ME else "" for player in chosen]


def saved_list(visit: Visit) -> Response:
    """The matches on the host's disk, whether played here or in a terminal."""
    visit.must_be_host(_OPEN)
    start, paths = max(visit.number("from") or 0, 0), saved_matches()
    on_this_page, matches = paths[start : start + _ON_A_PAGE], []
    for path in on_this_page:
        with suppress(RecordError, OSError):
            record, day = read_record(path), day_of(path.stat().st_mtime)
            rules, scores = record.game.rules, record.game.scores
            matches.append(
                {
                    "id": id_of(path),
                    "game": rules.name,
                    "day": day,
                    "scores": Narrator(rules, record.seats.names).scores(scores),
                    "is_over": record.series.is_over,
                }
            )
    older = start + _ON_A_PAGE if len(paths) > start + _ON_A_PAGE else None
    unread = len(on_this_page) - len(matches)
    return page("table/saved.html", matches=matches, unread=unread, older=older)


async def reopen(registry: TableRegistry, visit: Visit) -> Response:
    visit.must_be_host(_OPEN)
    paths = await asyncio.to_thread(saved_matches)
    if (path := next((it for it in paths if id_of(it) == visit.text("id")), None)) is None:
        raise RefusedError("there is no such saved match", 404)

    def make() -> NewTable:
        match = resumed_match(path, lambda record: playable_seats(record.seats))
        humans, records = match.seats.humans, registry.records
        if not humans and not match.series.is_over:
            match.close()
            raise RefusedError("nobody has a seat in that match: it was only being watched")
        if id := _earlier_table(records, path, match):
            record = records[id].model_copy(update={"match": str(path)}, deep=True)
            # If that table is still out, this match is a copy of its own, and gets another.
            return NewTable(record, match, id if record.is_put_away else "")
        holders = [visit.browser if humans == [n] else "" for n in range(len(match.seats.names))]
        record = TableRecord(match=str(path), set_by=visit.browser, holders=holders, has_begun=True)
        record.is_one_screen = visit.is_one_phone
        return NewTable(record, match)

    return see(f"/table/{(await registry.add(make, path)).id}")


def _earlier_table(records: dict[str, TableRecord], path: Path, match: LiveMatch) -> str | None:
    """The id of the file's table, or else of the same match's before it was moved or copied."""
    seed, names, tables = match.seed, match.seats.names, records.items()
    of_the_file = [id for id, it in tables if it.match_path == path and it.seed in (None, seed)]
    of_the_match = [id for id, it in tables if (it.seed, it.seats.names) == (seed, names)]
    return next(reversed(of_the_file or of_the_match), None)
