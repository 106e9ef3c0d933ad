"""Card play: weigh each card's chance of winning this trick against its use in a later one."""

from functools import cached_property
from math import prod

from ...cards import Card
from ...engine.actions import Jink, Stop
from ...engine.view import View, following, playable, player_at
from ...rules.played_hand import PlayedHand
from ...terms import HAND_SIZE
from ..allies import shares
from ..memory import Memory, likely_trumps

# The chance that a player who can beat the best card so far will choose to.
RIVAL_BEATS, PARTNER_BEATS = 0.8, 0.7
# What a card is worth in hand, in tricks.
ANY_TRUMP, SURE_TRUMP, TOP_OFF_SUIT = 0.25, 0.9, 0.05


class Trick:
    """The trick in progress, as the seat to play sees it."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.following = following(view)
        self.order = self.following.order
        self.memory = Memory(view, self.following)
        players = view.rules.players
        self.behind = view.rules.table.from_left_of[view.seat][: players - len(view.trick) - 1]
        self.trumps_out = [card for card in self.order.trumps if card in self.memory.unseen]
        self.shares = shares(view, self.memory)
        self.rivals = [seat for seat in range(players) if not self._is_ours(seat)]
        self._odds = {seat: self._holding(seat) for seat in range(players) if seat != view.seat}

    def best_card(self) -> Card:
        cards = playable(self.view)
        return max(cards, key=lambda card: (self._merit(card), -self.order.power[card], card.index))

    def _merit(self, card: Card) -> float:
        if self._wins_at_once(card):
            return 2.0
        if self._may_end_hand:
            return self._chance_of_trick(card) - 0.1 * self._later_use(card)
        merit = self._chance_of_trick(card) - self._later_use(card)
        if not self.view.trick and self.order.is_trump(card):
            merit += self._drawing_trumps() + 0.4 * (not self._trumps_above(card))
        return merit

    def _wins_at_once(self, card: Card) -> bool:
        """Whether this is the first trump, and its bonus would put this side out."""
        view = self.view
        if not view.rules.scoring.bonus_at_once or card is not self.order.trumps[0]:
            return False
        taken = (*(view.teams.side(trick.winner) for trick in view.tricks), view.side)
        hand = PlayedHand(
            taken, view.side, best_trump=card, trump=view.trump, top_trump_trick=len(view.tricks)
        )
        return view.rules.settling.hand_is_over(view.standing, hand)

    @cached_property
    def _may_end_hand(self) -> bool:
        """Whether this trick could end the hand, so that there is little to save a card for."""
        view, settling = self.view, self.view.rules.settling
        if not settling.may_end_early:
            return False
        taken = tuple(view.teams.side(trick.winner) for trick in view.tricks)
        ahead = [player_at(view, self.order.winner(view.trick))] if view.trick else []
        return any(
            settling.hand_is_over(view.standing, PlayedHand((*taken, view.teams.side(seat))))
            for seat in (*ahead, view.seat, *self.behind)
        )

    def _drawing_trumps(self) -> float:
        """A trump lead draws the rivals' trumps, which suits the side that has more."""
        view = self.view
        ours = view.bidder is not None and self._is_ours(view.bidder)
        gain = (0.6 if ours else -0.1) + 0.15 * (sum(map(self.order.is_trump, view.hand)) - 2)
        return gain * max(
            self._holds_any(seat, self.trumps_out) for seat in self.rivals or self._odds
        )

    def _chance_of_trick(self, card: Card) -> float:
        """The chance that this side takes the trick if this card is played."""
        view = self.view
        cards = (*view.trick, card)
        place = self.order.winner(cards)
        strengths = self.order.strengths(cards[0])
        better = [each for each in self.memory.unseen if strengths[each] > strengths[cards[place]]]
        chance = self.shares[player_at(view, place)]
        for seat in self.behind:
            beats = self._can_play(seat, better, cards[0])
            will = PARTNER_BEATS if self._is_ours(seat) else RIVAL_BEATS
            chance += (self.shares[seat] - chance) * beats * will
        return chance

    def _later_use(self, card: Card) -> float:
        """Roughly the share of a trick that this card would be worth if it were kept."""
        order = self.order
        if order.is_trump(card):
            above = self._trumps_above(card)
            safe = prod(1 - self._holds_any(seat, above) for seat in self.rivals)
            return ANY_TRUMP + (SURE_TRUMP - ANY_TRUMP) * safe + 0.15 / (1 + len(above))
        suit = order.off_suits[card.suit]
        higher = self.memory.unseen.intersection(suit[: suit.index(card)])
        return TOP_OFF_SUIT / (1 + len(higher))

    def _trumps_above(self, card: Card) -> list[Card]:
        return [each for each in self.trumps_out if self.order.power[each] > self.order.power[card]]

    def _can_play(self, seat: int, cards: list[Card], led: Card) -> float:
        """The chance that a seat holds one of these cards and may play it."""
        allowed = self.following.allowed[led]
        freely = self._holds_any(seat, [card for card in cards if card in allowed])
        if barred := [card for card in cards if card not in allowed]:
            void = 1 - self._holds_any(seat, [*self.following.obliging[led] & self.memory.unseen])
            return freely + (1 - freely) * void * self._holds_any(seat, barred)
        return freely

    def _holds_any(self, seat: int, cards: list[Card]) -> float:
        trump, other = self._odds[seat]
        possible = set(cards) - self.memory.lacks[seat]
        trumps = len(possible.intersection(self.trumps_out))
        return 1 - (1 - trump) ** trumps * (1 - other) ** (len(possible) - trumps)

    def _holding(self, seat: int) -> tuple[float, float]:
        """The chance that a seat holds a given unseen trump, and a given other card."""
        view, memory, out = self.view, self.memory, len(self.trumps_out)
        held = HAND_SIZE - len(memory.played[seat])
        began = likely_trumps(view.rules, seat == view.bidder, HAND_SIZE - memory.drew[seat])
        began += 1.5 * (seat in memory.robbed)
        spent = sum(map(self.order.is_trump, memory.played[seat]))
        trumps = min(max(began - spent, 0.12 * held), 0.9 * held, 0.8 * out)
        others = max(len(memory.unseen) - out, 1)
        return trumps / max(out, 1), min((held - trumps) / others, 1)

    def _is_ours(self, seat: int) -> bool:
        return self.shares[seat] > 0.5


def jink(view: View) -> Jink | Stop:
    """Only when sure: no card still out can beat any of this hand's."""
    order, memory = following(view).order, Memory(view, following(view))
    rivals = [
        seat for seat in range(view.rules.players) if not view.teams.together(seat, view.seat)
    ]
    out = [c for c in memory.unseen if any(c not in memory.lacks[seat] for seat in rivals)]
    beaten = any(order.winner((card, other)) for card in view.hand for other in out)
    return Stop() if beaten else Jink()
