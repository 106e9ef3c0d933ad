"""A whole ruleset, compiled, and the questions it answers."""

import json
from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..cards import RANKS, SUITS, Card, CardsLike, in_words, read_cards, read_suit
from ..errors import PositionError
from ..terms import LABELS, TRICKS
from ..words import quoted
from . import ranking
from .auction import Auction
from .bidding import Bidding, Contract
from .draw import Draw
from .ending import Ending
from .following import Following
from .house import Firing, HouseRules
from .reason import Reason, Settings
from .robbing import Robbing
from .scoring import PlayedHand, ScoreLine, Scoring
from .table import Table

_opening = lru_cache(maxsize=256)(Auction)  # An auction never changes, so hands can share one.


@dataclass(frozen=True, slots=True)
class HandScore:
    """A scored hand, by side. `lines`, `firings` and `reason` are private to the package."""

    scores: tuple[int, ...]
    winner: int | None
    made: bool | None  # None when there was no bid.
    taken: tuple[int, ...]  # For tricks and the bonus, before the bid and house rules count.
    sets: tuple[int, ...]
    lines: tuple[ScoreLine, ...]
    firings: tuple[Firing, ...]
    reason: Reason | None  # Why the winner won, or why a side on the target has not.


class Rules:
    """One table's rules, from `load`. Two are equal when they differ at most in their labels.

    The compiled parts (`table` to `ending`), `following`, `auction` and `score_played` are private
    to the package, and may change.
    """

    name: str
    description: str
    players: int
    sides: int
    deck: tuple[Card, ...]
    table: Table
    house: HouseRules
    bidding: Bidding | None
    drawing: Draw | None
    robbing: Robbing | None
    scoring: Scoring
    ending: Ending
    _settings: Settings
    _followings: dict[tuple[str, Card | None], Following]

    def __init__(self, settings: Settings) -> None:
        table, house = Table(settings), HouseRules(settings)
        by_auction = settings["trump"]["chosen_by"] == "auction"
        vars(self).update(
            name=settings["name"],
            description=settings.get("description", ""),
            players=table.players,
            sides=table.sides,
            deck=ranking.deck(settings),
            table=table,
            house=house,
            bidding=Bidding(settings, house, table.sides) if by_auction else None,
            drawing=Draw(settings, house, table) if by_auction else None,
            robbing=None if by_auction else Robbing(settings),
            scoring=Scoring(settings, house),
            ending=Ending(settings, house),
            _settings=settings,
            _followings={},
        )

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every setting that applies, shaped like a rules file."""
        return deepcopy(dict(self._settings))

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
    ) -> tuple[Card, ...]:
        """The cards of the hand that may be played, in the order given."""
        cards, lead = read_cards(hand), None if led is None else Card(led)
        self._check_cards([*cards, lead] if lead else cards)
        return tuple(self._asked(trump, demoted).legal(cards, lead))

    def trick_winner(
        self, cards: CardsLike, trump: str, *, demoted: Card | str | None = None
    ) -> int:
        """The place, in play order from 0, of the card that takes the trick."""
        played = read_cards(cards)
        if not played:
            raise PositionError("a trick needs at least one card")
        self._check_cards(played)
        return self._asked(trump, demoted).order.winner(played)

    def legal_bids(
        self,
        high: int | str | Contract | None = None,
        *,
        scores: Sequence[int] | None = None,
        side: int = 0,
        hand_number: int = 1,
    ) -> tuple[Contract, ...]:
        """The bids open to a side over the standing one, lowest first. No pass or hold."""
        if self.bidding is None:
            return ()
        self._check_sides([side])
        floors = self.bidding.floors(self._by_side(scores, "scores"), _counted(hand_number))
        standing = None if high is None else self.bidding.contract(high)
        return self.bidding.open_to(floors[side], standing)

    def score_hand(
        self,
        *,
        scores: Sequence[int] | None = None,
        trick_winners: Sequence[int],
        best_trump_side: int | None = None,
        bidder: int | None = None,
        bid: int | str | Contract | None = None,
        best_trump: Card | str | None = None,
        trump: str | None = None,
        sets: Sequence[int] | None = None,
        hand_number: int = 1,
        cannot_win: Collection[int] = (),
    ) -> HandScore:
        """Score a hand and see whether it ends the match. Everything is by side."""
        if self.bidding is None and (bidder is not None or bid is not None):
            raise PositionError("this game has no auction, so there is no bidder or bid")
        if self.bidding is not None and (bidder is None or bid is None):
            raise PositionError("this is an auction game, so a hand needs a bidder and a bid")
        for name, sides in (("trick_winners", trick_winners), ("cannot_win", cannot_win)):
            if not isinstance(sides, Collection):
                raise PositionError(f"{name} needs a list of sides")
        named = [side for side in (best_trump_side, bidder) if side is not None]
        self._check_sides([*trick_winners, *named, *cannot_win])
        card, suit = self._best_trump(best_trump, trump)
        hand = PlayedHand(
            scores=self._by_side(scores, "scores"),
            trick_winners=tuple(trick_winners),
            best_trump_side=best_trump_side,
            best_trump=card,
            trump=suit,
            bidder=bidder,
            contract=self.bidding.contract(bid) if self.bidding and bid is not None else None,
            sets=self._by_side(sets, "sets"),
            hand_number=_counted(hand_number),
            cannot_win=cannot_win,
        )
        score = self.score_played(hand) if len(trick_winners) <= TRICKS else None
        if score is None:
            raise PositionError(f"a hand has {TRICKS} tricks, not {len(trick_winners)}")
        return score

    # The engine and the bots come in below, with values that need no reading or checking.

    def following(self, trump: str, demoted: Card | None = None) -> Following:
        """The card-play tables for one hand, compiled on first use."""
        found = self._followings.get((trump, demoted))
        if found is None:
            found = Following(self._settings, ranking.Order(self._settings, trump, demoted))
            self._followings[trump, demoted] = found
        return found

    def auction(self, dealer: int, scores: Sequence[int], hand_number: int) -> Auction:
        """An auction in which nobody has spoken yet."""
        assert self.bidding is not None
        return _opening(self.bidding, self.table, dealer, self.bidding.floors(scores, hand_number))

    def score_played(self, hand: PlayedHand) -> HandScore | None:
        """Score the tricks so far if they finish the hand, by running out or ending the match."""
        if self.ending.mid_hand:
            for played in range(1, min(len(hand.trick_winners) + 1, TRICKS)):
                early = self._score(hand._replace(trick_winners=hand.trick_winners[:played]))
                if early.winner is not None:
                    return early
        return self._score(hand) if len(hand.trick_winners) == TRICKS else None

    def _score(self, hand: PlayedHand) -> HandScore:
        tally = self.scoring.tally(hand)
        winner, reason = self.ending.verdict(hand, tally)
        return HandScore(
            tuple(tally.scores),
            winner,
            tally.made,
            tuple(tally.taken),
            tuple(tally.sets),
            tuple(tally.lines),
            tuple(tally.firings),
            reason,
        )

    def _asked(self, trump: str, demoted: Card | str | None) -> Following:
        suit = trump if trump in SUITS else read_suit(trump)
        card = None if demoted is None else Card(demoted)
        if card is not None and card not in self.following(suit).order.trumps:
            raise PositionError(f"the {in_words(card)} is not a trump, so it cannot be demoted")
        return self.following(suit, card)

    def _best_trump(
        self, best: Card | str | None, trump: str | None
    ) -> tuple[Card | None, str | None]:
        suit = None if trump is None else read_suit(trump)
        if best is None:
            return None, suit
        if str(best).upper() in RANKS:
            return Card(str(best) + (suit or SUITS[0])), suit or SUITS[0]
        card = Card(best)
        self._check_cards([card])
        making = [each for each in SUITS if self.following(each).order.is_trump(card)]
        if suit is not None and suit not in making:
            raise PositionError(f"the {in_words(card)} is not a trump in this hand")
        return card, making[0] if len(making) == 1 else suit

    def _check_cards(self, cards: Sequence[Card]) -> None:
        for card in cards:
            if card not in self.deck:
                raise PositionError(f"there is no {in_words(card)} in this game's deck")
            if cards.count(card) > 1:
                raise PositionError(f"the {in_words(card)} is given twice")

    def _check_sides(self, sides: Sequence[int]) -> None:
        for side in sides:
            if not isinstance(side, int) or not 0 <= side < self.sides:
                text = f"there is no side {quoted(side)}: the sides are 0 to {self.sides - 1}"
                raise PositionError(text)

    def _by_side(self, numbers: Sequence[int] | None, what: str) -> tuple[int, ...]:
        if numbers is None:
            return (0,) * self.sides
        given = tuple(numbers) if isinstance(numbers, Iterable) else ()
        if len(given) != self.sides or not all(isinstance(each, int) for each in given):
            raise PositionError(f"{what} needs a whole number for each of {self.sides} sides")
        return given

    def _identity(self) -> str:
        played = {key: value for key, value in self._settings.items() if key not in LABELS}
        # A bid keeps the letter case it was written in, which makes no difference to play.
        return json.dumps(played, ensure_ascii=False).casefold()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self is other or self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("rules cannot be changed; load them again with overrides")

    def __reduce__(self) -> tuple[type["Rules"], tuple[Settings]]:
        return Rules, (self._settings,)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"


def _counted(hand_number: int) -> int:
    if not isinstance(hand_number, int) or hand_number < 1:
        raise PositionError(f"there is no hand {quoted(hand_number)}: hands count from 1")
    return hand_number
