"""What an attentive player remembers of the hand so far, and who that makes their allies."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import comb

from ..cards import Card
from ..engine.actions import GoOnKiddie, GoOnTop
from ..engine.events import (
    Announced,
    Chose,
    Declined,
    Discarded,
    Received,
    Reshuffled,
    Robbed,
    Shown,
)
from ..engine.view import View
from ..rules.following import Following
from ..rules.ruleset import Rules
from ..rules.table import Teams
from ..terms import HAND_SIZE, TRICKS

_EXCHANGES = {Discarded, Received, Announced, Declined, Robbed, Reshuffled, Shown, Chose}
FELLOW_DEFENDER = 0.7  # Each scores alone, but they all gain by setting the bidder.


class Memory:
    """The hand so far, read from one seat's view. Lists are by seat."""

    def __init__(self, view: View, following: Following | None = None) -> None:
        players = view.rules.players
        self.played: list[list[Card]] = [[] for _ in range(players)]
        self.lacks: list[frozenset[Card]] = [frozenset()] * players
        self.drew = [0] * players
        self.threw: dict[int, int] = {}  # For the seats that have discarded.
        self.robber: int | None = None  # By right of holding the ace.
        self.robbed: dict[int, list[Card]] = {}
        self.announced: dict[int, Card] = {}
        self.declined: set[int] = set()
        self.picked_up = [0] * players  # Cards from anywhere but the draw, less any abandoned.
        self.taken: set[str] = set()  # Where they came from.
        # Cards that a seat was seen to get: before it discarded, and after.
        self.had: dict[int, Sequence[Card]] = {}
        self.holds: dict[int, list[Card]] = {}
        self.reshuffled = False
        self.discards: list[Card] = []  # This seat's own, and any that all have seen.
        self.abandoned = 0  # How many unseen cards the bidder threw, in going on the kiddie.
        self._trump = view.trump
        self._passed_over: list[Card] = []  # In digging.
        self._kiddie: Sequence[Card] = ()  # If it was shown.
        self._note_exchanges(view)
        self._note_tricks(view, following)
        self.seen = [*view.hand, *self.discards, *view.kiddie, *self._passed_over]
        if view.turned:
            self.seen.append(view.turned)
        for cards in self.played:
            self.seen += cards
        self._deck = view.rules.deck

    @cached_property
    def unseen(self) -> frozenset[Card]:
        """The cards that another player might still hold."""
        return frozenset(self._deck).difference(self.seen)

    def _note_tricks(self, view: View, following: Following | None) -> None:
        due_at = view.rules.partner.play_by_trick if view.rules.partner else None
        seats = view.rules.table.starting_with
        for number, trick in enumerate(view.tricks, start=1):
            due = view.called if number == due_at else None
            self._note_trick(seats[trick.leader], trick.cards, following, due)
        if view.trick and view.leader is not None:
            due = view.called if len(view.tricks) + 1 == due_at else None
            self._note_trick(seats[view.leader], view.trick, following, due)

    def _note_trick(
        self,
        seats: Sequence[int],
        cards: Sequence[Card],
        following: Following | None,
        due: Card | None,
    ) -> None:
        """`due` is a called card that its holder had to play, whatever was led."""
        for place, card in enumerate(cards):
            seat = seats[place]
            self.played[seat].append(card)
            if card is due:
                continue
            if due:
                self.lacks[seat] |= {due}
            if following and place and (lacks := following.shown_to_lack(card, cards[:place])):
                self.lacks[seat] |= lacks

    def _note_exchanges(self, view: View) -> None:
        robbing, is_going_on = view.rules.robbing, False
        for event in view.events:
            if type(event) not in _EXCHANGES:
                continue
            if type(event) is Discarded:
                self._note_discard(event, is_going_on)
            elif type(event) is Received:
                self._note_received(event)
            elif type(event) is Shown:
                self._note_shown(event)
            elif type(event) is Announced:
                self.announced[event.seat] = event.card
            elif type(event) is Declined:
                self.declined.add(event.seat)
            elif type(event) is Robbed:
                self.robbed.setdefault(event.seat, []).append(event.card)
                if robbing and event.card.suit and robbing.holders_ace(event.card):
                    self.robber = event.seat
            elif type(event) is Reshuffled:
                self.reshuffled = True
            is_going_on = type(event) is Chose and isinstance(event.move, GoOnKiddie | GoOnTop)
        if self.reshuffled:
            self.had, self.discards = {}, []  # Whoever threw them, anyone may now have them.
        for holder, cards in (*self.had.items(), *self.holds.items()):
            for seat in range(view.rules.players):
                self.lacks[seat] |= frozenset(cards if seat != holder else ())

    def _note_discard(self, event: Discarded, is_going_on: bool) -> None:
        if not is_going_on:
            self.threw[event.seat] = self.threw.get(event.seat, 0) + event.count
            self.discards += event.cards
            return
        known = self.had.pop(event.seat, ())
        self.discards += event.cards or known
        self.abandoned += event.count - len(known)
        self.picked_up[event.seat] -= event.count

    def _note_received(self, event: Received) -> None:
        if event.source == "draw":
            self.drew[event.seat] = event.count
            return
        self.picked_up[event.seat] += event.count
        self.taken.add(event.source)
        if self._kiddie and event.source == "kiddie":
            self.had[event.seat] = self._kiddie

    def _note_shown(self, event: Shown) -> None:
        if event.seat is None:
            self._kiddie = event.cards
        elif event.source == "top":
            self.had[event.seat] = event.cards
        elif event.source != "hand":
            taken = () if event.source == "stock" else event.cards[-1:]
            self._passed_over += event.cards[: len(event.cards) - len(taken)]
            ace = () if event.source == "fifth" else (Card(f"A{self._trump}"),)
            self.holds.setdefault(event.seat, []).extend((*ace, *taken))


