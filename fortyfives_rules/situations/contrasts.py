"""Finding situations that two games rule on differently. Each can arise in both."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice, permutations, product, zip_longest
from typing import Any, NamedTuple

from ..cards import JOKER, RANKS, SUITS, Card
from ..errors import FortyFivesError
from ..rules.positions import Standing
from ..rules.possible_hands import NOBODY
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..terms import TRICKS, Stage
from .kinds import HOLD, KINDS, PASS, Answer, Bids, Legal, Score, Situation, Trick
from .side_by_side import trials

_MOST_AUCTIONS = 300  # From one opening.
_QUICK_HANDS = 800
# What an example can do without, if its answers stay the same. The first are the least missed.
_DETAILS: list[dict[str, Any]] = [
    {"hand_number": 1},
    {"sets": None},
    {"dealer": None},
    {"best_trump_trick": None},
    {"best_trump": None, "trump": None},
    {"best_trump_side": None},
]
_AUCTION_DETAILS: list[dict[str, Any]] = [{"hand_number": 1}, {"scores": None, "dealer": None}]


class Contrast(NamedTuple):
    """One situation as each game has it. They differ if, say, only one game has an auction."""

    first: Situation
    second: Situation


def contrasts(
    first: Rules, second: Rules, *, quick: bool = False, final_scores: bool = True
) -> Iterator[Contrast]:
    """The first contrast of each kind. A `quick` search may miss one that lies deep in a match.

    Without `final_scores`, two matches that the same side has won count as alike.
    """
    hands = _QUICK_HANDS if quick else None
    searches: list[tuple[type[Situation], Callable[[], Iterator[Contrast]]]] = [
        (Trick, lambda: _tricks(first, second)),
        (Trick, lambda: _joker(first, second)),
        (Trick, lambda: _unrobbed_ace(first, second)),
        (Legal, lambda: _plays(first, second, trump_led=True)),
        (Legal, lambda: _plays(first, second, trump_led=False)),
        (Legal, lambda: _called_card(first, second)),
        (Bids, lambda: _auctions(first, second, hands)),
        (Score, lambda: _scores(first, second, hands, final_scores)),
    ]
    for kind, search in searches:
        if bearing_on(kind, first) != bearing_on(kind, second):
            yield from islice(search(), 1)


def bearing_on(kind: type[Situation], rules: Rules) -> str:
    """The settings that bear on this kind of situation. Games with the same give one answer."""
    return _bearings(rules)[kind]


@lru_cache(maxsize=1024)
def _bearings(rules: Rules) -> dict[type[Situation], str]:
    settings = rules.settings

    def part(key: str) -> object:
        table, _, name = key.partition(".")
        return settings.get(table, {}).get(name) if name else settings.get(table)

    return {kind: json.dumps([*map(part, kind.depends_on)]) for kind in KINDS.values()}


def outcome(situation: Situation, rules: Rules) -> Answer | None:
    """What happens in a situation. None if it cannot arise, or more would have to be said."""
    with suppress(FortyFivesError):
        return situation.outcome(situation.answer(rules))
    return None


def _in_both(situation: Situation) -> Contrast:
    return Contrast(situation, situation)


def _tricks(first: Rules, second: Rules) -> Iterator[Contrast]:
    deck = [card for card in first.deck if card in second.deck]
    for trump in SUITS:
        ours, theirs = first.following(trump).order, second.following(trump).order
        if (ours.trumps, ours.off_suits) != (theirs.trumps, theirs.off_suits):
            for pair in permutations(deck, 2):
                if ours.winner(pair) != theirs.winner(pair):
                    yield _in_both(Trick(pair, trump))


def _joker(first: Rules, second: Rules) -> Iterator[Contrast]:
    if (JOKER in first.deck) != (JOKER in second.deck):
        trumps = (first if JOKER in first.deck else second).trumps(SUITS[0])
        yield _in_both(Trick((trumps[-1], JOKER), SUITS[0]))


def _unrobbed_ace(first: Rules, second: Rules) -> Iterator[Contrast]:
    trump, tricks = SUITS[0], []
    for robbing in (first.robbing, second.robbing):
        if robbing is None or robbing.holder != "may":
            return
        cards = Card(RANKS[1] + trump), robbing.ace(trump)
        tricks.append(Trick(cards, trump, robbing.demoted_by_declining(trump)))
    if tricks[0] != tricks[1] and outcome(tricks[0], first) != outcome(tricks[1], second):
        yield Contrast(*tricks)


def _plays(first: Rules, second: Rules, trump_led: bool) -> Iterator[Contrast]:
    deck = [card for card in first.deck if card in second.deck]
    for trump, led in product(SUITS, reversed(deck)):
        ours, theirs = first.following(trump), second.following(trump)
        if ours.order.is_trump(led) != trump_led or ours.duties[led] == theirs.duties[led]:
            continue
        # A duty may change with a higher trump, if there is a player between to play one.
        best = [card for card in ours.order.trumps[:1] if card in deck and card is not led]
        is_room = min(first.players, second.players) > 2
        for played in [(), tuple(best)] if trump_led and is_room else [()]:
            trick = (led, *played)
            for hand in combinations([card for card in deck if card not in trick], 2):
                if [*ours.legal(hand, trick)] != [*theirs.legal(hand, trick)]:
                    yield _in_both(Legal(hand, trump, led, played=played))


def _called_card(first: Rules, second: Rules) -> Iterator[Contrast]:
    cards = [*map(Card, ("JS", "4C", "9C", "7D", "3D"))]
    for trick in range(1, TRICKS) if first.partner and second.partner else ():
        spot = Legal(tuple(cards[: TRICKS + 1 - trick]), "S", Card("KC"), None, cards[0], trick)
        if outcome(spot, first) != outcome(spot, second):
            yield _in_both(spot)


def _auctions(first: Rules, second: Rules, hands: int | None) -> Iterator[Contrast]:
    if not (first.bidding and second.bidding and first.players == second.players):
        return
    games, seen = (first, second), set()
    if first.settings["auction"] != second.settings["auction"]:
        yield from _courses(first, second, _in_both(Bids()))
    may_differ = any(rules.house.act_at(Stage.BIDDING) for rules in games)
    for trial in islice(trials(games), hands) if may_differ else ():
        standings = trial.position.standings
        ours, theirs = (
            tuple((it.lowest, it.highest) for it in rules.auction(standing).limits)
            for rules, standing in zip(games, standings, strict=True)
        )
        point = ours, theirs, standings[0].dealer
        if ours != theirs and point not in seen:
            seen.add(point)
            yield from _courses(first, second, Contrast(*map(_opening, games, standings)))


def _opening(rules: Rules, standing: Standing) -> Bids:
    dealer = rules.table.teams.side(standing.dealer)
    return Bids((), standing.scores, None, standing.hand_number, dealer)


def _courses(first: Rules, second: Rules, opening: Contrast) -> Iterator[Contrast]:
    """The shortest auction on which they differ. Only the lowest and highest bids are tried."""
    waiting, seen = [opening], set()
    for spots in islice(waiting, _MOST_AUCTIONS):
        ours, theirs = spots
        assert isinstance(ours, Bids) and isinstance(theirs, Bids)
        point = ours.auctions(first)[-1], theirs.auctions(second)[-1]
        if point in seen:
            continue
        seen.add(point)
        answers = ours.answer(first), theirs.answer(second)
        if any(answers[0][field] != answers[1][field] for field in ("seat", "legal")):
            yield _plainest(spots, first, second, _AUCTION_DETAILS)
            return
        words = [call for call in answers[0]["legal"] if call in (PASS, HOLD)]
        bids = [call for call in answers[0]["legal"] if call not in words]
        for call in dict.fromkeys([*words, *bids[:1], *bids[-1:]]):
            waiting.append(Contrast(*(replace(it, bids=(*it.bids, call)) for it in (ours, theirs))))


def _scores(first: Rules, second: Rules, hands: int | None, final: bool) -> Iterator[Contrast]:
    games = first, second
    for trial in islice(trials(games), hands):
        scores = [each.score for each in trial.settlements]
        figures = zip_longest(*(score.scores for score in scores), fillvalue=0)
        is_moot = scores[0].winner is not None and not final
        ends_alike = len({(score.winner, score.counts_as) for score in scores}) == 1
        if ends_alike and (is_moot or all(a == b for a, b in figures)):
            continue
        longest = max((hand.trick_winners for hand in trial.hands), key=len)
        whole = [it._replace(trick_winners=longest) for it in trial.hands]
        spots = Contrast(*map(_as_asked, games, trial.position.standings, whole))
        # A report leaves some things unsaid, such as a jink, so it is checked to be this hand.
        found = [*map(outcome, spots, games)]
        if all(
            it and it["scores"] == [*score.scores] for it, score in zip(found, scores, strict=True)
        ):
            yield _in_counts(_plainest(spots, first, second, _DETAILS), first, second)


def _as_asked(rules: Rules, standing: Standing, hand: PlayedHand) -> Score:
    return Score(
        scores=standing.scores,
        sets=standing.sets,
        hand_number=standing.hand_number,
        dealer=rules.table.teams.side(standing.dealer),
        bidder=hand.bidder,
        bid=hand.contract.name if hand.contract else None,
        partner=NOBODY if rules.partner and hand.partner is None else hand.partner,
        trick_winners=hand.trick_winners,
        best_trump_side=hand.best_trump_side,
        best_trump=str(hand.best_trump) if hand.best_trump else None,
        trump=hand.trump,
        best_trump_trick=None if hand.best_trump_trick is None else hand.best_trump_trick + 1,
    )


def _plainest(
    spots: Contrast, first: Rules, second: Rules, details: list[dict[str, Any]]
) -> Contrast:
    for detail in details:
        plainer = Contrast(*(replace(it, **detail) for it in spots))
        spots = _if_the_same(spots, plainer, first, second)
    return spots


def _in_counts(spots: Contrast, first: Rules, second: Rules) -> Contrast:
    """With how many tricks each side took, unless their order matters."""

    def counted(spot: Situation, rules: Rules) -> Score:
        assert isinstance(spot, Score)
        tricks = tuple(map(spot.trick_winners.count, range(rules.sides)))
        return replace(spot, tricks=tricks, trick_winners=())

    return _if_the_same(spots, Contrast(*map(counted, spots, (first, second))), first, second)


def _if_the_same(spots: Contrast, plainer: Contrast, *games: Rules) -> Contrast:
    return plainer if [*map(outcome, plainer, games)] == [*map(outcome, spots, games)] else spots
