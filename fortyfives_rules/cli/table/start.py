"""From the options of `play` to a match that is ready to sit down to."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from ...config.reading.text import why_failed
from ...engine.game import Game
from ...errors import FortyFivesError, RecordError
from ...loading import Loaded
from ...records.autosave import saved_matches
from ...records.seats import HUMAN, Seats
from ...storage.store import InUseError
from ...table import match_files
from ...table.controller import TableController, TableOptions, secret_seed
from ...table.match import LiveMatch
from ...table.playback import PACES
from ...table.seating import USUAL_BOT, named_seats, trusted
from ...words import counted, fold, listed, quoted
from .. import keyboard, output
from ..options import split, warm_up_expert
from .conversation import Conversation
from .display import Display, window_is_big_enough
from .transcript import Transcript

_SLOWEST = 10


def read_pace(text: str | None, *, fast: bool) -> float:
    """How many times their usual length the pauses are."""
    if text is None:
        return PACES["fast" if fast else "normal"]
    if fast:
        raise typer.BadParameter("give --fast or --pace, not both", param_hint="--pace")
    try:
        pace = PACES[fold(text)] if fold(text) in PACES else float(text)
    except ValueError:
        pace = -1
    if not 0 <= pace <= _SLOWEST:
        choices = listed([*PACES, f"a number from 0 to {_SLOWEST}"], "or")
        raise typer.BadParameter(f"{quoted(text)} is no pace: give {choices}", param_hint="--pace")
    return pace


class DisplayOptions(NamedTuple):
    """How a match is shown, as the options say."""

    pace: float
    reactions: bool

    @property
    def in_words(self) -> bool:
        dumb = not sys.stdout.isatty() or os.environ.get("TERM") == "dumb"
        return output.accessible() or dumb

    def display(self, match: LiveMatch, options: TableOptions) -> Display:
        """A display of the match, with a controller for people who share this terminal."""
        kind: type[Display] = Transcript
        if not self.in_words and window_is_big_enough():
            from .screen import Screen  # A transcript has no need to load it.

            kind = Screen
        elif not self.in_words:
            match.news.append(
                "The table needs a window of 80 by 24, so here is the match in words."
            )
        # One player's history would show the next their discards.
        keyboard.edit_lines(history=len(match.seats.humans) < 2)
        options = replace(options, style=kind.style, reactions=self.reactions, hints=True)
        return kind(TableController(match, options), self.pace if sys.stdout.isatty() else 0)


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


def new_match(
    loaded: Loaded,
    ruleset: str | None,
    seed: int | None,
    scores: list[int] | None,
    who: WhoPlays,
    save: Path | None,
) -> LiveMatch:
    game = Game(loaded.rules, secret_seed() if seed is None else seed, scores=scores)
    is_the_first = not saved_matches()
    with _claiming(save):
        match = match_files.new_match(game, _seated(who, game), save)
    if is_the_first and match.seats.humans:
        match.news += _welcome(match, ruleset, who)
    if warnings := len(loaded.resolved.diagnostics):
        note = f'These rules have {counted(warnings, "warning")}: see "fortyfives validate".'
        match.news.append(note)
    return match


def _welcome(match: LiveMatch, ruleset: str | None, who: WhoPlays) -> Iterator[str]:
    rules = "" if ruleset is None else f" -r {output.as_typed(ruleset)}"
    yield f'New to the game? Type "help", or quit and run: {output.program()} learn{rules}'
    has_bots = len(match.seats.humans) < match.game.rules.players
    if who.bots is None and has_bots and match.game.rules.bidding:
        yield "For a computer that bids like a club player, play with: --bots steady"


def resumed_match(path: Path | None, who: WhoPlays, save: Path | None) -> LiveMatch:
    with _claiming(save):
        return match_files.resumed_match(
            path, lambda record: _seated(who, record.game, record.seats), save
        )


def _seated(who: WhoPlays, game: Game, saved: Seats | None = None) -> Seats:
    seats = who.seats(game.rules.players, saved)
    warm_up_expert(seats.played_by)
    return seats


@contextmanager
def _claiming(save: Path | None) -> Iterator[None]:
    try:
        yield
    except InUseError as error:
        advice = ", or --resume it" if save and save.exists() else ""
        raise typer.BadParameter(f"{error}{advice}") from None
    except OSError as error:
        raise typer.BadParameter(why_failed(error), param_hint="--save") from None


def sit_down(match: LiveMatch, shown: DisplayOptions, *, play_forced: bool, seeded: bool) -> None:
    """Play match after match, until the people have had enough."""
    match.plays_forced_cards = play_forced
    display = shown.display(match, TableOptions(is_repeatable=seeded))
    # Nobody can stop between the moves of a match watched at full speed.
    match.saves_each_move = bool(match.seats.humans or display.pace)
    if not match.seats.humans and (file := match_files.file_of(match)):
        file.remember_watching()
    Conversation(display).run()
