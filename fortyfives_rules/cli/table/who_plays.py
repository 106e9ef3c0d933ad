from typing import NamedTuple

import typer

from ...errors import FortyFivesError, RecordError
from ...records.seats import HUMAN, Seats
from ...table.seating import USUAL_BOT, named_seats, trusted
from ...words import fold
from ..options import split


class WhoPlays(NamedTuple):
    """Who is to play, as the options say."""

    watch: bool
    humans: int | None
    names: str | None
    bots: str | None

    def seats(self, players: int, saved: Seats | None = None) -> Seats:
        played_by = self._played_by(players, saved.played_by if saved else ())
        given = split(self.names) if self.names is not None else []
        if saved and not given:
            return Seats(saved.names, played_by)
        try:
            return named_seats(played_by, given)
        except RecordError as error:
            raise typer.BadParameter(str(error), param_hint="--names") from None

    def could_be(self, saved: Seats) -> bool:
        """Whether these options seat the players of a saved match, and change none of them."""
        try:
            return self.seats(len(saved.names), saved) == saved
        except (typer.BadParameter, FortyFivesError):
            return False

    def _played_by(self, players: int, saved: tuple[str, ...]) -> tuple[str, ...]:
        if self.watch and self.humans:
            raise typer.BadParameter("nobody plays when you --watch", param_hint="--humans")
        if self.humans is not None and not 0 <= self.humans <= players:
            raise typer.BadParameter(f"this table seats {players}", param_hint="--humans")
        bots = [HUMAN if fold(bot) == HUMAN else bot for bot in split(self.bots or USUAL_BOT)]
        count = 0 if self.watch else self.humans
        if HUMAN in bots:
            if len(bots) != players or count not in (None, bots.count(HUMAN)):
                text = f'with "human", name all {players} seats, and leave out --humans and --watch'
                raise typer.BadParameter(text, param_hint="--bots")
            return tuple(bots)
        humans = [seat for seat, player in enumerate(saved) if player == HUMAN]
        if count is not None or not saved:
            humans = list(range(1 if count is None else count))
        others = [seat for seat in range(players) if seat not in humans]
        if saved and self.bots is None:
            bots = [USUAL_BOT if player == HUMAN else trusted(player) for player in saved]
        if len(bots) not in (1, len(others), players):
            text = f"name one bot, or one for each of the {len(others)} computer seats"
            raise typer.BadParameter(text, param_hint="--bots")
        seats = range(players) if len(bots) == players else others
        chosen = dict(zip(seats, bots * players, strict=False))
        return tuple(HUMAN if seat in humans else chosen[seat] for seat in range(players))
