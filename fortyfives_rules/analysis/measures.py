"""What is counted in one finished match."""

from collections import Counter
from typing import NamedTuple

from ..engine.deal import Deal
from ..engine.events import Called, HouseRuleFired
from ..engine.game import Game, deals
from ..terms import Stage
from .estimates import Count

Measure = tuple[str, ...]  # Such as ("comebacks",) or ("bids", "20", "made").
MEANS = {("hands_per_match",), ("reneges_per_hand",)}  # The other measures are shares.


class Measured(NamedTuple):
    hands: int | None  # None when the match was unfinished.
    counts: dict[Measure, Count]


def measure(game: Game) -> Measured:
    rules, all_deals = game.rules, deals(game)
    hands = [deal for deal in all_deals if deal.score]
    winner = game.outcome.winner if game.outcome else None
    finished = int(winner is not None)
    counts: dict[Measure, Count] = {
        ("hands_per_match",): (len(hands) * finished, finished),
        ("first_dealer_wins",): (
            int(winner == rules.table.teams.side(all_deals[0].dealer)),
            finished,
        ),
        ("comebacks",): (int(winner is not None and _came_back(hands, winner)), finished),
        ("reneges_per_hand",): (sum(map(reneges, hands)), len(hands)),
    }
    may_all_pass = rules.bidding and rules.bidding.all_pass == "redeal"
    if may_all_pass or rules.house.act_at(Stage.BIDDING) or rules.table.throw_in:
        counts["redeals",] = len(all_deals) - len(hands), len(all_deals)
    if rules.bidding:
        stuck = sum(type(e) is Called and e.stuck for deal in hands for e in deal.events)
        if rules.bidding.all_pass == "dealer-bids":
            counts["stuck_dealers",] = stuck, len(hands)
        for contract in rules.bidding.playable:
            made = [bool(d.score and d.score.made) for d in hands if d.contract == contract]
            counts["bids", contract.name, "taken"] = len(made), len(hands)
            counts["bids", contract.name, "made"] = sum(made), len(made)
    if rules.partner:
        counts["bidder_alone",] = sum(not deal.teams.pair for deal in hands), len(hands)
    if rules.pool:
        spoilt = [bool(deal.score and deal.score.pool) for deal in hands]
        counts["spoilt",] = sum(spoilt), len(hands)
        if rules.pool.jink:
            jinks = [not it for deal, it in zip(hands, spoilt, strict=True) if deal.jinked]
            counts["jinks", "taken"] = len(jinks), len(hands)
            counts["jinks", "made"] = sum(jinks), len(jinks)
    if rules.scoring.back_to_zero is not None:
        sheets = [deal.score.lines for deal in hands if deal.score]
        resets = sum(any(line.kind == "back-to-zero" for line in lines) for lines in sheets)
        counts["back_to_zero",] = resets, len(hands)
    fired = Counter(
        rule
        for deal in all_deals
        for rule in {event.rule for event in deal.events if type(event) is HouseRuleFired}
    )
    for rule in rules.house.rules:
        counts["house_rules", rule.name] = fired[rule.name], len(all_deals)
    return Measured(len(hands) if finished else None, counts)


def _came_back(hands: list[Deal], winner: int) -> bool:
    """Whether the winner was behind when half the match's hands had been played."""
    scores = hands[len(hands) // 2].standing.scores
    return scores[winner] < max(scores)


def reneges(deal: Deal) -> int:
    """How often a player kept back a trump on a trump lead."""
    assert deal.trump is not None
    is_trump = deal.rules.following(deal.trump).order.is_trump
    holds_trump = [any(map(is_trump, hand)) for hand in deal.hands]
    count = 0
    for trick in reversed(deal.tricks):
        for seat, card in zip(
            deal.rules.table.starting_with[trick.leader], trick.cards, strict=True
        ):
            if is_trump(card):
                holds_trump[seat] = True
            elif is_trump(trick.cards[0]) and holds_trump[seat] and card is not deal.called:
                count += 1
    return count
