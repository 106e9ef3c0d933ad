from ...cards import in_words
from ...errors import IllegalMoveError
from ..actions import Action, Call
from ..deal import Deal
from ..events import PartnerCalled
from .phase import Phase


def call(deal: Deal) -> Phase | None:
    return Calling(deal, deal.bidder) if deal.rules.partner and deal.bidder is not None else None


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
