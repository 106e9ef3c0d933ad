"""Practice questions, set at random and marked by the referee."""

import re
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from ..cards import COLOURS, SUIT_NAMES, SUITS, Card, Style, read_cards
from ..config.lookup.phrases import words_of
from ..engine.deal import Deal
from ..engine.notation import spelt_out
from ..english.narration import Narrator, account
from ..errors import UnreadableError
from ..rules.following import Following
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE, TRICKS
from ..words import capital, counted, fold, listed
from .first_hand import new_game, played_out

_Position = TypeVar("_Position")
_POSITIONS_TRIED = 200
_HANDS_TRIED = 16


class Drill(NamedTuple):
    """One question about a position, with its answer."""

    position: list[str]
    question: str
    read: Callable[[str], object]  # Raises UnreadableError for what is no answer at all.
    answer: object
    explanation: list[str]
    trump: str | None = None
    cards_are: str = ""  # What the cards to choose from are called.
    cards: Sequence[Card] = ()
    takes_several: bool = False

    def is_right(self, reply: str) -> bool:
        return self.read(reply) == self.answer


class Practice:
    """Drills in turn. One that is missed comes round again, after the others, until it is right."""

    def __init__(self, drills: Iterable[Drill]) -> None:
        self._waiting = deque(enumerate(drills, start=1))
        self._missed: set[int] = set()
        self.total = len(self._waiting)

    @property
    def right_first_time(self) -> int:
        """How many were never missed, once it is over."""
        return self.total - len(self._missed)

    @property
    def is_over(self) -> bool:
        return not self._waiting

    @property
    def drill(self) -> Drill:
        return self._waiting[0][1]

    @property
    def number(self) -> int:
        return self._waiting[0][0]

    @property
    def is_a_repeat(self) -> bool:
        return self.number in self._missed

    def mark(self, *, is_right: bool) -> None:
        if is_right:
            self._waiting.popleft()
        else:
            self._missed.add(self.number)
            self._waiting.rotate(-1)


def trick_drills(rules: Rules, rng: Random, style: Style, count: int) -> list[Drill]:
    def teaches(position: tuple[Following, list[Card]]) -> Hashable:
        order, cards = position[0].order, position[1]
        best = cards[order.winner(cards)]
        rivals = sum(order.suit_of[card] == order.suit_of[best] for card in cards)
        if rivals == 1:
            return "nothing to compare"
        return order.why_won(cards).setting, COLOURS.get(best.suit)

    positions = [_some_cards(rules, rng, rules.players) for _ in range(_POSITIONS_TRIED)]
    return [_trick(*each, style) for each in _varied(positions, teaches, count)]


def _trick(following: Following, cards: list[Card], style: Style) -> Drill:
    order = following.order
    best = cards[order.winner(cards)]
    explanation = [f"The {style.card(best)} takes it: {order.why_won(cards).text}."]
    rivals = order.sort([card for card in cards if order.suit_of[card] == order.suit_of[best]])
    if len(rivals) > 1:
        explanation.append(f"Highest first, they rank: {style.cards(rivals)}.")
    position = [f"{_trump(following)} The {style.card(cards[0])} is led."]
    question, read = "Which card takes the trick?", partial(_one_of, cards)
    return Drill(position, question, read, best, explanation, order.trump, "The trick", cards)


def play_drills(rules: Rules, rng: Random, style: Style, count: int) -> list[Drill]:
    def teaches(position: tuple[Following, list[Card]]) -> Hashable:
        following, (led, *hand) = position
        settings = frozenset(following.why(card, hand, [led]).setting for card in hand)
        is_free = len(following.legal(hand, [led])) == len(hand)
        return following.order.is_trump(led), is_free, settings

    positions = [_some_cards(rules, rng, HAND_SIZE) for _ in range(_POSITIONS_TRIED)]
    return [_play(*each, style) for each in _varied(positions, teaches, count)]


def _play(following: Following, cards: list[Card], style: Style) -> Drill:
    led, hand = cards[0], following.order.sort(cards[1:])
    legal = following.legal(hand, [led])
    alike: dict[tuple[bool, str], list[str]] = {}
    for card in sorted(hand, key=lambda card: card not in legal):
        why = following.why(card, hand, [led]).text
        alike.setdefault((card in legal, why), []).append(f"the {style.card(card)}")
    explanation = [
        f"You may{'' if may else ' not'} play {listed(named, 'or')}: {why}."
        for (may, why), named in alike.items()
    ]
    position = [f"{_trump(following)} The {style.card(led)} is led."]
    question, read = "Which cards may you play?", partial(_some_of, hand)
    trump = following.order.trump
    return Drill(position, question, read, set(legal), explanation, trump, "Your hand", hand, True)


