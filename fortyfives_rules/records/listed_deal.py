from collections import Counter
from typing import Annotated, Any, NamedTuple, TypeAlias, cast

from pydantic import PlainValidator

from ..cards import Card, in_words, read_cards
from ..config.schema.written_values import shown
from ..engine.pack import Stack
from ..errors import RecordError
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE
from ..words import counted
from .seats import Seats
from .stored import StoredTable, read_table


def _cards(written: object) -> tuple[Card, ...]:
    is_list = isinstance(written, list) and all(isinstance(each, str) for each in written)
    if not (is_list or isinstance(written, str)):
        raise RecordError('cards go in quotes, like "5S JH 2C"')
    return read_cards(cast(str | list[str], written))


_Cards: TypeAlias = Annotated[tuple[Card, ...], PlainValidator(_cards)]


class _WrittenDeal(StoredTable):
    dealer: Any = None  # A name, or a seat's number.
    cards: dict[str, _Cards] = {}
    kiddie: _Cards = ()
    reserve: dict[str, _Cards] = {}
    turned: _Cards = ()
    drawn: dict[str, _Cards] = {}
    moves: list[str] = []


class ListedDeal(NamedTuple):
    dealer: int | None
    stack: Stack | None
    moves: list[str]


def read_deal(table: object, rules: Rules, seats: Seats) -> ListedDeal:
    written = read_table(_WrittenDeal, table)
    who, moves = written.dealer, written.moves
    dealer = None if who is None else seats.seat(who if isinstance(who, str) else shown(who))
    hands, drawn, reserves = (
        _by_seat(each, seats) for each in (written.cards, written.drawn, written.reserve)
    )
    stack = Stack(hands, written.kiddie, written.turned, drawn, reserves)
    if not any(hands) and not moves and rules.table.packets is None:
        return ListedDeal(dealer, None, moves)  # The dealer has yet to choose the packets.
    for name, hand in zip(seats.names, hands, strict=True):
        # Until a move is made, the seed may supply the cards that nobody has named.
        if len(hand) != HAND_SIZE and (moves or len(hand) > HAND_SIZE):
            raise RecordError(f"cards gives {name} {counted(len(hand), 'card')}, not five")
    for name, reserve in zip(seats.names, reserves, strict=True):
        if len(reserve) != rules.table.reserve and (moves or reserve):
            given = counted(len(reserve), "card")
            raise RecordError(f"reserve gives {name} {given}, not {rules.table.reserve}")
    if len(stack.kiddie) != rules.table.kiddie and (moves or stack.kiddie):
        size = rules.table.kiddie
        raise RecordError(f"the kiddie has {counted(len(stack.kiddie), 'card')}, not {size}")
    if rules.robbing and not stack.turned and moves:
        raise RecordError('the card turned for trump is missing; add it, like turned = "7D"')
    if not rules.robbing and stack.turned:
        raise RecordError("no card is turned in an auction game")
    dealt = Counter(stack.dealt())
    for card, times in dealt.items():
        if card not in rules.deck:
            raise RecordError(f"there is no {in_words(card)} in this game's deck")
        if times > 1:
            raise RecordError(f"the {in_words(card)} is dealt twice")
    return ListedDeal(dealer, stack, moves)


def _by_seat(by_name: dict[str, tuple[Card, ...]], seats: Seats) -> list[tuple[Card, ...]]:
    cards = {seats.seat(name): each for name, each in by_name.items()}
    if len(cards) < len(by_name):
        raise RecordError("a player's cards are given twice")
    return [cards.get(seat, ()) for seat in range(len(seats.names))]
