from ..deal import Deal
from ..events import HandScored, HouseRuleFired


def score(deal: Deal) -> None:
    hand = deal.as_played()
    deal.next_standing, deal.score = deal.rules.settling.settle(deal.standing, hand)
    for firing in deal.score.firings:
        deal.events.append(HouseRuleFired(*firing))
    best = hand.best_trump
    deal.events.append(HandScored(deal.score, best, deal.takers[best] if best else None))
