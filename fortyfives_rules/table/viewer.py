from typing import NamedTuple

from ..cards import Style
from ..engine.deal import Deal
from ..engine.events import AnyEvent
from ..engine.game import deals
from ..english.narration import Narrator
from .reactions import Reactions
from .room import Room
from .scene import Scene


class Happening(NamedTuple):
    """An event, with nothing in it that is hidden from the viewer."""

    event: AnyEvent
    told: list[str]
    told_aloud: list[str]  # Without even the viewer's own cards.
    moods: dict[int, str]  # The reactions that it brings on, by seat.


class Viewer:
    """One seat's place in a room's events, or an onlooker's. Each goes at its own pace.

    The room keeps no list of them, so one that is no longer wanted is simply dropped.
    """

    def __init__(
        self, room: Room, seat: int | None, style: Style = Style.WORDS, *, reactions: bool = True
    ) -> None:
        self.room, self.seat, self.style = room, seat, style
        self.narrator = Narrator(room.game.rules, room.seats.names, style)
        self._reacts = reactions
        self._news_heard = 0
        self._start_at_the_deal()

    def _start_at_the_deal(self) -> None:
        self._game = self.room.game
        self._reactions = Reactions(self._game.rules, self._game.seed, enabled=self._reacts)
        self._deal: Deal = deals(self._game)[-1]
        self.happenings: list[Happening] = []  # This deal's, so far.
        self.scene = Scene(self._game.rules, self.seat, self._deal.standing)

    @property
    def is_behind(self) -> bool:
        shown_all = len(self.happenings) == len(self._deal.events)
        return not shown_all or self._deal is not deals(self.room.game)[-1]

    def catch_up(self) -> list[Happening]:
        """Go straight to where the game stands, and return the deal so far."""
        self._start_at_the_deal()
        return [*iter(self.next, None)]

    def next(self) -> Happening | None:
        """Move the scene on one event. An undo or a new match starts it again from the deal."""
        if self._game is not self.room.game:
            self._start_at_the_deal()
        if not self.is_behind:
            return None
        if len(self.happenings) == len(self._deal.events):
            self._deal, self.happenings = deals(self._game)[self._deal.number], []
        event = self._deal.events[len(self.happenings)]
        # Reactions go by what an onlooker sees, so that they give nothing away.
        happening = self._as_seen(event, self._reactions.to(event.seen_by(None)))
        self.happenings.append(happening)
        self.scene.take(happening.event)
        self.scene.moods |= happening.moods
        return happening

    def change_seat(self, seat: int | None) -> None:
        """The same moment through other eyes, for people who share a screen."""
        old, self.seat = self.scene, seat
        shown = zip(self._deal.events, self.happenings, strict=False)
        self.happenings = [self._as_seen(event, happening.moods) for event, happening in shown]
        self.scene = Scene(old.rules, seat, self._deal.standing)
        for happening in self.happenings:
            self.scene.take(happening.event)
        self.scene.keep_faces(old)

    def news(self) -> list[str]:
        """What the room has announced since this was last asked."""
        heard, self._news_heard = self._news_heard, len(self.room.news)
        return self.room.news[heard:]

    def _as_seen(self, event: AnyEvent, moods: dict[int, str]) -> Happening:
        seen, tell = event.seen_by(self.seat), self.narrator.tell
        return Happening(seen, tell(seen), tell(event.seen_by(None)), moods)
