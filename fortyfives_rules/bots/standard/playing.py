"""Card play: weigh each card's chance of winning this trick against its use in a later one.

The weights are fitted to what the expert makes of the same choices.
"""

from collections.abc import Sequence

from ...cards import Card
from ...engine.actions import Jink, Stop
from ...engine.view import View, following, player_at
from ...rules.following import Following
from ...rules.ranking import Order
from ...rules.scoring import PlayedHand
from ..hand_strength import best_first
from ..match_chances import match_chances
from ..memory import Memory, shares
from .card_odds import CardOdds
from .leading import LeadFacts, best_lead

# The chance that a player who can beat the best card so far will choose to.
RIVAL_BEATS, PARTNER_BEATS = 0.8, 0.7
SURE_TRUMP = 0.98  # No card is worth more in hand than the trick that it can take now.
MANY_TRUMPS = 3  # To hold more makes no further difference.
MANY_RIVALS = 4


def best_card(view: View, cards: Sequence[Card]) -> Card:
    tables = following(view)
    plain = _plain_choice(view, tables.order, cards) if view.trick else None
    return plain or Trick(view, tables).best_card(cards)


def jink(view: View) -> Jink | Stop:
    """Jink only when sure: no card still out can beat any of this hand's."""
    order, memory = following(view).order, Memory(view, following(view))
    rivals = [
        seat for seat in range(view.rules.players) if not view.teams.together(seat, view.seat)
    ]
    out = [c for c in memory.unseen if any(c not in memory.lacks[seat] for seat in rivals)]
    beaten = any(order.winner((card, other)) for card in view.hand for other in out)
    return Stop() if beaten else Jink()


def _plain_choice(view: View, order: Order, cards: Sequence[Card]) -> Card | None:
    """The card to follow with, where there is nothing to weigh."""
    rules, trick = view.rules, view.trick
    strength, place = order.strengths(trick[0]), order.winner(trick)
    to_beat = strength[trick[place]]
    winners = []
    for card in cards:
        if strength[card] > to_beat:
            winners.append(card)
    if not winners:
        return best_first(order, cards)[-1]
    if len(trick) < rules.players - 1 or rules.scoring.bonus_may_come_early:
        return None
    if view.teams.side(player_at(view, place)) == view.side:
        return best_first(order, cards)[-1]
    if rules.pool or view.called:
        return None  # Another side's trick may be worth something to this one.
    # The last to play wins as cheaply as it can, but a trump may be cheaper than a plain card.
    least = min(winners, key=strength.__getitem__)
    return least if order.is_trump(least) or order.trump_set.isdisjoint(winners) else None


