"""The start of a deal: the stakes, the cut and dealing the cards."""

from ...errors import IllegalMoveError
from ...rules import Reason
from ...rules.table import ALL_PACKETS
from ..actions import Action, DealIn, Look
from ..deal import Deal, Phase
from ..events import Cut, Dealt, Redeal, Shown, Staked


def stake(deal: Deal) -> None:
    if pool := deal.rules.pool:
        deal.events.append(Staked(pool.stakes(deal.standing), pool.at_stake(deal.standing)))


def cut(deal: Deal) -> None:
    if deal.rules.table.cut:
        # Cutting a well-shuffled pack changes no odds, so the seed's order stands.
        deal.events.append(Cut(deal.rules.table.starting_with[deal.dealer][-1]))


def deal_hands(deal: Deal) -> Phase | None:
    if deal.rules.table.packets is None:
        return ChoosingPackets(deal, deal.dealer)
    _deal_in(deal, deal.rules.table.packets)
    return None


def _deal_in(deal: Deal, packets: tuple[int, ...]) -> None:
    layout = deal.pack.lay_out(deal.rules, deal.number, deal.dealer, packets)
    deal.hands, deal.kiddie, deal.reserves, deal.stock = layout
    deal.dealt_kiddie = tuple(deal.kiddie)
    if deal.reserves:
        deal.dealt_reserves = tuple(map(tuple, deal.reserves))
    if deal.rules.bidding and deal.rules.bidding.blind_bids:
        deal.unseen = deal.rules.auction(deal.standing).unseen
    deal.events.append(Dealt(packets, tuple(map(tuple, deal.hands)), deal.unseen))
    if kiddie := deal.kiddie_in_sight():
        deal.events.append(Shown(None, "kiddie", kiddie))


class ChoosingPackets(Phase):
    name = "deal"
    task = "choose the packets to deal in"
    legal = tuple(map(DealIn, ALL_PACKETS))

    def apply(self, action: Action) -> bool:
        if type(action) is not DealIn:
            raise self.out_of_place(action)
        if action.packets not in ALL_PACKETS:
            raise IllegalMoveError("the packets must add up to five, as 3 2 or 1 2 2 do")
        _deal_in(self.deal, action.packets)
        return True


def why_no_throw_in(deal: Deal, seat: int) -> Reason | None:
    """Throwing in is offered beside whatever a seat is first asked, so it has no phase."""
    has_moved = any(it == seat and not isinstance(move, DealIn | Look) for it, move in deal.moves)
    return deal.rules.table.why_no_throw_in(deal.hand_in_sight(seat), is_first_turn=not has_moved)


def throw_in(deal: Deal, seat: int) -> bool:
    if reason := why_no_throw_in(deal, seat):
        raise IllegalMoveError(reason.text)
    deal.next_standing = deal.rules.settling.redeal(deal.standing, thrown_in=True)
    deal.events += [Shown(seat, "hand", tuple(deal.hands[seat])), Redeal(same_dealer=True)]
    return True
