"""What an attentive player remembers of the hand so far."""

from ..cards import Card
from ..engine.events import Announced, Declined, Discarded, Played, Received, Reshuffled, Robbed
from ..engine.view import View
from ..rules.following import Following
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE


class Memory:
    """Everything here is read from one seat's view. Lists are by seat."""

    def __init__(self, view: View, following: Following | None = None) -> None:
        seats = range(view.rules.players)
        self.played: list[list[Card]] = [[] for _ in seats]
        self.lacks: list[frozenset[Card]] = [frozenset() for _ in seats]
        self.drew = [0 for _ in seats]
        self.threw: dict[int, int] = {}  # For the seats that have discarded.
        self.robber: int | None = None  # By right of holding the ace.
        self.robbed: dict[int, list[Card]] = {}
        self.announced: dict[int, Card] = {}
        self.declined: set[int] = set()
        self.stock_taken = 0  # How many cards the dealer took.
        self.reshuffled = False
        self.discards: list[Card] = []  # This seat's own.
        due = view.rules.partner.play_by_trick if view.rules.partner else None
        robbing, turn, led = view.rules.robbing, 0, None
        for event in view.events:
            if type(event) is Played:
                self.played[event.seat].append(event.card)
                is_due = turn // len(seats) + 1 == due
                if is_due and view.called and event.card is not view.called:
                    self.lacks[event.seat] |= {view.called}
                if led is None or turn % len(seats) == 0:
                    led = event.card
                elif is_due and event.card is view.called:
                    pass  # It had to be played, whatever was led.
                elif following and event.card not in following.allowed[led]:
                    # Only this proves a void. Trumping in or reneging proves nothing more.
                    self.lacks[event.seat] |= following.obliging[led]
                turn += 1
            elif type(event) is Discarded:
                self.threw[event.seat] = self.threw.get(event.seat, 0) + event.count
                self.discards += event.cards
            elif type(event) is Received and event.source == "draw":
                self.drew[event.seat] = event.count
            elif type(event) is Received and event.source == "stock":
                self.stock_taken = event.count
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
        seen = {view.turned, *view.hand}.union(*self.played)
        if not self.reshuffled:
            seen.update(self.discards)
        # The cards that another player might still hold.
        self.unseen = frozenset(view.rules.deck) - seen


def likely_trumps(rules: Rules, bidder: bool, kept: int) -> float:
    """How many trumps a seat probably begins with, given how many cards it kept at the draw."""
    if kept < HAND_SIZE:
        return 0.75 * kept + 0.17 * (HAND_SIZE - kept) + 0.4 * bidder
    if rules.draw is None or (rules.draw.who == "nobody" and not bidder):
        return 1.3 + 0.25 * rules.table.reserve
    return 3.4
