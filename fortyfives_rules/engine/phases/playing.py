"""The five tricks, with the ace-holder's chance to rob on their first turn."""

from ...cards import ALL_CARDS, Card, in_words
from ...errors import IllegalMoveError
from ...rules.scoring import PlayedHand
from ...terms import MOST_PLAYERS
from ..actions import PLAYS, Action, Play, Rob
from ..deal import Deal
from ..events import HandScored, HouseRuleFired, Played, TrickWon
from .base import Phase

# Cards are played twenty times a hand, so their actions and events are made once, here.
_PLAYED = [{card: Played(seat, card, False) for card in ALL_CARDS} for seat in range(MOST_PLAYERS)]
_ONLY_PLAY = {card: (play,) for card, play in PLAYS.items()}
_play_of = PLAYS.__getitem__


class Playing(Phase):
    name = "play"
    task = "play a card"

    def __init__(self, deal: Deal) -> None:
        assert deal.trump is not None
        rules = deal.rules
        self.deal = deal
        self.following = rules.following(deal.trump)
        self.turn = deal.leader = rules.table.leader(deal.dealer, deal.bidder)
        self.takers: dict[Card, int] = {}  # The card that took each trick, and whose it was.
        self.ace: Card | None = None  # Until its holder has robbed or declined.
        if rules.robbing and deal.turned:
            self.ace = rules.robbing.holders_ace(deal.turned)
        self.left_of = rules.table.left_of
        self._offer(deal.hands[self.turn], None)

    def _offer(self, hand: list[Card], led: Card | None) -> None:
        if self.ace is None or self.ace not in hand:
            self.cards = cards = self.following.legal(hand, led)
            self.legal = _ONLY_PLAY[cards[0]] if len(cards) == 1 else (*map(_play_of, cards),)
        else:
            self._offer_rob(hand, led)

    def _offer_rob(self, hand: list[Card], led: Card | None) -> None:
        rules, trump = self.deal.rules, self.following.order.trump
        assert rules.robbing is not None
        # Playing a card declines, so the penalty already governs that card.
        if rules.robbing.penalty == "lowest-trump":
            self.following = rules.following(trump, self.ace)
        self.cards = () if rules.robbing.holder == "must" else self.following.legal(hand, led)
        self.legal = (*map(_play_of, self.cards), *map(Rob, hand))

    def apply(self, action: Action) -> Phase | None:
        deal, seat = self.deal, self.turn
        if type(action) is not Play:
            return self._rob(action)
        card, hand, trick = action.card, deal.hands[seat], deal.trick
        if card not in self.cards:
            raise self._refusal(card)
        if self.ace is not None and self.ace in hand:
            self._decline()
        hand.remove(card)
        trick.append(card)
        deal.events.append(
            Played(seat, card, True) if card is deal.demoted else _PLAYED[seat][card]
        )
        seat = self.left_of[seat]
        if seat != deal.leader:
            self.turn = seat
            self._offer(deal.hands[seat], trick[0])
            return self
        place = self.following.order.winner(trick)
        self.turn = deal.leader = winner = (seat + place) % len(trick)
        won = TrickWon(seat, tuple(trick), winner)
        deal.tricks.append(won)
        deal.events.append(won)
        deal.trick = []
        self.takers[trick[place]] = winner
        if (not hand or deal.rules.ending.mid_hand) and self._scored():
            return None
        self._offer(deal.hands[winner], None)
        return self

    def _rob(self, action: Action) -> Phase:
        if type(action) is not Rob:
            raise self.out_of_place(action)
        if self.ace is None or self.ace not in self.deal.hands[self.turn]:
            raise IllegalMoveError("you have no right to rob now")
        self.check_held(action.discard)
        self.deal.rob(self.turn, action.discard)
        self.ace = None
        self.following = self.deal.rules.following(self.following.order.trump)
        self._offer(self.deal.hands[self.turn], self.deal.trick[0] if self.deal.trick else None)
        return self

    def _decline(self) -> None:
        deal = self.deal
        assert deal.rules.robbing is not None
        deal.demoted = self.following.order.demoted
        if deal.rules.robbing.penalty == "cannot-win":
            deal.cannot_win = (self.turn % deal.rules.sides,)
        self.ace = None

    def _refusal(self, card: Card) -> IllegalMoveError:
        self.check_held(card)
        deal = self.deal
        if not self.cards and self.ace:
            return IllegalMoveError(f"you hold the {in_words(self.ace)}, so you must rob first")
        hand, following = deal.hands[self.turn], self.following
        # The reason must not give away an ace that was demoted in secret.
        if deal.demoted_in_secret(self.turn):
            following = deal.rules.following(following.order.trump)
        return IllegalMoveError(following.why(card, hand, deal.trick[0]).text)

    def _scored(self) -> bool:
        """Score the hand if it is over."""
        deal, order = self.deal, self.following.order
        sides, takers = deal.rules.sides, self.takers
        # The best trump of a hand always takes its trick.
        best: Card | None = max(takers, key=order.power.__getitem__)
        if best is None or not order.is_trump(best):
            best = None
        seat = takers[best] if best else None
        deal.score = deal.rules.score_played(
            PlayedHand(
                deal.scores,
                [winner % sides for winner in takers.values()],
                None if seat is None else seat % sides,
                best,
                deal.trump,
                None if deal.bidder is None else deal.bidder % sides,
                deal.contract,
                deal.sets,
                deal.hand_number,
                deal.cannot_win,
            )
        )
        if deal.score is None:
            return False
        for firing in deal.score.firings:
            deal.events.append(HouseRuleFired(*firing))
        deal.events.append(HandScored(deal.score, best, seat))
        return True
