"""The bids and their terms, which of them a side may make, and the course of one auction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ..cards import SUIT_NAMES, SUITS, Card
from ..config.schema.settings import Settings, Terms
from ..errors import UnreadableError
from ..terms import FAR, Stage
from ..words import fold, listed, quoted
from . import Reason
from .house import Firing, HouseRules
from .positions import Standing
from .table import TableRules


@dataclass(frozen=True, slots=True)
class Contract:
    """A bid and its terms. `str()` gives its name, such as `20` or `30 for 60`."""

    name: str
    place: int  # In the ruleset's bids, from 0 for the lowest; -1 if only for a stuck dealer.
    needs: int | None  # None: all the tricks.
    if_made: int | None  # None: the points taken.
    if_set: int
    only_over: str | None
    draw: bool
    blind: bool = False

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return self.place


class Limits(NamedTuple):
    """The places of the lowest and highest bids open to a side, and the rules that set them."""

    lowest: int = 0
    highest: int = FAR
    floor: Firing | None = None
    ceiling: Firing | None = None

    @property
    def firings(self) -> list[Firing]:
        return [each for each in (self.floor, self.ceiling) if each]

    def barring(self, contract: Contract) -> Firing | None:
        """The rule that puts this bid out of the side's reach, if one does."""
        if contract.place > self.highest:
            return self.ceiling
        return self.floor if contract.place < self.lowest else None


_NO_LIMITS = Limits()
_YOU = "your side"
LOOK_FIRST = Reason("you have not seen your cards, so either bid blind or look")
_STUCK = Reason("everyone else has passed, so the dealer must bid", "auction.all_pass")
_PARTNERS = Reason("your partner has the bid, so you must pass", "auction.over_partner")


class Bidding:
    """The bids of a ruleset, and which of them a side may make."""

    def __init__(self, settings: Settings, house: HouseRules) -> None:
        auction = settings.auction
        self.rounds = auction.rounds
        self.dealer_hold = auction.dealer_hold
        self.all_pass = auction.all_pass
        self.over_partner = auction.over_partner
        self.must_hold_trump = auction.must_hold_trump
        self.go_on = auction.go_on
        self.trump_before_kiddie = auction.name_trump == "before-kiddie"
        self.redeals_by_dealer = auction.redeals_by_dealer
        places = {str(bid): place for place, bid in enumerate(auction.bids)}
        if auction.stuck_bid is not None:
            places = {str(auction.stuck_bid): -1} | places
        named = {
            name: _contract(name, place, auction.contracts.get(name, Terms.model_construct()))
            for name, place in places.items()
        }
        self.contracts = tuple(named[str(bid)] for bid in auction.bids)
        self.stuck_bid = named.get(str(auction.stuck_bid)) if auction.stuck_bid else None
        self.hold_from = named[str(auction.hold_from)] if auction.hold_from else None
        # Every contract that a hand can be played at.
        self.playable = tuple(sorted(named.values(), key=lambda it: house.bid_ranks[it.name]))
        self.blind_bids = tuple(each for each in self.contracts if each.blind)
        self._house = house
        self._by_name = {fold(name): each for name, each in named.items()} | named

    def contract(self, bid: int | str | Contract) -> Contract:
        found = self._by_name.get(str(bid)) or self._by_name.get(fold(str(bid)))
        if found is None:
            bids = listed(self.contracts)
            raise UnreadableError(f"{quoted(bid)} is not a bid in this game; the bids are {bids}")
        return found

    def limits(self, standing: Standing) -> tuple[Limits, ...]:
        """Each side's. Limits that would leave nobody an opening bid are ignored."""
        sides = range(len(standing.scores))
        if self._house.act_at(Stage.BIDDING):
            limits = tuple(self._limits(side, standing) for side in sides)
            if any(self.open_to(each, None) for each in limits):
                return limits
        return (_NO_LIMITS,) * len(sides)

    def _limits(self, side: int, standing: Standing) -> Limits:
        floors: list[tuple[int, Firing | None]] = [(0, None)]
        ceilings: list[tuple[int, Firing | None]] = [(len(self.contracts) - 1, None)]
        for rule in self._house.due(Stage.BIDDING, self._house.opening_facts(side, standing)):
            if (bid := rule.then.min_bid) is not None:
                floors.append((self.contract(bid).place, Firing(rule.name, side, "min_bid", bid)))
            if (bid := rule.then.max_bid) is not None:
                ceilings.append((self.contract(bid).place, Firing(rule.name, side, "max_bid", bid)))
            if rule.then.may_bid is False:
                floors.append((len(self.contracts), Firing(rule.name, side, "may_bid", False)))
        lowest, floor = max(floors, key=itemgetter(0))
        highest, ceiling = min(ceilings, key=itemgetter(0))
        return Limits(lowest, highest if ceiling else FAR, floor, ceiling)

    def open_to(self, limits: Limits, high: Contract | None) -> tuple[Contract, ...]:
        lowest = max(limits.lowest, high.place + 1 if high else 0)
        within = self.contracts[lowest : limits.highest + 1]
        return tuple(each for each in within if each.only_over in (None, high and high.name))

    def why_never(
        self, contract: Contract, limits: Limits, is_dealer: bool, who: str
    ) -> Reason | None:
        """Why no auction could leave this side with this bid, or None if one could."""
        may_be_stuck = is_dealer and limits.lowest < len(self.contracts)
        is_within = limits.lowest <= contract.place <= limits.highest
        if is_within or (may_be_stuck and contract == self.stuck_bid):
            return None
        return self.why_not(contract, limits, None, who)

    def why_not(
        self, contract: Contract, limits: Limits, high: Contract | None, who: str = _YOU
    ) -> Reason:
        """Why a bid that `open_to` leaves out may not be made."""
        if contract.place < 0:
            return Reason(f"{contract} is only for a dealer who is stuck", "auction.stuck_bid")
        if high and contract.place <= high.place:
            return Reason(f"{high} has been bid, so a bid must be higher", "auction.bids")
        if firing := limits.barring(contract):
            return self.why_barred(firing, who)
        text = f"{contract} may be bid only over a bid of {contract.only_over}"
        return Reason(text, f"auction.contracts.{contract}.only_over")

    def why_barred(self, firing: Firing, who: str = _YOU) -> Reason:
        duty = {
            "min_bid": f"must bid at least {firing.value}",
            "max_bid": f"may not bid above {firing.value}",
        }.get(firing.effect, "may not bid")
        name = self._house.name_of("house_rules", firing.rule)
        text = f'by the house rule "{name}", {who} {duty} this hand'
        return Reason(text, f"house_rules.{firing.rule}")

    def suits_to_name(self, hand: Sequence[Card], *, on_the_kiddie: bool) -> Sequence[str]:
        """Those that a bidder with these cards may name as trump. With only the joker, any."""
        if not (self.must_hold_trump or on_the_kiddie):
            return SUITS
        return [suit for suit in SUITS if any(card.suit == suit for card in hand)] or SUITS

    def why_not_named(self, suit: str, *, on_the_kiddie: bool) -> Reason:
        if on_the_kiddie:
            text = f"you went on the kiddie, and it has no {SUIT_NAMES[suit]}"
            return Reason(text, "auction.go_on")
        text = f"you hold no {SUIT_NAMES[suit]}, and must name a suit that you hold"
        return Reason(text, "auction.must_hold_trump")


