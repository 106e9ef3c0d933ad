"""A match's events as one seat sees them, one at a time and in words."""

from typing import NamedTuple

from ..cards import Style
from ..engine.events import AnyEvent
from ..engine.game import deals
from ..english.narration import Narrator
from .match import LiveMatch
from .reactions import Reactions
from .scene import Scene


class Happening(NamedTuple):
    """An event, with nothing in it that is hidden from the viewer."""

    event: AnyEvent
    told: list[str]
    told_aloud: list[str]  # Without even the viewer's own cards.
    moods: dict[int, str]  # The reactions that it brings on, by seat.


class Viewer:
    """One seat's place in a game's events, or with None an onlooker's.

    It begins where the game stands, or at the end of an earlier `deal`, and serves until an undo
    or a new match replaces that game.
    """

    def __init__(
        self, match: LiveMatch, seat: int | None, style: Style, *, reactions: bool, deal: int
    ) -> None:
        self.match, self.seat, self.style = match, seat, style
        game = match.game
        self.narrator = Narrator(game.rules, match.seats.names, style)
        self._reactions = Reactions(game.rules, game.seed) if reactions else None
        self._deals = deals(game)
        self._deal = self._deals[deal]
        self.happenings: list[Happening] = []  # This deal's, so far.
        self.scene = Scene(game.rules, seat, self._deal.standing)
        for _ in self._deal.events:
            self.next()

    @property
    def is_behind(self) -> bool:
        return len(self.happenings) < len(self._deal.events) or self._deal is not self._deals[-1]

    @property
    def has_a_result_to_come(self) -> bool:
        """Whether a hand has been scored that this viewer has yet to see the end of."""
        deals_seen = self._deal.number if self.scene.scored else self._deal.number - 1
        return any(deal.score for deal in self._deals[deals_seen:])

    def next(self) -> Happening | None:
        """Move the scene on by one event, if there is one."""
        if not self.is_behind:
            return None
        if len(self.happenings) == len(self._deal.events):
            self._deal, self.happenings = self._deals[self._deal.number], []
        event = self._deal.events[len(self.happenings)]
        seen, public, tell = event.seen_by(self.seat), event.seen_by(None), self.narrator.tell
        aloud = tell(public)
        # Reactions go by what an onlooker sees, so that they give nothing away.
        moods = self._reactions.to(public) if self._reactions else {}
        happening = Happening(seen, aloud if seen is public else tell(seen), aloud, moods)
        self.happenings.append(happening)
        self.scene.take(seen)
        self.scene.moods |= moods
        return happening
