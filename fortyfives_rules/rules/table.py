"""Who sits where and with whom, how the cards go out, and who leads."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ..cards import Card, in_words
from ..config.schema.settings import Settings
from ..terms import HAND_SIZE
from . import Reason

# Every way to split a hand into packets, fewest rounds first.
ALL_PACKETS = tuple(
    packets
    for rounds in range(1, HAND_SIZE + 1)
    for packets in product(range(HAND_SIZE, 0, -1), repeat=rounds)
    if sum(packets) == HAND_SIZE
)
USUAL_PACKETS = (3, 2)


class Teams(NamedTuple):
    """Who is with whom in one deal, as far as is known. A side is a column of the score sheet."""

    players: int
    sides: int
    pair: tuple[int, ...] = ()  # A bidder and the partner that they called.

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def together(self, seat: int, other: int) -> bool:
        return self.side(seat) == self.side(other) or (seat in self.pair and other in self.pair)

    def paired(self, bidder: int, partner: int) -> "Teams":
        """A bidder who gets the called card has no partner."""
        return self if partner == bidder else self._replace(pair=(bidder, partner))

    @property
    def partner(self) -> int | None:
        return self.pair[1] if self.pair else None


class TableRules:
    def __init__(self, settings: Settings) -> None:
        table, deal = settings.table, settings.deal
        self.players = table.players
        self.sides = table.teams if isinstance(table.teams, int) else table.players
        self.teams = Teams(self.players, self.sides)
        self.cut = deal.cut
        self.throw_in = deal.throw_in != "never"
        self.kiddie = deal.kiddie
        self.kiddie_face_up = deal.kiddie_face_up
        self.reserve = deal.reserve
        self.packets = None if deal.packets == "dealers-choice" else deal.packets
        self.first_lead = settings.play.first_lead
        seats = tuple(range(self.players))
        # Every seat clockwise, starting with the given one, or with the one on its left.
        self.starting_with = tuple(seats[seat:] + seats[:seat] for seat in seats)
        self.from_left_of = self.starting_with[1:] + self.starting_with[:1]
        self.left_of = seats[1:] + seats[:1]

    def seat_of(self, leader: int, place: int) -> int:
        """Who plays at this place in a trick."""
        return self.starting_with[leader][place]

    def why_no_throw_in(self, hand: Sequence[Card], *, is_first_turn: bool) -> Reason | None:
        """`hand` is the cards that the player has seen."""
        if not self.throw_in:
            why = "no hand is thrown in at this table"
        elif not (is_first_turn and hand):
            why = "a hand is thrown in only on your first turn, once you have seen it"
        elif high := [card for card in hand if not card.rank.isdecimal()]:
            why = f"you hold the {in_words(high[0])}, so the hand cannot be thrown in"
        else:
            return None
        return Reason(why, "deal.throw_in")

    def first_of(self, sides: Sequence[int], seat: int) -> int:
        """The first player of any of these sides, going clockwise from this seat on."""
        return next(each for each in self.starting_with[seat] if self.teams.side(each) in sides)

    def leader(self, dealer: int, bidder: int | None, *, passes: bool = False) -> int:
        """Who leads first. A bidder who has the choice does, unless the bidder `passes` it."""
        if bidder is None or self.first_lead == "dealers-left":
            return self.left_of[dealer]
        if self.first_lead == "bidders-right":
            return self.starting_with[bidder][-1]
        return self.left_of[bidder] if passes or self.first_lead == "bidders-left" else bidder


class CalledPartner:
    """The rules of a partner whom the bidder calls by naming a card."""

    def __init__(self, settings: Settings) -> None:
        self.play_by_trick = settings.partner.play_by_trick
        self.is_called_early = settings.partner.called == "before-kiddie"
        self.shares = settings.partner.scores == "with-bidder"

    def is_due(self, called: Card | None, hand: Sequence[Card], trick_number: int) -> bool:
        """Whether the called card is this hand's only legal card."""
        return trick_number == self.play_by_trick and called in hand

    def why_kept(self, called: Card) -> Reason:
        return Reason(f"the {in_words(called)} was called, so you must keep it", "partner.called")

    def why_due(self, called: Card) -> Reason:
        text = (
            f"the {in_words(called)} was called, and must be played by trick {self.play_by_trick}"
        )
        return Reason(text, "partner.play_by_trick")
