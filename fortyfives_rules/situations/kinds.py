"""The kinds of situation, and the referee's answer to each.

A situation's fields are the flags of its `ask` command, and an `Answer` is that command's JSON. A
situation belongs to no ruleset: `answer` raises FortyFivesError under rules where it cannot arise.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from ..cards import Card
from ..engine.view import why_called
from ..errors import PositionError
from ..rules import Reason
from ..rules.bidding import Auction
from ..rules.positions import by_side
from ..rules.possible_hands import NOBODY, MissingFact, Reported
from ..rules.reckoning import NO_AUCTION, reckon
from ..rules.ruleset import Rules
from ..rules.settling import HandScore
from ..terms import HAND_SIZE, TRICKS
from ..words import quoted

Answer: TypeAlias = dict[str, Any]
PASS, HOLD, LOOK = "pass", "hold", "look"


class LackingError(PositionError):
    """A situation whose answer depends on a flag that is not given."""

    def __init__(self, problem: str, flag: str) -> None:
        super().__init__(f"{problem}: add --{flag}")
        self.problem, self.flag = problem, flag


@dataclass(frozen=True)
class Situation(ABC):
    ask: ClassVar[str]
    depends_on: ClassVar[tuple[str, ...]]  # The tables and settings that can change its answer.

    @abstractmethod
    def answer(self, rules: Rules) -> Answer: ...

    @abstractmethod
    def outcome(self, answer: Answer) -> Answer:
        """The fields that say what happens, without the reasons. An example keeps these."""


@dataclass(frozen=True)
class Legal(Situation):
    """Which cards may be played?"""

    ask = "legal"
    depends_on = ("ranking", "play", "partner")
    hand: tuple[Card, ...]
    trump: str
    led: Card | None = None
    demoted: Card | None = None
    called: Card | None = None
    trick: int | None = None
    played: tuple[Card, ...] = ()  # To this trick, since the lead.

    def answer(self, rules: Rules) -> Answer:
        if not self.hand:
            raise PositionError("the hand has no cards")
        allowed = rules.legal_plays(
            self.hand, self.led, trump=self.trump, demoted=self.demoted, played=self.played
        )
        following = rules.following(self.trump, self.demoted)
        so_far = (self.led, *self.played) if self.led else ()
        reasons = {card: following.why(card, self.hand, so_far) for card in self.hand}
        if self.called is not None:
            if rules.partner is None:
                raise PositionError("nobody calls for a partner in this game")
            trick = self.trick or HAND_SIZE + 1 - len(self.hand)
            if due := why_called(rules, self.called, self.hand, trick):
                allowed, reasons = (self.called,), dict.fromkeys(self.hand, due)
        cards = [_ruling("card", it, it in allowed, why) for it, why in reasons.items()]
        return {"legal": [*map(str, allowed)], "cards": cards}

    def outcome(self, answer: Answer) -> Answer:
        return {"legal": answer["legal"]}


def _ruling(noun: str, move: object, is_legal: bool, why: Reason) -> Answer:
    return {noun: str(move), "legal": is_legal, "reason": why.text, "setting": why.setting}


@dataclass(frozen=True)
class Trick(Situation):
    """Which card takes the trick?"""

    ask = "trick"
    depends_on = ("ranking", "robbing")
    cards: tuple[Card, ...]
    trump: str
    demoted: Card | None = None

    def answer(self, rules: Rules) -> Answer:
        place = rules.trick_winner(self.cards, self.trump, demoted=self.demoted)
        why = rules.following(self.trump, self.demoted).order.why_won(self.cards)
        card = str(self.cards[place])
        return {"winner": place, "card": card, "reason": why.text, "setting": why.setting}

    def outcome(self, answer: Answer) -> Answer:
        return {"card": answer["card"]}


@dataclass(frozen=True)
class Bids(Situation):
    """Who is to speak, and what may they say? Unless the dealer is named, side A speaks first."""

    ask = "bid"
    depends_on = ("auction", "house_rules", "table")
    bids: tuple[str, ...] = ()
    scores: tuple[int, ...] | None = None
    sets: tuple[int, ...] | None = None
    hand_number: int = 1
    dealer: int | None = None
    players: int | None = None

    def auctions(self, rules: Rules) -> list[Auction]:
        """The auction before each call, and then after the last."""
        if rules.bidding is None:
            raise PositionError(NO_AUCTION)
        dealer = rules.players - 1 if self.dealer is None else self.dealer
        found = [rules.auction(rules.standing(self.scores, self.sets, self.hand_number, dealer))]
        for number, call in enumerate(self.bids, start=1):
            after = _after(found[-1], call)
            if isinstance(after, Reason):
                raise PositionError(f"call {number}, {quoted(call)}, cannot be made: {after.text}")
            found.append(after)
        return found

    def answer(self, rules: Rules) -> Answer:
        auction, side = self.auctions(rules)[-1], rules.table.teams.side
        seat = auction.waiting[0] if auction.waiting else None
        calls = [*_calls(auction)] if auction.waiting else []
        return {
            "seat": seat,
            "side": None if seat is None else side(seat),
            "is_dealer": seat == auction.dealer,
            "legal": [each["call"] for each in calls if each["legal"]],
            "calls": calls,
            "bid": auction.high and auction.high.name,
            "bidder": None if auction.bidder is None else side(auction.bidder),
        }

    def outcome(self, answer: Answer) -> Answer:
        fields = ("side", "is_dealer", "legal") if answer["legal"] else ("legal", "bidder", "bid")
        return {field: answer[field] for field in fields}


def _after(auction: Auction, call: str) -> Auction | Reason:
    """The auction after a call, or why it cannot be made. Any call but a blind bid looks first."""
    if not auction.waiting:
        return Reason("the auction is already over")
    word = call.lower()
    bid = None if word in (PASS, HOLD, LOOK) else auction.bidding.contract(call)
    if word == LOOK:
        return auction.looks()
    if auction.is_blind() and not (bid and bid.blind):
        return _after(auction.looks(), call)
    if bid:
        return auction.bids(bid) if bid in auction.open_bids() else auction.why_not(bid)
    if word == HOLD:
        return auction.why_no_hold() or auction.holds()
    return auction.why_no_pass() or auction.passes()


def _calls(auction: Auction) -> Iterator[Answer]:
    reasons = {
        PASS: Reason("this player need not bid"),
        HOLD: Reason(f"the dealer may take {auction.high} without raising", "auction.dealer_hold"),
    }
    if auction.high is None and auction.waiting[0] == auction.dealer:
        reasons[PASS] = Reason("the dealer may pass too, for a new deal", "auction.all_pass")
    for bid in auction.bidding.playable:
        text = f"it is higher than {auction.high}" if auction.high else "nobody has bid yet"
        reasons[bid.name] = Reason(text, "auction.bids")
        if bid.blind:
            setting = f"auction.contracts.{bid}.blind"
            reasons[bid.name] = Reason("but only before looking at the cards", setting)
    for call, why in reasons.items():
        after = _after(auction, call)
        is_legal = isinstance(after, Auction)
        yield _ruling("call", call, is_legal, after if isinstance(after, Reason) else why)


@dataclass(frozen=True)
class Score(Situation):
    """What does a hand score, and does it end the match?"""

    ask = "score"
    depends_on = (
        *("scoring", "match", "pool", "partner", "house_rules", "table", "trump"),
        *("auction.contracts", "auction.bids", "auction.stuck_bid", "ranking.top_trumps"),
    )
    scores: tuple[int, ...] | None = None
    sets: tuple[int, ...] | None = None
    hand_number: int = 1
    dealer: int | None = None
    bidder: int | None = None
    bid: str | None = None
    partner: int | None = None
    tricks: tuple[int, ...] | None = None
    trick_winners: tuple[int, ...] = ()
    best_trump_side: int | None = None
    best_trump: str | None = None
    trump: str | None = None
    best_trump_trick: int | None = None  # From 1.
    cannot_win: tuple[int, ...] = ()
    players: int | None = None

    def scored(self, rules: Rules) -> HandScore:
        if not (self.tricks or self.trick_winners):
            raise LackingError(f"say how many of the {TRICKS} tricks each side took", "tricks")
        if rules.pool and rules.pool.dealer_pays and self.dealer is None:
            raise LackingError("the dealer pays extra into the pool, so say who dealt", "dealer")
        if self.best_trump is not None and self.best_trump_side in (None, NOBODY):
            raise LackingError("say who played the best trump", "best-trump-side")
        standing = rules.standing(self.scores, self.sets, self.hand_number, self.dealer or 0)
        counts = () if self.tricks is None else by_side(self.tricks, rules.sides, "tricks")
        said = Reported(
            bidder=self.bidder,
            contract=rules.contract(self.bid),
            tricks=dict(enumerate(counts)),
            order=self.trick_winners,
            partner=self.partner,
            best_trump_side=self.best_trump_side,
            best_trump=self.best_trump,
            trump=self.trump,
            best_trump_trick=self.best_trump_trick and self.best_trump_trick - 1,
            cannot_win=self.cannot_win,
        )
        found = reckon(rules, standing, said)
        if isinstance(found, MissingFact):
            flag = found.argument.replace("_", "-")
            raise LackingError(f"the result depends on {found.words}", flag)
        return found.score

    def answer(self, rules: Rules) -> Answer:
        hand = self.scored(rules)
        reason, setting = hand.reason or (None, None)
        return {
            "scores": [*hand.scores],
            "winner": hand.winner,
            "made": hand.made,
            "pool": hand.pool,
            "counts_as": hand.counts_as,
            "reason": reason,
            "setting": setting,
            "lines": [line._asdict() for line in hand.lines],
            "house_rules": [firing._asdict() for firing in hand.firings],
        }

    def outcome(self, answer: Answer) -> Answer:
        fields = ["scores", *(it for it in ("made", "pool") if answer[it] is not None), "winner"]
        fields += ["counts_as"] if answer["counts_as"] > 1 else []
        return {field: answer[field] for field in fields}


@dataclass(frozen=True)
class Routine(Situation):
    """What is done in every hand or match, such as how the cards are dealt.

    There is nothing to work out: its answer is the settings with these keys, or None for one that
    does not apply. So it is not kept as an example, and `ask` has no command for it.
    """

    ask = "routine"
    depends_on = ()
    keys: tuple[str, ...]

    def answer(self, rules: Rules) -> Answer:
        paths = [key.partition(".") for key in self.keys]
        tables = {table: getattr(rules.model, table).plain() for table in {it[0] for it in paths}}
        return {f"{table}.{name}": tables[table].get(name) for table, _, name in paths}

    def outcome(self, answer: Answer) -> Answer:
        return answer


KINDS: dict[str, type[Situation]] = {kind.ask: kind for kind in (Score, Legal, Trick, Bids)}
