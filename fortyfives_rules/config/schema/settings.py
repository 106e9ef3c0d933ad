"""Every setting of a rules file. Validation, `explain`, `schema` and the reference come from here.

A default is Merrimack Valley's value. It is used when a setting comes to apply and no file has it.
"""
# These models are pydantic's, which copies a default before using it.
# ruff: noqa: RUF012

from typing import Annotated, Any

from ...terms import DEFAULT_RULESET, FEWEST_PLAYERS, HAND_SIZE, MOST_PLAYERS
from .kinds import (
    OFF_SUITS,
    BidName,
    Cards,
    Choice,
    ListOf,
    Number,
    OffSuit,
    Packets,
    Range,
    Switch,
    Text,
)
from .outline import Scope, Setting, Table, outline

FORMAT = 1

AUCTION = Scope("trump.chosen_by", "auction", True, "in auction games")
TURN_UP = Scope("trump.chosen_by", "turn-up", True, "in turn-up games")
DRAWING = Scope("draw.who", "nobody", False, "when someone draws")
TARGET = Scope("match.hands", False, True, "when the match is played to a target")

_ROBBING = Choice("may", "must", "no", off="no")
_KEEP = Number(0, HAND_SIZE, off=0)
_BONUS = Number(0, off=0)


# fmt: off
class Seating(Table):
    players: Annotated[int, Setting(
        Number(FEWEST_PLAYERS, MOST_PLAYERS), "How many people play.", 6)] = 4
    teams: Annotated[int | str, Setting(
        Number(2, MOST_PLAYERS // 2, words=Choice("none", off="none", also={"cutthroat": "none"})),
        'How many teams, each of two or more players. "none" is cutthroat: each plays alone.',
        "none")] = 2


class Ranking(Table):
    top_trumps: Annotated[str, Setting(
        Cards(Choice("none", off="none")),
        "The best trumps, highest first. A bare rank is of the trump suit. A whole card, such as "
        "AH or Joker, is a trump in every hand, and naming Joker puts it in the deck.",
        "5 J Joker AH")] = "5 J AH"
    red_trumps: Annotated[str, Setting(
        Cards(), "The other trumps, highest first, when hearts or diamonds are trump.",
        "A K Q 2 3 4 6 7 8 9 10")] = "A K Q 10 9 8 7 6 4 3 2"
    black_trumps: Annotated[str, Setting(
        Cards(), "The other trumps, highest first, when spades or clubs are trump.",
        "A K Q 10 9 8 7 6 4 3 2")] = "A K Q 2 3 4 6 7 8 9 10"
    off_suit: Annotated[dict[str, str], Setting(
        OffSuit(),
        'How suits rank when they are not trump. "ace-high" puts the ace on top; "classical" puts '
        "it last in red and after the jack in black. "
        "Both run 10 down to 2 in red, and 2 to 10 in black.",
        "classical")] = OFF_SUITS["ace-high"]


class Deal(Table):
    packets: Annotated[list[int] | str, Setting(
        Packets(), "How many cards each player gets in each round of the deal.", [2, 3])] = [3, 2]
    kiddie: Annotated[int, Setting(
        Number(0, HAND_SIZE, off=0),
        "How many cards are dealt face down for the winning bidder. Also spelt kitty.",
        2, AUCTION, moot=0)] = 3
    cut: Annotated[bool, Setting(
        Switch(), "Whether the player on the dealer's right cuts before the deal.", True)] = False


class Trump(Table):
    chosen_by: Annotated[str, Setting(
        Choice("auction", "turn-up"),
        "Whether the winner of an auction names trump, or a card is turned up for it.",
        "turn-up")] = "auction"


class Robbing(Table):
    holder: Annotated[str, Setting(
        _ROBBING, "Whether a player dealt the ace of trumps takes the turned card for a discard.",
        "must", TURN_UP, moot="no")] = "may"
    dealer: Annotated[str, Setting(
        _ROBBING, "Whether the dealer takes a turned ace for a discard.",
        "must", TURN_UP, moot="no")] = "may"
    penalty: Annotated[str, Setting(
        Choice("none", "lowest-trump", "cannot-win", off="none"),
        'What the ace\'s holder pays for not robbing. "lowest-trump": the ace is the lowest trump '
        'and cannot renege. "cannot-win": their side cannot go out on that hand.',
        "lowest-trump", TURN_UP, moot="none")] = "none"


class Contract(Table):
    needs: Annotated[int | str | None, Setting(
        Number(1, words=Choice("all-tricks")),
        "The points the bidder's side must take. A plain bid needs its own number.",
        "all-tricks", AUCTION)] = None
    if_made: Annotated[int | str, Setting(
        Number(0, words=Choice("points-taken")), "What making the bid scores.",
        60, AUCTION)] = "points-taken"
    if_set: Annotated[int | None, Setting(
        Number(0),
        "What failing costs, without a minus sign. A plain bid costs its own number, and a named "
        "one the points it needs.", 60, AUCTION)] = None
    only_over: Annotated[int | str, Setting(
        BidName(optional=True), "The bid that must be standing for this one to be made.",
        25, AUCTION)] = False
    draw: Annotated[bool, Setting(
        Switch(), "If false, nobody draws on this bid, though the bidder still takes the kiddie.",
        False, AUCTION)] = True


class Auction(Table):
    bids: Annotated[list[int | str], Setting(
        ListOf(BidName(), may_be_empty=False),
        "The bids, lowest first. One with a name needs its terms under auction.contracts.",
        [15, 20, 25, 30], AUCTION)] = [15, 20, 25, 30, "30 for 60"]
    rounds: Annotated[str, Setting(
        Choice("once", "until-passed"),
        "Whether each player speaks once, or bidding goes round until all but one have passed.",
        "until-passed", AUCTION)] = "once"
    dealer_hold: Annotated[str, Setting(
        Choice("no", "wins", "duel", "reopens", off="no"),
        'Whether the dealer may take the standing bid without raising it. "wins" ends the '
        'auction; after "duel" the displaced bidder may raise; after "reopens", anyone who has not '
        "passed.",
        "duel", AUCTION, moot="no")] = "no"
    all_pass: Annotated[str, Setting(
        Choice("dealer-bids", "redeal"),
        "Whether the dealer is stuck with a bid when the others all pass, or may pass to redeal.",
        "redeal", AUCTION)] = "dealer-bids"
    name_trump: Annotated[str, Setting(
        Choice("before-kiddie", "after-kiddie"),
        "Whether the bidder names trump before or after seeing the kiddie.",
        "after-kiddie", AUCTION)] = "before-kiddie"
    contracts: dict[str, Contract] = {}


class Draw(Table):
    who: Annotated[str, Setting(
        Choice("everyone", "defenders", "nobody", off="nobody"),
        'Who may discard and draw. "defenders" is all but the bidder, who discards to five.',
        "defenders", AUCTION, moot="nobody")] = "everyone"
    keep_at_least: Annotated[int, Setting(
        _KEEP, "The fewest cards a player may keep before drawing.", 2, AUCTION, DRAWING)] = 1
    order: Annotated[str, Setting(
        Choice("bidder-first", "dealers-left"), "Who discards and is filled to five first.",
        "dealers-left", AUCTION, DRAWING)] = "bidder-first"


class Play(Table):
    first_lead: Annotated[str, Setting(
        Choice("bidder", "bidders-left", "dealers-left"),
        "Who leads to the first trick. With no bidder, the dealer's left does.",
        "bidders-left", AUCTION, moot="dealers-left")] = "bidder"
    trump_in: Annotated[str, Setting(
        Cards(Choice("any", "top-trumps", "none", off="none")),
        "Which trumps may be played on an off-suit lead by a player who could follow suit.",
        "any")] = "top-trumps"
    renege: Annotated[str, Setting(
        Cards(Choice("top-trumps", "none", off="none")),
        "Which trumps may be held back when a lower trump is led.", "5")] = "top-trumps"


class Scoring(Table):
    trick: Annotated[int, Setting(Number(1), "The points for each trick.", 10)] = 5
    best_trump_bonus: Annotated[int, Setting(
        _BONUS, "The extra points for the side that plays the best trump of the hand.", 10)] = 5
    back_to_zero: Annotated[int, Setting(
        Number(off=False), "A side whose score lands exactly here after a hand returns to 0.",
        75)] = False


class Match(Table):
    target: Annotated[int, Setting(Number(1), "The score that wins.", 150, TARGET)] = 120
    must_bid_to_win: Annotated[bool, Setting(
        Switch(), "Whether a side can go out only by making its own bid.",
        False, AUCTION, TARGET, moot=False)] = True
    checked: Annotated[str, Setting(
        Choice("after-hand", "after-trick"),
        'When reaching the target ends the match. "after-trick" is only for games where nothing '
        "but tricks and the bonus moves the score.",
        "after-hand", TARGET, moot="after-hand")] = "after-hand"
    ties: Annotated[list[str], Setting(
        ListOf(Choice("bidder", "highest", "trick-order")),
        "Who wins when several sides reach the target in one hand, tried in order. Sides that are "
        "still level play on.", ["trick-order"], TARGET)] = ["bidder", "highest"]
    hands: Annotated[int, Setting(
        Number(1, 1000, off=False),
        "Play this many hands in place of a target. The highest score wins; level sides play on.",
        4)] = False


class When(Table):
    players: Annotated[Any, Setting(Range(Number()), "How many are playing.", 6)] = None
    hand_number: Annotated[Any, Setting(
        Range(Number()), "Which hand this is, from 1. Redeals do not count.", 1)] = None
    score: Annotated[Any, Setting(
        Range(Number()), "The side's score as the hand began.", {"at_least": 100})] = None
    rival_score: Annotated[Any, Setting(
        Range(Number()), "The best other side's score as the hand began.", {"at_least": 90})] = None
    role: Annotated[Any, Setting(
        Choice("bidder", "defender"), "Whether the side won the auction.",
        "defender", AUCTION)] = None
    contract: Annotated[Any, Setting(
        Range(BidName()), "The winning bid. Bids compare by their place in auction.bids.",
        30, AUCTION)] = None
    tricks: Annotated[Any, Setting(Range(Number()), "How many tricks the side took.", 5)] = None
    best_trump: Annotated[Any, Setting(
        Cards(), "The best trump played in the hand is one of these.", "5 J AH")] = None
    result: Annotated[Any, Setting(
        Choice("made", "set"), "Whether the bid, whoever's it was, was made.",
        "set", AUCTION)] = None
    sets: Annotated[Any, Setting(
        Range(Number()), "How often the side has been set in the match, this hand included.",
        {"at_least": 3}, AUCTION)] = None
    new_score: Annotated[Any, Setting(
        Range(Number()), "The side's score with this hand's points added.",
        {"at_most": -120})] = None


class Then(Table):
    min_bid: Annotated[Any, Setting(
        BidName(), "The lowest bid the side may make or hold.", 20, AUCTION)] = None
    may_bid: Annotated[Any, Setting(
        Switch(), "If false, the side may not bid or hold.", False, AUCTION)] = None
    keep_at_least: Annotated[Any, Setting(
        _KEEP, "The fewest cards each of the side's players may keep.", 2, AUCTION, DRAWING)] = None
    best_trump_bonus: Annotated[Any, Setting(
        _BONUS, "What the side gets if it played the best trump.", 10)] = None
    points: Annotated[Any, Setting(Number(), "Replaces the side's points for the hand.", 0)] = None
    multiply: Annotated[Any, Setting(
        Number(-100, 100), "Multiplies the side's points for the hand, a penalty too.", 2)] = None
    add: Annotated[Any, Setting(Number(), "Adds to the side's points for the hand.", 10)] = None
    cap: Annotated[Any, Setting(
        Number(), "The side cannot rise past this. A score that began past it is not lowered.",
        115)] = None
    score_becomes: Annotated[Any, Setting(Number(), "Replaces the side's score.", 0)] = None
    may_win: Annotated[Any, Setting(
        Switch(), "If false, the side cannot win on this hand by the target or by an outcome.",
        False)] = None
    outcome: Annotated[Any, Setting(
        Choice("win", "lose"),
        "The side wins or loses the match. When a side loses, the best other score wins.",
        "lose")] = None


class HouseRule(Table):
    enabled: Annotated[bool, Setting(
        Switch(), "If false, turns off an inherited house rule of this name.", False)] = True
    when: When | None = None
    then: Then | None = None


class RulesFile(Table):
    """A fortyfives rules file: the differences from the ruleset it extends."""

    format: Annotated[int, Setting(Number(1), "The version of the file format.", 1)] = FORMAT
    name: Annotated[str | None, Setting(
        Text(), "What the game is called. Without one, the file's name is used.",
        "The Kitchen Game")] = None
    description: Annotated[str | None, Setting(
        Text(), "A line about the game, for lists and the rules sheet.",
        "As played on Fridays.")] = None
    aliases: Annotated[list[str] | None, Setting(
        ListOf(Text()), "Other names that find this ruleset.", ["kitchen"])] = None
    extends: Annotated[str, Setting(
        Text(off="none"),
        'The ruleset this one builds on: a name, or a path relative to this file. With "none" the '
        "file stands alone and must give every setting that applies.",
        "nova-scotia")] = DEFAULT_RULESET
    table: Seating | None = None
    ranking: Ranking | None = None
    deal: Deal | None = None
    trump: Trump | None = None
    robbing: Robbing | None = None
    auction: Auction | None = None
    draw: Draw | None = None
    play: Play | None = None
    scoring: Scoring | None = None
    match: Match | None = None
    house_rules: dict[str, HouseRule] = {}
# fmt: on


OUTLINE = outline(RulesFile)
SETTINGS = {entry.key: entry for entry in OUTLINE.walk() if entry.setting}
# The terms of the default bids, for a turn-up game that is changed into an auction game.
DEFAULT_CONTRACTS = {"30-for-60": {"needs": 30, "if_made": 60, "if_set": 60, "only_over": 30}}
