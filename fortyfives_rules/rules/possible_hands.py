"""What somebody has said of a hand, and every hand that fits it, scored.

Hands that cannot score differently count as one.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations_with_replacement, permutations
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..cards import SUITS, Card, mentioned
from ..terms import TRICKS, Stage
from .bidding import Contract
from .house import names_of
from .positions import Standing
from .scoring import PlayedHand
from .settling import Settlement

if TYPE_CHECKING:
    from .ruleset import Rules


NOBODY = -1  # For the best trump, no trump was played; for the partner, the bidder was alone.

Topic = Literal["partner", "took", "best-trump-side", "best-trump", "trump", "order", "trick"]


class Reported(NamedTuple):
    """What somebody has said of a hand, by side. None, or nothing, is what they have not said."""

    bidder: int | None = None
    contract: Contract | None = None
    made: bool | None = None
    points: Mapping[int, int] = MappingProxyType({})
    tricks: Mapping[int, int] = MappingProxyType({})
    order: tuple[int, ...] = ()
    partner: int | None = None
    best_trump_side: int | None = None
    best_trump: str | None = None  # A card, or a bare rank of the trump suit.
    trump: str | None = None
    best_trump_trick: int | None = None  # From 0.
    cannot_win: tuple[int, ...] = ()
    jinked: bool = False
    spoilt: bool = False
    penalties: tuple[tuple[int, str], ...] = ()  # Each a side, and the name of a custom.


class MissingFact(NamedTuple):
    """What else must be known, because the result depends on it."""

    topic: Topic
    side: int = NOBODY  # Whose points or tricks.

    @property
    def words(self) -> str:
        return _MISSING[self.topic][0]

    @property
    def argument(self) -> str:
        """Of `score_hand`."""
        return _MISSING[self.topic][1]


_MISSING = {
    "partner": ("who held the called card", "partner"),
    "took": ("what each side took", "tricks"),
    "best-trump-side": ("who had the best trump", "best_trump_side"),
    "best-trump": ("which card was the best trump", "best_trump"),
    "trump": ("the trump suit", "trump"),
    "order": ("the order of the tricks", "trick_winners"),
    "trick": ("which trick the best trump took", "best_trump_trick"),
}


class Possible(NamedTuple):
    hand: PlayedHand
    points: tuple[int, ...]  # Each side's own, for tricks and the bonus.
    settlement: Settlement


def bonuses(rules: "Rules") -> set[int]:
    """All that the best trump can add to a side's points, nothing included."""
    by_rule = (rule.then.best_trump_bonus or 0 for rule in rules.house.rules)
    return {0, rules.scoring.bonus, *by_rule}


