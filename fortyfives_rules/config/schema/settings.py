"""Every setting of a rules file. Validation, `explain`, `schema` and the reference come from here.

A default is Merrimack Valley's value. It is used when a setting comes to apply and no file has it.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias, get_args

from ...terms import DEFAULT_NAME, FEWEST_PLAYERS, MOST_PLAYERS, NAMED_TABLES, TRICKS
from .card_kinds import OFF_SUITS, Cards, OffSuit, Packets
from .example import Example
from .kinds import AllOf, BidName, Choice, ListOf, Number, OneOf, Range, Text, Whole
from .setting import (
    AUCTION,
    CALLED,
    DRAWING,
    FOLLOWED,
    HELD,
    IN_TEAMS,
    KIDDIE,
    POINTS,
    POOL,
    REDEALT,
    ROBBED,
    STUCK,
    TARGET,
    TRUMP_FIRST,
    TRUMP_FOLLOWED,
    TURN_UP,
    Bid,
    Condition,
    Flag,
    FromOne,
    FromZero,
    Mentions,
    Points,
    Setting,
    SettingsTable,
    UpToAHand,
    empty,
)

FORMAT = 1
# The terms of the default bids, for a turn-up game that is changed into an auction game.
DEFAULT_CONTRACTS = {"30-for-60": {"needs": 30, "if_made": 60, "if_set": 60, "only_over": 30}}

Teams: TypeAlias = Annotated[int, Whole(2, MOST_PLAYERS // 2)]
Duty: TypeAlias = Literal["may", "must", "no"]
NotRobbing: TypeAlias = Literal["none", "lowest-trump", "cannot-win"]
FirstLead: TypeAlias = Literal[
    "bidder", "bidders-left", "dealers-left", "bidders-right", "bidders-choice"
]
Tie: TypeAlias = Literal["bidder", "highest", "trick-order"]
Role: TypeAlias = Literal["bidder", "partner", "defender"]
Result: TypeAlias = Literal["made", "set"]


# fmt: off
class Seating(SettingsTable):
    players: Annotated[int, Whole(FEWEST_PLAYERS, MOST_PLAYERS), Setting(
        "How many people play.", 6)] = 4
    teams: Annotated[Teams | Literal["none", "called"], Setting(
        'How many teams, each of two or more players. "none" is cutthroat: each plays alone. With '
        '"called", each scores alone, and the bidder calls a card whose holder is their partner '
        "for the hand; if nobody holds it, the bidder plays alone.",
        "none", also={"cutthroat": "none"})] = 2


class Partner(SettingsTable):
    called: Annotated[Literal["before-lead", "before-kiddie"] | None, Setting(
        'When the bidder calls. With "before-kiddie", the call comes straight after trump is '
        "named. The partner is whoever holds the card at the first lead, and a holder may not "
        "discard it. If the bidder gets it, or nobody does, the bidder plays alone.",
        "before-kiddie", CALLED, default="before-lead")] = None
    play_by_trick: Annotated[Annotated[int, Whole(1, TRICKS)] | None, Setting(
        "The trick by which the called card must be played. On that trick it is its holder's only "
        "legal card, whatever is led.", 1, CALLED, default=2, off=False)] = None
    scores: Annotated[Literal["with-bidder", "own-tricks"] | None, Setting(
        "Whether the called partner gains or loses the same as the bidder, or scores their own "
        "tricks as a defender does. Either way the two players' tricks and bonus count together, "
        "toward the bid and as the bidder's points.",
        "own-tricks", CALLED, default="with-bidder")] = None


class OffSuits(SettingsTable):
    red: Mentions = ()
    black: Mentions = ()


class Ranking(SettingsTable):
    top_trumps: Annotated[Mentions, Setting(
        "The best trumps, highest first. A bare rank is of the trump suit. A whole card, such as "
        "AH or Joker, is a trump in every hand, and naming Joker puts it in the deck.",
        "5 J Joker AH", default="5 J AH", kind=Cards("none"))] = ()
    red_trumps: Annotated[Mentions, Setting(
        "The other trumps, highest first, when hearts or diamonds are trump.",
        "A K Q 2 3 4 6 7 8 9 10", default="A K Q 10 9 8 7 6 4 3 2", kind=Cards())] = ()
    black_trumps: Annotated[Mentions, Setting(
        "The other trumps, highest first, when spades or clubs are trump.",
        "A K Q 10 9 8 7 6 4 3 2", default="A K Q 2 3 4 6 7 8 9 10", kind=Cards())] = ()
    off_suit: Annotated[OffSuits, Setting(
        'How suits rank when they are not trump. "ace-high" puts the ace on top; "classical" puts '
        "it last in red and after the jack in black. "
        "Both run 10 down to 2 in red, and 2 to 10 in black.",
        "classical", default=OFF_SUITS["ace-high"], kind=OffSuit())] = OffSuits.model_construct()


class Deal(SettingsTable):
    packets: Annotated[tuple[int, ...] | Literal["dealers-choice"], Setting(
        "How many cards each player gets in each round of the deal.",
        [2, 3], kind=Packets())] = (3, 2)
    kiddie: Annotated[UpToAHand, Setting(
        "How many cards are dealt face down for the winning bidder. Also spelt kitty.",
        2, AUCTION, default=3, off=0)] = 0
    kiddie_face_up: Annotated[Literal["never", "when-taken", "from-the-deal"], Setting(
        "Whether everyone sees the kiddie as the bidder takes it, or from the deal. The bidder's "
        "discards stay hidden.", "when-taken", AUCTION, KIDDIE)] = "never"
    reserve: Annotated[int, Whole(0, 3), Setting(
        "How many more cards each player is dealt, face down until trump is named. Players then "
        "discard as the draw allows, or to exactly five if they may not draw.",
        3, AUCTION, off=0)] = 0
    cut: Annotated[Flag, Setting(
        "Whether the player on the dealer's right cuts before the deal.", True)] = False
    throw_in: Annotated[Literal["never", "no-face-cards"], Setting(
        'With "no-face-cards", a player dealt no ace, king, queen, jack or joker may show the hand '
        "on their first turn, and the same dealer deals again. It counts as a redeal.",
        "no-face-cards")] = "never"


class Trump(SettingsTable):
    chosen_by: Annotated[Literal["auction", "turn-up"], Setting(
        "Whether the winner of an auction names trump, or a card is turned up for it.",
        "turn-up")] = "auction"


class Robbing(SettingsTable):
    holder: Annotated[Duty, Setting(
        "Whether a player dealt the ace of trumps takes the turned card for a discard.",
        "must", TURN_UP, default="may")] = "no"
    dealer: Annotated[Duty, Setting(
        "Whether the dealer takes a turned ace for a discard.",
        "must", TURN_UP, default="may")] = "no"
    penalty: Annotated[tuple[NotRobbing, ...], Setting(
        'What the ace\'s holder pays for not robbing. "lowest-trump": the ace is the lowest trump '
        'and cannot renege. "cannot-win": their side cannot go out on that hand, or take the pool. '
        "A list gives both, and where the ace may be announced, announcing lifts both.",
        "lowest-trump", TURN_UP, kind=AllOf(Choice(*get_args(NotRobbing))))] = ("none",)
    when: Annotated[Literal["own-turn", "before-lead"], Setting(
        "Whether the ace's holder robs on their first turn to play, or before the first lead. "
        "Before the lead every player is asked in turn, so that the holder is not given away.",
        "before-lead", TURN_UP, ROBBED)] = "own-turn"
    may_announce: Annotated[Flag, Setting(
        "Whether the ace's holder may tell the table of it in place of robbing, and so escape "
        "any penalty.", True, TURN_UP, ROBBED)] = False


class Terms(SettingsTable):
    needs: Annotated[FromOne | Literal["all-tricks"] | None, Setting(
        "The points the bidder's side must take. A plain bid needs its own number.",
        "all-tricks", AUCTION)] = None
    if_made: Annotated[FromZero | Literal["points-taken"], Setting(
        "What making the bid scores.", 60, AUCTION)] = "points-taken"
    if_set: Annotated[FromZero | None, Setting(
        "What failing costs, without a minus sign. A plain bid costs its own number, and a named "
        "one the points it needs.", 60, AUCTION)] = None
    only_over: Annotated[Bid | None, Setting(
        "The bid that must be standing for this one to be made.",
        25, AUCTION, kind=BidName(optional=True))] = None
    draw: Annotated[Flag, Setting(
        "If false, nobody draws on this bid, though the bidder still takes the kiddie.",
        False, AUCTION)] = True
    blind: Annotated[Flag, Setting(
        "If true, this bid must be made before looking at one's cards. It cannot be held.",
        True, AUCTION)] = False


class Auction(SettingsTable):
    bids: Annotated[tuple[Bid, ...], Setting(
        "The bids, lowest first. One with a name needs its terms under auction.contracts.",
        [15, 20, 25, 30], AUCTION, default=[15, 20, 25, 30, "30 for 60"],
        kind=ListOf(BidName(), may_be_empty=False))] = ()
    rounds: Annotated[Literal["once", "until-passed"] | None, Setting(
        "Whether each player speaks once, or bidding goes round until all but one have passed.",
        "until-passed", AUCTION, default="once")] = None
    dealer_hold: Annotated[Literal["no", "wins", "duel", "reopens"], Setting(
        'Whether the dealer may take the standing bid without raising it. "wins" ends the '
        'auction; after "duel" the earlier bidder may raise; after "reopens", anyone who has not '
        "passed.", "duel", AUCTION)] = "no"
    hold_from: Annotated[Bid | None, Setting(
        "The lowest bid that the dealer may hold. A lower one must be raised.",
        20, AUCTION, HELD, kind=BidName(optional=True))] = None
    over_partner: Annotated[Flag, Setting(
        "If false, nobody may outbid or hold their own side's standing bid, so a partner's turn is "
        "a pass. A stuck dealer still bids.", False, AUCTION, *IN_TEAMS)] = True
    all_pass: Annotated[Literal["dealer-bids", "redeal"] | None, Setting(
        "Whether the dealer is stuck with a bid when the others all pass, or may pass to redeal.",
        "redeal", AUCTION, default="dealer-bids")] = None
    stuck_bid: Annotated[Bid | None, Setting(
        "The one bid that a stuck, or bagged, dealer must take. It need not be among the bids. A "
        "house rule's min_bid or max_bid does not change it, and contract compares it by the "
        "points it needs.",
        15, AUCTION, STUCK, kind=BidName(optional=True))] = None
    redeals_by_dealer: Annotated[int, Whole(0, 100), Setting(
        "How many times running the same dealer deals again when everyone passes.",
        2, AUCTION, REDEALT, off=0)] = 0
    name_trump: Annotated[Literal["before-kiddie", "after-kiddie"] | None, Setting(
        "Whether the bidder names trump before or after seeing the kiddie.",
        "after-kiddie", AUCTION, default="before-kiddie")] = None
    must_hold_trump: Annotated[Flag, Setting(
        "Whether the bidder may name only a suit of which they hold a card at that moment. A card "
        "counts by its printed suit, and the joker as none.", True, AUCTION)] = False
    go_on: Annotated[Literal["no", "kiddie", "top-card"], Setting(
        "Whether, in place of naming trump, the bidder may throw away all five cards, take the "
        'kiddie, and name a suit that is in it. With "top-card" they may then throw that away too, '
        "and take the top card of the stock, whose suit is trump. Everyone is told of each choice, "
        "and only the top card is shown. A joker is kept and another card turned. The bidder is "
        "then filled to five whatever the draw's other rules, and the bid is scored as usual.",
        "kiddie", AUCTION, KIDDIE, TRUMP_FIRST)] = "no"
    contracts: Mapping[str, Terms] = empty()


class Draw(SettingsTable):
    who: Annotated[Literal["everyone", "defenders", "nobody"], Setting(
        'Who may discard and draw. "defenders" is all but the bidder, who discards to five.',
        "defenders", AUCTION, default="everyone")] = "nobody"
    keep_at_least: Annotated[UpToAHand, Setting(
        "The fewest cards a player may keep before drawing.",
        2, AUCTION, DRAWING, default=1, off=0)] = 5
    order: Annotated[Literal["bidder-first", "dealers-left", "dealer-first"] | None, Setting(
        "Who discards and is filled to five first.",
        "dealers-left", AUCTION, DRAWING, default="bidder-first")] = None
    keep_trumps: Annotated[Literal["nobody", "bidder", "everyone"], Setting(
        "Who may discard a trump only when holding more than five, and must then keep five trumps.",
        "everyone", AUCTION)] = "nobody"
    dealer_takes_stock: Annotated[Flag, Setting(
        "Whether the dealer, in place of drawing, waits for the others to draw, takes every card "
        "left undealt, and discards to five.", True, AUCTION, DRAWING)] = False
    flip_fifth: Annotated[Flag, Setting(
        "Whether a player who draws five cards is dealt the last face up, for all to see.",
        True, AUCTION, DRAWING)] = False
    ace_digs: Annotated[Flag, Setting(
        "Whether, after the draw, the holder of the ace of the trump suit may give up a card, and "
        "turn up the stock until a trump comes, which they take. It happens on their first turn to "
        "play, and the cards are turned face up. With no trump in the stock, they keep their card.",
        True, AUCTION)] = False


class Play(SettingsTable):
    first_lead: Annotated[FirstLead, Setting(
        "Who leads to the first trick. With no bidder, the dealer's left does. With "
        '"bidders-choice", after the draw, the bidder leads or has their left lead.',
        "bidders-left", AUCTION, default="bidder")] = "dealers-left"
    follow_off_suit: Annotated[Flag, Setting(
        "If false, any card may be played on an off-suit lead.", False)] = True
    trump_in: Annotated[Mentions | Literal["any", "top-trumps"], Setting(
        "Which trumps may be played on an off-suit lead by a player who could follow suit.",
        "any", FOLLOWED, kind=Cards("any", "top-trumps", "none"))] = "top-trumps"
    trump_when_void: Annotated[Flag, Setting(
        "Whether a player who cannot follow an off-suit lead must trump if able. A trump that may "
        "renege is never forced out this way.", True, FOLLOWED)] = False
    follow_trump: Annotated[Flag, Setting(
        "If false, any card may be played on a trump lead, and reneging lapses.", False)] = True
    renege: Annotated[Mentions | Literal["top-trumps"], Setting(
        "Which trumps may be held back when a lower trump is led.",
        "5", TRUMP_FOLLOWED, default="top-trumps", kind=Cards("top-trumps", "none"))] = ()
    renege_unless: Annotated[Literal["higher-led", "higher-played", "never"], Setting(
        "What takes away a trump's right to renege on a trump lead: a higher trump led, any higher "
        "trump already in the trick, or nothing.", "higher-played", TRUMP_FOLLOWED)] = "higher-led"
    hearts_on_the_ace: Annotated[Flag, Setting(
        "Whether a player with no trump must play a heart, if able, when the ace of hearts is led "
        "and hearts are not trump. A player who holds a trump and reneges may play any card.",
        True, TRUMP_FOLLOWED)] = False


class Scoring(SettingsTable):
    played_for: Annotated[Literal["points", "pool"], Setting(
        'With "pool", as in Spoil Five, players stake counters, and a score is counters won less '
        "counters paid. The match lasts match.hands hands (10 if not given), and then until the "
        "pool is empty and one side leads.", "pool", TURN_UP)] = "points"
    trick: Annotated[FromOne, Setting("The points for each trick.", 10, POINTS, default=5)] = 0
    best_trump_bonus: Annotated[FromZero, Setting(
        "The extra points for the side that plays the best trump of the hand.",
        10, POINTS, default=5, off=0)] = 0
    bonus_counted: Annotated[Literal["last", "at-once", "with-its-trick"], Setting(
        'With "at-once", the very first trump of the ranking earns the bonus with its trick, for '
        'an ending in mid-hand and for "trick-order". Any other best trump earns it last. With '
        '"with-its-trick", the hand is played out, and "trick-order" then counts the bonus in the '
        "trick where the best trump fell, whichever card it was.",
        "at-once", POINTS)] = "last"
    back_to_zero: Annotated[Points | None, Setting(
        "A side whose score lands exactly here after a hand returns to 0.",
        75, POINTS, off=False)] = None


class Pool(SettingsTable):
    ante: Annotated[FromOne, Setting(
        "What each player stakes when the pool is empty.", 3, POOL, default=2)] = 0
    after_spoil: Annotated[FromZero, Setting(
        "What each player stakes after a spoilt hand, in which nobody took the pool.",
        2, POOL, default=1, off=0)] = 0
    dealer_pays: Annotated[FromZero, Setting(
        "What the dealer stakes on top, every deal.", 0, POOL, default=1, off=0)] = 0
    cap: Annotated[FromOne | None, Setting(
        "Nobody pays into a pool that holds this much as the deal begins.",
        30, POOL, off=False)] = None
    tricks_to_win: Annotated[int, Whole(2, TRICKS), Setting(
        "The first side to take this many tricks takes the pool, and the hand ends there.",
        2, POOL, default=3)] = 0
    jink: Annotated[Flag, Setting(
        "Whether a side that gets there by taking every trick so far may go on for all five. They "
        "win the ante from each rival player as well; losing a trick spoils the hand.",
        False, POOL, default=True)] = False


class Match(SettingsTable):
    target: Annotated[FromOne | None, Setting(
        "The score that wins.", 150, TARGET, default=120)] = None
    must_bid_to_win: Annotated[Flag, Setting(
        "Whether a side can go out only by making its own bid.",
        False, AUCTION, TARGET, default=True)] = False
    checked: Annotated[Literal["after-hand", "after-trick"], Setting(
        'When reaching the target ends the match. "after-trick" is only for games where nothing '
        "but tricks and the bonus moves the score.", "after-hand", TARGET)] = "after-hand"
    ties: Annotated[tuple[Tie, ...], Setting(
        "Who wins when several sides reach the target in one hand, tried in order. Sides that are "
        "still level play on.", ["trick-order"], TARGET, default=["bidder", "highest"],
        kind=ListOf(Choice(*get_args(Tie))))] = ()
    hands: Annotated[Annotated[int, Whole(1, 1000)] | None, Setting(
        "Play this many hands in place of a target. The highest score wins; level sides play on.",
        4, off=False)] = None


class Series(SettingsTable):
    first_to: Annotated[int, Whole(1, 20), Setting(
        "How many matches a side must win. Scores start afresh for each.", 2)] = 1
    first_dealer: Annotated[Literal["next", "winners", "losers"], Setting(
        "Who deals first in the next match: the next player, or the first player of that side to "
        "the left of the last dealer. With more than two sides, the losers have the lowest score.",
        "losers")] = "next"


class Bounds(SettingsTable):
    at_least: Points | None = None
    above: Points | None = None
    at_most: Points | None = None
    below: Points | None = None


class BidBounds(SettingsTable):
    at_least: Bid | None = None
    above: Bid | None = None
    at_most: Bid | None = None
    below: Bid | None = None


Numbers: TypeAlias = Points | tuple[Points, ...] | Bounds | None
_NUMBERS = Range(Number())


class When(SettingsTable):
    players: Annotated[Numbers, Condition("How many are playing.", 6, kind=_NUMBERS)] = None
    hand_number: Annotated[Numbers, Condition(
        "Which hand this is, from 1. Redeals do not count.", 1, kind=_NUMBERS)] = None
    score: Annotated[Numbers, Condition(
        "The side's score as the hand began.", {"at_least": 100}, kind=_NUMBERS)] = None
    rival_score: Annotated[Numbers, Condition(
        "The best other side's score as the hand began.", {"at_least": 90}, kind=_NUMBERS)] = None
    role: Annotated[Role | tuple[Role, ...] | None, Condition(
        "Whether the side won the auction, is its called partner, or defends. At the draw, "
        "a partner still counts as a defender.",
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


class BeforeThePoints(SettingsTable):
    min_bid: Annotated[Bid | None, Setting(
        "The lowest bid the side may make or hold.", 20, AUCTION, kind=BidName())] = None
    max_bid: Annotated[Bid | None, Setting(
        "The highest bid the side may make or hold. Of several, the lowest holds.",
        30, AUCTION, kind=BidName())] = None
    may_bid: Annotated[Flag | None, Setting(
        "If false, the side may not bid or hold.", False, AUCTION)] = None
    keep_at_least: Annotated[UpToAHand | None, Setting(
        "The fewest cards each of the side's players may keep.", 2, AUCTION, DRAWING, off=0)] = None
    best_trump_bonus: Annotated[FromZero | None, Setting(
        "What the side gets if it played the best trump.", 10, POINTS, off=0)] = None


class Penalty(SettingsTable):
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
    counts_as: Annotated[Annotated[int, Whole(1, 20)] | None, Setting(
        "If the side wins the match on this hand, it counts as this many, in a series and in the "
        "tally of matches won. Of several, the highest holds. A card party still counts one game.",
        2)] = None


class HouseRule(SettingsTable):
    enabled: Annotated[Flag, Setting(
        "If false, turns off an inherited house rule of this name.", False)] = True
    when: When = empty()
    then: Then = empty()


class Custom(SettingsTable):
    enabled: Annotated[Flag, Setting(
        "If false, turns off an inherited custom of this name.", False)] = True
    text: Annotated[str, Setting(
        "A rule for real cards, in your own words. It is printed with the rules, never enforced.",
        "After a misdeal, the same dealer deals again.")] = ""
    penalty: Penalty = empty()


class Labels(SettingsTable):
    format: Annotated[FromOne, Setting("The version of the file format.", 1)] = FORMAT
    name: Annotated[str, Setting(
        "What the game is called. Without one, the file's name is used.", "The Kitchen Game")] = ""
    description: Annotated[str, Setting(
        "A line about the game, for lists and the rules sheet.", "As played on Fridays.")] = ""
    aliases: Annotated[tuple[str, ...] | None, Setting(
        "Other names that find this ruleset.", ["kitchen"], kind=ListOf(Text()))] = None
    extends: Annotated[str, Setting(
        'The ruleset this one builds on: a name, or a path relative to this file. With "none" the '
        "file stands alone, and must give all the main settings itself.",
        "nova-scotia", kind=Text(off="none"))] = DEFAULT_NAME


class GameSettings(SettingsTable):
    table: Seating = empty()
    partner: Partner = empty()
    ranking: Ranking = empty()
    deal: Deal = empty()
    trump: Trump = empty()
    robbing: Robbing = empty()
    auction: Auction = empty()
    draw: Draw = empty()
    play: Play = empty()
    scoring: Scoring = empty()
    pool: Pool = empty()
    match: Match = empty()
    series: Series = empty()
    house_rules: Mapping[str, HouseRule] = empty()
    customs: Mapping[str, Custom] = empty()
# fmt: on


class Settings(GameSettings, Labels):
    """One file's settings or, merged with those that it extends, a whole game's."""

    # In a whole game's, what would differ from these settings at each other number of players.
    by_players: Mapping[str, GameSettings] = empty()

    # What a whole game's file has besides its settings. They make no difference to the play.
    _spellings: Mapping[tuple[str, ...], str] = {}
    _examples: Sequence[Example] = ()

    def keep(self, spellings: Mapping[tuple[str, ...], str], examples: Sequence[Example]) -> None:
        self._spellings, self._examples = spellings, examples

    @property
    def examples(self) -> Sequence[Example]:
        return self._examples

    def name_of(self, table: str, name: str) -> str:
        """A house rule's or a custom's name, as the person who gave it spelt it."""
        return self._spellings.get((table, name), name)

    def spelt(self) -> dict[str, Any]:
        """As `plain`, with those names."""
        plain = self.plain()
        for game in (plain, *plain.get("by_players", {}).values()):
            for table in filter(game.__contains__, NAMED_TABLES):
                game[table] = {self.name_of(table, name): it for name, it in game[table].items()}
        return plain
