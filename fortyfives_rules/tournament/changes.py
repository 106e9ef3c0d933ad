"""What happens during the night. Each change keeps every round played, and tells what it did."""

from collections.abc import Sequence
from random import Random

from ..words import counted, listed, quoted
from . import names
from .event import CALLED_OFF, Card, Entrant, Event, Result, Round, Side, Table
from .schedules import seat_from
from .schedules.first_deal import share_first_deals
from .schedules.groups_apart import keep_groups_apart
from .schedules.meetings import Meetings
from .starting import repeats
from .telling import game, outcome
from .terms import Format, TournamentError


def check_result(event: Event, number: int, result: Result | None) -> None:
    """Refuse a result that the format has no way to go on from."""
    if result is None and event.needs_winners and event.last_begun > number:
        raise TournamentError("a later round has begun, so give the right result in its place")
    if result == CALLED_OFF and event.format is Format.KNOCKOUT:
        raise TournamentError("a knockout game needs a winner; drop whoever cannot play")
    if result and result.scores and result.winner is None and event.needs_winners:
        raise TournamentError(
            "the scores are level, and someone must move on; put the winner's name after them"
        )


def record(event: Event, number: int, table: Table, result: Result | None) -> list[str]:
    check_result(event, number, result)
    followed = event.needs_winners and event.last_begun > number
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
    """Unless told when, they play at once if those sitting out the round in play make a table."""
    name, begun = names.checked(typed), event.last_begun
    if event.format is Format.KNOCKOUT:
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


def new_table(event: Event, typed: str, number: int) -> Table | None:
    """A table in this round for a latecomer and those with no game in it, if there are enough."""
    seated, shape, known = event.round(number), event.shape, _entered(event, typed)
    name = known.name if known else names.checked(typed)
    busy = {each for table in seated.tables for each in table.names}
    # Other latecomers are free too, if they are waiting for the next round.
    waiting = [each.name for each in event.entrants if number + 1 in each.joins]
    free = [each for each in dict.fromkeys(seated.sitting_out + waiting) if each not in busy]
    free = [each for each in free if each != name and each in event.present(number + 1)]
    met = Meetings.of(event.rounds[:number])
    if event.format is Format.ROUND_ROBIN and shape.sides == 2:
        free = [each for each in free if met.opponents[frozenset((name, each))] < event.meetings]
    if name in busy or len(free) < shape.table - 1:
        return None
    others = free[: shape.table - 1]
    ways = [
        Round.seated(number, [*others[at:], *others[:at], name], [], shape)
        for at in range(len(others))
    ]
    best = min(ways, key=lambda way: (Meetings.of([way]).partners & met.partners).total())
    last = max((table.number for table in seated.tables), default=0)
    return Table(last + 1, best.tables[0].sides)


def add_to_round_in_play(event: Event, typed: str, number: int) -> list[str]:
    """The round's other tables stay as they are."""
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
    if event.format is not Format.PROGRESSIVE:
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
    if event.format is Format.KNOCKOUT and first == 1:
        keep_groups_apart(event)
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
    if other := _entered(event, new, besides=entrant):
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