class PossibleHands:
    def __init__(self, rules: "Rules", standing: Standing, said: Reported) -> None:
        self._rules, self._standing, self._said = rules, standing, said
        self._scoring, self._settling = rules.scoring, rules.settling
        self._cards, self._bonuses = self._best_trumps(), bonuses(rules)
        self._bonus_counts = bool(
            rules.scoring.bonus or rules.house.act_at(Stage.BONUS) or self._cards != [(None, None)]
        )

    def among(self, sides: list[int]) -> Iterator[Possible]:
        """Those in which only these sides took tricks."""
        return self._with_tricks(self._shares(sides))

    def a_few(self) -> Iterator[Possible]:
        """Enough to give each side every number of tricks that fits, however the bid went.

        Of the sides of which nothing was said, only two neighbours at a time take any.
        """
        said, sides = self._said, range(self._rules.sides)
        named = {said.bidder, said.partner, said.best_trump_side, *said.points, *said.tricks}
        rest = [side for side in sides if side not in named]
        pairs = [named | {side, rest[place - 1]} for place, side in enumerate(rest)] or [named]
        shares = (self._shares([side for side in sides if side in pair]) for pair in pairs)
        return self._with_tricks(dict.fromkeys(chain.from_iterable(shares)))

    def _with_tricks(self, shares: Iterable[tuple[int, ...]]) -> Iterator[Possible]:
        for winners in shares:
            for hand in self._hands(winners):
                if self._may_add_up(hand):
                    yield from self._in_each_order(hand)

    def _may_add_up(self, hand: PlayedHand) -> bool:
        """A quick look at the points, which spares scoring most hands that do not fit."""
        said, sides = self._said.points, range(self._rules.sides)
        for bonus in self._bonuses:
            own = [
                hand.trick_winners.count(side) * self._scoring.trick
                + (bonus if side == hand.best_trump_side else 0)
                for side in sides
            ]
            if self._agrees(hand, said, own):
                return True
        return False

    def _shares(self, sides: list[int]) -> Iterator[tuple[int, ...]]:
        """Who took the tricks, in any one order."""
        said = self._said
        for played in range(TRICKS, 0 if self._settling.may_end_early else TRICKS - 1, -1):
            if said.order:
                if len(said.order) == played:
                    yield said.order
                continue
            for winners in combinations_with_replacement(sides, played):
                if all(winners.count(side) <= most for side, most in said.tricks.items()) and all(
                    winners.count(side) * self._scoring.trick <= most
                    for side, most in said.points.items()
                ):
                    yield winners

    def _hands(self, winners: tuple[int, ...]) -> Iterator[PlayedHand]:
        said = self._said
        bare = PlayedHand(
            winners,
            bidder=said.bidder,
            contract=said.contract,
            cannot_win=said.cannot_win,
            penalties=said.penalties,
        )
        for partner in self._partners():
            hand = bare._replace(partner=partner)
            if not self._agrees(hand, said.tricks, [*map(winners.count, range(self._rules.sides))]):
                continue
            if said.best_trump_side == NOBODY or not self._bonus_counts:
                yield hand
                continue
            for side in sorted(set(winners)):
                if said.best_trump_side in (None, side):
                    for card, trump in self._cards:
                        yield hand._replace(
                            best_trump_side=side,
                            best_trump=card,
                            trump=trump,
                            best_is_top=bool(trump and card is self._rules.trumps(trump)[0]),
                        )

    def _partners(self) -> list[int | None]:
        said = self._said
        if self._rules.partner is None or said.partner == NOBODY:
            return [None]
        others = [side for side in range(self._rules.sides) if side != said.bidder]
        return [None, *others] if said.partner is None else [said.partner]

    def _best_trumps(self) -> list[tuple[Card | None, str | None]]:
        """One card, with its trump suit, for each way that the rules tell such cards apart."""
        rules, said = self._rules, self._said
        lists = [rule.when.best_trump for rule in rules.house.rules if rule.when.best_trump]
        if not lists and not self._scoring.bonus_at_once:
            return [(None, None)]
        kinds: dict[tuple[bool, ...], tuple[Card | None, str | None]] = {}
        for trump in [said.trump] if said.trump else SUITS:
            trumps = rules.following(trump).order.trumps
            for card in trumps:
                if said.best_trump is None or card is mentioned(said.best_trump, trump):
                    listed = (not set(names_of(card, trump)).isdisjoint(each) for each in lists)
                    is_top = self._scoring.bonus_at_once and card is trumps[0]
                    kinds.setdefault((is_top, *listed), (card, trump))
        return [*kinds.values()]

    def _in_each_order(self, hand: PlayedHand) -> Iterator[Possible]:
        if not self._may_end_early(hand):
            found = next(filter(None, map(self._scored, self._orders(hand))), None)
            reason = found.settlement.score.reason if found else None
            if not (reason and reason.setting == "match.ties"):
                if found:
                    yield found
                return
        yield from filter(None, map(self._scored, self._orders(hand, every=True)))

    def _may_end_early(self, hand: PlayedHand) -> bool:
        winners = hand.trick_winners
        if not self._settling.may_end_early or len(winners) < TRICKS:
            return len(winners) < TRICKS
        soonest = hand._replace(best_trump_trick=0)
        return any(
            self._settling.hand_is_over(
                self._standing, soonest._replace(trick_winners=winners[:n] + winners[n + 1 :])
            )
            for n in range(TRICKS)
        )

    def _orders(self, hand: PlayedHand, *, every: bool = False) -> Iterator[PlayedHand]:
        said, orders = self._said, [hand.trick_winners]
        is_timed = hand.best_trump_side is not None and self._scoring.bonus_comes_with_its_trick(
            hand
        )
        if not said.order and (every or (said.best_trump_trick is not None and is_timed)):
            orders = sorted(set(permutations(hand.trick_winners)))
        for order in orders:
            if not is_timed:
                yield hand._replace(trick_winners=order)
                continue
            for trick, side in enumerate(order):
                if side == hand.best_trump_side and said.best_trump_trick in (None, trick):
                    yield hand._replace(trick_winners=order, best_trump_trick=trick)

    def _scored(self, hand: PlayedHand) -> Possible | None:
        said, standing, pool = self._said, self._standing, self._rules.pool
        winners, is_over = hand.trick_winners, self._settling.hand_is_over
        if pool:
            most = max(map(winners.count, winners))
            if said.jinked or said.order or most > pool.tricks_to_win:
                hand = hand._replace(jinked=pool.shows_a_jink(hand))
            if said.jinked and not hand.jinked:
                return None
            if said.spoilt and pool.result(hand).taker is not None:
                return None
        if len(winners) < TRICKS:
            ended_sooner = not said.order and is_over(standing, hand.after(len(winners) - 1))
            if ended_sooner or not is_over(standing, hand):
                return None
        settlement, points = self._settling.settle(standing, hand), [0] * self._rules.sides
        may_be_cut = self._settling.may_end_early
        for line in (self._scoring.tally(standing, hand) if may_be_cut else settlement.score).lines:
            if line.kind in ("tricks", "bonus"):
                points[line.side] += line.points
        fits = said.made in (None, settlement.score.made) and self._agrees(
            hand, said.points, points
        )
        return Possible(hand, tuple(points), settlement) if fits else None

    @staticmethod
    def _agrees(hand: PlayedHand, said: Mapping[int, int], own: list[int]) -> bool:
        """A bidder's figure takes in the partner's. If that is given too, it need not."""
        for side, figure in said.items():
            readings = [own[side]]
            if side == hand.bidder and hand.partner is not None:
                together = own[side] + own[hand.partner]
                readings = [together, own[side]] if hand.partner in said else [together]
            if figure not in readings:
                return False
        return True
