"""The cut and the deal."""

from ...errors import IllegalMoveError
from ...rules.table import ALL_PACKETS
from ..actions import Action, DealIn
from ..deal import Deal
from ..events import Cut, Dealt
from .base import Phase
from .bidding import start_auction
from .robbing import turn_up


def start_deal(deal: Deal) -> Phase:
    table = deal.rules.table
    if table.cut:
        # Cutting a well-shuffled pack changes no odds, so the seed's order stands.
        deal.events.append(Cut(table.starting_with[deal.dealer][-1]))
    return ChoosingPackets(deal) if table.packets is None else _deal(deal, table.packets)


def _deal(deal: Deal, packets: tuple[int, ...]) -> Phase:
    layout = deal.pack.lay_out(deal.rules, deal.number, deal.dealer, packets)
    deal.hands, deal.kiddie, deal.stock = layout
    deal.dealt_kiddie = tuple(deal.kiddie)
    deal.events.append(Dealt(packets, tuple(map(tuple, deal.hands))))
    return start_auction(deal) if deal.rules.bidding else turn_up(deal)


class ChoosingPackets(Phase):
    name = "deal"
    task = "choose the packets to deal in"
    legal = tuple(map(DealIn, ALL_PACKETS))

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.turn = deal.dealer

    def apply(self, action: Action) -> Phase:
        if type(action) is not DealIn:
            raise self.out_of_place(action)
        if action.packets not in ALL_PACKETS:
            raise IllegalMoveError("the packets must add up to five, as 3 2 or 1 2 2 do")
        return _deal(self.deal, action.packets)
