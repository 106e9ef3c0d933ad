"""Changing cards before play: the draw after an auction, or robbing the turned card."""

from typing import NamedTuple

from ..cards import Card
from ..config.schema.settings import Duty, Settings
from ..terms import HAND_SIZE, Stage
from ..words import counted
from . import Reason
from .bidding import Contract
from .house import Firing, HouseRules
from .positions import Standing
from .table import TableRules


class Keep(NamedTuple):
    """The fewest cards a player keeps (the most is a full hand), and why."""

    fewest: int
    reason: Reason
    firing: Firing | None = None


class Draw:
    """Who discards and draws, how many cards they keep, and in what order."""

    def __init__(self, settings: Settings, house: HouseRules, table: TableRules) -> None:
        self.who = settings.draw.who
        self.keep_at_least = settings.draw.keep_at_least
        self.order = settings.draw.order
        self.keep_trumps = settings.draw.keep_trumps
        self.dealer_takes_stock = settings.draw.dealer_takes_stock
        self.ace_digs = settings.draw.ace_digs
        self._flips_fifth = settings.draw.flip_fifth
        self._house = house
        self._table = table
        self._usual = _at_least(self.keep_at_least, "draw.keep_at_least")

    def seats(self, dealer: int, bidder: int) -> tuple[int, ...]:
        """The order in which players discard, and are then filled."""
        if self.order == "bidder-first":
            return self._table.starting_with[bidder]
        if self.order == "dealer-first":
            return self._table.starting_with[dealer]
        return self._table.from_left_of[dealer]

    def draws(self, seat: int, bidder: int, contract: Contract) -> bool:
        return contract.draw and (
            self.who == "everyone" or (self.who != "nobody" and seat != bidder)
        )

    def stock_taker(self, dealer: int, bidder: int, contract: Contract) -> int | None:
        """The dealer, if they take the stock in place of drawing."""
        return dealer if self.dealer_takes_stock and self.draws(dealer, bidder, contract) else None

    def flips(self, drawn: int) -> bool:
        """Whether the last of so many cards is dealt face up."""
        return self._flips_fifth and drawn == HAND_SIZE

    def keeps_trumps(self, seat: int, bidder: int) -> bool:
        return self.keep_trumps == "everyone" or (self.keep_trumps == "bidder" and seat == bidder)

    def keep(self, seat: int, bidder: int, contract: Contract, standing: Standing) -> Keep:
        if not contract.draw:
            text = f"nobody draws on a bid of {contract}, so you keep exactly five cards"
            return Keep(HAND_SIZE, Reason(text, f"auction.contracts.{contract}.draw"))
        if not self.draws(seat, bidder, contract):
            text = "you do not draw, so you keep exactly five cards"
            return Keep(HAND_SIZE, Reason(text, "draw.who"))
        if seat == standing.dealer and seat == self.stock_taker(seat, bidder, contract):
            text = "you have taken the stock, so you keep exactly five cards"
            return Keep(HAND_SIZE, Reason(text, "draw.dealer_takes_stock"))
        keep = self._usual
        if self._house.act_at(Stage.DRAW):
            teams = self._table.teams
            facts = self._house.opening_facts(teams.side(seat), standing)
            facts.role = "bidder" if teams.together(seat, bidder) else "defender"
            facts.contract = self._house.bid_ranks[contract.name]
            for rule in self._house.due(Stage.DRAW, facts):
                fewest = rule.then.keep_at_least or 0
                firing = Firing(rule.name, teams.side(seat), "keep_at_least", fewest)
                keep = _at_least(fewest, f"house_rules.{rule.name}", firing)
        return self._usual if keep.fewest == self.keep_at_least else keep


def _at_least(fewest: int, setting: str, firing: Firing | None = None) -> Keep:
    text = f"you must keep at least {counted(fewest, 'card')}"
    return Keep(fewest, Reason(text, setting), firing)


class Robbing:
    """Who may take the turned card, and what declining costs."""

    def __init__(self, settings: Settings) -> None:
        self.holder = settings.robbing.holder
        self.dealer = settings.robbing.dealer
        self.demotes = "lowest-trump" in settings.robbing.penalty
        self.bars_a_win = "cannot-win" in settings.robbing.penalty
        self.before_lead = settings.robbing.when == "before-lead"
        self.may_announce = settings.robbing.may_announce

    def ace(self, trump: str) -> Card:
        """The card that gives the right to rob."""
        return Card("A" + trump)

    def dealer_duty(self, turned: Card) -> Duty:
        """A card with no suit cannot make trump, so it must be taken."""
        if not turned.suit:
            return "must"
        return self.dealer if turned is self.ace(turned.suit) else "no"

    def holders_ace(self, turned: Card) -> Card | None:
        """The card whose holder may rob this one, if anyone's may."""
        ace = self.ace(turned.suit)
        return None if self.holder == "no" or turned is ace else ace

    def demoted_by_declining(self, trump: str) -> Card | None:
        return self.ace(trump) if self.demotes else None
