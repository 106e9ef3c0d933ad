"""One deal of a saved match: its cards checked, and its moves made again in the game."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias, cast

from pydantic import PlainValidator

from ..cards import Card, cards_text, in_words, read_cards
from ..config.schema.written_values import shown
from ..engine.actions import DealIn, Decline, Discards, Look
from ..engine.deal import Deal
from ..engine.events import Event, Received
from ..engine.game import Game, deals
from ..engine.pack import Stack
from ..errors import FortyFivesError, RecordError
from ..rules.ruleset import Rules
from ..rules.table import USUAL_PACKETS
from ..terms import HAND_SIZE
from ..words import counted, fold, quoted
from .seats import Seats
from .stored import StoredTable, read_table, within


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
    may_turn = rules.model.auction.go_on == "top-card" or rules.model.draw.ace_digs
    if stack.turned and rules.bidding and not may_turn:
        raise RecordError("no card is turned in this auction game")
    dealt = Counter([*stack.dealt(), *(stack.turned if rules.robbing else ())])
    for card in (*dealt, *stack.turned):
        if card not in rules.deck:
            raise RecordError(f"there is no {in_words(card)} in this game's deck")
        if dealt[card] > 1:
            raise RecordError(f"the {in_words(card)} is dealt twice")
    return ListedDeal(dealer, stack, moves)


def _by_seat(by_name: dict[str, tuple[Card, ...]], seats: Seats) -> list[tuple[Card, ...]]:
    cards = {seats.seat(name): each for name, each in by_name.items()}
    if len(cards) < len(by_name):
        raise RecordError("a player's cards are given twice")
    return [cards.get(seat, ()) for seat in range(len(seats.names))]


def replay(
    game: Game,
    number: int,
    listed_deal: ListedDeal | FortyFivesError,
    seats: Seats,
    *,
    opens_file: bool,
) -> None:
    deal = deals(game)[-1]
    hand = f"hand {deal.standing.hand_number}"
    hand += f" (deal {deal.number} in the file)" if deal.number != deal.standing.hand_number else ""
    with within(hand):
        if game.outcome is not None:
            raise RecordError("the match ends here, but another deal follows")
        if deal.number != number:
            turn = seats.names[game.turn]
            raise RecordError(f"a move by {turn} is missing at the end, but another deal follows")
        if not isinstance(listed_deal, ListedDeal):
            raise listed_deal
        dealer, stack, moves = listed_deal
        if dealer is None and opens_file:
            raise RecordError(
                f"it does not say who dealt; add a line like dealer = {quoted(seats.names[0])}"
            )
        if dealer not in (None, deal.dealer):
            why = "the same dealer deals again" if deal.standing.redeals else "the deal moves left"
            if number == 1 and (first := game.rules.model.series.first_dealer) != "next":
                why = f"the {first} of the last match deal first"
            raise RecordError(f"the dealer must be {seats.names[deal.dealer]}: {why}")
    if stack is None:
        return
    # Nobody writing down a real game notes how the cards were dealt.
    if game.rules.table.packets is None and not (moves and _is_dealing(moves[0])):
        game.apply(DealIn(USUAL_PACKETS))
    waiting = list(enumerate(moves, start=1))[::-1]
    while waiting:
        count, text = waiting.pop(_next_move(game, waiting, seats))
        with within(f"{hand}, move {count} ({quoted(text, 80)})"):
            if deals(game)[-1] is not deal:
                raise RecordError("this hand is already over")
            seat, move = _split(text, seats)
            _make_unwritten_moves(game, seat, move)
            if seat not in (None, game.turn) and game.outcome is None:
                raise RecordError(f"the turn belongs to {seats.names[game.turn]}")
            seen = len(deal.events)
            game.apply(move)
            _check_turned(deal, stack)
            _check_drawn(deal.events[seen:], stack, seats)
    if deal.score:
        drew = {e.seat for e in deal.events if type(e) is Received and e.source == "draw"}
        if len(deal.all_turned) < len(stack.turned) or any(
            c and s not in drew for s, c in enumerate(stack.drawn)
        ):
            raise RecordError(f"{hand}: it lists cards as drawn or turned that never were")


def _make_unwritten_moves(game: Game, seat: int | None, move: str) -> None:
    """Nobody notes down each player who looked at their cards, or who did not rob."""
    verb = move.lower().split()[:1]
    while game.rules.robbing and game.rules.robbing.before_lead and game.view(0).phase == "rob":
        offered = {str(each).split()[0] for each in game.legal_actions()}
        is_this_seats = bool(offered.intersection(verb))
        if Decline() not in game.legal_actions() or (is_this_seats and seat in (None, game.turn)):
            break
        game.apply(Decline())
    if game.rules.bidding and Look() in game.legal_actions() and seat in (None, game.turn):
        blind = [fold(each.name) for each in game.rules.bidding.blind_bids]
        if verb != ["look"] and fold(move).removeprefix("bid-") not in blind:
            game.apply(Look())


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
        seats.seat(text.partition(":")[0])
    return None, text


def _is_dealing(text: str) -> bool:
    return any(part.lower().split()[:1] == ["deal"] for part in text.split(":"))


def _check_turned(deal: Deal, stack: Stack) -> None:
    """The pack fills in for cards it is not given, so see that none was needed."""
    for card, listed_card in zip(deal.all_turned, stack.turned, strict=False):
        if card is not listed_card:
            raise RecordError(
                f"the {in_words(listed_card)} cannot be turned: it is not in the stock"
            )
    if len(deal.all_turned) > len(stack.turned):
        which = "another card is turned after the joker"
        which = which if deal.rules.robbing else "a card is turned up from the stock"
        raise RecordError(f"{which}, but turned does not give it")


def _check_drawn(events: Sequence[Event], stack: Stack, seats: Seats) -> None:
    for event in events:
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
