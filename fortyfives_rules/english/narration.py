"""The sentences that tell of each event. The past tense suits "You", one name and several alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, assert_never, cast

from ..cards import SUIT_NAMES, Card, Style
from ..engine import events
from ..engine.actions import Bid, Hold
from ..errors import PositionError
from ..rules.bidding import Contract
from ..rules.ruleset import Rules
from ..rules.scoring import ScoreLine
from ..rules.settling import HandScore
from ..words import capital, counted, listed
from .house import firing_sentence
from .moves import wording

_SHOWN = {
    "kiddie": "The kiddie was turned face up: {cards}.",
    "fifth": "{who} got the fifth card face up: {cards}.",
    "top": "{who} turned up and took: {cards}.",
    "dig": "{who} dug with the ace of trumps, and took the last of these: {cards}.",
    "stock": "{who} dug with the ace of trumps, but the stock had no trump: {cards}.",
    "hand": "{who} threw in a hand with no face card: {cards}.",
}


class Narrator:
    """Puts a match into words. Give `tell` its events in order, as its audience may see them."""

    def __init__(
        self, rules: Rules, names: Sequence[str] | None = None, style: Style = Style.WORDS
    ) -> None:
        self.names = [f"Seat {seat}" for seat in range(rules.players)] if names is None else names
        if len(self.names) != rules.players:
            raise PositionError(f"the rules seat {rules.players}, but {len(self.names)} are named")
        self.rules, self.card, self.cards = rules, style.card, style.cards
        self._trump: str | None = None
        self._demoted: Card | None = None
        self._turned: Card | None = None
        self._partner: int | None = None
        self._called: Card | None = None
        self._last_seen: Sequence[Card] = ()  # Played or shown.
        self._last_shown = ""  # The source of any `Shown` event.
        self._bid: tuple[int, Contract] | None = None

    def side(self, side: int) -> str:
        return listed(self.names[seat] for seat in self.rules.table.teams.seats(side))

    def scores(self, scores: Sequence[int]) -> str:
        return "; ".join(f"{self.side(side)} {score}" for side, score in enumerate(scores))

    def tell(self, event: events.Event) -> list[str]:
        return list(self._tell(cast(events.AnyEvent, event)))

    def _tell(self, event: events.AnyEvent) -> Iterator[str]:
        names = self.names
        match event:
            case events.NewDeal(number, dealer):
                self._trump = self._demoted = self._bid = self._partner = self._turned = None
                self._last_shown = ""
                yield f"Hand {number}. Dealer: {names[dealer]}."
            case events.Staked(paid, pool):
                yield f"{self._stakes(paid)} The pool holds {pool}."
            case events.Looked(seat, chose, cards):
                if chose or cards:
                    yield f"{names[seat]} {'looked' if chose else 'picked up'}{self._shown(cards)}."
            case events.Cut(seat):
                yield f"{names[seat]} cut the cards."
            case events.Dealt(packets, hands):
                if self.rules.table.packets is None:
                    yield f"The cards were dealt in packets of {listed(packets)}."
                for seat, hand in enumerate(hands):
                    if hand:
                        yield f"Dealt to {names[seat]}: {self.cards(hand)}."
            case events.Called(seat, Bid(bid), stuck):
                blind = self.rules.bidding is not None and self.rules.bidding.contract(bid).blind
                how = " without looking" if blind else ""
                yield f"{names[seat]}{', stuck as dealer,' if stuck else ''} bid {bid}{how}."
            case events.Called(seat, call):
                yield f"{names[seat]} {'held the bid' if type(call) is Hold else 'passed'}."
            case events.Redeal() if self._last_shown == "hand":
                stakes = ", and the stakes are taken back" if self.rules.pool else ""
                yield f"The same dealer deals again{stakes}."
            case events.Redeal(same_dealer):
                yield f"Nobody bid, so the {'same' if same_dealer else 'next'} dealer deals again."
            case events.AuctionWon(seat, contract):
                self._bid = seat, contract
                yield f"{names[seat]} won the auction at {contract}."
            case events.Turned(card):
                self._turned = card
                yield f"The {self.card(card)} was turned up."
            case events.TrumpSet(suit):
                self._trump = suit
                yield f"{capital(SUIT_NAMES[suit])} are trump."
            case events.Received(source="top" | "dig"):
                pass  # The table has just been told of these cards.
            case events.Received(seat, source, count, cards):
                did = f"drew {count}" if source == "draw" else f"took the {source}"
                did += f" of {counted(count, 'card')}" if source == "stock" else ""
                yield f"{names[seat]} {did}{self._shown(cards)}."
            case events.Discarded(seat, count, cards):
                yield f"{names[seat]} discarded {count or 'nothing'}{self._shown(cards)}."
            case events.Shown(seat, source, cards):
                self._last_shown, who = source, "" if seat is None else names[seat]
                self._last_seen = cards
                yield _SHOWN[source].format(who=who, cards=self.cards(cards))
            case events.Reshuffled():
                yield "The stock ran out, so the discards were shuffled to finish the draw."
            case events.Robbed(seat, card):
                yield f"{names[seat]} {'robbed' if card.suit else 'took'} the {self.card(card)}."
            case events.Declined(seat):
                is_ace = self._turned is None or self._turned.rank == "A"
                yield f"{names[seat]} {'left the turned ace' if is_ace else 'did not rob'}."
            case events.Announced(seat, card):
                yield f"{names[seat]} announced the {self.card(card)}, and did not rob."
            case events.PartnerCalled(seat, card):
                self._called = card
                yield f"{names[seat]} called for the {self.card(card)}."
            case events.PartnerShown(partner):
                self._partner = partner
                alone = "Nobody holds the called card, so the bidder is alone."
                if self._called in self._last_seen:
                    alone = "That is the called card, so the bidder is alone."
                yield alone if partner is None else f"That shows the partner: {names[partner]}."
            case events.JinkDecided(seat, jinked):
                yield f"{names[seat]} {'jinked: all five or nothing' if jinked else 'stopped'}."
            case events.Chose(seat, move):
                yield f"{names[seat]} {wording(move).told}."
            case events.Played(seat, card, demoted):
                self._demoted = card if demoted else self._demoted
                self._last_seen = (card,)
                lowest = ", the lowest trump for not robbing" if demoted else ""
                yield f"{names[seat]} played the {self.card(card)}{lowest}."
            case events.TrickWon(leader, cards, winner):
                card = cards[self.rules.table.starting_with[leader].index(winner)]
                took = f"{names[winner]} took the trick with the {self.card(card)}"
                if self._trump is not None:  # It is not, if the telling began in mid-hand.
                    why = self.rules.following(self._trump, self._demoted).order.why_won(cards)
                    took += f": {why.text}"
                yield f"{took}."
            case events.HouseRuleFired(side=side):
                yield firing_sentence(event, self.side(side), self.rules)
            case events.HandScored():
                yield from self.hand_summary(event)
                for side in range(self.rules.sides):
                    yield f"{self.side(side)}: {account(event.score, side, self.rules)}."
                yield from verdict_sentences(event.score)
            case events.MatchEnded(won):
                limit = "The match reached its limit of deals, so it stops here with no winner."
                yield limit if won is None else f"{self.side(won)} won the match."
            case _:
                assert_never(event)

    def _stakes(self, paid: Sequence[int]) -> str:
        each, most = min(paid), max(paid)
        if most == each:
            return f"Everyone staked {each}." if each else "Nobody staked."
        dealer = f"{self.names[paid.index(most)]}, as dealer, staked {most}"
        return f"{dealer}, and the others {each or 'nothing'}."

    def _shown(self, cards: Sequence[Card]) -> str:
        return f": {self.cards(cards)}" if cards else ""

    def hand_summary(self, event: events.HandScored) -> Iterator[str]:
        if self._bid:
            seat, contract = self._bid
            side = self.rules.table.teams.side(seat)
            result = "Made" if event.score.made else "Set"
            took = counted(event.score.taken[side], "point")
            helped = "" if self._partner is None else f", with {self.names[self._partner]},"
            yield f"{result}: {self.side(side)} bid {contract} and{helped} took {took}."
        if event.score.pool is not None:
            yield pool_sentence(event.score, self.side)
        elif event.best_trump is None or event.best_trump_seat is None:
            yield "No trump was played."
        elif any(line.kind == "bonus" for line in event.score.lines):
            who = self.names[event.best_trump_seat]
            yield f"{who} played the best trump, the {self.card(event.best_trump)}."


def verdict_sentences(score: HandScore) -> Iterator[str]:
    if score.reason and score.winner is None:
        yield f"Play goes on: {score.reason.text}."
    elif score.reason:
        yield f"The winning side {score.reason.text}."


def is_a_spoil(score: HandScore) -> bool:
    return score.pool is not None and all(line.kind != "pool" for line in score.lines)


def pool_sentence(score: HandScore, side: Callable[[int], str]) -> str:
    for line in score.lines:
        if line.kind == "pool":
            return f"{side(line.side)} took the pool of {line.points}."
    return f"The hand was spoilt, so {score.pool} stays in the pool."


def series_sentence(wins: Sequence[int], rules: Rules, side: Callable[[int], str]) -> str:
    each = "; ".join(f"{side(whose)} {won}" for whose, won in enumerate(wins))
    if (winner := rules.ending.series_winner(wins)) is not None:
        return f"{side(winner)} won the series. Matches won: {each}."
    return f"Matches won, first to {rules.ending.first_to}: {each}."


def account(score: HandScore, side: int, rules: Rules) -> str:
    """Every point of a side's change in score: `began on 10, +15 for 3 tricks, now 25`."""
    lines = [line for line in score.lines if line.side == side]
    parts = [f"began on {score.scores[side] - sum(line.points for line in lines)}"]
    parts += [f"{line.points:+} for {line_words(line, score, rules)}" for line in lines]
    return ", ".join([*parts, f"now {score.scores[side]}"])


