"""How two rulesets differ: topic by topic, and in positions that they rule on differently."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from random import Random
from typing import Any, NamedTuple

from ..cards import JOKER, RANKS, SUIT_NAMES, SUITS, Card, in_symbols
from ..errors import FortyFivesError
from ..rules.ruleset import Rules
from ..rules.settling import HandScore
from ..terms import FAR, TRICKS, spans
from ..words import counted, listed
from .rulebook import sections, topics_of


class Difference(NamedTuple):
    """A topic or a position, and what each ruleset says of it."""

    subject: str
    first: str
    second: str


def differences(first: Rules, second: Rules) -> list[Difference]:
    ours, theirs = topics_of(sections(first)), topics_of(sections(second))
    found = [
        Difference(
            label,
            ours.get(label) or _absent(first, label),
            theirs.get(label) or _absent(second, label),
        )
        for label in ours | theirs
        if ours.get(label) != theirs.get(label)
    ]
    orders = [[rule.name for rule in rules.house.rules] for rules in (first, second)]
    if orders[0] != orders[1] and set(orders[0]) == set(orders[1]):
        found.append(Difference("Order of house rules", listed(orders[0]), listed(orders[1])))
    return found


def _absent(rules: Rules, label: str) -> str:
    if not label.startswith("Bid of "):
        return "No such rule."
    bids = [f"Bid of {contract}" for contract in rules.bidding.playable] if rules.bidding else []
    return "The usual terms." if label in bids else "No such bid."


def positions(first: Rules, second: Rules) -> list[Difference]:
    """The first position of each kind on which the two disagree."""
    searches = (
        _tricks(first, second),
        _joker(first, second),
        _unrobbed_ace(first, second),
        _plays(first, second, trump_led=True),
        _plays(first, second, trump_led=False),
        _bids(first, second),
        _stuck_dealer(first, second),
        _called_partner(first, second),
        _pool(first, second),
        _scores(first, second),
    )
    found = (next((d for d in search if d.first != d.second), None) for search in searches)
    return [difference for difference in found if difference]


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(in_symbols, cards))


def _tricks(first: Rules, second: Rules) -> Iterator[Difference]:
    deck = [card for card in first.deck if card in second.deck]
    for trump, pair in product(SUITS, permutations(deck, 2)):
        winners = [rules.following(trump).order.winner(pair) for rules in (first, second)]
        if winners[0] != winners[1]:
            led, played = map(in_symbols, pair)
            subject = (
                f"With {SUIT_NAMES[trump]} trump, the {led} is led and the {played} played on it."
            )
            yield Difference(subject, *(f"The {in_symbols(pair[at])} wins." for at in winners))


def _joker(first: Rules, second: Rules) -> Iterator[Difference]:
    if (JOKER in first.deck) != (JOKER in second.deck):
        trumps = (first if JOKER in first.deck else second).trumps(SUITS[0])
        led = in_symbols(trumps[-1])
        subject = f"With {SUIT_NAMES[SUITS[0]]} trump, the {led} is led and the joker played on it."
        says = [
            "The joker wins." if JOKER in r.deck else "There is no joker." for r in (first, second)
        ]
        yield Difference(subject, *says)


def _unrobbed_ace(first: Rules, second: Rules) -> Iterator[Difference]:
    trump = SUITS[0]
    says = []
    for rules in (first, second):
        if rules.robbing is None or rules.robbing.holder != "may":
            return
        pair = (Card(RANKS[1] + trump), rules.robbing.ace(trump))
        demoted = pair[1] if rules.robbing.penalty == "lowest-trump" else None
        winner = pair[rules.trick_winner(pair, trump, demoted=demoted)]
        barred = " Your side cannot go out on this hand." * (rules.robbing.penalty == "cannot-win")
        says.append(f"The {in_symbols(winner)} wins.{barred}")
    led, ace = map(in_symbols, pair)
    subject = f"With {SUIT_NAMES[trump]} trump, you do not rob, and play your {ace} on the {led}."
    yield Difference(subject, *says)


def _plays(first: Rules, second: Rules, trump_led: bool) -> Iterator[Difference]:
    deck = [card for card in first.deck if card in second.deck]
    for trump, led in product(SUITS, reversed(deck)):
        tables = [rules.following(trump) for rules in (first, second)]
        duties = [(table.obliging[led], table.allowed[led]) for table in tables]
        if tables[0].order.is_trump(led) != trump_led or duties[0] == duties[1]:
            continue
        for hand in combinations([card for card in deck if card is not led], 2):
            legal = [tuple(table.legal(hand, led)) for table in tables]
            if legal[0] != legal[1]:
                subject = (
                    f"With {SUIT_NAMES[trump]} trump, the {in_symbols(led)} is led "
                    f"and you hold {_cards(hand)}."
                )
                says = [
                    "You may play either."
                    if len(cards) > 1
                    else f"You must play the {_cards(cards)}."
                    for cards in legal
                ]
                yield Difference(subject, *says)


def _telling_numbers(rulesets: Sequence[Rules], facts: Sequence[str]) -> list[int]:
    """The edges of every range that a house rule gives for these facts."""
    conditions = [rule.when.plain() for rules in rulesets for rule in rules.house.rules]
    wanted = [when[fact] for when in conditions for fact in facts if fact in when]
    return [edge for each in wanted for run in spans(each) for edge in run if abs(edge) < FAR]


def _situations(first: Rules, second: Rules, rng: Random) -> Iterator[tuple[list[int], int, int]]:
    """Two sides' scores, a hand number and a count of sets, near where some rule bites."""
    both = (first, second)
    marks = _telling_numbers(both, ("score", "rival_score", "new_score"))
    for rules in both:
        marks += filter(None, (rules.ending.target, rules.scoring.back_to_zero))
        marks += [rule.then.cap for rule in rules.house.rules if rule.then.cap is not None]
    hands = [r.ending.hands for r in both if r.ending.hands] + _telling_numbers(
        both, ["hand_number"]
    )
    sets = [0, *(n - less for n in _telling_numbers(both, ["sets"]) for less in (0, 1))]
    step = first.scoring.trick or 1
    lowest = -FAR if first.bidding or first.pool or first.house.rules else 0
    limit = min((rules.ending.target or FAR for rules in both), default=FAR)
    for attempt in range(4000):
        scores = [rng.choice([0, *marks]) // step * step + step * rng.randint(-6, 3) for _ in "AB"]
        if attempt < 200:
            yield [0, 0], 1, 0
        elif lowest <= min(scores) and (max(scores) < limit or attempt > 3000):
            yield scores, max(1, rng.choice([2, *hands])), max(0, rng.choice(sets))


def _padded(numbers: list[int], rules: Rules) -> list[int]:
    return numbers + [0] * (rules.sides - len(numbers))


def _bids(first: Rules, second: Rules) -> Iterator[Difference]:
    if not (first.bidding and second.bidding):
        return
    shared = _shared_bids(first, second)
    rng = Random(0)
    for scores, hand, _ in _situations(first, second, rng):
        high = rng.choice([None, *shared])
        says = [
            f"You may bid {listed(bids, 'or')}." if bids else "You cannot bid."
            for rules in (first, second)
            for bids in [rules.legal_bids(high, scores=_padded(scores, rules), hand_number=hand)]
        ]
        standing = f"the bid stands at {high}" if high else "nobody has bid"
        subject = f"In hand {hand} you are on {scores[0]} against {scores[1]}, and {standing}."
        yield Difference(subject, *says)


def _stuck_dealer(first: Rules, second: Rules) -> Iterator[Difference]:
    def says(rules: Rules) -> str:
        auction = rules.auction(rules.standing())
        while len(auction.waiting) > 1:
            auction = auction.passes()
        bids = auction.looks().open_bids() if auction.waiting and auction.looks().waiting else ()
        if not bids or not auction.is_stuck():
            return "The dealer may pass too."
        return f"The dealer must bid {listed(bids, 'or')}."

    if (
        first.bidding
        and second.bidding
        and any(r.bidding and r.bidding.stuck_bid for r in (first, second))
    ):
        yield Difference("Everyone else has passed.", says(first), says(second))


def _called_partner(first: Rules, second: Rules) -> Iterator[Difference]:
    if first.partner and second.partner and (bids := _shared_bids(first, second)):
        subject = f"A bids {bids[0]} and takes three tricks. B, the called partner, takes two."
        question: dict[str, Any] = {"trick_winners": [0, 0, 0, 1, 1], "bidder": 0, "bid": bids[0]}
        hands = [rules.score_hand(**question, partner=1) for rules in (first, second)]
        yield Difference(subject, *map(_said, hands))


def _pool(first: Rules, second: Rules) -> Iterator[Difference]:
    if first.pool and second.pool:
        subject = "In the first hand, A deals, and plays on to take all five tricks if allowed."
        hands = [rules.score_hand(trick_winners=[0] * TRICKS) for rules in (first, second)]
        yield Difference(subject, *map(_said, hands))


def _shared_bids(first: Rules, second: Rules) -> list[str]:
    ours, theirs = (
        [c.name for c in r.bidding.contracts] if r.bidding else [] for r in (first, second)
    )
    return [bid for bid in ours if bid in theirs]


def _scores(first: Rules, second: Rules) -> Iterator[Difference]:
    rng = Random(0)
    bids = _shared_bids(first, second) or [
        contract.name for r in (first, second) if r.bidding for contract in r.bidding.contracts
    ]
    for scores, hand, sets in _situations(first, second, rng):
        luck = rng.random()
        winners = [int(rng.random() > luck) for _ in range(TRICKS)]
        best_side, best = rng.choice(winners), rng.choice(first.trumps(SUITS[0])[:6])
        bid = rng.choice(bids) if bids else None
        question: dict[str, Any] = {"trick_winners": winners, "best_trump_side": best_side}
        question |= {"best_trump": best, "trump": SUITS[0], "hand_number": hand}
        try:
            says = [
                _said(
                    rules.score_hand(
                        scores=_padded(scores, rules),
                        sets=_padded([sets], rules),
                        **question,
                        bidder=0 if rules.bidding else None,
                        bid=bid if rules.bidding else None,
                    )
                )
                for rules in (first, second)
            ]
        except FortyFivesError:
            continue  # The position cannot arise in one of the games.
        subject = f"In hand {hand}, side A is on {scores[0]} and side B on {scores[1]}."
        subject += f" A has been set {counted(sets, 'time')}." if sets else ""
        subject += f" A bids {bid}." if bid else ""
        subject += (
            f" The tricks go to {', '.join('AB'[side] for side in winners)}, and "
            f"{'AB'[best_side]} plays the best trump, the {in_symbols(best)} (spades are trump)."
        )
        yield Difference(subject, *says)


def _said(hand: HandScore) -> str:
    text = f"A goes to {hand.scores[0]} and B to {hand.scores[1]}."
    if hand.winner is None:
        return f"{text} Play goes on."
    return f"{text} {'AB'[hand.winner] if hand.winner < 2 else 'Another side'} wins the match."
