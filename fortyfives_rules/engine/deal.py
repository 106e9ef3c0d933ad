"""Everything on the table during one deal, hidden cards included."""

from collections.abc import Sequence

from ..cards import Card
from ..rules.bidding import Contract
from ..rules.ruleset import HandScore, Rules
from .actions import Action
from .events import Discarded, Event, NewDeal, Received, Reshuffled, Robbed, TrickWon
from .pack import Pack


class Deal:
    def __init__(
        self,
        rules: Rules,
        pack: Pack,
        number: int,
        hand_number: int,
        dealer: int,
        scores: tuple[int, ...],
        sets: tuple[int, ...],
    ) -> None:
        self.rules = rules
        self.pack = pack
        self.number = number  # Counts redeals, which `hand_number` does not.
        self.hand_number = hand_number
        self.dealer = dealer
        self.scores = scores
        self.sets = sets

        # Every card is in exactly one of these places.
        self.hands: list[list[Card]] = [[] for _ in range(rules.players)]
        self.kiddie: list[Card] = []
        self.stock: list[Card] = [*rules.deck]
        self.discards: list[Card] = []
        self.turned: Card | None = None
        self.trick: list[Card] = []
        self.tricks: list[TrickWon] = []

        self.dealt_kiddie: tuple[Card, ...] = ()
        self.trump: str | None = None
        self.bidder: int | None = None  # While the auction runs, whose bid stands.
        self.contract: Contract | None = None
        self.leader: int | None = None
        self.demoted: Card | None = None
        self.cannot_win: tuple[int, ...] = ()
        self.score: HandScore | None = None

        # Two lists, because a pair for every move keeps the garbage collector busy.
        self.actors: list[int] = []
        self.actions: list[Action] = []
        self.events: list[Event] = [NewDeal(hand_number, dealer)]

    @property
    def moves(self) -> list[tuple[int, Action]]:
        """Every (seat, action) so far."""
        return list(zip(self.actors, self.actions, strict=True))

    def demoted_in_secret(self, seat: int) -> bool:
        """Whether another seat still holds an ace that it demoted by not robbing."""
        others = (hand for hand in self.hands if hand is not self.hands[seat])
        return self.demoted is not None and any(self.demoted in hand for hand in others)

    def discard(self, seat: int, cards: Sequence[Card]) -> None:
        hand = self.hands[seat]
        for card in cards:
            hand.remove(card)
        self.discards += cards
        self.events.append(Discarded(seat, len(cards), tuple(cards)))

    def draw(self, seat: int, count: int) -> None:
        cards = self.pack.draw(self.stock, count, self.number, seat)
        if len(cards) < count:
            self.stock = self.pack.shuffled(self.discards, f"{self.number}/discards")
            self.discards = []
            self.events.append(Reshuffled())
            cards += self.pack.draw(self.stock, count - len(cards), self.number, seat)
        self.hands[seat] += cards
        self.events.append(Received(seat, "draw", count, tuple(cards)))

    def rob(self, seat: int, discard: Card) -> None:
        assert self.turned is not None
        self.events.append(Robbed(seat, self.turned))
        self.discard(seat, (discard,))
        self.hands[seat].append(self.turned)
        self.turned = None
