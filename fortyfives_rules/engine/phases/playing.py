"""The tricks, the choice to jink, and scoring the hand."""

from ...cards import ALL_CARDS, Card
from ...errors import IllegalMoveError
from ...terms import MOST_PLAYERS, TRICKS
from ..actions import PLAYS, Action, Dig, Jink, Lead, PassLead, Play, Rob, Stop
from ..deal import Deal, Phase
from ..events import Chose, HandScored, HouseRuleFired, JinkDecided, Played, TrickWon

# By seat. Events never change, so every hand shares these.
_PLAYED = [{card: Played(seat, card, False) for card in ALL_CARDS} for seat in range(MOST_PLAYERS)]


def choose_lead(deal: Deal) -> Phase | None:
    has_choice = deal.rules.table.first_lead == "bidders-choice"
    return ChoosingLead(deal, deal.bidder) if has_choice and deal.bidder is not None else None


class ChoosingLead(Phase):
    name = "lead"
    task = 'say "lead" or "pass lead"'
    legal = (Lead(), PassLead())

    def apply(self, action: Action) -> bool:
        if action not in self.legal:
            raise self.out_of_place(action)
        deal = self.deal
        deal.leader = deal.rules.table.leader(deal.dealer, self.turn, passes=action == PassLead())
        deal.events.append(Chose(self.turn, action))
        return True


def tricks(deal: Deal) -> Phase | None:
    return None if deal.is_played_out() else Playing(deal)


class Playing(Phase):
    """The tricks, from wherever the deal has got to."""

    name = "play"
    task = "play a card"

    def __init__(self, deal: Deal) -> None:
        table = deal.rules.table
        if deal.leader is None:
            deal.leader = table.leader(deal.dealer, deal.bidder)
        super().__init__(deal, table.seat_of(deal.leader, len(deal.trick)))
        self.following, self.left_of = deal.following(), table.left_of
        self.offer()

    def offer(self) -> None:
        deal = self.deal
        self.cards = self.following.legal(deal.hands[self.turn], deal.trick)
        if deal.called and self._called_card_is_due():
            self.cards = [deal.called]
        plays = []
        for card in self.cards:
            plays.append(PLAYS[card])
        self.legal = tuple(plays)

    def _called_card_is_due(self) -> bool:
        deal, partner = self.deal, self.deal.rules.partner
        hand, number = deal.hands[self.turn], len(deal.tricks) + 1
        return partner is not None and partner.is_due(deal.called, hand, number)

    def apply(self, action: Action) -> bool:
        if type(action) is not Play:
            if isinstance(action, Rob | Dig):
                raise IllegalMoveError(f"you have no right to {str(action).split()[0]} now")
            raise self.out_of_place(action)
        if action.card not in self.cards:
            raise self.refusal(action.card)
        return self.play(action.card)

    def play(self, card: Card) -> bool:
        deal, seat = self.deal, self.turn
        deal.hands[seat].remove(card)
        deal.trick.append(card)
        deal.events.append(
            Played(seat, card, True) if card is deal.demoted else _PLAYED[seat][card]
        )
        if card is deal.called:
            deal.show_partner()
        self.turn = self.left_of[seat]
        if self.turn == deal.leader:
            self._gather_trick()
            if deal.is_played_out():
                return True
        self.offer()
        return False

    def _gather_trick(self) -> None:
        deal, cards = self.deal, tuple(self.deal.trick)
        place = self.following.order.winner(cards)
        won = TrickWon(self.turn, cards, deal.rules.table.seat_of(self.turn, place))
        deal.tricks.append(won)
        deal.events.append(won)
        deal.takers[cards[place]] = self.turn = deal.leader = won.winner
        deal.trick = []
        partner = deal.rules.partner
        if (
            partner
            and not deal.teams.pair
            and len(deal.tricks) == (partner.play_by_trick or TRICKS)
        ):
            deal.show_partner()

    def refusal(self, card: Card) -> IllegalMoveError:
        self.check_held(card)
        deal, following = self.deal, self.following
        if deal.rules.partner and deal.called and self._called_card_is_due():
            return IllegalMoveError(deal.rules.partner.why_due(deal.called).text)
        # The reason must not give away an ace that was demoted in secret.
        if deal.ace_is_secret_from(self.turn):
            following = deal.rules.following(following.order.trump)
        return IllegalMoveError(following.why(card, deal.hands[self.turn], deal.trick).text)


def jink(deal: Deal) -> Phase | None:
    if deal.rules.pool and deal.rules.pool.result(deal.as_played()).may_jink:
        return Jinking(deal, deal.tricks[-1].winner)
    return None


class Jinking(Phase):
    name = "jink"
    task = "jink or stop"
    legal = (Stop(), Jink())

    def apply(self, action: Action) -> bool:
        if action not in self.legal:
            raise self.out_of_place(action)
        self.deal.jinked = type(action) is Jink
        self.deal.events.append(JinkDecided(self.turn, self.deal.jinked))
        return True


def score(deal: Deal) -> None:
    hand = deal.as_played()
    deal.next_standing, deal.score = deal.rules.settling.settle(deal.standing, hand)
    for firing in deal.score.firings:
        deal.events.append(HouseRuleFired(*firing))
    best = hand.best_trump
    deal.events.append(HandScored(deal.score, best, deal.takers[best] if best else None))
