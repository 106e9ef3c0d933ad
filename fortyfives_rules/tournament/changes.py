"""What happens during the night. Each change keeps every round played, and tells what it did."""

import re
from collections.abc import Sequence

from ..config.schema.written_values import whole_number
from ..words import counted, fold, listed, quoted
from . import names
from .event import CALLED_OFF, Card, Entrant, Event, Result, Side, Table
from .schedules import seat_from
from .starting import repeats
from .telling import outcome
from .terms import Format, TournamentError

_BETWEEN_SCORES = re.compile(r"(?i)(-?[0-9]+)(?:[-–/]| [-–/] | to )(?=-?[0-9])")


def _parted(line: str) -> str:
    """120-45, 120/45 and 120 to 45 are two scores. Only in 120 -45 is the dash a minus."""
    parted, at = "", 0
    while found := _BETWEEN_SCORES.match(line, at):  # From the start, to leave a name alone.
        parted, at = f"{parted}{found[1]} ", found.end()
    return parted + line[at:]


def read_result(table: Table, words: Sequence[str], winner: str | None = None) -> Result | None:
    """Scores, then perhaps the winner's name; or `off`; or `clear`, which gives None."""
    words = _parted(" ".join(words)).split()
    if len(words) == 1 and winner is None and fold(words[0]) in ("off", "clear"):
        return CALLED_OFF if fold(words[0]) == "off" else None
    scores: list[int] = []
    while words and len(scores) < len(table.sides):
        parts = [whole_number(part) for part in words[0].split(",") if part]
        if None in parts:
            break
        scores += [part for part in parts if part is not None]
        del words[0]
    if not words:
        return table.outcome(scores, winner)
    rest = " ".join(words)
    try:
        table.side_of(rest)
    except TournamentError:
        order = ", then ".join(map(names.together, table.sides))
        raise TournamentError(
            f"{quoted(rest)} is not a score or a winner here; "
            f"table {table.number} needs {len(table.sides)} scores: {order}"
        ) from None
    return table.outcome(scores, winner or rest)


def record(event: Event, number: int, table: Table, result: Result | None) -> list[str]:
    followed = event.needs_winners and event.last_begun > number
    if result is None and followed:
        raise TournamentError("a later round has begun, so give the right result in its place")
    if result == CALLED_OFF and event.format is Format.KNOCKOUT:
        raise TournamentError("a knockout game needs a winner; drop whoever cannot play")
    if result and result.scores and result.winner is None and event.needs_winners:
        raise TournamentError(
            "the scores are level, and someone must move on; put the winner's name after them"
        )
    was, old_winners, old_rounds = outcome(table), table.winners, _seating(event)
    previous, table.result = table.result, result
    moves_people = table.winners != old_winners or CALLED_OFF in (result, previous)
    if event.format is Format.KNOCKOUT or (event.needs_winners and moves_people and not followed):
        seat_from(event, number + 1)
    told = [f"Round {number}, table {table.number}: {outcome(table)}."]
    told += [f"This replaces: {was}."] * (previous not in (None, result))
    if followed and table.winners != old_winners:
        told.append("The games played since then stand as they were played.")
    for at, (old, new) in enumerate(zip(old_rounds, _seating(event), strict=False), start=1):
        told += [f"The seating of round {at} has changed."] * (old != new)
    if len(event.rounds) > len(old_rounds):
        told.append(f"Round {len(event.rounds)} is seated.")
    return told


def _seating(event: Event) -> list[object]:
    return [[table.sides for table in each.tables] for each in event.rounds]


def hand_in(event: Event, entrant: Entrant, wins: int, played: int | None = None) -> list[str]:
    if event.format is not Format.PROGRESSIVE:
        raise TournamentError("only a progressive night goes by cards; give each table's result")
    most = event.rounds_present(entrant)
    played = most if played is None else played
    if not 0 <= played <= most:
        raise TournamentError(f"{entrant.name} can have played 0 to {counted(most, 'game')}")
    if not 0 <= wins <= played:
        raise TournamentError(f"a card of {counted(played, 'game')} has 0 to {played} wins")
    entrant.card = Card(wins, played)
    told = [f"{entrant.name}: {counted(wins, 'win')} in {counted(played, 'game')}."]
    cards = [each.card for each in event.entrants if each.card]
    if event.is_over and len(cards) == sum(bool(each.joins) for each in event.entrants):
        punched, seats = sum(card.wins for card in cards), sum(card.played for card in cards)
        if punched * event.rules.sides != seats:
            told.append(
                f"The cards show {counted(punched, 'win')} in all, from "
                f"{seats / event.rules.sides:g} games. Check them, and who sat out."
            )
    return told


