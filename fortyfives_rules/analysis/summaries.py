"""What a person's record needs of each saved match.

Reading a match plays it through, so the summaries are kept, and made again when a file changes.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from .. import __version__
from ..engine.events import Dealt
from ..engine.game import Game, deals, moves
from ..engine.pack import Pack
from ..errors import RecordError
from ..records.autosave import matches_folder
from ..records.reading import Record, read_record
from ..records.seats import HUMAN, Seats
from ..storage.files import write_if_possible
from ..terms import HAND_SIZE
from ..words import fold, listed
from .badges import badges_earned
from .rating import BOT_RATINGS, RatedMatch

_EDITION = f"{__version__} 1"  # Raise the last number when a summary would come out differently.
_FILE = ".summaries"


class SeatSummary(NamedTuple):
    seat: int
    name: str
    is_won: bool
    bids: int  # Auctions won by the person, and not by a partner.
    made: int
    opponents: str
    rated: RatedMatch | None  # None unless every other seat was one of our bots.
    badges: list[str]


class MatchSummary(NamedTuple):
    """A match that somebody won."""

    id: str  # The same for a copy in another file.
    ruleset: str
    counts_as: int
    is_earned: bool  # No move was taken back, and it began from no given scores or cards.
    people: list[SeatSummary]


_Kept = dict[str, tuple[str, list[MatchSummary]]]  # By path, with the version of the file.
_KEPT = TypeAdapter(_Kept)


def summaries(
    paths: Iterable[Path], progress: Callable[[list[Path]], Iterable[Path]] = iter
) -> tuple[dict[Path, list[MatchSummary]], list[Path]]:
    """Each file's finished matches, and the files that could not be read.

    `progress` is given the files that must be played through, and gives them back one by one.
    """
    paths, before, found = [*paths], _kept(), {}
    kept: _Kept = {}
    for path in paths:
        with suppress(KeyError, OSError):
            if (known := before[_key(path)])[0] == _version(path):
                kept[_key(path)], found[path] = known, known[1]
    try:
        for path in progress([it for it in paths if it not in found]):
            with suppress(RecordError, OSError):
                found[path] = _played_through(path, kept)
    finally:  # Whoever tires of waiting need not begin again.
        if kept != before:
            _keep(kept)
    return {it: found[it] for it in paths if it in found}, [it for it in paths if it not in found]


def keep_summary(path: Path) -> None:
    """As a match ends, so that nobody waits later for many at once."""
    with suppress(RecordError, OSError):
        _played_through(path, kept := _kept())
        _keep(kept)


def _key(path: Path) -> str:
    return ascii(str(path))


def _version(path: Path) -> str:
    stat = path.stat()
    return f"{_EDITION} {stat.st_mtime_ns // 1000} {stat.st_size}"


def _played_through(path: Path, kept: _Kept) -> list[MatchSummary]:
    version, record = _version(path), read_record(path)
    found = _summaries(record)
    if 'extends = "none"' in record.text:  # Otherwise its rules are in a file that may change.
        kept[_key(path)] = version, found
    return found


def _kept() -> _Kept:
    with suppress(OSError, ValidationError):
        return _KEPT.validate_json((matches_folder() / _FILE).read_bytes())
    return {}


def _keep(kept: _Kept) -> None:
    write_if_possible(matches_folder() / _FILE, _KEPT.dump_json(kept))


def _summaries(record: Record) -> list[MatchSummary]:
    found, seats = [], record.seats
    for number, game in enumerate(record.series.games, start=1):
        if game.outcome and game.outcome.winner is not None:
            facts = game.seed, seats.names, [f"{seat} {move}" for seat, move in moves(game)]
            is_earned = number not in record.series.undone and not _has_a_given_start(game)
            people = [_of_seat(game, seats, seat) for seat in seats.humans]
            id, counts_as = sha256(ascii(facts).encode()).hexdigest()[:16], game.outcome.counts_as
            found.append(MatchSummary(id, game.rules.name, counts_as, is_earned, people))
    return found


def _has_a_given_start(game: Game) -> bool:
    rules, first = game.rules, deals(game)[0]
    shuffled = Pack(game.seed).deck(rules, 1)[: rules.players * HAND_SIZE + rules.table.kiddie]
    hands = [hand for it in first.events if type(it) is Dealt for hand in it.hands]
    return any(first.standing.scores) or any(not {*hand} <= {*shuffled} for hand in hands)


def _of_seat(game: Game, seats: Seats, seat: int) -> SeatSummary:
    assert game.outcome is not None
    teams = game.rules.table.teams
    is_won = game.outcome.winner == teams.side(seat)
    bids = [deal.score for deal in deals(game) if deal.score and deal.bidder == seat]
    sides = [
        tuple(fold(seats.played_by[it]) for it in teams.seats(side) if it != seat)
        for side in range(game.rules.sides)
    ]
    is_rated = all(player in BOT_RATINGS for side in sides for player in side)
    partners = sides.pop(teams.side(seat))
    return SeatSummary(
        seat=seat,
        name=seats.names[seat],
        is_won=is_won,
        bids=len(bids),
        made=sum(bool(score.made) for score in bids),
        opponents=_opponents(game, seats, seat),
        rated=RatedMatch(is_won, partners, tuple(sides)) if is_rated else None,
        badges=badges_earned(game, seat),
    )


def _opponents(game: Game, seats: Seats, seat: int) -> str:
    """People by their names, and bots by their levels."""
    rivals = {
        name if player == HUMAN else f"{player if ':' in player else fold(player)} bot"
        for other, (name, player) in enumerate(zip(seats.names, seats.played_by, strict=True))
        if not game.rules.table.teams.together(seat, other)
    }
    return listed(sorted(rivals))
