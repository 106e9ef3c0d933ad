"""Card play: weigh each card's chance of winning this trick against its use in a later one."""

from ...cards import Card
from ...engine.view import View, following
from ...terms import HAND_SIZE
from ..memory import Memory

P = {
    "kept": 0.85,
    "bidder": 0.5,
    "low": 0.45,
    "top": 1.0,
    "off": 0.2,
    "pull": 0.25,
    "pull_def": 0.1,
    "partner": 0.7,
    "rival": 0.9,
    "fade": 0.75,
    "late": 0.0,
    "offlate": 0.1,
    "pull_len": 0.05,
    "boss": 0.1,
    "offfade": 0.6,
    "lead_len": 0.0,
    "lead_bid": 0.0,
    "tempo": 0.0,
    "weak": 0.0,
}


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
        self._odds = {seat: self._holding(seat) for seat in range(players) if seat != view.seat}

    def best_card(self) -> Card:
        cards = self.following.legal(self.view.hand, self.view.led)
        return max(cards, key=lambda card: (self._merit(card), -self.order.power[card], card.index))

    def _merit(self, card: Card) -> float:
        view = self.view
        merit = self._chance_of_trick(card) * (1 + P["tempo"]) - self._later_use(card)
        if not view.trick and self.order.is_trump(card):
            # Leading trumps draws the other side's, which suits the side that has more.
            ours = view.bidder is not None and self._is_ours(view.bidder)
            held = sum(map(self.order.is_trump, view.hand))
            theirs = max(
                self._holds_any(s, self.trumps_out) for s in self._odds if not self._is_ours(s)
            )
            merit += theirs * (
                (P["pull"] if ours else P["pull_def"])
                + P["pull_len"] * (held - 2)
                + P["lead_len"] * (len(view.hand) - 3)
                + P["lead_bid"] * (view.bidder == view.seat)
            )
        return merit

    def _chance_of_trick(self, card: Card) -> float:
        """The chance that this side takes the trick if this card is played."""
        view = self.view
        cards = (*view.trick, card)
        place = self.order.winner(cards)
        strengths = self.order.strengths(cards[0])
        better = [each for each in self.memory.unseen if strengths[each] > strengths[cards[place]]]
        chance = float(self._is_ours(view.seat - len(view.trick) + place))
        for seat in self.behind:
            beats = self._can_play(seat, better, cards[0])
            if self._is_ours(seat):
                chance += (1 - chance) * beats * P["partner"]
            else:
                chance *= 1 - beats * P["rival"]
        return chance

    def _later_use(self, card: Card) -> float:
        """Roughly the share of a trick that this card would be worth if it were kept."""
        order = self.order
        left = len(self.view.hand) - 1
        if order.is_trump(card):
            above = [each for each in self.trumps_out if order.power[each] > order.power[card]]
            safe = 1.0
            for seat in self._odds:
                if not self._is_ours(seat):
                    safe *= 1 - self._holds_any(seat, above)
            return (
                P["low"]
                + (P["top"] - P["low"])
                * (safe * (1 - P["weak"]) + P["weak"] * P["fade"] ** len(above))
                + P["late"] * (left - 2)
                + P["boss"] * (not above)
            )
        suit = order.off_suits[card.suit]
        higher = len(self.memory.unseen.intersection(suit[: len(suit) - order.power[card]]))
        return (P["off"] + P["offlate"] / left) * P["offfade"] ** higher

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
        memory, out = self.memory, len(self.trumps_out)
        held = HAND_SIZE - len(memory.played[seat])
        if memory.drew[seat]:
            kept = (HAND_SIZE - memory.drew[seat]) * P["kept"] + memory.drew[seat] * 0.2
        elif seat == self.view.bidder:
            kept = 3 + P["bidder"]
        else:
            kept = 1.3 + 1.5 * (seat in memory.robbed)
        spent = sum(map(self.order.is_trump, memory.played[seat]))
        trumps = min(max(kept - spent, 0.12 * held), 0.9 * held, 0.8 * out)
        others = max(len(memory.unseen) - out, 1)
        return trumps / max(out, 1), min((held - trumps) / others, 1)

    def _is_ours(self, seat: int) -> bool:
        return seat % self.view.rules.sides == self.view.side
