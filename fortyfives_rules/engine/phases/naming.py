"""What the winner of the auction does: name trump, take the kiddie and call a partner."""

from ...cards import SUITS, in_words
from ...errors import IllegalMoveError
from ...rules.bidding import Bidding
from ..actions import Action, Call, GoOnKiddie, GoOnTop, NameTrump
from ..deal import Deal, Phase
from ..events import Chose, PartnerCalled, Shown, TrumpSet

# These never change, so the same few serve every hand.
_NAMING = {suit: NameTrump(suit) for suit in SUITS}
_TRUMP_SET = {suit: TrumpSet(suit) for suit in SUITS}


def kiddie_before_trump(deal: Deal) -> None:
    if deal.rules.bidding and not deal.rules.bidding.trump_before_kiddie:
        take_kiddie(deal)


def take_kiddie(deal: Deal) -> None:
    if deal.kiddie and deal.bidder is not None:
        if deal.rules.table.kiddie_face_up == "when-taken":
            deal.events.append(Shown(None, "kiddie", tuple(deal.kiddie)))
        deal.pick_up(deal.bidder, "kiddie", deal.kiddie)
        deal.kiddie = []


def name_trump(deal: Deal) -> Phase | None:
    bidding = deal.rules.bidding
    return NamingTrump(deal, deal.bidder, bidding) if bidding and deal.bidder is not None else None


class NamingTrump(Phase):
    name = "trump"
    task = "name trump"

    def __init__(self, deal: Deal, bidder: int, bidding: Bidding) -> None:
        super().__init__(deal, bidder)
        self.bidding, self.on_the_kiddie = bidding, False
        self._offer([] if bidding.go_on == "no" else [GoOnKiddie()])

    def _offer(self, besides: list[Action]) -> None:
        hand = self.deal.hands[self.turn]
        suits = self.bidding.suits_to_name(hand, on_the_kiddie=self.on_the_kiddie)
        self.legal = (*map(_NAMING.__getitem__, suits), *besides)

    def apply(self, action: Action) -> bool:
        if type(action) is NameTrump:
            if action not in self.legal:
                why = self.bidding.why_not_named(action.suit, on_the_kiddie=self.on_the_kiddie)
                raise IllegalMoveError(why.text)
            self._make_trump(action.suit)
            return True
        if action not in self.legal:
            raise self.out_of_place(action)
        deal = self.deal
        deal.events.append(Chose(self.turn, action))
        deal.discard(self.turn, [*deal.hands[self.turn]])
        if type(action) is GoOnTop:
            self._take_the_top()
            return True
        take_kiddie(deal)
        self.on_the_kiddie = True
        self._offer([GoOnTop()] if self.bidding.go_on == "top-card" else [])
        return False

    def _take_the_top(self) -> None:
        deal = self.deal
        cards = [deal.turn_card()]
        if not cards[0].suit:
            cards.append(deal.turn_card())
        deal.events.append(Shown(self.turn, "top", tuple(cards)))
        deal.pick_up(self.turn, "top", cards)
        self._make_trump(cards[-1].suit)

    def _make_trump(self, suit: str) -> None:
        self.deal.trump = suit
        self.deal.events.append(_TRUMP_SET[suit])


def call_before_kiddie(deal: Deal) -> Phase | None:
    return call_partner(deal) if deal.rules.partner and deal.rules.partner.is_called_early else None


def call_partner(deal: Deal) -> Phase | None:
    if deal.rules.partner is None or deal.bidder is None or deal.called:
        return None
    return Calling(deal, deal.bidder)


class Calling(Phase):
    name = "call"
    task = "call a card for a partner"

    def __init__(self, deal: Deal, bidder: int) -> None:
        super().__init__(deal, bidder)
        self.legal = tuple(Call(card) for card in deal.rules.deck if card not in deal.hands[bidder])

    def apply(self, action: Action) -> bool:
        if type(action) is not Call:
            raise self.out_of_place(action)
        deal, card = self.deal, action.card
        if card in deal.hands[self.turn]:
            raise IllegalMoveError(f"you hold the {in_words(card)}: call a card that you do not")
        if action not in self.legal:
            raise IllegalMoveError(f"there is no {in_words(card)} in this game's deck")
        deal.called = card
        deal.events.append(PartnerCalled(self.turn, card))
        for seat, hand in enumerate(deal.hands):
            if card in hand:
                deal.teams = deal.teams.paired(self.turn, seat)
        return True