def _contract(name: str, place: int, terms: Terms) -> Contract:
    needs = None if terms.needs == "all-tricks" else terms.needs or int(name)
    usual_cost = int(name) if name.isdecimal() else needs or 0
    return Contract(
        name=name,
        place=place,
        needs=needs,
        if_made=None if terms.if_made == "points-taken" else terms.if_made,
        if_set=usual_cost if terms.if_set is None else terms.if_set,
        only_over=None if terms.only_over is None else str(terms.only_over),
        draw=terms.draw,
        blind=terms.blind,
    )


class Auction(NamedTuple):
    """An auction so far. `passes`, `bids`, `holds` and `looks` each return the auction after it.

    It is over when nobody is `waiting`; if there is then no `bidder`, the hand is redealt.
    """

    bidding: Bidding
    table: TableRules
    dealer: int
    limits: tuple[Limits, ...]  # By side.
    waiting: tuple[int, ...]  # Seats yet to speak, in order.
    rivals: tuple[int, ...]  # Seats that have not dropped out.
    high: Contract | None = None
    bidder: int | None = None
    held: bool = False  # After a hold, the dealer may answer a raise, whatever `rounds` says.
    unseen: tuple[int, ...] = ()  # Seats that have not looked at their cards.

    @classmethod
    def opening(cls, bidding: Bidding, table: TableRules, standing: Standing) -> "Auction":
        return _opening(bidding, table, standing.dealer, bidding.limits(standing))

    @property
    def own_limits(self) -> Limits:
        return self.limits[self.table.teams.side(self.waiting[0])]

    def open_bids(self) -> tuple[Contract, ...]:
        """For the seat to speak: blind bids until it has looked, and then the others."""
        if self.bidding.stuck_bid and self.is_stuck():
            is_barred = self.own_limits.lowest == len(self.bidding.contracts)
            return () if is_barred else (self.bidding.stuck_bid,)
        if self._leaves_it_to_partner():
            return ()
        bids = self.bidding.open_to(self.own_limits, self.high)
        return tuple(each for each in bids if each.blind == self.is_blind())

    def why_not(self, contract: Contract) -> Reason:
        """Why a bid that is not open may not be made."""
        if self.bidding.stuck_bid and self.is_stuck():
            text = f"a stuck dealer must bid exactly {self.bidding.stuck_bid}"
            return Reason(text, "auction.stuck_bid")
        if self._leaves_it_to_partner():
            return _PARTNERS
        if contract not in self.bidding.open_to(self.own_limits, self.high):
            return self.bidding.why_not(contract, self.own_limits, self.high)
        if self.is_blind():
            return LOOK_FIRST
        text = f"{contract} is a blind bid, and you have seen your cards"
        return Reason(text, f"auction.contracts.{contract}.blind")

    def _leaves_it_to_partner(self) -> bool:
        if self.bidding.over_partner or self.bidder is None:
            return False
        return self.table.teams.together(self.waiting[0], self.bidder)

    def is_blind(self) -> bool:
        return self.waiting[0] in self.unseen

    def is_stuck(self) -> bool:
        """Whether the seat to speak is a dealer who may not pass."""
        return (
            self.high is None
            and self.waiting[0] == self.dealer
            and self.bidding.all_pass == "dealer-bids"
        )

    def why_no_pass(self) -> Reason | None:
        if self.is_blind():
            return LOOK_FIRST
        return _STUCK if self.is_stuck() else None

    def may_hold(self) -> bool:
        return self.bidding.dealer_hold != "no" and self.why_no_hold() is None

    def why_no_hold(self) -> Reason | None:
        """Why the seat to speak may not hold, or None if they may."""
        if self.bidding.dealer_hold == "no":
            return Reason("the dealer cannot hold in this game", "auction.dealer_hold")
        if self.waiting[0] != self.dealer:
            return Reason("only the dealer may hold", "auction.dealer_hold")
        if self.high is None:
            return Reason("there is no bid to hold", "auction.dealer_hold")
        if self.high.blind:
            return Reason("a blind bid cannot be held", f"auction.contracts.{self.high}.blind")
        if self._leaves_it_to_partner():
            return _PARTNERS
        if (lowest := self.bidding.hold_from) and self.high.place < lowest.place:
            text = f"the dealer may hold only a bid of {lowest} or higher"
            return Reason(text, "auction.hold_from")
        if self.is_blind():
            return LOOK_FIRST
        firing = self.own_limits.barring(self.high)
        return self.bidding.why_barred(firing) if firing else None

    def passes(self) -> "Auction":
        rivals = tuple(seat for seat in self.rivals if seat != self.waiting[0])
        return self._replace(rivals=rivals, waiting=self.waiting[1:])._to_next_speaker()

    def looks(self) -> "Auction":
        unseen = tuple(seat for seat in self.unseen if seat != self.waiting[0])
        return self._replace(unseen=unseen)._to_next_speaker()

    def bids(self, contract: Contract) -> "Auction":
        seat, waiting = self.waiting[0], self.waiting[1:]
        if self.bidding.rounds == "until-passed" or (self.held and seat == self.dealer):
            waiting = self._others(seat, self.rivals)
        elif self.held and self.dealer not in waiting:
            waiting += (self.dealer,)
        return self._replace(high=contract, bidder=seat, waiting=waiting)._with_looks()

    def holds(self) -> "Auction":
        rivals = self.rivals
        if self.bidding.dealer_hold == "wins":
            rivals = (self.dealer,)
        elif self.bidding.dealer_hold == "duel":
            rivals = tuple(seat for seat in rivals if seat in (self.bidder, self.dealer))
        waiting = self._others(self.dealer, rivals)
        return self._replace(
            bidder=self.dealer, rivals=rivals, waiting=waiting, held=True
        )._with_looks()

    def _to_next_speaker(self) -> "Auction":
        after = self._with_looks()
        if after.waiting and after.is_stuck() and not after.open_bids():
            return after._replace(waiting=(), unseen=())
        return after

    def _with_looks(self) -> "Auction":
        """A seat looks without being asked once no blind bid is, or may yet be, open to it."""
        if not self.unseen:
            return self
        return self._replace(unseen=tuple(filter(self._may_bid_blind, self.unseen)))

    def _may_bid_blind(self, seat: int) -> bool:
        if not self.waiting or seat not in self.rivals:
            return False
        if seat == self.waiting[0]:
            return any(each.blind for each in self.open_bids())
        high = self.high.place if self.high else -1
        return any(
            each.place > high
            and not self.limits[self.table.teams.side(seat)].barring(each)
            and (each.only_over is None or self.bidding.contract(each.only_over).place >= high)
            for each in self.bidding.blind_bids
        )

    def _others(self, seat: int, rivals: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in self.table.from_left_of[seat][:-1] if other in rivals)


@lru_cache(maxsize=256)
def _opening(
    bidding: Bidding, table: TableRules, dealer: int, limits: tuple[Limits, ...]
) -> Auction:
    seats = table.from_left_of[dealer]
    opening = Auction(bidding, table, dealer, limits, seats, seats)
    return opening._replace(unseen=seats)._with_looks() if bidding.blind_bids else opening