def score_drills(
    rules: Rules, rng: Random, style: Style, count: int, names: Sequence[str]
) -> list[Drill]:
    """Questions on the scores of hands that bots have played, so that none is impossible."""

    def teaches(position: tuple[Deal, int]) -> Hashable:
        deal, side = position
        assert deal.score is not None
        kinds = frozenset(line.kind for line in deal.score.lines if line.side == side)
        return kinds, "contract" in kinds and deal.score.made

    played = [played_out(new_game(rules, rng.getrandbits(32))) for _ in range(_HANDS_TRIED)]
    # A side that scores nothing for taking nothing teaches nothing.
    positions = [
        (deal, rng.choice([line.side for line in deal.score.lines] or [0]))
        for deal in played
        if deal and deal.score
    ]
    narrator = Narrator(rules, names, style)
    return [_score(*each, narrator) for each in _varied(positions, teaches, count)]


def _score(deal: Deal, side: int, narrator: Narrator) -> Drill:
    assert deal.score is not None
    who = narrator.side(side)
    question = f"What is the score now for {who}? For below zero, use a minus, like -5."
    explanation = [f"{who}: {account(deal.score, side, deal.rules)}."]
    position = ["It is the first hand, so every score was 0.", " ".join(_facts(deal, narrator))]
    return Drill(position, question, _number, deal.score.scores[side], explanation, deal.trump)


def _facts(deal: Deal, narrator: Narrator) -> Iterator[str]:
    hand, side, rules = deal.as_played(), narrator.side, deal.rules
    if rules.pool:
        yield f"{narrator.names[deal.dealer]} dealt."
    if hand.bidder is not None:
        yield f"{side(hand.bidder)} bid {hand.contract}."
    if rules.partner:
        alone = hand.partner is None
        yield "There was no partner." if alone else f"The partner: {side(hand.partner or 0)}."
    for taker in sorted(set(hand.trick_winners)):
        yield f"{side(taker)} took {counted(hand.trick_winners.count(taker), 'trick')}."
    if hand.jinked and hand.trick_winners:
        yield f"{side(hand.trick_winners[0])} jinked."
    if len(hand.trick_winners) < TRICKS:
        yield "That ended the hand."
    for barred in hand.cannot_win:
        yield f"{side(barred)} held the ace of trumps, and did not rob."
    if hand.best_trump is None or hand.best_trump_side is None or hand.trump is None:
        yield "No trump was played."
    else:
        best = f"the best trump, the {narrator.card(hand.best_trump)}"
        yield f"{side(hand.best_trump_side)} played {best}, with {SUIT_NAMES[hand.trump]} as trump."


def _some_cards(rules: Rules, rng: Random, count: int) -> tuple[Following, list[Card]]:
    """A trump and some cards, from a few suits only, so that the cards have to be compared."""
    following = rules.following(rng.choice(SUITS))
    order = following.order
    suits = [cards for cards in (order.trumps, *order.off_suits.values()) if cards]
    pool = [card for cards in rng.sample(suits, rng.randint(2, 3)) for card in cards]
    return following, rng.sample(pool if len(pool) >= count else rules.deck, count)


def _varied(
    positions: Sequence[_Position], teaches: Callable[[_Position], Hashable], count: int
) -> list[_Position]:
    """Pick `count` positions: one for each thing that they teach, before a second for any."""
    points = [*map(teaches, positions)]
    repeats = [points[:place].count(point) for place, point in enumerate(points)]
    places = sorted(range(len(positions)), key=repeats.__getitem__)
    return [positions[place] for place in places[:count]]


def _trump(following: Following) -> str:
    return f"{capital(SUIT_NAMES[following.order.trump])} are trump."


def _some_of(cards: Sequence[Card], reply: str) -> set[Card]:
    if fold(reply) in ("all", "any", "all-of-them"):
        return set(cards)
    if re.fullmatch(r"[0-9, ]*", reply):
        raise UnreadableError("name a card, like 5h, or give its number with a #, like #2")
    named = read_cards(spelt_out(reply, cards))
    if not named or not set(named) <= set(cards):
        raise UnreadableError("choose from the cards shown")
    return set(named)


def _one_of(cards: Sequence[Card], reply: str) -> Card:
    card, *others = _some_of(cards, reply)
    if others:
        raise UnreadableError("name just one card")
    return card


def _number(reply: str) -> int:
    words = words_of(reply)
    numbers = [word for word in words if word.isascii() and word.isdecimal()]
    if len(numbers) != 1:
        raise UnreadableError("give one number, like 15 or -20")
    return -int(numbers[0]) if "minus" in words else int(numbers[0])
