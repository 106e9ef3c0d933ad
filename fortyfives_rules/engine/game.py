"""A match, from the first deal to the winner, and a series of matches."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..cards import CardsLike, read_cards
from ..errors import FortyFivesError, IllegalMoveError, PositionError, UnreadableError
from ..rules.positions import Standing, check_cards, check_seat
from ..rules.ruleset import Rules
from ..rules.table import USUAL_PACKETS
from ..terms import HAND_SIZE, MAX_DEALS
from ..words import quoted
from .actions import Action, DealIn, ThrowIn
from .deal import Deal, Phase
from .events import AnyEvent, Event, MatchEnded
from .notation import read_move
from .pack import Pack, Stack, StackedPack, seeded_number
from .phases import COURSE
from .phases.dealing import throw_in, why_no_throw_in
from .view import View


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # A side; None when the match ran to `max_deals`.
    counts_as: int = 1  # How many matches.


class Game:
    """A match. The same rules, seed, starting position and actions always give the same match.

    `cards` are the first deal's hands, by seat. The seed supplies whatever they leave out.
    """

    names: Sequence[str] | None = None  # Those of the record that it was loaded from.
    _phase: Phase

    def __init__(
        self,
        rules: Rules,
        seed: int | None = None,
        *,
        max_deals: int = MAX_DEALS,
        scores: Sequence[int] | None = None,
        dealer: int | None = None,
        cards: Sequence[CardsLike | None] | None = None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"a game needs rules from load(), not {quoted(rules)}")
        if seed is not None and type(seed) is not int:
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        seed = fresh_seed() if seed is None else seed
        pack = Pack(seed) if cards is None else StackedPack(seed, {1: _stack(rules, cards)})
        dealer = pack.first_dealer(rules.players) if dealer is None else dealer
        self._begin(rules, pack, rules.standing(scores, dealer=dealer), max_deals)
        if cards is not None and rules.table.packets is None:
            self.apply(DealIn(USUAL_PACKETS))  # The cards are already out.

    def _begin(self, rules: Rules, pack: Pack, standing: Standing, max_deals: int) -> None:
        if max_deals < 1:
            raise FortyFivesError("max_deals must be at least 1")
        self.rules = rules
        self.seed = pack.seed
        self.max_deals = max_deals
        self.outcome: Outcome | None = None
        self._standing = standing
        self._pack = pack
        self._deals: list[Deal] = []
        self._new_deal()

    @property
    def turn(self) -> int:
        """The seat to act; once the match is over, one of no significance."""
        return self._phase.turn

    @property
    def scores(self) -> tuple[int, ...]:
        return self._standing.scores

    @property
    def hands_played(self) -> int:
        return self._standing.hand_number - 1

    @property
    def events(self) -> tuple[AnyEvent, ...]:
        """Everything that has happened, hidden cards included."""
        return tuple(event for deal in self._deals for event in deal.events)

    def legal_actions(self) -> Sequence[Action]:
        if self.outcome is not None:
            return ()
        if self.rules.table.throw_in and not why_no_throw_in(self._deal, self.turn):
            return (*self._phase.legal, ThrowIn())
        return self._phase.legal

    def apply(self, action: Action | str) -> list[Event]:
        """Make a move for the seat whose turn it is, and return what followed from it.

        A refused move raises, says why and changes nothing.
        """
        if self.outcome is not None:
            raise IllegalMoveError("the match is over")
        deal, phase = self._deal, self._phase
        seat, seen = phase.turn, len(deal.events)
        move = action if isinstance(action, Action) else self._read(action)
        phase_is_over = throw_in(deal, seat) if type(move) is ThrowIn else phase.apply(move)
        deal.moves.append((seat, move))
        if phase_is_over:
            self._go_on()
        followed: list[Any] = deal.events[seen:]
        if deal is not self._deal:
            followed += self._deal.events
        return followed

    def view(self, seat: int) -> View:
        check_seat(seat, self.rules.players)
        deal, turn, seen = self._deal, self._phase.turn, self._seen[seat]
        for event in deal.events[len(seen) :]:
            seen.append(event.seen_by(seat))
        secret = deal.ace_is_secret_from(seat)
        return View(
            rules=self.rules,
            seat=seat,
            phase=self._phase.name if self.outcome is None else "over",
            turn=turn,
            standing=deal.standing,
            teams=deal.teams_known_to(seat),
            called=deal.called,
            hand=deal.hand_in_sight(seat),
            bidder=deal.bidder,
            contract=deal.contract,
            trump=deal.trump,
            turned=deal.turned,
            kiddie=deal.kiddie_in_sight(),
            demoted=None if secret else deal.demoted,
            cannot_win=() if secret else deal.cannot_win(),
            leader=deal.leader,
            trick=tuple(deal.trick),
            tricks=tuple(deal.tricks),
            events=tuple(seen),
            _legal=self.legal_actions() if seat == turn else (),
        )

    def __copy__(self) -> "Game":
        return deepcopy(self)  # A copy that shared the cards would be no use.

    def _read(self, action: object) -> Action:
        if action is None:
            raise UnreadableError(f"{quoted(action)} is not a move")
        hand = self._deal.hand_in_sight(self.turn)
        return read_move(str(action), self._phase.name, hand, self._phase.legal)

    def _new_deal(self) -> None:
        self._deal = Deal(self.rules, self._pack, len(self._deals) + 1, self._standing)
        self._deals.append(self._deal)
        self._steps = iter(COURSE)
        self._seen: defaultdict[int, list[AnyEvent]] = defaultdict(list)  # Of this deal, by seat.
        self._go_on()

    def _go_on(self) -> None:
        """Follow the course to the next decision, in this deal or the next."""
        deal = self._deal
        while deal.next_standing is None:
            if phase := next(self._steps)(deal):
                self._phase = phase
                return
        self._standing = deal.next_standing
        winner = deal.score.winner if deal.score else None
        if winner is not None or deal.number >= self.max_deals:
            self.outcome = Outcome(winner, deal.score.counts_as if deal.score else 1)
            deal.events.append(MatchEnded(winner))
        else:
            self._new_deal()


class Series:
    """Matches between the same sides, until one has won enough. Most series are of one match."""

    def __init__(self, first: Game) -> None:
        self.games = [first]
        self.undone: set[int] = set()  # Matches, from 1, in which a move was taken back.

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def wins(self) -> list[int]:
        outcomes = [game.outcome for game in self.games if game.outcome]
        sides = range(self.game.rules.sides)
        return [sum(it.counts_as for it in outcomes if it.winner == side) for side in sides]

    @property
    def winner(self) -> int | None:
        return self.game.rules.ending.series_winner(self.wins)

    @property
    def is_over(self) -> bool:
        """A match that reaches its limit of deals ends the series too."""
        outcome = self.game.outcome
        return outcome is not None and (outcome.winner is None or self.winner is not None)

    def next_match(self, pack: Callable[[int], Pack] = Pack) -> None:
        """Scores start afresh."""
        last, rules = self.game, self.game.rules
        assert last.outcome is not None and not self.is_over
        standing = rules.standing(dealer=next_dealer(last))
        seed = seeded_number(last.seed, "next match")
        self.games.append(from_pack(rules, pack(seed), standing, last.max_deals))


def _stack(rules: Rules, cards: Sequence[CardsLike | None]) -> Stack:
    if isinstance(cards, str) or not isinstance(cards, Sequence) or len(cards) != rules.players:
        raise PositionError(f"cards needs a list with a hand for each of {rules.players} seats")
    hands = [read_cards(hand or ()) for hand in cards]
    check_cards([card for hand in hands for card in hand], rules.deck)
    for seat, hand in enumerate(hands):
        if len(hand) > HAND_SIZE:
            raise PositionError(f"a hand is five cards, but seat {seat} is given {len(hand)}")
    return Stack(hands)


# Records and the table need more of a game than its public face gives.


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def from_pack(rules: Rules, pack: Pack, standing: Standing, max_deals: int) -> Game:
    game = Game.__new__(Game)
    game._begin(rules, pack, standing, max_deals)
    return game


def deals(game: Game) -> Sequence[Deal]:
    """Every deal so far, hidden cards included. The last is the current one."""
    return game._deals


def next_dealer(game: Game) -> int:
    """Who deals first in the match after this one, which is over."""
    return game._standing.dealer


def moves(game: Game) -> list[tuple[int, Action]]:
    """Every (seat, action) so far."""
    return [move for deal in game._deals for move in deal.moves]


def rewound(game: Game, count: int) -> Game:
    """A new game in the state this one was in after its first `count` moves."""
    earlier = from_pack(game.rules, game._pack, game._deals[0].standing, game.max_deals)
    for _, action in islice(moves(game), count):
        earlier.apply(action)
    return earlier