def sets_so_far(score: HandScore, rules: Rules, side: Callable[[int], str]) -> Iterator[str]:
    """After a set, where a house rule counts them and the match goes on."""
    if score.made is False and score.winner is None and rules.house.counts_sets:
        counts = (f"{side(each)} {sets}" for each, sets in enumerate(score.sets) if sets)
        yield f"Sets so far: {'; '.join(counts)}."


def line_words(line: ScoreLine, score: HandScore, rules: Rules) -> str:
    """What a line of the score sheet is for."""
    taken = score.taken[line.side]
    match line.kind:
        case "tricks":
            return counted(line.points // rules.scoring.trick, "trick")
        case "bonus":
            return "the best trump"
        case "partner":
            return "the other partner's points"
        case "stake":
            return "the stake"
        case "pool":
            return "the pool"
        case "jink":
            return "the jink"
        case "contract" if score.made:
            return f"a bid that pays {taken + line.points}"
        case "contract" if taken:
            return f"being set ({taken} forfeited, and a penalty of {-line.points - taken})"
        case "contract":
            return "being set"
        case "house-rule":
            table, _, name = line.setting.partition(".")
            return f'the house rule "{rules.model.name_of(table, name)}"'
        case _:
            return "Back to Zero"


class ScoreRow(NamedTuple):
    number: int
    before: Sequence[int]
    after: Sequence[int] | None  # None if the hand was not counted.
    bid: str

    def points(self) -> list[int]:
        return [now - was for now, was in zip(self.after or self.before, self.before, strict=True)]


class EarlierMatch(NamedTuple):
    number: int
    winner: int | None
    rows: list[ScoreRow]


def bid_note(bidder: str, contract: object, made: bool | None, partner: str | None = None) -> str:
    """`Ann 20 with Bea, set`. `partner` is empty if the bidder called a card and played alone."""
    company = "" if partner is None else f" with {partner}" if partner else " alone"
    return f"{bidder} {contract}{company}{'' if made else ', set'}"


def jink_note(score: HandScore, jinker: str) -> str:
    return f"{jinker} jinked{', and failed' if is_a_spoil(score) else ''}"
