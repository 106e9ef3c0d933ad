"""Late arrivals, drop-outs and mended names.

Each change keeps every round that was played, and returns sentences that tell what it did.
"""

from random import Random

from ..words import listed, quoted
from . import names
from .event import Entrant, Event, Round, SeatedTable
from .reports import game
from .schedules import repeats, seat_from
from .schedules.fairness import Meetings, share_first_deals
from .schedules.knockout import keep_groups_apart
from .terms import PartyFormat, TournamentError


def add(event: Event, typed: str, first: int | None = None) -> list[str]:
    """Seat a late arrival.

    Unless told when, they play at once if those sitting out the round in play make a table.
    """
    name, begun = names.checked(typed), event.last_begun
    if event.format is PartyFormat.KNOCKOUT:
        return _add_to_knockout(event, name, None if first == 1 else first)
    if begun and first == begun:
        return add_to_round_in_play(event, name, begun)
    if begun and first is None and event.round(begun).waiting and not event.goes_by_cards:
        free = new_table(event, name, begun)
        if free and set(free.names) <= {name, *event.round(begun).sitting_out}:
            return add_to_round_in_play(event, name, begun)
    first = _first_affected(event, first)
    if event.length is not None and first > event.length:
        raise TournamentError(f"no round is left to join: the last is round {event.length}")
    _, arrives = _admit(event, name, first)
    seat_from(event, first)
    return [arrives, *_reseated(event, first)]


def new_table(event: Event, typed: str, number: int) -> SeatedTable | None:
    """A table in this round for a latecomer and those with no game in it, if there are enough."""
    seated, shape, known = event.round(number), event.shape, _entered(event, typed)
    name = known.name if known else names.checked(typed)
    busy = {each for table in seated.tables for each in table.names}
    # Other latecomers are free too, if they are waiting for the next round.
    waiting = [each.name for each in event.entrants if number + 1 in each.joins]
    free = [each for each in dict.fromkeys(seated.sitting_out + waiting) if each not in busy]
    free = [each for each in free if each != name and each in event.present(number + 1)]
    met = Meetings.of(event.rounds[:number])
    if event.format is PartyFormat.ROUND_ROBIN and shape.sides == 2:
        free = [each for each in free if met.opponents[frozenset((name, each))] < event.meetings]
    if name in busy or len(free) < shape.table - 1:
        return None
    others = free[: shape.table - 1]
    seatings = [
        Round.seated(number, [*others[at:], *others[:at], name], [], shape)
        for at in range(len(others))
    ]
    best = min(seatings, key=lambda it: (Meetings.of([it]).partners & met.partners).total())
    last = max((table.number for table in seated.tables), default=0)
    return SeatedTable(last + 1, best.tables[0].sides)


def add_to_round_in_play(event: Event, typed: str, number: int) -> list[str]:
    """Seat a late arrival at a new table. The round's other tables stay as they are."""
    name, seated = names.checked(typed), event.round(number)
    if event.last_begun > number:
        raise TournamentError(f"round {event.last_begun} has begun, so round {number} is closed")
    table = new_table(event, name, number)
    entrant, arrives = _admit(event, name, number)
    if table is None:
        raise TournamentError(
            f"round {number} has begun, and too few are free to make a new table with "
            f"{entrant.name}; the first round that can still change is round {number + 1}"
        )
    for each in event.entrants:
        if each.name in table.names and not each.is_in(number):
            each.set_presence(number, True)
    seated.tables.append(table)
    seated.sitting_out = [each for each in seated.sitting_out if each not in table.names]
    if event.format is not PartyFormat.PROGRESSIVE:
        share_first_deals(event, [table], Random(event.seed))
    seat_from(event, number + 1)
    where = f"Round {number} has a new table {table.number}: {game(event, table)}."
    return [arrives, where, "Its other tables stay as they are.", *_reseated(event, number + 1)]


def _entered(event: Event, typed: str, besides: Entrant | None = None) -> Entrant | None:
    """The entrant of this name, or of a small change of it."""
    others = [each for each in event.entrants if each is not besides]
    for spelling in (names.identity, names.match_key):
        if same := [each for each in others if spelling(each.name) == spelling(typed)]:
            return same[0]
    return None


def _admit(event: Event, name: str, first: int) -> tuple[Entrant, str]:
    """The entrant, new or back again, and the sentence that says so."""
    known = _entered(event, name)
    if known and not known.has_left:
        raise TournamentError(f"{quoted(known.name)} is already playing; {names.TELL_APART}")
    verb = "is back" if known else "joins"
    entrant = known or Entrant(name, joins=[])
    if not known:
        event.entrants.append(entrant)
    entrant.set_presence(first, True)
    event.check_size()
    return entrant, f"{entrant.name} {verb} from round {first}."


def _add_to_knockout(event: Event, name: str, first: int | None) -> list[str]:
    _first_affected(event, first)
    entrant, arrives = _admit(event, name, 1)
    if not event.last_begun:
        keep_groups_apart(event)
    _join_bracket(event, entrant)
    return [arrives, *_reseated(event, 1)]


def _join_bracket(event: Event, entrant: Entrant) -> None:
    """Draw the bracket again. Once play has begun, there is room only against a bye in round 1."""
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
    if event.format is PartyFormat.KNOCKOUT and first == 1:
        keep_groups_apart(event)
    seat_from(event, first)
    if event.format is PartyFormat.KNOCKOUT and first > 1:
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
    if other := _entered(event, new, besides=entrant):
        raise TournamentError(f"{quoted(other.name)} is already entered; {names.TELL_APART}")
    old, entrant.name = entrant.name, new
    for each in event.rounds:
        each.rename(old, new)
    return [f"{old} is now {new}."]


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
        return ["Too few are left to fill a table."] if too_few else []
    which = f"Rounds {first} to {last} are" if last > first else f"Round {first} is"
    out = event.rounds[first - 1].sitting_out
    told = [f"{which} seated afresh, so any seating or cards already printed are out of date."]
    if 0 < len(out) <= event.shape.table:
        told.append(f"Sitting out round {first}: {listed(out)}.")
    return told + repeats(event)
