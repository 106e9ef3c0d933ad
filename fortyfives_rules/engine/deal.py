"""The state of one deal, and the base class of the phases that change it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..cards import Card, in_words
from ..errors import IllegalMoveError
from ..rules.bidding import Contract
from ..rules.following import Following
from ..rules.positions import Standing
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..rules.settling import HandScore
from ..rules.table import Teams
from ..terms import TRICKS
from ..words import quoted
from .actions import Action, PhaseName
from .events import (
    AnyEvent,
    Discarded,
    NewDeal,
    PartnerShown,
    Received,
    Reshuffled,
    Robbed,
    Shown,
    TrickWon,
)
from .pack import Pack


class Deal:
    """Everything on the table during one deal, hidden cards included."""

    def __init__(self, rules: Rules, pack: Pack, number: int, standing: Standing) -> None:
        self.rules = rules
        self.pack = pack
        self.number = number  # Counts redeals, which the hand's number does not.
        self.standing = standing
        self.dealer = standing.dealer
        self.teams = rules.table.teams

        # Every card is in exactly one of these places.
        self.hands: list[list[Card]] = [[] for _ in range(rules.players)]
        self.kiddie: list[Card] = []
        self.reserves: list[list[Card]] = []
        self.stock: list[Card] = [*rules.deck]
        self.discards: list[Card] = []
        self.turned: Card | None = None
        self.trick: list[Card] = []
        self.tricks: list[TrickWon] = []

        self.dealt_kiddie: tuple[Card, ...] = ()
        self.dealt_reserves: tuple[tuple[Card, ...], ...] = ()
        self.all_turned: list[Card] = []  # Every card turned up from the stock.
        self.takers: dict[Card, int] = {}  # The card that took each trick, and whose it was.
        self.trump: str | None = None
        self.bidder: int | None = None  # While the auction runs, whose bid stands.
        self.contract: Contract | None = None
        self.unseen: tuple[int, ...] = ()  # Seats that have not looked at their cards.
        self.called: Card | None = None
        self.jinked = False
        self.leader: int | None = None
        self.demoted: Card | None = None
        self.unrobbed: tuple[int, Card] | None = None  # Who kept the ace and did not rob.
        self.score: HandScore | None = None
        self.next_standing: Standing | None = None  # Once the deal is over.

        self.moves: list[tuple[int, Action]] = []
        self.events: list[AnyEvent] = [NewDeal(standing.hand_number, standing.dealer)]

    def following(self) -> Following:
        assert self.trump is not None
        return self.rules.following(self.trump, self.demoted)

    def hand_in_sight(self, seat: int) -> tuple[Card, ...]:
        return () if seat in self.unseen else tuple(self.hands[seat])

    def kiddie_in_sight(self) -> tuple[Card, ...]:
        return tuple(self.kiddie) if self.rules.table.kiddie_face_up == "from-the-deal" else ()

    def teams_known_to(self, seat: int) -> Teams:
        if self.called is None or (partner := self.teams.partner) is None:
            return self.teams
        is_secret = partner != seat and self.called in self.hands[partner]
        return self.rules.table.teams if is_secret else self.teams

    def show_partner(self) -> None:
        """Tell the table who that is, or that there is none, unless it has been told."""
        if (event := PartnerShown(self.teams.partner)) not in self.events:
            self.events.append(event)

    def ace_is_secret_from(self, seat: int) -> bool:
        """Whether another seat did not rob, and has yet to show the ace."""
        if self.unrobbed is None:
            return False
        holder, ace = self.unrobbed
        return holder != seat and ace in self.hands[holder]

    def cannot_win(self) -> tuple[int, ...]:
        robbing = self.rules.robbing
        if self.unrobbed and robbing and robbing.bars_a_win:
            return (self.teams.side(self.unrobbed[0]),)
        return ()

    def best_trump(self) -> Card | None:
        """The best played so far. It always takes its trick."""
        for card in self.following().order.trumps:
            if card in self.takers:
                return card
        return None

    def as_played(self) -> PlayedHand:
        side, best = self.teams.side, self.best_trump()
        return PlayedHand(
            trick_winners=tuple(map(side, self.takers.values())),
            best_trump_side=side(self.takers[best]) if best else None,
            bidder=None if self.bidder is None else side(self.bidder),
            contract=self.contract,
            best_trump=best,
            trump=self.trump,
            cannot_win=self.cannot_win(),
            partner=self.teams.partner,
            best_trump_trick=[*self.takers].index(best) if best else None,
            best_is_top=best is self.following().order.trumps[0],
            jinked=self.jinked,
        )

    def is_played_out(self) -> bool:
        if not self.rules.settling.may_end_early:
            return len(self.tricks) == TRICKS
        return self.rules.settling.hand_is_over(self.standing, self.as_played())

    def discard(self, seat: int, cards: Sequence[Card]) -> None:
        hand = self.hands[seat]
        for card in cards:
            hand.remove(card)
        self.discards += cards
        self.events.append(Discarded(seat, len(cards), tuple(cards)))

    def draw(self, seat: int, count: int) -> None:
        cards = self.pack.draw(self.stock, count, self.number, seat)
        if len(cards) < count:
            self._shuffle_discards()
            cards += self.pack.draw(self.stock, count - len(cards), self.number, seat)
        self.pick_up(seat, "draw", cards)
        if self.rules.draw and self.rules.draw.flips(count):
            self.events.append(Shown(seat, "fifth", (cards[-1],)))

    def turn_card(self) -> Card:
        """The top card of the stock, which the caller must put somewhere."""
        if not self.stock:
            self._shuffle_discards()
        self.all_turned.append(self.pack.turn(self.stock, self.number, len(self.all_turned)))
        return self.all_turned[-1]

    def _shuffle_discards(self) -> None:
        self.stock = self.pack.shuffled(self.discards, f"{self.number}/discards")
        self.discards = []
        self.events.append(Reshuffled())

    def pick_up(self, seat: int, source: str, cards: Sequence[Card]) -> None:
        self.hands[seat] += cards
        self.events.append(Received(seat, source, len(cards), tuple(cards)))
        # The called card cannot be discarded, so whoever gets it has it at the first lead.
        if self.called in cards and self.bidder is not None and not self.trick:
            self.teams = self.teams.paired(self.bidder, seat)

    def rob(self, seat: int, discard: Card) -> None:
        assert self.turned is not None
        self.events.append(Robbed(seat, self.turned))
        self.discard(seat, (discard,))
        self.hands[seat].append(self.turned)
        self.turned = None


class Phase(ABC):
    """A part of a deal in which players decide: whose turn it is, and what they may do."""

    name: ClassVar[PhaseName]
    task: ClassVar[str]  # Completes "it is time to ...".
    legal: Sequence[Action]

    def __init__(self, deal: Deal, turn: int) -> None:
        self.deal, self.turn = deal, turn

    @abstractmethod
    def apply(self, action: Action) -> bool:
        """Make the move, and return whether that ends the phase. A refusal changes nothing."""

    def out_of_place(self, action: Action) -> IllegalMoveError:
        return IllegalMoveError(f"{quoted(action)} is not a move now: it is time to {self.task}")

    def check_held(self, card: Card) -> None:
        if card not in self.deal.hands[self.turn]:
            raise IllegalMoveError(f"you do not hold the {in_words(card)}")
