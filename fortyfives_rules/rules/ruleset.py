"""A whole ruleset, compiled, and the questions it answers."""

import json
from collections.abc import Collection, Sequence
from functools import cached_property
from types import EllipsisType
from typing import Any

from ..cards import RANKS, SUITS, Card, CardsLike, in_words, read_cards, read_suit
from ..config.schema.settings import Settings
from ..errors import PositionError
from ..terms import LABELS
from ..words import quoted
from . import ranking
from .bidding import Auction, Bidding, Contract
from .draw import Draw, Robbing
from .following import Following
from .house import HouseRules
from .positions import Standing, by_side, check_cards, check_seat, check_sides
from .possible_hands import NOBODY, MissingFact, Reported
from .reckoning import NO_AUCTION, reckon_strictly
from .scoring import Pool, Scoring
from .settling import Ending, HandScore, Settling
from .table import CalledPartner, TableRules

_NO_PART_IN_PLAY = (*LABELS, "by_players")


class Rules:
    """One table's rules, from `load`. Two are equal when they differ at most in their labels.

    The compiled parts (`model` to `settling`), `standing`, `contract`, `following` and `auction`
    are private to the package, and may change.
    """

    name: str
    description: str
    players: int
    sides: int
    deck: tuple[Card, ...]
    model: Settings
    table: TableRules
    house: HouseRules
    bidding: Bidding | None
    draw: Draw | None
    robbing: Robbing | None
    partner: CalledPartner | None
    pool: Pool | None
    scoring: Scoring
    ending: Ending
    settling: Settling
    _followings: dict[tuple[str, Card | None], Following]

    def __init__(self, settings: Settings) -> None:
        table, house = TableRules(settings), HouseRules(settings)
        pool = Pool(settings, table.teams) if settings.scoring.played_for == "pool" else None
        partner = CalledPartner(settings) if settings.table.teams == "called" else None
        scoring = Scoring(settings, house, table.teams, pool, partner)
        ending = Ending(settings, house, scoring)
        by_auction = settings.trump.chosen_by == "auction"
        vars(self).update(
            name=settings.name,
            description=settings.description,
            players=table.players,
            sides=table.sides,
            deck=ranking.deck(settings),
            model=settings,
            table=table,
            house=house,
            bidding=Bidding(settings, house) if by_auction else None,
            draw=Draw(settings, house, table) if by_auction else None,
            robbing=None if by_auction else Robbing(settings),
            partner=partner,
            pool=pool,
            scoring=scoring,
            ending=ending,
            settling=Settling(table, scoring, ending, pool, settings.auction.redeals_by_dealer),
            _followings={},
        )

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every setting that applies, shaped like a rules file that stands alone."""
        return self.model.plain() | {"extends": "none"}

    def trumps(self, trump: str, *, demoted: Card | str | None = None) -> tuple[Card, ...]:
        """Every trump, highest first."""
        return self._asked(trump, demoted).order.trumps

    def off_suit(self, suit: str, trump: str) -> tuple[Card, ...]:
        """The cards of a suit that are not trumps, highest first."""
        return self._asked(trump, None).order.off_suits[read_suit(suit)]

    def legal_plays(
        self,
        hand: CardsLike,
        led: Card | str | None = None,
        *,
        trump: str,
        demoted: Card | str | None = None,
        played: CardsLike = (),
    ) -> tuple[Card, ...]:
        """The cards of the hand that may be played, in the order given.

        `played` is the cards that have gone on the lead so far.
        """
        cards, others = read_cards(hand), read_cards(played)
        if led is None and others:
            raise PositionError("cards have been played to the trick, so say which card was led")
        trick = () if led is None else (Card(led), *others)
        check_cards([*cards, *trick], self.deck)
        return tuple(self._asked(trump, demoted).legal(cards, trick))

    def trick_winner(
        self, cards: CardsLike, trump: str, *, demoted: Card | str | None = None
    ) -> int:
        """The place, in play order from 0, of the card that takes the trick."""
        played = read_cards(cards)
        if not played:
            raise PositionError("a trick needs at least one card")
        check_cards(played, self.deck)
        return self._asked(trump, demoted).order.winner(played)

    def legal_bids(
        self,
        high: int | str | Contract | None = None,
        *,
        scores: Sequence[int] | None = None,
        side: int = 0,
        hand_number: int = 1,
    ) -> tuple[Contract, ...]:
        """The bids open to a side over a rival's standing one, lowest first. No pass or hold."""
        if self.bidding is None:
            return ()
        check_sides([side], self.sides)
        limits = self.bidding.limits(self.standing(scores, hand_number=hand_number))
        standing = None if high is None else self.bidding.contract(high)
        return self.bidding.open_to(limits[side], standing)

    def score_hand(
        self,
        *,
        scores: Sequence[int] | None = None,
        trick_winners: Sequence[int] = (),
        tricks: Sequence[int] | None = None,
        best_trump_side: int | EllipsisType | None = ...,
        bidder: int | None = None,
        bid: int | str | Contract | None = None,
        best_trump: Card | str | None = None,
        trump: str | None = None,
        sets: Sequence[int] | None = None,
        hand_number: int = 1,
        cannot_win: Collection[int] = (),
        partner: int | EllipsisType | None = ...,
        dealer: int = 0,
        best_trump_trick: int | None = None,
    ) -> HandScore:
        """Score a hand and see whether it ends the match. Everything is by side.

        It raises if the result depends on something that is left out. A `best_trump_side` of None
        says that no trump was played, and a `partner` of None that the bidder was alone.
        """
        for name, sides in (("trick_winners", trick_winners), ("cannot_win", cannot_win)):
            if not isinstance(sides, Collection):
                raise PositionError(f"{name} needs a list of sides")
        named = [side for side in (best_trump_side, bidder, partner) if side not in (None, ...)]
        check_sides([*trick_winners, *named, *cannot_win], self.sides)
        suit = None if trump is None else read_suit(trump)
        said = Reported(
            bidder=bidder,
            contract=self.contract(bid),
            tricks={} if tricks is None else dict(enumerate(by_side(tricks, self.sides, "tricks"))),
            order=tuple(trick_winners),
            partner=_told(partner) if self.partner or partner is not None else None,
            best_trump_side=_told(best_trump_side),
            best_trump=None if best_trump is None else self._best_trump(best_trump, suit),
            trump=suit,
            best_trump_trick=best_trump_trick,
            cannot_win=tuple(cannot_win),
        )
        standing = self.standing(scores, sets, hand_number, dealer)
        found = reckon_strictly(self, standing, said)
        if isinstance(found, MissingFact):
            raise PositionError(f"the result depends on {found.words}: give {found.argument}")
        return found.score

    def standing(
        self,
        scores: Sequence[int] | None = None,
        sets: Sequence[int] | None = None,
        hand_number: int = 1,
        dealer: int = 0,
    ) -> Standing:
        """A standing from a program's values, checked."""
        if not isinstance(hand_number, int) or hand_number < 1:
            raise PositionError(f"there is no hand {quoted(hand_number)}: hands count from 1")
        check_seat(dealer, self.players)
        scores, sets = by_side(scores, self.sides, "scores"), by_side(sets, self.sides, "sets")
        if self.pool and sum(scores) > 0:
            raise PositionError("the scores add up to more counters than were ever staked")
        return Standing(scores, sets, hand_number, dealer)

    def contract(self, bid: int | str | Contract | None) -> Contract | None:
        if bid is not None and self.bidding is None:
            raise PositionError(NO_AUCTION)
        return self.bidding.contract(bid) if self.bidding and bid is not None else None

    # The engine and the bots come in below, with values that need no reading or checking.

    def following(self, trump: str, demoted: Card | None = None) -> Following:
        """The card-play tables for one hand, compiled on first use."""
        found = self._followings.get((trump, demoted))
        if found is None:
            found = Following(self.model, ranking.Order(self.model, trump, demoted))
            self._followings[trump, demoted] = found
        return found

    def auction(self, standing: Standing) -> Auction:
        """An auction in which nobody has spoken yet."""
        assert self.bidding is not None
        return Auction.opening(self.bidding, self.table, standing)

    def _asked(self, trump: str, demoted: Card | str | None) -> Following:
        suit = trump if trump in SUITS else read_suit(trump)
        card = None if demoted is None else Card(demoted)
        if card is not None and card not in self.following(suit).order.trumps:
            raise PositionError(f"the {in_words(card)} is not a trump, so it cannot be demoted")
        return self.following(suit, card)

    def _best_trump(self, best: Card | str, trump: str | None) -> str:
        """The card as text, or a bare rank of the trump suit."""
        if str(best).upper() in RANKS:
            return str(best).upper()
        card = Card(best)
        check_cards([card], self.deck)
        if trump is not None and not self.following(trump).order.is_trump(card):
            raise PositionError(f"the {in_words(card)} is not a trump in this hand")
        return str(card)

    @cached_property
    def _identity(self) -> str:
        played = {key: value for key, value in self.settings.items() if key not in _NO_PART_IN_PLAY}
        # A bid keeps the letter case it was written in, which makes no difference to play.
        return json.dumps(played, ensure_ascii=False).casefold()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self is other or self._identity == other._identity)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("rules cannot be changed; load them again with overrides")

    def __reduce__(self) -> tuple[type["Rules"], tuple[Settings]]:
        return Rules, (self.model,)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"


def _told(side: int | EllipsisType | None) -> int | None:
    """A program's argument, as a `Reported` has it."""
    if isinstance(side, EllipsisType):
        return None
    return NOBODY if side is None else side
