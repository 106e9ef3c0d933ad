"""Which cards are trumps, how cards rank, and who takes a trick."""

from collections.abc import Sequence

from ..cards import ALL_CARDS, COLOURS, JOKER, SUIT_NAMES, SUITS, Card, in_words, mentioned
from ..config.schema.settings import Settings
from . import Reason

TRUMPS = "trumps"


class Order:
    """The ranking for one hand. `demoted` is an ace made the lowest trump for not robbing."""

    def __init__(self, settings: Settings, trump: str, demoted: Card | None = None) -> None:
        ranking = settings.ranking
        self.trump = trump
        self.demoted = demoted
        top = [mentioned(each, trump) for each in ranking.top_trumps]
        others = ranking.red_trumps if COLOURS[trump] == "red" else ranking.black_trumps
        rest = [mentioned(each, trump) for each in others]
        off_suit = {"red": ranking.off_suit.red, "black": ranking.off_suit.black}
        self.top_trumps = tuple(dict.fromkeys(top))
        self.trumps = tuple(sorted(dict.fromkeys(top + rest), key=lambda card: card is demoted))
        self.trump_set = frozenset(self.trumps)
        self.off_suits = {
            suit: tuple(
                card
                for rank in off_suit[COLOURS[suit]]
                if (card := mentioned(rank, suit)) not in self.trumps
            )
            for suit in SUITS
        }
        # The suit each card counts as, and its power within that suit. Any trump outpowers
        # any other card.
        self.suit_of: dict[Card, str] = {}
        self.power: dict[Card, int] = {}
        for suit, cards in {TRUMPS: self.trumps, **self.off_suits}.items():
            for place, card in enumerate(reversed(cards), start=101 if suit == TRUMPS else 1):
                self.suit_of[card] = suit
                self.power[card] = place
        self._strengths = {
            led: {
                card: self.power[card] if suit in (led, TRUMPS) else 0
                for card, suit in self.suit_of.items()
            }
            for led in (TRUMPS, *SUITS)
        }

    def is_trump(self, card: Card) -> bool:
        return self.suit_of[card] == TRUMPS

    def strengths(self, led: Card) -> dict[Card, int]:
        """Each card's strength in a trick with this lead: the strongest takes it, 0 never can."""
        return self._strengths[self.suit_of[led]]

    def winner(self, cards: Sequence[Card]) -> int:
        """The place, in play order, of the card that takes the trick."""
        best, strengths = cards[0], self._strengths[self.suit_of[cards[0]]]
        for card in cards:
            if strengths[card] > strengths[best]:
                best = card
        return cards.index(best)

    def why_won(self, cards: Sequence[Card]) -> Reason:
        best = cards[self.winner(cards)]
        rivals = [card for card in cards if self.suit_of[card] == self.suit_of[best]]
        which = "highest" if len(rivals) > 1 else "only"
        if not self.is_trump(best):
            suit = SUIT_NAMES[best.suit][:-1]
            return Reason(f"the {which} {suit}, with no trump played", "ranking.off_suit")
        text = f"the {which} trump played"
        if best.suit != self.trump:
            text += f" (the {in_words(best)} is always a trump)"
        if best in self.top_trumps:
            return Reason(text, "ranking.top_trumps")
        return Reason(text, f"ranking.{COLOURS[self.trump]}_trumps")

    def sort(self, cards: Sequence[Card]) -> list[Card]:
        """Trumps first and then suit by suit, each highest first."""
        suits = (TRUMPS, *SUITS)
        return sorted(cards, key=lambda card: (suits.index(self.suit_of[card]), -self.power[card]))


def deck(settings: Settings) -> tuple[Card, ...]:
    """Naming the joker among the top trumps puts it in the deck."""
    has_joker = str(JOKER) in settings.ranking.top_trumps
    return tuple(card for card in ALL_CARDS if has_joker or card is not JOKER)
