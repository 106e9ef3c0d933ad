from typing import Annotated, Literal, TypeAlias, get_args

from .card_kinds import Cards
from .kinds import BidName, Choice, Number, OneOf, Range, Whole
from .scopes import AUCTION, DRAWING, POINTS
from .setting import Condition, Setting, Table, empty
from .types import Bid, Flag, FromZero, Mentions, Points, UpToAHand


class Bounds(Table):
    at_least: Points | None = None
    above: Points | None = None
    at_most: Points | None = None
    below: Points | None = None


class BidBounds(Table):
    at_least: Bid | None = None
    above: Bid | None = None
    at_most: Bid | None = None
    below: Bid | None = None


Numbers: TypeAlias = Points | tuple[Points, ...] | Bounds | None
Role: TypeAlias = Literal["bidder", "partner", "defender"]
Result: TypeAlias = Literal["made", "set"]
_NUMBERS = Range(Number())


# fmt: off
class When(Table):
    players: Annotated[Numbers, Condition("How many are playing.", 6, kind=_NUMBERS)] = None
    hand_number: Annotated[Numbers, Condition(
        "Which hand this is, from 1. Redeals do not count.", 1, kind=_NUMBERS)] = None
    score: Annotated[Numbers, Condition(
        "The side's score as the hand began.", {"at_least": 100}, kind=_NUMBERS)] = None
    rival_score: Annotated[Numbers, Condition(
        "The best other side's score as the hand began.", {"at_least": 90}, kind=_NUMBERS)] = None
    role: Annotated[Role | tuple[Role, ...] | None, Condition(
        "Whether the side won the auction, is its called partner, or defends. At the draw, no "
        "partner has been called yet.",
        "defender", AUCTION, kind=OneOf(Choice(*get_args(Role))))] = None
    contract: Annotated[Bid | tuple[Bid, ...] | BidBounds | None, Condition(
        "The winning bid. Bids compare by their place in auction.bids.",
        30, AUCTION, kind=Range(BidName()))] = None
    tricks: Annotated[Numbers, Condition(
        "How many tricks the side took. A called partner's count for the bidder, and the bidder's "
        "for a partner who scores with them.", 5, kind=_NUMBERS)] = None
    best_trump: Annotated[Mentions | None, Condition(
        "The best trump played in the hand is one of these.", "5 J AH", kind=Cards())] = None
    result: Annotated[Result | tuple[Result, ...] | None, Condition(
        "Whether the bid, whoever's it was, was made.",
        "set", AUCTION, kind=OneOf(Choice(*get_args(Result))))] = None
    sets: Annotated[Numbers, Condition(
        "How often the side has been set in the match, this hand included.",
        {"at_least": 3}, AUCTION, kind=_NUMBERS)] = None
    new_score: Annotated[Numbers, Condition(
        "The side's score with this hand's points added.", {"at_most": -120}, kind=_NUMBERS)] = None


class BeforeThePoints(Table):
    min_bid: Annotated[Bid | None, Setting(
        "The lowest bid the side may make or hold.", 20, AUCTION, kind=BidName())] = None
    may_bid: Annotated[Flag | None, Setting(
        "If false, the side may not bid or hold.", False, AUCTION)] = None
    keep_at_least: Annotated[UpToAHand | None, Setting(
        "The fewest cards each of the side's players may keep.", 2, AUCTION, DRAWING, off=0)] = None
    best_trump_bonus: Annotated[FromZero | None, Setting(
        "What the side gets if it played the best trump.", 10, POINTS, off=0)] = None


class Penalty(Table):
    points: Annotated[Points | None, Setting(
        "Replaces the side's points for the hand.", 0, POINTS)] = None
    multiply: Annotated[Annotated[int, Whole(-100, 100)] | None, Setting(
        "Multiplies the side's points for the hand, a penalty too.", 2, POINTS)] = None
    add: Annotated[Points | None, Setting(
        "Adds to the side's points for the hand.", 10, POINTS)] = None
    cap: Annotated[Points | None, Setting(
        "The side cannot rise past this. A score that began past it is not lowered.",
        115, POINTS)] = None
    score_becomes: Annotated[Points | None, Setting("Replaces the side's score.", 0, POINTS)] = None
    may_win: Annotated[Flag | None, Setting(
        "If false, the side cannot win on this hand by the target or by an outcome.", False)] = None
    outcome: Annotated[Literal["win", "lose"] | None, Setting(
        "The side wins or loses the match. When a side loses, the best other score wins.",
        "lose")] = None


class Then(Penalty, BeforeThePoints):
    pass


class HouseRule(Table):
    enabled: Annotated[Flag, Setting(
        "If false, turns off an inherited house rule of this name.", False)] = True
    when: When = empty()
    then: Then = empty()


class Custom(Table):
    enabled: Annotated[Flag, Setting(
        "If false, turns off an inherited custom of this name.", False)] = True
    text: Annotated[str, Setting(
        "A rule for real cards, in your own words. It is printed with the rules, never enforced.",
        "After a misdeal, the same dealer deals again.")] = ""
    penalty: Penalty = empty()
# fmt: on