class Trick:
    """The trick in progress, as the seat to play sees it. Merits are in tricks."""

    def __init__(self, view: View, tables: Following) -> None:
        self.view = view
        memory, players = Memory(view, tables), view.rules.players
        self.order, self.odds = tables.order, CardOdds(view, tables, memory)
        self.memory, self.shares = memory, shares(view, memory)
        self.behind = view.rules.table.from_left_of[view.seat][: players - len(view.trick) - 1]
        self.rivals: list[int] = []
        self.my_trumps = len(self.order.trump_set.intersection(view.hand))
        rivals_trumps = partners_trumps = 0.0  # The most that any one is likely to hold.
        for seat, trumps in enumerate(self.odds.trumps):
            if self.shares[seat] <= 0.5:
                self.rivals.append(seat)
                if trumps > rivals_trumps:
                    rivals_trumps = trumps
            elif seat != view.seat and trumps > partners_trumps:
                partners_trumps = trumps
        self.rivals_trumps = min(rivals_trumps, MANY_TRUMPS)
        self.partners_trumps = min(partners_trumps, MANY_TRUMPS)
        self._ahead = self.order.winner(view.trick) if view.trick else None  # A place.
        self._chance_if_under: float | None = None  # The same for every card that cannot win.

    def best_card(self, cards: Sequence[Card]) -> Card:
        view, power = self.view, self.order.power
        for card in cards if view.rules.scoring.bonus_may_come_early else ():
            if self._gets_there_now(card):
                return card
        lowest_first = sorted(cards, key=power.__getitem__)
        if self.may_end_hand():
            return max(lowest_first, key=self._now_or_never)
        if view.trick:
            return max(lowest_first, key=self._following)
        return best_lead(self.lead_facts(), lowest_first, is_bidder=view.seat == view.bidder)

    def lead_facts(self) -> LeadFacts:
        hand, trumps = self.view.hand, self.order.trump_set
        heights = {card: self._height(card) for card in hand}
        rivals = min(len(self.rivals), MANY_RIVALS)
        return LeadFacts(heights, trumps, self.rivals_trumps, self.partners_trumps, rivals)

    def _following(self, card: Card) -> float:
        return self._chance(card) - self._later_use(card)

    def _now_or_never(self, card: Card) -> float:
        return self._chance(card) - 0.1 * self._later_use(card)

    def _later_use(self, card: Card) -> float:
        """Roughly the share of a trick that this card would be worth if it were kept."""
        order, odds = self.order, self.odds
        if card not in order.trump_set:
            return 0.25 * self._height(card)
        higher, safe = odds.higher(card), 1.0
        for seat in self.rivals:
            safe *= odds.holds_none(seat, higher)
        below = len(order.trumps) - odds.above[card].bit_count()
        as_a_trump = 0.16 + 0.047 * self.my_trumps - 0.065 * self.partners_trumps
        by_rank = 0.37 / (1 + higher.bit_count()) + 0.009 * below * len(self.rivals)
        return min(as_a_trump + by_rank + 0.14 * safe * self.rivals_trumps, SURE_TRUMP)

    def _height(self, card: Card) -> float:
        """1 for the best card left in its suit, a half for the next, and so on."""
        return 1 / (1 + self.odds.higher(card).bit_count())

    def _chance(self, card: Card) -> float:
        """That this side takes the trick if this card is played."""
        view = self.view
        if self._ahead is None:
            return self._chance_with(card, view.seat, card)
        led, best = view.trick[0], view.trick[self._ahead]
        strengths = self.order.strengths(led)
        if strengths[card] > strengths[best]:
            return self._chance_with(card, view.seat, led)
        if self._chance_if_under is None:
            self._chance_if_under = self._chance_with(best, player_at(view, self._ahead), led)
        return self._chance_if_under

    def _chance_with(self, best: Card, seat: int, led: Card) -> float:
        """That this side takes the trick, if that seat's card is the best so far."""
        odds, chance = self.odds, self.shares[seat]
        better = odds.higher(best)
        if best not in self.order.trump_set:
            better |= odds.trumps_out
        for other in self.behind if better else ():
            if (share := self.shares[other]) != chance:
                will = PARTNER_BEATS if share > 0.5 else RIVAL_BEATS
                chance += (share - chance) * odds.can_play(other, better, led) * will
        return chance

    def _gets_there_now(self, card: Card) -> bool:
        """Whether this is sure to be the best trump, and its bonus would take this side out."""
        view, rules, trumps = self.view, self.view.rules, self.order.trumps
        gone = [each for cards in self.memory.played for each in cards]
        if card not in trumps or any(it in gone for it in trumps[: trumps.index(card)]):
            return False
        taken = (*(view.teams.side(trick.winner) for trick in view.tricks), view.side)
        hand = PlayedHand(taken, view.side, best_trump=card, trump=view.trump)
        hand = hand._replace(best_trump_trick=len(view.tricks), best_is_top=card is trumps[0])
        if not rules.scoring.bonus_is_early(hand) or self.odds.higher(card):
            return False
        if rules.scoring.bonus_at_once:
            return rules.settling.hand_is_over(view.standing, hand)
        # The hand is played out, so haste matters only if a rival could get there too.
        score = rules.scoring.tally(view.standing, hand).scores[view.side]
        return match_chances(view).order_matters() and score >= (rules.ending.target or 0)

    def may_end_hand(self) -> bool:
        """Whether this trick could end the hand, so that there is little to save a card for."""
        view, settling = self.view, self.view.rules.settling
        if not settling.may_end_early:
            return False
        taken = tuple(view.teams.side(trick.winner) for trick in view.tricks)
        ahead = [] if self._ahead is None else [player_at(view, self._ahead)]
        return any(
            settling.hand_is_over(view.standing, PlayedHand((*taken, view.teams.side(seat))))
            for seat in (*ahead, view.seat, *self.behind)
        )