def add(event: Event, typed: str, first: int | None = None) -> list[str]:
    name = names.checked(typed)
    same = [each for each in event.entrants if names.identity(each.name) == names.identity(name)]
    if same and not same[0].has_left:
        raise TournamentError(f"{quoted(same[0].name)} is already playing; {names.TELL_APART}")
    entrant = same[0] if same else Entrant(name, joins=[])
    first = _first_affected(event, first)
    if event.length is not None and first > event.length:
        raise TournamentError(f"no round is left to join: the last is round {event.length}")
    event.entrants += [entrant] * (not same)
    if event.format is Format.KNOCKOUT:
        first = 1
    entrant.set_presence(first, True)
    event.check_size()
    if event.format is Format.KNOCKOUT:
        _join_bracket(event, entrant)
    else:
        seat_from(event, first)
    verb = "is back" if same else "joins"
    return [f"{entrant.name} {verb} from round {first}.", *_reseated(event, first)]


def _join_bracket(event: Event, entrant: Entrant) -> None:
    """Once play has begun, there is room only against someone who has a bye in round 1."""
    begun = event.last_begun
    before = {table.number: table.sides for table in event.rounds[0].tables} if begun else {}
    seated = {name for sides in before.values() for (name,) in sides}
    seat_from(event, 1)
    if not begun:
        return
    now = event.rounds[0]
    newly = [name for table in now.tables if table.number not in before for name in table.names]
    fits = all(table.sides == before.get(table.number, table.sides) for table in now.tables)
    placed = any(entrant.name in table.names for table in now.tables)
    if begun > 1 or not fits or not placed or seated.intersection(newly):
        raise TournamentError("the knockout has begun, and its bracket has no free place")


def drop(event: Event, typed: str, first: int | None = None) -> list[str]:
    entrant = event.entrant(typed)
    if entrant.has_left:
        raise TournamentError(f"{entrant.name} has already dropped out")
    first = _first_affected(event, first)
    entrant.set_presence(first, False)
    seat_from(event, first)
    if event.format is Format.KNOCKOUT and first > 1:
        return [f"{entrant.name} drops out, and forfeits any game still to be played."]
    told = [f"{entrant.name} drops out from round {first}.", *_reseated(event, first)]
    for each in event.rounds[: first - 1]:
        told += [
            f'Round {each.number}, table {table.number} still needs its result, or "off" if the '
            "game is not played."
            for table in each.waiting
            if entrant.name in table.names and not event.goes_by_cards
        ]
    return told


def rename(event: Event, typed: str, right: str) -> list[str]:
    entrant, new = event.entrant(typed), names.checked(right)
    for other in event.entrants:
        if other is not entrant and names.identity(other.name) == names.identity(new):
            raise TournamentError(f"{quoted(other.name)} is already entered; {names.TELL_APART}")
    old, entrant.name = entrant.name, new
    for each in event.rounds:
        each.sitting_out = [*respelt(each.sitting_out, old, new)]
        for table in each.tables:
            table.sides = tuple(respelt(side, old, new) for side in table.sides)
    return [f"{old} is now {new}."]


def respelt(side: Sequence[str], old: str, new: str) -> Side:
    return tuple(new if name == old else name for name in side)


def _first_affected(event: Event, first: int | None) -> int:
    earliest = event.last_begun + 1
    if first is None:
        return earliest
    if first < earliest:
        raise TournamentError(f"the first round that can still change is round {earliest}")
    if first > (last := event.length or len(event.rounds)) + 1:
        raise TournamentError(f"there is no round {first}; the last is round {last}")
    return first


def _reseated(event: Event, first: int) -> list[str]:
    last = len(event.rounds)
    if first > last:
        too_few = len(event.present(first)) < event.shape.table
        return ["Too few are left to fill a table."] * too_few
    which = f"Rounds {first} to {last} are" if last > first else f"Round {first} is"
    out = event.rounds[first - 1].sitting_out
    told = [f"{which} seated afresh."]
    told += [f"Sitting out round {first}: {listed(out)}."] * (0 < len(out) <= event.shape.table)
    return told + repeats(event)
