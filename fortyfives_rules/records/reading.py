"""A record's text back into a game, with every card and move checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..cards import Card, cards_text, in_words
from ..config.pipeline import resolve_table
from ..config.reading.source import FileError, Place, Report, Source
from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..config.reading.toml_reader import load_toml
from ..config.schema.keys import standard
from ..config.schema.kinds import shown, whole_number
from ..engine.actions import DealIn, Discards
from ..engine.events import Event, Received, Turned
from ..engine.game import Game, deals, from_pack
from ..engine.pack import Stack, StackedPack
from ..errors import FortyFivesError, RecordError, RulesetError
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..rules.table import USUAL_PACKETS
from ..terms import HAND_SIZE, MAX_DEALS
from ..words import counted, listed, quoted
from .fields import Fields
from .seats import Seats
from .writing import FORMAT

MAX_BYTES = MAX_RECORD_BYTES
_KEYS = ("format", "seed", "max_deals", "names", "played_by", "rules", "deals")
_DEAL_KEYS = ("dealer", "cards", "kiddie", "turned", "drawn", "moves")


class Record(NamedTuple):
    game: Game
    seats: Seats
    deals: int  # How many the file lists; the game may already have dealt the next.
    text: str


class _Deal(NamedTuple):
    dealer: int | None
    stack: Stack | None
    moves: list[str]


def read_record(path: Path) -> Record:
    source = Source(str(path))
    try:
        source = Source(source.name, read_text(path, MAX_BYTES))
        document = load_toml(source)
    except FileError as refusal:
        report = Report()
        report.refuse(refusal, Place(source))
        raise RecordError(str(report.diagnostics[0]).removeprefix("error: ")) from None
    with _within(str(path)):
        return _record(document, path, source.text)


@contextmanager
def _within(where: str) -> Iterator[None]:
    try:
        yield
    except RulesetError as error:
        faults = [each.message for each in error.diagnostics if each.severity == "error"]
        raise RecordError(f"{where}: its rules have a fault: {'. '.join(faults)}") from None
    except FortyFivesError as error:
        raise RecordError(f"{where}: {error}") from None


def _record(document: dict[str, Any], path: Path, text: str) -> Record:
    keys = {standard(key): value for key, value in document.items()}
    if (version := whole_number(keys.get("format")) or FORMAT) > FORMAT:
        newer = f"this record is in format {shown(version)}, and this version reads up to {FORMAT}"
        raise RecordError(f"{newer}; upgrade fortyfives")
    if "rules" not in keys:
        raise RecordError('this is not a saved match: it has no rules, like rules = "nova-scotia"')
    fields = Fields(document, _KEYS)
    if fields.number("format", FORMAT) < 1:
        raise RecordError(f"there is no format {fields.get('format')}")
    rules = _rules(fields.get("rules"), path)
    seats = Seats.named(fields.texts("names") or None, rules.players, fields.texts("played_by"))
    tables = fields.get("deals")
    if not isinstance(tables, list) or not tables:
        raise RecordError("it has no deals; begin each with the heading [[deals]]")

    # The pack needs every deal's cards at once, but a fault is told when play reaches its deal,
    # since only then is it known which hand that is.
    listed_deals: list[_Deal | FortyFivesError] = []
    for table in tables:
        try:
            listed_deals.append(_deal(Fields(table, _DEAL_KEYS), rules, seats))
        except FortyFivesError as error:
            listed_deals.append(error)
    good = {n: deal for n, deal in enumerate(listed_deals, start=1) if isinstance(deal, _Deal)}
    stacks = {number: deal.stack for number, deal in good.items() if deal.stack}
    pack = StackedPack(fields.number("seed", 0), good[1].dealer if 1 in good else None, stacks)
    game = from_pack(rules, pack, fields.number("max_deals", MAX_DEALS))
    for number, deal in enumerate(listed_deals, start=1):
        _replay(game, number, deal, seats)
    return Record(game, seats, len(tables), text)


def _rules(written: object, path: Path) -> Rules:
    if isinstance(written, str):
        written = {"name": written, "extends": written}
    if not isinstance(written, dict):
        raise RecordError("rules must be the name of a ruleset, or a [rules] table")
    return compile_rules(resolve_table(written, path)).rules


def _deal(fields: Fields, rules: Rules, seats: Seats) -> _Deal:
    who = fields.get("dealer")
    dealer = None if who is None else _seat(who if isinstance(who, str) else shown(who), seats)
    hands, drawn = (_by_seat(fields.cards_by_name(key), seats) for key in ("cards", "drawn"))
    stack = Stack(hands, fields.cards("kiddie"), fields.cards("turned"), drawn)
    moves = fields.texts("moves")
    if not any(hands) and not moves and rules.table.packets is None:
        return _Deal(dealer, None, moves)  # The dealer has yet to choose the packets.
    for name, hand in zip(seats.names, hands, strict=True):
        if len(hand) != HAND_SIZE:
            raise RecordError(f"cards gives {name} {counted(len(hand), 'card')}, not five")
    if len(stack.kiddie) != rules.table.kiddie:
        size = rules.table.kiddie
        raise RecordError(f"the kiddie has {counted(len(stack.kiddie), 'card')}, not {size}")
    if rules.robbing and not stack.turned:
        raise RecordError('the card turned for trump is missing; add it, like turned = "7D"')
    if not rules.robbing and stack.turned:
        raise RecordError("no card is turned in an auction game")
    dealt = Counter(card for cards in (*hands, stack.kiddie, stack.turned) for card in cards)
    for card, times in dealt.items():
        if card not in rules.deck:
            raise RecordError(f"there is no {in_words(card)} in this game's deck")
        if times > 1:
            raise RecordError(f"the {in_words(card)} is dealt twice")
    return _Deal(dealer, stack, moves)


def _seat(who: str, seats: Seats) -> int:
    if (seat := seats.find(who)) is None:
        raise RecordError(f"{quoted(who)} is not one of the players: {listed(seats.names)}")
    return seat


def _by_seat(by_name: dict[str, tuple[Card, ...]], seats: Seats) -> list[tuple[Card, ...]]:
    cards = {_seat(name, seats): each for name, each in by_name.items()}
    if len(cards) < len(by_name):
        raise RecordError("a player's cards are given twice")
    return [cards.get(seat, ()) for seat in range(len(seats.names))]


def _replay(game: Game, number: int, listed_deal: _Deal | FortyFivesError, seats: Seats) -> None:
    deal = deals(game)[-1]
    hand = f"hand {deal.hand_number}"
    hand += f" (deal {deal.number} in the file)" if deal.number != deal.hand_number else ""
    with _within(hand):
        if game.outcome is not None:
            raise RecordError("the match ends here, but another deal follows")
        if deal.number != number:
            turn = seats.names[game.turn]
            raise RecordError(f"a move by {turn} is missing at the end, but another deal follows")
        if not isinstance(listed_deal, _Deal):
            raise listed_deal
        dealer, stack, moves = listed_deal
        if dealer is None and number == 1:
            raise RecordError(
                f"it does not say who dealt; add a line like dealer = {quoted(seats.names[0])}"
            )
        if dealer not in (None, deal.dealer):
            raise RecordError(f"the dealer must be {seats.names[deal.dealer]}: the deal moves left")
    if stack is None:
        return
    # Nobody writing down a real game notes how the cards were dealt.
    if game.rules.table.packets is None and not (moves and _is_dealing(moves[0])):
        game.apply(DealIn(USUAL_PACKETS))
    waiting = list(enumerate(moves, start=1))[::-1]
    while waiting:
        count, text = waiting.pop(_next_move(game, waiting, seats))
        with _within(f"{hand}, move {count} ({quoted(text, 80)})"):
            if deals(game)[-1] is not deal:
                raise RecordError("this hand is already over")
            seat, move = _split(text, seats)
            if seat not in (None, game.turn) and game.outcome is None:
                raise RecordError(f"the turn belongs to {seats.names[game.turn]}")
            seen = len(deal.events)
            game.apply(move)
            _check_cards(deal.events[seen:], stack, seats)
    if deal.score:
        drew = {e.seat for e in deal.events if type(e) is Received and e.source == "draw"}
        turned = sum(type(event) is Turned for event in deal.events)
        if turned < len(stack.turned) or any(
            c and s not in drew for s, c in enumerate(stack.drawn)
        ):
            raise RecordError(f"{hand}: it lists cards as drawn or turned that never were")


def _next_move(game: Game, waiting: list[tuple[int, str]], seats: Seats) -> int:
    """The last, but people discard all at once, so named discards may be in any order."""
    if isinstance(game.legal_actions(), Discards):
        for at in range(-1, -min(len(waiting), game.rules.players) - 1, -1):
            who, _, move = waiting[at][1].rpartition(":")
            if move.lower().split()[:1] not in (["discard"], ["keep"]):
                break
            if seats.find(who) == game.turn:
                return at
    return -1


def _split(text: str, seats: Seats) -> tuple[int | None, str]:
    """`Ann: play 5H` as a seat and a move. A name, or a bid's, may itself hold a colon."""
    for colon in reversed([at for at, letter in enumerate(text[:100]) if letter == ":"]):
        if (seat := seats.find(text[:colon])) is not None:
            return seat, text[colon + 1 :]
    if ":" in text and not text.lower().startswith("bid "):
        _seat(text.partition(":")[0], seats)
    return None, text


def _is_dealing(text: str) -> bool:
    return any(part.lower().split()[:1] == ["deal"] for part in text.split(":"))


def _check_cards(events: Sequence[Event], stack: Stack, seats: Seats) -> None:
    """The pack fills in for cards it is not given, so see that none was needed."""
    for event in events:
        if type(event) is Turned and event.card not in stack.turned:
            raise RecordError("another card is turned after the joker, but turned does not give it")
        if type(event) is Received and event.source == "draw":
            name, listed_cards = seats.names[event.seat], stack.drawn[event.seat]
            if len(listed_cards) != event.count:
                text = f"{name} needs {counted(event.count, 'card')} in the draw"
                raise RecordError(f"{text}, but drawn gives {len(listed_cards)}")
            if set(listed_cards) != set(event.cards):
                gone = cards_text([card for card in listed_cards if card not in event.cards])
                raise RecordError(
                    f"{name} cannot draw {gone or 'a card twice'}: it was already dealt or drawn"
                )
