"""The table as one viewer has seen it so far.

It is built from events alone, so it can lag behind the game while they are shown one by one, and
it cannot know a hidden card.
"""

from collections.abc import Sequence

from ..cards import SUITS, Card, in_symbols
from ..engine import events
from ..engine.actions import Bid, Hold
from ..rules.positions import Standing
from ..rules.ruleset import Rules


class Scene:
    def __init__(self, rules: Rules, viewer: int | None, standing: Standing) -> None:
        self.rules, self.viewer, self.scores = rules, viewer, standing.scores
        self.moods: dict[int, str] = {}
        self._old_moods = False
        self._begin(events.NewDeal(standing.hand_number, standing.dealer))

    def _begin(self, deal: events.NewDeal) -> None:
        self.hand_number, self.dealer = deal.hand_number, deal.dealer
        self.teams, self._opening_scores = self.rules.table.teams, self.scores
        self.hand: list[Card] = []
        self.fresh: set[Card] = set()  # Just picked up.
        self.said: dict[int, str] = {}
        self.bids: dict[int, str | None] = {}  # Each seat's highest, or None if it only passed.
        self.held: set[int] = set()  # The seats whose highest was a hold.
        self.bidder: int | None = None
        self.bid: str | None = None
        self.auction_over = False
        self.trump: str | None = None
        self.turned: Card | None = None
        self.shown: events.Shown | None = None  # It lies in sight until the first trick is over.
        self.demoted: Card | None = None
        self.called: Card | None = None
        self.pool: int | None = None
        self.jinker: int | None = None
        self.trick: dict[int, Card] = {}
        self.trick_winner: int | None = None
        self.tricks = [0] * self.rules.sides
        self.scored: events.HandScored | None = None

    def take(self, event: events.AnyEvent) -> None:
        """Move on by one event. One that is not listed here changes nothing on the table."""
        match event:
            case events.NewDeal():
                self._begin(event)
                self._old_moods = True
            case events.Dealt(hands=hands):
                self.hand = [] if self.viewer is None else list(hands[self.viewer])
            case events.Staked(paid, pool):
                self.pool = pool
                self.scores = tuple(
                    score - sum(paid[seat] for seat in self.teams.seats(side))
                    for side, score in enumerate(self.scores)
                )
            case events.Looked(cards=cards):
                self.hand += cards
            case events.PartnerCalled(bidder, card):
                self.called = card
                if self.viewer is not None and card in self.hand:
                    self.teams = self.teams.paired(bidder, self.viewer)
            case events.PartnerShown(partner):
                if partner is not None and self.bidder is not None:
                    self.teams = self.teams.paired(self.bidder, partner)
            case events.Announced(seat):
                self.said[seat] = "has the ace"
            case events.Chose(seat, move):
                self.said[seat] = str(move)
            case events.JinkDecided(seat, jinked):
                self.jinker = seat if jinked else None
            case events.Called(seat, call):
                self._move_on()
                self.said[seat] = "holds" if type(call) is Hold else str(call)
                if isinstance(call, Bid | Hold):
                    self.bidder, self.bid = seat, call.bid if type(call) is Bid else self.bid
                    self.bids[seat] = self.bid
                    self.held = self.held | {seat} if type(call) is Hold else self.held - {seat}
                self.bids.setdefault(seat, None)
            case events.AuctionWon():
                self.auction_over = True
            case events.Turned(card):
                self.turned = card
            case events.TrumpSet(suit):
                self.trump, self.said = suit, {}
            case events.Discarded(seat, count, cards):
                self.said.setdefault(seat, f"threw {count}" if count else "kept all")
                self.hand = [card for card in self.hand if card not in cards]
                self.fresh = set() if seat == self.viewer else self.fresh
            case events.Received(seat, source, count, cards):
                self.said |= {seat: f"drew {count}"} if source == "draw" else {}
                self._pick_up(seat, cards)
            case events.Shown(source="kiddie" | "top"):
                self.shown = event
            case events.Shown(int(seat), "hand"):
                self.shown, self.said[seat] = event, "throws in"
            case events.Redeal():
                self.scores = self._opening_scores  # Any stakes are taken back.
            case events.Shown(int(seat), "fifth" | "dig", cards):
                self.said[seat] = f"got {in_symbols(cards[-1])}"
            case events.Robbed(seat, card):
                self.said[seat], self.turned = "robbed", None
                self._pick_up(seat, (card,))
            case events.Played():
                self._play(event)
            case events.TrickWon(winner=winner):
                self.trick_winner, self.shown = winner, None
                self.tricks[self.teams.side(winner)] += 1
            case events.HandScored(score):
                self.scores, self.scored = score.scores, event

    def _pick_up(self, seat: int, cards: tuple[Card, ...]) -> None:
        if seat == self.viewer:
            self.hand += cards
            self.fresh = set(cards)
            if self.called in cards and self.bidder is not None and not self.trick:
                self.teams = self.teams.paired(self.bidder, seat)

    def _play(self, played: events.Played) -> None:
        self._move_on()
        if self.trick_winner is not None:
            self.trick, self.trick_winner, self.said = {}, None, {}
        self.trick[played.seat] = played.card
        self.demoted = played.card if played.demoted else self.demoted
        if played.seat == self.viewer:
            self.hand.remove(played.card)
            self.fresh = set()

    def _move_on(self) -> None:
        """Last hand's faces go with the first move of this one."""
        if self._old_moods:
            self.moods, self._old_moods = {}, False


def sorted_hand(
    rules: Rules, hand: Sequence[Card], trump: str | None, demoted: Card | None
) -> list[Card]:
    """The hand in order of rank. Before trump is known: sure trumps, then each suit as trump."""
    if trump:
        return rules.following(trump, demoted).order.sort(hand)

    def place(card: Card) -> tuple[int, int]:
        orders = [rules.following(suit).order for suit in SUITS]
        if all(order.is_trump(card) for order in orders):
            return -1, -orders[0].power[card]
        suit = SUITS.index(card.suit)
        return suit, -orders[suit].power[card]

    return sorted(hand, key=place)
