"""A match, from the first deal to the winner."""

import os
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any, get_args

from ..errors import FortyFivesError, IllegalMoveError, PositionError, UnreadableError
from ..rules.ruleset import Rules
from ..terms import MAX_DEALS
from ..words import quoted
from .actions import Action
from .deal import Deal
from .events import Event, MatchEnded
from .notation import read_move
from .pack import Pack
from .phases.base import Phase
from .phases.dealing import start_deal
from .view import View

_ACTIONS = frozenset(get_args(Action))


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # A side; None when the match ran to `max_deals`.


class Game:
    """A match. The same rules, seed and actions always give the same match."""

    _phase: Phase
    _deal: Deal

    def __init__(
        self, rules: Rules, seed: int | None = None, *, max_deals: int = MAX_DEALS
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"a game needs rules from load(), not {quoted(rules)}")
        if seed is not None and type(seed) is not int:
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        self._begin(rules, Pack(fresh_seed() if seed is None else seed), max_deals)

    def _begin(self, rules: Rules, pack: Pack, max_deals: int) -> None:
        if max_deals < 1:
            raise FortyFivesError("max_deals must be at least 1")
        self.rules = rules
        self.seed = pack.seed
        self.max_deals = max_deals
        self.outcome: Outcome | None = None
        self.scores: tuple[int, ...] = (0,) * rules.sides
        self.hands_played = 0
        self._sets = self.scores
        self._pack = pack
        self._deals: list[Deal] = []
        self._new_deal(pack.first_dealer(rules.players))

    @property
    def turn(self) -> int:
        """The seat to act; once the match is over, one of no significance."""
        return self._phase.turn

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, hidden cards included."""
        return tuple(event for deal in self._deals for event in deal.events)

    def legal_actions(self) -> Sequence[Action]:
        return self._phase.legal if self.outcome is None else ()

    def apply(self, action: Action | str) -> list[Event]:
        """Make a move for the seat whose turn it is, and return what followed from it.

        A refused move raises, says why and changes nothing.
        """
        if self.outcome is not None:
            raise IllegalMoveError("the match is over")
        phase, deal = self._phase, self._deal
        seat, seen = phase.turn, len(deal.events)
        move: Any = action if type(action) in _ACTIONS else self._read(action)
        after = phase.apply(move)
        deal.actors.append(seat)
        deal.actions.append(move)
        if after is None:
            return self._end_deal(seen)
        self._phase = after
        return deal.events[seen:]

    def view(self, seat: int) -> View:
        if not isinstance(seat, int) or not 0 <= seat < self.rules.players:
            raise PositionError(
                f"there is no seat {seat!r}: they are 0 to {self.rules.players - 1}"
            )
        deal = self._deal
        return View(
            rules=self.rules,
            seat=seat,
            phase=self._phase.name if self.outcome is None else "over",
            turn=self.turn,
            dealer=deal.dealer,
            hand_number=deal.hand_number,
            scores=deal.scores,
            sets=deal.sets,
            hand=tuple(deal.hands[seat]),
            bidder=deal.bidder,
            contract=deal.contract,
            trump=deal.trump,
            turned=deal.turned,
            demoted=None if deal.demoted_in_secret(seat) else deal.demoted,
            leader=deal.leader,
            trick=tuple(deal.trick),
            tricks=tuple(deal.tricks),
            events=tuple([event.seen_by(seat) for event in deal.events]),
            _legal=self.legal_actions() if seat == self.turn else (),
        )

    def __copy__(self) -> "Game":
        return deepcopy(self)  # A copy that shared the cards would be no use.

    def _read(self, action: object) -> Action:
        if action is None:
            raise UnreadableError(f"{quoted(action)} is not a move")
        return read_move(str(action), self._phase.name, self._deal.hands[self.turn])

    def _new_deal(self, dealer: int) -> None:
        number, hand_number = len(self._deals) + 1, self.hands_played + 1
        deal = Deal(self.rules, self._pack, number, hand_number, dealer, self.scores, self._sets)
        self._deals.append(deal)
        self._deal = deal
        self._phase = start_deal(deal)

    def _end_deal(self, seen: int) -> list[Event]:
        deal, winner = self._deal, None
        if deal.score is not None:
            self.hands_played += 1
            self.scores, self._sets, winner = deal.score.scores, deal.score.sets, deal.score.winner
        if winner is not None or deal.number >= self.max_deals:
            self.outcome = Outcome(winner)
            deal.events.append(MatchEnded(winner))
            return deal.events[seen:]
        self._new_deal((deal.dealer + 1) % self.rules.players)
        return deal.events[seen:] + self._deal.events


# Records and the table need more of a game than its public face gives.


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def from_pack(rules: Rules, pack: Pack, max_deals: int) -> Game:
    game = Game.__new__(Game)
    game._begin(rules, pack, max_deals)
    return game


def deals(game: Game) -> Sequence[Deal]:
    """Every deal so far, hidden cards included. The last is the current one."""
    return game._deals


def moves(game: Game) -> list[tuple[int, Action]]:
    """Every (seat, action) so far."""
    return [move for deal in game._deals for move in deal.moves]


def rewound(game: Game, count: int) -> Game:
    """A new game in the state this one was in after its first `count` moves."""
    earlier = from_pack(game.rules, game._pack, game.max_deals)
    for _, action in islice(moves(game), count):
        earlier.apply(action)
    return earlier