def likely_trumps(rules: Rules, bidder: bool, kept: int) -> float:
    """How many trumps a seat probably begins with, given how many cards it kept at the draw."""
    if kept < HAND_SIZE:
        return 0.75 * kept + 0.17 * (HAND_SIZE - kept) + (0.4 if bidder else 0)
    if rules.draw is None or (rules.draw.who == "nobody" and not bidder):
        return 1.3 + 0.25 * rules.table.reserve
    return 3.4


def shares(view: View, memory: Memory) -> Sequence[float]:
    """For each seat, what its taking this trick is worth to this one, from 0 to 1."""
    seats = range(view.rules.players)
    if view.rules.pool:
        return _in_a_pool(view, view.rules.pool.tricks_to_win)
    if view.called is None or view.bidder is None:
        return _fixed(view.teams, view.seat)
    bidding = partner_chances(view, memory)
    bidding[view.bidder] = 1.0
    found = bidding if bidding[view.seat] else [FELLOW_DEFENDER * (1 - it) for it in bidding]
    return [1.0 if seat == view.seat else found[seat] for seat in seats]


@cache
def _fixed(teams: Teams, seat: int) -> Sequence[float]:
    return tuple(float(teams.together(other, seat)) for other in range(teams.players))


def partner_chances(view: View, memory: Memory) -> list[float]:
    """How likely each seat is to be the called partner, from what this one has seen."""
    seats = range(view.rules.players)
    if view.partner is not None or view.called not in memory.unseen:
        return [float(seat == view.partner) for seat in seats]
    others = [seat for seat in seats if seat not in (view.seat, view.bidder)]
    holding = [seat for seat in others if view.called not in memory.lacks[seat]]
    # It may also lie in the stock, which is about as likely as one more hand.
    return [(seat in holding) / (len(holding) + 1) for seat in seats]


def _in_a_pool(view: View, needed: int) -> Sequence[float]:
    """A rival's trick is as good as one's own where all that matters is to spoil the leader."""
    teams, sides = view.teams, range(view.rules.sides)
    taken = [sum(teams.side(trick.winner) == side for trick in view.tricks) for side in sides]
    left, even = TRICKS - len(view.tricks) - 1, 1 / len(sides)

    def chance(side: int, winner: int) -> float:
        short = max(needed - taken[side] - (side == winner), 0)
        ways = range(short, left + 1)
        return sum(comb(left, n) * even**n * (1 - even) ** (left - n) for n in ways)

    # A spoilt pool is worth an even share to everyone.
    worths = [chance(view.side, it) - even * sum(chance(s, it) for s in sides) for it in sides]
    low, high = min(worths), max(worths)
    if high - low < 1e-9:
        return _fixed(teams, view.seat)
    return [(worths[teams.side(seat)] - low) / (high - low) for seat in range(teams.players)]
